"""What each architecture learns from a window, and how each optimizer takes the step."""

import numpy as np

from w2v_studio.runtime.jit import inlined
from w2v_studio.training.kernels import simd
from w2v_studio.training.kernels.adam import adam_step
from w2v_studio.training.kernels.layout import MAX_SHARED_ROWS, Floats, Sampling, Scratch, Weights, Window
from w2v_studio.training.kernels.outputs import learn_outputs, output_blocks
from w2v_studio.training.kernels.shape import Shape, by_shape
from w2v_studio.training.kernels.simd import LANES, SLOTS


@inlined
def _offset(shape: Shape, window: Window, number: int, scratch: Scratch) -> int:
    """Where the input row of the window's `number`th word starts; the middle word does not count."""
    index = window.left + number
    return scratch.kept[np.uint64(index + (index >= window.position))] * shape.stride


def _learn_skipgram(shape: Shape, sampling: Sampling, weights: Weights, window: Window, scratch: Scratch) -> int:
    """Each word of the window predicts the middle word."""
    size = window.right - window.left - 1
    sink = weights.input_state if shape.adam else weights.input
    for first in range(0, size, MAX_SHARED_ROWS):
        count = min(MAX_SHARED_ROWS, size - first)
        for j in range(count):
            offset = _offset(shape, window, first + j, scratch)
            scratch.rows[np.uint64(j)] = offset
            for column in range(0, shape.stride, LANES):
                simd.store(scratch.hidden, j * shape.stride + column, simd.load(weights.input, offset + column))
        learn_outputs(shape, sampling, weights, sink, window, count, scratch)
    return size


def _learn_cbow(shape: Shape, sampling: Sampling, weights: Weights, window: Window, scratch: Scratch) -> int:
    """The window's mean, or its sum, predicts the middle word. word2vec.c gives each word the undivided error."""
    size = window.right - window.left - 1
    share = np.float32(1) / np.float32(size if sampling.averages else 1)
    for column in range(0, shape.stride, LANES):
        simd.store(scratch.hidden, column, simd.fill(0))
        simd.store(scratch.error, column, simd.fill(0))
    for j in range(size):
        _add_row(shape, scratch.hidden, 0, weights.input, _offset(shape, window, j, scratch), share)
    scratch.rows[0] = 0
    learn_outputs(shape, sampling, weights, scratch.error, window, 1, scratch)
    sink, factor = weights.input_state if shape.adam else weights.input, share if sampling.divides else np.float32(1)
    for j in range(size):
        _add_row(shape, sink, _offset(shape, window, j, scratch), scratch.error, 0, factor)
    return 1


@inlined
def _add_row(shape: Shape, sink: Floats, to: int, source: Floats, start: int, factor: np.float32) -> None:
    for column in range(0, shape.stride, LANES):
        simd.store(sink, to + column, simd.load(sink, to + column) + factor * simd.load(source, start + column))


_descend = by_shape(lambda shape: _learn_cbow if shape.cbow else _learn_skipgram)


def _learn_by_adam(shape: Shape, sampling: Sampling, weights: Weights, window: Window, scratch: Scratch) -> int:
    """A step at a rate of 1 sums the window's gradient in the state, and each row then moves once."""
    predictions = _descend(shape, sampling, weights, Window(window.left, window.position, window.right, 1.0), scratch)
    for j in range(window.right - window.left - 1):
        adam_step(shape, weights.input, weights.input_state, _offset(shape, window, j, scratch), window.rate)
    slot, blocks = output_blocks(shape, sampling, window.position, scratch)
    for at in range(slot, slot + blocks * SLOTS, SLOTS):
        for k in range(shape.block):
            adam_step(shape, weights.output, weights.output_state, scratch.outputs[at + k], window.rate)
    return predictions


# Returns the number of predictions.
learn_window = by_shape(lambda shape: _learn_by_adam if shape.adam else _learn_cbow if shape.cbow else _learn_skipgram)
