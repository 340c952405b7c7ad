"""A small line chart in the house style."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QSize
from PySide6.QtGui import QFont

from w2v_studio.gui import theme


class LineChart(pg.PlotWidget):
    def __init__(self, colour: str) -> None:
        super().__init__(background=theme.colours.surface, enableMenu=False)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.setMinimumSize(120, 70)
        self.getPlotItem().setContentsMargins(0, 6, 8, 0)
        font = QFont()
        font.setPixelSize(11)
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(theme.colours.border)
            axis.setTextPen(theme.colours.muted)
            axis.setStyle(tickFont=font, tickLength=3, maxTickLevel=0, hideOverlappingLabels=False)
        self.getAxis("left").setWidth(44)
        self.line = self.add_line(colour)

    def sizeHint(self) -> QSize:
        return QSize(300, 150)  # pyqtgraph asks for 600 by 480, which crowds out its neighbours

    def add_line(self, colour: Any) -> Any:
        line = pg.PlotCurveItem(pen=pg.mkPen(colour, width=1.8), antialias=True)
        line.setSegmentedLineMode("off")
        self.addItem(line)
        return line
