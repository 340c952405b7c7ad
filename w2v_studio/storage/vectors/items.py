"""Joining a matrix and its table. Every row stays, so that row numbers are those of the user's files."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pyarrow

from w2v_studio.corpus.sources.parts import UnreadableError
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.item_table import ItemTable, as_strings
from w2v_studio.runtime.errors import StorageError
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.vectors.imported import Imported, Pairing, as_checkpoint, imported
from w2v_studio.storage.vectors.metadata import Columns, columns_from, metadata_beside, read_metadata
from w2v_studio.storage.vectors.recognising import Form


class TableReading:
    """The reading of a matrix's table, which goes on beside that of the matrix once its length is known."""

    def __init__(
        self, path: Path, pairing: Pairing, limit: int | None, pool: ThreadPoolExecutor, report: Report
    ) -> None:
        self._path, self._pairing, self._pool, self.limit, self.report = path, pairing, pool, limit, report
        self._metadata = pairing.metadata
        self._columns: Future[Columns] | None = None

    def begin(self, count: int) -> None:
        self._metadata = self._metadata or metadata_beside(self._path)
        if self._metadata and not self._columns:
            read, wanted = self._pairing.read or read_metadata, min(count, self.limit or count)
            self._columns = self._pool.submit(read, self._metadata, wanted, wanted == self.limit, self.report)

    def joined(self, form: Form, vectors: Matrix, own: Columns, notes: list[str]) -> Imported:
        """Make the model, from the matrix and the columns that its own file had."""
        if self._metadata or not own:
            self.begin(len(vectors))
        columns = self._read_columns()
        columns |= {title: cells for title, cells in own.items() if title not in columns}
        if not columns and form.kind == "projector":
            stem = self._path.name.lower().partition(".tsv")[0]
            raise UnreadableError(
                tr(
                    "it has numbers and no words. Put the Projector's metadata beside it, as {stem}_metadata.tsv",
                    stem=stem,
                )
            )
        if not columns:
            notes.append(tr("No table was found beside it, so its items are only numbered."))
        elif self._metadata and not self._pairing.metadata and form.kind != "projector":
            notes.append(tr("Its table is {name}.", name=self._metadata.name))
        found = imported_items(self._path.name, vectors, columns, self._pairing.names, notes)
        return found._replace(metadata=self._metadata)

    def _read_columns(self) -> Columns:
        try:
            return self._columns.result() if self._columns else {}
        except StorageError as error:
            if self._pairing.metadata:
                raise
            advice = tr("That table lay beside the vectors. Open them together with the right one, or move it away.")
            raise StorageError(f"{error} {advice}") from error


def own_columns(words: list[str], leading: list[list[str]]) -> Columns:
    """Return the columns of a file of words and numbers. The first of the `leading` rows is its header."""
    return columns_from(leading[0], leading[1 : len(words) + 1]) if leading else {"name": as_strings(words)}


def imported_items(name: str, vectors: Matrix, columns: Columns, names: str | None, notes: list[str]) -> Imported:
    """Make a model of a matrix and its columns. A list of different words, with or without counts, needs no table."""
    columns = columns or {"item": pyarrow.array(np.arange(1, len(vectors) + 1)).cast(pyarrow.large_string())}
    table = ItemTable(columns, names)
    is_list = set(table.titles) <= {table.names, "count"} and not table.column(table.names).is_numeric
    if is_list and len(set(words := table.texts(table.names)[:])) == len(words) and not _are_sentences(words):
        return imported(name, words, vectors, notes)
    squares = np.einsum("ij,ij->i", vectors, vectors)
    if not (is_sound := np.isfinite(squares) & (squares > 0)).any():
        raise UnreadableError(tr("its values are not numbers"))
    if len(odd := np.flatnonzero(~is_sound)):
        vectors[odd] = 0
        notes.append(
            tr(
                "Rows with no usable vector are on no map: {count:,} in all, such as row {row}.",
                count=len(odd),
                row=odd[0] + 1,
            )
        )
    return Imported(as_checkpoint(name, table.distinct_names(), vectors, table), notes)


def _are_sentences(names: list[str]) -> bool:
    some = names[:1000]
    return 2 * sum(name.count(" ") > 2 or len(name) > 40 for name in some) > len(some)
