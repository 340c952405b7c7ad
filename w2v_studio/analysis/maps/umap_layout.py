"""UMAP. The window keeps it in another process: umap-learn holds the GIL, compiles, and changes the locale."""

import io
import warnings

import numpy as np
from numba import get_num_threads
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from w2v_studio.analysis.maps.layout import Points
from w2v_studio.analysis.maps.mapper import CORE_WORDS
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.analysis.nearest import nearest_rows
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.runtime.kernel_cache import checked_cache
from w2v_studio.runtime.progress import Report, ignore_progress

with checked_cache():
    from umap import UMAP

# At the library's repulsion of 1, its parallel optimisers are less trustworthy than its serial one, by 0.03.
_REPULSION = 3
_STEPS = 1000  # of progress: half for the neighbours, and half for the epochs


def umap_points(
    unit: Matrix, start: Points, projection: Projection, following: bool, report: Report = ignore_progress
) -> Points:
    is_large = len(unit) > CORE_WORDS
    # A gentle pass from the last layout is as faithful as a fresh one, and moves far less.
    epochs, rate = (24, 0.3) if following else (120, 1.0) if len(unit) > 30_000 else (200, 1.0)
    count = min(projection.neighbours, len(unit) - 1)
    neighbours = _exact_neighbours(unit, count, is_large, report)
    model = UMAP(
        count,
        n_components=start.shape[1],
        metric="cosine",
        min_dist=projection.min_dist,
        precomputed_knn=neighbours,
        force_approximation_algorithm=True,  # or a small input's neighbours are computed again
        disconnection_distance=np.inf,  # a disconnected point would come back as NaN
        init=start + np.random.default_rng(0).normal(0, 1e-4, start.shape).astype(np.float32),  # no two alike
        n_epochs=epochs,
        learning_rate=rate,
        repulsion_strength=_REPULSION,
        compatibility_layout=False,
        optimizer="adam" if is_large else "momentum",  # the first is faster, and the second steadier
        random_state=0,
        n_jobs=-1 if is_large else 1,  # beside training, threads that wait for each other take far longer than one
        tqdm_kwds={"disable": False, "file": _EpochReporter(epochs, report), "bar_format": "{n}"},
    )
    with warnings.catch_warnings(action="ignore"):  # about the search index, which is not used
        return model.fit_transform(unit)


def warm_up() -> None:
    """Compile what real layouts will use: the library has other kernels for each of these sizes."""
    vectors = np.random.default_rng(0).normal(size=(CORE_WORDS + 1, 8)).astype(np.float32)
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    for size in (400, 1100, len(unit)):
        umap_points(unit[:size], unit[:size, :2], Projection(), following=True)


class _EpochReporter(io.StringIO):
    """A stand-in for the file that umap-learn writes its progress bar to, which is its only word of the epoch."""

    def __init__(self, epochs: int, report: Report) -> None:
        super().__init__()
        self._epochs, self._report, self._is_cancelled = epochs, report, False

    def write(self, text: str) -> int:
        if text.strip().isdigit() and not self._is_cancelled:  # the bar writes once more as it is torn down
            self._is_cancelled = True
            self._report((_STEPS + _STEPS * int(text) // self._epochs) // 2, _STEPS)
            self._is_cancelled = False
        return len(text)


def _exact_neighbours(unit: Matrix, count: int, is_large: bool, report: Report) -> tuple[NDArray[np.int32], Matrix]:
    with threadpool_limits(1, "blas"):
        threads = get_num_threads() if is_large else 1
        rows, cosines = nearest_rows(unit, unit, count, lambda done, total: report(done, 2 * total), threads)
    # umap-learn wants each point first in its own row, where a twin may have come before it.
    own = np.arange(len(unit), dtype=np.int32)
    rows[rows == own[:, None]] = np.broadcast_to(rows[:, :1], rows.shape)[rows == own[:, None]]
    rows[:, 0], cosines[:, 0] = own, 1
    return rows, np.maximum(1 - cosines, 0)
