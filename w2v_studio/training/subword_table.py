"""Which rows of subword vectors make up each word of a vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.subwords import Subwords, ngrams_by_script
from w2v_studio.embedding.vocabulary import UNKNOWN


@dataclass(frozen=True, eq=False)
class SubwordTable:
    """A word is the mean of itself and its distinct n-grams.

    N-grams that stand in the very same words get the very same steps, so they share one row, which weighs as much as
    all of them. Those of one word alone share that word's row. That leaves about a third of the rows.
    """

    shares: Any  # a `csr_array` of words by rows; each word's shares add up to one
    hashes: NDArray[np.uint32]
    rows: NDArray[np.int32]

    @classmethod
    def of(cls, words: Sequence[str]) -> SubwordTable:
        size = len(words)
        ngrams = ngrams_by_script(words[:-1] if words[-1] == UNKNOWN else words)
        pairs = np.sort(ngrams.hashes.astype(np.uint64) << np.uint64(32) | ngrams.owners.astype(np.uint64))
        pairs = pairs[np.append(True, pairs[1:] != pairs[:-1])]
        owners = pairs.astype(np.uint32).astype(np.int32)
        hashes, firsts, spread = np.unique(
            (pairs >> np.uint64(32)).astype(np.uint32), return_index=True, return_counts=True
        )

        # The sum of a random number for each word tells one set of words from another.
        signatures = np.add.reduceat(
            np.random.default_rng(0).integers(2**64, size=size, dtype=np.uint64)[owners], firsts
        )
        rows, is_shared = owners[firsts], spread > 1
        _, examples, groups = np.unique(signatures[is_shared], return_index=True, return_inverse=True)
        # The rows of one word stand together, and those of the commonest words first, for the processor's cache.
        places = np.argsort(np.argsort(rows[is_shared][examples], kind="stable"))
        rows[is_shared] = size + places[groups]

        whole = np.arange(size, dtype=np.int32)
        of_words, of_rows = np.append(whole, owners), np.append(whole, np.repeat(rows, spread))
        shares = (1 / np.bincount(of_words)).astype(np.float32)[of_words]
        return cls(sparse.csr_array((shares, (of_words, of_rows)), (size, size + len(examples))), hashes, rows)

    @property
    def row_count(self) -> int:
        return int(self.shares.shape[1])

    def compose(self, vectors: Matrix) -> tuple[Matrix, Subwords]:
        """Return the words' vectors, and the subwords that they are made of."""
        return self.shares @ vectors, Subwords(vectors, self.hashes, self.rows)

    def carry_over(self, old: Subwords, word_rows: NDArray[np.intp], vectors: Matrix) -> None:
        """Copy the subwords of an earlier model, whose words now have these rows, so that they stay as they were."""
        old_rows = old.rows_of(self.hashes)
        vectors[self.rows[old_rows >= 0]] = old.vectors[old_rows[old_rows >= 0]]
        vectors[word_rows] = old.vectors[: len(word_rows)]
