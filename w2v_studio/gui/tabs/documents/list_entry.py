"""Naming and deleting the open word list, and putting entries into lists."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from w2v_studio.corpus.word_lists import load_word_list, parse_word_list
from w2v_studio.embedding.entries import parse_entries
from w2v_studio.embedding.word_list import WordList
from w2v_studio.gui.controllers.dialogs import Button, Dialogs
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.widgets.basics import column, row, tool, tooltip
from w2v_studio.runtime.translation import tr, trn
from w2v_studio.workflows.word_lists import WordLists

_ENTRY_TIP = tr(
    "Press Enter to add them. A star stands for any letters. Words in double quotes, or between commas, are found "
    "only side by side. “battery AND charger” needs both, and “NOT refund” keeps rows out of the list."
)


class _Entry(QLineEdit):
    """The box for new entries. While it is empty, it leaves the keys for Undo and Redo to the lists."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and not self.text():
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                return False
        return super().event(event)


class ListEntry(QWidget):
    def __init__(self, studio: Studio, dialogs: Dialogs) -> None:
        super().__init__()
        self._studio, self._dialogs = studio, dialogs
        self.name = QLineEdit(placeholderText=tr("No list yet"))
        self.name.setProperty("role", "name")
        self.name.setAccessibleName(tr("Word list"))
        self.name.setToolTip(tooltip(tr("Type here to rename it.")))
        self.delete = tool("trash-can-outline", tr("Delete this list"), self._delete)
        self.entry = _Entry(placeholderText=tr('Add words, install* or "easy to use"'))
        self.entry.setToolTip(tooltip(_ENTRY_TIP))
        self.entry.setAccessibleName(tr("Add words"))
        self.paste = tool("content-paste", tr("Paste words. A column of a spreadsheet will do."), self._paste)
        self.setLayout(
            column(row(self.name, self.delete, spacing=1), row(self.entry, self.paste, spacing=1), spacing=5)
        )

        self.name.editingFinished.connect(lambda: self._lists.rename(self.name.text()))
        self.entry.returnPressed.connect(self._enter)
        studio.state.lists_changed.connect(self._show)
        self._show()

    @property
    def _lists(self) -> WordLists:
        return self._studio.state.lists

    def _show(self) -> None:
        current = self._lists.current
        if not self.name.isModified() or not self.name.hasFocus():  # themes may arrive while a name is typed
            self.name.setText(current.name if current else "")
        for widget in (self.name, self.delete):
            widget.setEnabled(current is not None)

    def _delete(self) -> None:
        current = self._lists.current
        assert current
        question = trn(
            "Delete the list “{name}”, of {count:,} word?",
            "Delete the list “{name}”, of {count:,} words?",
            len(current.words),
            name=current.name,
        )
        if not current.words or self._dialogs.ask(question, Button.Yes | Button.No) == Button.Yes:
            self._lists.delete()

    def _enter(self) -> None:
        typed = self.entry.text()

        def take(entries: Sequence[str]) -> None:
            self._lists.add(entries)
            if self.entry.text().startswith(typed):  # a refusal leaves it there to be mended
                self.entry.setText(self.entry.text().removeprefix(typed))

        self._resolve(lambda: [typed], take)

    def _paste(self) -> None:
        self._resolve(partial(parse_word_list, QApplication.clipboard().text()), self._lists.add)

    def load(self) -> None:
        for path in self._dialogs.open_paths(tr("Choose lists of words")):
            self.load_file(path)

    def load_file(self, path: Path) -> None:
        self._resolve(partial(load_word_list, path), partial(self._lists.create, path.stem))

    def _resolve(self, entries: Callable[[], Sequence[str]], take: Callable[[Sequence[str]], None]) -> None:
        space = self._studio.state.space
        assert space

        def work(job: Job) -> Sequence[str]:
            lines = WordList("", tuple(entries())).words  # which refuses too long a list
            given = lines[0] if len(lines) == 1 else lines
            return WordList("", tuple(parse_entries(given, space.vocabulary, self._studio.tasks.cut, job.report))).words

        self._studio.jobs.submit_apart(Job(work, take, title=tr("Looking up the words"), valid_for="project"))
