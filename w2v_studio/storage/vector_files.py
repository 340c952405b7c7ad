"""Reading other tools' vectors, for scoring and comparing: word2vec text and binary, GloVe, and our .npz."""

import mmap
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from w2v_studio.embedding.embedding import IMPORTED, Embedding, Matrix
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.errors import StorageError
from w2v_studio.quality.runs import Run
from w2v_studio.runtime.files import PathLike
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.storage.model_file import is_model_path, read_model

Rows = Iterator[tuple[str, Matrix]]
_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?(\d{1,12}) (\d{1,6})[ \r]*\n")
_NUMBERS = re.compile(rb"(?:[ \t]+[-+.\dnaNeEifI]+)+[ \t\r]*$")
_LONGEST_LINE = 1 << 20


def read_run(path: PathLike, report: Report = ignore_progress) -> Run:
    """A .w2vs model, or a file of vectors."""
    if is_model_path(path):
        return Run.of(read_model(path, report).checkpoint, Path(path).name)
    try:
        vectors = _unique(_npz_rows(path) if Path(path).suffix.lower() == ".npz" else _file_rows(path, report))
        matrix = np.array(list(vectors.values()), np.float32)
        if matrix.ndim != 2 or not matrix.size or not np.isfinite(matrix).all():
            raise ValueError("it holds no vectors, or values that are not numbers")
    except OSError as error:
        raise StorageError(f"Cannot open {path}: {error.strerror}.") from error
    except (ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile) as error:
        raise StorageError(
            f"{path} is not an uncompressed word2vec, GloVe or .npz file of vectors: {error}."
        ) from error
    vocabulary = Vocabulary(list(vectors), np.zeros(len(vectors), np.int64))
    return Run(Path(path).name, Embedding(vocabulary, matrix, matrix, True, IMPORTED))


def _unique(rows: Rows) -> dict[str, Matrix]:
    """Of a word that stands twice, the first counts, as in gensim."""
    vectors: dict[str, Matrix] = {}
    for word, vector in rows:
        vectors.setdefault(word, vector)
    return vectors


def _npz_rows(path: PathLike) -> Rows:
    with np.load(path, allow_pickle=False) as arrays:
        yield from zip(map(str, arrays["words"].tolist()), arrays["vectors"], strict=True)


def _file_rows(path: PathLike, report: Report) -> Rows:
    with Path(path).open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        header = _HEADER.match(data[:64])
        data.seek(start := header.end() if header else 3 * (data[:3] == b"\xef\xbb\xbf"))
        first = data[start : start + _LONGEST_LINE].partition(b"\n")[0].split()
        dim = int(header[2]) if header else len(first) - 1
        if dim < 1:
            raise ValueError("its first line holds no vector")
        is_text = not header or (len(first) > dim and _NUMBERS.match(b" " + b" ".join(first[-dim:])))
        count = 0
        for count, row in enumerate(_text_rows(data, dim) if is_text else _binary_rows(data, dim), 1):
            if not count % 2000:
                report(data.tell(), len(data))
            yield row
        if header and abs(count - int(header[1])) > bool(is_text):
            raise ValueError(f"it has {count:,} of the {int(header[1]):,} rows that its header promises")


def _text_rows(data: mmap.mmap, dim: int) -> Rows:
    for number, line in enumerate(iter(data.readline, b""), 1):
        if cells := line.rsplit(maxsplit=dim):
            if len(cells) != dim + 1:
                raise ValueError(f"row {number:,} does not hold a word and {dim} numbers")
            try:
                yield cells[0].decode(errors="replace"), np.array(cells[1:], np.float32)
            except ValueError:
                raise ValueError(f"row {number:,} does not end in {dim} numbers") from None


def _binary_rows(data: mmap.mmap, dim: int) -> Rows:
    while (space := data.find(b" ")) >= 0:
        word, vector = data.read(space + 1 - data.tell()), data.read(4 * dim)
        if len(vector) < 4 * dim:
            raise ValueError("it is cut short")
        yield word[:-1].lstrip(b"\n").decode(errors="replace"), np.frombuffer(vector, "<f4")
