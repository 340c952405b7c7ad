"""The map's motion from one scene and camera to the next."""

import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from w2v_studio.figures.camera import Camera
from w2v_studio.figures.scene import Scene

GLIDE_SECONDS = 0.45


class Glide(QObject):
    """`scene` and `camera` are where the map is going; `scene_now` and `camera_now`, where it is."""

    moved = Signal()

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = self.scene_now = scene
        self.camera = self.camera_now = self._camera_start = Camera(0, 0, 100)
        self._starts = scene.points
        self._began, self._seconds = 0.0, GLIDE_SECONDS
        self._timer = QTimer(self, interval=40, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)

    @property
    def is_under_way(self) -> bool:
        return self._timer.isActive()

    def set_frame_rate(self, frames_a_second: int) -> None:
        self._timer.setInterval(1000 // frames_a_second)

    def go(self, scene: Scene, camera: Camera, seconds: float) -> None:
        """Glide to a scene.

        A point that the last scene lacked appears in place, and with no seconds so does everything.
        """
        if seconds and scene.points is self.scene.points and camera == self.camera:
            self.scene, self.scene_now = scene, replace(scene, points=self.scene_now.points)
            self.moved.emit()
            return
        now, self._starts = self.scene_now.points[: len(scene.points)], scene.points
        if seconds and self.scene_now.points is not scene.points:
            self._starts = np.vstack([now, scene.points[len(now) :]])
        self.scene, self.camera, self._camera_start = scene, camera, self.camera_now
        self._began, self._seconds = time.monotonic(), seconds
        self._timer.start()
        self._advance()

    def move_camera(self, camera: Camera) -> None:
        self.camera = self.camera_now = self._camera_start = camera
        self.moved.emit()

    def turn(self, yaw: float, pitch: float) -> None:
        """Turn the map, without stopping a glide that is under way."""
        cameras = self.camera, self.camera_now, self._camera_start
        self.camera, self.camera_now, self._camera_start = (each.turned(yaw, pitch) for each in cameras)
        self.moved.emit()

    def _advance(self) -> None:
        done = (time.monotonic() - self._began) / self._seconds if self._seconds else 1
        if done >= 1:
            self._timer.stop()
            self.scene_now, self.camera_now = self.scene, self.camera
        else:
            eased, goal = 1 - (1 - done) ** 2, self.scene.points
            points = goal if self._starts is goal else self._starts + (goal - self._starts) * np.float32(eased)
            self.scene_now = replace(self.scene, points=points)
            self.camera_now = Camera(
                *(a + (b - a) * eased for a, b in zip(self._camera_start, self.camera, strict=True))
            )
        self.moved.emit()
