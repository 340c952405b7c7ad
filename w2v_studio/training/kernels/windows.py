"""What each architecture learns from a window: the rows `kept[left:right]` around `kept[position]`."""

from typing import NamedTuple

import numpy as np

from w2v_studio.runtime.jit import inlined
from w2v_studio.training.kernels import simd
from w2v_studio.training.kernels.draws import ring_slot
from w2v_studio.training.kernels.layout import MAX_SHARED_ROWS, Sampling, Scratch, Weights
from w2v_studio.training.kernels.shape import Shape
from w2v_studio.training.kernels.simd import LANES, SLOTS
from w2v_studio.training.kernels.step import Floats, learn_block

PREFETCH_AHEAD = 3  # positions


class Window(NamedTuple):
    left: int
    position: int
    right: int
    rate: float


@inlined
def _offset(shape: Shape, window: Window, number: int, scratch: Scratch) -> int:
    """Where the input row of the window's `number`th word starts; the middle word does not count."""
    index = window.left + number
    return scratch.kept[np.uint64(index + (index >= window.position))] * shape.stride


@inlined
def _learn_outputs(
    shape: Shape, sampling: Sampling, sink: Floats, output: Floats, window: Window, count: int, scratch: Scratch
) -> None:
    slot, soon = ring_slot(sampling, window.position), ring_slot(sampling, window.position + PREFETCH_AHEAD)
    for block in range(sampling.blocks):
        learn_block(shape, sink, output, slot + block * SLOTS, soon + block * SLOTS, count, window.rate, scratch)


@inlined
def learn_skipgram(shape: Shape, sampling: Sampling, weights: Weights, window: Window, scratch: Scratch) -> int:
    """Each word of the window predicts the middle word. Returns the number of predictions."""
    size = window.right - window.left - 1
    for first in range(0, size, MAX_SHARED_ROWS):
        count = min(MAX_SHARED_ROWS, size - first)
        for j in range(count):
            offset = _offset(shape, window, first + j, scratch)
            scratch.rows[np.uint64(j)] = offset
            for column in range(0, shape.stride, LANES):
                simd.store(scratch.hidden, j * shape.stride + column, simd.load(weights.input, offset + column))
        _learn_outputs(shape, sampling, weights.input, weights.output, window, count, scratch)
    return size


@inlined
def learn_cbow(shape: Shape, sampling: Sampling, weights: Weights, window: Window, scratch: Scratch) -> int:
    """The window's mean predicts the middle word. As in word2vec.c, each word gets the undivided error."""
    size = window.right - window.left - 1
    share = np.float32(1) / np.float32(size)
    for column in range(0, shape.stride, LANES):
        simd.store(scratch.hidden, column, simd.fill(0))
        simd.store(scratch.error, column, simd.fill(0))
    for j in range(size):
        _add_row(shape, scratch.hidden, 0, weights.input, _offset(shape, window, j, scratch), share)
    scratch.rows[0] = 0
    _learn_outputs(shape, sampling, scratch.error, weights.output, window, 1, scratch)
    for j in range(size):
        _add_row(shape, weights.input, _offset(shape, window, j, scratch), scratch.error, 0, np.float32(1))
    return 1


@inlined
def _add_row(shape: Shape, sink: Floats, to: int, source: Floats, start: int, factor: np.float32) -> None:
    for column in range(0, shape.stride, LANES):
        simd.store(sink, to + column, simd.load(sink, to + column) + factor * simd.load(source, start + column))
