"""Vectors of rows that depend on the model alone, so that a classifier's training rows and new strings are alike."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from w2v_studio.analysis.documents.counts import WordCounts, weighted
from w2v_studio.analysis.documents.meanings import GENERAL_PART, LookUp, model_vectors
from w2v_studio.analysis.documents.weights import word_weights
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.space import Space, unit_rows
from w2v_studio.runtime.progress import Report
from w2v_studio.text.empty_words import empty_words
from w2v_studio.training.counting import Sparse

_MODEL_PART = 0.7


def vectors_of_rows(model: Space, general: LookUp | None, corpus: Corpus, report: Report) -> Matrix:
    """Return a vector for each of `corpus.source_rows`. The cells of one row count as one text."""
    records, firsts = corpus.records, corpus.source_rows
    with_words = np.flatnonzero(records.documents >= 0)
    rows = np.searchsorted(records.row_numbers[firsts], records.row_numbers[with_words])
    entries = np.ones(len(rows), np.float32), (rows, records.documents[with_words])
    counts = (
        sparse.csr_array(entries, shape=(len(firsts), corpus.document_count)) @ WordCounts(corpus, report).by_document
    )
    return _joined(model, general, counts, corpus.words(0, len(corpus.counts)))


def vectors_of_texts(model: Space, general: LookUp | None, texts: Sequence[str], report: Report) -> Matrix:
    """Return a vector for each string, which is cut as the model's text was."""
    columns: dict[str, int] = {}
    ids, ends = [], [0]
    for done, text in enumerate(texts):
        report(done, len(texts))
        tokens = model.vocabulary.with_phrases(model.vocabulary.rule.tokens(text))
        ids += [columns.setdefault(token, len(columns)) for token in tokens]
        ends.append(len(ids))
    counts = sparse.csr_array((np.ones(len(ids), np.float32), ids, ends), shape=(len(texts), len(columns)))
    counts.sum_duplicates()
    return _joined(model, general, counts, list(columns))


def _joined(model: Space, general: LookUp | None, counts: Sparse, words: list[str]) -> Matrix:
    vocabulary = model.vocabulary
    seen = np.array([vocabulary.counts[vocabulary.rows[word]] if word in vocabulary else 0 for word in words])
    empty = empty_words(vocabulary.words, vocabulary.rule.stop_words)
    rows = weighted(counts, word_weights(words, seen / max(vocabulary.tokens, 1), empty))
    parts = [_MODEL_PART * unit_rows(rows @ model_vectors(model, words))]
    if general:
        parts.append(GENERAL_PART * unit_rows(rows @ general(words)))
    return unit_rows(np.hstack(parts))
