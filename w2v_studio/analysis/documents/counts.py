"""How often each word stands in each document and in each passage, as sparse matrices."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.training.counting import Sparse

PASSAGE_TOKENS = 64  # at most: a longer document is cut into equal passages
_BLOCK = 50_000  # rows of a matrix that are made at once


class WordCounts:
    """Each matrix has a column for each id of the corpus, however rare."""

    def __init__(self, corpus: Corpus, report: Report = ignore_progress) -> None:
        self.corpus = corpus
        firsts, lengths = corpus.boundaries[:-1] + 1, np.diff(corpus.boundaries) - 1
        parts = np.maximum(-(-lengths // PASSAGE_TOKENS), 1)
        self.lengths = lengths  # of the documents, in tokens
        self.first_passages = np.concatenate([[0], np.cumsum(parts)])  # of each document, and then their number

        owners = np.repeat(np.arange(len(parts)), parts)
        within = np.arange(len(owners)) - self.first_passages[owners]
        starts = firsts[owners] + lengths[owners] * within // parts[owners]
        self.passage_starts = np.append(starts, len(corpus.ids))  # positions in the ids

        self.by_passage = _count(corpus, self.passage_starts, report)
        self.has_long_documents = len(owners) > len(parts)
        self.by_document = _count(corpus, corpus.boundaries + 1, report) if self.has_long_documents else self.by_passage
        self.holding = np.bincount(self.by_document.indices, minlength=len(corpus.counts))  # documents, for each id

    def ids_in(self, document: int) -> NDArray[np.int32]:
        """Return the distinct ids of a document."""
        matrix = self.by_document
        return matrix.indices[matrix.indptr[document] : matrix.indptr[document + 1]]


def _count(corpus: Corpus, edges: NDArray[np.intp], report: Report) -> Sparse:
    """Count the ids between each two edges."""
    blocks = []
    for first in range(0, len(edges) - 1, _BLOCK):
        report(first, len(edges))
        own = edges[first : first + _BLOCK + 1]
        ids = corpus.ids[own[0] : own[-1]]
        # The -1 that ends a document becomes a count of zero.
        entries = (ids >= 0).astype(np.float32), np.maximum(ids, 0), (own - own[0]).astype(np.int32)
        block = sparse.csr_array(entries, shape=(len(own) - 1, len(corpus.counts)))
        block.sum_duplicates()
        block.eliminate_zeros()
        blocks.append(block)
    return sparse.vstack(blocks, "csr")


def weighted(counts: Sparse, weights: NDArray[np.float32]) -> Sparse:
    """Turn counts into (1 + ln count) times each word's weight. Words past the last weight are left out."""
    matrix = counts[:, : len(weights)] if len(weights) < counts.shape[1] else counts.copy()
    matrix.data = (1 + np.log(matrix.data)) * weights[matrix.indices]
    matrix.eliminate_zeros()
    return matrix


def some_rows(count: int, most: int) -> NDArray[np.intp]:
    """Draw at most so many of `count` rows, in order. The draw is always the same."""
    return np.arange(count) if count <= most else np.sort(np.random.default_rng(0).choice(count, most, replace=False))
