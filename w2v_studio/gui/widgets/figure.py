"""A widget that shows a figure."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from w2v_studio.figures.picture import Picture
from w2v_studio.figures.shapes import Draw, Size
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.painter import ShapePainter, measure


class Figure(QWidget):
    def __init__(self, name: str, empty_text: str = "") -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName(name)
        self.setMinimumSize(120, 90)
        self._painter, self._empty_text = ShapePainter(), empty_text
        self._draw: Draw | None = None
        self.zoom, self._height = 1.0, 0

    @property
    def extent(self) -> Size:
        return round(self.width() / self.zoom), round(self.height() / self.zoom)

    def fix_height(self, height: int) -> None:
        self._height = height
        self.set_zoom(self.zoom)

    def set_zoom(self, zoom: float) -> None:
        """Draw everything so many times as large."""
        self.zoom = zoom
        if self._height:
            self.setFixedHeight(round(self._height * zoom))
        self.update()

    def show_figure(self, draw: Draw | None) -> None:
        self._draw = draw
        self.update()

    def picture(self) -> Picture | None:
        """Return what is on show now, as a picture that any thread can draw."""
        width, height = self.extent
        return self._draw and Picture.of_figure(self._draw, self.accessibleName(), (width + 16, height + 40))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.colours.surface))
            if self._draw:
                painter.scale(self.zoom, self.zoom)
                self._painter.paint(painter, self._draw(self.extent, measure))
            else:
                painter.setPen(QColor(theme.colours.muted))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._empty_text)
