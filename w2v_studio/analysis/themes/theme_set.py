"""Themes as a project keeps them. They hold no vector, and so outlive the model that they were found with."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from w2v_studio.corpus.text_hashes import SealedHashes

OTHER = 0  # the number that stands for no theme
MOST_THEMES = 200
THEMES_OF_A_ROW = 3  # at most, with its main one

Numbers = NDArray[np.int32]
# A theme is proposed if it was found among rows that were added, and is the user's own once they have changed it.
Standing = Literal["found", "proposed", "own"]


@dataclass(frozen=True)
class Theme:
    number: int  # from 1; it stays the same through all edits
    name: str
    words: tuple[str, ...]  # its distinctive words and phrases, the most telling first
    steadiness: float | None = None  # None: the user made it, and no resample could find it
    standing: Standing = "found"


@dataclass(frozen=True)
class ThemeSet:
    """Each array has an entry for each distinct text. Entries are only ever added, so their places stay the same."""

    themes: tuple[Theme, ...]
    texts: SealedHashes = field(compare=False, repr=False)
    numbers: Numbers = field(compare=False, repr=False)  # the main theme's first, then the others', then OTHER
    is_accepted: NDArray[np.bool_] = field(compare=False, repr=False)  # the user chose its main theme
    rejections: frozenset[tuple[int, int]] = frozenset()  # an entry, and a theme that the user said it does not have
    is_edited: bool = False
    is_chance: bool = False  # the text's words keep no company
    revision: str = field(default_factory=lambda: secrets.token_hex(8))  # it stands for the arrays in comparisons

    def changed(self, **changes: Any) -> ThemeSet:
        return replace(self, revision=secrets.token_hex(8), **changes)

    def with_number(self, number: int) -> Theme | None:
        return next((theme for theme in self.themes if theme.number == number), None)

    def places(self, numbers: Numbers) -> NDArray[np.intp]:
        """Return the place of each number's theme among the themes, from 1. That of OTHER is 0."""
        known = np.array([OTHER, *(theme.number for theme in self.themes)])
        order = np.argsort(known)
        return order[np.searchsorted(known[order], numbers)]

    @property
    def next_number(self) -> int:
        return 1 + max([0, *(theme.number for theme in self.themes), *(number for _, number in self.rejections)])
