"""Finding and reading the table that goes with a matrix."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

import pyarrow
from pyarrow import compute, parquet

from w2v_studio.corpus.options import ReadOptions
from w2v_studio.corpus.sources.archives import DAMAGE, why_unreadable
from w2v_studio.corpus.sources.formats.csv_parser import Parser
from w2v_studio.corpus.sources.formats.decoding import decoded
from w2v_studio.corpus.sources.formats.registry import KIND_OF_SUFFIX, read_source
from w2v_studio.corpus.sources.formats.separators import find_separator, is_always_spaced
from w2v_studio.corpus.sources.parts import Row, Source, UnreadableError
from w2v_studio.corpus.sources.tables.column_names import is_column_name
from w2v_studio.corpus.sources.tables.headers import distinct_names, extent
from w2v_studio.corpus.sources.tables.records import cell_text
from w2v_studio.corpus.summary import Reading
from w2v_studio.embedding.item_table import NAME_TITLES, as_strings
from w2v_studio.runtime.errors import StorageError
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.vectors.recognising import is_number
from w2v_studio.storage.vectors.rows import unquoted

Columns = dict[str, Any]  # Arrow arrays of strings, by their titles

_ENDINGS = (".tsv", ".csv", ".parquet", ".xlsx", ".jsonl", ".json", ".txt")
_JUDGED_ROWS, _MOST_TITLE_ROWS = 2000, 20
_MOST_CHARACTERS = 4 * 10**9


def metadata_beside(path: Path) -> Path | None:
    """Find a matrix's table, by the names that our export, gensim, TensorFlow and most scripts give it."""
    stem = (
        Path(path.name.lower().partition(".tsv")[0] + ".x").stem if ".tsv" in path.name.lower() else path.stem.lower()
    )
    tables = ("metadata", "meta", "labels")
    names = [f"{stem}{joint}{table}" for table in tables for joint in "_.-"]
    matrices = ("tensors", "tensor", "vectors", "vecs", "embeddings", "embedding")
    names += [stem.replace(old, new) for old in matrices for new in tables if old in stem]
    beside = {each.name.lower(): each for each in path.parent.iterdir() if each != path}
    wanted = (name + ending for name in (*names, stem, *tables) for ending in _ENDINGS)
    return next((beside[name] for name in wanted if name in beside), None)


def read_metadata(path: Path, count: int, is_part: bool, report: Report) -> Columns:
    """Read a table that has a row for each of so many vectors. If those are a part of the matrix, it may have more."""
    try:
        kind = KIND_OF_SUFFIX.get(path.suffix.lower(), "text")
        if kind == "Parquet":
            columns = as_columns(parquet.read_table(path))
        elif kind in ("table", "text"):
            columns = _delimited(path, count, is_part, report)
        else:
            columns = _as_a_text_is_read(path, report)
        if not columns:
            raise UnreadableError(tr("it holds no table"))
        length = len(next(iter(columns.values())))
        if length != count and not (is_part and length > count):
            raise UnreadableError(tr("it has {rows:,} rows, for {count:,} vectors", rows=length, count=count))
    except (UnreadableError, pyarrow.ArrowException, *DAMAGE) as error:
        reason = why_unreadable(error)
        raise StorageError(tr("Cannot take {path} as the metadata: {error}.", path=path, error=reason)) from error
    return {title: cells[:count] for title, cells in columns.items()}


def as_columns(table: Any) -> Columns:
    """Spell an Arrow table's cells as text. Columns of bytes, or of lists of numbers, are left out."""
    columns = {}
    for title, cells in zip(distinct_names(table.column_names), table.columns, strict=True):
        kind = cells.type.value_type if hasattr(cells.type, "value_field") else cells.type
        is_list = kind != cells.type
        if "binary" in str(kind) or (is_list and not (pyarrow.types.is_string(kind) or "large_string" in str(kind))):
            continue
        if pyarrow.types.is_nested(cells.type) or pyarrow.types.is_timestamp(kind):
            spelled = (", ".join(map(cell_text, cell)) if is_list and cell else cell for cell in cells.to_pylist())
            columns[title] = as_strings([cell_text(cell or None) for cell in spelled])
        else:
            if pyarrow.types.is_floating(kind):
                cells = compute.if_else(compute.is_nan(cells), None, cells)
            columns[title] = cells.cast(pyarrow.large_string()).fill_null("").combine_chunks()
    return columns


