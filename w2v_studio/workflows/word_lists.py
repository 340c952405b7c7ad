"""A project's word lists, themes and scales: which list is open, and every edit, with one history for undo."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from w2v_studio.analysis.themes.theme_set import ThemeSet
from w2v_studio.embedding.scale import Scale
from w2v_studio.embedding.word_list import WordList, tidy_name

MOST_UNDONE = 200  # edits


class _Version(NamedTuple):
    lists: tuple[WordList, ...]
    open_list: int
    themes: ThemeSet | None
    scales: tuple[Scale, ...]


class WordLists:
    def __init__(
        self,
        lists: Sequence[WordList],
        on_change: Callable[[], object],
        themes: ThemeSet | None = None,
        scales: Sequence[Scale] = (),
    ) -> None:
        self.all, self.index, self.themes = tuple(lists), 0, themes
        self.scales = tuple(scales)
        self._on_change = on_change
        self._past: list[_Version] = []
        self._undone: list[_Version] = []

    @property
    def current(self) -> WordList | None:
        return self.all[self.index] if self.all else None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def open(self, index: int) -> None:
        self._show(self._version._replace(open_list=index))

    def replace_all(self, lists: Sequence[WordList], index: int = 0) -> None:
        """Edit the lists. Every other edit of them goes through this one."""
        if tuple(lists) != self.all:
            self._edit(self._version._replace(lists=tuple(lists), open_list=index))

    def edit_themes(self, themes: ThemeSet) -> None:
        if themes != self.themes:
            self._edit(self._version._replace(themes=themes))

    def set_scales(self, scales: Iterable[Scale]) -> None:
        if (scales := tuple(scales)) != self.scales:
            self._edit(self._version._replace(scales=scales))

    def keep_scale(self, scale: Scale, in_place_of: str | None = None) -> Scale:
        """Add a scale, or put it in the place of the one of that name. Return it, under a name that no other has."""
        others = [each.name for each in self.scales if each.name != in_place_of]
        scale = replace(scale, name=_unused(scale.name, others))
        changed = [scale if each.name == in_place_of else each for each in self.scales]
        self.set_scales(changed if len(others) < len(changed) else [*changed, scale])
        return scale

    def settle_themes(self, themes: ThemeSet) -> None:
        """Take themes that were found, or carried on to new rows, unasked. That is no edit, and cannot be undone."""
        if themes != self.themes and (themes.themes or themes.is_edited):
            for versions in (self._past, self._undone):
                versions[:] = [
                    each._replace(themes=themes) if each.themes == self.themes else each for each in versions
                ]
            self._show(self._version._replace(themes=themes))

    def create(self, name: str, words: Iterable[str] = ()) -> None:
        self.replace_all([*self.all, WordList(self._unused(name), tuple(words))], len(self.all))

    def update(self, changed: WordList) -> None:
        """Put a list in place of the open one."""
        self.replace_all([*self.all[: self.index], changed, *self.all[self.index + 1 :]], self.index)

    def add(self, words: Sequence[str]) -> None:
        """Add words to the open list, or to a new one that is named after the first."""
        if self.current:
            self.update(self.current.accepting(words))
        elif words:
            self.create(words[0].strip('"'), words)

    def reject(self, word: str) -> None:
        """Take a word out of the open list, and never suggest it for that again."""
        if self.current:
            self.update(self.current.rejecting(word))

    def rename(self, name: str) -> None:
        if self.current and name.strip() and tidy_name(name) != tidy_name(self.current.name):
            self.update(replace(self.current, name=self._unused(name)))

    def delete(self) -> None:
        self.replace_all([*self.all[: self.index], *self.all[self.index + 1 :]], self.index)

    def undo(self) -> None:
        if self._past:
            self._undone.append(self._version)
            self._show(self._past.pop())

    def redo(self) -> None:
        if self._undone:
            self._past.append(self._version)
            self._show(self._undone.pop())

    @property
    def _version(self) -> _Version:
        return _Version(self.all, self.index, self.themes, self.scales)

    def _edit(self, version: _Version) -> None:
        self._past, self._undone = [*self._past, self._version][-MOST_UNDONE:], []
        self._show(version)

    def _show(self, version: _Version) -> None:
        self.themes, self.scales = version.themes, version.scales
        self.all, self.index = version.lists, max(min(version.open_list, len(version.lists) - 1), 0)
        self._on_change()

    def _unused(self, name: str) -> str:
        return _unused(name, {each.name for each in self.all})


def _unused(name: str, taken: Collection[str]) -> str:
    name = tidy_name(name)
    numbered = (f"{name} {number}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)
