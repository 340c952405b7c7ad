"""The text as it was read. A record is a line, paragraph or cell, whether or not it was kept as a document."""

from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from w2v_studio.corpus.spill import chunks, map_array


class Records:
    def __init__(self, entry: Path, count: int, text_bytes: int) -> None:
        self.sources: NDArray[np.int32] = map_array(entry / "sources", np.int32, count)
        self.rows: NDArray[np.int32] = map_array(entry / "rows", np.int32, count)
        # The document that each record became or is an exact repeat of, or -1.
        self.documents: NDArray[np.int32] = map_array(entry / "documents", np.int32, count)
        self.utf8: NDArray[np.uint8] = map_array(entry / "text", np.uint8, text_bytes)
        self.ends: NDArray[np.int64] = map_array(entry / "ends", np.int64, count)

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def of_documents(self) -> NDArray[np.intp]:
        return first_records(self.documents)

    def span(self, record: int) -> tuple[int, int]:
        return int(self.ends[record - 1]) if record else 0, int(self.ends[record])

    def between(self, start: int, stop: int) -> str:
        """The text of these bytes, without a character that either edge cuts."""
        return str(self.utf8[start:stop].data, "utf-8", "ignore")

    def text(self, record: int) -> str:
        return self.between(*self.span(record)).strip()


def first_records(documents: NDArray[np.int32]) -> NDArray[np.intp]:
    """For each document, its own record: a repeat only ever names an earlier document."""
    found, highest = [np.empty(0, np.intp)], -1
    for part in chunks(len(documents)):
        so_far = np.maximum(np.maximum.accumulate(documents[part]), highest)
        found.append(part.start + np.flatnonzero(np.diff(so_far, prepend=np.int32(highest))))
        highest = int(so_far[-1])
    return np.concatenate(found)
