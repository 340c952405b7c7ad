"""The matrices and threads of one run of word2vec: lock-free (Hogwild) training, in short jobs."""

import math
from functools import partial

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.embedding import Matrix
from w2v_studio.training import tables
from w2v_studio.training.events import Curves, Progress
from w2v_studio.training.kernels.layout import Sampling, Schedule, Scratch, Weights, aligned_zeros
from w2v_studio.training.kernels.shape import Shape
from w2v_studio.training.kernels.worker import worker_for
from w2v_studio.training.learner import Learner, mirrored_widths, randomise
from w2v_studio.training.settings import Settings
from w2v_studio.training.text import TrainingText
from w2v_studio.training.tree import Tree

FINAL_RATE_SHARE = 1e-4  # as in word2vec.c
_HOT_VISITS, _HOT_NODE_VISITS = 8, 16  # in a job
_CBOW_REUSE, _SKIPGRAM_REUSE, _PAIRS_TO_A_DRAW = 8, (4, 16), 20
_SAMPLED_TOKENS = 1_000_000
_SPARE_ROWS = 2  # the ids that stand for no word point at these
_CURVE_POINTS = 300
_LONGEST_JOB = 10_000  # tokens
_JOB_PRODUCTS = 1e8  # multiplications in a job's dot products: keeps a job, and so a pause, to milliseconds
_FEWEST_JOBS = 32  # in an epoch, so that a small text is still shuffled
_JOBS_TO_A_THREAD = 16  # in an epoch: threads see each other's hot rows only between jobs


