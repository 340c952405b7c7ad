"""A space: one choice of matrix and one post-processing. Queries, maps and exports all take one."""

from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.embedding import Embedding, Matrix, RowSelection, Vectors
from w2v_studio.runtime.errors import require_choice
from w2v_studio.runtime.translation import tr

Postprocess = Literal["none", "demean", "abtt"]
POSTPROCESS_NAMES: dict[Postprocess, str] = {
    "none": tr("Raw"),
    "demean": tr("Mean subtracted"),
    "abtt": tr("All-but-the-top"),
}
_SLICE = 4096  # rows, which stay in the processor's cache
_STAND_INS, _STAND_IN_SHARPNESS = 5, 20  # a word whose cosine is less by 0.05 counts about a third as much


class Space:
    """One view of an embedding's vectors. Its arrays are computed on first use, by the thread that needs them."""

    def __init__(
        self, embedding: Embedding, vectors: Vectors = "default", postprocess: Postprocess | None = None
    ) -> None:
        """Choose a view.

        By default the mean is subtracted, unless the vectors are another tool's: those open unchanged.
        """
        postprocess = postprocess or ("none" if embedding.is_imported else "demean")
        require_choice("vectors", vectors, Vectors)
        require_choice("postprocess", postprocess, Postprocess)
        embedding.require(vectors)
        self.embedding = embedding
        self.vocabulary = embedding.vocabulary
        self.choice = embedding.stored_name(vectors)
        self.postprocess: Postprocess = postprocess

    @classmethod
    def or_default(cls, embedding: Embedding, vectors: Vectors, postprocess: Postprocess | None) -> Space:
        """Choose a view, or else the default one: earlier checkpoints lack the blend and the topic vectors."""
        return cls(embedding, vectors if embedding.offers(vectors) else "default", postprocess)

    @property
    def view(self) -> tuple[Vectors, Postprocess]:
        return self.choice, self.postprocess

    @cached_property
    def vectors(self) -> Matrix:
        """The matrix of (words, dimensions), not normalised, as an export holds it."""
        return self._processed(self._raw)

    def rows(self, rows: RowSelection) -> Matrix:
        """Return these rows of `vectors`, without computing all of it."""
        return self._processed(self.embedding.matrix(self.choice, rows))

    def unit(self, rows: RowSelection) -> Matrix:
        """Return these rows at length one. A zero row stays zero."""
        return unit_rows(self.rows(rows))

    def rows_with_vectors(self) -> NDArray[np.intp]:
        """List the rows whose stored vector is not zero."""
        return np.flatnonzero(np.einsum("ij,ij->i", self._raw, self._raw))

    def guess(self, word: str) -> NDArray[np.float32]:
        """Return the vector of a word that the vocabulary lacks, by its subwords. It is zero if it has none.

        Subwords belong to the input matrix. In any other, the word stands among its nearest words of that one.
        """
        subwords = self.embedding.subwords
        guessed = subwords.guess(word) if subwords else None
        if guessed is None:
            return np.zeros_like(self.rows([0])[0])
        if self.choice == "input":
            return self._processed(guessed)
        cosines = self._by_spelling.cosines(self._by_spelling._processed(guessed))
        nearest = np.argsort(-cosines)[:_STAND_INS]
        weights = np.exp(_STAND_IN_SHARPNESS * (cosines[nearest] - cosines.max()))
        return weights @ self.rows(nearest) / weights.sum()

    @cached_property
    def _by_spelling(self) -> Space:
        return Space(self.embedding, "input")

    def cosines(self, direction: NDArray[np.float32], first: int | None = None) -> NDArray[np.float32]:
        """Return a vector's cosine with every word, or with the `first` so many.

        It makes no processed copy of the matrix.
        """
        length = np.linalg.norm(direction)
        direction = self._without_top(direction / (length or 1))
        products = self._raw[:first] @ direction
        if self.postprocess != "none":
            products -= self._mean @ direction
        products *= self._inverse_norms[:first]
        return products

    def _processed(self, rows: Matrix) -> Matrix:
        return rows if self.postprocess == "none" else self._without_top(rows - self._mean)

    def _without_top(self, rows: Matrix) -> Matrix:
        return rows - rows @ self._top @ self._top.T if self.postprocess == "abtt" else rows

    @cached_property
    def _raw(self) -> Matrix:
        return self.embedding.matrix(self.choice)

    @cached_property
    def _mean(self) -> NDArray[np.float32]:
        return mean_row(self._raw)

    @cached_property
    def _top(self) -> Matrix:
        """The leading components that all-but-the-top (Mu and Viswanath, 2018) drops: one for each 100 dimensions."""
        centred = self._raw - self._mean
        return principal_axes(centred, max(1, round(centred.shape[1] / 100)))

    @cached_property
    def _inverse_norms(self) -> NDArray[np.float32]:
        return np.concatenate([_inverse_norms(self._processed(part)) for part in _slices(self._raw)])


def _slices(matrix: Matrix) -> list[Matrix]:
    return [matrix[start : start + _SLICE] for start in range(0, len(matrix), _SLICE)]


def unit_rows(rows: Matrix) -> Matrix:
    """Scale each row to length one. A zero row stays zero."""
    return rows * _inverse_norms(rows)[:, None]


def standardised(matrix: Matrix) -> Matrix:
    """Subtract the mean row, and scale each row to length one."""
    return unit_rows(matrix - mean_row(matrix))


def _inverse_norms(rows: Matrix) -> NDArray[np.float32]:
    norms = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return np.divide(1, norms, out=np.zeros_like(norms), where=norms > 0)


def principal_axes(centred: Matrix, count: int) -> Matrix:
    """Return the `count` directions of greatest variance, as columns. Those past the dimensions are zeros."""
    _, axes = np.linalg.eigh((centred.T @ centred).astype(np.float64))
    return np.pad(axes[:, ::-1], ((0, 0), (0, count)))[:, :count].astype(np.float32)


def mean_row(matrix: Matrix) -> NDArray[np.float32]:
    """Return the mean row.

    It is summed in float32 within slices, which is fast, and in float64 across them, which keeps it exact.
    """
    sums = [np.einsum("ij->j", part) for part in _slices(matrix)]
    return np.asarray(np.sum(sums, axis=0, dtype=np.float64) / len(matrix), np.float32)
