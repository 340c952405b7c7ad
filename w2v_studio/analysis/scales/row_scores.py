"""The score of each row on a scale: the mean of its words' scores, drawn towards the middle if it has few."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis import intervals
from w2v_studio.analysis.documents.hits import RankedRows, telling_positions
from w2v_studio.analysis.groups.breakdown import Breakdown
from w2v_studio.analysis.groups.by_label import scores_by_label
from w2v_studio.analysis.groups.cells import Cells, Values
from w2v_studio.analysis.groups.grouping import group_codes, is_numeric, rating_labels
from w2v_studio.analysis.scales.axis import Axis, End
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import as_number, label_named
from w2v_studio.corpus.matches import records_where
from w2v_studio.corpus.options import Where
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.text.empty_words import NEGATIONS

_NEGATED_WORDS = 2  # after "not", whose scores change their sign
_TURNS = ("but", "only", "just", "但", "但是", "只")  # they end a negation, as in "nothing but good"
_PRIOR_WORDS = (2, 200)  # the least and the most neutral words that every row is taken to have besides its own
_BLOCK = 20_000  # documents
_MARKED = 3


class RatingAgreement(NamedTuple):
    """Spearman's correlation between the rows' scores and a label, with its 95% interval."""

    label: str
    correlation: float
    low: float
    high: float
    rows: int
    higher_for: str  # of a label with two values, the one that scores higher

    def describe(self) -> str:
        if not (self.low > 0 or self.high < 0):
            strength = tr("does not agree")
        elif abs(self.correlation) < 0.3:
            strength = tr("agrees weakly")
        else:
            strength = tr("agrees moderately") if abs(self.correlation) < 0.6 else tr("agrees well")
        rating = f"{self.label} = {self.higher_for}" if self.higher_for else self.label
        return tr(
            "It {strength} with {label}: rank correlation {value:z.2f} ({low:z.2f} to {high:z.2f}) in {rows:,} rows.",
            strength=strength,
            label=rating,
            value=self.correlation,
            low=self.low,
            high=self.high,
            rows=self.rows,
        )


class RowScores:
    """A score of 0 is the text's average, and 1 is a standard deviation of its rows towards the high end."""

    def __init__(self, axis: Axis, corpus: Corpus, report: Report = ignore_progress) -> None:
        self.axis, self.corpus = axis, corpus
        words = corpus.words(0, min(len(corpus.counts), len(axis.words)))
        rows = np.array([axis.rows.get(word, -1) for word in words], np.intp)
        # These four follow the ids. The last entry of each is for the end of a document, and for every rarer word.
        self._negates = np.append([word.lower() in NEGATIONS for word in words], False)
        self._turns = np.append([word.lower() in _TURNS for word in words], False)
        self._counts = np.append(axis.says_something[rows] & (rows >= 0), False)
        if not self._counts.any():
            raise QueryError(tr("The model knows no word of this text."))
        average = np.average(axis.scores[rows], weights=corpus.counts[: len(words)] * self._counts[:-1])
        self._scores = np.append(axis.scores[rows] - average, 0) * self._counts

        sums, sizes, squares = self._added_up(report)
        self._prior = _prior_words(sums, sizes, squares)
        self._sums, self._sizes = (np.append(each, 0)[corpus.records.documents] for each in (sums, sizes))
        shrunk = (sums / (sizes + self._prior))[sizes > 0]
        self._middle, self._spread = float(shrunk.mean()), float(shrunk.std()) or 1

    @cached_property
    def by_record(self) -> Values:
        """Each record's own score, or NaN if it has no word to go by."""
        return self._scored(self._sums, self._sizes)

    def by_row(self, where: Where = ()) -> Values:
        """Give each record the score of its row: of all those of its cells together that pass a filter."""
        rows, passes = self.corpus.records.row_numbers, records_where(self.corpus, where)
        sums, sizes = (np.bincount(rows, each * passes).astype(np.float64) for each in (self._sums, self._sizes))
        return self._scored(sums, sizes)[rows]

    def ranked(self, end: End = "high", where: Where = ()) -> RankedRows:
        """List the rows from one end, each with the words that put it where it is."""
        scores = self.by_record
        records = np.flatnonzero(~np.isnan(scores) & records_where(self.corpus, where))
        records = records[np.argsort(-scores[records] if end == "high" else scores[records], kind="stable")]
        return RankedRows(self.corpus, records, scores[records].astype(np.float32), self._explain, where, "", False)

    def by_label(self, cells: Cells) -> Breakdown:
        scale = self.axis.scale
        measure = tr("Mean score, from {low} to {high}", low=scale.low[0], high=scale.high[0])
        method = tr(
            "The scale runs from {low} to {high}. 0 is the average row, and 1 is a standard deviation above it.",
            low=", ".join(scale.low[:5]),
            high=", ".join(scale.high[:5]),
        )
        by_row = self._scored(cells.add_up(self._sums), cells.add_up(self._sizes))
        return scores_by_label(cells, scale.name, measure, by_row, self.ranked("high", cells.where), method)

    def agreement_with(self, label: str, where: Where = ()) -> RatingAgreement:
        """Correlate the scores with a label of numbers, or of two values."""
        corpus, scores = self.corpus, self.by_row(where)
        names, codes = group_codes(corpus, label)
        if is_numeric(corpus, label):
            ratings, names = label_named(label, corpus.labels).mapped(as_number, corpus.records.sources), []
        elif len(names) == 3:  # with the empty one
            ratings = np.where(codes < 2, codes, np.nan)
        else:
            raise QueryError(tr("“{name}” is no rating: it holds neither numbers nor just two values.", name=label))
        is_known = ~np.isnan(scores) & ~np.isnan(ratings) & records_where(corpus, where)
        firsts, _ = corpus.records.by_row(np.flatnonzero(is_known))
        value, low, high = intervals.spearman(scores[firsts], ratings[firsts])
        if names and value < 0:
            return RatingAgreement(label, -value, -high, -low, len(firsts), names[0])
        return RatingAgreement(label, value, low, high, len(firsts), names[1] if names else "")

    def agreements(self, where: Where = ()) -> list[RatingAgreement]:
        """Correlate the scores with each label that could be a rating, those of numbers first."""
        found = [self.agreement_with(label, where) for label in rating_labels(self.corpus)]
        return [each for each in found if not np.isnan(each.correlation)]

    def describe(self, where: Where = ()) -> str:
        """Say whether the scale holds together, and how well it agrees with the first two ratings."""
        return " ".join([self.axis.describe(), *(each.describe() for each in self.agreements(where)[:2])])

    def _scored(self, sums: Values, sizes: Values) -> Values:
        return np.where(sizes > 0, (sums / (sizes + self._prior) - self._middle) / self._spread, np.nan)

    def _token_scores(self, start: int, stop: int) -> tuple[Values, NDArray[np.bool_]]:
        """Return the score of each token of some whole documents, and whether it counts."""
        ids = self.corpus.ids[start:stop]
        known = np.where(ids < len(self._scores), ids, -1)
        is_negated, reaches = np.zeros(len(ids), np.bool_), self._negates[known]
        for _ in range(_NEGATED_WORDS):
            reaches = np.append(False, reaches[:-1]) & (ids >= 0) & ~self._turns[known]
            is_negated |= reaches
        return np.where(is_negated, -self._scores[known], self._scores[known]), self._counts[known]

    def _added_up(self, report: Report) -> Values:
        """Return each document's sum of scores, its words that count, and its sum of squares."""
        edges, parts = self.corpus.boundaries + 1, []
        for first in range(0, self.corpus.document_count, _BLOCK):
            report(first, self.corpus.document_count)
            own = edges[first : first + _BLOCK + 1]
            scores, counts = self._token_scores(own[0], own[-1])
            parts.append([np.add.reduceat(each, own[:-1] - own[0]) for each in (scores, counts * 1.0, scores**2)])
        return np.hstack(parts)

    def _explain(self, document: int) -> NDArray[np.intp]:
        start, stop = self.corpus.boundaries[document : document + 2] + 1
        scores, _ = self._token_scores(start, stop)
        outwards = scores * np.sign(scores.sum())
        return telling_positions(np.where(outwards > outwards.max() / 2, outwards, 0), start, _MARKED)


def _prior_words(sums: Values, sizes: Values, squares: Values) -> float:
    """Estimate how far to draw rows towards the middle: the variance within a row over that between rows.

    This is empirical Bayes, by the one-way analysis of variance.
    """
    sums, squares, sizes = sums[sizes > 0], squares[sizes > 0], sizes[sizes > 0]
    within = (squares - sums**2 / sizes).sum() / max((sizes - 1).sum(), 1)
    between = ((sums**2 / sizes).sum() - sums.sum() ** 2 / sizes.sum() - (len(sizes) - 1) * within) / sizes.sum()
    return float(np.clip(within / max(between, 1e-12), *_PRIOR_WORDS))
