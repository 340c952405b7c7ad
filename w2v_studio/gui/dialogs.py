"""The few questions that the window asks."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

Button = QMessageBox.StandardButton


class Dialogs:
    def __init__(self, window: QWidget) -> None:
        self._window = window

    def save_path(self, title: str, suggested: str, kinds: Mapping[str, str]) -> Path | None:
        """`kinds` are endings, each with its description. The path has one of them."""
        filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
        name, chosen = QFileDialog.getSaveFileName(self._window, title, suggested, ";;".join(filters))
        if not name or Path(name).suffix.lower() in kinds:
            return Path(name) if name else None
        # The dialog asked about replacing the name as it was typed, not about the name with its ending.
        path = Path(name + filters.get(chosen, next(iter(kinds))))
        keep = path.exists() and self.ask(f"Replace {path.name}?", Button.Yes | Button.No) != Button.Yes
        return None if keep else path

    def open_paths(self, title: str) -> list[Path]:
        return [Path(name) for name in QFileDialog.getOpenFileNames(self._window, title)[0]]

    def ask(self, question: str, answers: Button) -> int:
        box = QMessageBox(QMessageBox.Icon.Question, "W2V Studio", question, answers, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        answer = box.exec()
        box.deleteLater()
        return answer
