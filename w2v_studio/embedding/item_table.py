"""The table that goes with a matrix of items: a row of text for each vector."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, overload

import numpy as np
import pyarrow
from numpy.typing import NDArray
from pyarrow import compute

from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import tr

WORD_TITLES = ("word", "words", "token", "term")
NAME_TITLES = (*WORD_TITLES, "label", "name", "title", "text", "sentence")
_NUMBER = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
_DECIMAL_COMMA = r"^[-+]?(0,\d+|\d+,(\d{1,2}|\d{4,}))$"
_LEAST_NUMERIC = 0.9  # the share of a numeric column's values that are numbers
_LEAST_DISTINCT = 0.6  # the share of the rows that a column of names tells apart
_MOST_RATINGS = 14  # numbers in a column that is taken for categories
_JUDGED_ROWS, _BLOCK = 5000, 50_000
_LONGEST_NAME, _LONGEST_LABEL = 200, 24


class Texts(Sequence[str]):
    """Strings that stay in Arrow's memory until one is asked for, since there may be millions."""

    def __init__(self, array: Any) -> None:
        self.array = array

    def __len__(self) -> int:
        return len(self.array)

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> list[str]: ...
    def __getitem__(self, at: int | slice) -> str | list[str]:
        return self.array[at].to_pylist() if isinstance(at, slice) else self.array[int(at)].as_py()


@dataclass(frozen=True, eq=False)
class Column:
    """A column as its different values, which are in order if they are numbers."""

    title: str
    values: Texts = field(repr=False)
    codes: NDArray[np.int32] = field(repr=False)  # each row's place among the values, or -1 if it is empty
    numbers: NDArray[np.float64] = field(repr=False)  # of each value, or NaN

    @classmethod
    def of(cls, title: str, cells: Any) -> Column:
        trimmed = compute.utf8_trim_whitespace(cells)
        encoded = compute.if_else(compute.equal(trimmed, ""), None, trimmed).dictionary_encode()
        values, codes = encoded.dictionary, encoded.indices.fill_null(-1).to_numpy()
        numbers = _as_numbers(values)
        order = np.argsort(numbers, kind="stable")
        places = np.full(len(order) + 1, -1, np.int32)
        places[order] = np.arange(len(order))
        return cls(title, Texts(values.take(order)), places[codes], numbers[order])

    @property
    def is_numeric(self) -> bool:
        return len(self.values) > 0 and bool(np.isfinite(self.numbers).mean() >= _LEAST_NUMERIC)

    @property
    def is_continuous(self) -> bool:
        return self.is_numeric and len(self.values) > _MOST_RATINGS

    @property
    def tells_rows_apart(self) -> bool:
        return len(self.values) > _LEAST_DISTINCT * len(self.codes)

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        return np.bincount(self.codes + 1, minlength=len(self.values) + 1)[1:]


