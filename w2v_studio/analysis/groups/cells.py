"""Rows sorted into the cells of a table, by one label or two, with an estimate and its interval for each cell."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.groups.grouping import Groups, group_codes
from w2v_studio.analysis.intervals import wilson
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import without_period
from w2v_studio.corpus.matches import records_where
from w2v_studio.corpus.options import Where
from w2v_studio.corpus.records import COUNTED, RecordNumbers
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import tr

Values = NDArray[np.float64]

MOST_GROUPS, MOST_SERIES = 5000, 200
_FEWEST_FILES = 10  # for a file to be taken as one document


class Estimates(NamedTuple):
    """A number for each cell, and the ends of its 95% interval. An empty cell has NaN."""

    values: Values
    lows: Values
    highs: Values
    totals: NDArray[np.intp]  # of the rows that each is from


class Cells:
    """The rows that pass a filter, in cells that are numbered series by series.

    A row counts once in each cell that it has text in. That is several only if the label is its question.
    """

    def __init__(self, corpus: Corpus, label: str, series_label: str = "", where: Where = ()) -> None:
        self.corpus, self.where = corpus, where
        self.records = np.flatnonzero((corpus.records.states == COUNTED) & records_where(corpus, where))
        if not len(self.records):
            raise QueryError(tr("No row passes this filter."))
        self.groups, self.codes = self._sorted_by(label, MOST_GROUPS)  # there is a code for each record
        self.series = Groups("", ("",))
        if series_label:
            self.series, series_codes = self._sorted_by(series_label, MOST_SERIES)
            self.codes = np.where(self.codes < 0, -1, series_codes * len(self.groups) + self.codes)
        self.firsts, _ = corpus.records.by_row(self.records, self.codes)
        self.of_rows = self.codes[self.firsts]
        self.has_files_as_units = files_are_units(corpus, self.firsts, self.of_rows)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.series), len(self.groups)

    @property
    def splits_rows(self) -> bool:
        """Whether the answers of one row can lie in different cells."""
        return bool((np.diff(self.corpus.records.row_numbers[self.firsts]) == 0).any())

    def add_up(self, by_record: NDArray[np.generic]) -> Values:
        """Add up a number, which each record of the corpus has, over the records of each row."""
        return np.add.reduceat(by_record[self.records].astype(np.float64), np.searchsorted(self.records, self.firsts))

    def shares(self, has_it: NDArray[np.bool_]) -> Estimates:
        """Estimate the share of each cell's rows that have any of the marked records."""
        means, _, totals, worth = self._summed_up((self.add_up(has_it) > 0).astype(np.float64), self.of_rows)
        with np.errstate(invalid="ignore", divide="ignore"):
            return self._shaped(means, *wilson(means, worth), totals)

    def means(self, by_row: Values) -> Estimates:
        """Estimate each cell's mean with Student's interval. Rows whose number is NaN are left out."""
        from scipy.special import stdtrit  # slow to import

        is_known = ~np.isnan(by_row)
        means, variances, totals, worth = self._summed_up(by_row[is_known], self.of_rows[is_known], is_known)
        with np.errstate(invalid="ignore", divide="ignore"):
            half = stdtrit(np.maximum(worth - 1, 1), 0.975) * np.sqrt(variances / worth)
        return self._shaped(means, means - half, means + half, totals)

    def _summed_up(
        self, values: Values, cells: NDArray[np.int64], kept: NDArray[np.bool_] | slice = slice(None)
    ) -> tuple[Values, Values, NDArray[np.intp], Values]:
        """Return each cell's mean, variance and rows, and how many independent rows those are worth."""
        count = len(self.series) * len(self.groups)
        totals = np.bincount(cells, minlength=count)
        with np.errstate(invalid="ignore", divide="ignore"):
            means = np.bincount(cells, values, count) / totals
            residuals = values - means[cells]
            variances = np.bincount(cells, residuals**2, count) / (totals - 1)
        if not self.has_files_as_units:
            return means, variances, totals, totals.astype(np.float64)
        files = self.corpus.records.sources[self.firsts][kept]
        return means, variances, totals, totals / _design_effects(residuals, cells, files, variances, totals)

    def _shaped(self, means: Values, lows: Values, highs: Values, totals: NDArray[np.intp]) -> Estimates:
        means, lows, highs = (each.reshape(self.shape) for each in (means, lows, highs))
        return Estimates(means, lows, highs, totals.reshape(self.shape))

    def _sorted_by(self, label: str, most: int) -> tuple[Groups, NDArray[np.int64]]:
        """Return the groups that have rows, and each record's place among them, or -1."""
        names, codes = group_codes(self.corpus, label)
        present = np.flatnonzero(np.bincount(codes[self.records], minlength=len(names)))
        if len(present) > most:
            raise QueryError(
                tr(
                    "“{name}” has {count:,} values, and the limit here is {most:,}. Choose a coarser label.",
                    name=label,
                    count=len(present),
                    most=most,
                )
            )
        places, renumbered = np.full(len(names), -1), np.full(len(codes), -1)
        places[present] = np.arange(len(present))
        renumbered[self.records] = places[codes[self.records]]
        return Groups.of(self.corpus, label, [names[at] for at in present]), renumbered


def files_are_units(corpus: Corpus, records: RecordNumbers, codes: NDArray[np.int64]) -> bool:
    """Say whether these records, which have these codes, are parts of many files that each lie in one group.

    The paragraphs of one speech are not independent of each other, as the rows of a table are.
    """
    sources = corpus.records.sources[records]
    starts_file = np.diff(sources) != 0
    is_prose = not any(reading.text_columns for reading in corpus.readings)
    return is_prose and int(starts_file.sum()) + 1 >= _FEWEST_FILES and not np.diff(codes)[~starts_file].any()


def without_labels(corpus: Corpus, where: Where, labels: Collection[str]) -> Where:
    """Drop the parts of a filter that are on these labels, which would leave them only one group."""
    own = {without_period(label, corpus.labels) for label in labels}
    return [(name, values) for name, values in where if without_period(name, corpus.labels) not in own]


def _design_effects(
    residuals: Values, cells: NDArray[np.int64], files: NDArray[np.int32], variances: Values, totals: NDArray[np.intp]
) -> Values:
    """Say how many of each cell's rows are worth one independent row: Kish's design effect.

    The correlation within a file is estimated from all the cells together, since one cell may have a single file.
    """
    _, firsts, of_rows, sizes = np.unique(files, return_index=True, return_inverse=True, return_counts=True)
    own = cells[firsts]
    # Fitting a cell's mean takes this much out of the squared sum of one of its files.
    expected = np.nan_to_num(variances[own]) * sizes * (1 - sizes / totals[own])
    excess = np.square(np.bincount(of_rows, residuals)).sum() - expected.sum()
    correlation = np.clip(excess / max((expected * (sizes - 1)).sum(), 1e-12), 0, 1)
    usual_sizes = np.bincount(own, sizes**2.0, len(totals)) / np.maximum(totals, 1)
    return 1 + np.maximum(usual_sizes - 1, 0) * correlation
