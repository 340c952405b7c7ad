"""From a token back to its place in the text as it was written.

The cache keeps no offset for each token, which would double it. A token's place is estimated from the lengths of
those before it, and is then the nearby spelling of it that has the right words on either side.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.text.patterns import RESPELT, cleaned, is_within_word
from w2v_studio.text.rule import TokenRule

SIDE = 160  # characters kept on each side of a match
_REACHES = (1 << 10, 1 << 13, 1 << 17)  # bytes searched on each side of the estimate
_CONTEXT = 3  # tokens compared on each side
_WIDEST_GAP = 24  # characters between the words of a phrase
_RESPELT_OR_WORD = regex.compile(rf"[a-zA-Z][a-zA-Z0-9_'’-]*|{RESPELT.pattern}")
_NOT_WORD = regex.compile(r"[\W_]+")


class Excerpt(NamedTuple):
    before: str
    match: str
    after: str

    @classmethod
    def of(cls, text: str, start: int, stop: int) -> Excerpt:
        parts = text[max(start - SIDE, 0) : start], text[start:stop], text[stop : stop + SIDE]
        before, match, after = (regex.sub(r"[\s\x00-\x1f]+", " ", part, concurrent=False) for part in parts)
        opening, closing = "…" if start > SIDE else "", "…" if len(text) > stop + SIDE else ""
        return cls(opening + before.lstrip(), match, after.rstrip() + closing)


class _Folded:
    """A text as the token rule spells it, with the way back to each character's place in the original."""

    def __init__(self, text: str, rule: TokenRule) -> None:
        pieces: list[str] = []
        self.starts: list[int] = []
        self.stops: list[int] = []
        done, respelt_pieces = 0, _RESPELT_OR_WORD if rule.fold_forms else RESPELT
        for start, stop in [
            *(each.span() for each in respelt_pieces.finditer(text, concurrent=False)),
            (len(text), len(text)),
        ]:
            odd = text[start:stop]
            respelt = rule.normalise(cleaned(odd) if rule.tokenizer == "words" else odd)
            pieces += [rule.normalise(text[done:start]), respelt]
            self.starts += [*range(done, start), *[start] * len(respelt)]
            self.stops += [*range(done + 1, start + 1), *[stop] * len(respelt)]
            done = stop
        self.text = _one_lower_case("".join(pieces))


def _one_lower_case(text: str) -> str:
    """Spell alike the lower-case letters that one capital can become, going by its neighbours or its language."""
    return text.replace("ς", "σ").replace("ı", "i")


class Aligner:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._word = lru_cache(None)(lambda number: _one_lower_case(corpus.word(number)))
        self._shares = lru_cache(1)(self._shares_of)

    def excerpt(self, position: int, record: int) -> Excerpt:
        """Show a token of a record's document in that record. If it cannot be found, the excerpt is made of tokens."""
        corpus, records = self._corpus, self._corpus.records
        document = int(records.documents[record])
        first, last = corpus.boundaries[document] + 1, corpus.boundaries[document + 1]
        start, stop = records.span(record)
        estimate = start + int(self._shares(document)[position - first] * (stop - start))
        word = self._word(int(corpus.ids[position]))
        before = _letters_only("".join(self._words(max(first, position - _CONTEXT), position)))
        after = _letters_only("".join(self._words(position + 1, min(last, position + 1 + _CONTEXT))))
        for reach in _REACHES:
            low, high = max(start, estimate - reach), min(stop, estimate + reach)
            text, expected = records.between(low, high), len(records.between(low, estimate))
            folded = _Folded(text, corpus.rule)
            found = [
                (_agreement(folded.text, span, before, after), -abs(folded.starts[span[0]] - expected), span)
                for span in _spans(folded.text, word)
            ]
            is_last = reach == _REACHES[-1] or (low, high) == (start, stop)
            if found and (is_last or max(found)[0] == len(before) + len(after)):
                begin, end = max(found)[2]
                return Excerpt.of(text, folded.starts[begin], folded.stops[end - 1])
            if is_last:
                break
        left, right = (
            self._words(max(first, position - 20), position),
            self._words(position + 1, min(last, position + 21)),
        )
        return Excerpt(" ".join([*left, ""]), corpus.word(corpus.ids[position]), " ".join(["", *right]))

    def _words(self, start: int, stop: int) -> list[str]:
        return list(map(self._word, self._corpus.ids[start:stop].tolist()))

    def _shares_of(self, document: int) -> NDArray[np.float64]:
        """Return how far into its document each token starts, from 0 to 1."""
        corpus = self._corpus
        sizes = corpus.spellings.sizes(corpus.ids[corpus.boundaries[document] + 1 : corpus.boundaries[document + 1]])
        ends = np.cumsum(sizes)
        return (ends - sizes) / ends[-1]


def marks_in(text: str, words: Iterable[str], rule: TokenRule) -> list[tuple[int, int]]:
    """Find where these tokens stand in a short text, in order and with no overlaps."""
    folded, marks = _Folded(text, rule), list[tuple[int, int]]()
    for begin, end in sorted(span for word in words for span in _spans(folded.text, _one_lower_case(word))):
        start, stop = folded.starts[begin], folded.stops[end - 1]
        if marks and start <= marks[-1][1]:
            marks[-1] = marks[-1][0], max(stop, marks[-1][1])
        else:
            marks.append((start, stop))
    return marks


def _spans(folded: str, word: str) -> Iterator[tuple[int, int]]:
    """Yield the places where the word is spelt, and is not part of a longer one.

    A phrase's underscore stands for what was between.
    """
    head, *rest = word.split("_") if word.strip("_") == word else [word]
    start = folded.find(head)
    while start >= 0:
        stop = start + len(head)
        for part in rest:
            following = folded.find(part, stop, stop + len(part) + _WIDEST_GAP) if stop else -1
            stop = following + len(part) if following >= 0 else 0
        if stop and not is_within_word(folded, start) and not is_within_word(folded, stop):
            yield start, stop
        start = folded.find(head, start + 1)


def _agreement(folded: str, span: tuple[int, int], before: str, after: str) -> int:
    """Count the letters next to the span that are those of the tokens next to the one that is sought."""
    from rapidfuzz.distance import Postfix, Prefix  # slow to import

    left = _letters_only(folded[max(span[0] - 2 * len(before) - 8, 0) : span[0]])
    right = _letters_only(folded[span[1] : span[1] + 2 * len(after) + 8])
    return Postfix.similarity(left, before) + Prefix.similarity(right, after)


def _letters_only(text: str) -> str:
    return _NOT_WORD.sub("", text, concurrent=False)
