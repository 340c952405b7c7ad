"""How common a theme or some words are in each group of a label, and how a score differs between the groups."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.documents.hits import RankedRows
from w2v_studio.analysis.groups.breakdown import Breakdown, Kind
from w2v_studio.analysis.groups.cells import Cells, Estimates, Values
from w2v_studio.analysis.groups.grouping import Groups
from w2v_studio.analysis.themes.theme_set import OTHER
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.corpus.labels import describe_filter
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr


def rows_by_label(cells: Cells, name: str, rows: RankedRows, counted: str) -> Breakdown:
    """Give the share of each cell's rows that are among these. `counted` says which those are."""
    has_it = np.zeros(len(cells.codes), np.bool_)
    has_it[rows.ranked] = True
    return _of_one(cells, name, tr("Share of the rows"), cells.shares(has_it), "share", counted, rows)


def theme_by_label(cells: Cells, themed: ThemedText, number: int, with_further: bool = False) -> Breakdown:
    """Give the share of each cell's rows whose main theme this is or, `with_further`, that have it at all."""
    has_it = ThemeMarks(cells, themed, with_further).of(number)
    rows = themed.rows(number, cells.where).only(has_it)
    shares, counted = cells.shares(has_it), _describe_counting(with_further)
    return _of_one(cells, themed.name_of(number), tr("Share of the rows"), shares, "share", counted, rows)


def scores_by_label(cells: Cells, name: str, measure: str, by_row: Values, rows: RankedRows, method: str) -> Breakdown:
    """Give each cell's mean of a score, of which there is one for each of the cells' rows."""
    return _of_one(cells, name, measure, cells.means(by_row), "score", method, rows)


def themes_by_label(
    cells: Cells, themed: ThemedText, with_further: bool = False, report: Report = ignore_progress
) -> Breakdown:
    """Give each theme's share of each group's rows. The themes are the series: the largest first, and Other last."""
    marks, by_theme = ThemeMarks(cells, themed, with_further), {}
    for done, number in enumerate(themed.names):
        report(done, len(themed.names))
        by_theme[number] = cells.shares(marks.of(number))
    sizes = {number: np.nansum(each.values * each.totals).round() for number, each in by_theme.items()}
    order = sorted(by_theme, key=lambda number: (number == OTHER, -sizes[number]))
    estimates = Estimates(*(np.vstack(parts) for parts in zip(*(by_theme[number] for number in order), strict=True)))

    def rows_at(series: int, group: int) -> RankedRows:
        return themed.rows(order[series], cells.where).only(marks.of(order[series]) & (cells.codes == group))

    return Breakdown(
        tr("Themes by {label}", label=cells.groups.label),
        tr("Share of the rows"),
        cells.groups,
        Groups(tr("theme"), tuple(themed.names[number] for number in order)),
        estimates,
        "themes",
        describe_method(cells, _describe_counting(with_further)),
        rows_at,
    )


class ThemeMarks:
    """Which records count for each theme."""

    def __init__(self, cells: Cells, themed: ThemedText, with_further: bool) -> None:
        self._themed, self._with_further = themed, with_further
        self._passing = themed.passing(cells.where)
        # Where each question is a group, each answer has a main theme of its own.
        self._main = themed.main[themed.entries] if cells.splits_rows else themed.main_of_rows(cells.where)

    def of(self, number: int) -> NDArray[np.bool_]:
        if self._with_further and number != OTHER:
            return self._passing & (self._themed.theme_set.numbers == number).any(axis=1)[self._themed.entries]
        return self._passing & (self._main == number)


def describe_method(cells: Cells, counted: str) -> str:
    """Say which rows were counted, and how the intervals were made."""
    sentences = [counted]
    if cells.where:
        sentences.append(tr("Only rows with {filter}.", filter=describe_filter(cells.where)))
    if cells.has_files_as_units:
        sentences.append(tr("The rows are parts of files, and the intervals allow for the likeness within one file."))
    return " ".join(sentences)


def title_by(cells: Cells, name: str) -> str:
    if cells.series.label:
        return tr("{name}, by {label} and {series}", name=name, label=cells.groups.label, series=cells.series.label)
    return tr("{name}, by {label}", name=name, label=cells.groups.label)


def _describe_counting(with_further: bool) -> str:
    if with_further:
        return tr("A row counts for each theme that it speaks of, so the shares can add up to more than 100%.")
    return tr("Each row counts once, for its main theme.")


def _of_one(
    cells: Cells, name: str, measure: str, estimates: Estimates, kind: Kind, counted: str, rows: RankedRows
) -> Breakdown:
    """Make the breakdown of one subject. Categories stand by their value and series by their size, highest first."""

    def rows_at(series: int, group: int) -> RankedRows:
        return replace(rows.only(cells.codes == series * len(cells.groups) + group), lists_repeats=False)

    title, method = title_by(cells, name), describe_method(cells, counted)
    found = Breakdown(title, measure, cells.groups, cells.series, estimates, kind, method, rows_at)
    by_size = np.argsort(-estimates.totals.sum(axis=1), kind="stable").tolist()
    series = range(len(cells.series)) if cells.series.positions else by_size
    if cells.groups.positions:
        return found.take(series, range(len(cells.groups)))
    totals = estimates.totals.sum(axis=0)
    overall = np.nansum(estimates.values * estimates.totals, axis=0) / np.maximum(totals, 1)
    # A small group's value is largely chance, and must not take the top of the chart.
    return found.take(series, np.lexsort((-overall, totals < found.small_below)).tolist())
