"""The use cases of imported items: mapping, judging, comparing and exporting them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.items.neighbours import all_neighbours
from w2v_studio.analysis.items.points import table_of
from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.corpus.sources.tables.headers import distinct_names
from w2v_studio.embedding.embedding import Embedding, Matrix, Rows
from w2v_studio.embedding.item_table import ItemTable
from w2v_studio.embedding.space import Space
from w2v_studio.quality.item_comparison import ItemComparison, matching_rows
from w2v_studio.quality.items import ItemQuality
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.files import PathLike
from w2v_studio.runtime.progress import Report, ignore_progress, report_step
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.tables import write_table


def usual_label(table: ItemTable) -> str:
    """Return the column that most likely holds the items' categories, or nothing."""
    return next(iter(table.categories), "")


def judge_items(space: Space, label: str | None, report: Report = ignore_progress) -> ItemQuality:
    """Judge items by a column of labels. None stands for the likeliest column, and an empty name for none."""
    table = table_of(space)
    label = usual_label(table) if label is None else label
    column = table.column(label) if label else None  # refused now, and not after the search
    return ItemQuality(table, all_neighbours(space, report), column)


def compare_items(
    first: Space, second: Embedding, names: tuple[str, str], label: str | None, report: Report = ignore_progress
) -> ItemComparison:
    """Judge two embeddings by the same labels, and on the items that have a vector in both."""
    rows = matching_rows(first.embedding, second)
    matrix = second.matrix("default")
    other = _with_matrix(first, matrix if (np.diff(rows) > 0).all() else matrix[rows])
    both = np.intersect1d(first.rows_with_vectors(), other.rows_with_vectors(), assume_unique=True)
    if not len(both):
        raise QueryError(tr("No item has a vector in both."))
    spaces = _only(first, both), _only(other, both)
    sides = (judge_items(space, label, report_step(report, side, 2)) for side, space in enumerate(spaces))
    return ItemComparison(names if names[0] != names[1] else ("A", "B"), *sides)


def _with_matrix(space: Space, matrix: Matrix) -> Space:
    return Space(replace(space.embedding, input=matrix, output=matrix), postprocess=space.postprocess)


def _only(space: Space, rows: Rows) -> Space:
    """Return a space in which no other rows have a vector."""
    if len(rows) == len(space.rows_with_vectors()):
        return space
    whole = space.embedding.matrix("default")
    matrix = np.zeros_like(whole)
    matrix[rows] = whole[rows]
    return _with_matrix(space, matrix)


def item_rows(table: ItemTable, rows: Rows, added: dict[str, NDArray[Any]]) -> tuple[list[str], Iterable[list[Any]]]:
    """Return some items as a table: all their columns, the `added` ones, and their row numbers."""
    further = [*(values.tolist() for values in added.values()), (rows + 1).tolist()]
    cells = ([*own, *more] for own, *more in zip(table.rows(rows), *further, strict=True))
    titles = distinct_names([*added, *table.titles, tr("row")])  # so a map's x and y keep their names
    return [*titles[len(added) : -1], *titles[: len(added)], titles[-1]], cells


def map_columns(layout: Layout[ItemTable], rows: Rows) -> dict[str, NDArray[Any]]:
    """Return the places of some items, in the method's own units. One that is not on the map has NaN."""
    places = np.full((len(layout.source), layout.dimensions), np.nan)
    places[layout.rows[: len(layout.points)]] = layout.points * layout.scale
    return dict(zip("xyz", places[rows].T, strict=False))


def write_items(path: PathLike, table: ItemTable, rows: Rows, added: dict[str, NDArray[Any]], report: Report) -> None:
    write_table(path, *item_rows(table, rows, added), report, len(rows))
