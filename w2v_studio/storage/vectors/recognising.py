"""What kind of vectors a file holds, by its content alone."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Literal, NamedTuple

import psutil

from w2v_studio.corpus.sources.archives import DAMAGE, check_expansion, compression_of, decompressed
from w2v_studio.corpus.sources.discovery import clutter
from w2v_studio.corpus.sources.parts import UnreadableError
from w2v_studio.runtime.translation import tr

Kind = Literal["text", "binary", "projector", "csv", "npz", "npy", "parquet", "fasttext"]
HEAD = 1 << 18  # bytes, which hold a row of the most dimensions
MOST_DIMENSIONS, MOST_WORDS = 10_000, 50_000_000
BOM = b"\xef\xbb\xbf"
_SNIFFED_LINES = 40
_QUOTED_WORD = re.compile(r'"(?:[^"\\]|\\.)+" ')
_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,9}(\d{1,18})[ \t]+(\d{1,9})[ \t\r]*\n")
_NUMBER = re.compile(r"[-+]?(?:(?:\d+[.,]?\d*|\.\d+)(?:e[-+]?\d+)?|nan|inf|infinity)", re.IGNORECASE | re.ASCII)
_SPARSE = re.compile(rb"(?:[ \t]\d+:[-+]?[\d.]+(?:e[-+]?\d+)?)+[ \t\r]*$")
_REFUSED = {
    (
        b"\x80\x02",
        b"\x80\x03",
        b"\x80\x04",
        b"\x80\x05",
    ): tr(
        "it is a gensim pickle, which could run code if it were opened. If you trust it, convert it in Python: "
        "gensim.models.KeyedVectors.load(PATH).save_word2vec_format('vectors.txt'), with .wv before .save for "
        "a whole model"
    ),
}
SPARSE = tr("it holds sparse vectors. Make them dense first, for instance by scikit-learn's TruncatedSVD")


class Form(NamedTuple):
    kind: Kind
    dim: int = 0  # 0: the reader finds it
    rows: int | None = None  # that its header promises
    start: int = 0  # of the first row
    is_plain: bool = False  # surely vectors, and no table of text that ends in numbers
    has_bare_returns: bool = False  # its lines end as on a classic Mac


class Opened(NamedTuple):
    stream: IO[bytes]
    packed: IO[bytes]  # the file itself, whose position is the progress
    is_packed: bool


def check_memory(needed: int, free: int | None = None) -> None:
    """Refuse vectors of so many bytes if there is no room to work with them."""
    free = psutil.virtual_memory().available if free is None else free
    if 2 * needed > free:
        raise UnreadableError(
            tr(
                "it needs more than the {free:,.1f} GB of memory that is free. Open only its first words",
                free=free / 1e9,
            )
        )


def is_number(cell: str) -> bool:
    return len(cell) < 400 and bool(_NUMBER.fullmatch(cell.strip().replace("−", "-")))


def is_quoted_by_r(lines: Iterable[str]) -> bool:
    """Say whether every line starts with a word in quotation marks and then a space, as R's write.table has it."""
    return all(_QUOTED_WORD.match(line) for line in lines if line.strip())


def trailing_numbers(cells: Sequence[str]) -> int:
    return next((count for count, cell in enumerate(reversed(cells)) if not is_number(cell)), len(cells))


@contextmanager
def unpacked(path: Path) -> Iterator[Opened]:
    """Open a file through gzip, bzip2, xz, zstandard, or a zip of one file."""
    if path.exists() and not path.is_file():
        raise UnreadableError(tr("it is a folder or a device"))
    with ExitStack() as stack:
        file, size = stack.enter_context(path.open("rb")), path.stat().st_size
        magic, stream = file.peek(16), None
        if suffix := compression_of(magic):
            stream = stack.enter_context(decompressed(file, suffix, size))
        elif magic.startswith(b"PK\x03\x04"):
            archive = stack.enter_context(zipfile.ZipFile(file))
            check_expansion(size, sum(each.file_size for each in archive.infolist()))
            names = [
                name for name in archive.namelist() if name.endswith(".vec") or not any(map(clutter, name.split("/")))
            ]
            names = [name for name in names if not name.endswith("/")]
            if not any(name.endswith(".npy") for name in names):
                if len(names) != 1:
                    raise UnreadableError(
                        tr("it is an archive of {count:,} files. Unpack it, and open one", count=len(names))
                    )
                stream = stack.enter_context(archive.open(names[0]))
        file.seek(0 if stream is None else file.tell())
        yield Opened(stream or file, file, stream is not None)


