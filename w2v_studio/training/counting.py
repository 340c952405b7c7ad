"""The count-based baseline: co-occurrence counts, optional PPMI, and a truncated SVD, all on sparse matrices."""

from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from w2v_studio.embedding.embedding import Matrix
from w2v_studio.training.events import Curves
from w2v_studio.training.learner import Learner, randomise
from w2v_studio.training.sampling import noise_weights, reach_of
from w2v_studio.training.settings import Settings
from w2v_studio.training.text import TrainingText

Sparse = Any  # a `csr_array`
_PAIRS_AT_ONCE = 3_000_000
_ENTRIES_AT_ONCE = 1_000_000  # of the matrix, in one thread's part of a product
_SPARE_DIRECTIONS = 24  # beyond those that are kept, which then settle sooner
_COUNTING_SHARE = 0.4  # of the run


class CountLearner(Learner):
    """An epoch is a round of subspace iteration. The loss is the share of the matrix's square sum left unexplained."""

    def __init__(self, text: TrainingText, settings: Settings) -> None:
        super().__init__()
        self._text, self._settings = text, settings
        self._random = np.random.default_rng(settings.seed)
        self._matrices = np.zeros((2, len(text.counts), settings.dim), np.float32)
        randomise(self._matrices[0], self._random)
        self._points: list[tuple[float, float]] = []  # the epoch and the loss after each round
        self._fraction, self._is_called_out = 0.0, False
        self._steps = self._work()

    def matrices(self) -> tuple[Matrix, Matrix]:
        first, second = self._matrices
        return first, second

    @property
    def fraction(self) -> float:
        return self._fraction

    def start(self, until: float = 1.0) -> None:
        def advance() -> None:
            while not self._is_called_out and self._fraction < until:
                self._fraction = next(self._steps)

        self._is_called_out = False
        self._launch([advance])

    def request_stop(self) -> None:
        self._is_called_out = True

    def measure(self) -> tuple[float, Curves]:
        epochs, losses = np.array(self._points[:]).reshape(-1, 2).T
        return self._fraction * self._settings.epochs, Curves(epochs, losses, np.zeros(len(epochs)), 1.0)

    def _work(self) -> Iterator[float]:
        """Work in short steps, and yield the fraction done after each."""
        settings, words = self._settings, len(self._text.counts)
        matrix = yield from _between(0, _COUNTING_SHARE, cooccurrences(self._text, settings))
        if settings.ppmi:
            matrix = ppmi(matrix, settings.exponent)
        square_sum = float(np.square(matrix.data).sum(dtype=np.float64)) or 1.0
        yield _COUNTING_SHARE
        by_row, by_column = _in_parts(matrix), _in_parts(matrix.T.tocsr())
        del matrix
        right = self._random.standard_normal((words, min(settings.dim + _SPARE_DIRECTIONS, words)), np.float32)
        edges = np.linspace(_COUNTING_SHARE, 1, 2 * settings.epochs + 1).tolist()
        for first, middle, last in zip(edges[::2], edges[1::2], edges[2::2], strict=False):
            left = thin_svd((yield from _between(first, middle, self._product(by_row, right))))[0]
            right, values, turn = thin_svd((yield from _between(middle, last, self._product(by_column, left))))
            kept = min(settings.dim, len(values))
            roots, matrices = np.sqrt(values[:kept]), np.zeros_like(self._matrices)
            matrices[0, :, :kept], matrices[1, :, :kept] = left @ turn[:, :kept] * roots, right[:, :kept] * roots
            self._matrices = matrices
            self._points.append((last * settings.epochs, max(1 - float(values[:kept] @ values[:kept]) / square_sum, 0)))
            yield last

    def _product(self, parts: list[Sparse], dense: Matrix) -> Generator[float, None, Matrix]:
        products, threads = list[Matrix](), self._settings.threads
        for start in range(0, len(parts), threads):
            yield start / len(parts)
            with ThreadPoolExecutor(threads) as pool:  # SciPy lets go of the GIL
                products += pool.map(lambda part: part @ dense, parts[start : start + threads])
        return np.concatenate(products)


def cooccurrences(text: TrainingText, settings: Settings) -> Generator[float, None, Sparse]:
    """Count pairs, with center words as rows and their contexts as columns.

    A pair counts as often as training's window reaches it.
    """
    words, reach = len(text.counts), max(settings.widths)
    step, tail, sums = max(_PAIRS_AT_ONCE // sum(settings.widths), 1), np.empty(0, np.int32), list[Sparse]()
    for start in range(0, len(text.ids), step):
        yield start / len(text.ids)
        part = text.ids[start : start + step]
        ids = np.concatenate([tail, np.minimum(part, words - 1) if text.has_unknown else part[part < words]])
        documents, pairs = np.cumsum(ids < 0), []
        for distance in range(1, reach + 1):
            later = np.arange(max(len(tail), distance), len(ids))
            later = later[(documents[later] == documents[later - distance]) & (ids[later - distance] >= 0)]
            for weights, (centers, contexts) in zip(
                reach_of(settings), ((later, later - distance), (later - distance, later)), strict=True
            ):
                if distance <= len(weights):
                    pairs.append((np.full(len(later), weights[distance - 1], np.float32), ids[centers], ids[contexts]))
        values, rows, columns = map(np.concatenate, zip(*pairs, strict=True))
        sums.append(sparse.csr_array((values, (rows, columns)), (words, words)))
        while len(sums) > 1 and sums[-2].nnz <= 2 * sums[-1].nnz:  # like with like, so that the time stays linear
            sums.append(sums.pop() + sums.pop())
        tail = ids[-reach:]
    return sum(sums[-2::-1], sums[-1])


def ppmi(counts: Sparse, exponent: float) -> Sparse:
    """Turn counts into max(0, ln P(context | word) / P(context)), in place.

    P(context) is the noise distribution of that exponent.
    """
    noise = noise_weights(counts.sum(axis=0, dtype=np.float64), exponent)
    counts.data /= np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    counts.data /= (noise / (noise.sum() or 1)).astype(np.float32)[counts.indices]
    np.log(np.maximum(counts.data, 1, out=counts.data), out=counts.data)
    counts.eliminate_zeros()
    return counts


def _between(first: float, last: float, steps: Generator[float, None, Any]) -> Generator[float, None, Any]:
    """Yield the same steps, scaled to that part of the run."""
    try:
        while True:
            yield first + (last - first) * next(steps)
    except StopIteration as end:
        return end.value


def _in_parts(matrix: Sparse) -> list[Sparse]:
    cuts = np.searchsorted(matrix.indptr, np.arange(0, matrix.nnz, _ENTRIES_AT_ONCE))
    return [matrix[start:stop] for start, stop in pairwise(np.unique([0, *cuts, matrix.shape[0]]))]


def thin_svd(tall: Matrix) -> tuple[Matrix, NDArray[np.float32], Matrix]:
    """Compute U, S and V through the small Gram matrix. A direction that holds next to nothing comes out as zeros."""
    exact = tall.astype(np.float64)
    squares, turn = np.linalg.eigh(exact.T @ exact)
    values, turn = np.sqrt(np.maximum(squares[::-1], 0)), turn[:, ::-1]
    inverse = np.divide(1, values, out=np.zeros_like(values), where=values > 1e-7 * values[0])
    return (exact @ (turn * inverse)).astype(np.float32), values.astype(np.float32), turn.astype(np.float32)
