"""The words and phrases that set a group of documents apart, and a name made of them."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Prefix

from w2v_studio.analysis.documents.counts import PASSAGE_TOKENS, some_rows
from w2v_studio.analysis.documents.space import DocumentSpace
from w2v_studio.analysis.documents.weights import HALF_WEIGHT
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.space import unit_rows
from w2v_studio.runtime.translation import tr
from w2v_studio.text.unspaced import needs_segmenter

KEPT_WORDS, NAMING_WORDS = 10, 3
_CANDIDATES = 30
_NAMED_SHARE, _STEM = 0.3, 6  # of a group's rows have a word that starts as one of its name's does
_READ_DOCUMENTS, _READ_TOKENS = 1500, 3 * PASSAGE_TOKENS  # of each, in the search for phrases
_SPELLING_DOCUMENTS, _SPELLING_BYTES = 100, 600
_WITHIN_SENTENCE = re.compile(r"(?:[^\nA-Z.!?][ ,，]|[一-鿿])\Z")  # what stands before a word that starts none
_FEWEST_ROWS = 3  # that hold a word or a phrase: a rarer one may be a person's name, and a saved file holds these words
_PHRASE_SHARE = 0.3  # of a word's uses, which a phrase must have to stand for it


def telling_words(space: DocumentSpace, documents: Rows, among: Rows | None = None) -> tuple[str, ...]:
    """List what these documents say far more than the others do, or than the others of `among`."""
    known, copies = len(space.weights), space.copies
    own = _holding(space, documents)
    everywhere = space.corpus.row_counts[:known] if among is None else _holding(space, among)
    candidates = np.flatnonzero(own >= min(_FEWEST_ROWS, max(float(own.max(initial=0)), 2)))
    own, everywhere = own[candidates], everywhere[candidates]
    centre = unit_rows(space.vectors[documents].sum(axis=0, keepdims=True))[0]
    likeness = np.maximum(unit_rows(space.word_vectors[candidates]) @ centre, 0.05)
    # Common words are not to count for less here, so that part of their weights is undone.
    kind = space.weights[candidates] * (1 + space.corpus.counts[candidates] / space.corpus.token_count / HALF_WEIGHT)
    coverage, precision = own / max(float(copies[documents].sum()), 1), own / (everywhere + 2)
    scores = kind**1.5 * coverage**0.7 * precision**0.6 * likeness**0.5
    best = candidates[np.argsort(-scores, kind="stable")[:_CANDIDATES]]

    tokens, terms, used = _tokens_of(space, documents), list[str](), list[str]()
    for number in best.tolist():
        if len(terms) < KEPT_WORDS and not _is_among(space.meanings.words[number], used):
            words = [space.meanings.words[each] for each in _usual_phrase(space, tokens, number)]
            if any(_is_among(word, used) for word in words):
                words = [space.meanings.words[number]]
            terms.append(" ".join(words).replace("_", " "))
            used += [part for word in words for part in word.split("_")]
    return _as_written(space, documents, terms)


def _as_written(space: DocumentSpace, documents: Rows, terms: list[str]) -> tuple[str, ...]:
    """Give each term the capitals that it mostly has within these documents' sentences, as in "Windows XP"."""
    records = space.corpus.records
    spans = map(records.span, records.of_documents[documents[some_rows(len(documents), _SPELLING_DOCUMENTS)]].tolist())
    text = "\n".join(records.between(start, min(stop, start + _SPELLING_BYTES)) for start, stop in spans)
    written = []
    for term in terms:
        places = re.finditer(rf"(?i:{re.escape(term)})(?![a-zA-Z])", text) if term.upper() != term else ()
        forms = Counter(
            found[0] for found in places if _WITHIN_SENTENCE.search(text, max(found.start() - 2, 0), found.start())
        )
        written.append(forms.most_common(1)[0][0] if forms else term)
    return tuple(written)


