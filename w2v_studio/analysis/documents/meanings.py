"""A vector for each word of a text, joined from all that is known of it. A row's is the weighted sum of these."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.documents.counts import WordCounts, some_rows, weighted
from w2v_studio.analysis.documents.shared_rows import by_association
from w2v_studio.analysis.documents.weights import word_weights
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.knowledge import MOST_WORDS
from w2v_studio.embedding.space import Space, unit_rows
from w2v_studio.runtime.progress import Report, ignore_progress, report_step
from w2v_studio.text.empty_words import empty_words
from w2v_studio.training.counting import Sparse

LookUp = Callable[[Sequence[str]], Matrix]  # gives words' general vectors, and zeros for those that it does not know

GENERAL_PART, MODEL_PART, ASSOCIATION_PART = 1.0, 0.45, 0.4  # the length of each part of a typical row's vector
_STAND_IN_WORDS, _LEAST_LIKENESS, _DOUBT = 10_000, 0.15, 0.01
_ASSOCIATED_PASSAGES, _TYPICAL_PASSAGES = 30_000, 3000


class Part(NamedTuple):
    """How one kind of word vector is centred and scaled, so that kinds can stand side by side."""

    centre: NDArray[np.float32]
    scale: np.float32

    @classmethod
    def fitted(cls, vectors: Matrix, rows: Sparse, length: float) -> Part:
        """Fit a part so that these weighted rows have no direction in common, and a median of this length."""
        shares = rows.T @ (1 / np.maximum(rows.sum(axis=1), 1e-9)) * vectors.any(axis=1)
        centre = (shares @ vectors / (shares.sum() or 1)).astype(np.float32)
        lengths = np.linalg.norm(rows @ cls(centre, np.float32(1)).applied(vectors), axis=1)
        lengths = lengths[lengths > 1e-4]
        return cls(centre, np.float32(length / np.median(lengths) if len(lengths) else 0))

    def applied(self, vectors: Matrix) -> Matrix:
        """Centre and scale word vectors. That of an unknown word stays zero."""
        return (vectors - self.centre) * (self.scale * vectors.any(axis=1, keepdims=True))


class WordMeanings:
    """`vectors` and `weights` follow the corpus's ids. Words past the last of them are only ever matched exactly."""

    def __init__(
        self, corpus: Corpus, model: Space | None, general: LookUp | None, report: Report = ignore_progress
    ) -> None:
        self.corpus = corpus
        self.counts = WordCounts(corpus, report_step(report, 0, 3))
        self.words = corpus.words(0, min(len(corpus.counts), MOST_WORDS))
        self.empty = empty_words(self.words, corpus.rule.stop_words)
        self.weights = word_weights(self.words, corpus.counts[: len(self.words)] / corpus.token_count, self.empty)
        if not self.weights.any():  # as in a text of numbers, where they are all that there is
            self.weights += 1

        by_passage = self.counts.by_passage
        passages = weighted(by_passage[some_rows(by_passage.shape[0], _ASSOCIATED_PASSAGES)], self.weights)
        report(1, 3)
        kinds = [(by_association(passages), ASSOCIATION_PART)]
        report(2, 3)
        if model:
            kinds.append((model_vectors(model, self.words), MODEL_PART))
        if general:
            kinds.append((general(self.words), GENERAL_PART))
        typical = passages[some_rows(passages.shape[0], _TYPICAL_PASSAGES)]
        parts = [Part.fitted(vectors, typical, length) for vectors, length in kinds]
        self.vectors = np.hstack([part.applied(vectors) for part, (vectors, _) in zip(parts, kinds, strict=True)])
        self._general, self._general_part = general, parts[-1]

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def weighted_vectors(self, words: Sequence[str]) -> Matrix:
        """Return any words' vectors times their weights. Only general knowledge tells of one that the text lacks."""
        ids = np.array([self.ids.get(word, -1) for word in words], np.intp)
        vectors = self.vectors[ids] * np.where(ids < 0, np.float32(0), self.weights[ids])[:, None]
        if self._general and (others := [word for word in words if word not in self.ids]):
            weights = word_weights(others, np.zeros(len(others)), self.empty)
            vectors[ids < 0] = self._guessed(self._general(others)) * weights[:, None]
        return vectors

    def _guessed(self, general: Matrix) -> Matrix:
        """Complete the vectors of words that the text lacks, from those of its own words that mean much the same."""
        part, width = self._general_part, general.shape[1]
        own = self.vectors[:_STAND_IN_WORDS]
        uncentred = own[:, -width:] + part.scale * part.centre
        can_stand_in = (self.weights[: len(own)] > 0) & own[:, -width:].any(axis=1)
        cosines = (
            unit_rows(general) @ uncentred.T * (can_stand_in / np.maximum(np.linalg.norm(uncentred, axis=1), 1e-9))
        )
        shares = np.maximum(cosines - _LEAST_LIKENESS, 0) ** 2
        guessed = shares / (shares.sum(axis=1, keepdims=True) + _DOUBT) @ own
        guessed[:, -width:] += part.scale * general
        return guessed.astype(np.float32)


def model_vectors(model: Space, words: Sequence[str]) -> Matrix:
    """Return a model's unit vectors of these words, and zeros for those that it lacks."""
    rows = np.array([model.vocabulary.rows.get(word, -1) for word in words], np.intp)
    return model.unit(rows) * (rows >= 0)[:, None]
