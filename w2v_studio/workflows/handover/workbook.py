"""The workbook: a summary, the tables by label with their charts, and every source row with its themes and scores."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from w2v_studio.analysis.groups.breakdown import Breakdown, MakeChart
from w2v_studio.analysis.listing import Listing, Percent
from w2v_studio.analysis.scales.row_scores import RowScores
from w2v_studio.analysis.themes.summary import verdict
from w2v_studio.corpus.original_rows import RowOrder
from w2v_studio.runtime.errors import StorageError
from w2v_studio.runtime.files import PathLike
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import speaking, tr
from w2v_studio.storage.result_sheets import ChartTable, ResultSheet
from w2v_studio.storage.tables import write_table
from w2v_studio.workflows.handover.results import Results
from w2v_studio.workflows.outputs import check_destination
from w2v_studio.workflows.rows import find_rows
from w2v_studio.workflows.scales import score_cell
from w2v_studio.workflows.tasks import HERE, Tasks
from w2v_studio.workflows.themes import rows_passing, theme_columns


def check_workbook_path(path: PathLike, inputs: Iterable[PathLike]) -> None:
    if Path(path).suffix.lower() != ".xlsx":
        raise StorageError(tr("A workbook's name ends in .xlsx, not {name}.", name=Path(path).name))
    check_destination(path, inputs)


def write_workbook(
    results: Results,
    path: PathLike,
    charts: Sequence[MakeChart] = (),
    with_rows: bool = True,
    language: str = "en",
    report: Report = ignore_progress,
) -> None:
    """Write the workbook. Any further `charts` get sheets of their own."""
    check_workbook_path(path, results.corpus.paths)
    with speaking(language):
        scored, problems = results.scored_scales(report)
        breakdowns = [
            *results.theme_charts(report),
            *(chart for each in results.filled_lists for chart in results.list_charts(each, report)),
            *(chart for scores in scored for chart in results.scale_charts(scores)),
            *(make() for make in charts),
        ]
        summary, typical = _summary(results, scored, problems, report), _typical(results, report)
        sheets = [*summary, *map(ResultSheet.of, breakdowns), *typical]
        rows, rows_name = _rows(results, scored, report) if with_rows else None, tr("All rows")
    results.tasks.write_results(path, sheets, rows, rows_name, report)


def write_breakdown(
    breakdown: Breakdown, path: PathLike, tasks: Tasks = HERE, report: Report = ignore_progress
) -> None:
    """Write one breakdown as a table: as CSV, or as a workbook with its chart."""
    if Path(path).suffix.lower() == ".xlsx":
        tasks.write_results(path, [ResultSheet.of(breakdown)], None, "", report)
    else:
        write_table(path, *breakdown.listing())


def _summary(results: Results, scored: Sequence[RowScores], problems: list[str], report: Report) -> list[ResultSheet]:
    about, summaries = results.describe(), results.summaries(report)
    scales = [*(f"{each.axis.scale.name}: {each.describe(results.where)}" for each in scored), *problems]
    notes = [about, *([verdict(results.themed)] if results.themed else []), *scales]
    if not summaries:
        return [ResultSheet(tr("Summary"), tr("Summary"), notes)]
    counting = tr("Each row counts once, for its main theme.")
    notes.insert(1, f"{counting} " + tr("A steady theme would be found again in other rows like these."))
    rows = [
        [
            each.name,
            each.count,
            Percent(each.share),
            "" if each.steadiness is None else each.describe_steadiness(),
            ", ".join(each.words),
            "\n".join(f"“{quotation.text}”" for quotation in each.quotations),
        ]
        for each in summaries
    ]
    titles = tr("Theme"), tr("Rows"), tr("Share"), tr("Steadiness"), tr("Words"), tr("Quotations")
    shares = Listing([tr("Theme"), tr("Share")], [[each.name, Percent(each.share)] for each in summaries])
    chart = ChartTable(shares, "bars", tr("Share of the rows"), is_share=True)
    return [
        ResultSheet(tr("Summary"), tr("Themes"), notes, None, Listing(titles, rows)),
        ResultSheet(tr("Chart of the themes"), tr("How common each theme is"), [about, counting], chart),
    ]


def _typical(results: Results, report: Report) -> list[ResultSheet]:
    found = results.typical_of_groups(report)
    if not found:
        return []
    rows = [[each.group, *row] for each in found for row in each.listing().rows]
    notes = (
        results.describe(),
        tr("What each group says more often than the others. The higher z is, the surer that is."),
    )
    title = tr("Typical of each group")
    return [ResultSheet(title, title, notes, None, Listing([tr("group"), *found[0].listing().titles], rows))]


def _rows(results: Results, scored: Sequence[RowScores], report: Report) -> RowOrder:
    """Ask for every row that passes the filter, with its themes, a 1 or 0 for each word list, and its scores."""
    corpus, where = results.corpus, results.where
    firsts, row_numbers = rows_passing(corpus, where), corpus.records.row_numbers
    titles, columns = list[str](), list[Iterator[list[str]]]()
    if results.themed and results.has_themes:
        titles, cells = theme_columns(results.themed, firsts, where)
        columns.append(cells)
    for each in results.filled_lists:
        records = find_rows(corpus, each.words, where, results.tasks, report).records
        titles.append(each.name)
        columns.append([str(int(has_it))] for has_it in np.isin(row_numbers[firsts], row_numbers[records]).tolist())
    for scores in scored:
        titles.append(scores.axis.scale.name)
        columns.append([score_cell(score)] for score in scores.by_row(where)[firsts].tolist())
    rows = (
        (first, [cell for part in parts for cell in part])
        for first, *parts in zip(firsts.tolist(), *columns, strict=True)
    )
    return RowOrder.of(corpus, titles, rows)
