"""Typical sentences of a theme, unlike each other and short enough to quote."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.documents.space import DocumentSpace
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.text.unspaced import needs_segmenter

QUOTATIONS = 3
_CANDIDATES = 40  # rows
_READ_CHARACTERS = 3000  # of each
_SHORTEST, _LONGEST = 35, 170  # letters of a good quotation; a Chinese character counts as two and a half
_TOO_ALIKE = 0.6  # the share of their letter triples that two quotations have in common
_SENTENCE = re.compile(r".+?(?:(?<!\b[A-Z])(?<!\b[A-Z][a-z])[.!?]+[\"”’)]*(?=\s+[^a-z\s])|[。！？；]+[”’]?|$)")
_ENTITY = re.compile(r"&(?:amp|quot|lt|gt|#\d+);")
_STRAY = " ,:;，：；、。"  # at the start of a text
_CLAUSE = re.compile(r".+?(?:[,;:](?=\s)|[，；,]|$)")


class Quotation(NamedTuple):
    text: str  # word for word; an ellipsis marks where a sentence was cut
    source: str
    row: int


def quotations(
    space: DocumentSpace, records: NDArray[np.intp], fits: NDArray[np.floating], terms: Sequence[str]
) -> list[Quotation]:
    """Choose from records that fit a theme so well, and that each have another text."""
    corpus = space.corpus
    lengths = np.append(space.meanings.counts.lengths, 0)[corpus.records.documents[records]]
    merits = fits * np.clip(lengths / 10, 0.5, 1)  # a row of two words fits best, and says least
    offered = []
    for at in np.argsort(-merits, kind="stable")[:_CANDIDATES].tolist():
        worth, piece = max((_worth(piece, terms), piece) for piece in quotable_passages(corpus, records[at]))
        offered.append((max(float(fits[at]), 0.01) * worth, piece, int(records[at])))

    chosen: list[Quotation] = []
    while offered and len(chosen) < QUOTATIONS:
        offered.sort(key=lambda each: each[0] * (1 - _likeness(each[1], chosen)) ** 2)
        _, text, record = offered.pop()
        if _likeness(text, chosen) < _TOO_ALIKE:
            source = corpus.readings[corpus.records.sources[record]].name
            chosen.append(Quotation(text, source, int(corpus.records.rows[record])))
    return chosen


def quotable_passages(corpus: Corpus, record: int) -> list[str]:
    """List the passages of one record that could become a quotation. There is always at least one."""
    start, stop = corpus.records.span(record)
    text = " ".join(corpus.records.between(start, min(stop, start + _READ_CHARACTERS)).split()).lstrip(_STRAY)
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
    return _pieces(text) or [text]


def _letters(text: str) -> float:
    return len(text) * (2.5 if needs_segmenter(text) else 1)


def _pieces(text: str) -> list[str]:
    """Cut a text into what could be quoted: itself if it is short, or else its sentences, or runs of their clauses."""
    if _letters(text) <= _LONGEST:
        return [text]
    pieces = []
    for sentence in map(str.strip, _SENTENCE.findall(text)):
        if _letters(sentence) <= 1.4 * _LONGEST:
            pieces.append(sentence)
            continue
        runs = [""]
        for clause in _CLAUSE.findall(sentence):
            if runs[-1] and _letters(runs[-1] + clause) > _LONGEST:
                runs.append("")
            runs[-1] += clause
        for at, run in enumerate(runs):
            is_cut = len(run) > 2 * _LONGEST
            shown = run[: 2 * _LONGEST].strip(" ,;:，；")
            pieces.append(("…" if at else "") + shown + ("…" if is_cut or at < len(runs) - 1 else ""))
    return pieces


def _worth(piece: str, terms: Sequence[str]) -> float:
    """Rate a piece by the theme's words that it holds, and by how well it reads on its own."""
    folded, size = piece.casefold(), _letters(piece)
    is_held = [term in folded or term.replace(" ", "") in folded for term in map(str.casefold, terms)]
    held = sum(0.75**rank for rank in range(len(terms)) if is_held[rank])
    length = min(size / _SHORTEST, 1) * min(_LONGEST / max(size, 1), 1) ** 2
    prose = sum(letter.isalpha() or letter == " " for letter in piece) / max(len(piece), 1)
    return (0.2 + held) ** 0.5 * length * min(prose / 0.88, 1) ** 2 * (0.8 if "…" in piece else 1)


def _likeness(text: str, others: Sequence[Quotation]) -> float:
    own = _triples(text)
    return max((len(own & each) / min(len(own), len(each)) for each in (_triples(q.text) for q in others)), default=0)


def _triples(text: str) -> set[str]:
    folded = text.casefold()
    return {folded[at : at + 3] for at in range(max(len(folded) - 2, 1))}
