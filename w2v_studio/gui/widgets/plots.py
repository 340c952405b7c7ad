"""A small line chart in the house style."""

import html
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QSize
from PySide6.QtGui import QFont, QPen

from w2v_studio.figures.charts import Chart, chart_picture
from w2v_studio.figures.picture import Picture
from w2v_studio.gui.widgets import theme

_PICTURE_SIZE = (640, 400)


class LineChart(pg.PlotWidget):
    def __init__(self, colour: str, title: str, axes: tuple[str, str], is_logarithmic: bool = False) -> None:
        """Make a chart. The names of its `axes` are for a saved picture. If it `is_logarithmic`, it is given logs."""
        super().__init__(enableMenu=False)
        self._axes, self._is_logarithmic = axes, is_logarithmic
        self.setAccessibleName(title)
        self._legend: Any = None
        self._series: list[Any] = []
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.setMinimumSize(120, 70)
        self.getPlotItem().setContentsMargins(0, 6, 8, 0)
        font = QFont()
        font.setPixelSize(11)
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setStyle(tickFont=font, tickLength=3, maxTickLevel=0, hideOverlappingLabels=False)
        self.getAxis("left").setWidth(44)
        self.line = self.add_line(colour)
        self._colour_frame()
        theme.announcer.changed.connect(self._recolour)

    def _colour_frame(self) -> None:
        self.setBackground(theme.colours.surface)
        for axis in map(self.getAxis, ("left", "bottom")):
            axis.setPen(theme.colours.border)
            axis.setTextPen(theme.colours.muted)

    def _recolour(self) -> None:
        self._colour_frame()
        for item in self.getPlotItem().items:
            pen = QPen(item.pen if isinstance(item, pg.InfiniteLine) else item.opts["pen"])
            pen.setColor(theme.counterpart(pen.color().name()))
            item.setPen(pen)
        if self._legend is not None:
            self._legend.opts["labelTextColor"] = theme.colours.text
            for _, name in self._legend.items:
                name.setText(name.text, color=theme.colours.text)

    def sizeHint(self) -> QSize:
        return QSize(300, 150)  # pyqtgraph asks for 600 by 480, which crowds out its neighbours

    def show_series(self, series: Mapping[str, tuple[ArrayLike, ArrayLike]], legend_beside: bool = False) -> None:
        """Draw named lines, with a legend."""
        if self._legend is None:
            self._legend = pg.LegendItem(labelTextColor=theme.colours.text, labelTextSize="8pt", verSpacing=-7)
            self._legend.layout.setContentsMargins(4, 0, 0, 0)
            if legend_beside:
                self.getPlotItem().layout.addItem(self._legend, 2, 3)
            else:
                self._legend.setParentItem(self.getViewBox())
                self._legend.anchor((0, 0), (0, 0))
        if [line.name() for line in self._series] != list(series):
            self._legend.clear()
            self._legend.setMaximumHeight(24 * len(series))  # or a tall chart pulls it apart
            for line in self._series:
                self.removeItem(line)
            self._series = [self.add_line(colour) for colour, _ in zip(theme.colours.lines, series, strict=False)]
            for line, name in zip(self._series, series, strict=True):
                line.opts["name"] = name
                self._legend.addItem(line, html.escape(name[:16]))  # it takes markup
        for line, (x, y) in zip(self._series, series.values(), strict=True):
            line.setData(np.asarray(x), np.asarray(y))

    def picture(self) -> Picture | None:
        """Return its curves as a picture that any thread can draw."""
        curves = [item for item in self.getPlotItem().items if isinstance(item, pg.PlotCurveItem)]
        series = {}
        for curve in curves:
            x, y = map(np.array, curve.getData())
            if x.size > 1:
                series[curve.name() or ""] = (10.0**x, 10.0**y) if self._is_logarithmic else (x, y)
        chart = Chart(series, self._axes[0], self._is_logarithmic, y_title=self._axes[1])
        return chart_picture(chart, self.accessibleName(), _PICTURE_SIZE) if series else None

    def add_line(self, colour: Any) -> Any:
        line = pg.PlotCurveItem(pen=pg.mkPen(colour, width=1.8), antialias=True)
        line.setSegmentedLineMode("off")
        self.addItem(line)
        return line
