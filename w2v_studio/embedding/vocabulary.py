"""The words that have vectors, and what is remembered of those that have none."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from xxhash import xxh3_64_intdigest

from w2v_studio.text.rule import TokenRule

UNKNOWN = "<unk>"


class RareWords:
    """The counts of the words left out, by hash: a saved model does not list the names and ids among them."""

    def __init__(self, hashes: Callable[[], NDArray[np.uint64]], counts: NDArray[np.int64]) -> None:
        self._make_hashes = hashes  # on first need, since there may be millions
        self.counts = counts

    @classmethod
    def of(cls, encoded_words: Callable[[], Iterable[bytes]], counts: ArrayLike) -> "RareWords":
        def hashes() -> NDArray[np.uint64]:
            return np.fromiter((xxh3_64_intdigest(word) for word in encoded_words()), np.uint64)

        return cls(hashes, np.asarray(counts, np.int64))

    @cached_property
    def hashes(self) -> NDArray[np.uint64]:
        return self._make_hashes()

    def __reduce__(self) -> tuple[Any, ...]:
        return RareWords, (partial(np.asarray, self.hashes), self.counts)  # so that joblib can carry a model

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
    documents: NDArray[np.int64] | None = field(default=None, repr=False)  # that hold each word; 0 is not known

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.rows

    @property
    def tokens(self) -> int:
        """Of the text, rare words too."""
        return int(self.counts[: len(self) - self.has_unknown].sum() + self.rare.counts.sum())

    def words_seen(self, times: int) -> int:
        """How many words are seen at least so many times: they are the first. All, if their counts are not known."""
        counts = self.counts[: len(self) - self.has_unknown]
        return (
            len(self)
            if times <= counts[-1] or not counts[0]
            else len(counts) - int(np.searchsorted(counts[::-1], times))
        )

    def rows_of(self, words: Iterable[str]) -> NDArray[np.intp]:
        """The rows of those words that it has."""
        return np.array([self.rows[word] for word in words if word in self.rows], np.intp)

    def in_any_case(self, text: str) -> str | None:
        """The first word that differs from it only in letter case or in its kind of spaces."""
        return self._by_plain_spelling.get(_plain(text))

    @cached_property
    def _by_plain_spelling(self) -> dict[str, str]:
        return {_plain(word): word for word in reversed(self.words)}

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}


def _plain(word: str) -> str:
    return " ".join(word.casefold().split())
