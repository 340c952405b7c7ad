"""Hard-wrapped prose: telling it from one record a line, and joining its lines."""

import re
from itertools import pairwise

import regex

from w2v_studio.text.patterns import UNSPACED

_WRAP_WIDTHS = range(25, 121)
_LINES_LOOKED_AT = 600
_SENTENCE_END = re.compile(r"""[.!?。！？]["'”’)]*$""")
_INNER_SENTENCE_END = re.compile(r"[.!?] +\w|[。！？]\w")
_BREAK_IN_UNSPACED = regex.compile(rf"\n(?<=[{UNSPACED}]\n)([{UNSPACED}]+)")


def is_hard_wrapped(head: str) -> bool:
    """Whether lines end because they are full, as in prose, and not because a record does."""
    lines = [line.rstrip() for line in head.strip().split("\n")]
    lines = lines[-_LINES_LOOKED_AT:]  # past a book's title pages and contents
    continued = [(line, following) for line, following in pairwise(lines) if line and following]
    if not continued:
        return False
    width = sorted(len(line) for line, _ in continued)[len(continued) * 9 // 10]
    if width not in _WRAP_WIDTHS:
        return False
    broken = sum(
        len(line) + 1 + _first_word_length(following) > 0.9 * width and not _SENTENCE_END.search(line[-8:])
        for line, following in continued
    )
    if lines.count("") * 50 > len(lines):
        return broken > len(continued) * 0.45
    # With few empty lines, records of equal length would pass too: ask for sentences that end within lines.
    inner_ends = sum(bool(_INNER_SENTENCE_END.search(line)) for line, _ in continued)
    return broken > len(continued) * 0.6 and inner_ends > len(continued) / 10


def unwrapped(text: str) -> str:
    """Chinese, Japanese and Thai wrap in the middle of words. Each such break moves to the end of its run."""
    return text if text.isascii() else _BREAK_IN_UNSPACED.sub(r"\1\n", text)


def _first_word_length(line: str) -> int:
    return min(len(line.split(None, 1)[0]), 12) if line.isascii() else 3
