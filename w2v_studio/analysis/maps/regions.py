"""Named parts of a map, at several zooms."""

from typing import NamedTuple

import numpy as np

from w2v_studio.analysis.maps.layout import Points

_JUDGED_POINTS = 200
_NEIGHBOURHOOD = 0.2  # the share of a group's points that decide where it is densest


class Region(NamedTuple):
    name: str
    place: tuple[float, ...]
    level: int = 0  # each further level names the parts of the one before, once the map is zoomed


def densest(points: Points) -> tuple[float, ...]:
    """Find the point whose neighbours are nearest. A group's mean may lie in the gap between two of its clumps."""
    some = points[:_JUDGED_POINTS]
    distances = np.linalg.norm(some[:, None] - some[None], axis=2)
    return tuple(some[np.quantile(distances, _NEIGHBOURHOOD, axis=1).argmin()].tolist())
