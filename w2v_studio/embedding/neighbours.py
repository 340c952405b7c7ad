"""Ranking words against a query, within one space or across the two matrices."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from w2v_studio.embedding.embedding import Embedding, Matrix
from w2v_studio.embedding.query import Query
from w2v_studio.embedding.space import Space, unit_rows
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.runtime.errors import QueryError, require_choice
from w2v_studio.runtime.translation import tr

Measure = Literal["cosine", "dot", "cosmul"]
Scores = NDArray[np.float32]

RARE_BELOW = 20  # a vector learnt from fewer sightings is largely chance
_COSMUL_EPSILON = 1e-6  # as in gensim
_BLOCK = 1024


class Neighbour(NamedTuple):
    word: str
    similarity: float


@dataclass(frozen=True)
class Ranking:
    measure: Measure = "cosine"
    floor: int = 1  # words seen fewer times are left out

    def __post_init__(self) -> None:
        require_choice("measure", self.measure, Measure)


class Ranked(NamedTuple):
    neighbours: list[Neighbour]
    own_best: Neighbour | None  # a word of an analogy itself, if it would have come first

    @property
    def caveat(self) -> str:
        if self.own_best is None:
            return ""
        word, score = self.own_best
        return tr(
            "The nearest word is really “{word}” ({score:.3f}), which is left out because it is in the query.",
            word=word,
            score=score,
        )


def rank(space: Space, query: Query, count: int, ranking: Ranking) -> Ranked:
    """List the best words for the query, without its own."""
    first = space.vocabulary.words_seen(ranking.floor)
    scores = score(space, query, ranking.measure, max([first, *(row + 1 for row in query.rows)]))
    found = best_words(scores[:first], space.vocabulary, query.rows, count)
    if query.subtracts and query.rows and found:
        own = max(query.rows, key=scores.__getitem__)
        if scores[own] > found[0].similarity:
            return Ranked(found, Neighbour(space.vocabulary.words[own], float(scores[own])))
    return Ranked(found, None)


def nearest(space: Space, query: Query, count: int) -> list[Neighbour]:
    return rank(space, query, count, Ranking()).neighbours


def near_vector(space: Space, vector: ArrayLike, count: int, ranking: Ranking) -> list[Neighbour]:
    """List the words that are nearest to a vector. It has no words of its own, so none is left out."""
    given, dimensions = np.asarray(vector), space.rows([0]).shape[1]
    if given.dtype.kind not in "fiu" or given.shape != (dimensions,) or not (np.isfinite(given).all() and given.any()):
        raise QueryError(f"A query is a string, or a vector of {dimensions} finite numbers that are not all zero.")
    if ranking.measure == "cosmul":
        raise QueryError("cosmul needs the words of an analogy, and not a vector.")
    given, first = given.astype(np.float32), space.vocabulary.words_seen(ranking.floor)
    scores = space.cosines(given, first) if ranking.measure == "cosine" else space.vectors[:first] @ given
    return best_words(scores, space.vocabulary, [], count)


def score(space: Space, query: Query, measure: Measure = "cosine", first: int | None = None) -> Scores:
    """Score every word against a query, or only the `first` so many.

    `cosine` is with the weighted sum of the query's unit vectors (3CosAdd), and `dot` with that of its vectors.
    `cosmul` (3CosMul; Levy and Goldberg, 2014) multiplies and divides cosines that were moved into 0..1.
    """
    if measure == "cosine":
        return space.cosines(direction(space, query), first)
    if measure == "dot":
        return space.vectors[:first] @ _weighted_sum(space, query)
    sides = np.ones((2, len(space.vectors[:first])))
    for unit, weight in zip(unit_rows(term_vectors(space, query)), query.all_weights, strict=True):
        sides[int(weight < 0)] *= np.clip((1 + space.cosines(unit, first)) / 2, 0, 1) ** abs(weight)
    return (sides[0] / (sides[1] + _COSMUL_EPSILON)).astype(np.float32)


def direction(space: Space, query: Query) -> NDArray[np.float32]:
    return np.array(query.all_weights, np.float32) @ unit_rows(term_vectors(space, query))


def term_vectors(space: Space, query: Query) -> Matrix:
    """Return the vectors of a query's rows, and then of its guessed words."""
    return np.vstack([space.rows(query.rows), *(space.guess(term.text) for term in query.guessed)])


def center_to_context(embedding: Embedding, query: Query, count: int, floor: int = 1) -> list[Neighbour]:
    """List the words that the model expects around the query. It predicts with the raw vectors' dot product."""
    contexts = embedding.matrix("context")[: embedding.vocabulary.words_seen(floor)]
    scores = contexts @ _weighted_sum(Space(embedding, "center", "none"), query)
    return best_words(scores, embedding.vocabulary, query.rows, count)


def best_words(scores: Scores, vocabulary: Vocabulary, without: list[int], count: int) -> list[Neighbour]:
    if count < 1:
        raise QueryError(tr("Ask for at least one neighbour, not {count}.", count=count))
    unwanted = set(without)
    rows = [row for row in best_rows(scores, count + len(unwanted)).tolist() if row not in unwanted][:count]
    return [Neighbour(vocabulary.words[row], value) for row, value in zip(rows, scores[rows].tolist(), strict=True)]


def best_rows(scores: Scores, count: int) -> NDArray[np.intp]:
    """Return the rows of the highest scores, in order. Of equal scores, the first row comes first."""
    rows = np.arange(0)
    if len(scores):
        # So many blocks reach the bar, and so at least so many scores: only those need sorting.
        tops = np.maximum.reduceat(scores, np.arange(0, len(scores), min(_BLOCK, 1 + len(scores) // (4 * count))))
        rows = np.flatnonzero(scores >= (np.sort(tops)[-count] if count <= len(tops) else -np.inf))
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]


def _weighted_sum(space: Space, query: Query) -> NDArray[np.float32]:
    return np.array(query.all_weights, np.float32) @ term_vectors(space, query)
