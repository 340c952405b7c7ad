"""The matrices and threads of one run: lock-free (Hogwild) training that can be called out and resumed."""

import math
import os
import sys
import threading
import time

import numpy as np
from numpy.typing import NDArray

from w2v_studio.training import tables
from w2v_studio.training.events import Curves
from w2v_studio.training.kernels.layout import Sampling, Schedule, Scratch, Weights, aligned_zeros
from w2v_studio.training.kernels.shape import Shape
from w2v_studio.training.kernels.worker import worker_for
from w2v_studio.training.settings import Settings

FINAL_RATE_SHARE = 1e-4  # as in word2vec.c
_RUNAWAY_FACTOR = 2.0  # times an untrained model's loss
_NICENESS = 6
_CURVE_POINTS = 300
_LONGEST_JOB = 10_000  # tokens
_JOB_PRODUCTS = 1e8  # multiplications in a job's dot products: keeps a job, and so a pause, to milliseconds
_FEWEST_JOBS = 32  # in an epoch, so that a small text is still shuffled and shared among threads


class Trainer:
    def __init__(
        self, ids: NDArray[np.int32], counts: NDArray[np.int64], settings: Settings, has_unknown: bool = False
    ) -> None:
        """Ids past `counts` are dropped, or with `has_unknown` take the last row."""
        self._dim = settings.dim
        self.gives_way = False  # to the other threads of this program, where cores are few
        self._shape = Shape.of(settings.dim, settings.negative, settings.arch == "cbow")
        random = np.random.default_rng(settings.seed)
        size = len(counts) * self._shape.stride
        self.weights = Weights(aligned_zeros(size, np.float32), aligned_zeros(size, np.float32))
        _randomise(self.matrices()[0], random)

        text = np.asarray(ids).view()
        text.flags.writeable = False  # one array type for the kernel, wherever the ids came from
        self.sampling = Sampling(
            ids=text,
            keep=tables.keep_thresholds(tables.keep_probabilities(counts, settings.sample), has_unknown),
            noise=tables.alias_table(counts**tables.NOISE_EXPONENT),
            window=settings.window,
            negatives=settings.negative,
            blocks=self._shape.blocks(settings.negative),
            seed=random.integers(2**64, dtype=np.uint64),
        )
        self.schedule = _plan(len(ids), self._shape, settings, random)
        self._scratch = [Scratch.allocate(self._shape, self.sampling, self.schedule) for _ in range(settings.threads)]
        self._threads: list[threading.Thread] = []
        self._work = worker_for(self._shape)
        self.schedule.halt[0] = 1
        self._work(self.weights, self.sampling, self.schedule, self._scratch[0])  # compile, off the clock

    def matrices(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Live views of the input and output matrices, without their padding."""
        first, second = (flat.reshape(-1, self._shape.stride)[:, : self._dim] for flat in self.weights)
        return first, second

    @property
    def is_running(self) -> bool:
        return bool(self._threads)

    @property
    def fraction(self) -> float:
        """Of the run's jobs, once the threads are out."""
        return float(min(self.schedule.next_job[0], self.schedule.limit[0]) / self.schedule.interval_ends[-1])

    def start(self, until: float = 1.0) -> None:
        """Train until this fraction of the run is done."""
        schedule = self.schedule
        schedule.next_job[0] = min(schedule.next_job[0], schedule.limit[0])  # each thread drew one ticket too many
        schedule.limit[0] = max(math.ceil(until * schedule.interval_ends[-1]), schedule.next_job[0])
        schedule.halt[0] = 0
        for scratch in self._scratch:
            thread = threading.Thread(target=self._train, args=[scratch], name="trainer", daemon=True)
            thread.start()
            self._threads.append(thread)

    def _train(self, scratch: Scratch) -> None:
        if self.gives_way and sys.platform == "linux":  # only there is a priority the thread's own
            os.nice(_NICENESS)
        self._work(self.weights, self.sampling, self.schedule, scratch)

    def call_out(self) -> None:
        """Ask the threads to leave after their current jobs. Safe from any thread."""
        self.schedule.halt[0] = 1

    def wait(self, seconds: float) -> bool:
        """Whether all threads left the kernel within this time."""
        deadline = time.perf_counter() + seconds
        for thread in self._threads:
            thread.join(max(deadline - time.perf_counter(), 0))
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        return not self._threads

    def halt(self) -> None:
        self.call_out()
        while not self.wait(1.0):
            pass

    def measure(self) -> tuple[float, Curves]:
        """The epochs done, and the curves of the intervals that are complete."""
        loss, predictions, jobs = sum((scratch.tally for scratch in self._scratch), np.zeros(3)).T
        ends, per_epoch = self.schedule.interval_ends, len(self.schedule.order)
        shown = np.logical_and.accumulate(jobs == np.diff(ends, prepend=0)) & (predictions > 0)
        rate = np.interp(ends[shown], [0, ends[-1]], [self.schedule.first_rate, self.schedule.last_rate])
        return float(jobs.sum() / per_epoch), Curves(ends[shown] / per_epoch, loss[shown] / predictions[shown], rate)


def has_run_away(curves: Curves, settings: Settings) -> NDArray[np.bool_]:
    """For each interval."""
    return ~(curves.loss <= _RUNAWAY_FACTOR * settings.untrained_loss)


def compile_kernel(settings: Settings) -> None:
    """Put the kernel for these settings in the disk cache, for this and every later process."""
    Trainer(np.zeros(1, np.int32), np.ones(1, np.int64), settings)


def _randomise(matrix: NDArray[np.float32], random: np.random.Generator) -> None:
    """Uniform within +-1/dim, filled in slices to need no second matrix."""
    for rows in np.array_split(matrix, 1 + matrix.size // 2**18):
        rows[:] = (random.random(rows.shape, np.float32) * 2 - 1) / matrix.shape[1]


def _plan(length: int, shape: Shape, settings: Settings, random: np.random.Generator) -> Schedule:
    products = shape.stride * (settings.window + 1) * (settings.negative + 1)
    job_length = max(1, int(min(_LONGEST_JOB, _JOB_PRODUCTS / products, length / _FEWEST_JOBS + 1)))
    order = random.permutation(-(-length // job_length))
    # Intervals lengthen as the run goes on: the loss falls fastest at the start.
    ends = np.ceil(np.linspace(0, 1, _CURVE_POINTS + 1)[1:] ** 2 * (len(order) * settings.epochs))
    return Schedule(
        order=order,
        job_length=job_length,
        interval_ends=np.unique(np.append(ends, 1).astype(np.int64)),
        first_rate=settings.lr,
        last_rate=settings.lr * FINAL_RATE_SHARE,
        next_job=aligned_zeros(1, np.int64),
        limit=aligned_zeros(1, np.int64),
        halt=aligned_zeros(1, np.int64),
    )
