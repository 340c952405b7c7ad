"""The matrices and threads of one run of word2vec: lock-free (Hogwild) training, in short jobs."""

import math
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.embedding import Matrix
from w2v_studio.runtime.jit import read_only
from w2v_studio.training import sampling as tables
from w2v_studio.training.events import Curves, Progress
from w2v_studio.training.kernels.arrays import Sampling, Scratch, Weights
from w2v_studio.training.kernels.shape import Shape
from w2v_studio.training.kernels.worker import worker_for
from w2v_studio.training.learner import Learner, mirrored_widths, randomise
from w2v_studio.training.planning import choose_job_length, count_hot_rows, negative_reuse, schedule_jobs
from w2v_studio.training.settings import Settings
from w2v_studio.training.text import TrainingText
from w2v_studio.training.tree import Tree

if TYPE_CHECKING:
    from w2v_studio.training.subword_table import SubwordTable

_SPARE_ROWS = 2  # the ids that stand for no word point at these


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
        job_length = choose_job_length(
            len(text.ids), self.shape.stride * (max(settings.widths) + 1) * outputs, settings
        )
        hot_words, hot_outputs = count_hot_rows(keep * text.seen, job_length, settings)
        self.subword_table = _subword_table(text) if settings.subwords else None
        slots = sum(settings.widths) + 1 if settings.subwords else 0
        private_rows = max(hot_words, hot_outputs) + 2 * slots
        subword_rows = self.subword_table.row_count if self.subword_table else 0
        self.weights = Weights.allocate(
            self.shape, words, _SPARE_ROWS + private_rows * settings.threads, settings.tied, subword_rows
        )
        randomise(self.matrices()[0], random, settings.threads)

        ids, (before, after) = read_only(np.asarray(text.ids)), mirrored_widths(settings)
        part_starts, part_rows, part_shares = _parts_of_words(self.subword_table)
        self.sampling = Sampling(
            ids=ids,
            keep=tables.keep_thresholds(keep, text.has_unknown),
            noise=tables.alias_table(tables.noise_weights(text.seen, settings.exponent)),
            tree=tree.links,
            part_starts=part_starts,
            part_rows=part_rows,
            part_shares=part_shares,
            private_rows=private_rows,
            slots=slots,
            hot_words=hot_words,
            first_hot_output=words - 1 - hot_outputs if self.shape.is_tree else 0,
            hot_outputs=hot_outputs,
            thread_share=np.float32(1 / settings.threads),
            window=max(before, after),
            before=before,
            after=after,
            fixed=np.uint64(2**64 - 1 if settings.fixed_window else 0),
            outputs=outputs,
            blocks=-(-outputs // self.shape.block),
            reuse=negative_reuse(ids, settings),
            averages=not settings.cbow_sum,
            divides=settings.exact_gradient,
            seed=random.integers(2**64, dtype=np.uint64),
        )
        choices = np.average(tree.depths, weights=keep * text.seen) if self.shape.is_tree else outputs
        self._untrained = math.log(words) if settings.objective == "softmax" else float(choices) * math.log(2)
        self.schedule = schedule_jobs(len(ids), job_length, settings, random)
        self.scratch = [
            Scratch.allocate(self.shape, self.sampling, self.schedule, each) for each in range(settings.threads)
        ]
        self._work = partial(worker_for(self.shape), self.weights, self.sampling, self.schedule)
        self.schedule.halt[0] = 1
        self._work(self.scratch[0])  # compile, off the clock

    def matrices(self) -> tuple[Matrix, Matrix]:
        """Return the matrices without their padding."""
        (words, dim), stride = self._size, self.shape.stride
        inputs, outputs = (flat.reshape(-1, stride)[:words, :dim] for flat in self.weights[:2])
        return self.weights.subwords.reshape(-1, stride)[:, :dim] if self.subword_table else inputs, outputs

    @property
    def fraction(self) -> float:
        return float(min(self.schedule.next_job[0], self.schedule.limit[0]) / self.schedule.interval_ends[-1])

    def start(self, until: float = 1.0) -> None:
        schedule = self.schedule
        schedule.next_job[0] = min(schedule.next_job[0], schedule.limit[0])  # each thread drew one ticket too many
        schedule.limit[0] = max(math.ceil(until * schedule.interval_ends[-1]), schedule.next_job[0])
        schedule.halt[0] = 0
        self._launch(partial(self._work, scratch) for scratch in self.scratch)

    def request_stop(self) -> None:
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


def _subword_table(text: TrainingText) -> SubwordTable:
    from w2v_studio.training.subword_table import SubwordTable  # SciPy is slow to import

    return SubwordTable.of(text.words)


def _parts_of_words(table: SubwordTable | None) -> tuple[NDArray[np.int32], NDArray[np.int32], Matrix]:
    if table is None:
        return np.zeros(1, np.int32), np.zeros(0, np.int32), np.zeros(0, np.float32)
    return table.shares.indptr.astype(np.int32), table.shares.indices.astype(np.int32), table.shares.data


def make_learner(text: TrainingText, settings: Settings) -> Learner:
    if settings.objective == "counts":
        from w2v_studio.training.counting import CountLearner  # SciPy is slow to import

        return CountLearner(text, settings)
    return Trainer(text, settings)


def compile_kernel(settings: Settings) -> None:
    """Put the kernel for these settings in the disk cache, for this and every later process."""
    counts = np.ones(2, np.int64)
    make_learner(TrainingText(np.zeros(1, np.int32), counts, counts, words=("a", "b")), settings)
