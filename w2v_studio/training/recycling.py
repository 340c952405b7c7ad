"""Memory for checkpoints. Touching fresh pages can cost many times the copy itself, so a run reuses dropped ones."""

import weakref

import numpy as np

from w2v_studio.embedding.embedding import Matrix
from w2v_studio.runtime.cores import in_parts

_latest: weakref.ref[Recycler] | None = None


class Recycler:
    """Reuses the memory of every dropped copy of the sizes that it copies, an earlier run's too, while it lives."""

    def __init__(self) -> None:
        global _latest
        self._spare: dict[tuple[int, ...], list[Matrix]] = {}
        _latest = weakref.ref(self)

    def copy(self, matrix: Matrix, threads: int = 1) -> Matrix:
        spare = self._spare.setdefault(matrix.shape, [])
        memory = spare.pop() if spare else np.empty(matrix.shape, np.float32)
        in_parts(lambda rows: np.copyto(memory[rows], matrix[rows]), len(matrix), matrix.shape[1], threads)
        # Its base is no array, so every view keeps this very object alive, and not just the memory.
        lent = np.frombuffer(memory.data, np.float32)
        weakref.finalize(lent, _take_back, memory)
        return lent.reshape(matrix.shape)

    def take(self, memory: Matrix) -> None:
        if memory.shape in self._spare:
            self._spare[memory.shape].append(memory)


def _take_back(memory: Matrix) -> None:
    if recycler := _latest and _latest():
        recycler.take(memory)
