"""From the paths that the user gave to the files to read."""

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import IO

from w2v_studio.corpus.sample import SAMPLE_NAME, sample_path
from w2v_studio.errors import CorpusError
from w2v_studio.runtime.files import PathLike

MAX_FILES = 1_000_000

_SYSTEM_NAMES = {"__macosx", "__pycache__", "node_modules", "thumbs.db", "desktop.ini"}
_NOT_PROSE = set(
    ".png .jpg .jpeg .gif .bmp .tif .tiff .webp .heic .ico .svg .mp3 .wav .m4a .mp4 .mov .avi .ttf .otf .woff "
    ".woff2 .exe .dll .so .pyc .css .js .py .ipynb .sh .bat .ini .lnk .url .tmp .bak .w2vs .npz .vec".split()
)


@dataclass(frozen=True)
class Pasted:
    text: str = field(repr=False)


Input = PathLike | Pasted
PASTED_NAME = "Pasted text"


@dataclass(frozen=True)
class Found:
    path: Path
    name: str  # from the folder that the user chose
    size: int = 0
    skipped: str = ""
    content: bytes | None = field(default=None, repr=False)  # of pasted text, which has no file

    def open(self) -> IO[bytes]:
        return self.path.open("rb") if self.content is None else io.BytesIO(self.content)


def discover(inputs: Iterable[Input]) -> list[Found]:
    """Every file once, in a fixed order. A file that the user named is never taken for clutter."""
    found: dict[str, Found] = {}
    for given in inputs:
        if isinstance(given, Pasted):
            content = given.text.encode("utf-8-sig", "replace")
            found[f"pasted {len(found)}"] = Found(Path(PASTED_NAME), PASTED_NAME, len(content), content=content)
            continue
        path = Path(given).expanduser()
        if not os.fspath(given) or not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on long names)
            raise CorpusError(f"There is no file or folder at {os.fspath(given)[:300]!r}.")
        path = Path(os.path.abspath(path))  # noqa: PTH100 (resolving would rename a link)
        for file in _walk(path, path.name, set()) if path.is_dir() else [_describe(path, path.name)]:
            found.setdefault(os.path.realpath(file.path), file)
            if len(found) > MAX_FILES:
                raise CorpusError(f"{given} holds more than {MAX_FILES:,} files, which is the limit.")
    return list(found.values())


def corpus_name(inputs: Sequence[Input]) -> str:
    first = Path(PASTED_NAME if isinstance(inputs[0], Pasted) else os.path.abspath(inputs[0]))  # noqa: PTH100
    name = SAMPLE_NAME if first == sample_path() else _printable(first.name)
    return name if len(inputs) == 1 else f"{name} and {len(inputs) - 1:,} more"


def clutter(name: str) -> str:
    """Why a file or folder that the user did not name is no text of theirs, or nothing if it may be."""
    if name.startswith((".", "~$")) or name.lower() in _SYSTEM_NAMES:
        return "hidden or made by the system"
    return "not a text document" if PurePath(name).suffix.lower() in _NOT_PROSE else ""


def _walk(folder: Path, name: str, visited: set[str]) -> Iterator[Found]:
    waiting = [(folder, name)]
    while waiting:
        folder, name = waiting.pop()
        if (real := os.path.realpath(folder)) in visited:
            continue  # a link back to a folder that is read anyway
        visited.add(real)
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            yield Found(folder, _printable(name), skipped=str(error.strerror).lower())
            continue
        folders = []
        for entry in entries:
            path, inner = Path(entry.path), f"{name}/{entry.name}"
            if reason := clutter(entry.name):
                yield Found(path, _printable(inner), skipped=reason)
            elif os.path.isdir(path):  # noqa: PTH112 (never raises)
                folders.append((path, inner))
            else:
                yield _describe(path, inner)
        waiting += reversed(folders)


def _describe(path: Path, name: str) -> Found:
    name = _printable(name)
    try:
        size = path.stat().st_size
    except OSError as error:
        return Found(path, name, skipped=str(error.strerror).lower())
    return Found(path, name, size, "" if path.is_file() else "not a regular file")


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()
