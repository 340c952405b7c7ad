"""How a model's center and context vectors differ."""

from dataclasses import dataclass
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.maps.layout import JUDGED_NEIGHBOURS, Points
from w2v_studio.analysis.nearest import nearest_others, shared_neighbours
from w2v_studio.embedding.embedding import Embedding, evenly_spaced
from w2v_studio.embedding.neighbours import RARE_BELOW
from w2v_studio.embedding.space import Postprocess, Space, principal_axes

MOST_COMPARED = 3000  # the commonest words, for their neighbours
_MOST_SAMPLED = 20_000
_LENGTH_BINS = 24


class Disagreement(NamedTuple):
    word: str
    shared: int  # of its nearest neighbours in each matrix
    by_center: str  # its nearest word in each
    by_context: str


@dataclass(frozen=True, eq=False)
class TwoMatrices:
    own_cosines: NDArray[np.float32]  # between the two vectors of a word
    log_counts: NDArray[np.float64]  # the middles of bands of frequency
    lengths: NDArray[np.float64]  # (2, bands): the median length of raw center and context vectors
    pair_cosines: dict[Postprocess, NDArray[np.float32]]  # of random pairs of words
    disagreements: list[Disagreement]  # fewest shared neighbours first


def both_spaces(space: Space) -> tuple[Space, Space]:
    """Return the center and context spaces, post-processed as this one is.

    It is one of them if it can be, with what it has computed.
    """
    center, context = (Space(space.embedding, name, space.postprocess) for name in ("center", "context"))
    return space if space.view == center.view else center, space if space.view == context.view else context


def paired_points(space: Space, rows: NDArray[np.intp]) -> tuple[Points, float]:
    """Project each word's center and then its context vector by one PCA, and give the variance that it shows."""
    unit = np.stack([each.unit(rows) for each in both_spaces(space)], axis=1).reshape(2 * len(rows), -1)
    centred = unit - unit.mean(axis=0)
    axes = principal_axes(centred, 2)
    points = centred @ axes
    points *= np.where(points[0] < 0, -1, 1)  # so that the map does not flip from one checkpoint to the next
    spread = np.square(points).sum()
    points /= np.sqrt(spread / len(points)) or 1
    return points, float(spread / (np.square(centred).sum() or 1))


def compare_matrices(space: Space) -> TwoMatrices:
    embedding, size = space.embedding, len(space.vocabulary)
    center, context = both_spaces(space)
    sampled = evenly_spaced(0, size, _MOST_SAMPLED)
    own = np.einsum("ij,ij->i", center.unit(sampled), context.unit(sampled))
    choice = "input" if space.choice in ("blend", "topic") else space.choice  # this is about the run's own matrices
    pairs = {each: random_pair_cosines(Space(embedding, choice, each)) for each in get_args(Postprocess)}
    return TwoMatrices(own, *_lengths_by_count(embedding), pairs, _disagreements(center, context))


def random_pair_cosines(space: Space, pairs: int = 10_000) -> NDArray[np.float32]:
    size, random = len(space.vocabulary), np.random.default_rng(0)
    first = random.integers(size, size=pairs)
    second = (first + random.integers(1, max(size, 2), size=pairs)) % size
    return np.einsum("ij,ij->i", space.unit(first), space.unit(second))


def _lengths_by_count(embedding: Embedding) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    logs = np.log10(np.maximum(embedding.vocabulary.counts, 1))
    bands = np.digitize(logs, np.linspace(logs.min(), logs.max(), _LENGTH_BINS + 1)[1:-1])
    members = [np.flatnonzero(bands == band) for band in np.unique(bands)]
    members = [rows[:: 1 + len(rows) // 2000] for rows in members]
    lengths = [
        [np.median(np.linalg.norm(embedding.matrix(name, rows), axis=1)) for rows in members]
        for name in ("center", "context")
    ]
    return np.array([logs[rows].mean() for rows in members]), np.array(lengths, np.float64)


def _disagreements(center: Space, context: Space) -> list[Disagreement]:
    """List the words whose two vectors have the most different neighbours.

    Rare words are left out where there are others, since theirs differ by chance.
    """
    vocabulary = center.vocabulary
    size = min(max(vocabulary.words_seen(RARE_BELOW), 200), MOST_COMPARED, len(vocabulary))
    if size < 2:
        return []
    rows, words = np.arange(size), vocabulary.words
    one, other = (nearest_others(space.unit(rows), rows, JUDGED_NEIGHBOURS) for space in (center, context))
    shared = shared_neighbours(one, other)
    return [
        Disagreement(words[row], int(shared[row]), words[one[row, 0]], words[other[row, 0]])
        for row in np.argsort(shared, kind="stable")[:200]
    ]
