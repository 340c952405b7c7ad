"""Tables as a spreadsheet opens them: in the right encoding, and with no cell taken for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from w2v_studio.corpus.original_rows import RowOrder
from w2v_studio.runtime.files import PathLike, atomic_write
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.storage.workbooks import write_workbook

TableRows = Iterable[Sequence[Any]]

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-\d+(?:\.\d+)?(?:e[-+]?\d+)?%?")
# A spreadsheet set to another language splits lines at these, and would find a formula after one.
_OTHER_SEPARATOR = re.compile(r"(?<=[;\t])(?=[\"\s]{0,8}[=@+\-]\S)")


def write_table(
    path: PathLike, titles: Sequence[str], rows: TableRows, report: Report = ignore_progress, length: int = 0
) -> None:
    """Write an Excel workbook if the name ends in .xlsx, and otherwise CSV."""
    if Path(path).suffix.lower() == ".xlsx":
        write_workbook(path, titles, rows, report, length)
    else:
        write_csv(path, titles, rows, report, length)


def write_csv(
    path: PathLike, titles: Sequence[str], rows: TableRows, report: Report = ignore_progress, length: int = 0
) -> None:
    """Write a CSV file, with the byte order mark that tells Excel that it is UTF-8."""
    with atomic_write(path) as file:
        text = io.TextIOWrapper(file, "utf-8-sig", errors="replace", newline="")
        try:
            csv.writer(text).writerows(_inert_rows(titles, rows, report, length))
        finally:
            text.detach()


def as_pasted(titles: Sequence[str], rows: TableRows, report: Report = ignore_progress, length: int = 0) -> str:
    """Spell a table as text for the clipboard."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(_inert_rows(titles, rows, report, length))
    return text.getvalue()


def write_original_rows(path: PathLike, order: RowOrder, report: Report = ignore_progress) -> int:
    write_table(path, *order.fetch(report), report, len(order.wanted))
    return len(order.wanted)


def _inert_rows(titles: Sequence[str], rows: TableRows, report: Report, length: int) -> Iterator[Iterable[Any]]:
    for number, row in enumerate(chain([titles], rows)):
        if not number % 200:
            report(number, length)
        yield map(inert, row)


def inert(cell: Any) -> Any:
    if not isinstance(cell, str):
        if cell != cell:  # a number that is not known
            return ""
        return f"{cell:.7g}" if isinstance(cell, float) else cell
    if _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell):
        cell = f"'{cell}"
    return _OTHER_SEPARATOR.sub("'", cell) if ";" in cell or "\t" in cell else cell
