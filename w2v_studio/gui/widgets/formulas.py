"""A widget that shows typeset formulas, one under another."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from w2v_studio.gui.widgets import theme

_GAP, _TITLE_GAP = 8, 14  # pixels


class Formulas(QWidget):
    """They shrink, all alike, where there is too little room. One that `hugs` them is only as tall as they are."""

    def __init__(self, name: str, hugs: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.titles: Sequence[str] = ()
        self._drawings: list[QSvgRenderer] = []
        self._zoom, self._hugs = 1.0, hugs

    def show_formulas(self, svgs: Sequence[str], titles: Sequence[str] = ()) -> None:
        self._drawings, self.titles = [QSvgRenderer(svg.encode()) for svg in svgs], titles or [""] * len(svgs)
        self.set_zoom(self._zoom)

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        if self._hugs:
            self.setFixedHeight(round(zoom * self._height))
        self.update()

    @property
    def _height(self) -> float:
        return sum(each.viewBoxF().height() + _GAP for each in self._drawings)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._drawings:
            return
        left = max(self.fontMetrics().horizontalAdvance(title) for title in self.titles)
        left += _TITLE_GAP if left else 0
        widest = max(each.viewBoxF().width() for each in self._drawings)
        scale, top = min(self._zoom, (self.width() - left) / widest, self.height() / self._height), 0.0
        with QPainter(self) as painter:
            painter.setPen(QColor(theme.colours.muted))
            for drawing, title in zip(self._drawings, self.titles, strict=True):
                size, pitch = drawing.viewBoxF().size() * scale, (drawing.viewBoxF().height() + _GAP) * scale
                painter.drawText(QRectF(0, top, left, pitch), Qt.AlignmentFlag.AlignVCenter, title)
                drawing.render(painter, QRectF(left, top + _GAP * scale / 2, size.width(), size.height()))
                top += pitch
