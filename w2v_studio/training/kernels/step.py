"""One gradient step of negative sampling: the update that CBOW and skip-gram share.

For hidden rows h_j, and output rows o_k with signs s_k (+1 target, -1 negative, 0 skipped):

    loss   = sum of -ln sigmoid(s_k * h_j . o_k) over the k that are not skipped
    g_jk   = rate * s_k * sigmoid(-s_k * h_j . o_k)
    o_k   += sum over j of g_jk * h_j
    h_j   += sum over k of g_jk * o_k

Every product uses the rows as they were before the step, and a row that appears twice gets both updates.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_studio.runtime.intrinsics import prefetch
from w2v_studio.runtime.jit import inlined
from w2v_studio.training.kernels import simd
from w2v_studio.training.kernels.layout import Scratch
from w2v_studio.training.kernels.shape import LINE_FLOATS, Shape
from w2v_studio.training.kernels.simd import LANES, SLOTS

Floats = NDArray[np.float32]
U64 = np.uint64


@inlined
def _tanh_of_half(x: Any) -> Any:
    """tanh(x / 2), which is 2 * sigmoid(x) - 1, to within 1e-4: the [7/6] Pade approximant."""
    x = simd.clamp(x, 9.94)  # where the approximant reaches 1
    square = x * x
    fourth = square * square
    numerator = x * ((4324320 + 138600 * square) + fourth * (756 + 0.5 * square))
    return numerator / ((8648640 + 997920 * square) + fourth * (12600 + 28 * square))


@inlined
def _score(shape: Shape, output: Floats, slot: int, count: int, rate: float, scratch: Scratch) -> None:
    """Write every g_jk to `scratch.steps`, and add the loss to `scratch.loss`."""
    signs = simd.load_scores(scratch.signs, slot)
    half_steps, halves = signs * (0.5 * rate), 1 - 0.5 * simd.magnitude(signs)
    # -ln sigmoid(m) = max(-m, 0) - ln sigmoid(|m|). The second terms multiply, to share one logarithm.
    twice_hinge, likelihood = simd.fill_scores(0), simd.fill_scores(1)
    for j in range(count):
        products = simd.registers()
        for column in range(0, shape.stride, LANES):
            hidden = simd.load(scratch.hidden, j * shape.stride + column)
            for k in range(shape.block):
                products[k] += hidden * simd.load(output, scratch.outputs[U64(slot + k)] + column)
        simd.store(scratch.steps, j * SLOTS, simd.lane_sums(products))
    # A loop of its own: joined to the one above, its long chain of dependent steps holds the products up.
    for j in range(count):
        margins = signs * simd.load_scores(scratch.steps, j * SLOTS)
        tanh = _tanh_of_half(margins)
        simd.store(scratch.steps, j * SLOTS, half_steps - half_steps * tanh)
        twice_hinge += simd.magnitude(margins) - margins
        likelihood *= halves + halves * simd.magnitude(tanh)
    scratch.loss[0] += 0.5 * simd.lane_sum(twice_hinge)
    scratch.loss[1] *= simd.lane_product(likelihood)
    if scratch.loss[1] < 1e-250:
        scratch.loss[0] -= math.log(scratch.loss[1])
        scratch.loss[1] = 1.0


@inlined
def learn_block(
    shape: Shape, sink: Floats, output: Floats, slot: int, soon: int, count: int, rate: float, scratch: Scratch
) -> None:
    """Step `count` rows of `scratch.hidden` against the block of output rows at ring slot `slot`.

    The update of hidden row j is added to `sink` at `scratch.rows[j]`. The rows at ring slot `soon` are
    prefetched a line at a time, between the arithmetic, which keeps the memory system evenly busy.
    """
    _score(shape, output, slot, count, rate, scratch)
    for column in range(0, shape.stride, LANES):
        before, changes = simd.registers(), simd.registers()
        for k in range(shape.block):
            before[k] = simd.load(output, scratch.outputs[U64(slot + k)] + column)
            if column % LINE_FLOATS == 0:
                prefetch(output, scratch.outputs[U64(soon + k)] + column)
        for j in range(count):
            hidden = simd.load(scratch.hidden, j * shape.stride + column)
            at = scratch.rows[U64(j)] + column
            row = simd.load(sink, at)
            for k in range(shape.block):
                step = scratch.steps[U64(j * SLOTS + k)]
                changes[k] += step * hidden
                row += step * before[k]
            simd.store(sink, at, row)
        for k in range(shape.block):
            at = scratch.outputs[U64(slot + k)] + column
            simd.store(output, at, simd.load(output, at) + changes[k])
