"""Results as sheets of a workbook, with charts that are Excel's own and so can be restyled there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from w2v_studio.analysis.groups.breakdown import Breakdown
from w2v_studio.analysis.listing import Listing, Percent
from w2v_studio.corpus.original_rows import RowOrder
from w2v_studio.figures.colouring import many_colours
from w2v_studio.figures.colours import LIGHT
from w2v_studio.runtime.files import PathLike
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.workbooks import Sheet, new_workbook

_MOST_CHARTED = 60  # rows of a chart's table, unless it has lines
_WIDEST, _WIDEST_LAST = 40, 90  # characters; the summary's last column holds its quotations
_ROW_PIXELS, _CHART_WIDTH = 20, 820


@dataclass(frozen=True)
class ChartTable:
    """A table with a chart of it. Its first column names the bars or points, and each further one is a series."""

    listing: Listing
    kind: Literal["bars", "lines", "stacked"]
    measure: str
    is_share: bool
    errors: Sequence[tuple[list[float], list[float]]] = ()  # of each series, below its values and above them


@dataclass(frozen=True)
class ResultSheet:
    """It is plain data, so that another process can write it."""

    name: str
    title: str
    notes: Sequence[str]
    chart: ChartTable | None = None
    listing: Listing | None = None  # it comes last

    @classmethod
    def of(cls, breakdown: Breakdown) -> ResultSheet:
        notes = [breakdown.method, tr("The last table gives each count, and the two ends of its 95% interval.")]
        (*names, _, _, note), rows = breakdown.listing()
        listing = Listing([*names, tr("interval from"), tr("interval to"), note], rows)
        return cls(breakdown.title, breakdown.title, notes, _chart_table(breakdown), listing)


def write_results(
    path: PathLike, sheets: Sequence[ResultSheet], rows: RowOrder | None, rows_name: str, report: Report
) -> None:
    """Write a workbook of these sheets, and then of the source's own rows."""
    with new_workbook(path) as workbook:
        for result in sheets:
            report(0, 0)
            _write_sheet(workbook.add_sheet(result.name), result)
        if rows:
            workbook.add_sheet(rows_name).fill(*rows.fetch(report), report, len(rows.wanted))


def _chart_table(breakdown: Breakdown) -> ChartTable:
    """Lay a breakdown out wide. Themes go down the side, and so do the groups of any other."""
    is_lines = breakdown.form == "lines"
    if is_lines:
        placed = np.flatnonzero(np.isfinite(breakdown.groups.positions)).tolist()
        shown = breakdown.take(range(len(breakdown.series)), placed)
    else:
        shown = breakdown.largest(_MOST_CHARTED, _MOST_CHARTED)
    is_small = shown.is_small
    names = [name + (" *" if is_small[:, at].all() else "") for at, name in enumerate(shown.groups.names)]
    series, corner = [name or shown.measure for name in shown.series.names], shown.groups.label
    values, lows, highs, _ = shown.estimates
    if shown.kind == "themes":
        names, series, corner, values, lows, highs = series, names, shown.series.label, values.T, lows.T, highs.T
    number = Percent if shown.is_share else float
    rows = [[name, *map(number, column)] for name, column in zip(names, values.T.tolist(), strict=True)]
    listing = Listing([corner, *series], rows)
    if shown.kind == "themes" and shown.form == "grid":
        return ChartTable(listing, "stacked", shown.measure, shown.is_share)
    below, above = (np.nan_to_num(gap).round(4).tolist() for gap in (values - lows, highs - values))
    errors = list(zip(below, above, strict=True)) if len(names) <= _MOST_CHARTED else []
    return ChartTable(listing, "lines" if is_lines else "bars", shown.measure, shown.is_share, errors)


def _write_sheet(sheet: Sheet, result: ResultSheet) -> None:
    listings = [each for each in (result.chart and result.chart.listing, result.listing) if each]
    sheet.fit_columns([row for each in listings for row in (each.titles, *each.rows[:100])], _WIDEST, _WIDEST_LAST)
    sheet.sheet.hide_gridlines(2)
    sheet.sheet.set_landscape()
    sheet.sheet.fit_to_pages(1, 0)
    sheet.add_line(result.title, "title")
    for note in result.notes:
        sheet.add_line(note)
    sheet.add_line()
    if result.chart:
        chart_row = sheet.next_row
        sheet.next_row += _height_of(result.chart) // _ROW_PIXELS + 2
        measure_row = sheet.add_line(result.chart.measure)
        head = sheet.add_listing(result.chart.listing)
        sheet.sheet.insert_chart(chart_row, 0, _excel_chart(sheet, result.chart, result.title, measure_row, head))
        sheet.add_line()
    if result.listing:
        sheet.add_listing(result.listing)


