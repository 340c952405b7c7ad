"""Where the right answers stand among all the words, for many questions at once.

Thousands of analogies share a few hundred words. So the cosines of those words are computed once, and a question only
adds three rows of them.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.nearest import nearest_rows
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.space import Space
from w2v_studio.runtime.progress import Report

CANDIDATES = 300_000  # only the commonest words count
NEAR = 10  # ranks past this are not told apart
_BLOCK, _TILE = 8192, 256  # words; a tile's cosines stay in the processor's cache
_ROUNDING = 2e-6  # so that an answer surely reaches its own bar; a tie counts against it


@dataclass(frozen=True, eq=False)
class Ranked:
    """Questions as rows, which -1 pads. One word is asked as itself, less itself, plus itself."""

    given: Rows  # a, b and c
    own: Rows  # those, each once, in every letter case: they are no answers
    answers: Rows  # any of which will do

    def __getitem__(self, which: slice | Rows | NDArray[np.bool_]) -> Ranked:
        return Ranked(self.given[which], self.own[which], self.answers[which])

    def ranks(self, space: Space, report: Report) -> NDArray[np.float64]:
        """Rank each question's answer, from 1. The rank is infinite past NEAR."""
        from w2v_studio.quality.kernels.counting import count_reaching  # Numba is slow to import

        rows, places = np.unique(np.hstack([self.given, self.own, self.answers]), return_inverse=True)
        unit, (given, own, answers) = space.unit(rows), np.split(places, [3, 3 + self.own.shape[1]], axis=1)
        queries = unit[given[:, 1]] - unit[given[:, 0]] + unit[given[:, 2]]

        def scores(among: Rows) -> NDArray[np.float32]:
            found = np.column_stack([np.einsum("ij,ij->i", queries, unit[column]) for column in among.T])
            return np.where(rows[among] >= 0, found, -np.inf)

        bars = scores(answers).max(axis=1) - np.float32(_ROUNDING)
        counts = -(scores(own) >= bars[:, None]).sum(axis=1, dtype=np.int32)
        size, terms = min(len(space.vocabulary), CANDIDATES), np.ascontiguousarray(given, np.int32)
        for start in range(0, size, _BLOCK):
            report(start, size)
            block = space.unit(slice(start, min(start + _BLOCK, size)))
            for first in range(0, len(block), _TILE):
                count_reaching(unit @ block[first : first + _TILE].T, terms, bars, NEAR, counts)
        is_own = (self.answers[:, :1] == self.own).any(axis=1)
        return np.where((counts > NEAR) | is_own, np.inf, np.maximum(counts, 1))

    def nearest(self, space: Space, report: Report) -> Rows:
        """Return the word that came first for each question."""
        unit = space.unit(slice(CANDIDATES))
        queries = unit[self.given[:, 1]] - unit[self.given[:, 0]] + unit[self.given[:, 2]]
        found = nearest_rows(queries, unit, self.own.shape[1] + 1, report)[0]
        return found[np.arange(len(found)), (found[:, :, None] != self.own[:, None]).all(axis=2).argmax(axis=1)]
