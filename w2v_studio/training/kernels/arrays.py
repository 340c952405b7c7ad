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
BLOCK_STEPS = MAX_SHARED_ROWS * SLOTS
DRAW_BATCH = 16  # windows whose output rows are drawn together
RING = 2 * DRAW_BATCH  # windows whose output rows are held
PREFETCH_AHEAD = 2  # windows

Floats = NDArray[np.float32]


class Weights(NamedTuple):
    """The matrices, flat. Row r starts at r * stride; its padding stays zero.

    With subwords, `input` holds only the threads' own rows, in which words are composed.

    Adam's state of a matrix is three more of its size (the gradient and two moments), then each row's two biases.
    """

    input: Floats
    output: Floats
    input_state: Floats
    output_state: Floats
    subwords: Floats

    @classmethod
    def allocate(cls, shape: Shape, words: int, own_rows: int, tied: bool, subwords: int) -> Weights:
        """Allocate the weights. Each matrix ends in the threads' own rows."""

        def both(row: int) -> tuple[Floats, Floats]:
            first = aligned_zeros((words + own_rows) * row, np.float32)
            return first, first if tied else aligned_zeros(len(first), np.float32)

        adam_row = 3 * shape.stride + 2 if shape.adam else 0
        return cls(*both(shape.stride), *both(adam_row), aligned_zeros(subwords * shape.stride, np.float32))


class Sampling(NamedTuple):
    """The text, and how examples are drawn from it."""

    ids: NDArray[np.int32]  # word ids by falling count; -1 ends a document
    keep: NDArray[np.uint32]  # see `tables.keep_thresholds`
    noise: NDArray[np.uint32]  # see `tables.alias_table`
    tree: NDArray[np.int32]  # see `Tree.links`
    part_starts: NDArray[np.int32]  # these three are `SubwordTable.shares`, as a sparse matrix keeps them
    part_rows: NDArray[np.int32]
    part_shares: NDArray[np.float32]
    private_rows: int  # of each thread: its copies of the hot rows, and then its slots
    slots: int  # for the words that are composed of subwords
    hot_words: int  # the first so many are learned in each thread's own copy
    first_hot_output: int  # and so many output rows from this one on
    hot_outputs: int
    thread_share: np.float32
    window: int  # the greater of the next two
    before: int  # the most rows that predict a word from each side
    after: int
    fixed: np.uint64  # all ones, in place of the random bits that shrink a window
    outputs: int  # the most rows that one prediction is set against
    blocks: int  # that hold so many
    reuse: int  # windows that one draw of negatives serves
    averages: bool  # CBOW: the mean of the window, not its sum
    divides: bool  # CBOW: each word gets its share of the error
    seed: np.uint64


class Window(NamedTuple):
    """The rows `kept[left:right]` around `kept[position]`."""

    number: int  # in its job
    left: int
    position: int
    right: int
    rate: float


class Hidden(NamedTuple):
    """The rows that predict. Row j is in `source` at `starts[j]`; its update goes to `sink` at `scratch.rows[j]`."""

    source: Floats
    starts: NDArray[np.int64]
    length: int
    sink: Floats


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
    inputs: NDArray[np.int32]  # their rows in the input matrix, which differ only with subwords
    lefts: NDArray[np.int32]  # these three are the job's windows, as places in `kept`
    middles: NDArray[np.int32]
    rights: NDArray[np.int32]
    outputs: NDArray[np.int64]  # ring: the offsets of each window's output rows; for a full softmax, of all
    signs: NDArray[np.float32]  # ring: +1 for yes, -1 for no, 0 for a slot to skip
    negative_signs: NDArray[np.float32]  # the signs of one window, were all of its rows negatives
    lengths: NDArray[np.int64]  # ring: the blocks of each window's path
    rows: NDArray[np.int64]  # where the gradient of each hidden row goes
    hidden: NDArray[np.float32]  # CBOW's mean, or copies of the rows that predict
    copies: NDArray[np.int64]  # where each of those starts
    error: NDArray[np.float32]  # CBOW: the gradient of the window's mean
    steps: NDArray[np.float32]  # rate * error for each hidden row and output row
    loss: NDArray[np.float64]  # the job's loss so far is loss[0] - ln(loss[1])
    tally: NDArray[np.float64]  # for each interval: summed loss, predictions, jobs done
    own_rows: int  # where its copies of the hot rows start in each matrix
    borrowed: NDArray[np.float32]  # those rows, as they were when the job began
    first_slot: int  # the row where its slots start
    slot_words: NDArray[np.int32]  # the word in each slot
    slot_places: NDArray[np.int32]  # and its last place in `kept` that a window has taken

    @classmethod
    def allocate(cls, shape: Shape, sampling: Sampling, schedule: Schedule, thread: int) -> Scratch:
        ring = sampling.blocks * SLOTS * (1 if shape.is_softmax else RING)
        outputs, signs = aligned_zeros(ring, np.int64), aligned_zeros(ring, np.float32)
        copies = aligned_zeros(MAX_SHARED_ROWS, np.int64)
        copies[:] = np.arange(MAX_SHARED_ROWS) * shape.stride
        negative_signs, numbers = aligned_zeros(sampling.blocks * SLOTS, np.float32), np.arange(sampling.outputs)
        negative_signs[numbers // shape.block * SLOTS + numbers % shape.block] = -1
        if shape.is_softmax:
            outputs[: sampling.outputs] = np.arange(sampling.outputs) * shape.stride
            signs[: sampling.outputs] = 1
        places = schedule.job_length + 3 * sampling.window + RING
        kept, slot_words = aligned_zeros(places, np.int32), aligned_zeros(sampling.slots, np.int32)
        slot_words[:] = -1
        own_rows = len(sampling.keep) + thread * sampling.private_rows
        return cls(
            kept=kept,
            inputs=aligned_zeros(places, np.int32) if shape.has_subwords else kept,
            lefts=aligned_zeros(places, np.int32),
            middles=aligned_zeros(places, np.int32),
            rights=aligned_zeros(places, np.int32),
            outputs=outputs,
            signs=signs,
            negative_signs=negative_signs,
            lengths=aligned_zeros(RING, np.int64),
            rows=aligned_zeros(MAX_SHARED_ROWS, np.int64),
            hidden=aligned_zeros(MAX_SHARED_ROWS * shape.stride, np.float32),
            copies=copies,
            error=aligned_zeros(shape.stride, np.float32),
            steps=aligned_zeros(BLOCK_STEPS * (sampling.blocks if shape.is_softmax else 1), np.float32),
            loss=aligned_zeros(2, np.float64),
            tally=aligned_zeros(3 * len(schedule.interval_ends), np.float64).reshape(-1, 3),
            own_rows=own_rows,
            borrowed=aligned_zeros((sampling.hot_words + sampling.hot_outputs) * shape.stride, np.float32),
            first_slot=own_rows + max(sampling.hot_words, sampling.hot_outputs),
            slot_words=slot_words,
            slot_places=aligned_zeros(sampling.slots, np.int32),
        )


def aligned_zeros(length: int, dtype: DTypeLike) -> NDArray[Any]:
    """Make zeros that start on a cache line and share no line with any other array."""
    size = length * np.dtype(dtype).itemsize
    memory = np.zeros(size + 2 * ALIGNMENT, np.uint8)
    start = -memory.ctypes.data % ALIGNMENT
    return memory[start : start + size].view(dtype)
