"""The map itself: it pans, zooms, turns, picks and lassoes."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QInputEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QSinglePointEvent,
    QWheelEvent,
)

from w2v_studio.figures.camera import ZOOM_LIMITS, Camera
from w2v_studio.figures.colouring import plain
from w2v_studio.figures.legend import group_at
from w2v_studio.figures.map_picture import Label, choose_labels, draw_map, label_pixels, map_picture, shortened
from w2v_studio.figures.picture import Picture
from w2v_studio.figures.region_labels import draw_hovered_text
from w2v_studio.figures.scene import Scene, View
from w2v_studio.figures.shapes import TEXT_HEIGHT, Line, Marker, Pixel, Shape, Size, Text
from w2v_studio.gui.views.map.glide import GLIDE_SECONDS, Glide
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.figure import Figure
from w2v_studio.gui.widgets.painter import measure

_PICK_PIXELS = 10
_RADIANS_A_PIXEL = 0.008
_KEY = Qt.Key
_PANS = {_KEY.Key_Left: (60, 0), _KEY.Key_Right: (-60, 0), _KEY.Key_Up: (0, 60), _KEY.Key_Down: (0, -60)}
_ZOOMS = {_KEY.Key_Plus: 1.4, _KEY.Key_Equal: 1.4, _KEY.Key_Minus: 1 / 1.4}


def _empty_scene() -> Scene:
    return Scene(np.empty((0, 2), np.float32), str, plain(theme.colours))


class MapCanvas(Figure):
    word_clicked = Signal(str)
    point_clicked = Signal(int)  # on a map of rows
    points_picked = Signal(object)  # by lasso or legend; None clears
    steered = Signal(object)  # the user moved the camera

    def __init__(self, name: str, empty_text: str) -> None:
        super().__init__(name, empty_text)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(300, 160)
        self.is_lassoing = False  # a drag draws a loop; with Shift, it always does
        self.glide = Glide(_empty_scene())
        self.glide.moved.connect(self._moved)
        theme.announcer.changed.connect(self._moved)
        self._view: View | None = None
        self._frame: QPixmap | None = None
        self._labels: tuple[tuple[Scene, Camera, Size] | None, list[Label]] = (None, [])
        self._follows = True  # the camera fits each scene, until the user moves it
        self._is_close = True  # it then leaves out a few strays, until the user asks for the whole map
        self._is_turning = False  # the drag that is under way
        self._hovered: tuple[str, Pixel] | None = None
        self._pressed_at: QPointF | None = None
        self._dragged = False
        self._loop: list[Pixel] = []

    @property
    def scene(self) -> Scene:
        return self.glide.scene

    @property
    def view(self) -> View:
        self._view = self._view or View(self.glide.scene_now, self.glide.camera_now, self.extent)
        return self._view

    @property
    def labels(self) -> list[Label]:
        """The labels, placed for where the points are going, so that they do not flicker on the way."""
        goal, (placed_for, labels) = (self.scene, self.glide.camera, self.extent), self._labels
        if placed_for is None or placed_for[1:] != goal[1:] or not self.scene.is_labelled_as(placed_for[0]):
            labels = choose_labels(View(*goal) if self.glide.is_under_way else self.view, measure)
            self._labels = goal, labels
        return labels

    def show_scene(self, scene: Scene, seconds: float = GLIDE_SECONDS) -> None:
        is_new = scene.subject is not self.scene.subject or scene.is_deep != self.scene.is_deep
        self._follows, self._is_close = self._follows or is_new, self._is_close or is_new
        camera = self._fitting(scene) if self._follows else self.glide.camera
        self.glide.go(scene, camera, 0 if is_new else seconds)

    def clear(self) -> None:
        if len(self.scene.points):
            self.glide.go(_empty_scene(), self.glide.camera, 0)

    def fit(self) -> None:
        self._follows, self._is_close = True, False
        self.glide.go(self.scene, self._fitting(self.scene), GLIDE_SECONDS)
        self.steered.emit(self.glide.camera)

    def _fitting(self, scene: Scene) -> Camera:
        return scene.fitting_camera(self.extent, self.glide.camera, self._is_close)

    def look_through(self, camera: Camera) -> None:
        self._follows = False
        self.glide.move_camera(camera)

    def picture(self) -> Picture | None:
        return (
            map_picture(self.scene, self.extent, self.glide.camera, theme.colours) if len(self.scene.points) else None
        )

    def word_at(self, position: QPointF) -> tuple[str, Pixel] | None:
        """Find the word under the pointer, and the pixel of its dot. A mark wins, and then a label."""
        if not len(self.scene.points) or self.scene.text:
            return None
        view, pointer = self.view, (position.x(), position.y())
        for mark, pixel in zip(view.scene.marks, view.camera.pixels(view.scene.marked_points, view.size), strict=True):
            if np.hypot(*(pixel - pointer)) <= _PICK_PIXELS / 2:
                return mark.word, tuple(pixel)
        for label, (x, y) in zip(self.labels, label_pixels(view, self.labels).tolist(), strict=True):
            if label.point < 0 and QRectF(x + label.dx, y + label.dy, label.width, TEXT_HEIGHT).contains(position):
                return label.word, (x, y)
        return self._dot_at(position)

    def _point_at(self, position: QPointF) -> int | None:
        if not len(self.scene.points):
            return None
        for label, (x, y) in zip(self.labels, label_pixels(self.view, self.labels).tolist(), strict=True):
            if label.point >= 0 and QRectF(x + label.dx, y + label.dy, label.width, TEXT_HEIGHT).contains(position):
                return label.point
        point, distance = self.view.point_near(position.x(), position.y())
        return point if distance <= _PICK_PIXELS else None

    def _dot_at(self, position: QPointF) -> tuple[str, Pixel] | None:
        """Return the word or the text of the dot under the pointer, and its pixel."""
        if (point := self._point_at(position)) is None:
            return None
        scene = self.view.scene
        spell = scene.text or scene.word
        return (spell(point), tuple(self.view.camera.pixels(scene.points[point], self.view.size))) if spell else None

    def _at(self, event: QSinglePointEvent) -> QPointF:
        return event.position() / self.zoom

    def _moved(self) -> None:
        self._view = self._frame = self._hovered = None
        self.update()

    def _pan(self, across: float, down: float) -> None:
        now = self.glide.camera_now
        self._steer(now._replace(x=now.x - across / now.zoom, y=now.y + down / now.zoom))

    def _turn(self, across: float, down: float) -> None:
        self.glide.turn(across * _RADIANS_A_PIXEL, down * _RADIANS_A_PIXEL)

    def _zoom(self, factor: float, about: QPointF) -> None:
        now = self.glide.camera_now
        zoom, away = float(np.clip(now.zoom * factor, *ZOOM_LIMITS)), about - QPointF(*self.extent) / 2
        change = 1 / now.zoom - 1 / zoom
        self._steer(now._replace(x=now.x + away.x() * change, y=now.y - away.y() * change, zoom=zoom))

    def _turns(self, event: QInputEvent) -> bool:
        """Say whether a drag or an arrow key turns the map. With Ctrl it moves it, as it does a flat one."""
        return self.scene.is_deep and not event.modifiers() & Qt.KeyboardModifier.ControlModifier

    def _steer(self, camera: Camera) -> None:
        self.look_through(camera)
        self.steered.emit(camera)

    def _within(self, loop: list[Pixel]) -> NDArray[np.intp]:
        mask = QImage(self.size(), QImage.Format.Format_Grayscale8)
        mask.fill(0)
        with QPainter(mask) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawPolygon([QPointF(*pixel) for pixel in loop], Qt.FillRule.WindingFill)
        inside = np.frombuffer(mask.constBits(), np.uint8).reshape(mask.height(), -1)
        columns, rows = self.view.pixels.astype(np.int32).T
        return self.view.shown[inside[rows, columns] > 0].astype(np.intp)

    def _overlay(self) -> list[Shape]:
        colours, drawn = theme.colours, list[Shape]()
        if self._loop:
            drawn.append(Line([*self._loop, self._loop[0]], colours.accent, 1.0, dashed=True))
        if self._hovered and self.scene.text:
            drawn += draw_hovered_text(*self._hovered, self.extent, measure, colours)
        elif self._hovered:
            word, (x, y) = shortened(self._hovered[0]), self._hovered[1]
            left = x + 6 if x + 6 + measure(word, True) < self.extent[0] else x - 6 - measure(word, True)
            drawn += [Marker((x, y), colours.text, colours.surface), Text((left, y - 8), word, colours.text, True, 1)]
        return drawn

    def paintEvent(self, event: QPaintEvent) -> None:
        if not len(self.scene.points):
            super().paintEvent(event)
            return
        if self._frame is None or self._frame.devicePixelRatio() != self.devicePixelRatioF() * self.zoom:
            self._frame = QPixmap(self.size() * self.devicePixelRatioF())  # kept, so that a hover only copies it
            self._frame.setDevicePixelRatio(self.devicePixelRatioF() * self.zoom)
            self._frame.fill(QColor(theme.colours.surface))
            with QPainter(self._frame) as painter:
                self._painter.paint(painter, draw_map(self.view, self.labels, measure, theme.colours))
        with QPainter(self) as painter:
            painter.scale(self.zoom, self.zoom)
            painter.drawPixmap(0, 0, self._frame)
            self._painter.paint(painter, self._overlay())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.glide.move_camera(self._fitting(self.scene) if self._follows else self.glide.camera)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom(1.0018 ** event.angleDelta().y(), self._at(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = _KEY(event.key())
        if key in _PANS:
            (self._turn if self._turns(event) else self._pan)(*_PANS[key])
        elif key in _ZOOMS:
            self._zoom(_ZOOMS[key], QPointF(*self.extent) / 2)
        elif key == _KEY.Key_0:
            self.fit()
        elif key == _KEY.Key_Escape:
            self.points_picked.emit(None)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and len(self.scene.points):
            self._pressed_at, self._dragged, self._is_turning = self._at(event), False, self._turns(event)
            if self.is_lassoing or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._loop = [(self._at(event).x(), self._at(event).y())]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self._at(event)
        if self._pressed_at is None:
            group = group_at(self.scene.colouring, self.extent, at.x(), at.y())
            self._hover(None if group else self.word_at(at) or self._dot_at(at))
            idle = Qt.CursorShape.CrossCursor if self.is_lassoing else Qt.CursorShape.ArrowCursor
            self.setCursor(Qt.CursorShape.PointingHandCursor if group or self._hovered else idle)
        elif self._dragged or (at - self._pressed_at).manhattanLength() > 4:
            moved, self._pressed_at, self._dragged = at - self._pressed_at, at, True
            if self._loop:
                self._loop.append((at.x(), at.y()))
                self.update()
            else:
                (self._turn if self._is_turning else self._pan)(moved.x(), moved.y())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at, loop, was_pressed = self._at(event), self._loop, self._pressed_at is not None
        self._pressed_at, self._loop = None, []
        self.update()
        if not was_pressed or (self._dragged and not loop):
            return
        if self._dragged:
            self.points_picked.emit(self._within(loop))
        elif group := group_at(self.scene.colouring, self.extent, at.x(), at.y()):
            self.points_picked.emit(np.flatnonzero(self.scene.colouring.codes == group))
        elif found := self.word_at(at):
            self.word_clicked.emit(found[0])
        elif (point := self._point_at(at)) is not None:
            self.point_clicked.emit(point)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _hover(self, hovered: tuple[str, Pixel] | None) -> None:
        if hovered != self._hovered:
            self._hovered = hovered
            self.update()
