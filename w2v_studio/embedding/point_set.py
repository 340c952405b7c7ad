"""A point set: anything that has a vector for each of its rows. Maps and clusters take one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.embedding import Matrix, Rows
from w2v_studio.embedding.neighbours import direction
from w2v_studio.embedding.query import Cut, resolve_in
from w2v_studio.embedding.space import Space
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.text.rule import TokenRule

Kind = Literal["words", "texts", "items"]
Axis = tuple[str, NDArray[np.float32]]  # its title, and its direction


@dataclass(frozen=True, eq=False)
class PointSet[Source = Vocabulary]:
    source: Source  # what the rows are of; it stays the same while the vectors are trained
    kind: Kind
    size: int
    unit: Callable[[Rows], Matrix]  # gives these rows' vectors at length one
    axis: Callable[[str], Axis] | None = None  # answers a query, where the points can be asked for by name


def word_points(space: Space, cut: Cut = TokenRule.tokens) -> PointSet:
    def axis(text: str) -> Axis:
        query = resolve_in(space.embedding, text, cut)
        return query.text, direction(space, query)

    return PointSet(space.vocabulary, "words", len(space.vocabulary), space.unit, axis)


def in_fair_order(rows: Rows) -> Rows:
    """Shuffle rows that have no order of importance. A map is fitted to the first, which are then a fair sample."""
    return np.random.default_rng(0).permutation(rows)
