"""Ranking rows by meaning and by exact words together. See docs/documents.md.

No row's vector is stored. A row is a weighted sum of words, so its likeness to a query is the same sum of its words'
likenesses, and one pass over the sparse counts scores them all.
"""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.documents.counts import weighted
from w2v_studio.analysis.documents.hits import RankedRows, most_alike, telling_positions
from w2v_studio.analysis.documents.meanings import WordMeanings
from w2v_studio.corpus.matches import MAX_SEARCH_LENGTH, records_where
from w2v_studio.corpus.options import Where
from w2v_studio.corpus.passages import holds_phrase
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.space import unit_rows
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr, trn
from w2v_studio.text.unspaced import needs_segmenter
from w2v_studio.training.counting import Sparse

Scores = NDArray[np.float32]

_SATURATION, _LENGTH_EFFECT = 1.5, 0.75  # BM25's k1 and b
_WORDS_PART = 0.5  # of a score; the rest is meaning
_EMPTY_WORD_WEIGHT = 0.3
_LATER_PASSAGE = 0.8  # of the weight of a document's first, which most often says what it is about
_CHECKED_FOR_PHRASE = 300  # of the best documents
_RARE_SHARE, _RARE_DOCUMENTS = 0.002, 5  # a name is held by no more documents than the greater of these
_CODE_SHARE = 0.05
_CODE = re.compile(r"(?!\d+(?:st|nd|rd|th)$|(?:19|20)\d\d$)(?=.*\d)(?=.*[^\W\d]|.{4})")  # not 4th, 1987 or 25
_LIKE_ENOUGH, _MOST_ALIKE, _MOST_MARKED = 0.3, 3, 12  # words of a row
_BLOCK = 4096


class Sought(NamedTuple):
    """What is searched for."""

    tokens: Sequence[str]
    typed: str = ""  # the sentence, if the tokens are of one
    apart_from: int | None = None  # a record that is left out, since the tokens are its own


class _Postings:
    """For each word, the rows of a matrix of counts that hold it, and its BM25 score in each."""

    def __init__(self, counts: Sparse) -> None:
        lengths = counts.sum(axis=1)
        damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * lengths / lengths.mean())
        self._by_word = counts.tocsc()
        seen = self._by_word.data
        self._by_word.data = seen / (seen + damping.astype(np.float32)[self._by_word.indices])

    def scores(self, ids: Sequence[int], weights: NDArray[np.floating]) -> Scores:
        return self._by_word[:, list(ids)] @ weights.astype(np.float32)

    def holding(self, number: int) -> NDArray[np.int32]:
        return self._by_word.indices[self._by_word.indptr[number] : self._by_word.indptr[number + 1]]


