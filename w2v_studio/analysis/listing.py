"""A result as a table, which the window, the command line, a workbook and a DataFrame can all take."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Percent(float):
    """A share, shown as a percentage."""


class Listing(NamedTuple):
    titles: Sequence[str]
    rows: Sequence[Sequence[Any]]


def spelled(cell: object) -> str:
    """Spell a cell for a reader. A number that is not known is left empty."""
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, Percent):
        return f"{cell:.1%}" if 0 < cell < 0.1 else f"{cell:.0%}"
    if isinstance(cell, float):
        return f"{cell:.3f}"
    return f"{cell:,}" if isinstance(cell, int) and not isinstance(cell, bool) else str(cell)
