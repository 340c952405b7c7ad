"""General knowledge: vectors from outside the user's text, which help where that is too small to teach the language.

They are never part of an `Embedding`, so they cannot enter a claim about the text itself.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.space import standardised
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.runtime.translation import tr
from w2v_studio.text.function_words import is_english

HELPS_BELOW = 300_000  # tokens; docs/performance.md has the measurement
MOST_WORDS = 50_000  # of a vocabulary, that are looked up
_TRUST_BY_PIECES = np.array([0, 1, 0.7, 0.4], np.float32)  # a word of many pieces is known only by its spelling


@dataclass(frozen=True, eq=False)
class AddedVectors:
    """The part of a user's file of vectors that a project keeps."""

    name: str
    words: list[str] = field(repr=False)
    vectors: Matrix = field(repr=False)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def rows_of(self, words: Sequence[str]) -> NDArray[np.intp]:
        """Return each word's row, or -1."""
        return np.array([self._rows.get(word, -1) for word in words], np.intp)


@dataclass(frozen=True)
class Knowledge:
    """A project's choice of general knowledge."""

    is_on: bool | None = None  # None: where it helps
    added: AddedVectors | None = None  # in place of the built-in English

    def source(self, vocabulary: Vocabulary) -> str:
        """Name what it has for a vocabulary's language, or nothing."""
        if self.added:
            return self.added.name
        return tr("General English") if is_english(vocabulary.words, vocabulary.rule.stop_words) else ""

    def helps_documents(self, vocabulary: Vocabulary) -> bool:
        """Say whether search and themes use it. They gain from it at any size of text."""
        return self.is_on is not False and bool(self.source(vocabulary))

    def is_used(self, vocabulary: Vocabulary) -> bool:
        """Say whether the suggestions for a word list use it."""
        if not self.helps_documents(vocabulary):
            return False
        return bool(self.is_on or self.added) or 0 < vocabulary.tokens < HELPS_BELOW


class GeneralVectors(NamedTuple):
    """What general knowledge says of a vocabulary's first words."""

    unit: Matrix
    trust: NDArray[np.float32]  # from 0, for a word that it lacks, to 1

    @classmethod
    def of_pieces(cls, vectors: Matrix, pieces: NDArray[np.intp]) -> GeneralVectors:
        return cls(standardised(vectors), _TRUST_BY_PIECES[np.minimum(pieces, len(_TRUST_BY_PIECES) - 1)])

    @classmethod
    def of_added(cls, added: AddedVectors, words: Sequence[str]) -> GeneralVectors:
        rows = added.rows_of(words)
        return cls(standardised(added.vectors)[rows], (rows >= 0).astype(np.float32))
