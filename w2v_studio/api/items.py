"""Any embedding: a matrix from any model, with a table that says what each row is."""

from __future__ import annotations  # `takes` reads a signature before the class that it names is there

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from w2v_studio.analysis.items.neighbours import nearest_items
from w2v_studio.analysis.items.points import item_points, table_of
from w2v_studio.analysis.items.selecting import select
from w2v_studio.analysis.listing import Listing
from w2v_studio.analysis.maps.mapper import Mapper
from w2v_studio.analysis.maps.projection import MAP_SETTINGS, Method, Projection
from w2v_studio.api.frames import Tabular
from w2v_studio.api.item_quality import JudgedItems
from w2v_studio.api.mapping import INLINE_SIZE, TABLE_ENDINGS, check_map_file, save_scene
from w2v_studio.api.model import Model
from w2v_studio.api.pictures import PictureOptions
from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.api.signatures import takes
from w2v_studio.corpus.options import as_where
from w2v_studio.corpus.sources.in_memory import as_cell, columns_of_frame
from w2v_studio.corpus.sources.parts import UnreadableError
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.item_table import as_strings
from w2v_studio.embedding.space import Postprocess
from w2v_studio.figures.colours import LIGHT
from w2v_studio.figures.item_scene import item_colouring, item_scene
from w2v_studio.figures.map_picture import map_svg
from w2v_studio.figures.scene import Scene
from w2v_studio.runtime.errors import QueryError, StorageError
from w2v_studio.runtime.files import PathLike
from w2v_studio.storage.content import ProjectContent
from w2v_studio.storage.vectors.items import imported_items
from w2v_studio.storage.vectors.matrices import as_matrix
from w2v_studio.workflows import items as workflow
from w2v_studio.workflows.outputs import check_destination
from w2v_studio.workflows.project import Project

_MOST_LONG_LABELS = 100  # on a map of more items, sentences would only hide the dots


def from_vectors(vectors: ArrayLike, table: Any = None, *, names: str | None = None) -> Model:
    """Copy a matrix into a model, with a row of `table` for each of its rows.

    table: a DataFrame, a mapping of columns, or one list of names.
    names: the column that names the items.
    """
    if hasattr(table, "columns"):
        is_vector = [len(table) > 0 and np.ndim(table.iloc[0, at]) > 0 for at in range(len(table.columns))]
        columns = columns_of_frame(table.loc[:, np.logical_not(is_vector)])
    else:
        given = table if isinstance(table, Mapping) else {} if table is None else {"name": table}
        columns = {str(title): list(map(as_cell, cells)) for title, cells in given.items()}
    try:
        matrix = as_matrix(np.asarray(vectors.tolist() if _holds_arrays(vectors) else vectors))  # type: ignore[union-attr]
        for cells in columns.values():
            if len(cells) != len(matrix):
                raise UnreadableError(f"there are {len(matrix):,}, and the table has {len(cells):,} rows")
        strings = {title: as_strings(cells) for title, cells in columns.items()}
        checkpoint, notes, _ = imported_items("Vectors", matrix, strings, names, [])
    except (UnreadableError, ValueError) as error:
        raise StorageError(f"Cannot take these vectors: {error}.") from error
    return Model(Project(ProjectContent(checkpoint, notes=tuple(notes))))


def _holds_arrays(vectors: object) -> bool:
    """Say whether this is a DataFrame's column, with a vector in each cell."""
    return getattr(vectors, "dtype", None) == np.dtype(object)


def items(model: Model, *, postprocess: Postprocess | None = None) -> Items:
    """Return the items of a model that came with a table."""
    return Items(model, postprocess)


class ItemRows(Tabular):
    """Some items with all their columns. `indices` are their rows of the matrix, from 0; the column `row` is from 1."""

    def __init__(self, model: Model, indices: Rows, added: dict[str, NDArray[Any]]) -> None:
        self._model, self.indices, self._added = model, indices, added
        self._table = table_of(model.space())

    def __len__(self) -> int:
        return len(self.indices)

    def __repr__(self) -> str:
        return f"<{len(self):,} items>"

    def listing(self) -> Listing:
        titles, rows = workflow.item_rows(self._table, self.indices, self._added)
        return Listing(titles, list(rows))

    def save(self, path: PathLike, *, progress: bool = True) -> None:
        """Write them as .csv or .xlsx."""
        check_destination(path, self._model.project.input_paths)
        with progress_bar("Writing", progress) as bar:
            workflow.write_items(path, self._table, self.indices, self._added, bar)


