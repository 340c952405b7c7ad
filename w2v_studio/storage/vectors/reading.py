"""Reading another tool's vectors, unchanged, and saying what was odd in them."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import psutil

from w2v_studio.corpus.sources.archives import DAMAGE, why_unreadable
from w2v_studio.corpus.sources.parts import UnreadableError
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.runtime.errors import SettingsError, StorageError
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.vectors import matrices, rows
from w2v_studio.storage.vectors.fasttext import read_fasttext
from w2v_studio.storage.vectors.imported import Imported, Pairing, imported
from w2v_studio.storage.vectors.recognising import HEAD, Form, Opened, check_memory, recognise, unpacked

if TYPE_CHECKING:
    from w2v_studio.storage.vectors.items import TableReading
    from w2v_studio.storage.vectors.metadata import Columns

_MOST_REPEATS, _FEW_REPEATS = 0.2, 3  # a share of the words, and a number, that are taken for slips


def read_vectors(
    path: Path, limit: int | None = None, report: Report = ignore_progress, pairing: Pairing | None = None
) -> Imported:
    """Read another tool's vectors or, with a `limit`, only their first so many rows."""
    if limit is not None and limit < 1:
        raise SettingsError(tr("Read at least one word, not {limit}.", limit=limit))
    notes: list[str] = []
    try:
        with unpacked(path) as opened, ThreadPoolExecutor(1) as pool:
            form, pairing = recognise(opened.stream.read(HEAD)), pairing or Pairing()
            if form.kind == "fasttext":
                return _read_fasttext(path, opened, limit, report)
            opened.stream.seek(0)
            if form.kind in ("npy", "npz", "parquet", "projector") or pairing.metadata or pairing.names:
                from w2v_studio.storage.vectors.items import TableReading  # Arrow is slow to import

                table = TableReading(path, pairing, limit, pool, report)
                return table.joined(form, *_read_with_columns(path, opened, form, table, notes), notes)
            leading: list[list[str]] = []
            words, vectors = _read(path, opened, form, limit, notes, leading, report)
        if _are_of_items(words, leading):
            from w2v_studio.storage.vectors.items import imported_items, own_columns

            return imported_items(path.name, vectors, own_columns(words, leading), None, notes)
        return imported(path.name, words, vectors, notes)
    except (UnreadableError, csv.Error, MemoryError, *DAMAGE) as error:
        raise StorageError(
            tr("Cannot open {path} as vectors: {error}.", path=path, error=why_unreadable(error))
        ) from error


def _are_of_items(words: list[str], leading: list[list[str]]) -> bool:
    """Say whether names repeat as categories do, or other columns stand beside them that are no row numbers."""
    has_more = any(not cell.isdigit() for cells in leading[1:100] for cell in cells[:-1])
    return has_more or len(words) - len(set(words)) > max(_MOST_REPEATS * len(words), _FEW_REPEATS)


def _read_with_columns(
    path: Path, opened: Opened, form: Form, table: TableReading, notes: list[str]
) -> tuple[Matrix, Columns]:
    """Read a matrix, and the columns that its own file has beside it."""
    from w2v_studio.embedding.item_table import as_strings
    from w2v_studio.storage.vectors.items import own_columns
    from w2v_studio.storage.vectors.metadata import as_columns

    limit, report = table.limit, table.report
    if form.kind == "npy":
        table.begin(matrices.npy_shape(opened.stream)[0][0])
        opened.stream.seek(0)
        return matrices.read_npy(opened.stream, limit, report), {}
    if form.kind == "npz":
        vectors, lists = matrices.read_npz(opened.stream, limit, notes)
        return vectors, {title: as_strings(cells) for title, cells in lists.items()}
    if form.kind == "parquet":
        vectors, others = matrices.read_parquet_vectors(path, limit, notes, report)
        return vectors, as_columns(others)
    leading: list[list[str]] = []
    words, vectors = _read(path, opened, form, limit, notes, leading, report)
    return vectors, {} if form.kind == "projector" else own_columns(words, leading)


def _read_fasttext(path: Path, opened: Opened, limit: int | None, report: Report) -> Imported:
    free = psutil.virtual_memory().available

    def check_room(needed: int) -> None:
        if 1.5 * needed > free:  # its first words alone would need all the subwords too
            raise UnreadableError(
                tr("it needs more than the {free:,.1f} GB of memory that is free. Open its .vec file", free=free / 1e9)
            )

    opened.stream.seek(0)
    model = read_fasttext(opened.stream, limit, check_room, report)
    checkpoint, notes, _ = imported(path.name, model.words, model.vectors, [])
    embedding = checkpoint.embedding
    if len(embedding.vocabulary) == len(model.words) and (np.diff(model.counts) <= 0).all():
        embedding = replace(embedding, vocabulary=replace(embedding.vocabulary, counts=model.counts))
    return Imported(replace(checkpoint, embedding=replace(embedding, subwords=model.subwords)), notes)


def _read(
    path: Path,
    opened: Opened,
    form: Form,
    limit: int | None,
    notes: list[str],
    leading: list[list[str]],
    report: Report,
) -> tuple[list[str], Matrix]:
    size, stream = path.stat().st_size, opened.stream
    wanted = min(form.rows or 0, limit or form.rows or 0)
    if not opened.is_packed and 2 * form.dim * (wanted - 1) > size:
        raise UnreadableError(
            tr("its header claims {rows:,} words, far more than its {size:,} bytes can hold", rows=form.rows, size=size)
        )
    free = psutil.virtual_memory().available
    check_memory(4 * form.dim * wanted, free)
    stream.seek(form.start if form.dim else 0)
    if form.has_bare_returns and form.kind in ("text", "projector"):
        stream = io.BytesIO(stream.read().replace(b"\r", b"\n"))
    blocks = {
        "text": lambda: rows.text_blocks(stream, form.dim, 1 if form.rows is None else 2),
        "projector": lambda: rows.text_blocks(stream, form.dim, 1, False),
        "binary": lambda: rows.binary_blocks(stream, form.dim),
        "csv": lambda: rows.table_blocks(stream, notes, leading),
    }[form.kind]()
    words, numbers = list[str](), bytearray()  # it grows in place, where a list of blocks would need a second copy
    for more, vectors in blocks:
        words += (more := more[: limit and limit - len(words)])
        with np.errstate(over="ignore"):
            numbers += np.ascontiguousarray(vectors[: len(more)], np.float32).reshape(-1).view(np.uint8).data
        check_memory(len(numbers), free)
        report(opened.packed.tell(), size)
        if len(words) == limit:
            break
    if not words:
        raise UnreadableError(tr("it holds no vectors"))
    if form.rows is not None and len(words) not in (limit, form.rows):
        if abs(len(words) - form.rows) > 1:
            raise UnreadableError(
                tr("it has {count:,} rows, and its header claims {rows:,}", count=len(words), rows=form.rows)
            )
        notes.append(tr("Its header claims {rows:,} words, and it has {count:,}.", rows=form.rows, count=len(words)))
    return words, np.frombuffer(numbers, np.float32).reshape(len(words), -1)
