"""Picking items by their text and their columns."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pyarrow import compute

from w2v_studio.corpus.labels import number_range, value_test
from w2v_studio.corpus.options import Where
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.item_table import Column, ItemTable, as_strings
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import tr

_MOST_TESTED = 20_000  # values, each in Python; among more, a value or a range of numbers is still found


def select(table: ItemTable, search: str = "", where: Where = (), among: Rows | None = None) -> Rows:
    """List the rows that hold every word of a search, and have one of the values that `where` gives for each column."""
    passes = np.ones(len(table), np.bool_)
    for word in search.split():
        passes &= table.holds(word)
    for title, values in where:
        column = table.column(title)
        passes &= np.append(_values_among(column, values), "" in values)[column.codes]
    return np.flatnonzero(passes) if among is None else among[passes[among]]


def _values_among(column: Column, wanted: Sequence[str]) -> NDArray[np.bool_]:
    values, typed = column.values.array, as_strings([each.strip() for each in wanted])
    is_exact = compute.is_in(values, typed).to_numpy(zero_copy_only=False)
    if is_exact.sum() == len(set(wanted)):  # in a table of classes, A and a may be two
        return is_exact
    if len(values) <= _MOST_TESTED:
        passes = np.array(list(map(value_test(wanted), column.values[:])), np.bool_)
    else:
        passes = compute.is_in(compute.utf8_lower(values), compute.utf8_lower(typed)).to_numpy(zero_copy_only=False)
    ranges = list(filter(None, map(number_range, wanted)))
    for least, most in ranges:
        passes = passes | ((column.numbers >= least) & (column.numbers <= most))
    if len(values) and not (passes.any() or column.is_numeric) and ranges:
        raise QueryError(
            tr(
                "No value of “{name}” lies in that range. They are not plain numbers: one is “{value}”.",
                name=column.title,
                value=column.values[-1][:40],
            )
        )
    return passes
