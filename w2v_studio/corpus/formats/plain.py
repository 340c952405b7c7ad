"""Plain text and Markdown."""

import re
from collections.abc import Iterator
from itertools import pairwise

from w2v_studio.corpus.formats.decoding import decoded
from w2v_studio.corpus.options import ReadOptions
from w2v_studio.corpus.sources import Batch, Source
from w2v_studio.corpus.summary import Reading

BLOCK = 1 << 21  # characters; also the longest run with no space or full stop that is sure to stay whole
_SAMPLE_CHARACTERS = 1 << 17
_WRAP_WIDTHS = range(30, 121)
_SENTENCE_END = re.compile(r"""[.!?。！？]["'”’)]*$""")
_INNER_PUNCTUATION = re.compile(r"[.!?,;] \w|[。，]\w")


def read_plain(source: Source, options: ReadOptions, reading: Reading) -> Iterator[Batch]:
    with decoded(source, options, reading) as text:
        block, rest = text.read(BLOCK), ""
        wrapped = options.boundaries == "paragraph" or (options.boundaries == "auto" and is_hard_wrapped(block))
        reading.boundaries = "paragraph" if wrapped else "line"
        while following := text.read(BLOCK):
            cut = _last_break(block)
            yield Batch(rest + block[:cut], wrapped)
            rest, block = block[cut:], following
        yield Batch(rest + block, wrapped)


def is_hard_wrapped(text: str) -> bool:
    """Whether lines end because they are full, as in prose, and not because a record does."""
    lines = [line.rstrip() for line in text[:_SAMPLE_CHARACTERS].strip().split("\n")]
    continued = [(line, following) for line, following in pairwise(lines) if line and following]
    if not continued:
        return False
    width = sorted(len(line) for line, _ in continued)[len(continued) * 9 // 10]
    if width not in _WRAP_WIDTHS:
        return False
    broken = sum(
        len(line) + 1 + len(following.split(None, 1)[0][:12]) > 0.9 * width and not _SENTENCE_END.search(line[-8:])
        for line, following in continued
    )
    if "" in lines and lines.count("") * 50 > len(lines):
        return broken > len(continued) / 3
    # With few empty lines, records of equal length would pass too: ask for sentences that run across lines.
    punctuated = sum(bool(_INNER_PUNCTUATION.search(line)) for line, _ in continued)
    return broken > len(continued) * 0.6 and punctuated > len(continued) / 3


def _last_break(block: str) -> int:
    for marks in ("\n \t", "。，！？"):
        if (last := max(block.rfind(mark) for mark in marks)) >= 0:
            return last + 1
    return len(block)
