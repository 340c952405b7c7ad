"""From the rows of any table to documents with labels."""

from collections.abc import Iterable, Iterator
from itertools import chain

from w2v_studio.corpus.formats.columns import Columns, Row, extent, understand
from w2v_studio.corpus.options import ReadOptions
from w2v_studio.corpus.sources import Batch
from w2v_studio.corpus.summary import Reading

SAMPLE_ROWS = 2000
_BATCH_CHARACTERS = 1 << 21


def read_table(
    rows: Iterable[Row], options: ReadOptions, reading: Reading, header: Row | None = None, separator: str = " "
) -> Iterator[Batch]:
    """Each cell of a text column is a document. Rows count from 1, as a spreadsheet shows them."""
    rows = iter(rows)
    head = take_rows(rows, SAMPLE_ROWS)
    columns = understand(head, options, header)
    reading.boundaries, reading.has_header = "row", columns.header is not None
    reading.columns, reading.text_columns = columns.names, [columns.names[column] for column in columns.text]
    if columns.other_text and not options.text_columns:
        unread = ", ".join(columns.names[column] for column in columns.other_text)
        reading.notes.append(f"read the column “{reading.text_columns[0]}”. Also text, but not read: {unread}")
    if titles := sum(map(any, head[: max(columns.first_row - reading.has_header, 0)])):
        reading.notes.append(f"passed over {titles} row(s) above the table")

    number, overfull = columns.first_row + 1, 0
    for part in chain([head[columns.first_row :]], iter(lambda: take_rows(rows, 10 * SAMPLE_ROWS), [])):
        for index, row in enumerate(part):
            if row == columns.header:  # exports that were joined end to end
                part[index] = [""] * len(row)
            elif len(row) != len(columns.names):
                overfull += extent(row) > len(columns.names)
                part[index] = _fitted(row, columns, separator)
        yield _batch(part, number, columns)
        number += len(part)
    if overfull:
        reading.notes.append(f"{overfull:,} row(s) have more cells than the header; the extra ones were read as text")


def take_rows(rows: Iterator[Row], most: int) -> list[Row]:
    taken, characters = [], 0
    for row in rows:
        taken.append(row)
        characters += len("".join(row)) + len(row)
        if len(taken) == most or characters > _BATCH_CHARACTERS:
            break
    return taken


def _fitted(row: Row, columns: Columns, separator: str) -> Row:
    """A short row is padded. A long one has separators in its text that nobody quoted."""
    width, row = len(columns.names), row[: extent(row)]
    if len(row) <= width:
        return row + [""] * (width - len(row))
    start = columns.text[0]
    stop = start + len(row) - width + 1
    return [*row[:start], separator.join(row[start:stop]), *row[stop:]]


def _batch(rows: list[Row], first_number: int, columns: Columns) -> Batch:
    text = columns.text
    return Batch.of_documents(
        [row[column] for row in rows for column in text],
        [number for number in range(first_number, first_number + len(rows)) for _ in text],
        {columns.names[column]: [row[column] for row in rows for _ in text] for column in columns.labels},
    )
