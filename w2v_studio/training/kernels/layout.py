"""The plain arrays that the kernel works on, grouped so that its functions take few arguments."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from w2v_studio.training.kernels.shape import Shape
from w2v_studio.training.kernels.simd import SLOTS

ALIGNMENT = 128  # bytes; CPUs fetch cache lines in pairs, and Apple's are this long

# Window rows that share one reading of the output rows. Without a cap, a word repeated all through a wide
# window takes dozens of steps from the same spot at once, overshoots, and diverges.
MAX_SHARED_ROWS = 10
DRAW_BATCH = 32  # positions whose negatives are drawn together; the ring holds two such batches


class Weights(NamedTuple):
    """The two matrices, flat. Row r starts at r * stride; its padding stays zero."""

    input: NDArray[np.float32]
    output: NDArray[np.float32]


class Sampling(NamedTuple):
    """The text, and how examples are drawn from it."""

    ids: NDArray[np.int32]  # word ids by falling count; -1 ends a document
    keep: NDArray[np.uint32]  # see `tables.keep_thresholds`
    noise: NDArray[np.uint32]  # see `tables.alias_table`
    window: int
    negatives: int
    blocks: int
    seed: np.uint64


class Schedule(NamedTuple):
    """The jobs of a run. Each epoch takes the stretches of the text in `order`, from a random start."""

    order: NDArray[np.int64]
    job_length: int
    interval_ends: NDArray[np.int64]  # the job that each interval of the loss curve ends before
    first_rate: float
    last_rate: float
    next_job: NDArray[np.int64]  # the counter that threads claim jobs from
    limit: NDArray[np.int64]  # the job before which the threads leave the kernel
    halt: NDArray[np.int64]  # raised to call the threads out of the kernel


class Scratch(NamedTuple):
    """One thread's own memory."""

    kept: NDArray[np.int32]  # the job's rows after subsampling, with -1 at boundaries
    outputs: NDArray[np.int64]  # ring: the offsets of each position's target and negatives
    signs: NDArray[np.float32]  # ring: +1 for the target, -1 for a negative, 0 for a slot to skip
    rows: NDArray[np.int64]  # where the gradient of each hidden row goes
    hidden: NDArray[np.float32]  # the rows being learned, as they were before the step
    error: NDArray[np.float32]  # CBOW: the gradient of the window's mean
    steps: NDArray[np.float32]  # rate * error for each hidden row and output row
    loss: NDArray[np.float64]  # the job's loss so far is loss[0] - ln(loss[1])
    tally: NDArray[np.float64]  # for each interval: summed loss, predictions, jobs done

    @classmethod
    def allocate(cls, shape: Shape, sampling: Sampling, schedule: Schedule) -> "Scratch":
        ring = 2 * DRAW_BATCH * sampling.blocks * SLOTS
        return cls(
            kept=aligned_zeros(schedule.job_length + 3 * sampling.window + 4 * DRAW_BATCH, np.int32),
            outputs=aligned_zeros(ring, np.int64),
            signs=aligned_zeros(ring, np.float32),
            rows=aligned_zeros(MAX_SHARED_ROWS, np.int64),
            hidden=aligned_zeros(MAX_SHARED_ROWS * shape.stride, np.float32),
            error=aligned_zeros(shape.stride, np.float32),
            steps=aligned_zeros(MAX_SHARED_ROWS * SLOTS, np.float32),
            loss=aligned_zeros(2, np.float64),
            tally=aligned_zeros(3 * len(schedule.interval_ends), np.float64).reshape(-1, 3),
        )


def aligned_zeros(length: int, dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line and share no line with any other array."""
    size = length * np.dtype(dtype).itemsize
    memory = np.zeros(size + 2 * ALIGNMENT, np.uint8)
    start = -memory.ctypes.data % ALIGNMENT
    return memory[start : start + size].view(dtype)
