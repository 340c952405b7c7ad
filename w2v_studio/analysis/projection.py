"""Two-dimensional layouts of a space, each turned to match the one before it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.space import Space, principal_axes

Method = Literal["umap", "pca"]
Points = NDArray[np.float32]
# Unit vectors, the layout to start from, and whether that is already a UMAP of nearly these vectors.
Umap = Callable[[Matrix, Points, bool], Points]

MAPPED_WORDS = 3000  # the commonest
FEWEST_FOR_UMAP = 20
_ANCHORS = 3


@dataclass(frozen=True, eq=False)
class Layout:
    space: Space
    method: Method
    points: Points  # of the first rows, centred, at a root-mean-square radius of 1
    plane: tuple[NDArray[np.float32], Matrix] | None  # PCA: a point is (unit vector - origin) @ axes

    def locate(self, rows: list[int]) -> Points:
        """Where any words stand. UMAP puts one that it did not lay out among its nearest mapped words."""
        unit = self.space.unit(rows)
        if self.plane:
            origin, axes = self.plane
            return (unit - origin) @ axes
        points = np.empty((len(rows), 2), np.float32)
        for index, row in enumerate(rows):
            if row < len(self.points):
                points[index] = self.points[row]
            else:
                anchors = np.argsort(-self.space.cosines(unit[index], len(self.points)))[:_ANCHORS]
                points[index] = np.average(self.points[anchors], axis=0, weights=0.4 ** np.arange(len(anchors)))
        return points


def lay_out(space: Space, previous: Layout | None = None, umap: Umap | None = None) -> Layout:
    """A UMAP if one is given and there is enough to lay out; otherwise the first two principal components."""
    if previous and previous.space.vocabulary is not space.vocabulary:
        previous = None
    unit = space.unit(slice(MAPPED_WORDS))
    origin = unit.mean(axis=0)
    centred = unit - origin
    axes = np.pad(principal_axes(centred, 2), ((0, 0), (0, max(2 - unit.shape[1], 0))))
    points = centred @ axes
    # Output vectors start at zero, and so have no neighbours.
    if umap is None or len(unit) < FEWEST_FOR_UMAP or unit.shape[1] < 2 or not unit.any(axis=1).all():
        turn = _fit(points, previous)
        return Layout(space, "pca", points @ turn, (origin, axes @ turn))
    if previous and previous.method == "umap":
        same_view = (previous.space.choice, previous.space.postprocess) == (space.choice, space.postprocess)
        points = umap(unit, previous.points, same_view)
    else:
        points = umap(unit, points, False)
    points = points - points.mean(axis=0)
    return Layout(space, "umap", points @ _fit(points, previous), None)


def _fit(points: Points, previous: Layout | None) -> Matrix:
    """The scaled rotation or reflection that brings centred points closest to the previous layout's.

    Either method's orientation is arbitrary; without this (orthogonal Procrustes) the map would flip.
    """
    radius = np.sqrt(np.square(points).sum(axis=1).mean()) or 1.0
    if previous is None or not previous.points.any():
        return np.eye(2, dtype=np.float32) / np.float32(radius)
    left, _, right = np.linalg.svd(points.T @ previous.points)
    return left @ right / np.float32(radius)
