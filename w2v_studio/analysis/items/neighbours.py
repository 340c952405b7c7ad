"""The nearest items to one item, and to every item."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.nearest import nearest_rows
from w2v_studio.embedding.embedding import Matrix, Rows
from w2v_studio.embedding.space import Space, unit_rows
from w2v_studio.runtime.progress import Report, report_step

NEIGHBOURS = 10
MOST_EXACT = 30_000  # items; the time of an exact search grows with the square of their number
_ROWS_OF_A_CELL, _SEARCHED_CELLS = 1000, 5
_SAMPLED_OF_A_CELL, _ROUNDS = 25, 4
_BLOCK = 50_000


class AllNeighbours(NamedTuple):
    rows: Rows  # of the items that have a vector
    nearest: NDArray[np.int32]  # for each of those, its neighbours' places among them, the nearest first
    cosines: Matrix
    is_exact: bool


_FOUND: WeakKeyDictionary[Space, AllNeighbours] = WeakKeyDictionary()


def nearest_items(space: Space, row: int, count: int) -> tuple[Rows, NDArray[np.float32]]:
    """Find the other items that are nearest to one, and their cosines. An item with no vector has none."""
    own = space.unit([row])[0]
    cosines = space.cosines(own)
    cosines[row] = -np.inf
    count = min(count, len(cosines) - 1) if own.any() else 0
    best = np.argpartition(-cosines, count)[:count]
    best = best[np.argsort(-cosines[best], kind="stable")]
    return best, cosines[best]


def all_neighbours(space: Space, report: Report) -> AllNeighbours:
    if space not in _FOUND:
        rows = space.rows_with_vectors()
        unit = np.empty((len(rows), space.rows([0]).shape[1]), np.float32)
        for start in range(0, len(rows), _BLOCK):
            report(0, 0)
            unit[start : start + _BLOCK] = space.unit(rows[start : start + _BLOCK])
        if is_exact := len(rows) <= MOST_EXACT:
            nearest, cosines = nearest_rows(unit, unit, NEIGHBOURS + 1, report)
        else:
            nearest, cosines = nearest_by_cells(unit, NEIGHBOURS + 1, report)
        # An item is among its own nearest, unless it has more twins than that.
        others = np.argsort(nearest == np.arange(len(rows))[:, None], axis=1, kind="stable")[:, :-1]
        nearest, cosines = np.take_along_axis(nearest, others, 1), np.take_along_axis(cosines, others, 1)
        _FOUND[space] = AllNeighbours(rows, nearest, cosines, is_exact)
    return _FOUND[space]


def nearest_by_cells(unit: Matrix, count: int, report: Report) -> tuple[NDArray[np.int32], Matrix]:
    """Find nearly the nearest rows of each: the space is cut into cells, and each row searches those nearest to it."""
    centres = _cell_centres(unit, report_step(report, 0, 10))
    searched = nearest_rows(unit, centres, _SEARCHED_CELLS, lambda done, total: report(total + done, 10 * total))[0]
    members, askers = _by_cell(searched[:, 0], len(centres)), _by_cell(searched.reshape(-1), len(centres))
    nearest = np.repeat(np.arange(len(unit), dtype=np.int32)[:, None], count, axis=1)
    cosines = np.full(nearest.shape, -1, np.float32)
    for cell, own in enumerate(members):
        report(len(centres) + 4 * cell, 5 * len(centres))
        if len(own):
            asking = askers[cell] // searched.shape[1]
            found, scores = nearest_rows(unit[asking], unit[own], count)
            found, scores = np.hstack([nearest[asking], own[found]]), np.hstack([cosines[asking], scores])
            best = np.argsort(-scores, axis=1, kind="stable")[:, :count]
            nearest[asking], cosines[asking] = np.take_along_axis(found, best, 1), np.take_along_axis(scores, best, 1)
    return nearest, cosines


def _cell_centres(unit: Matrix, report: Report) -> Matrix:
    """Place the cells by a few rounds of k-means on a sample."""
    count = max(len(unit) // _ROWS_OF_A_CELL, 1)
    sample = unit[np.random.default_rng(0).permutation(len(unit))[: _SAMPLED_OF_A_CELL * count]]
    centres = sample[:count].copy()
    for done in range(_ROUNDS):
        report(done, _ROUNDS)
        for cell, own in enumerate(_by_cell(nearest_rows(sample, centres, 1)[0][:, 0], count)):
            centres[cell] += sample[own].sum(axis=0)
        centres = unit_rows(centres)
    return centres


def _by_cell(cells: NDArray[np.int32], count: int) -> list[Rows]:
    return np.split(np.argsort(cells, kind="stable"), np.cumsum(np.bincount(cells, minlength=count))[:-1])
