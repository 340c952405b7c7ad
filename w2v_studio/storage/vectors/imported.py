"""Making a model of another tool's vectors, and saying what was odd in them."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from w2v_studio.corpus.origin import Origin
from w2v_studio.corpus.sources.parts import UnreadableError
from w2v_studio.embedding.embedding import Embedding, Matrix
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr
from w2v_studio.text.rule import TokenRule
from w2v_studio.training.events import Checkpoint

if TYPE_CHECKING:
    from w2v_studio.embedding.item_table import ItemTable


class Pairing(NamedTuple):
    """How a matrix gets its table."""

    metadata: Path | None = None  # None: the one beside it
    names: str | None = None  # the column that names the items; None is the likeliest
    read: Callable[[Path, int, bool, Report], Any] | None = None  # in place of `read_metadata` in this process


class Imported(NamedTuple):
    checkpoint: Checkpoint
    notes: list[str]
    metadata: Path | None = None  # that was read with it


def imported(name: str, words: list[str], vectors: Matrix, notes: list[str]) -> Imported:
    """Make a model of words and vectors. Of a word that stands twice the first counts, as in gensim."""

    def note(what: str, odd: list[str]) -> None:
        examples = ", ".join(f"“{word[:30]}”" for word in odd[:3])
        notes.extend(
            [tr("{what}: {count:,}, such as {examples}.", what=what, count=len(odd), examples=examples)] if odd else []
        )

    broken = [word for word in words if "\ufffd" in word]
    if sum("\ufffd" in word.rstrip("\ufffd") or word.endswith("\ufffd" * 3) for word in broken) > max(
        sum(not word.isascii() for word in words) / 2 if broken else 0, 1
    ):
        raise UnreadableError(tr("its words are not in UTF-8. Save it again in that encoding"))
    note(tr("Words with broken bytes, which became \ufffd"), broken)
    squares = np.einsum("ij,ij->i", vectors, vectors)
    is_kept = np.isfinite(squares)
    note(
        tr("Rows left out for values that are not numbers, or too large"),
        [words[row] for row in np.flatnonzero(~is_kept)],
    )
    if len(set(words)) < len(words):
        first = {words[row]: row for row in np.flatnonzero(is_kept)[::-1].tolist()}
        repeats = [row for row in np.flatnonzero(is_kept).tolist() if first[words[row]] != row]
        note(tr("Repeats of a word that were left out"), [words[row] for row in repeats])
        is_kept[repeats] = False
    note(
        tr("Vectors of zeros, which are near nothing"), [words[row] for row in np.flatnonzero(is_kept & (squares == 0))]
    )
    if not is_kept.all():
        words, vectors = [words[row] for row in np.flatnonzero(is_kept).tolist()], vectors[is_kept]
    if not words:
        raise UnreadableError(tr("its values are not numbers"))
    return Imported(as_checkpoint(name, words, vectors), notes)


def as_checkpoint(name: str, words: list[str], vectors: Matrix, table: ItemTable | None = None) -> Checkpoint:
    vocabulary = Vocabulary(words, np.zeros(len(words), np.int64), TokenRule("whitespace", keep_case=True))
    return Checkpoint.untrained(Embedding(vocabulary, vectors, vectors, True, "none", table=table), Origin(name))
