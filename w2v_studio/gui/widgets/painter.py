"""Painting a figure's shapes with Qt."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen, QPixmap

from w2v_studio.figures import shapes
from w2v_studio.figures.shapes import DIAMETERS, FONT_PIXELS, TEXT_HEIGHT, TEXT_PADDING, Shape
from w2v_studio.gui.widgets import theme

_CELL = 8  # pixels that each dot takes in a sheet of dots


@cache
def _font(bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont()
    font.setPixelSize(FONT_PIXELS[bold])
    font.setBold(bold)
    return font, QFontMetricsF(font)


@lru_cache(20_000)
def measure(text: str, bold: bool) -> float:
    return _font(bold)[1].horizontalAdvance(text) + 2 * TEXT_PADDING


class ShapePainter:
    """Dots and texts are drawn once into pixmaps, and then only copied: a frame takes a few milliseconds."""

    def __init__(self) -> None:
        self._ratio, self._colours = 1.0, theme.colours
        self._fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        self._sheet = lru_cache(24)(self._draw_sheet)
        self._text = lru_cache(3000)(self._draw_text)

    def paint(self, painter: QPainter, drawn: Iterable[Shape]) -> None:
        if self._ratio != (
            ratio := painter.device().devicePixelRatioF() * painter.transform().m11()
        ):  # a new screen, or zoom
            self._ratio = ratio
            self._sheet.cache_clear()
            self._text.cache_clear()
        if self._colours is not theme.colours:
            self._colours = theme.colours
            self._text.cache_clear()
        for shape in drawn:
            if isinstance(shape, shapes.Text) and not shape.upright:  # most are these, and need no saving of state
                left = shape.pixel[0] - (shape.align and shape.align * measure(shape.text, shape.bold))
                painter.drawPixmap(round(left), round(shape.pixel[1]), self._text(*shape[1:5]))
            else:
                painter.save()
                self._paint(painter, shape)
                painter.restore()

    def _paint(self, painter: QPainter, shape: Shape) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not isinstance(shape, shapes.Dots | shapes.Image))
        match shape:
            case shapes.Box(rectangle, colour, opacity, radius):
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.faded(colour, round(255 * opacity)))
                painter.drawRoundedRect(QRectF(*rectangle), radius, radius)
            case shapes.Line(pixels, colour, width, opacity, dashed):
                style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
                painter.setPen(QPen(theme.faded(colour, round(255 * opacity)), width, style))
                painter.drawPolyline([QPointF(*pixel) for pixel in pixels])
            case shapes.Marker(pixel, colour, outline, radius):
                painter.setPen(QPen(QColor(outline), 1.5))
                painter.setBrush(QColor(colour))
                painter.drawEllipse(QPointF(*pixel), radius, radius)
            case shapes.Text((x, y), text, colour, bold, ground, _, align):
                painter.translate(round(x), round(y + align * measure(text, bold)))
                painter.rotate(-90)
                painter.drawPixmap(0, 0, self._text(text, colour, bold, ground))
            case shapes.Image(rgba, cell, opacity):
                height, width, _ = rgba.shape
                image = QImage(rgba.data, width, height, 4 * width, QImage.Format.Format_RGBA8888)
                painter.setOpacity(opacity)
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                quick = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)  # Qt scales only this fast
                painter.drawImage(QRectF(0, 0, width * cell, height * cell), quick)
            case shapes.Dots():
                self._paint_dots(painter, shape)

    def _paint_dots(self, painter: QPainter, dots: shapes.Dots) -> None:
        if not len(dots.pixels):
            return
        self._fragments.resize(len(dots.pixels))
        fragments, cell = self._fragments.ndarray()[::-1], math.ceil(_CELL * self._ratio / 2) * 2
        # Centre, then the source's left, top, width and height, then two scales, rotation and opacity.
        fragments[:] = (0, 0, 0, 0, cell, cell, 1 / self._ratio, 1 / self._ratio, 0, 1)
        fragments[:, :2] = np.round(dots.pixels * self._ratio) / self._ratio
        fragments[:, 2], fragments[:, 3] = dots.sizes * cell, dots.codes * float(cell)
        sheet = self._sheet(dots.palette, dots.opacity, cell)
        painter.drawPixmapFragments(*self._fragments.drawargs(), sheet)  # type: ignore[call-arg]

    def _draw_sheet(self, palette: tuple[str, ...], opacity: float, cell: int) -> QPixmap:
        sheet = QPixmap(cell * len(DIAMETERS), cell * len(palette))
        sheet.fill(Qt.GlobalColor.transparent)
        with QPainter(sheet) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for code, colour in enumerate(palette):
                painter.setBrush(theme.faded(colour, round(255 * opacity)))
                for size, diameter in enumerate(DIAMETERS):
                    radius = diameter / 2 * self._ratio
                    painter.drawEllipse(QPointF((size + 0.5) * cell, (code + 0.5) * cell), radius, radius)
        return sheet

    def _draw_text(self, text: str, colour: str, bold: bool, ground: float) -> QPixmap:
        box = QRectF(0, 0, measure(text, bold), TEXT_HEIGHT)
        pixmap = QPixmap(math.ceil(box.width() * self._ratio), math.ceil(box.height() * self._ratio))
        pixmap.setDevicePixelRatio(self._ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.faded(theme.colours.surface, round(255 * ground)))
            painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 4, 4)
            painter.setFont(_font(bold)[0])
            painter.setPen(QColor(colour))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, text)
        return pixmap