class ItemTable:
    def __init__(self, columns: dict[str, Any], names: str | None = None) -> None:
        """Take Arrow arrays of strings by their titles. `names` is the column that names the items."""
        self._cells, self.titles = columns, list(columns)
        self._columns: dict[str, Column] = {}
        sample = np.unique(np.linspace(0, len(self) - 1, _JUDGED_ROWS).astype(np.intp))
        self._sampled = [Column.of(title, cells.take(sample)) for title, cells in columns.items()]
        self.names = self.title_of(names) if names else self._likeliest_names()

    @classmethod
    def of_lists(cls, columns: dict[str, Sequence[str]], names: str | None = None) -> ItemTable:
        return cls({title: as_strings(cells) for title, cells in columns.items()}, names)

    def __len__(self) -> int:
        return len(self._cells[self.titles[0]])

    def __reduce__(self) -> tuple[Any, ...]:
        return ItemTable, (self._cells, self.names)

    def title_of(self, typed: str) -> str:
        """Find a column by its title, in any letter case."""
        found = [title for title in self.titles if title.casefold() == typed.strip().casefold()]
        if not found:
            titles = ", ".join(self.titles)
            raise QueryError(tr("There is no column “{name}”. The columns are: {items}.", name=typed, items=titles))
        return typed if typed in found else found[0]

    def texts(self, title: str) -> Texts:
        return Texts(self._cells[self.title_of(title)])

    def column(self, title: str) -> Column:
        if (title := self.title_of(title)) not in self._columns:
            self._columns[title] = Column.of(title, self._cells[title])
        return self._columns[title]

    def row(self, number: int) -> list[str]:
        return [cells[int(number)].as_py() for cells in self._cells.values()]

    def rows(self, numbers: NDArray[np.intp]) -> Iterable[tuple[str, ...]]:
        for start in range(0, len(numbers), _BLOCK):
            part = numbers[start : start + _BLOCK]
            yield from zip(*(cells.take(part).to_pylist() for cells in self._cells.values()), strict=True)

    def holds(self, text: str) -> NDArray[np.bool_]:
        """Say for each row whether any of its cells holds a text, in any letter case."""
        found = (compute.match_substring(cells, text, ignore_case=True) for cells in self._cells.values())
        return np.logical_or.reduce([each.to_numpy(zero_copy_only=False) for each in found])

    @property
    def categories(self) -> list[str]:
        """The columns that sort the rows into groups, the likeliest first."""
        grouping = [each for each in self._sampled if len(each.values) > 1 and not each.tells_rows_apart]
        grouping.sort(key=lambda each: (not is_category_title(each.title), each.is_continuous, len(each.values) < 3))
        return [each.title for each in grouping]

    @cached_property
    def is_of_words(self) -> bool:
        """Whether its items are words, which can be asked for and scored as those of any model."""
        own = self._sampled[self.titles.index(self.names)]
        names = own.values[:]
        are_words = self.names.lower() in WORD_TITLES or sum(map(str.isalpha, names)) > 0.7 * len(names)
        return own.tells_rows_apart and are_words

    @property
    def has_short_names(self) -> bool:
        """Whether its names would make labels on a map, as sentences would not."""
        names = self._sampled[self.titles.index(self.names)].values[:200]
        return sum(map(len, names)) <= _LONGEST_LABEL * len(names)

    def distinct_names(self) -> list[str]:
        """Give each row a name of its own. One that is empty, or that an earlier row has, gets the row's number."""
        cut = compute.utf8_slice_codeunits(self._cells[self.names], 0, _LONGEST_NAME)
        codes = cut.dictionary_encode().indices.to_numpy()
        is_new = np.diff(np.maximum.accumulate(codes), prepend=-1) > 0  # values are numbered as they first appear
        is_new &= compute.not_equal(cut, "").to_numpy(zero_copy_only=False)
        names = cut
        if not is_new.all():
            numbers = pyarrow.array(np.arange(1, len(self) + 1)).cast(cut.type)
            joint = pyarrow.scalar(" #", cut.type)
            numbered = compute.utf8_ltrim(compute.binary_join_element_wise(cut, numbers, joint), " ")
            names = compute.if_else(is_new, cut, numbered)
            if compute.count_distinct(names).as_py() < len(self):  # some name ends in such a number already
                names = numbered
        return [name for start in range(0, len(self), _BLOCK) for name in names[start : start + _BLOCK].to_pylist()]

    def _likeliest_names(self) -> str:
        def rank(column: Column) -> tuple[bool, ...]:
            title, is_text = column.title.lower(), not column.is_numeric
            has_spaces = any(" " in value for value in column.values[:50])
            is_distinct = column.tells_rows_apart
            return is_distinct and title in WORD_TITLES, is_text, is_distinct, title in NAME_TITLES, has_spaces

        return max(self._sampled, key=rank).title


def _as_numbers(values: Any) -> NDArray[np.float64]:
    """Read a column's values as numbers, or NaN. Its commas are decimal if some cannot be marks of thousands."""
    if compute.any(compute.match_substring_regex(values, _DECIMAL_COMMA)).as_py():
        pointed = compute.replace_substring(values, ",", ".")
        if compute.mean(compute.match_substring_regex(pointed, _NUMBER)).as_py() >= _LEAST_NUMERIC:
            values = pointed
    spelled = compute.if_else(compute.match_substring_regex(values, _NUMBER), compute.utf8_ltrim(values, "+"), None)
    return spelled.cast(pyarrow.float64()).to_numpy(zero_copy_only=False)


def as_strings(cells: Sequence[str]) -> Any:
    try:
        return pyarrow.array(cells, pyarrow.large_string())
    except UnicodeEncodeError:  # half of a surrogate pair, as a script's or JSON's strings may hold
        return pyarrow.array([cell.encode(errors="replace").decode() for cell in cells], pyarrow.large_string())


def is_category_title(title: str) -> bool:
    return any(
        word in title.lower() for word in ("label", "class", "categor", "topic", "target", "cluster", "类", "标签")
    )
