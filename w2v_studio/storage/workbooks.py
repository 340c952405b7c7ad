"""A table as an Excel workbook, in which the user's text is never taken for a formula or a link."""

import math
import re
import tempfile
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from numbers import Real
from typing import Any

from w2v_studio.runtime.errors import StorageError
from w2v_studio.runtime.files import PathLike, atomic_write
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr

_LONGEST_CELL, _MOST_ROWS, _MOST_COLUMNS = 32_767, 1_048_576, 16_384  # Excel's own limits
_MEASURED_ROWS, _WIDEST_COLUMN = 100, 60  # the second is in characters
_PLAIN_NUMBER = re.compile(
    r"0|-?[1-9][0-9]{0,8}|-?(0|[1-9][0-9]{0,4})\.[0-9]{0,3}[1-9]"
)  # which Excel shows as it was written


def write_workbook(
    path: PathLike, titles: Sequence[str], rows: Iterable[Sequence[Any]], report: Report, length: int
) -> None:
    import xlsxwriter  # slow to import

    if length >= _MOST_ROWS or len(titles) > _MOST_COLUMNS:
        raise _too_large()
    with (
        atomic_write(path) as file,
        tempfile.TemporaryDirectory() as scratch,
        xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch}) as workbook,
    ):
        sheet, bold = workbook.add_worksheet(), workbook.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for column, title in enumerate(titles):
            sheet.write_string(0, column, _as_text(title), bold)
        rows, number = iter(rows), 0
        first_rows = list(islice(rows, _MEASURED_ROWS))
        for column, cells in enumerate(zip(titles, *first_rows, strict=False)):
            sheet.set_column(column, column, min(max(len(str(cell)) for cell in cells) + 3, _WIDEST_COLUMN))
        for number, row in enumerate(chain(first_rows, rows), 1):
            report(number, length)
            for column, cell in enumerate(row):
                if isinstance(cell, Real) and math.isfinite(cell):
                    sheet.write_number(number, column, cell)
                elif isinstance(cell, str) and _PLAIN_NUMBER.fullmatch(cell):
                    sheet.write_number(number, column, float(cell))
                elif cell != "":
                    sheet.write_string(number, column, _as_text(cell))
        sheet.autofilter(0, 0, number, len(titles) - 1)


def _as_text(cell: object) -> str:
    text = str(cell).encode(errors="replace").decode()
    if len(text) > _LONGEST_CELL:
        raise _too_large()
    return text


def _too_large() -> StorageError:
    return StorageError(tr("This table has more rows, or a longer cell, than Excel can hold. Save it as CSV."))
