"""Where a map is seen from. One in three dimensions is turned and projected here, so all that draws it stays flat."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.maps.layout import Points
from w2v_studio.figures.shapes import Rectangle, Size

ZOOM_LIMITS = (2.0, 1e5)
_MARGIN = 22
_EYE = 9.0  # its distance from the middle of a map, whose radius is about 1
_STEEPEST = 1.5  # radians, just short of looking straight down
_SAMPLED = 20_000
_FEWEST_TO_TRIM, _STRAYS = 2000, 0.002  # the share of the points at each edge that a close fit may leave out
_COVERED = 0.002  # the share of the points that may lie under the legend


class Camera(NamedTuple):
    x: float  # of the place in the middle of the picture, once the map is turned
    y: float
    zoom: float  # pixels to a unit
    yaw: float = 0.55  # radians about the upright axis; a flat map ignores both angles
    pitch: float = 0.35

    def turned(self, yaw: float, pitch: float) -> Camera:
        return self._replace(yaw=self.yaw + yaw, pitch=min(max(self.pitch + pitch, -_STEEPEST), _STEEPEST))

    def projected(self, points: Points) -> tuple[Points, Points]:
        """Return where points in three dimensions appear, in perspective, and how far each stands towards the eye."""
        (cos_yaw, cos_pitch), (sin_yaw, sin_pitch) = np.cos((self.yaw, self.pitch)), np.sin((self.yaw, self.pitch))
        about_upright = np.array([[cos_yaw, 0, sin_yaw], [0, 1, 0], [-sin_yaw, 0, cos_yaw]])
        about_level = np.array([[1, 0, 0], [0, cos_pitch, -sin_pitch], [0, sin_pitch, cos_pitch]])
        turn = (about_level @ about_upright).astype(np.float32)
        flat, nearness = points @ turn[:2].T, points @ turn[2]
        flat *= (_EYE / (_EYE - np.minimum(nearness, _EYE / 2)))[..., None]
        return flat, nearness

    def pixels(self, points: Points, size: Size) -> NDArray[np.float64]:
        flat = self.projected(points)[0] if points.shape[-1] == 3 else points
        return (flat - (self.x, self.y)) * (self.zoom, -self.zoom) + np.divide(size, 2)

    def fitted(self, points: Points, size: Size, legend: Rectangle, is_close: bool = False) -> Camera:
        """Return the camera, at these angles, that shows all the points or, if it `is_close`, all but a few strays.

        It makes room for the legend only where that would cover points.
        """
        if not len(points):
            return self._replace(x=0, y=0, zoom=100)
        sample = points[:: 1 + len(points) // _SAMPLED]
        fewest = _FEWEST_TO_TRIM if points.shape[1] == 2 else _FEWEST_TO_TRIM // 10
        low, high = _bounds(points, sample, _STRAYS if is_close and len(points) >= fewest else 0)
        left, top, width, height = legend
        camera = self._showing(low, high, size, 0)
        is_covered = (camera.pixels(sample, size) < (left + width, top + height)).all(axis=1)
        return self._showing(low, high, size, left + width) if width and is_covered.mean() > _COVERED else camera

    def _showing(self, low: NDArray[np.float64], high: NDArray[np.float64], size: Size, kept_clear: float) -> Camera:
        extent, room = np.maximum(high - low, 0.25), np.subtract(size, (2 * _MARGIN + kept_clear, 2 * _MARGIN))
        zoom = float(np.clip((room / extent).min(), *ZOOM_LIMITS))
        x, y = ((low + high) / 2).tolist()
        return self._replace(x=x - kept_clear / zoom / 2, y=y, zoom=zoom)


def reach_of(points: Points) -> float:
    """Return the radius within which nearly all of some points lie."""
    sample = points[:: 1 + len(points) // _SAMPLED]
    return float(np.quantile(np.linalg.norm(sample, axis=1), 0.98)) or 1.0


def _bounds(points: Points, sample: Points, strays: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    if points.shape[1] == 3:  # a ball, so that the map stays in sight however it is turned
        radius = float(np.quantile(np.linalg.norm(sample if strays else points, axis=1), 1 - 12 * strays))
        radius /= math.sqrt(1 - min(radius / _EYE, 0.5) ** 2)
        return np.full(2, -radius), np.full(2, radius)
    if strays:
        low, high = np.quantile(sample.astype(np.float64), (strays, 1 - strays), axis=0)
        return low, high
    low, high = (np.array([bound(points[:, axis]) for axis in (0, 1)], np.float64) for bound in (np.min, np.max))
    return low, high
