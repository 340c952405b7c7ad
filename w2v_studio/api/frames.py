"""Results for a notebook: they show as tables, and turn into DataFrames. Only that step needs pandas."""

import html
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from w2v_studio.analysis.listing import Listing, Percent, spelled
from w2v_studio.runtime.errors import StorageError

_SHOWN_ROWS, _SHOWN_CHARACTERS = 60, 300


class Tabular(ABC):
    """A result that can be put in a table."""

    @abstractmethod
    def listing(self) -> Listing:
        """Return its `titles` and `rows`."""

    def to_frame(self) -> Any:
        """Return it as a pandas DataFrame."""
        return as_frame(self.listing())

    def _note(self) -> str:
        """Return what should be read beside the table."""
        return ""

    def _repr_html_(self) -> str | None:
        titles, rows = self.listing()

        def line(tag: str, cells: Any) -> str:
            escaped = (html.escape(spelled(cell)[:_SHOWN_CHARACTERS]) for cell in cells)
            return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in escaped) + "</tr>"

        lines = [line("th", titles), *(line("td", row) for row in rows[:_SHOWN_ROWS])]
        more = f"The first {_SHOWN_ROWS} of {len(rows):,} rows. " if len(rows) > _SHOWN_ROWS else ""
        # The classes keep a notebook from taking two dollar signs for mathematics.
        table = f"<table>{''.join(lines)}</table><p>{more}{html.escape(self._note())}</p>"
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}</div>'


class ResultList[Item](list[Item], Tabular):
    """A plain list of named tuples or dataclasses, whose fields are the columns of its table."""

    def listing(self) -> Listing:
        if not self:
            return Listing([], [])
        first: Any = self[0]
        titles = (
            first._fields
            if isinstance(first, tuple) and hasattr(first, "_fields")
            else [each.name for each in fields(first) if each.repr]
        )
        return Listing(titles, [[getattr(item, title) for title in titles] for item in self])


class ResultTable(Tabular):
    """A table that is made already. Iterating gives its rows."""

    def __init__(self, listing: Listing) -> None:
        self.titles, self.rows = listing

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, at: int) -> Sequence[Any]:
        return self.rows[at]

    def __repr__(self) -> str:
        return f"<{len(self):,} rows of {', '.join(self.titles)}>"

    def listing(self) -> Listing:
        return Listing(self.titles, self.rows)


def as_frame(listing: Listing) -> Any:
    try:
        import pandas
    except ImportError as error:
        raise StorageError("This needs pandas:  pip install pandas") from error
    rows = [[float(cell) if isinstance(cell, Percent) else cell for cell in row] for row in listing.rows]
    return pandas.DataFrame(rows, columns=list(listing.titles))
