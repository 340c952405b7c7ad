"""What the window remembers from one launch to the next: recent files, its layout, and the step-through's sentences."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QMainWindow, QSplitter

from w2v_studio.corpus.sample import sample_path
from w2v_studio.corpus.sources.discovery import Input

_MOST_RECENT = 8


def recent_files() -> list[Path]:
    stored = QSettings().value("recent", [], list)
    return [Path(path) for path in stored if isinstance(path, str)] if isinstance(stored, list) else []


def remember_file(paths: Sequence[Input]) -> None:
    if len(paths) == 1 and isinstance(paths[0], Path) and paths[0] != sample_path():
        recent = dict.fromkeys([paths[0].absolute(), *recent_files()])
        QSettings().setValue("recent", [str(path) for path in recent][:_MOST_RECENT])
        remember_folder(paths[0].parent)


def forget_files() -> None:
    for key in ("recent", "folder"):
        QSettings().remove(key)


def last_folder() -> Path:
    """Return the folder that was last opened from or saved in, or else the current one."""
    stored = QSettings().value("folder", "")
    return Path(stored) if isinstance(stored, str) else Path()


def remember_folder(folder: Path) -> None:
    QSettings().setValue("folder", str(folder.absolute()))


def step_sentences() -> str:
    stored = QSettings().value("sentences", "")
    return stored if isinstance(stored, str) else ""


def remember_step_sentences(text: str) -> None:
    QSettings().setValue("sentences", text)


def remember_layout(window: QMainWindow) -> None:
    settings = QSettings()
    settings.setValue("layout/geometry", window.saveGeometry())
    for key, splitter in _splitters(window).items():
        settings.setValue(key, splitter.saveState())


def restore_layout(window: QMainWindow) -> None:
    settings = QSettings()
    restorers = {"layout/geometry": window.restoreGeometry} | {
        key: each.restoreState for key, each in _splitters(window).items()
    }
    for key, restore in restorers.items():
        if isinstance(stored := settings.value(key), QByteArray):
            restore(stored)


def _splitters(window: QMainWindow) -> dict[str, QSplitter]:
    return {f"layout/{each.objectName()}": each for each in window.findChildren(QSplitter)}
