"""From text to token ids, running the token rule once for each distinct piece of text."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from w2v_studio.corpus.interner import Interner
from w2v_studio.corpus.kernels.passes import Ids, expand, expanded_length
from w2v_studio.text.rule import TokenRule

_FLUSH_BYTES = 1 << 21
# Text without spaces has whole sentences for pieces, which would pile up for ever.
_MOST_PIECE_BYTES = 1 << 25


class Encoder:
    def __init__(self, rule: TokenRule, write: Callable[[Ids], object]) -> None:
        self.words = Interner()
        self._rule = rule
        self._write = write
        self._pieces = Interner(rule.breaks)
        self._pending: list[Ids] = []
        self._pending_bytes = 0
        # The tokens of each piece, as `expand` takes them. The first entry makes a boundary stand for itself.
        self._ends: Ids = np.array([0, 1], np.int32)
        self._tokens: Ids = np.array([-1], np.int32)

    def add(self, text: str, by_paragraph: bool) -> NDArray[np.int32]:
        """Take in text that does not end inside a word. Returns the first line of each document that it ends."""
        data = text.encode(errors="replace")  # JSON and Python strings can hold half a surrogate pair
        pieces, lines = self._pieces.scan(data, by_paragraph)
        self._pending.append(pieces.copy())
        self._pending_bytes += len(data)
        if self._pending_bytes >= _FLUSH_BYTES:
            self.flush()
        return lines

    def end_source(self) -> NDArray[np.int32]:
        """End the open document, if there is one, and return its first line. Lines count from 0 again."""
        lines = self.add("\n\n", by_paragraph=True)
        self._pieces.restart_lines()
        return lines

    def flush(self) -> None:
        if not self._pending:
            return
        self._learn_new_pieces()
        pieces = np.concatenate(self._pending)
        ids = np.empty(expanded_length(pieces, self._ends), np.int32)
        expand(pieces, self._ends, self._tokens, ids)
        self._write(ids)
        self._pending, self._pending_bytes = [], 0
        if self._pieces.stored_bytes > _MOST_PIECE_BYTES:
            self._pieces.forget()
            self._ends, self._tokens = self._ends[:2], self._tokens[:1]

    def _learn_new_pieces(self) -> None:
        segmented = self._rule.segment(self._pieces.lines_from(len(self._ends) - 2))
        ids = self.words.scan(segmented.encode()).ids
        line_ends = np.flatnonzero(ids < 0)
        ends = len(self._tokens) + line_ends - np.arange(len(line_ends))
        self._ends = np.concatenate([self._ends, ends], dtype=np.int32)
        self._tokens = np.concatenate([self._tokens, ids[ids >= 0]])
        assert len(self._ends) - 2 == len(self._pieces), "the token rule must keep line breaks"