class Trainer(Learner):
    def __init__(self, text: TrainingText, settings: Settings) -> None:
        super().__init__()
        words, random = len(text.counts), np.random.default_rng(settings.seed)
        self._size, self.shape = (words, settings.dim), Shape.of(settings)
        keep = tables.keep_probabilities(text.seen, settings.sample)
        tree = Tree.of(text.counts if self.shape.is_tree else text.counts[:1])
        outputs = (
            int(tree.depths.max()) if self.shape.is_tree else words if self.shape.is_softmax else 1 + settings.negative
        )
        job_length = _job_length(len(text.ids), self.shape.stride * (max(settings.widths) + 1) * outputs, settings)
        hot_words, hot_outputs = _hot_rows(keep * text.seen, job_length, settings)
        own_rows = _SPARE_ROWS + max(hot_words, hot_outputs) * settings.threads
        self.weights = Weights.allocate(self.shape, words, own_rows, settings.tied)
        randomise(self.matrices()[0], random)

        ids, (before, after) = np.asarray(text.ids).view(), mirrored_widths(settings)
        ids.flags.writeable = False  # one array type for the kernel, wherever the ids came from
        self.sampling = Sampling(
            ids=ids,
            keep=tables.keep_thresholds(keep, text.has_unknown),
            noise=tables.alias_table(tables.noise_weights(text.seen, settings.exponent)),
            tree=tree.links,
            hot_words=hot_words,
            first_hot_output=(words - 1 - hot_outputs) * self.shape.is_tree,
            hot_outputs=hot_outputs,
            thread_share=np.float32(1 / settings.threads),
            window=max(before, after),
            before=before,
            after=after,
            fixed=np.uint64(2**64 - 1 if settings.fixed_window else 0),
            outputs=outputs,
            blocks=-(-outputs // self.shape.block),
            reuse=_reuse(ids, settings),
            averages=not settings.cbow_sum,
            divides=settings.exact_gradient,
            seed=random.integers(2**64, dtype=np.uint64),
        )
        choices = np.average(tree.depths, weights=keep * text.seen) if self.shape.is_tree else outputs
        self._untrained = math.log(words) if settings.objective == "softmax" else float(choices) * math.log(2)
        self.schedule = _plan(len(ids), job_length, settings, random)
        self.scratch = [
            Scratch.allocate(self.shape, self.sampling, self.schedule, each) for each in range(settings.threads)
        ]
        self._work = partial(worker_for(self.shape), self.weights, self.sampling, self.schedule)
        self.schedule.halt[0] = 1
        self._work(self.scratch[0])  # compile, off the clock

    def matrices(self) -> tuple[Matrix, Matrix]:
        """Without their padding."""
        words, dim = self._size
        first, second = (flat.reshape(-1, self.shape.stride)[:words, :dim] for flat in self.weights[:2])
        return first, second

    @property
    def fraction(self) -> float:
        return float(min(self.schedule.next_job[0], self.schedule.limit[0]) / self.schedule.interval_ends[-1])

    def start(self, until: float = 1.0) -> None:
        schedule = self.schedule
        schedule.next_job[0] = min(schedule.next_job[0], schedule.limit[0])  # each thread drew one ticket too many
        schedule.limit[0] = max(math.ceil(until * schedule.interval_ends[-1]), schedule.next_job[0])
        schedule.halt[0] = 0
        self._launch(partial(self._work, scratch) for scratch in self.scratch)

    def call_out(self) -> None:
        self.schedule.halt[0] = 1

    def skip_to(self, progress: Progress) -> None:
        """Count the jobs so far as done, with the loss that they had."""
        ends, per_epoch, curves = self.schedule.interval_ends, len(self.schedule.order), progress.curves
        self.schedule.next_job[0] = self.schedule.limit[0] = done = min(round(progress.epoch * per_epoch), ends[-1])
        loss, predictions, jobs = self.scratch[0].tally.T
        jobs[:], predictions[ends <= done] = np.diff(np.minimum(ends, done), prepend=0), 1
        loss[:] = predictions * np.interp(ends / per_epoch, [0, *curves.epoch], [self._untrained, *curves.loss])

    def measure(self) -> tuple[float, Curves]:
        loss, predictions, jobs = sum((scratch.tally for scratch in self.scratch), np.zeros(3)).T
        ends, per_epoch = self.schedule.interval_ends, len(self.schedule.order)
        shown = np.logical_and.accumulate(jobs == np.diff(ends, prepend=0)) & (predictions > 0)
        rate = np.interp(ends[shown], [0, ends[-1]], [self.schedule.first_rate, self.schedule.last_rate])
        curves = Curves(
            ends[shown] / per_epoch, loss[shown] / predictions[shown], rate, self._untrained, int(predictions.sum())
        )
        return float(jobs.sum() / per_epoch), curves


def make_learner(text: TrainingText, settings: Settings) -> Learner:
    if settings.objective == "counts":
        from w2v_studio.training.counting import CountLearner  # SciPy is slow to import

        return CountLearner(text, settings)
    return Trainer(text, settings)


def compile_kernel(settings: Settings) -> None:
    """Put the kernel for these settings in the disk cache, for this and every later process."""
    make_learner(TrainingText(np.zeros(1, np.int32), np.ones(2, np.int64), np.ones(2, np.int64)), settings)


def _hot_rows(visits: NDArray[np.float64], job_length: int, settings: Settings) -> tuple[int, int]:
    """How many words, and how many output rows, a job learns so often that each thread gets its own copies."""
    if settings.threads == 1 or settings.objective == "softmax":
        return 0, 0
    is_hot = visits * (job_length / visits.sum()) >= _HOT_VISITS
    words = int(np.logical_and.accumulate(is_hot).sum())
    if settings.objective == "hierarchical":  # the nth node from the root is on about one path in n
        return words, min(job_length // _HOT_NODE_VISITS, len(visits) - 1)
    return words, 0 if settings.tied else words


def _reuse(ids: NDArray[np.int32], settings: Settings) -> int:
    """How many windows a draw of negatives serves: more where they are narrow, or the documents short.

    Fetching the negatives' rows, often from another core, is much of the time. The windows that share a draw are a
    turn of the ring apart, and so have unrelated words: sharing among neighbouring windows costs accuracy.
    """
    if settings.arch == "cbow":
        return _CBOW_REUSE
    goes_on = np.mean(ids[:_SAMPLED_TOKENS] >= 0)
    pairs = sum(chance * goes_on ** (1 + gap) for side in tables.reach_of(settings) for gap, chance in enumerate(side))
    return int(np.clip(_PAIRS_TO_A_DRAW / max(pairs, 1), *_SKIPGRAM_REUSE))


def _job_length(length: int, products: int, settings: Settings) -> int:
    fewest = max(_FEWEST_JOBS, _JOBS_TO_A_THREAD * settings.threads)
    return max(1, int(min(_LONGEST_JOB, _JOB_PRODUCTS / products, length / fewest + 1)))


def _plan(length: int, job_length: int, settings: Settings, random: np.random.Generator) -> Schedule:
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
