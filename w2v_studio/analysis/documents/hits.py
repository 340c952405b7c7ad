"""Rows in some order, each shown with the words that put it there."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from w2v_studio.corpus.alignment import SIDE, Aligner, marks_in
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.matches import Matches
from w2v_studio.corpus.options import Where
from w2v_studio.corpus.records import RecordNumbers, RowCount
from w2v_studio.runtime.progress import Report, ignore_progress

# Given a document, it returns the positions of the tokens that tell most, the best first.
Explain = Callable[[int], NDArray[np.intp]]
_MOST_MARKED = 50


@dataclass(frozen=True)
class Hit:
    """A row that was found."""

    row: int  # in its source, as in a concordance
    source: str
    score: float
    text: str
    words: list[str]  # that made it match
    excerpt: str = field(repr=False)  # the text or, of a long one, the passage that matched
    marks: list[tuple[int, int]] = field(repr=False)  # where those words stand in the excerpt
    record: int = field(repr=False)
    repeats: int = field(default=1, repr=False)  # the rows that it stands for, where repeats are listed once

    def marked(self, opening: str, closing: str) -> str:
        """Return the excerpt with these signs around each of its marked words."""
        text = self.excerpt
        for start, stop in reversed(self.marks):
            text = text[:start] + opening + text[start:stop] + closing + text[stop:]
        return text


@dataclass(frozen=True, eq=False)
class RankedRows:
    """Hits are made when they are asked for. Like `Matches`, it can be counted by a label and exported."""

    corpus: Corpus
    ranked: NDArray[np.intp]  # records, the best first
    scores: NDArray[np.float32]
    explain: Explain
    where: Where = ()
    summary: str = ""  # in place of the count
    lists_repeats: bool = True  # otherwise only the first of them is listed, though all still count

    @classmethod
    def of_matches(cls, matches: Matches) -> RankedRows:
        """List the rows that hold some words, in the order of the text. A row's score is its number of matches."""
        corpus, records = matches.corpus, matches.records

        def explain(document: int) -> NDArray[np.intp]:
            return matches.in_record(corpus.records.of_documents[document])[0][:_MOST_MARKED]

        return cls(corpus, records, matches.per_record[records].astype(np.float32), explain, matches.where)

    def __len__(self) -> int:
        return len(self._listed[0])

    @cached_property
    def _listed(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The places in `ranked` that are listed, and how many rows each stands for."""
        if self.lists_repeats:
            return np.arange(len(self.ranked)), np.ones(len(self.ranked), np.intp)
        _, firsts, repeats = np.unique(self.corpus.records.digests[self.ranked], return_index=True, return_counts=True)
        return np.sort(firsts), repeats[np.argsort(firsts)]

    @cached_property
    def records(self) -> RecordNumbers:
        return np.sort(self.ranked)

    @cached_property
    def count(self) -> RowCount:
        return self.corpus.records.count(self.records)

    def only(self, is_kept: NDArray[np.bool_]) -> RankedRows:
        """Keep those of its records that are marked. There is a mark for each record of the corpus."""
        kept = is_kept[self.ranked]
        return replace(self, ranked=self.ranked[kept], scores=self.scores[kept], summary="")

    def describe(self) -> str:
        return self.summary or self.count.describe()

    def lines(self, start: int, stop: int, report: Report = ignore_progress) -> list[Hit]:
        hits, (places, repeats) = [], self._listed
        for number in range(start, min(stop, len(self))):
            report(number, len(self))
            at = places[number]
            hits.append(self._hit(int(self.ranked[at]), float(self.scores[at]), int(repeats[number])))
        return hits

    @cached_property
    def _aligner(self) -> Aligner:
        return Aligner(self.corpus)

    def _hit(self, record: int, score: float, repeats: int) -> Hit:
        corpus, records = self.corpus, self.corpus.records
        text, document = records.text(record), int(records.documents[record])
        positions = self.explain(document).tolist() if document >= 0 else []
        words = list(dict.fromkeys(corpus.word(corpus.ids[position]) for position in positions))
        if len(text) <= 2 * SIDE:
            excerpt = " ".join(text.split())
        elif positions:
            excerpt = "".join(self._aligner.excerpt(positions[0], record))
        else:
            excerpt = " ".join(text[: 2 * SIDE].split()) + "…"
        source, marks = corpus.readings[records.sources[record]].name, marks_in(excerpt, words, corpus.rule)
        return Hit(int(records.rows[record]), source, score, text, words, excerpt, marks, record, repeats)


def most_alike(likeness: NDArray[np.floating], enough: float, most: int) -> NDArray[np.floating]:
    """Keep the likeness of at most so many words that are like enough or, if none is, of the best. Others get zero."""
    bar = max(min(enough, float(likeness.max())), float(np.unique(likeness)[-most:][0]))
    return np.where(likeness >= bar, likeness, 0)


def telling_positions(strengths: NDArray[np.floating], start: int, most: int) -> NDArray[np.intp]:
    """Return the positions of the strongest tokens of those from `start` on, leaving out any with no strength."""
    order = np.argsort(-strengths, kind="stable")[:most]
    return start + order[strengths[order] > 0]
