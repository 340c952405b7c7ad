"""Where tokens stand in a corpus's ids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.spill import chunks
from w2v_studio.runtime.progress import Report, ignore_progress


@dataclass(frozen=True, eq=False)
class Occurrences:
    corpus: Corpus
    positions: NDArray[np.intp]  # in the ids, in order

    @classmethod
    def of(cls, corpus: Corpus, words: Iterable[str], report: Report = ignore_progress) -> Occurrences:
        """Find the tokens that are exactly these words."""
        return cls.of_ids(corpus, corpus.ids_of(words), report)

    @classmethod
    def of_ids(cls, corpus: Corpus, numbers: Sequence[int], report: Report = ignore_progress) -> Occurrences:
        is_wanted = np.zeros(len(corpus.counts) + 1, np.bool_)  # the last entry is for -1
        is_wanted[numbers] = True
        found = [np.empty(0, np.intp)]
        for part in chunks(len(corpus.ids) if numbers else 0):
            report(part.start, len(corpus.ids))
            ids = corpus.ids[part]
            found.append(part.start + np.flatnonzero(ids == numbers[0] if len(numbers) == 1 else is_wanted.take(ids)))
        return cls(corpus, np.concatenate(found))

    @cached_property
    def documents(self) -> NDArray[np.intp]:
        """The document that each stands in."""
        return np.searchsorted(self.corpus.boundaries, self.positions) - 1

    @property
    def copies(self) -> NDArray[np.intp]:
        """How many times each stands in the source, where its document may be repeated."""
        return self.corpus.records.copies[self.documents]
