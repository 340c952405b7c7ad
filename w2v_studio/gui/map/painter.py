"""Drawing a scene's dots and labels, in pixels."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPixmap

from w2v_studio.figures.labels import GAP, Placed, place_labels, without_collisions
from w2v_studio.gui import theme
from w2v_studio.gui.map.scene import Scene

Pixels = NDArray[np.float64]
_BAND_ENDS = (100, 300, 700, 1500)  # rows; each band of frequency has its colour and size
_DIAMETERS = (7.0, 6.0, 5.2, 4.6, 4.2)
_CELL = 14  # pixels that each dot takes in the sheet of dots
_LONGEST_LABEL = 28
_PADDING = 3


class ScenePainter:
    """Dots and labels are drawn once into pixmaps, and then only copied: a frame takes a few milliseconds."""

    def __init__(self, pixel_ratio: float) -> None:
        self.pixel_ratio = pixel_ratio
        self._fonts = {bold: _font(bold) for bold in (False, True)}
        self._metrics = {bold: QFontMetricsF(font) for bold, font in self._fonts.items()}
        self._height = round(self._metrics[True].height())
        self._dots = self._draw_dots()
        self._fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        self._width = lru_cache(8000)(self._measure)
        self._label = lru_cache(2000)(self._draw_label)

    def place(self, scene: Scene, pixels: Pixels, size: tuple[float, float]) -> list[Placed]:
        def width_of(point: int) -> float:
            return self._width(scene.word(point), point < scene.marked)

        return place_labels(pixels, width_of, self._height, size, scene.marked, margin=12)

    def label_box(self, scene: Scene, pixels: Pixels, label: Placed) -> QRectF:
        x, y = pixels[label.point].tolist()
        width = self._width(scene.word(label.point), label.point < scene.marked)
        return QRectF(x + label.dx, y + label.dy, width, self._height)

    def paint(self, painter: QPainter, scene: Scene, pixels: Pixels, labels: list[Placed], hovered: int | None) -> None:
        colours = theme.colours
        self._paint_dots(painter, scene, pixels)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        widths = [self._width(scene.word(point), point < scene.marked) for point, _, _ in labels]
        labels = without_collisions(labels, pixels, widths, self._height)
        spots = pixels[[label.point for label in labels]].tolist()
        for (point, dx, dy), (x, y) in zip(labels[::-1], spots[::-1], strict=True):
            colour = colours.asked if point < scene.asked else colours.accent if point < scene.marked else ""
            if colour:
                painter.setPen(QPen(QColor(colour), 0.8))
                painter.drawLine(QPointF(x, y), QPointF(x + math.copysign(GAP + 2, dx), y + dy + self._height / 2))
            painter.drawPixmap(round(x + dx), round(y + dy), self._label(scene.word(point), colour))
        for point in reversed(range(scene.marked)):
            self._paint_marker(painter, pixels[point], colours.asked if point < scene.asked else colours.accent)
        if hovered is not None:
            x, y = pixels[hovered]
            self._paint_marker(painter, pixels[hovered], colours.text)
            word, right = scene.word(hovered), painter.device().width()
            left = x + GAP if x + GAP + self._width(word, True) < right else x - GAP - self._width(word, True)
            painter.drawPixmap(round(left), round(y - self._height / 2), self._label(word, colours.text))

    def _paint_dots(self, painter: QPainter, scene: Scene, pixels: Pixels) -> None:
        if not len(pixels):
            return
        self._fragments.resize(len(pixels))
        fragments, cell = self._fragments.ndarray()[::-1], _CELL * self.pixel_ratio  # the commonest on top
        # Centre, then the source's left, top, width and height, then two scales, rotation and opacity.
        fragments[:] = (0, 0, 0, 0, cell, cell, 1 / self.pixel_ratio, 1 / self.pixel_ratio, 0, 1)
        fragments[:, :2] = np.round(pixels)
        fragments[:, 2] = np.searchsorted(_BAND_ENDS, scene.rows, "right") * cell
        painter.drawPixmapFragments(*self._fragments.drawargs(), self._dots)  # type: ignore[call-arg]

    def _paint_marker(self, painter: QPainter, pixel: Pixels, colour: str) -> None:
        painter.setPen(QPen(QColor(theme.colours.surface), 1.5))
        painter.setBrush(QColor(colour))
        painter.drawEllipse(QPointF(*pixel), 4.8, 4.8)

    def _draw_dots(self) -> QPixmap:
        sheet = self._blank(_CELL * len(_DIAMETERS), _CELL)
        with QPainter(sheet) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for band, (colour, diameter) in enumerate(zip(theme.colours.by_frequency, _DIAMETERS, strict=True)):
                painter.setBrush(theme.faded(colour, 175))
                painter.drawEllipse(QPointF((band + 0.5) * _CELL, _CELL / 2), diameter / 2, diameter / 2)
        sheet.setDevicePixelRatio(1)
        return sheet

    def _measure(self, word: str, bold: bool) -> float:
        return self._metrics[bold].horizontalAdvance(_shortened(word)) + 2 * _PADDING

    def _draw_label(self, word: str, colour: str) -> QPixmap:
        """With a colour, the label is bold and stands on a solid ground."""
        box = QRectF(0, 0, self._width(word, bool(colour)), self._height)
        pixmap = self._blank(box.width(), box.height())
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.faded(theme.colours.surface, 245 if colour else 170))
            painter.drawRoundedRect(box if colour else box.adjusted(1, 2, -1, -1), 4, 4)
            painter.setFont(self._fonts[bool(colour)])
            painter.setPen(QColor(colour) if colour else theme.faded(theme.colours.text, 215))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, _shortened(word))
        return pixmap

    def _blank(self, width: float, height: float) -> QPixmap:
        pixmap = QPixmap(int(np.ceil(width * self.pixel_ratio)), int(np.ceil(height * self.pixel_ratio)))
        pixmap.setDevicePixelRatio(self.pixel_ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        return pixmap


def _font(bold: bool) -> QFont:
    font = QFont()
    font.setPixelSize(13 if bold else 12)
    font.setBold(bold)
    return font


def _shortened(word: str) -> str:
    return word if len(word) <= _LONGEST_LABEL else word[: _LONGEST_LABEL - 1] + "…"
