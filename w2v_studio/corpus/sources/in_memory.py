"""Documents that a script hands over: strings, lists of tokens, or a DataFrame."""

import io
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from w2v_studio.corpus.corpus import GivenTable
from w2v_studio.corpus.options import ReadOptions
from w2v_studio.corpus.sources.parts import Batch, Part, Source
from w2v_studio.corpus.sources.repairs.mending import mended
from w2v_studio.corpus.sources.tables.headers import distinct_names
from w2v_studio.corpus.sources.tables.table_rows import Table, in_blocks, read_table
from w2v_studio.corpus.summary import Reading
from w2v_studio.runtime.errors import CorpusError
from w2v_studio.runtime.translation import trn

NAME, TABLE_NAME = "the given documents", "the given table"
_BATCH_CHARACTERS = 1 << 21


def is_missing(document: object) -> bool:
    """Say whether a document is an empty cell, as pandas and databases give one."""
    return (
        document is None
        or (isinstance(document, float) and document != document)
        or type(document).__name__ in ("NAType", "NaTType")
    )


def part_of(documents: Iterable[Any], tokenised: bool, options: ReadOptions) -> Part:
    reading = Reading(NAME, kind="tokens" if tokenised else "strings", boundaries="item")
    batches = (batch._replace(has_cells=True) for batch in _batches(documents, tokenised, reading))
    return Part(reading, {}, mended(batches, options, reading))


def columns_of_frame(frame: Any) -> dict[str, list[str]]:
    """Spell a DataFrame's cells as a file would hold them. An index that has a name is one of its columns."""
    if named := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(named)
    titles = distinct_names(
        [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame.columns]
    )
    return {title: list(map(as_cell, frame.iloc[:, at].tolist())) for at, title in enumerate(titles)}


def table_of(frame: Any) -> GivenTable:
    columns = columns_of_frame(frame)
    if not any(columns.values()):
        raise CorpusError("The DataFrame is empty.")
    return GivenTable(list(columns), list(map(list, zip(*columns.values(), strict=True))))


def part_of_table(table: GivenTable, options: ReadOptions) -> Part:
    reading = Reading(TABLE_NAME, kind="DataFrame")
    source = Source(TABLE_NAME, "", io.BytesIO, 0, "")
    # The reader may mend a row in place, and the table must stay as it was for exports.
    batches = read_table(Table(lambda: in_blocks(map(list, table.rows)), table.titles), source, options, reading)
    return Part(reading, {}, mended(batches, options, reading))


def as_cell(value: object) -> str:
    if is_missing(value):
        return ""
    if isinstance(value, float) and value.is_integer():  # a column of whole numbers with a gap is one of floats
        return str(int(value))
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)


def _batches(documents: Iterable[Any], tokenised: bool, reading: Reading) -> Iterator[Batch]:
    texts: list[str] = []
    characters = joined_tokens = 0
    for number, document in enumerate(documents, 1):
        if is_missing(document):
            text = ""
        elif isinstance(document, str) and not tokenised:
            text = document
        elif tokenised and isinstance(document, Iterable) and not isinstance(document, str | bytes):
            tokens = list(map(str, document))
            text = " ".join(tokens)
            if text.split() != tokens:
                joined_tokens += sum(len(token.split()) > 1 for token in tokens)
                text = " ".join("_".join(token.split()) for token in tokens)
        else:
            expected = "a list of tokens" if tokenised else "a string"
            raise CorpusError(f"Document {number:,} is {type(document).__name__}, where {expected} was expected.")
        texts.append(text)
        characters += len(text) + 1
        if characters > _BATCH_CHARACTERS:
            yield Batch.of_documents(texts)
            texts, characters = [], 0
    yield Batch.of_documents(texts)
    if joined_tokens:
        reading.notes.append(
            trn(
                "{count:,} token held white space, which became underscores",
                "{count:,} tokens held white space, which became underscores",
                joined_tokens,
            )
        )