class SearchIndex:
    def __init__(self, meanings: WordMeanings, report: Report = ignore_progress) -> None:
        self._meanings, self._counts, self.corpus = meanings, meanings.counts, meanings.corpus
        counts = meanings.counts
        self._passages = weighted(counts.by_passage, meanings.weights)
        lengths = []
        for start in range(0, self._passages.shape[0], _BLOCK):
            report(start, self._passages.shape[0])
            vectors = self._passages[start : start + _BLOCK] @ meanings.vectors
            lengths.append(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))
        self._passages.data /= np.repeat(np.maximum(np.concatenate(lengths), 1e-6), np.diff(self._passages.indptr))

        self._in_documents = _Postings(counts.by_document)
        self._in_passages = _Postings(counts.by_passage) if counts.has_long_documents else self._in_documents
        self._rarity = np.log1p((len(counts.lengths) - counts.holding + 0.5) / (counts.holding + 0.5))
        self._counted = self.corpus.records.counted()
        self._has_rows_of_cells = self.corpus.rows.rows < len(self._counted)

        self._phrases_by_word: dict[str, list[int]] = {}  # so that `battery` is found in `battery_life`
        for number in self.corpus.phrase_ids:
            for word in self.corpus.word(number).split("_"):
                self._phrases_by_word.setdefault(word, []).append(number)

    def like_record(self, record: int) -> Sought:
        document = self.corpus.records.documents[record]
        ids = self._counts.ids_in(document).tolist() if document >= 0 else []
        return Sought([self.corpus.word(number) for number in ids], apart_from=record)

    def search(self, sought: Sought, most: int, where: Where = ()) -> RankedRows:
        """Rank the rows that pass a filter, and keep the best so many."""
        tokens = self._with_other_cuts(sought)
        ids, exact = self._ids_of(tokens), self._exact_weights(tokens)
        holding = np.array([self._counts.holding[ids[token]] if token in ids else 0 for token in tokens])
        rarity = np.log1p(len(self._counts.lengths) / (holding + _RARE_DOCUMENTS)).astype(np.float32)
        word_vectors = self._meanings.weighted_vectors(tokens) * rarity[:, None]
        passes = self._passing(sought, where)
        by_passage, scores = self._blended_scores(word_vectors, exact)
        self._lift_exact_matches(scores, sought, passes)
        named = self._records_named(sought.typed)
        if not (scores.any() or len(named)):
            why = tr("No row holds any of these words, and nothing is known of what they mean.")
            return RankedRows(self.corpus, passes[:0], scores[:0], lambda _: passes[:0], where, why)

        records = self.corpus.records
        of_records = np.append(scores, np.float32(0))[records.documents[passes]]  # the last is for no document
        if len(named):
            of_records[np.isin(passes, named)] += of_records.max(initial=0) + 1
            passes, of_records = passes[of_records > 0], of_records[of_records > 0]
        if self._has_rows_of_cells:
            passes, of_records = _best_of_each_row(passes, of_records, records.row_numbers[passes])
        best = _highest(of_records, most)
        summary = trn("The {count:,} nearest row", "The {count:,} nearest rows", len(best))
        if not (of_records > 1).any() and all(weight < 1 for weight in exact.values()):
            summary = tr("No row holds these words. {rows}, by meaning alone", rows=summary)
        explain = partial(self._explain, unit_rows(word_vectors), exact, by_passage)
        return RankedRows(self.corpus, passes[best], of_records[best], explain, where, summary)

    def _records_named(self, typed: str) -> NDArray[np.intp]:
        """Find the records whose id, or other label that differs from row to row, is the very query."""
        code = typed.strip().casefold()
        for label in self.corpus.labels.values() if _CODE.match(code) and " " not in code else ():
            if label.row_codes is not None and 2 * label.variety > self.corpus.rows.rows:
                codes = [number for number, value in enumerate(label.row_values) if value.casefold() == code]
                if codes:
                    return np.flatnonzero(np.isin(label.row_codes, codes))
        return np.empty(0, np.intp)

    def _passing(self, sought: Sought, where: Where) -> NDArray[np.intp]:
        passes = self._counted[records_where(self.corpus, where)[self._counted]] if where else self._counted
        return passes if sought.apart_from is None else passes[passes != sought.apart_from]

    def _with_other_cuts(self, sought: Sought) -> list[str]:
        """Add the words of the text that a Chinese query holds, since the query may have been cut otherwise."""
        typed, known = sought.typed, self._meanings.ids
        if not needs_segmenter(typed):
            return list(dict.fromkeys(sought.tokens))
        pieces = [typed[start : start + size] for size in (2, 3, 4) for start in range(len(typed) - size + 1)]
        pieces += [character for token in sought.tokens if token not in known for character in token]
        whole = " ".join(token for token in sought.tokens if token in known)  # 笔记本 is not about 笔记
        others = [piece for piece in pieces if piece in known and needs_segmenter(piece) and piece not in whole]
        return list(dict.fromkeys([*sought.tokens, *others]))

    def _ids_of(self, tokens: Sequence[str]) -> dict[str, int]:
        known = self._meanings.ids
        rare = [token for token in tokens if token not in known] if len(known) < len(self.corpus.counts) else []
        return {token: known[token] for token in tokens if token in known} | self.corpus.ids_by_word(rare)

    def _exact_weights(self, tokens: Sequence[str]) -> dict[int, float]:
        """Weigh the ids that are sought as they are."""
        weights = {}
        for token, number in self._ids_of(tokens).items():
            weights[number] = _EMPTY_WORD_WEIGHT if token.lower() in self._meanings.empty else 1.0
        for token in tokens:
            if token.lower() not in self._meanings.empty:
                weights |= dict.fromkeys(self._phrases_by_word.get(token, ()), 1.0)
        return weights

    def _blended_scores(self, word_vectors: Matrix, exact: dict[int, float]) -> tuple[Scores, Scores]:
        """Score each passage and each document from 0 to 1. A document has the meaning of its best passage."""
        direction = unit_rows(word_vectors.sum(axis=0, keepdims=True))[0]
        meaning = np.maximum(self._passages @ (self._meanings.vectors @ direction), 0)
        ids = list(exact)
        weights = self._rarity[ids] * list(exact.values())
        # Rows that share only "the" with the query get no high score for being the best of those.
        words_part = _WORDS_PART * max(exact.values(), default=0) ** 3
        in_passages = _to_one(self._in_passages.scores(ids, weights))
        by_passage = np.float32(1 - _WORDS_PART) * _to_one(meaning) + np.float32(words_part) * in_passages
        if not self._counts.has_long_documents:
            return by_passage, by_passage.copy()
        firsts, half = self._counts.first_passages[:-1], np.float32(words_part / 2)
        scores = by_passage - half * in_passages
        scores = np.maximum(scores[firsts], np.float32(_LATER_PASSAGE) * np.maximum.reduceat(scores, firsts))
        return by_passage, scores + half * _to_one(self._in_documents.scores(ids, weights))

    def _lift_exact_matches(self, scores: Scores, sought: Sought, passes: NDArray[np.intp]) -> None:
        """Add 1 for each code or name of the query that a document holds, and 1 if it holds the query word for word."""
        typed = " ".join(sought.typed.strip(' "“”.?!。？！').replace("*", " ").split())
        if not typed:
            return
        for token, number in self._ids_of(sought.tokens).items():
            if self._is_code_or_name(token, number, typed):
                scores[self._in_documents.holding(number)] += 1
        if len(sought.tokens) == 1 and not needs_segmenter(typed) and (ids := list(self._exact_weights(sought.tokens))):
            scores[self._in_documents.scores(ids, np.ones(len(ids))) > 0] += 1
        elif len(typed) <= MAX_SEARCH_LENGTH:
            records = self.corpus.records
            checked = passes[_highest(scores[records.documents[passes]], _CHECKED_FOR_PHRASE)].tolist()
            holding = records.documents[[record for record in checked if holds_phrase(records, record, typed)]]
            scores[np.unique(holding[holding >= 0])] += 1

    def _is_code_or_name(self, token: str, number: int, typed: str) -> bool:
        share = _CODE_SHARE if sum(map(str.isdigit, token)) > 1 else _RARE_SHARE  # "mp3" may be an everyday word
        if self._counts.holding[number] > max(share * len(self._counts.lengths), _RARE_DOCUMENTS):
            return False
        has_capital = re.search(rf"[a-z,] {re.escape(token.capitalize())}\b", typed)
        return bool(_CODE.match(token) or has_capital)

    def _explain(self, unit: Matrix, exact: dict[int, float], by_passage: Scores, document: int) -> NDArray[np.intp]:
        """Find, in a document's best passage, the words that were sought and those that mean much the same."""
        first, last = self._counts.first_passages[document : document + 2]
        passage = first + int(by_passage[first:last].argmax())
        start, stop = self._counts.passage_starts[passage : passage + 2]
        ids, meanings = self.corpus.ids[start:stop], self._meanings
        known = np.where((ids >= 0) & (ids < len(meanings.words)), ids, 0)
        likeness = (unit_rows(meanings.vectors[known]) @ unit.T).max(axis=1, initial=0)
        likeness *= (known == ids) & (meanings.weights[known] > 0)
        strengths = most_alike(likeness, _LIKE_ENOUGH, _MOST_ALIKE)
        least = max(exact.values(), default=1) if not unit.any() else 1  # empty words, only if they are all there is
        for at, number in enumerate(ids.tolist()):
            if exact.get(number, 0) >= least:
                strengths[at] = 1 + self._rarity[number]
        return telling_positions(strengths, start, _MOST_MARKED)


def _to_one(scores: Scores) -> Scores:
    return scores / (scores.max() or np.float32(1))


def _highest(scores: Scores, most: int) -> NDArray[np.intp]:
    """Return the places of the highest so many scores, best first. Of equal ones, the earlier comes first."""
    if most < len(scores):
        bar = np.partition(scores, -most)[-most]
        above = np.flatnonzero(scores > bar)
        places = np.concatenate([above, np.flatnonzero(scores == bar)[: most - len(above)]])
    else:
        places = np.arange(len(scores))
    return places[np.argsort(-scores[places], kind="stable")]


def _best_of_each_row(
    records: NDArray[np.intp], scores: Scores, rows: NDArray[np.int32]
) -> tuple[NDArray[np.intp], Scores]:
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    if not len(starts):
        return records, scores
    best = np.flatnonzero(scores == np.repeat(np.maximum.reduceat(scores, starts), np.diff(starts, append=len(rows))))
    best = best[np.diff(rows[best], prepend=-1) != 0]
    return records[best], scores[best]
