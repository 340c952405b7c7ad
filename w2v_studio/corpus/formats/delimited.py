"""CSV and TSV, as spreadsheets write them and as people type them."""

import csv
import io
from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice

from w2v_studio.corpus.formats.columns import Row
from w2v_studio.corpus.formats.decoding import LONGEST_RECORD, Decoded, decoded
from w2v_studio.corpus.formats.tables import read_table
from w2v_studio.corpus.options import ReadOptions
from w2v_studio.corpus.sources import Batch, Source
from w2v_studio.corpus.summary import Reading

_SEPARATORS = "\t;,|；"  # the rarer in prose, the earlier
_SNIFFED_ROWS = 200


def read_delimited(source: Source, options: ReadOptions, reading: Reading) -> Iterator[Batch]:
    with decoded(source, options, reading) as text:
        yield from read_separated(text, find_separator(text.head), options, reading)


def read_separated(text: Decoded, separator: str | None, options: ReadOptions, reading: Reading) -> Iterator[Batch]:
    """With no separator, the file is one column, and its commas are part of the text."""
    parser = _Parser(separator or ",", spaced=bool(separator and _is_always_spaced(text.head, separator)))
    rows = parser.rows(text.lines())
    yield from read_table(
        rows if separator else ([",".join(row)] for row in rows), options, reading, None, parser.separator
    )
    if parser.mended:
        reading.notes.append(f"{parser.mended:,} row(s) have a stray quotation mark, and were read as they stand")


def find_separator(head: str, candidates: str = _SEPARATORS, agreement: float = 0.0) -> str | None:
    """The separator that gives the most rows one width, if more than `agreement` of them."""
    best, best_share = None, agreement
    for separator in filter(head.__contains__, candidates):
        rows = _sniffed(head, separator)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            continue
        share, cells = widths.most_common(1)[0][1] / len(rows), [cell for row in rows for cell in row[1:] if cell]
        if len(rows[0]) > 1 and not any(cell.startswith(" ") for cell in rows[0]):
            share = max(share, widths.total() / len(rows) - 0.1)  # a header, and then ragged rows
        elif separator != "\t" and (share < 0.4 or _is_prose(rows, cells)):
            continue
        if share > best_share:
            best, best_share = separator, share
    return best


def _is_prose(rows: list[Row], later_cells: list[str]) -> bool:
    """Commas that a space follows, and that not every row has the same number of."""
    followed_by_space = sum(cell.startswith(" ") for cell in later_cells) * 4 > len(later_cells) * 3
    return followed_by_space and len({len(row) for row in rows}) > 1


def _is_always_spaced(head: str, separator: str) -> bool:
    """As in `id, rating, "comment"`, where the quotes count only once the space is passed over."""
    row = next((row for row in _sniffed(head, separator) if len(row) > 1), [""])
    return all(cell.startswith(" ") for cell in row[1:])


def _sniffed(head: str, separator: str) -> list[Row]:
    rows = (row for row in _Parser(separator).rows(io.StringIO(head)) if any(map(str.strip, row)))
    return list(islice(rows, _SNIFFED_ROWS))


class _Parser:
    """The `csv` module, except that a stray quotation mark spoils nothing: it would swallow the rows after it."""

    def __init__(self, separator: str, spaced: bool = False) -> None:
        self.separator = separator
        self.mended = 0
        self._spaced = spaced
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_RECORD))

    def rows(self, lines: Iterator[str]) -> Iterator[Row]:
        again: deque[str] = deque()
        record: list[str] = []  # the lines of the row being parsed

        def feed() -> Iterator[str]:
            while line := again.popleft() if again else next(lines, ""):
                record.append(line)
                yield line

        row: Row = []
        while True:
            try:
                for row in csv.reader(feed(), delimiter=self.separator, skipinitialspace=self._spaced, strict=True):
                    record.clear()
                    yield row
                return
            except csv.Error:
                again.extendleft(reversed(record[1:]))
                self.mended += 1
                yield self._alone(record[0].removesuffix("\n"), len(row))
                record.clear()

    def _alone(self, line: str, width: int) -> Row:
        """Its other quotation marks count, unless that leaves it narrower than the row before."""
        if len(line) < LONGEST_RECORD:
            lenient = next(csv.reader([line], delimiter=self.separator, skipinitialspace=self._spaced))
            if len(lenient) >= width:
                return lenient
        return line.split(self.separator)
