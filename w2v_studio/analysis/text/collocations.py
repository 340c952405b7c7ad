"""Words that stand together more often than chance, by plain counts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.text.contexts import context_counts
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.occurrences import Occurrences
from w2v_studio.embedding.neighbours import best_rows
from w2v_studio.runtime.progress import Report, ignore_progress

REACH = 4  # tokens on each side
_FEWEST = 2


class Collocation(NamedTuple):
    word: str
    together: int
    lift: float  # times as often as chance would have it
    strength: float  # Dunning's log-likelihood ratio, G²; over 11 is unlikely to be chance


def collocations(corpus: Corpus, words: list[str], count: int, report: Report = ignore_progress) -> list[Collocation]:
    """List the words that stand near any of these more often than chance, the strongest first."""
    near = context_counts(Occurrences.of(corpus, words, report), REACH, report)
    slots, total = int(near.sum()), int(corpus.counts_in_rows.sum())
    near[corpus.ids_of(words)] = 0
    ids = np.flatnonzero(near >= _FEWEST)
    together, overall = (
        near[ids].astype(np.float64),
        np.maximum(corpus.counts_in_rows[ids], near[ids]),
    )  # windows may overlap
    lifts = together / (overall * slots / total)
    strengths = np.where(lifts > 1, _log_likelihood(together, slots, overall, max(total, slots + 1)), 0)
    best = [at for at in best_rows(strengths.astype(np.float32), max(count, 1)) if strengths[at] > 0]
    return [Collocation(corpus.word(ids[at]), int(together[at]), float(lifts[at]), float(strengths[at])) for at in best]


def _log_likelihood(
    both: NDArray[np.float64], first: int, second: NDArray[np.int64], total: int
) -> NDArray[np.float64]:
    seen = np.array([both, first - both, second - both, total - first - second + both]).clip(0)
    expected = np.array([each * other for each in (first, total - first) for other in (1.0 * second, total - second)])
    return 2 * (seen * np.log(np.maximum(seen, 1e-300) * total / np.maximum(expected, 1))).sum(axis=0)
