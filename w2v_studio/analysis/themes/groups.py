"""Finding groups among documents: how many there are, how steady each is, and whether there are any."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from w2v_studio.analysis.documents.counts import some_rows
from w2v_studio.analysis.documents.space import DocumentSpace, clear_groups
from w2v_studio.analysis.k_means import converged, initial_centres
from w2v_studio.embedding.embedding import Matrix, Rows
from w2v_studio.embedding.space import unit_rows
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.training.counting import Sparse

FEWEST_ROWS = 20
RESAMPLES, _STARTS = 12, 4
_MOST_AUTOMATIC = 24
_RESAMPLED, _SETTLED = 4000, 30_000  # documents that each step works on, at most
_FEWEST_MEMBERS = 5
_LEFTOVERS = 0.33  # a group that is no steadier only gathers what fits nowhere else
_TESTED_DOCUMENTS, _TESTED_WORDS, _SHUFFLES = 4000, 1000, 4
_FEWEST_FOR_PAIRS, _BEYOND_CHANCE = 3, 1.15


class Groups(NamedTuple):
    centres: Matrix
    steadiness: NDArray[np.float64]  # from 0 to 1


def with_repeats(space: DocumentSpace, documents: Rows) -> Rows:
    """List those documents that have a word with a weight, each as often as the square root of its rows.

    An answer that many gave word for word must be able to make a theme, but must not outweigh all the rest.
    """
    documents = documents[space.sizes[documents] > 0]
    return np.repeat(documents, np.sqrt(space.copies[documents]).round().astype(np.intp))


def find_groups(space: DocumentSpace, documents: Rows, count: int | None, report: Report = ignore_progress) -> Groups:
    """Cluster resamples of the documents, and settle on the groups that most of them have.

    A group's steadiness is its mean Jaccard overlap with its closest match in the resamples (Hennig, 2007). Only the
    more typical half of each group counts, since every group of real text is blurred at its border.
    """
    unit = unit_rows(space.vectors[documents[some_rows(len(documents), _SETTLED)]])
    sample = unit[some_rows(len(unit), _RESAMPLED)]
    is_automatic = count is None
    count = count or _automatic_count(unit_rows(sample / space.evening), len(documents))
    count = min(count, len(np.unique(sample.round(3), axis=0)))
    random, tries = np.random.default_rng(0), []
    for number in range(RESAMPLES):
        report(number, RESAMPLES)
        resample = sample[random.integers(len(sample), size=len(sample))]
        tries.append(converged(resample, initial_centres(resample, count, number)))
    # The centres that come again and again make a better start than those of any one resample.
    pooled = np.vstack(tries)
    starts = (converged(pooled, initial_centres(pooled, count, number)) for number in range(_STARTS))
    settled = (converged(sample, start) for start in starts)
    centres = converged(unit, max(settled, key=lambda each: (sample @ each.T).max(axis=1).sum()))
    likeness = sample @ centres.T
    members, fits = likeness.argmax(axis=1), likeness.max(axis=1)
    medians = np.array([np.median(fits[members == at]) if (members == at).any() else 0 for at in range(count)])
    typical = fits >= medians[members]
    overlaps = [_best_overlaps(members[typical], (sample[typical] @ other.T).argmax(axis=1), count) for other in tries]
    steadiness, by_size = np.mean(overlaps, axis=0), np.argsort(-np.bincount(members, minlength=count), kind="stable")
    if is_automatic and steadiness.max() > _LEFTOVERS:
        by_size = by_size[steadiness[by_size] > _LEFTOVERS]
    return Groups(centres[by_size], steadiness[by_size])


def _automatic_count(unit: Matrix, rows: int) -> int:
    """Count the groups that stand clearly apart or, where none do, choose as many as a reader can take in."""
    centred = unit - unit.mean(axis=0)
    if count := clear_groups(np.linalg.eigvalsh(centred.T @ centred)):
        return min(count, max(rows // _FEWEST_MEMBERS, 2))
    return int(np.clip(round(1.3 * rows ** (1 / 3)), 2, _MOST_AUTOMATIC))


def _best_overlaps(members: Rows, others: Rows, count: int) -> NDArray[np.float64]:
    shared = np.bincount(members * count + others, minlength=count * count).reshape(count, count)
    either = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared
    return (shared / np.maximum(either, 1)).max(axis=1)


def has_subjects(space: DocumentSpace, documents: Rows) -> bool:
    """Say whether words keep company more than they do once they are shuffled among the rows.

    Rows of a word or two have no pairs to judge by. There, it is enough that words come again.
    """
    rows = space.rows[documents[some_rows(len(documents), _TESTED_DOCUMENTS)]]
    if np.median(np.diff(rows.indptr)) < _FEWEST_FOR_PAIRS:
        return bool((np.bincount(rows.indices) > 2).any())
    holds = (rows[:, np.argsort(-np.bincount(rows.indices), kind="stable")[:_TESTED_WORDS]] > 0).astype(np.float32)
    random, by_chance = np.random.default_rng(0), []
    for _ in range(_SHUFFLES):
        shuffled = sparse.csr_array(
            (holds.data, random.permutation(holds.indices), holds.indptr), holds.shape, copy=True
        )
        shuffled.sum_duplicates()
        by_chance.append(_repeated_pairs((shuffled > 0).astype(np.float32)))
    return _repeated_pairs(holds) > _BEYOND_CHANCE * max(by_chance)


def _repeated_pairs(holds: Sparse) -> float:
    """Measure how often two words meet again, against how often their counts alone would have them meet."""
    pairs, holding = sparse.triu(holds.T @ holds, 1).tocoo(), holds.sum(axis=0)
    expected = holding[pairs.row] * holding[pairs.col] / holds.shape[0]
    return float((pairs.data * (pairs.data - 1) / (expected + 0.5) ** 2).sum() / max(pairs.data.sum(), 1))
