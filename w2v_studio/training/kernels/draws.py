"""The random choices of training: which tokens stay, how far a window reaches, and the output rows.

Each is a hash of a key and a counter, so it does not depend on which thread asks, or in what order.
"""

import numpy as np

from w2v_studio.runtime.jit import inlined
from w2v_studio.training.kernels.hot_rows import own_node, own_row, word_of
from w2v_studio.training.kernels.layout import DRAW_BATCH, Sampling, Scratch
from w2v_studio.training.kernels.shape import Shape, by_shape
from w2v_studio.training.kernels.simd import SLOTS

U64 = np.uint64
# Fetching the negatives' rows, often from another core, is much of the time. So each batch of draws is used
# this many times, while its rows are in cache. The windows that share a draw are a batch apart, and so have
# unrelated words: sharing among neighbouring windows costs accuracy.
SKIPGRAM_REUSE, CBOW_REUSE = 4, 8
_MOST_OUTPUTS = 1024  # above the limit on negatives, so that no two draws share a counter


@inlined
def random_bits(key: np.uint64, counter: int) -> np.uint64:
    """Output number `counter` of the SplitMix64 generator seeded with `key`."""
    bits = key + U64(counter) * U64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> U64(30))) * U64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> U64(27))) * U64(0x94D049BB133111EB)
    return bits ^ (bits >> U64(31))


@inlined
def random_below(bits: np.uint64, limit: int) -> int:
    return int(np.int64(((bits >> U64(32)) * U64(limit)) >> U64(32)))


@inlined
def draw_reaches(sampling: Sampling, key: np.uint64, position: int) -> tuple[int, int]:
    """How many words the window takes before and after: from 1 to each side's width, by one draw for both."""
    bits, before, after = random_bits(key, -1 - position) | sampling.fixed, sampling.before, sampling.after
    return min(1 + random_below(bits, before), before), min(1 + random_below(bits, after), after)


@inlined
def draw_negative(sampling: Sampling, bits: np.uint64) -> int:
    column = random_below(bits, len(sampling.noise))
    # An index, not a branch, which the CPU would mispredict half the time.
    own = np.uint32(bits) < sampling.noise[U64(column), 0]
    return int(np.int64(sampling.noise[U64(column), U64(1) + U64(own)]))


@inlined
def _subsample(sampling: Sampling, key: np.uint64, position: int) -> tuple[int, bool]:
    """The row at a position of the text (-1 for a boundary), and whether it stays in this epoch."""
    row = min(sampling.ids[U64(position)], len(sampling.keep) - 2)
    return row, bool(random_bits(key, position) >> U64(33) < sampling.keep[U64(row + 1)])


@inlined
def gather(sampling: Sampling, key: np.uint64, start: int, stop: int, scratch: Scratch) -> tuple[int, int]:
    """Subsample `ids[start:stop]` into `kept[first:last]`, and return `first` and `last`.

    The words that their windows can reach stand before and after them, so no window is cut at a job's edge.
    Beyond those, on both sides, stands a boundary.
    """
    kept, first = scratch.kept, sampling.window + 1
    left, position = first, start - 1
    while left > 1 and position >= 0 and sampling.ids[position] >= 0:
        kept[left - 1], stays = _subsample(sampling, key, position)
        left -= stays
        position -= 1
    kept[left - 1] = -1

    last = first
    for position in range(start, stop):
        kept[U64(last)], stays = _subsample(sampling, key, position)
        last += stays

    right, position = last, stop
    while right < last + sampling.window and position < len(sampling.ids) and sampling.ids[position] >= 0:
        kept[right], stays = _subsample(sampling, key, position)
        right += stays
        position += 1
    kept[right] = -1
    for at in range(left, right):
        kept[U64(at)] = own_row(sampling, kept[U64(at)], scratch)
    return first, last


@inlined
def ring_place(position: int) -> int:
    return position & (2 * DRAW_BATCH - 1)


@inlined
def ring_slot(sampling: Sampling, position: int) -> int:
    return ring_place(position) * sampling.blocks * SLOTS


def _draw_negatives(shape: Shape, sampling: Sampling, key: np.uint64, first: int, scratch: Scratch) -> None:
    batch = (first - sampling.window - 1) // DRAW_BATCH
    is_fresh = batch % (CBOW_REUSE if shape.cbow else SKIPGRAM_REUSE) == 0
    outputs = scratch.outputs
    for position in range(first, first + DRAW_BATCH):
        target = max(scratch.kept[U64(position)], 0) * shape.stride
        slot, earlier = ring_slot(sampling, position), ring_slot(sampling, position - DRAW_BATCH)
        for block in range(sampling.blocks):
            at, number = block * SLOTS, block * shape.block
            for k in range(shape.block):
                if is_fresh:
                    bits = random_bits(key, position * _MOST_OUTPUTS + number + k)
                    offset = own_row(sampling, draw_negative(sampling, bits), scratch) * shape.stride
                else:
                    offset = outputs[U64(earlier + at + k)]
                counts = (offset != target) & (number + k < sampling.outputs)
                outputs[U64(slot + at + k)], scratch.signs[U64(slot + at + k)] = offset, -np.float32(counts)
        outputs[U64(slot)], scratch.signs[U64(slot)] = target, 1


def _trace_paths(shape: Shape, sampling: Sampling, key: np.uint64, first: int, scratch: Scratch) -> None:
    """From each word up to the root. The last block is filled with the word's own node, which few others write."""
    words = len(sampling.noise)
    for position in range(first, first + DRAW_BATCH):
        slot = at = ring_slot(sampling, position)
        link = sampling.tree[U64(word_of(max(scratch.kept[U64(position)], 0), scratch))]
        spare = own_node(sampling, link >> 1, scratch) * shape.stride
        while link >= 0:
            for k in range(shape.block):
                is_node = link >= 0
                scratch.outputs[U64(at + k)] = (
                    own_node(sampling, link >> 1, scratch) * shape.stride if is_node else spare
                )
                scratch.signs[U64(at + k)] = (1 - 2 * (link & 1)) * is_node
                link = sampling.tree[U64(words + (link >> 1))] if is_node else link
            at += SLOTS
        scratch.lengths[U64(ring_place(position))] = (at - slot) // SLOTS


def _draw_nothing(shape: Shape, sampling: Sampling, key: np.uint64, first: int, scratch: Scratch) -> None:
    """A full softmax takes every row."""


# Put the output rows of DRAW_BATCH positions of `kept`, from `first` on, in the ring.
draw_outputs = by_shape(
    lambda shape: _trace_paths if shape.is_tree else _draw_nothing if shape.is_softmax else _draw_negatives
)
