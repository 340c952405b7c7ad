"""Writing a space in other tools' formats."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, Literal, get_args

import numpy as np

from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.space import Space
from w2v_studio.errors import StorageError
from w2v_studio.runtime.files import PathLike, atomic_write
from w2v_studio.runtime.progress import Report, ignore_progress

ExportFormat = Literal["word2vec-text", "word2vec-binary", "npz"]

SUFFIX_FORMATS: dict[str, ExportFormat] = {
    ".txt": "word2vec-text",
    ".vec": "word2vec-text",
    ".bin": "word2vec-binary",
    ".npz": "npz",
}
_ROWS_AT_ONCE = 500
# NumPy pads every string to the longest, so one stray blob among the words could ask for gigabytes.
_MOST_NPZ_WORD_BYTES = 2 * 10**9


def export_space(
    space: Space, path: PathLike, format: ExportFormat | None = None, report: Report = ignore_progress
) -> None:
    """Without a `format`, the name's ending decides."""
    format = format or SUFFIX_FORMATS.get(Path(path).suffix.lower())
    if format not in _WRITERS:
        raise StorageError(f"Say which format to write {path} in: {', '.join(get_args(ExportFormat))}.")
    with atomic_write(path) as file:
        _WRITERS[format](file, space, report)


def _write_text(file: BinaryIO, space: Space, report: Report) -> None:
    line = "%s" + " %.9g" * space.vectors.shape[1] + "\n"  # nine digits give back every float32
    for words, vectors in _after_header(file, space, report):
        file.write("".join([line % (word, *row) for word, row in zip(words, vectors.tolist(), strict=True)]).encode())


def _write_binary(file: BinaryIO, space: Space, report: Report) -> None:
    for words, vectors in _after_header(file, space, report):
        for word, row in zip(words, vectors.astype("<f4"), strict=True):
            file.write(word.encode() + b" " + row.tobytes() + b"\n")


def _write_npz(file: BinaryIO, space: Space, report: Report) -> None:
    words = space.vocabulary.words
    longest = max(map(len, words))
    if 4 * longest * len(words) > _MOST_NPZ_WORD_BYTES:
        raise StorageError(f"A word of {longest:,} characters is too long for npz. Choose word2vec-binary.")
    report(0, 1)
    np.savez(file, words=np.array(words), vectors=space.vectors)
    report(1, 1)


def _after_header(file: BinaryIO, space: Space, report: Report) -> Iterator[tuple[list[str], Matrix]]:
    words = space.vocabulary.words
    file.write(b"%d %d\n" % space.vectors.shape)
    for start in range(0, len(words), _ROWS_AT_ONCE):
        report(start, len(words))
        yield words[start : start + _ROWS_AT_ONCE], space.vectors[start : start + _ROWS_AT_ONCE]


_WRITERS: dict[ExportFormat | None, Callable[[BinaryIO, Space, Report], None]] = {
    "word2vec-text": _write_text,
    "word2vec-binary": _write_binary,
    "npz": _write_npz,
}
