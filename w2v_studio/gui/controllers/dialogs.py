"""The few questions that the window asks."""

import mimetypes
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QInputDialog, QMessageBox, QWidget

from w2v_studio.gui.state.remembered import last_folder, remember_folder
from w2v_studio.runtime.translation import tr

Button = QMessageBox.StandardButton


class Dialogs:
    """Each file dialog starts in the folder that the last one ended in."""

    def __init__(self, window: QWidget) -> None:
        self.window = window

    def save_path(self, title: str, suggested: str, kinds: Mapping[str, str]) -> Path | None:
        """Ask for a path with one of the endings of `kinds`, which has a description for each."""
        chosen = self.save_as(title, suggested, list(kinds.items()))
        return chosen[0] if chosen else None

    def save_as(self, title: str, suggested: str, kinds: Sequence[tuple[str, str]]) -> tuple[Path, int] | None:
        """Ask for a path and which of the kinds it is: the one that was chosen, unless another's ending was typed."""
        filters, endings = [f"{kind} (*{suffix})" for suffix, kind in kinds], [suffix for suffix, _ in kinds]
        start = str(last_folder() / suggested)
        name, chosen = QFileDialog.getSaveFileName(self.window, title, start, ";;".join(filters))
        if not name:
            return None
        path, kind = Path(name), filters.index(chosen) if chosen in filters else 0
        remember_folder(path.parent)
        typed = path.suffix.lower()
        if typed in endings:
            return path, kind if typed == endings[kind] else endings.index(typed)

        if typed in _OFFICE_ENDINGS or typed in mimetypes.types_map:
            path = path.with_suffix(endings[kind])
            question = tr("This cannot be saved as {typed}. Save it as {name}?", typed=typed, name=path.name)
            if self.ask(question, Button.Yes | Button.No) != Button.Yes:
                return None
        else:
            path = Path(name + endings[kind])
        # The dialog asked about replacing the name as it was typed, not about the name with its ending.
        return (path, kind) if not path.exists() or self.may_replace(path) else None

    def may_replace(self, path: Path) -> bool:
        return self.ask(tr("Replace {name}?", name=path.name), Button.Yes | Button.No) == Button.Yes

    def choose(self, question: str, answers: list[str]) -> str | None:
        """Ask for one of the answers. With only one, nothing is asked."""
        if len(answers) == 1:
            return answers[0]
        answer, is_chosen = QInputDialog.getItem(self.window, "W2V Studio", question, answers, editable=False)
        return answer if is_chosen else None

    def ask_text(self, title: str, question: str) -> str:
        text, is_given = QInputDialog.getText(self.window, title, question)
        return text.strip() if is_given else ""

    def open_paths(self, title: str) -> list[Path]:
        return _remembered(QFileDialog.getOpenFileNames(self.window, title, str(last_folder()))[0])

    def open_path(self, title: str) -> list[Path]:
        """Ask for one file. The list is empty if none was chosen."""
        return _remembered([QFileDialog.getOpenFileName(self.window, title, str(last_folder()))[0]])

    def open_folder(self, title: str) -> list[Path]:
        return _remembered([QFileDialog.getExistingDirectory(self.window, title, str(last_folder()))])

    def ask(self, question: str, answers: Button, names: Mapping[Button, str] | None = None) -> int:
        """Ask a question. `names` are texts for some of the buttons, in place of Qt's own."""
        box = QMessageBox(QMessageBox.Icon.Question, "W2V Studio", question, answers, self.window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        for answer, name in (names or {}).items():
            box.button(answer).setText(name)
        chosen = box.exec()
        box.deleteLater()
        return chosen


_OFFICE_ENDINGS = (".xlsx", ".docx", ".pptx", ".ods", ".odt")  # which Python's own table of endings lacks


def file_name_for(title: str) -> str:
    return re.sub(r"\W+", "-", title[:60].lower()).strip("-")


def save_or_cancel(dialog: QDialog) -> QDialogButtonBox:
    """Make the two buttons that end a dialog."""
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
    for button in buttons.buttons():
        button.setIcon(QIcon())
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def _remembered(names: Sequence[str]) -> list[Path]:
    paths = [Path(name) for name in names if name]
    if paths:
        remember_folder(paths[0].parent)
    return paths
