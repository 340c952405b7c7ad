"""The map itself: it glides from scene to scene, and pans, zooms and picks."""

import time

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from w2v_studio.figures.labels import Placed
from w2v_studio.gui import theme
from w2v_studio.gui.map.painter import Pixels, ScenePainter
from w2v_studio.gui.map.scene import Scene

GLIDE_SECONDS = 0.5
_FRAME_MS = 40
_PICK_PIXELS = 10
_MARGIN_PIXELS = 22
_ZOOM_LIMITS = (20.0, 1e5)  # pixels to a layout's radius

Camera = NDArray[np.float64]  # the x and y in the middle of the view, and the pixels to a unit


class MapCanvas(QWidget):
    word_clicked = Signal(str)

    def __init__(self, empty_text: str) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setMinimumSize(300, 180)
        self.setAccessibleName("Map of words")
        self.scene = Scene()
        self.positions = self._starts = self.scene.points  # on the way from `_starts` to the scene's points
        self._empty_text = empty_text
        self._painter = ScenePainter(self.devicePixelRatioF())
        self._labels: list[Placed] | None = None
        self._camera = self._camera_start = self._camera_goal = np.array([0.0, 0.0, 100.0])
        self._follows = True  # the camera fits each scene, until the user moves it
        self._hovered: int | None = None
        self._pressed_at: QPointF | None = None
        self._dragged = False
        self._glide_began = 0.0
        self._timer = QTimer(self, interval=_FRAME_MS)
        self._timer.timeout.connect(self._glide)

    @property
    def is_gliding(self) -> bool:
        return self._timer.isActive()

    @property
    def labels(self) -> list[Placed]:
        """Placed for where the points are going, so that labels do not flicker on the way."""
        if self._labels is None:
            goal = self._to_pixels(self.scene.points, self._camera_goal)
            self._labels = self._painter.place(self.scene, goal, (self.width(), self.height()))
        return self._labels

    def pixels(self) -> Pixels:
        return self._to_pixels(self.positions, self._camera)

    def show_scene(self, scene: Scene) -> None:
        is_new = scene.words is not self.scene.words
        self.positions = scene.starts_from(self.scene, self.positions)
        self.scene, self._hovered = scene, None
        self._follows = self._follows or is_new
        if is_new:
            self._camera = self._fitting_camera()
        self._glide_to(self._fitting_camera() if self._follows else self._camera_goal)

    def fit(self) -> None:
        self._follows = True
        self._glide_to(self._fitting_camera())

    def _glide_to(self, camera: Camera) -> None:
        self._starts, self._camera_start, self._camera_goal = self.positions, self._camera, camera
        self._labels, self._glide_began = None, time.monotonic()
        self._timer.start()

    def _glide(self) -> None:
        done = min((time.monotonic() - self._glide_began) / GLIDE_SECONDS, 1.0)
        eased = done * done * (3 - 2 * done)
        self.positions = self._starts + (self.scene.points - self._starts) * np.float32(eased)
        self._camera = self._camera_start + (self._camera_goal - self._camera_start) * eased
        if done == 1:
            self._timer.stop()
        self.update()

    def _move_camera(self, camera: Camera) -> None:
        self._camera = self._camera_start = self._camera_goal = camera
        self._labels = None
        self.update()

    def _fitting_camera(self) -> Camera:
        if not len(self.scene.points):
            return self._camera
        low, high = self.scene.points.min(axis=0), self.scene.points.max(axis=0)
        room = np.array([self.width(), self.height()]) - 2 * _MARGIN_PIXELS
        return np.array([*(low + high) / 2, max((room / np.maximum(high - low, 1)).min(), _ZOOM_LIMITS[0])])

    def _to_pixels(self, points: NDArray[np.floating], camera: Camera) -> Pixels:
        return (points - camera[:2]) * camera[2] + (self.width() / 2, self.height() / 2)

    def _point_at(self, position: QPointF) -> int | None:
        pixels = self.pixels()
        if not len(pixels):
            return None
        distances = np.hypot(*(pixels - (position.x(), position.y())).T)
        if distances.min() > _PICK_PIXELS / 3:  # a dot right under the pointer wins over a label
            for label in self.labels:
                if self._painter.label_box(self.scene, pixels, label).contains(position):
                    return label.point
        return int(distances.argmin()) if distances.min() <= _PICK_PIXELS else None

    def _hover(self, point: int | None) -> None:
        if point != self._hovered:
            self._hovered = point
            self.setCursor(Qt.CursorShape.ArrowCursor if point is None else Qt.CursorShape.PointingHandCursor)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._painter.pixel_ratio != self.devicePixelRatioF():  # moved to another screen
            self._painter = ScenePainter(self.devicePixelRatioF())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.colours.surface))
            if len(self.positions):
                self._painter.paint(painter, self.scene, self.pixels(), self.labels, self._hovered)
            else:
                painter.setPen(QColor(theme.colours.muted))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self._empty_text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._move_camera(self._fitting_camera() if self._follows else self._camera_goal)

    def wheelEvent(self, event: QWheelEvent) -> None:
        zoom = float(np.clip(self._camera[2] * 1.0018 ** event.angleDelta().y(), *_ZOOM_LIMITS))
        from_middle = np.array(event.position().toTuple()) - (self.width() / 2, self.height() / 2)
        self._follows = False
        self._move_camera(np.array([*self._camera[:2] + from_middle * (1 / self._camera[2] - 1 / zoom), zoom]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at, self._dragged = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            self._hover(self._point_at(event.position()))
            return
        moved = event.position() - self._pressed_at
        if self._dragged or moved.manhattanLength() > 4:
            self._pressed_at, self._dragged, self._follows = event.position(), True, False
            self._move_camera(self._camera - np.array([moved.x(), moved.y(), 0]) / self._camera[2])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked, self._pressed_at = self._pressed_at is not None and not self._dragged, None
        if clicked and (point := self._point_at(event.position())) is not None:
            self.word_clicked.emit(self.scene.word(point))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)
