"""Excel workbooks, in which the user's text is never taken for a formula or a link."""

import datetime
import math
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from numbers import Real
from typing import Any

from w2v_studio.analysis.listing import Listing, Percent
from w2v_studio.runtime.errors import StorageError
from w2v_studio.runtime.files import PathLike, atomic_write
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr

_LONGEST_CELL, _MOST_ROWS, _MOST_COLUMNS, _LONGEST_NAME = 32_767, 1_048_576, 16_384, 31  # Excel's own limits
_MEASURED_ROWS, _WIDEST_COLUMN = 100, 60  # the second is in characters
_LINE_POINTS = 15
# These are numbers that Excel shows as they were written.
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}|-?(0|[1-9][0-9]{0,4})\.[0-9]{0,3}[1-9]")
_PLAIN_DATE = re.compile(r"(?!1900)(?:19|20)[0-9]{2}-[0-9]{2}-[0-9]{2}(?: [0-9]{2}:[0-9]{2}:[0-9]{2})?")
_NOT_IN_NAMES = re.compile(r"[\[\]:*?/\\'!\x00-\x1f\ud800-\udfff\U00010000-\U0010ffff]")
_NUMBERS = {"whole": "#,##0", "percent": "0.0%", "decimal": "0.000"}
_RULED = {"valign": "top", "bottom": 1, "bottom_color": "#dde1e8"}
_FORMATS: dict[str, dict[str, object]] = {
    "title": {"bold": True, "font_size": 14},
    "note": {"font_color": "#626c7c"},
    "head": {"bold": True, "bottom": 1},
    "head of text": {"bold": True, "bottom": 1, "align": "left", "indent": 1},
    "head of numbers": {"bold": True, "bottom": 1, "align": "right"},
    "wrapped": {"text_wrap": True, "align": "left", "indent": 1, **_RULED},
    **{name: {"num_format": spelling} for name, spelling in _NUMBERS.items()},
    **{f"ruled {name}": {"num_format": spelling, **_RULED} for name, spelling in _NUMBERS.items()},
    "day": {"num_format": "yyyy-mm-dd"},
    "time": {"num_format": "yyyy-mm-dd hh:mm:ss"},
}


class Workbook:
    """A workbook that is being written. The rows of each sheet must come in order."""

    def __init__(self, book: Any) -> None:
        self.book = book
        self.formats = {name: book.add_format(properties) for name, properties in _FORMATS.items()}
        self._names = {"history"}  # which Excel keeps for itself

    def add_sheet(self, name: str) -> Sheet:
        """Add a sheet, under as much of a name as Excel allows."""
        name = " ".join(_NOT_IN_NAMES.sub(" ", name).split()) or "Sheet"
        if len(name) > _LONGEST_NAME:
            name = name[: _LONGEST_NAME - 1].rstrip(" ,") + "…"
        endings = ("", *(f" {number}" for number in range(2, len(self._names) + 3)))
        names = (name[: _LONGEST_NAME - len(ending)].rstrip() + ending for ending in endings)
        name = next(each for each in names if each.lower() not in self._names)
        self._names.add(name.lower())
        return Sheet(self, self.book.add_worksheet(name))