def columns_from(header: Row, rows: Sequence[Row]) -> Columns:
    cells = list(zip_longest(*rows, fillvalue=""))
    titles = distinct_names([*header, *[""] * (len(cells) - len(header))])
    columns = zip_longest(titles, cells, fillvalue=("",) * len(rows))
    return {str(title): as_strings(own) for title, own in columns if title in header or any(own)}


def _source_of(path: Path) -> Source:
    return Source(path.name, path.suffix.lower(), lambda: path.open("rb"), path.stat().st_size)


def _delimited(path: Path, count: int, is_part: bool, report: Report) -> Columns:
    with decoded(_source_of(path), ReadOptions(), Reading(path.name)) as text:
        is_projectors = path.suffix.lower() != ".csv"
        separator = "\t" if is_projectors and "\t" in text.head else find_separator(text.head)
        rows: list[Row] = []
        if is_projectors and separator in (None, "\t"):  # the Projector quotes nothing, and a token may be a "
            rows = [tuple(line.split("\t")) for line in text.whole(_MOST_CHARACTERS).removesuffix("\n").split("\n")]
            if len(rows[0]) > 1 and '"' in text.head:
                rows = [tuple(map(unquoted, row)) for row in rows]
        if not rows or (separator and not is_part and _filled_count(rows) > count + _MOST_TITLE_ROWS):
            text.restart()
            parser, rows = Parser(separator or ",", bool(separator and is_always_spaced(text.head, separator))), []
            for block in parser.blocks(text.blocks_of_lines()):
                rows += block if separator else [(",".join(row),) for row in block]
                report(len(rows), count)
    return _under_header(rows, count, is_part)


def _filled_count(rows: Sequence[Row]) -> int:
    return sum(map(any, rows))


def _under_header(rows: list[Row], count: int, is_part: bool) -> Columns:
    """Tell the header from the data. A wrong guess would give each vector its neighbour's row, so it must fit."""
    width = max(map(extent, rows[:_JUDGED_ROWS]), default=0)
    start = next((at for at, row in enumerate(rows[:_MOST_TITLE_ROWS]) if extent(row) > (width > 1)), 0)
    if start and len(rows) == count:  # those are rows with only a first cell, and no titles
        start = 0
    has_header = _is_header(rows[start], rows[start + 1 : _JUDGED_ROWS]) if rows else False
    if width == 1 and count in (len(rows), _filled_count(rows)):  # a list of words may well start with "word"
        has_header = False
    header, body = (rows[start], rows[start + 1 :]) if has_header else (("name",) if width == 1 else (), rows[start:])
    if len(body) != count or is_part:  # otherwise its empty rows are items with nothing to say
        body = [row for row in body if any(cell.strip(" \t") for cell in row)]
    if width > 1 and has_header and len(body) == count - 1 and not any(map(_is_title, header)):
        header, body = (), [header, *body]
    return columns_from(header, body) if body else {}


def _is_header(first: Row, rest: Sequence[Row]) -> bool:
    if any(map(_is_title, first)):
        return True
    recurs = [any(at < len(row) and row[at] == cell for row in rest) for at, cell in enumerate(first) if cell]
    if extent(first) == 1 and all(extent(row) <= 1 for row in rest):
        return not any(recurs) and 2 * len(set(rest)) < len(rest)  # a word that heads a list of categories
    is_numbered = list(filter(None, first)) == list(map(str, range(len(recurs))))  # as pandas names columns
    return is_numbered or not (any(recurs) or any(map(is_number, first)))


def _is_title(cell: str) -> bool:
    return cell.strip().lower() in (*NAME_TITLES, "category", "class", "target") or is_column_name(cell)


def _as_a_text_is_read(path: Path, report: Report) -> Columns:
    """Read a workbook, JSON or any other table that can hold a text. Rows that are wholly empty do not count."""
    reading, rows = Reading(path.name), list[Row]()
    for batch in read_source(_source_of(path), ReadOptions(text_columns=_first_column(path)), reading):
        rows += filter(any, batch.cells)
        report(0, 0)
    if reading.skipped:
        raise UnreadableError(reading.skipped)
    return columns_from(reading.columns, rows) if rows else {}


def _first_column(path: Path) -> tuple[str, ...]:
    """Name some column as the text, since the readers refuse a table in which they find no prose."""
    reading = Reading(path.name)
    next(read_source(_source_of(path), ReadOptions(), reading), None)
    return tuple(reading.columns[:1])