def recognise(head: bytes) -> Form:
    for starts, reason in _REFUSED.items():
        if head.startswith(starts):
            raise UnreadableError(reason)
    if head.startswith(b"PK\x03\x04"):
        return Form("npz")
    if head.startswith(b"\x93NUMPY"):
        return Form("npy", is_plain=True)
    if head.startswith(b"PAR1"):
        return Form("parquet")
    if head.startswith(b"\xba\x16\x4f\x2f"):
        return Form("fasttext", is_plain=True)
    if b"\r" in head and b"\n" not in head:
        return recognise(head.replace(b"\r", b"\n"))._replace(has_bare_returns=True)
    header = _HEADER.match(head)
    start = header.end() if header else len(BOM) * head.startswith(BOM)
    lines = [line for line in head[start:].split(b"\n")[: -(len(head) == HEAD) or None] if line.strip()][
        :_SNIFFED_LINES
    ]
    if not lines and not header:
        raise UnreadableError(tr("it is empty") if len(head) < HEAD else tr("its first line is too long for a vector"))
    if lines and _SPARSE.search(lines[0][-200:]):
        raise UnreadableError(SPARSE)
    rows = [[cell.decode("latin-1") for cell in line.split()] for line in lines]
    if header:
        count, dim = int(header[1]), int(header[2])
        if not (0 < count <= MOST_WORDS and 0 < dim <= MOST_DIMENSIONS):
            raise UnreadableError(
                tr(
                    "its header claims {count:,} words of {dim:,} numbers; the limits are 1 to {most_words:,} "
                    "and 1 to {dimensions:,}",
                    count=count,
                    dim=dim,
                    most_words=MOST_WORDS,
                    dimensions=MOST_DIMENSIONS,
                )
            )
        # Four random bytes may look like a number and a line break, but seldom for a whole row, or again and again.
        is_text = bool(rows) and (trailing_numbers(rows[0]) >= dim or all(trailing_numbers(row) for row in rows))
        return Form("text" if is_text else "binary", dim, count, start, True)
    has_decimals = sum("." in row[-1] for row in rows) > len(rows) / 2
    if (
        b"\t" in lines[0]
        and all(trailing_numbers(row) == len(row) for row in rows)
        and any("." in row[0] for row in rows)
    ):
        return Form("projector", len(rows[0]), None, start, len(rows[0]) >= 8)
    dim, agreeing = Counter(min(trailing_numbers(row), len(row) - 1) for row in rows).most_common(1)[0]
    is_table = (dim <= lines[-1].count(b"\t")) or any(b"," in cell.encode("latin-1") for cell in rows[-1][1:][-dim:])
    is_table |= all(len(row) > 1 and row[-2][-1] in ",;" for row in rows[-2:])  # with a space after each separator
    if dim and not is_table:
        is_plain = dim >= 8 and has_decimals and agreeing > 0.8 * len(rows)
        if is_quoted_by_r(line.decode("latin-1") for line in lines):
            return Form("csv", is_plain=is_plain)
        return Form("text", dim, None, start, is_plain)
    cells = re.split(r"[,;\t]" if b"." in lines[-1] else r"[;\t]", lines[-1].decode("latin-1").strip())
    decimals = sum(is_number(cell) and not cell.strip().lstrip("-").isdigit() for cell in cells[1:])
    return Form("csv", is_plain=decimals >= max(8, 0.8 * len(cells)))


def holds_vectors(path: Path) -> bool:
    """Say whether a file that the user opened without saying what it is holds vectors, and not text."""
    if {".vec", ".bin", ".npz", ".npy", ".kv", ".model", ".w2v"} & {suffix.lower() for suffix in path.suffixes[-2:]}:
        return path.is_file()
    try:
        with unpacked(path) as opened:
            return recognise(opened.stream.read(HEAD)).is_plain
    except (UnreadableError, *DAMAGE):
        return False