def _height_of(table: ChartTable) -> int:
    titles, rows = table.listing
    bars = max(len(titles), len(rows)) if table.kind == "stacked" else len(rows) * (len(titles) - 1)
    return 380 if table.kind == "lines" else min(max(130 + 20 * bars, 300), 1400)


def _excel_chart(sheet: Sheet, table: ChartTable, title: str, measure_row: int, head: int) -> Any:
    """Make a table's chart. All its writing refers to cells, since a name given as text could be a formula."""
    (titles, rows), name, is_lines = table.listing, sheet.name, table.kind == "lines"
    kinds = {"bars": {"type": "bar"}, "lines": {"type": "line"}, "stacked": {"type": "bar", "subtype": "stacked"}}
    chart = sheet.workbook.book.add_chart(kinds[table.kind])
    for series in _stacked_series(name, table, head) if table.kind == "stacked" else _series(name, table, head):
        chart.add_series(series)
    plain = {"bold": False}
    values: dict[str, Any] = {"name": [name, measure_row, 0], "data": [table.measure], "name_font": plain}
    values |= {
        "num_format": "0%" if table.is_share else "0.0#",
        "major_gridlines": {"visible": True, "line": {"color": LIGHT.border}},
    }
    if table.kind == "stacked" and max(sum(row[at] for row in rows) for at in range(1, len(titles))) < 1.001:
        values["max"] = 1
    # The library calls the level axis x, also in a chart of bars, whose categories run down the upright one.
    chart.set_x_axis({"label_position": "low"} if is_lines else values)
    chart.set_y_axis(values if is_lines else {"reverse": True, "label_position": "low", "crossing": "max"})
    chart.set_title({"name": [name, 0, 0], "data": [title], "name_font": {"size": 13}})
    chart.set_legend({"position": "right"} if len(titles) > 2 else {"none": True})
    chart.set_size({"width": _CHART_WIDTH, "height": _height_of(table)})
    return chart


def _series(sheet: str, table: ChartTable, head: int) -> list[dict[str, Any]]:
    """Describe a series for each column. Each has a copy of its cells, for viewers that do not look them up."""
    (titles, rows), found = table.listing, []
    for column in range(1, len(titles)):
        ink = LIGHT.series[(column - 1) % len(LIGHT.series)]
        series: dict[str, Any] = {
            "name": [sheet, head, column],
            "name_data": [titles[column]],
            "categories": [sheet, head + 1, 0, head + len(rows), 0],
            "categories_data": [row[0] for row in rows],
            "values": [sheet, head + 1, column, head + len(rows), column],
            "values_data": [None if np.isnan(row[column]) else float(row[column]) for row in rows],
        }
        if table.kind == "lines":
            marker = {"type": "circle", "size": 4, "fill": {"color": ink}, "border": {"color": ink}}
            series |= {"line": {"color": ink, "width": 1.75}, "marker": marker}
        else:
            series |= {"fill": {"color": ink}, "gap": 50}
        if table.errors:
            below, above = table.errors[column - 1]
            bars = {"type": "custom", "minus_values": below, "plus_values": above, "line": {"color": LIGHT.muted}}
            series["y_error_bars" if table.kind == "lines" else "x_error_bars"] = bars
        found.append(series)
    return found


def _stacked_series(sheet: str, table: ChartTable, head: int) -> list[dict[str, Any]]:
    """Describe a series for each row, so that each column becomes one bar of them all."""
    (titles, rows), palette = table.listing, many_colours(LIGHT)
    return [
        {
            "name": [sheet, head + 1 + at, 0],
            "name_data": [row[0]],
            "categories": [sheet, head, 1, head, len(titles) - 1],
            "categories_data": list(titles[1:]),
            "values": [sheet, head + 1 + at, 1, head + 1 + at, len(titles) - 1],
            "values_data": list(map(float, row[1:])),
            "fill": {"color": LIGHT.blank if at == len(rows) - 1 else palette[at % len(palette)]},
            "border": {"color": LIGHT.surface},
            "gap": 40,
        }
        for at, row in enumerate(rows)
    ]
