"""Each thread's own copy of the rows that all threads write: the commonest words', and the tree's top nodes'.

Shared, their cache lines would pass from core to core at every step. A job takes a copy, and at its end adds its
change back, divided by the threads: each job all but settles these rows, so whole changes would overshoot.
"""

import numpy as np

from w2v_studio.runtime.jit import inlined
from w2v_studio.training.kernels import simd
from w2v_studio.training.kernels.layout import Floats, Sampling, Scratch, Weights
from w2v_studio.training.kernels.shape import Shape
from w2v_studio.training.kernels.simd import LANES


@inlined
def own_row(sampling: Sampling, row: int, scratch: Scratch) -> int:
    """Where this thread learns a word. The boundary, -1, stays."""
    return row + ((row >= 0) & (row < sampling.hot_words)) * scratch.own_rows


@inlined
def own_node(sampling: Sampling, node: int, scratch: Scratch) -> int:
    return node + (node >= sampling.first_hot_output) * (scratch.own_rows - sampling.first_hot_output)


@inlined
def word_of(row: int, scratch: Scratch) -> int:
    return row - (row >= scratch.own_rows) * scratch.own_rows


@inlined
def exchange(shape: Shape, sampling: Sampling, weights: Weights, gives_back: bool, scratch: Scratch) -> None:
    """Take the copies, or give their changes back."""
    own, inputs = scratch.own_rows * shape.stride, sampling.hot_words * shape.stride
    share, borrowed = sampling.thread_share * gives_back, scratch.borrowed
    _exchange(weights.input, 0, own, borrowed[:inputs], share)
    _exchange(weights.output, sampling.first_hot_output * shape.stride, own, borrowed[inputs:], share)


@inlined
def _exchange(matrix: Floats, shared: int, own: int, borrowed: Floats, share: np.float32) -> None:
    for at in range(0, len(borrowed), LANES):
        now = simd.load(matrix, shared + at)
        if share:
            simd.store(matrix, shared + at, now + (simd.load(matrix, own + at) - simd.load(borrowed, at)) * share)
        else:
            simd.store(matrix, own + at, now)
            simd.store(borrowed, at, now)