class Items:
    def __init__(self, model: Model, postprocess: Postprocess | None) -> None:
        self._model, self._space = model, model.space(postprocess=postprocess)
        self._table = table_of(self._space)
        self.columns = list(self._table.titles)

    def __len__(self) -> int:
        return len(self._table)

    def __repr__(self) -> str:
        return f"<{len(self):,} items, with the columns {', '.join(self.columns)}>"

    def select(self, search: str = "", where: Mapping[str, Any] | None = None) -> ItemRows:
        """Pick the items that hold every word of `search`, and pass a filter such as `{"stars": "1..2"}`."""
        return ItemRows(self._model, select(self._table, search, as_where(where)), {})

    def neighbours(self, row: int, n: int = 10) -> ItemRows:
        """List the `n` items nearest to the one in this row, which counts from 1, with their cosines."""
        if not 1 <= row <= len(self):
            raise QueryError(f"There is no row {row:,}. The rows are from 1 to {len(self):,}.")
        found, cosines = nearest_items(self._space, row - 1, max(n, 0))
        return ItemRows(self._model, found, {"cosine": cosines})

    def quality(self, label: str | None = None, *, progress: bool = True) -> JudgedItems:
        """Judge the vectors by a column of labels, which by default is the likeliest."""
        with progress_bar("Finding neighbours", progress) as bar:
            return JudgedItems(workflow.judge_items(self._space, label, bar))

    @takes(MAP_SETTINGS)
    def map(
        self,
        method: Method = "umap",
        *,
        search: str = "",
        where: Mapping[str, Any] | None = None,
        progress: bool = True,
        **settings: Any,
    ) -> ItemMap:
        """Lay out every item, or those that `select` would pick."""
        points, rows = item_points(self._space)
        chosen = self.select(search, where).indices
        if not len(rows := rows[np.isin(rows, chosen, kind="table")]):
            raise QueryError("A map needs at least one item.")
        with progress_bar("Laying out", progress) as bar:
            bar(0, 0)
            return ItemMap(self._model, Mapper(points, rows, Projection(method, **settings), bar), chosen)


class ItemMap(ItemRows):
    """A map of items. `points` has a row for each of `indices`, and its table has their columns beside x and y."""

    def __init__(self, model: Model, mapper: Mapper[Any], indices: Rows) -> None:
        self.layout, self._points = mapper.whole(), mapper.points
        super().__init__(model, indices, workflow.map_columns(self.layout, indices))
        self.points, self.preserved = np.column_stack(list(self._added.values())), self.layout.preserved
        self.words = [model.words[row] for row in indices.tolist()]

    def __repr__(self) -> str:
        return f"<ItemMap: {self.describe()}>"

    def describe(self) -> str:
        return self.layout.describe()

    def _repr_html_(self) -> None:
        """Leave it to the picture."""

    def _repr_svg_(self) -> str:
        return map_svg(self._scene(None, True), INLINE_SIZE)

    def save(
        self,
        path: PathLike,
        *,
        colour: str | None = None,
        hide_labels: bool = False,
        progress: bool = True,
        **options: Unpack[PictureOptions],
    ) -> None:
        """Write a .png, .svg or .pdf picture, a .csv or .xlsx table or, in 3D, a .gif that turns.

        colour: a column, or "cluster". By default it is the likeliest column of categories.
        """
        check_map_file(path, options.get("size"), self.layout.dimensions)
        if Path(path).suffix.lower() in TABLE_ENDINGS:
            super().save(path, progress=progress)
            return
        check_destination(path, self._model.project.input_paths)
        save_scene(self._scene(colour, not hide_labels), path, progress, **options)

    def _scene(self, colour: str | None, has_labels: bool) -> Scene:
        colouring = item_colouring(self._points, self.layout.rows, colour_column(self._model, colour), LIGHT)
        is_named = has_labels and (self._table.has_short_names or len(self) <= _MOST_LONG_LABELS)
        return item_scene(self.layout, colouring, self._table.names if is_named else "", self._model.corpus_name)


def colour_column(model: Model, colour: str | None) -> str:
    """Return the title of the column to colour by, or nothing for clusters."""
    table = table_of(model.space())
    if colour is None:
        return workflow.usual_label(table)
    return "" if colour == "cluster" and colour not in table.titles else table.title_of(colour)
