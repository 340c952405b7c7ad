"""A breakdown as a chart or a table. The pointer tells a bar's numbers, and a click gives its rows."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QModelIndex, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QScrollArea, QStackedWidget, QToolTip, QWidget

from w2v_studio.analysis.groups.breakdown import Breakdown
from w2v_studio.figures.by_label.chart import LabelChart, breakdown_picture
from w2v_studio.figures.by_label.parts import Drawing
from w2v_studio.figures.picture import Picture
from w2v_studio.figures.shapes import Measure, Shape, Size
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.tabs.groups.rows import RowsBehind
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import ElidedLabel, button, column, label, row, stretching, tool, tooltip
from w2v_studio.gui.widgets.figure import Figure
from w2v_studio.gui.widgets.table_view import Table
from w2v_studio.runtime.translation import tr

_SPARE_HEIGHT, _SPARE_WIDTH = 50, 130  # by which a chart may be squeezed before it scrolls
_ADJUST_TIP = tr("Choose the title, size and labels. Then save the chart.")


class ChartFigure(Figure):
    clicked = Signal(int, int)  # a series and a group of what the chart shows

    def __init__(self) -> None:
        super().__init__(tr("Chart"))
        self.setMouseTracking(True)
        self.breakdown: Breakdown | None = None
        self.chart: LabelChart | None = None
        self.drawing = Drawing()
        self._drawn_for: tuple[object, ...] = ()

    def show_chart(self, breakdown: Breakdown | None) -> None:
        self.breakdown, self.chart, self.drawing = breakdown, LabelChart.of(breakdown) if breakdown else None, Drawing()
        width, height = self.chart.least_size if self.chart and self.chart.form != "lines" else (0, 0)
        is_grid = self.chart is not None and self.chart.form == "grid"
        self.setMinimumSize(round(width - _SPARE_WIDTH) if is_grid else 120, max(round(height - _SPARE_HEIGHT), 90))
        self.show_figure(self._shapes if breakdown else None)

    def picture(self) -> Picture | None:
        return breakdown_picture(self.breakdown) if self.breakdown else None

    def _shapes(self, size: Size, measure: Measure) -> list[Shape]:
        assert self.chart
        if self._drawn_for != (drawn_for := (self.chart, size, theme.colours)):
            self._drawn_for, self.drawing = drawn_for, self.chart.draw(size, theme.colours, measure)
        return self.drawing.shapes

    def _cell_under(self, event: QMouseEvent) -> tuple[int, int] | None:
        return self.drawing.cell_at(event.position().x(), event.position().y())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        cell = self._cell_under(event)
        self.setCursor(Qt.CursorShape.PointingHandCursor if cell else Qt.CursorShape.ArrowCursor)
        text = self.chart.shown.describe(*cell) if self.chart and cell else ""
        QToolTip.showText(event.globalPosition().toPoint(), tooltip(text), self)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (cell := self._cell_under(event)):
            self.clicked.emit(*cell)

    def leaveEvent(self, event: QEvent) -> None:
        QToolTip.hideText()


class ChartView(QWidget):
    def __init__(self, outputs: Outputs, rows: RowsBehind) -> None:
        super().__init__()
        self._outputs, self._rows = outputs, rows
        self.figure, self.table = ChartFigure(), Table(tr("Group"), name=tr("The numbers"))
        self.title, self.caption, self.note = (
            ElidedLabel("title"),
            label(role="small", wrap=True),
            label(role="muted", wrap=True),
        )
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.as_table = tool(
            "table", tr("Show the numbers. Each comes with its interval."), self._arrange, checkable=True
        )
        self.adjust = button(tr("Title and size…"), partial(outputs.save_figure, self.figure, True), tip=_ADJUST_TIP)
        self.save = button(tr("Save the chart…"), self._save)
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setWidget(self.figure)
        self._stack = QStackedWidget()
        for page in (self.note, self._area, self.table):
            self._stack.addWidget(page)
        heading = stretching(row(self.title, self.as_table, self.adjust, self.save, spacing=5), self.title)
        self.setLayout(stretching(column(heading, self._stack, self.caption, spacing=4), self._stack))
        self.figure.clicked.connect(self._open_bar)
        self.table.picked.connect(self._open_line)
        self.show_nothing("")

    @property
    def breakdown(self) -> Breakdown | None:
        return self.figure.breakdown

    def show_breakdown(self, breakdown: Breakdown) -> None:
        self.figure.show_chart(breakdown)
        assert self.figure.chart
        self.title.setText(breakdown.title)
        self.caption.setText(f"{self.figure.chart.lettering.caption} " + tr("Click for the rows."))
        self._arrange()

    def show_nothing(self, why: str) -> None:
        self.figure.show_chart(None)
        self.note.setText(why)
        self.title.clear()
        self.caption.clear()
        self._arrange()

    def _arrange(self) -> None:
        breakdown, is_table = self.breakdown, self.as_table.isChecked()
        if breakdown and is_table:
            titles, rows = breakdown.listing()
            self.table.show_columns(titles, 1)
            self.table.show_list(rows)
        self._stack.setCurrentWidget(self.note if breakdown is None else self.table if is_table else self._area)
        self.save.setText(tr("Save the table…") if is_table else tr("Save the chart…"))
        for each in (self.as_table, self.adjust, self.save):
            each.setVisible(breakdown is not None)

    def _save(self) -> None:
        if self.breakdown and self.as_table.isChecked():
            self._outputs.save_breakdown(self.breakdown)
        else:
            self._outputs.save_figure(self.figure)

    def _open_bar(self, series: int, group: int) -> None:
        if self.figure.chart:
            self._open(self.figure.chart.shown, series, group)

    def _open_line(self, index: QModelIndex) -> None:
        if self.breakdown:
            group, series = np.argwhere(self.breakdown.estimates.totals.T)[index.row()].tolist()
            self._open(self.breakdown, series, group)

    def _open(self, breakdown: Breakdown, series: int, group: int) -> None:
        self._rows.open(breakdown.name_of(series, group), partial(breakdown.rows_at, series, group))
