"""A vector for each occurrence of a word, from the words around it: à la carte embedding (Khodak and others, 2018)."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from w2v_studio.analysis.documents.meanings import model_vectors
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.spill import chunks
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.knowledge import MOST_WORDS
from w2v_studio.embedding.space import Space, unit_rows
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.training.counting import Sparse

REACH = 6  # tokens on each side
_HALF_WEIGHT = 1e-3  # the share of the text at which a word counts half (Arora, Liang and Ma, 2017)
_FITTED_WORDS, _FITTED_OCCURRENCES = 5000, 30  # the transform is fitted to about so many uses of each commonest word
_RIDGE = 0.01  # of the mean variance


class ContextVectors:
    """The mean of a context's vectors is blurred towards common words. One linear map, fitted once, undoes that."""

    def __init__(self, space: Space, corpus: Corpus, report: Report = ignore_progress) -> None:
        self.space, self.corpus = space, corpus
        self.words = corpus.words(0, min(len(corpus.counts), MOST_WORDS))
        self.unit = model_vectors(space, self.words)  # by id; it is zero for a word that the model lacks
        shares = corpus.counts[: len(self.words)] / corpus.token_count
        self._weights = (self.unit.any(axis=1) * _HALF_WEIGHT / (_HALF_WEIGHT + shares)).astype(np.float32)
        self.centre, self.transform = self._fitted(report)

    @classmethod
    def of(cls, space: Space, corpus: Corpus, report: Report = ignore_progress) -> ContextVectors:
        """Return the corpus's own, if that was made from the same vectors. It keeps only the latest."""
        latest = corpus.derived.get("contexts")
        if not (latest and latest.space.embedding is space.embedding and latest.space.view == space.view):
            latest = corpus.derived["contexts"] = cls(space, corpus, report)
        return latest

    def at(self, positions: NDArray[np.intp]) -> Matrix:
        """Return a unit vector for the token at each position. It is zero if no word around that is known."""
        contexts = self._contexts(positions)
        has_context = (contexts.sum(axis=1) > 0)[:, None]
        return unit_rows((contexts @ self.unit - self.centre) @ self.transform) * has_context

    def _contexts(self, positions: NDArray[np.intp]) -> Sparse:
        """Return the weights of the words around each position, which add up to one. Its own word is left out."""
        ids = ids_around(self.corpus, positions, REACH)
        is_known = (ids >= 0) & (ids < len(self.words)) & (ids != self.corpus.ids[positions][:, None])
        ids = np.where(is_known, ids, 0)
        weights = self._weights[ids] * is_known
        weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
        entries = weights.ravel(), ids.ravel(), np.arange(len(ids) + 1) * ids.shape[1]
        return sparse.csr_array(entries, shape=(len(ids), len(self.words)))

    def _fitted(self, report: Report) -> tuple[NDArray[np.float32], Matrix]:
        """Regress the commonest words' own vectors on the means of their contexts."""
        corpus, random = self.corpus, np.random.default_rng(0)
        fitted = np.flatnonzero(self._weights)[:_FITTED_WORDS]
        chances = np.zeros(len(corpus.counts) + 1, np.float32)  # the last is for -1
        chances[fitted] = _FITTED_OCCURRENCES / corpus.counts[fitted]
        drawn = [np.empty(0, np.intp)]
        for part in chunks(len(corpus.ids)):
            report(part.start, len(corpus.ids))
            own = chances.take(corpus.ids[part])
            drawn.append(part.start + np.flatnonzero(random.random(len(own), np.float32) < own))
        positions = np.concatenate(drawn)
        positions = positions[np.argsort(corpus.ids[positions], kind="stable")]
        ids, starts, uses = np.unique(corpus.ids[positions], return_index=True, return_counts=True)

        # The rows of one word's occurrences lie side by side, so they are added up by joining them.
        each = self._contexts(positions)
        joined = each.data, each.indices, each.indptr[np.append(starts, len(positions))]
        means = sparse.csr_array(joined, shape=(len(ids), len(self.words))) @ self.unit / uses[:, None]
        trust = np.log1p(corpus.counts[ids])[:, None]
        centre = (trust * means).sum(axis=0) / max(trust.sum(), 1e-12)
        weighted = (means - centre) * trust
        products = weighted.T @ (means - centre)
        products += np.eye(len(products)) * (_RIDGE * np.trace(products) / len(products) + 1e-12)
        return centre.astype(np.float32), np.linalg.solve(products, weighted.T @ self.unit[ids]).astype(np.float32)


def ids_around(corpus: Corpus, positions: NDArray[np.intp], reach: int) -> NDArray[np.int32]:
    """Return the ids within so many tokens of each position, with -1 beyond its document."""
    steps = np.arange(1, reach + 1)
    sides = (corpus.ids.take(positions[:, None] + way * steps, mode="wrap") for way in (-1, 1))
    return np.hstack([np.where(np.minimum.accumulate(side, axis=1) < 0, -1, side) for side in sides])