class Sheet:
    def __init__(self, workbook: Workbook, sheet: Any) -> None:
        self.workbook, self.sheet, self.name = workbook, sheet, sheet.name
        self.next_row = 0
        self._widths: list[int] = []

    def add_line(self, text: str = "", style: str = "note") -> int:
        """Write a line of text, or leave one empty. Return its row."""
        return self._add_row([text], style)

    def add_listing(self, listing: Listing) -> int:
        """Write a small table whose long cells wrap, and return the row of its titles."""
        if len(listing.titles) > _MOST_COLUMNS or self.next_row + len(listing.rows) >= _MOST_ROWS:
            raise _too_large()
        first, formats = self._add_row(()), self.workbook.formats
        for column, title in enumerate(listing.titles):
            has_numbers = any(isinstance(row[column], Real) for row in listing.rows[:_MEASURED_ROWS])
            self._write_text(first, column, title, formats["head of numbers" if has_numbers else "head of text"])
        for row in listing.rows:
            # Not every spreadsheet makes room for wrapped lines by itself.
            lines = max(_lines_of(cell, width) for cell, width in zip(row, self._widths, strict=False))
            self.sheet.set_row(self.next_row, _LINE_POINTS * min(lines, 20))
            self._add_row(row, "wrapped")
        return first

    def fill(self, titles: Sequence[str], rows: Iterable[Sequence[Any]], report: Report, length: int) -> None:
        """Fill the sheet with one table of any length, under a header that stays in sight and can filter it."""
        if length >= _MOST_ROWS or len(titles) > _MOST_COLUMNS:
            raise _too_large()
        rows = iter(rows)
        first_rows = list(islice(rows, _MEASURED_ROWS))
        self.fit_columns([titles, *first_rows], _WIDEST_COLUMN, _WIDEST_COLUMN)
        self.sheet.freeze_panes(1, 0)
        self._add_row(titles, "head")
        for row in chain(first_rows, rows):
            report(self._add_row(row), length)
        self.sheet.autofilter(0, 0, self.next_row - 1, len(titles) - 1)

    def fit_columns(self, rows: Sequence[Sequence[Any]], widest: int, widest_last: int) -> None:
        count = max(map(len, rows), default=0)
        for column in range(count):
            longest = max(_width_of(row[column]) for row in rows if column < len(row))
            self._widths.append(min(longest + 4, widest_last if column == count - 1 else widest))
            self.sheet.set_column(column, column, self._widths[-1])

    def _add_row(self, cells: Iterable[Any], style: str = "") -> int:
        row, formats, sheet = self.next_row, self.workbook.formats, self.sheet
        usual = formats.get(style)
        for column, cell in enumerate(cells):
            if isinstance(cell, Real):
                if math.isfinite(cell):
                    sheet.write_number(row, column, cell, formats.get(_number_style(cell, is_result=bool(style))))
            elif not style and isinstance(cell, str) and _PLAIN_NUMBER.fullmatch(cell):
                sheet.write_number(row, column, float(cell), usual)
            elif not style and (day := _day_of(cell)):
                sheet.write_datetime(row, column, day, formats["time" if ":" in cell else "day"])
            else:
                self._write_text(row, column, cell, usual)
        self.next_row += 1
        return row

    def _write_text(self, row: int, column: int, cell: object, style: Any) -> None:
        text = _as_text(cell)
        if text.startswith("<r>"):  # in one piece, the library would take it for its own markup
            self.sheet.write_rich_string(row, column, text[0], self.workbook.formats["wrapped"], text[1:])
        elif text:
            self.sheet.write_string(row, column, text, style)
        else:
            self.sheet.write_blank(row, column, None, style)  # for its rule


@contextmanager
def new_workbook(path: PathLike) -> Iterator[Workbook]:
    import xlsxwriter  # slow to import

    with (
        atomic_write(path) as file,
        tempfile.TemporaryDirectory() as scratch,
        xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch}) as book,
    ):
        yield Workbook(book)


def write_workbook(
    path: PathLike, titles: Sequence[str], rows: Iterable[Sequence[Any]], report: Report, length: int
) -> None:
    with new_workbook(path) as workbook:
        workbook.add_sheet("Sheet1").fill(titles, rows, report, length)


def _number_style(number: Real, is_result: bool) -> str:
    kind = "percent" if isinstance(number, Percent) else "decimal" if isinstance(number, float) else "whole"
    if is_result:
        return f"ruled {kind}"
    return "" if kind == "whole" else kind  # a row's own number could be a year, which must not get a comma


def _lines_of(cell: object, width: int) -> int:
    if width <= 20 or not isinstance(cell, str):
        return 1
    return sum(max(math.ceil(_width_of(line) / (width - 4)), 1) for line in cell.split("\n"))


def _day_of(cell: object) -> datetime.datetime | None:
    """Return the moment that a cell spells as 2024-03-14, with or without a time, if Excel can hold it."""
    if isinstance(cell, str) and _PLAIN_DATE.fullmatch(cell):
        with suppress(ValueError):
            return datetime.datetime.fromisoformat(cell)
    return None


def _width_of(cell: object) -> int:
    """Estimate a cell's width in characters. A Chinese one takes two."""
    if isinstance(cell, float):
        return 7
    text = str(cell)[:1000]
    return len(text) + sum(letter >= "\u2e80" for letter in text)


def _as_text(cell: object) -> str:
    text = str(cell).encode(errors="replace").decode()
    if len(text) > _LONGEST_CELL:
        raise _too_large()
    return text


def _too_large() -> StorageError:
    return StorageError(tr("This table has more rows, or a longer cell, than Excel can hold. Save it as CSV."))
