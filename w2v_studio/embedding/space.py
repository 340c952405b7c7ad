"""A space: one choice of matrix and one post-processing. Queries, maps and exports all take one."""

from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.embedding import Embedding, Matrix, Vectors
from w2v_studio.errors import require_choice

Postprocess = Literal["none", "demean", "abtt"]


class Space:
    """Making one costs nothing; its arrays are computed on first use, by the thread that needs them."""

    def __init__(self, embedding: Embedding, vectors: Vectors = "input", postprocess: Postprocess = "demean") -> None:
        require_choice("vectors", vectors, Vectors)
        require_choice("postprocess", postprocess, Postprocess)
        self.embedding = embedding
        self.vocabulary = embedding.vocabulary
        self.choice = embedding.stored_name(vectors)
        self.postprocess = postprocess

    @cached_property
    def vectors(self) -> Matrix:
        """(words, dimensions), not normalised: what an export holds."""
        matrix = self.embedding.matrix(self.choice)
        if self.postprocess == "none":
            return matrix
        centred = matrix - _mean_row(matrix)
        if self.postprocess == "abtt":
            # "All-but-the-top" (Mu and Viswanath, 2018) also drops one leading component per 100 dimensions.
            top = principal_axes(centred, max(1, round(matrix.shape[1] / 100)))
            centred -= centred @ top @ top.T
        return centred

    @cached_property
    def _inverse_norms(self) -> NDArray[np.float32]:
        norms = np.sqrt(np.einsum("ij,ij->i", self.vectors, self.vectors))
        return np.divide(1, norms, out=np.zeros_like(norms), where=norms > 0)

    def unit(self, rows: slice | list[int] | NDArray[np.intp]) -> Matrix:
        """Those rows at length one. A zero row stays zero."""
        return self.vectors[rows] * self._inverse_norms[rows, None]

    def cosines(self, direction: NDArray[np.float32], first: int | None = None) -> NDArray[np.float32]:
        """A vector's cosine with every word, or with the `first` so many."""
        length = np.linalg.norm(direction)
        return (self.vectors[:first] @ (direction / length if length else direction)) * self._inverse_norms[:first]


def principal_axes(centred: Matrix, count: int) -> Matrix:
    """The `count` directions of greatest variance, as columns."""
    _, axes = np.linalg.eigh((centred.T @ centred).astype(np.float64))
    return axes[:, ::-1][:, :count].astype(np.float32)


def _mean_row(matrix: Matrix) -> NDArray[np.float32]:
    """Summed in float32 within slices, which is fast, and in float64 across them, which keeps it exact."""
    sums = [np.einsum("ij->j", matrix[start : start + 4096]) for start in range(0, len(matrix), 4096)]
    return np.asarray(np.sum(sums, axis=0, dtype=np.float64) / len(matrix), np.float32)
