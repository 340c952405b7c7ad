"""Whether groups of vectors differ, and by how much, with no bias against small groups.

The mean of a few vectors is noisy, and noise only ever adds to a distance. Leaving out each vector's product with
itself takes that away (Green, Hobbs, Avila, Rodriguez, Spirling and Stewart, 2025).
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from w2v_studio.analysis.documents.counts import some_rows
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.runtime.progress import Report, ignore_progress

PERMUTATIONS = 999
_MOST_TESTED = 3000  # vectors; of more, the largest groups are sampled


def squared_distance(first: Matrix, second: Matrix) -> float:
    """Estimate the squared distance between two groups' true means. If they are the same, it is as often below 0."""
    if min(len(first), len(second)) < 2:
        return np.nan
    noise = sum(float(each.var(axis=0, ddof=1).sum()) / len(each) for each in (first, second))
    return float(np.square(first.mean(axis=0) - second.mean(axis=0)).sum()) - noise


def permutation_p(groups: list[Matrix], report: Report = ignore_progress) -> float:
    """Return the chance that the vectors, dealt at random into groups of these sizes, would differ as much."""
    most = _largest_that_fits([len(group) for group in groups])
    groups = [group[some_rows(len(group), most)] for group in groups]
    vectors, sizes = np.vstack(groups), np.array([len(group) for group in groups])
    vectors -= vectors.mean(axis=0)
    own_products, edges = np.square(vectors).sum(axis=1), np.concatenate([[0], np.cumsum(sizes)])
    ones = np.ones(len(vectors), np.float32)

    def spread(order: NDArray[np.intp]) -> float:
        sums = sparse.csr_array((ones, order, edges), shape=(len(sizes), len(vectors))) @ vectors
        within = np.square(sums).sum(axis=1) - np.add.reduceat(own_products[order], edges[:-1])
        return float((within / (sizes - 1)).sum())

    observed, random, as_large = spread(np.arange(len(vectors))), np.random.default_rng(0), 0
    for done in range(PERMUTATIONS):
        report(done, PERMUTATIONS)
        as_large += spread(random.permutation(len(vectors))) >= observed - 1e-5  # a tie may differ by rounding
    return (1 + as_large) / (1 + PERMUTATIONS)


def _largest_that_fits(sizes: list[int]) -> int:
    """Find the size to which the largest groups must be cut, for all of them together to be within the limit."""
    room, left = _MOST_TESTED, len(sizes)
    for size in sorted(sizes):
        if size * left > room:
            return max(room // left, 2)
        room, left = room - size, left - 1
    return max(sizes)
