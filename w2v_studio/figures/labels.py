"""Choosing which points of a map get labels, so that none overlap and the important ones win."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.figures.shapes import Rectangle

GAP = 6  # pixels between a point and its label
_CELL = 4  # pixels; the picture is a grid of cells, with one integer's bits for each row
_RISES = sorted(set(range(-9, 10)) - {0}, key=abs)  # half lines up or down that an insistent label may move


class Placed(NamedTuple):
    point: int
    dx: float  # from the point to the label's top left corner
    dy: float


def place_labels(
    pixels: NDArray[np.floating],
    width_of: Callable[[int], float],
    height: float,
    size: tuple[float, float],
    insistent: int = 0,
    margin: float = 6,
    kept_clear: Sequence[Rectangle] = (),
    may_change_sides: bool = True,
) -> list[Placed]:
    """Label the points, (n, 2) in order of importance, that fit in a picture of this size.

    A label stands right of its point, if the picture has room. The first `insistent` points try other spots too.
    """
    inside = np.flatnonzero(((pixels >= 0) & (pixels < size)).all(axis=1))
    taken = [0] * (int(size[1]) // _CELL + 2)
    for left, top, width, tall in kept_clear:
        for row in range(max(int(top), 0) // _CELL, min(int(top + tall) // _CELL + 1, len(taken))):
            taken[row] |= _columns(max(left, 0), left + width) if left + width > 0 and left < size[0] else 0
    for x, y in pixels[inside[inside < insistent]].tolist():  # no label hides one of these points
        for row in range(max(int(y) - 2, 0) // _CELL, (int(y) + 2) // _CELL + 1):
            taken[row] |= 1 << int(x) // _CELL
    placed = []
    for point, (x, y) in zip(inside.tolist(), pixels[inside].tolist(), strict=True):
        if point >= insistent and taken[int(y) // _CELL] >> int(x + GAP) // _CELL & 1:
            continue  # most points end here, before the cost of measuring their text
        if (width := width_of(point)) > size[0]:
            continue
        spots = [(GAP if x + GAP + width <= size[0] else -GAP - width, -height / 2)]
        if point < insistent:
            spots += [(-GAP - width, -height / 2)] if may_change_sides else []
            spots += [(dx, dy + rise * height / 2) for rise in _RISES for dx, dy in spots]
        for dx, dy in spots:
            left, top = x + dx, y + dy
            if left < 0 or top < 0 or left + width > size[0] or top + height > size[1]:
                continue
            spare = 0 if point < insistent else margin
            if _claim(taken, max(left - spare, 0), left + width + spare, top, top + height):
                placed.append(Placed(point, dx, dy))
                break
    return placed


def _columns(left: float, right: float) -> int:
    return (2 << int(right) // _CELL) - (1 << int(left) // _CELL)


def _claim(taken: list[int], left: float, right: float, top: float, bottom: float) -> bool:
    columns = _columns(left, right)
    rows = range(int(top) // _CELL, int(bottom) // _CELL + 1)
    if any(taken[row] & columns for row in rows):
        return False
    for row in rows:
        taken[row] |= columns
    return True


def without_collisions(
    labels: list[Placed], pixels: NDArray[np.floating], widths: list[float], height: float
) -> list[Placed]:
    """Keep the labels that no earlier one covers, when the points are not where the labels were placed for."""
    if not labels:
        return labels
    points, dx, dy = zip(*labels, strict=True)
    left, top = (pixels[list(points)] + np.column_stack([dx, dy])).T
    reaches = left[:, None] + np.array(widths)[:, None] > left
    covers = reaches & reaches.T & (np.abs(top[:, None] - top) < height - _CELL)
    return [label for label, covered in zip(labels, np.tril(covers, -1).any(axis=1), strict=True) if not covered]
