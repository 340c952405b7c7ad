"""Word vectors from the rows that words share. They need no training, and reach words too rare for the model."""

import numpy as np
from scipy import sparse

from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.space import standardised, unit_rows
from w2v_studio.training.counting import Sparse, ppmi, thin_svd

DIMENSIONS = 48
_COUNTED_WORDS = 6000  # the commonest; the others take after the passages that hold them
_SPARE_DIRECTIONS, _ROUNDS = 12, 3
_RARE_TRUST = 0.5


def by_association(passages: Sparse) -> Matrix:
    """Give words like vectors if they share passages with the same others: the SVD of their PPMI."""
    holding = np.bincount(passages.indices, minlength=passages.shape[1])
    counted = np.flatnonzero(holding > 1)[:_COUNTED_WORDS]
    vectors = np.zeros((passages.shape[1], DIMENSIONS), np.float32)
    if len(counted) < 2:
        return vectors
    holds = (passages[:, counted] > 0).astype(np.float32)
    damping = sparse.diags_array(np.maximum(holds.sum(axis=1), 1) ** -0.5)  # a long passage has many more pairs
    directions, sizes = _leading_directions(ppmi((holds.T @ damping @ holds).tocsr(), 0.75).T)
    vectors[counted] = standardised(directions * np.sqrt(sizes))
    others = np.setdiff1d(np.flatnonzero(holding), counted)
    vectors[others] = _RARE_TRUST * unit_rows(passages[:, others].T @ unit_rows(passages @ vectors))
    return vectors


def by_latent_semantics(documents: Sparse) -> Matrix:
    """Return the word vectors of latent semantic analysis: the SVD of the documents, each at length one."""
    lengths = np.sqrt(documents.multiply(documents).sum(axis=1))
    return _leading_directions(sparse.diags_array(1 / np.maximum(lengths, 1e-9)) @ documents)[0]


def _leading_directions(matrix: Sparse) -> tuple[Matrix, Matrix]:
    """Find the leading right singular vectors, as columns, and their values, by subspace iteration."""
    right = np.random.default_rng(0).standard_normal((matrix.shape[1], DIMENSIONS + _SPARE_DIRECTIONS), np.float32)
    for _ in range(_ROUNDS):
        right, values, _ = thin_svd(matrix.T @ thin_svd(matrix @ right)[0])
    return right[:, :DIMENSIONS], values[:DIMENSIONS]