def name_from(terms: Sequence[str], taken: Collection[str]) -> str:
    """Name a theme after its first terms. No two themes have one name, so that an exported table tells them apart."""
    shown = [term.replace(" ", "") if needs_segmenter(term) else term for term in terms]
    name = ("、" if any(map(needs_segmenter, shown[:NAMING_WORDS])) else ", ").join(shown[:NAMING_WORDS])
    if name[:2].islower():  # "iPod" stays as it is
        name = name[0].upper() + name[1:]
    return unused_name(name or tr("Theme"), taken)


def name_of_group(space: DocumentSpace, documents: Rows, terms: Sequence[str], taken: Collection[str]) -> str:
    """Name a group that was found. If few of its rows have the words of its name, the name says that it is mixed."""
    stems = tuple({word[:_STEM] for word in space.corpus.rule.normalise(" ".join(terms[:NAMING_WORDS])).split()})
    rows = space.rows[documents[some_rows(len(documents), _READ_DOCUMENTS)]]
    is_naming = np.zeros(rows.shape[1], np.float32)
    is_naming[[number for number in np.unique(rows.indices) if space.meanings.words[number].startswith(stems)]] = 1
    if len(documents) and np.mean(rows @ is_naming > 0) < _NAMED_SHARE:
        return unused_name(tr("Mixed: {name}", name=name_from(terms, ())), taken)
    return name_from(terms, taken)


def is_named_after(name: str, terms: Sequence[str]) -> bool:
    """Say whether a name is one that these terms gave, and not the user's."""
    return name in (name_from(terms, ()), tr("Mixed: {name}", name=name_from(terms, ())))


def unused_name(name: str, taken: Collection[str]) -> str:
    folded = {each.casefold() for each in (*taken, tr("Other"))}
    numbered = (name, *(f"{name} {number}" for number in range(2, len(folded) + 2)))
    return next(each for each in numbered if each.casefold() not in folded)


def _holding(space: DocumentSpace, documents: Rows) -> NDArray[np.number]:
    """Count, for each word that has a weight, the rows of these documents that hold it."""
    rows = space.rows[documents]
    copies = np.repeat(space.copies[documents], np.diff(rows.indptr))
    return np.bincount(rows.indices, copies, len(space.weights))


def _tokens_of(space: DocumentSpace, documents: Rows) -> NDArray[np.int32]:
    """Return the first ids of some of the documents, with -1 around each."""
    documents = documents[some_rows(len(documents), _READ_DOCUMENTS)]
    lengths = np.minimum(space.meanings.counts.lengths[documents], _READ_TOKENS) + 1
    within = np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    return np.append(space.corpus.ids[np.repeat(space.corpus.boundaries[documents], lengths) + within], np.int32(-1))


def _usual_phrase(space: DocumentSpace, tokens: NDArray[np.int32], number: int) -> list[int]:
    """Return the ids of the pair of words in which this one mostly stands, or its own."""
    places = np.flatnonzero(tokens == number)
    best, most = [number], max(_PHRASE_SHARE * len(places), _FEWEST_ROWS) - 0.5
    for side in (1, -1):
        beside = tokens[places + side]
        beside = beside[(beside >= 0) & (beside < len(space.weights)) & (beside != number)]
        seen = np.bincount(beside[space.weights[beside] > 0], minlength=1)
        if seen.max() > most:
            other, most = int(seen.argmax()), int(seen.max())
            best = [number, other] if side == 1 else [other, number]
    return best


def _is_among(word: str, others: Collection[str]) -> bool:
    """Say whether a word is one of the others, or another form of one."""
    for other in others:
        shorter, shared = min(len(word), len(other)), Prefix.similarity(word, other)
        if needs_segmenter(word):
            if word in other or other in word:
                return True
        elif (
            word == other
            or shared >= min(max(shorter - 1, 4), 7)
            or max(word, other, key=len) in _plurals(min(word, other, key=len))
        ):
            return True
    return False


def _plurals(word: str) -> tuple[str, ...]:
    return f"{word}s", f"{word}es", f"{word}'s"
