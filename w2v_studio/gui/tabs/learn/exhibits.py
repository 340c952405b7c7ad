"""A lesson's controls, and what its experiment shows."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QSlider, QWidget

from w2v_studio.embedding.contextual import can_run
from w2v_studio.embedding.query_syntax import MAX_QUERY_LENGTH
from w2v_studio.gui.views.map.canvas import MapCanvas
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import STRETCH, ElidedLabel, button, column, frame, label, row, stretching
from w2v_studio.gui.widgets.figure import Figure
from w2v_studio.gui.widgets.table_view import Table
from w2v_studio.runtime.translation import tr
from w2v_studio.teaching.exhibits.exhibit import Exhibit, Listing, Map, MissingModel
from w2v_studio.teaching.lessons import Control


class ControlView(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.control: Control | None = None
        self._title, self._value = label(role="muted"), label(role="title")
        self.slider, self.entry = QSlider(Qt.Orientation.Horizontal), QLineEdit(maxLength=MAX_QUERY_LENGTH)
        self.slider.setPageStep(1)
        for widget in (self.slider, self.entry):
            widget.setAccessibleName(tr("Experiment"))
        self._value.setMinimumWidth(70)
        self.setLayout(row(self._title, self.entry, self.slider, self._value))
        self.slider.valueChanged.connect(self._slid)
        self.entry.editingFinished.connect(self.changed)

    @property
    def value(self) -> Any:
        return self.control.values[self.slider.value()] if self.control and self.control.values else self.entry.text()

    def offer(self, control: Control | None) -> None:
        self.control = None  # so that nothing is announced yet
        self.setVisible(control is not None)
        if control:
            self._title.setText(tr(control.title))
            self.entry.setText(str(control.start))
            self.slider.setRange(0, max(len(control.values) - 1, 0))
            self.slider.setValue(control.values.index(control.start) if control.values else 0)
            for widget in (self.entry, self.slider, self._value):
                widget.setVisible((widget is self.entry) != bool(control.values))
                widget.setAccessibleName(tr(control.title))
            self.control = control
            self._show_value()

    def _slid(self) -> None:
        if self.control:
            self._show_value()
            self.changed.emit()

    def _show_value(self) -> None:
        is_number = isinstance(self.value, int | float) and not isinstance(self.value, bool)
        self._value.setText(f"{self.value:,.8f}".rstrip("0").rstrip(".") if is_number else str(self.value))


class ExhibitView(QWidget):
    fetch_wanted = Signal()  # of the contextual model
    folder_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.exhibit: Exhibit | None = None
        self.title, self.note = ElidedLabel("title"), label(role="small", wrap=True)
        self.figure, self.table = Figure(tr("Experiment")), Table("", numbers=0, name=tr("Experiment"))
        self.map = MapCanvas(tr("Experiment"), "")
        self.map.setMinimumSize(120, 90)
        self.fetch = button(tr("Download it…"), self.fetch_wanted.emit)
        self._offer = frame(row(self.fetch, button(tr("Use a folder…"), self.folder_wanted.emit), STRETCH))
        views = self.figure, self.table, self.map
        self.setLayout(stretching(column(self.title, self.note, self._offer, *views, spacing=4), *views))
        self.show_exhibit(Exhibit("", None))
        theme.announcer.changed.connect(self._recolour)

    def _recolour(self) -> None:
        if self.exhibit:
            self.show_exhibit(self.exhibit)

    def show_exhibit(self, exhibit: Exhibit) -> None:
        self.exhibit, content = exhibit, exhibit.content
        self.title.setText(exhibit.title)
        self.note.setText(exhibit.note[:400])
        self.table.setVisible(isinstance(content, Listing))
        self.map.setVisible(isinstance(content, Map))
        self.figure.setVisible(not isinstance(content, Listing | Map))
        self._offer.setVisible(isinstance(content, MissingModel) and can_run())
        self.figure.show_figure(exhibit.drawing(theme.colours))
        for widget in (self.figure, self.table, self.map):
            widget.setAccessibleName(exhibit.title or tr("Experiment"))
        if isinstance(content, Map):
            self.map.show_scene(content.scene(theme.colours))
        if isinstance(content, Listing):
            self.table.show_columns(content.titles, content.lines)
            self.table.show_list(content.rows)
