"""Where words stand in a corpus."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import Where, label_named, value_test
from w2v_studio.corpus.spill import chunks
from w2v_studio.runtime.progress import Report, ignore_progress


@dataclass(frozen=True, eq=False)
class Occurrences:
    corpus: Corpus
    positions: NDArray[np.intp]  # in the ids, in order

    @classmethod
    def of(cls, corpus: Corpus, words: Iterable[str], report: Report = ignore_progress) -> "Occurrences":
        numbers = corpus.ids_of(words)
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
        """The document of each."""
        return np.searchsorted(self.corpus.boundaries, self.positions) - 1

    @cached_property
    def holding(self) -> NDArray[np.bool_]:
        """For each document, whether it has any. One more entry, which is false, is for the document -1."""
        holding = np.zeros(self.corpus.document_count + 1, np.bool_)
        holding[self.documents] = True
        return holding

    def records(self, where: Where = ()) -> NDArray[np.intp]:
        """The records that have any, also those that were dropped as repeats."""
        return np.flatnonzero(self.holding[self.corpus.records.documents] & records_where(self.corpus, where))

    def count_rows(self, where: Where = ()) -> int:
        """Two cells of one row count once."""
        records, chosen = self.corpus.records, self.records(where)
        return int(
            np.count_nonzero(np.diff(records.rows[chosen], prepend=-1) | np.diff(records.sources[chosen], prepend=-1))
        )

    def words_by_record(self, where: Where = ()) -> Iterator[tuple[int, list[str]]]:
        corpus, records = self.corpus, self.records(where)
        documents, ids = corpus.records.documents[records], corpus.ids[self.positions]
        starts, stops = (np.searchsorted(self.documents, documents, side).tolist() for side in ("left", "right"))
        spelled = {number: corpus.word(number) for number in np.unique(ids).tolist()}
        for record, start, stop in zip(records.tolist(), starts, stops, strict=True):
            yield record, [spelled[number] for number in dict.fromkeys(ids[start:stop].tolist())]


def records_where(corpus: Corpus, where: Where) -> NDArray[np.bool_]:
    """For each record, whether its labels pass."""
    passes = np.ones(len(corpus.records), np.bool_)
    for name, values in where:
        passes &= label_named(name, corpus.labels).mapped(value_test(values), corpus.records.sources)
    return passes
