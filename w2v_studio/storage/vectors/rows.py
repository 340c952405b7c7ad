"""Each format's rows, as blocks of words and their vectors."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, islice
from typing import IO

import numpy as np

from w2v_studio.corpus.options import ReadOptions
from w2v_studio.corpus.sources.formats.decoding import Decoded, decoded
from w2v_studio.corpus.sources.formats.separators import find_separator
from w2v_studio.corpus.sources.parts import Source, UnreadableError
from w2v_studio.corpus.summary import Reading
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.vectors.recognising import MOST_DIMENSIONS, is_number, is_quoted_by_r, trailing_numbers

Blocks = Iterator[tuple[list[str], Matrix]]
_BLOCK = 1 << 21  # bytes
_LONGEST_WORD = 10_000
_TITLE_ROWS = 20
WORD_COLUMNS = ("word", "words", "token", "term", "label", "name")


def text_blocks(stream: IO[bytes], dim: int, first_line: int, has_words: bool = True) -> Blocks:
    while data := stream.read(_BLOCK):
        if len(rest := stream.readline(_BLOCK)) == _BLOCK:
            raise UnreadableError(tr("it has a line of more than {most:,} bytes, the limit", most=_BLOCK))
        words, vectors, lines = _parsed(data + rest, dim, first_line, has_words)
        first_line += lines
        yield words, vectors


def _parsed(data: bytes, dim: int, first_line: int, has_words: bool) -> tuple[list[str], Matrix, int]:
    from w2v_studio.storage.vectors.kernels.decimals import parse_lines  # Numba is slow to import

    text = np.frombuffer(data if data.endswith(b"\n") else data + b"\n", np.uint8)
    every_end = np.flatnonzero(text == ord("\n"))
    # Only a line with room for its numbers gets a row, so that empty lines cost no memory.
    is_short = np.diff(every_end, prepend=-1) < 2 * dim
    for line in np.flatnonzero(is_short & (np.diff(every_end, prepend=-1) > 1)).tolist():
        if data[every_end[line - 1] + 1 if line else 0 : every_end[line]].strip():
            raise _ragged(first_line + line, dim)
    lines = np.flatnonzero(~is_short)
    starts, ends = np.append(0, every_end + 1)[lines], every_end[lines]
    vectors, word_ends = np.empty((len(lines), dim), np.float32), np.empty(len(lines), np.intp)
    if (bad := parse_lines(text, starts, ends, vectors, word_ends)) >= 0:
        raise _ragged(first_line + int(lines[bad]), dim)
    words = []
    for line, start, stop in zip(lines.tolist(), starts.tolist(), word_ends.tolist(), strict=True):
        if stop >= 0:
            word = data[start:stop].strip(b" \t").decode(errors="replace")
            if (stop > start) != has_words or (" " in word and _ends_in_a_number(word, data[stop : stop + 99])):
                raise _ragged(first_line + line, dim)
            words.append(word)
    return words, vectors[word_ends >= 0], len(every_end)


def _ends_in_a_number(word: str, numbers: bytes) -> bool:
    """Say whether a row is too long.

    `route 66` is a word, but `route 0.66` is not, nor is a whole number among whole numbers.
    """
    last = word.rpartition(" ")[2]
    return is_number(last) and not last.isalpha() and ("." in last or b"." not in numbers.partition(b"\n")[0])


def _ragged(line: int, dim: int) -> UnreadableError:
    return UnreadableError(
        tr("line {line:,} does not hold exactly {dim:,} numbers after its word, as the others do", line=line, dim=dim)
    )


def binary_blocks(stream: IO[bytes], dim: int) -> Blocks:
    row, data = re.compile(rb"\n?([^ ]{0,%d}) (.{%d})" % (_LONGEST_WORD, 4 * dim), re.DOTALL), b""
    while more := stream.read(_BLOCK):
        data, at, words, numbers = data + more, 0, [], []
        while found := row.match(data, at):
            words.append(found[1].decode(errors="replace"))
            numbers.append(found[2])
            at = found.end()
        if len(data := data[at:]) > _LONGEST_WORD + 4 * dim + 2:
            raise UnreadableError(tr("it has a word of more than {most:,} bytes, so it is damaged", most=_LONGEST_WORD))
        yield words, np.frombuffer(b"".join(numbers), "<f4").reshape(-1, dim)
    if data.strip():
        raise UnreadableError(tr("it is cut short, in the middle of a row"))


def table_blocks(stream: IO[bytes], notes: list[str], leading: list[list[str]]) -> Blocks:
    """Read CSV or TSV as a spreadsheet saves it. The word is the cell before the numbers.

    Where there are more such cells, they are put in `leading`, under the header's.
    """
    with decoded(Source("", "", lambda: nullcontext(stream)), ReadOptions(), reading := Reading("")) as text:
        rows = _numbered_rows(text)
        head = list(islice(rows, 2 * _TITLE_ROWS))
        widths = Counter(min(trailing_numbers(cells), len(cells) - 1) for _, cells in head[::-1])
        dim = widths.most_common(1)[0][0] if head else 0
        if head and not dim and sum(map(is_number, head[-1][1])) > 1:
            raise UnreadableError(
                tr("text stands after its numbers. Put the words first, and nothing after the numbers")
            )
        if not 0 < dim <= MOST_DIMENSIONS:
            raise UnreadableError(tr("its lines are not each a word and then numbers"))
        titles = next((at for at, (_, cells) in enumerate(head) if _is_row(cells, dim)), len(head))
        if titles > 1:  # one is the header
            notes.append(tr("{count} lines above the first vector were passed over.", count=titles))
        body = chain(head[titles:], rows)
        if titles < len(head) and (width := len(head[titles][1]) - dim) > 1:
            leading.append(head[titles - 1][1][:width] if titles else [])
        while block := list(islice(body, 1 + _BLOCK // (20 * dim))):
            leading += [cells[:-dim] for _, cells in block] if leading else []
            yield [cells[-dim - 1 :][0] for _, cells in block], _numbers(block, dim)
    notes += reading.notes


def _numbered_rows(text: Decoded) -> Iterator[tuple[int, list[str]]]:
    first_lines = text.head.split("\n")[: 2 * _TITLE_ROWS]
    if is_quoted_by_r(first_lines):
        reader = csv.reader(text.lines(), delimiter=" ", escapechar="\\")
    elif any("\t" in line for line in first_lines) and find_separator(text.head.replace('"', ""), "\t;") == "\t":
        # The token " stands bare between tabs, so only a whole cell in quotation marks counts as quoted.
        for number, line in enumerate(text.lines(), 1):
            if cells := _trimmed(list(map(unquoted, line.removesuffix("\n").split("\t")))):
                yield number, cells
        return
    else:
        reader = csv.reader(text.lines(), delimiter=find_separator(text.head, ";") or ",")
    yield from ((reader.line_num, cells) for cells in map(_trimmed, reader) if cells)


def unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _is_row(cells: list[str], dim: int) -> bool:
    """Say whether cells are a word and its vector, and not a header, which may number its columns."""
    last = [cell.strip() for cell in cells[-dim:]]
    is_numbered = dim > 1 and any(last == list(map(str, range(first, first + dim))) for first in (0, 1))
    return (
        len(cells) > dim
        and trailing_numbers(cells) >= dim
        and not (is_numbered and cells[0].lower() in ("", *WORD_COLUMNS))
    )


def _numbers(block: list[tuple[int, list[str]]], dim: int) -> Matrix:
    for line, cells in block:
        if len(cells) <= dim or len(cells) != len(block[0][1]):
            raise _ragged(line, dim)
    data = "\n".join([" ".join(cells[-dim:]).lstrip() for _, cells in block]).replace(",", ".")
    return _parsed(data.replace("−", "-").encode(), dim, block[0][0], False)[1]
