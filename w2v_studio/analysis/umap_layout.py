"""UMAP. Only the layout process imports this: umap-learn holds the GIL, compiles, and changes the locale."""

import warnings

import numpy as np
from numpy.typing import NDArray
from umap import UMAP

_NEIGHBOURS = 15
# Epochs and learning rate. A gentle pass from the last layout is as faithful as a fresh one, and moves far less.
_FRESH, _FOLLOWING = (250, 1.0), (80, 0.3)


def umap_points(unit: NDArray[np.float32], start: NDArray[np.float32], following: bool) -> NDArray[np.float32]:
    epochs, rate = _FOLLOWING if following else _FRESH
    model = UMAP(
        _NEIGHBOURS,
        metric="cosine",
        min_dist=0.15,
        precomputed_knn=_exact_neighbours(unit),
        force_approximation_algorithm=True,  # or a small input's neighbours are computed again
        disconnection_distance=np.inf,  # a disconnected point would come back as NaN
        init=start,
        n_epochs=epochs,
        learning_rate=rate,
        compatibility_layout=False,
        optimizer="momentum",
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore"):  # about the search index, which is not used
        return model.fit_transform(unit)


def warm_up() -> None:
    """Compile everything that a real layout will use."""
    vectors = np.random.default_rng(0).normal(size=(400, 8)).astype(np.float32)
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    umap_points(unit, umap_points(unit, unit[:, :2].copy(), False), True)


def _exact_neighbours(unit: NDArray[np.float32]) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    distances = 1 - unit @ unit.T
    np.fill_diagonal(distances, -1)  # umap-learn wants each point first in its own row
    nearest = np.argpartition(distances, _NEIGHBOURS, axis=1)[:, :_NEIGHBOURS]
    nearest = np.take_along_axis(nearest, np.argsort(np.take_along_axis(distances, nearest, 1), axis=1), 1)
    return nearest.astype(np.int32), np.maximum(np.take_along_axis(distances, nearest, 1), 0)
