"""Ranking words against a query, within one space or across the two matrices."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.embedding import Embedding
from w2v_studio.embedding.query import Query
from w2v_studio.embedding.space import Space
from w2v_studio.errors import QueryError


class Neighbour(NamedTuple):
    word: str
    similarity: float


def nearest(space: Space, query: Query, count: int) -> list[Neighbour]:
    """By cosine with the signed sum of the query's unit vectors (3CosAdd), without its own words."""
    direction = np.array(query.signs, np.float32) @ space.unit(query.rows)
    return _best(space.cosines(direction), space, query, count)


def predicted(source: Space, target: Space, query: Query, count: int) -> list[Neighbour]:
    """The words of `target` by dot product with the query in `source`."""
    direction = np.array(query.signs, np.float32) @ source.vectors[query.rows]
    return _best(target.vectors @ direction, target, query, count)


def center_to_context(embedding: Embedding, query: Query, count: int) -> list[Neighbour]:
    """The words that the model expects around the query. It predicts with the raw vectors' dot product."""
    return predicted(Space(embedding, "center", "none"), Space(embedding, "context", "none"), query, count)


def _best(scores: NDArray[np.float32], space: Space, query: Query, count: int) -> list[Neighbour]:
    if count < 1:
        raise QueryError(f"Ask for at least one neighbour, not {count}.")
    scores[query.rows] = -np.inf
    count = min(count, len(scores) - len(set(query.rows)))
    rows = np.argpartition(-scores, count)[:count]
    rows = rows[np.lexsort((rows, -scores[rows]))]
    return [Neighbour(space.vocabulary.words[row], float(scores[row])) for row in rows]
