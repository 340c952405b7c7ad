"""The few dimensions in which a text's documents differ most. Themes and the map are made in these."""

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.documents.counts import some_rows, weighted
from w2v_studio.analysis.documents.meanings import Part, WordMeanings
from w2v_studio.analysis.documents.shared_rows import by_latent_semantics
from w2v_studio.analysis.documents.weights import HALF_WEIGHT, names_in_labels
from w2v_studio.corpus.records import Records
from w2v_studio.embedding.embedding import Matrix, Rows
from w2v_studio.embedding.space import unit_rows
from w2v_studio.runtime.progress import Report, ignore_progress

DIMENSIONS = 48
_FITTED_DOCUMENTS = 10_000
_EVENING = 0.28  # the power of its variance that each axis is divided by, or the largest subject would take them all
_LATENT_PART, _WORDS_FOR_LATENT = 1.1, (8, 40)  # it adds nothing to short rows, and most to rows of so many words
_LONE_WORD_WEIGHT = 0.5
_WEAK_LENGTH = 0.2  # of the median: a row with little to go by gets a short vector, and so fits no theme
_CLEAR_DROP, _CLEAR_SHARE, _LEVEL_AXES, _MOST_CLEAR = 1.75, 0.3, 6, 24
_BLOCK = 50_000


class DocumentSpace:
    def __init__(self, meanings: WordMeanings, report: Report = ignore_progress) -> None:
        self.meanings, self.corpus = meanings, meanings.corpus
        counts, known = meanings.counts, len(meanings.words)
        self.weights = meanings.weights * np.where(self.corpus.row_counts[:known] > 1, 1, np.float32(_LONE_WORD_WEIGHT))
        left_out = names_in_labels(self.corpus, meanings.words)
        self.weights[[meanings.ids[word] for word in left_out]] = 0
        self.rows = weighted(counts.by_document, self.weights)  # a document's vector is its row times `word_vectors`
        self.sizes = np.append(np.diff(self.rows.indptr), 0)  # the words with a weight in each; the last is for -1
        self.documents = _first_of_each_kind(self.corpus.records)  # of each record, or -1
        self.copies = np.bincount(self.documents[self.documents >= 0], minlength=len(counts.lengths))
        self.distinct = np.flatnonzero(self.copies)
        fitted = self.rows[self.distinct[some_rows(len(self.distinct), _FITTED_DOCUMENTS)]]

        vectors = meanings.vectors
        if latent_part := float(np.interp(np.median(np.diff(fitted.indptr)), _WORDS_FOR_LATENT, (0, _LATENT_PART))):
            report(0, 0)
            shares = self.corpus.counts[:known] / self.corpus.token_count
            rarity = np.log(len(counts.lengths) / counts.holding[:known]) * (counts.holding[:known] > 1)
            to_tf_idf = (rarity * (1 + shares / HALF_WEIGHT)).astype(np.float32)
            latent = by_latent_semantics(fitted.multiply(to_tf_idf).tocsr()) * to_tf_idf[:, None]
            vectors = np.hstack([vectors, Part.fitted(latent, fitted, latent_part).applied(latent)])

        unit = unit_rows(fitted @ vectors)
        variances, axes = np.linalg.eigh((unit.T @ unit).astype(np.float64))
        variances = np.maximum(variances[-DIMENSIONS:], 0.01 * variances[-1] + 1e-9)
        # Among groups that stand clearly apart, the lesser axes are only noise, which evening would bring out.
        power = 0 if clear_groups(variances) else -_EVENING
        self.evening = (variances**power).astype(np.float32)  # what each axis was multiplied by
        self._axes = axes[:, -DIMENSIONS:].astype(np.float32) * self.evening
        self.word_vectors = vectors @ self._axes

        lengths = np.linalg.norm(fitted @ self.word_vectors, axis=1)
        weak = _WEAK_LENGTH * np.median(lengths[lengths > 0]) if lengths.any() else 1
        # The last vector is zero. It is that of a record with no word, whose document is -1.
        self.vectors: Matrix = np.zeros((len(counts.lengths) + 1, DIMENSIONS), np.float32)
        for start in range(0, len(counts.lengths), _BLOCK):
            report(start, len(counts.lengths))
            sums = self.rows[start : start + _BLOCK] @ self.word_vectors
            self.vectors[start : start + len(sums)] = sums / np.hypot(np.linalg.norm(sums, axis=1, keepdims=True), weak)

    def direction_of(self, words: list[str]) -> NDArray[np.float32]:
        """Return the direction of some words together. It is zero if nothing is known of any."""
        meanings = self.meanings
        ids = [meanings.ids[word] for word in words if word in meanings.ids]
        others = meanings.weighted_vectors([word for word in words if word not in meanings.ids])
        total = meanings.weights[ids] @ self.word_vectors[ids] + others.sum(axis=0) @ self._axes[: others.shape[1]]
        return unit_rows(total[None])[0]


def _first_of_each_kind(records: Records) -> Rows:
    """Give each record the first document that has its tokens. Training keeps the repeats of a very short one apart."""
    _, firsts, kinds = np.unique(records.digests[records.of_documents], return_index=True, return_inverse=True)
    return np.append(firsts[kinds], -1)[records.documents]


def clear_groups(rising_variances: NDArray[np.floating]) -> int:
    """Count the groups that stand clearly apart, going by the variances of the principal components, or return 0.

    k such groups take k - 1 components, after which the variance drops, and then stays level. In most real text it only
    dwindles, since its subjects shade into each other.
    """
    variances = np.maximum(rising_variances[::-1], 0.01 * rising_variances[-1] + 1e-9)
    for last in reversed(range(_MOST_CLEAR - 1)):
        drop = variances[last] / variances[last + 1]
        is_level_after = drop > variances[last + 1] / variances[last + 1 + _LEVEL_AXES]
        if drop > _CLEAR_DROP and is_level_after and variances[: last + 1].sum() > _CLEAR_SHARE * variances.sum():
            return last + 2
    return 0
