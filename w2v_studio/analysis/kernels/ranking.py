"""Keeping the best few of each row of scores."""

import numpy as np
from numpy.typing import NDArray

from w2v_studio.runtime.jit import kernel

U64 = np.uint64
_RUN = 64  # scores that are tested at once; after the first tiles, hardly any run holds a new best


@kernel
def keep_best(tile: NDArray[np.float32], first: int, scores: NDArray[np.float32], columns: NDArray[np.int32]) -> None:
    """Merge a tile, whose columns count from `first`, into each row's best scores so far, which are in order."""
    last = scores.shape[1] - 1
    for row in range(tile.shape[0]):
        line, best, where = tile[row], scores[row], columns[row]
        for start in range(0, len(line), _RUN):
            stop, bar, beaten = min(start + _RUN, len(line)), best[last], False
            for column in range(U64(start), U64(stop)):
                beaten |= line[column] > bar
            if not beaten:
                continue
            for column in range(start, stop):
                if line[column] > best[last]:
                    at = last
                    while at and best[at - 1] < line[column]:
                        best[at], where[at] = best[at - 1], where[at - 1]
                        at -= 1
                    best[at], where[at] = line[column], first + column
