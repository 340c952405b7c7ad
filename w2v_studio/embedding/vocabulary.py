"""The words that have vectors, and what is remembered of those that have none."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from xxhash import xxh3_64_intdigest

from w2v_studio.text.rule import TokenRule

UNKNOWN = "<unk>"


class RareWords:
    """The words that were left out. A saved file holds only their totals, since they may be names or numbers."""

    def __init__(self, hashes: Callable[[], NDArray[np.uint64]], counts: NDArray[np.int64]) -> None:
        self._make_hashes = hashes  # on first need, since there may be millions
        self.counts = counts
        self.tokens = int(counts.sum())
        self.highest = int(counts.max(initial=0))  # the count of the commonest of them

    @classmethod
    def unlisted(cls, tokens: int, highest: int) -> RareWords:
        rare = cls.of(tuple, ())
        rare.tokens, rare.highest = tokens, highest
        return rare

    @classmethod
    def of(cls, encoded_words: Callable[[], Iterable[bytes]], counts: ArrayLike) -> RareWords:
        def hashes() -> NDArray[np.uint64]:
            return np.fromiter((xxh3_64_intdigest(word) for word in encoded_words()), np.uint64)

        return cls(hashes, np.asarray(counts, np.int64))

    @cached_property
    def hashes(self) -> NDArray[np.uint64]:
        return self._make_hashes()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"hashes": self.hashes, "_make_hashes": None}  # so that joblib can carry a model

    def joined(self, other: RareWords) -> RareWords:
        both = RareWords(lambda: np.append(self.hashes, other.hashes), np.append(self.counts, other.counts))
        both.tokens, both.highest = self.tokens + other.tokens, max(self.highest, other.highest)
        return both

    def list_from(self, other: RareWords) -> None:
        """Take the words' own counts from the text, once that is at hand again."""
        self._make_hashes, self.counts = lambda: other.hashes, other.counts
        vars(self).pop("hashes", None)

    def count(self, word: str) -> int:
        return int(self.counts[self.hashes == xxh3_64_intdigest(word.encode(errors="replace"))].sum())


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Words by falling count. A word's position is its row in every matrix."""

    words: list[str] = field(repr=False)
    counts: NDArray[np.int64] = field(repr=False)
    rule: TokenRule = field(default_factory=TokenRule)  # how the words were cut; queries are cut alike
    min_count: int = 1
    rare: RareWords = field(default=RareWords.of(tuple, ()), repr=False)
    has_unknown: bool = False  # the last row is UNKNOWN, which stands for all the rare words
    documents: NDArray[np.int64] | None = field(default=None, repr=False)  # rows that hold each word; 0 is not known

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.rows

    @property
    def real_words(self) -> int:
        """The number of its words, without the last row if that stands for all the rare ones."""
        return len(self) - 1 if self.has_unknown else len(self)

    @property
    def tokens(self) -> int:
        """The number of tokens in the text, those of rare words too."""
        return int(self.counts[: self.real_words].sum()) + self.rare.tokens

    def words_seen(self, times: int) -> int:
        """Count the words that are seen at least so many times, which are the first.

        All count if their counts are not known.
        """
        counts = self.counts[: self.real_words]
        if times <= counts[-1] or not counts[0]:
            return len(self)
        return len(counts) - int(np.searchsorted(counts[::-1], times))

    def rows_of(self, words: Iterable[str]) -> NDArray[np.intp]:
        """Return the rows of those words that it has."""
        return np.array([self.rows[word] for word in words if word in self.rows], np.intp)

    def with_phrases(self, tokens: Iterable[str]) -> list[str]:
        """Join the pairs of tokens that it has as phrases."""
        words: list[str] = []
        for token in tokens:
            if words and f"{words[-1]}_{token}" in self:
                words[-1] += f"_{token}"
            else:
                words.append(token)
        return words

    def in_any_case(self, text: str) -> str | None:
        """Find the first word that differs from a text only in letter case or in its kind of spaces."""
        return self._by_plain_spelling.get(_plain(text))

    @cached_property
    def _by_plain_spelling(self) -> dict[str, str]:
        return {_plain(word): word for word in reversed(self.words)}

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}


def _plain(word: str) -> str:
    return " ".join(word.casefold().split())
