"""Having every kernel that the views need ready before they need it."""

import numpy as np

from w2v_studio.analysis.nearest import nearest_rows
from w2v_studio.figures.camera import Camera
from w2v_studio.figures.cloud import MOST_DOTS
from w2v_studio.figures.colouring import plain
from w2v_studio.figures.colours import LIGHT
from w2v_studio.figures.map_picture import choose_labels, draw_map
from w2v_studio.figures.scene import Scene, View
from w2v_studio.figures.shapes import estimate_width


def load_kernels() -> None:
    """Compile them, or load them from the disk cache."""
    from w2v_studio.quality.kernels.counting import count_reaching

    points = np.zeros((MOST_DOTS + 1, 2), np.float32)
    view = View(Scene(points, str, plain(LIGHT)), Camera(0, 0, 1), (9, 9))
    draw_map(view, choose_labels(view, estimate_width), estimate_width, LIGHT)
    view.point_near(0, 0)
    nearest_rows(points[:2], points[:2], 1)
    count_reaching(points, np.zeros((1, 3), np.int32), points[0], 0, np.zeros(1, np.int32))
