"""Each thread's own copy of the tree's top nodes, which every path writes.

Shared, their cache lines would pass from core to core at every step. A job takes a copy, and at its end adds its
change back, divided by the threads: each job all but settles these rows, so whole changes would overshoot.
"""

from w2v_studio.training.kernels.layout import Sampling, Scratch, Weights
from w2v_studio.training.kernels.shape import Shape, by_shape


def _borrow(shape: Shape, sampling: Sampling, weights: Weights, scratch: Scratch) -> None:
    shared, own = sampling.first_hot * shape.stride, scratch.own_rows * shape.stride
    for at in range(len(scratch.borrowed)):
        weights.output[own + at] = scratch.borrowed[at] = weights.output[shared + at]


def _give_back(shape: Shape, sampling: Sampling, weights: Weights, scratch: Scratch) -> None:
    shared, own = sampling.first_hot * shape.stride, scratch.own_rows * shape.stride
    for at in range(len(scratch.borrowed)):
        weights.output[shared + at] += (weights.output[own + at] - scratch.borrowed[at]) * sampling.thread_share


def _leave(shape: Shape, sampling: Sampling, weights: Weights, scratch: Scratch) -> None:
    """Only a tree has such rows."""


borrow = by_shape(lambda shape: _borrow if shape.is_tree else _leave)
give_back = by_shape(lambda shape: _give_back if shape.is_tree else _leave)
