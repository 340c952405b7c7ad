"""Hard-wrapped prose: telling it from one record a line, and joining its lines."""

import re
from itertools import compress
from operator import mul, not_

import regex

from w2v_studio.text.patterns import UNSPACED

_WRAP_WIDTHS = range(25, 121)
_LINES_LOOKED_AT = 600
_LONGEST_WORD = 12
_LONGEST_PARAGRAPH = 200  # lines
_EMPTY_LINE = re.compile(r"\n[ \t\f]*\n")
_SENTENCE_ENDS, _CLOSERS = tuple(".!?。！？"), "\"'”’)"
_INNER_SENTENCE_END = re.compile(r"[.!?] +\w|[。！？]\w")
_MAY_BE_UNSPACED = re.compile(r"\n[^\x00-\u0dff\u2000-\u2dff\ufffd]")  # far quicker than the next
_BREAK_IN_UNSPACED = regex.compile(rf"\n(?<=[{UNSPACED}]\n)([{UNSPACED}]+)")


def is_hard_wrapped(head: str) -> bool:
    """Say whether lines end because they are full, as in prose, and not because a record does."""
    # The last lines of the head, which are past a book's title pages and contents.
    lines = list(map(str.rstrip, head.strip().split("\n")[-_LINES_LOOKED_AT:]))
    lengths = list(map(len, lines))
    # These are the lines that another follows.
    continued = list(compress(range(len(lines)), map(mul, lengths, lengths[1:], strict=False)))
    if not continued:
        return False
    width = sorted([lengths[at] for at in continued])[len(continued) * 9 // 10]
    if width not in _WRAP_WIDTHS:
        return False
    # Records of like length fill their lines too, so ask for signs of prose: paragraphs that end in punctuation
    # or, failing those, sentences that end within lines. Headings, lists and verse leave fewer lines full.
    last_letters = [line[-1] for line in compress(lines, map(not_, lengths[1:])) if line]
    if len(last_letters) * 50 > len(lines) and sum(map(str.isalnum, last_letters)) * 2 < len(last_letters):
        needed = 0.25 * len(continued)
    elif sum(bool(_INNER_SENTENCE_END.search(lines[at])) for at in continued) * 10 > len(continued):
        needed = 0.6 * len(continued)
    else:
        return False
    full = 0.9 * width - 1
    for at in continued:
        room = full - lengths[at]
        if room < 0 or (room < _LONGEST_WORD and room < _first_word_length(lines[at + 1])):
            if not lines[at].rstrip(_CLOSERS).endswith(_SENTENCE_ENDS):
                needed -= 1
            if needed < 0:
                return True
    return False


def has_paragraphs(head: str) -> bool:
    """Say whether empty lines part a wrapped text. A long one with none is records, or would be one vast document."""
    return head.count("\n") < _LONGEST_PARAGRAPH or bool(_EMPTY_LINE.search(head.strip()))


def unwrapped(text: str) -> str:
    """Move each line break inside Chinese, Japanese or Thai to the end of its run, since these wrap within words."""
    return _BREAK_IN_UNSPACED.sub(r"\1\n", text) if not text.isascii() and _MAY_BE_UNSPACED.search(text) else text


def _first_word_length(line: str) -> int:
    return len(line.split(None, 1)[0]) if line.isascii() else 3
