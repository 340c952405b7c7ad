"""Spherical k-means: clustering unit vectors by their cosines."""

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.space import unit_rows

_ROUNDS = 20


def k_means(vectors: Matrix, count: int, tries: int = 8) -> tuple[NDArray[np.intp], Matrix]:
    """Cluster vectors by their direction from the mean.

    Return each one's cluster and its cosine with that centre, from the best of some tries.
    """
    unit = unit_rows(vectors)
    unit = unit_rows(unit - unit.mean(axis=0))
    tried = (unit @ converged(unit, initial_centres(unit, count, seed)).T for seed in range(tries))
    cosines = max(tried, key=lambda each: each.max(axis=1).sum())
    return cosines.argmax(axis=1), cosines.max(axis=1)


def centres_of(unit: Matrix, members: NDArray[np.integer], count: int) -> Matrix:
    """Return the direction of each cluster's mean. One with no members starts again from some point."""
    sums = (members == np.arange(count)[:, None]).astype(np.float32) @ unit
    empty = ~sums.any(axis=1)
    sums[empty] = unit[np.linspace(0, len(unit) - 1, count).astype(int)][empty]
    return unit_rows(sums)


def initial_centres(unit: Matrix, count: int, seed: int = 0) -> Matrix:
    """Choose centres by greedy k-means++.

    Of a few points drawn far from the centres so far, the one that helps most is the next.
    """
    random, chosen = np.random.default_rng(seed), [seed % len(unit)]
    distances = np.maximum(1 - unit @ unit[chosen[0]], 1e-9).astype(np.float64)
    while len(chosen) < count:
        drawn = random.choice(len(unit), 4, p=distances / distances.sum())
        after = np.minimum(distances, np.maximum(1 - unit[drawn] @ unit.T, 1e-9))
        best = after.sum(axis=1).argmin()
        chosen, distances = [*chosen, drawn[best]], after[best]
    return unit[chosen]


def converged(unit: Matrix, centres: Matrix) -> Matrix:
    """Move the centres by Lloyd's algorithm until they settle."""
    for _ in range(_ROUNDS):
        before, centres = centres, centres_of(unit, (unit @ centres.T).argmax(axis=1), len(centres))
        if np.array_equal(before, centres):
            break
    return centres


def silhouette(unit: Matrix, centres: Matrix) -> float:
    """Return the mean silhouette, by cosine.

    A point's mean distance to a cluster is one less its dot product with that cluster's mean.
    """
    is_member = (unit @ centres.T).argmax(axis=1)[:, None] == np.arange(len(centres))
    others = is_member.sum(axis=0) - is_member
    distances = 1 - (unit @ (is_member.T @ unit).T - is_member) / np.maximum(others, 1)
    own, other = distances[is_member], np.where(is_member, np.inf, distances).min(axis=1)
    return float(((other - own) / np.maximum(np.maximum(own, other), 1e-9) * (others[is_member] > 0)).mean())
