"""Results go to standard output; everything else to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from w2v_studio.analysis.documents.hits import Hit
    from w2v_studio.analysis.listing import Listing

Tables = dict[str, tuple[Sequence[str], Sequence[Sequence[Any]]]]  # by name: the columns, and the rows
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def tell(message: str) -> None:
    print(_CONTROL.sub("?", message), file=sys.stderr)  # a file's name must not drive the terminal


def counted(count: int, noun: str) -> str:
    """Give a number with an English noun whose plural is regular."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def print_table(columns: Sequence[str], rows: Iterable[Sequence[Any]], as_json: bool) -> None:
    _write(_as_json(_records(columns, rows)) if as_json else _lines(rows))


def print_tables(tables: Tables, as_json: bool) -> None:
    """Print each table under its header, with an empty line between, or all as one JSON object."""
    if as_json:
        _write(_as_json({name: _records(*table) for name, table in tables.items()}))
    else:
        _write("\n".join(_lines([columns, *rows]) for columns, rows in tables.values() if rows))


def print_hits(hits: Sequence[Hit], as_json: bool) -> None:
    if as_json:
        rows = [(hit.row, hit.source, hit.score, hit.text, hit.words) for hit in hits]
        print_table(("row", "source", "score", "text", "words"), rows, as_json)
    else:
        print_table((), [(hit.row, hit.source, hit.score, hit.marked("[", "]")) for hit in hits], as_json)


def print_listing(listing: Listing, as_json: bool) -> None:
    """Print a table under its header, or as a JSON list."""
    print_table(listing.titles, listing.rows if as_json else [listing.titles, *listing.rows], as_json)


def _records(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> list[dict[str, Any]]:
    return [{name: None if cell != cell else cell for name, cell in zip(columns, row, strict=True)} for row in rows]


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1) + "\n"


def _lines(rows: Iterable[Sequence[Any]]) -> str:
    lines = ("\t".join(f"{cell:.4f}" if isinstance(cell, float) else str(cell) for cell in row) for row in rows)
    return "".join(f"{_CONTROL.sub('?', line)}\n" for line in lines)


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
