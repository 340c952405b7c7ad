"""The loop that each training thread stays in, claiming jobs until none is left or it is called out."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from w2v_studio.runtime.intrinsics import is_raised, prefetch, take_ticket
from w2v_studio.runtime.jit import inlined, kernel
from w2v_studio.training.kernels import draws, hot_rows
from w2v_studio.training.kernels.layout import DRAW_BATCH, PREFETCH_AHEAD, Sampling, Schedule, Scratch, Weights, Window
from w2v_studio.training.kernels.shape import LINE_FLOATS, Shape
from w2v_studio.training.kernels.windows import learn_window

Worker = Callable[[Weights, Sampling, Schedule, Scratch], None]


@cache
def worker_for(shape: Shape) -> Worker:
    """The kernel for one shape. It compiles, or loads from the disk cache, on its first call."""

    def work(weights: Weights, sampling: Sampling, schedule: Schedule, scratch: Scratch) -> None:
        while not is_raised(schedule.halt):
            job = take_ticket(schedule.next_job)
            if job >= schedule.limit[0]:
                break
            _run_job(shape, weights, sampling, schedule, job, scratch)

    return kernel(work, variant=shape.name)


@inlined
def _run_job(
    shape: Shape, weights: Weights, sampling: Sampling, schedule: Schedule, job: int, scratch: Scratch
) -> None:
    epoch, stretch = divmod(job, len(schedule.order))
    epoch_key = draws.random_bits(sampling.seed, -1 - epoch)
    turned = (stretch + draws.random_below(epoch_key, len(schedule.order))) % len(schedule.order)
    start = schedule.order[turned] * schedule.job_length
    stop = min(start + schedule.job_length, len(sampling.ids))
    first, last = draws.gather(sampling, epoch_key, start, stop, scratch)
    rate = schedule.first_rate + (schedule.last_rate - schedule.first_rate) * job / schedule.interval_ends[-1]

    scratch.loss[0], scratch.loss[1] = 0.0, 1.0
    key = draws.random_bits(sampling.seed, job)
    hot_rows.exchange(shape, sampling, weights, False, scratch)
    predictions = _learn_positions(shape, weights, sampling, key, (first, last), rate, scratch)
    hot_rows.exchange(shape, sampling, weights, True, scratch)

    interval = 0
    while schedule.interval_ends[interval] <= job:
        interval += 1
    scratch.tally[interval, 0] += scratch.loss[0] - math.log(scratch.loss[1])
    scratch.tally[interval, 1] += predictions
    scratch.tally[interval, 2] += 1


@inlined
def _learn_positions(
    shape: Shape,
    weights: Weights,
    sampling: Sampling,
    key: np.uint64,
    span: tuple[int, int],
    rate: float,
    scratch: Scratch,
) -> int:
    kept, (first, last) = scratch.kept, span
    predictions, drawn = 0, first
    document_start = document_end = 0
    for position in range(first, last):
        if position + PREFETCH_AHEAD >= drawn:
            draws.draw_outputs(shape, sampling, key, drawn, scratch)
            drawn += DRAW_BATCH
        entering = kept[np.uint64(position + sampling.window + PREFETCH_AHEAD)] * shape.stride
        for column in range(0, shape.stride, LINE_FLOATS):
            prefetch(weights.input, entering + column)

        if kept[np.uint64(position)] < 0:
            continue
        if position >= document_end:
            document_start = document_end = position
            while kept[document_start - 1] >= 0:
                document_start -= 1
            while kept[document_end] >= 0:
                document_end += 1
        before, after = draws.draw_reaches(sampling, key, position)
        window = Window(max(document_start, position - before), position, min(document_end, position + after + 1), rate)
        if window.right - window.left > 1:
            predictions += learn_window(shape, sampling, weights, window, scratch)
    return predictions
