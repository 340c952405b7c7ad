"""The words of the open list, in a table with signs to click."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent

from w2v_studio.analysis.groups.label_shares import EntryRows
from w2v_studio.analysis.listing import Percent
from w2v_studio.analysis.words.suggestions import Coherence
from w2v_studio.embedding.entries import is_pattern
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.embedding.word_list import WordList
from w2v_studio.gui.views.words.cells import counted, stable
from w2v_studio.gui.widgets.table_view import YES, Cell, Contents, Flagged, Table
from w2v_studio.quality.stability import Agreement
from w2v_studio.runtime.translation import tr


class VerdictTable(Table):
    """Each row ends in signs to click. Enter stands for the tick, and Delete for the cross."""

    judged = Signal(str, bool)

    def __init__(self, *titles: str, signs: Sequence[str], name: str) -> None:
        super().__init__(*titles, *[""] * len(signs), numbers=len(titles) + len(signs) - 1, name=name, width=56)
        self._signs, self._first_sign = signs, len(titles)
        for number in range(len(signs)):
            self.fix_width(len(titles) + number, 30)
        self.clicked.connect(self._click)

    def show_words(self, length: int, cells: Callable[[int], Sequence[Cell]]) -> None:
        at, position = self.currentIndex().row(), self.verticalScrollBar().value()
        self.show_rows(length, lambda number: (*cells(number), *self._signs))
        if self.hasFocus() and at >= 0:
            self.selectRow(min(at, length - 1))
        self.verticalScrollBar().setValue(position)

    def contents(self) -> Contents:
        titles, length, cells = super().contents()
        return Contents(titles[: -len(self._signs)], length, lambda number: cells(number)[: -len(self._signs)])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        word, is_yes = self.word_at(self.currentIndex()), event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if word and ((is_yes and YES in self._signs) or event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)):
            self.judged.emit(word, is_yes)
        else:
            super().keyPressEvent(event)

    def _choose(self, index: QModelIndex) -> None:
        if index.column() < self._first_sign:
            super()._choose(index)

    def _click(self, index: QModelIndex) -> None:
        if index.column() >= self._first_sign:
            self.judged.emit(self.word_at(index), self._signs[index.column() - self._first_sign] == YES)


def member_cells(
    words: WordList,
    vocabulary: Vocabulary,
    found: Coherence,
    rows: dict[str, EntryRows],
    agreements: dict[str, Agreement],
) -> Callable[[int], Sequence[Cell]]:
    odd_one = found.odd_one_out

    def cells(number: int) -> Sequence[Cell]:
        word = words.words[number]
        entry = rows.get(word)
        count = entry.rows if entry else ""
        share = Percent(entry.share) if entry and entry.share is not None else ""
        if word not in vocabulary:
            return word if is_pattern(word) else Flagged(word, tr("no vector")), "", count, share, ""
        shown, fit, _, _ = counted(vocabulary, word, found.fits[word] if len(found.fits) > 1 else "")
        return Flagged(word, tr("odd")) if word == odd_one else shown, fit, count, share, stable(agreements.get(word))

    return cells
