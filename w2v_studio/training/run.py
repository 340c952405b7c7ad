"""A training run: an iterator of progress and checkpoints that any thread can pause, resume or stop."""

import math
import threading
import time
from collections.abc import Generator
from dataclasses import replace
from functools import partial

import numpy as np

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.origin import Origin
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.translation import tr
from w2v_studio.training.automatic import resolve
from w2v_studio.training.blending import Blender, Prepare
from w2v_studio.training.companions import companions_of
from w2v_studio.training.continuing import carry_over, continued_settings, is_resumable, merged_vocabulary, renumbered
from w2v_studio.training.events import Checkpoint, Progress, Status
from w2v_studio.training.learner import Learner
from w2v_studio.training.own_text import counts_digest
from w2v_studio.training.preflight import check_run, check_text
from w2v_studio.training.recycling import Recycler
from w2v_studio.training.settings import RequestedSettings
from w2v_studio.training.text import TrainingText
from w2v_studio.training.timeline import marks_for
from w2v_studio.training.trainer import Trainer, make_learner

POLL_SECONDS = 0.05
_COPYING_SHARE, _FREE_COPYING_SECONDS = 0.1, 0.12  # of one core's time: checkpoints of a large model come less often


class _RunawayError(Exception):
    def __init__(self, epoch: float, loss: float) -> None:
        self.epoch, self.loss = epoch, loss


class TrainingRun:
    """Construction refuses what cannot work, and takes no time. `events` does the work."""

    def __init__(
        self,
        corpus: Corpus,
        requested: RequestedSettings,
        checkpoint_seconds: float = 2.0,
        is_watched: bool = False,
        base: Checkpoint | None = None,
        unfinished: Checkpoint | None = None,
    ) -> None:
        """Prepare a run.

        One that `is_watched` gives way to the views, and adds checkpoints at fixed points, most of them early.

        With a `base`, that model goes on learning from this corpus. An `unfinished` one of this run resumes.
        """
        self.corpus, self._base = corpus, base
        self.settings = continued_settings(base, corpus, requested) if base else resolve(requested, corpus.kept_counts)
        self._origin = replace(Origin.of(corpus), continues=(base.origin.name or "a model") if base else "")
        if base is None and not (unfinished and unfinished.origin.continues):
            check_run(corpus, self.settings)
        self._unfinished = unfinished
        self.resumed_at = 0.0  # the epoch, once the run has begun
        self.divergence = ""  # once the run has diverged: what happened, and what to do
        self.prepare: Prepare = lambda _: None  # for each companion
        self._pace = 0.0
        self._checkpoint_seconds = checkpoint_seconds
        self._is_watched = is_watched
        self._marks: list[float] = []
        self._wanted: Status = "running"
        self._changed = threading.Condition()
        self._seconds = 0.0
        self._trainer: Learner | None = None

    def pause(self) -> None:
        self._want("paused")

    def resume(self) -> None:
        self._want("running")

    def stop(self) -> None:
        """End the run. Its last event is still a checkpoint, of the model so far."""
        self._want("stopped")

    def set_pace(self, seconds: float) -> None:
        """Slow the run, as if all of it had to take so long; 0 is full speed. The result is the same."""
        self._pace = seconds
        if trainer := self._trainer:
            trainer.request_stop()

    def events(self) -> Generator[Progress | Checkpoint]:
        """Train. Checkpoints come first, at intervals, on a pause and last; progress comes between them.

        If the loss runs away, the last one is the last good one again, with the status `diverged`.
        """
        trainer = self._trainer = self._prepare()
        self._recycler = Recycler()
        trainer.has_low_priority = self._is_watched
        try:
            self._last_good = self._copy(trainer, self._progress(trainer, "running"))
            self._marks = marks_for(self._last_good.embedding.nbytes) if self._is_watched else []
            yield self._last_good
            while True:
                yield from self._train_while_wanted(trainer)
                progress = self._progress(trainer, self._wanted)
                if progress.fraction == 1:
                    self._require_predictions(progress)
                    if self.settings.blend:
                        break
                    progress = replace(progress, status="finished")
                elif progress.status == "running":
                    continue  # resumed before the pause took hold
                yield progress
                yield self._checkpoint(trainer, progress)
                if progress.status != "paused":
                    return
                self._wait_while_paused()
            yield self._checkpoint(trainer, replace(progress, status="running", blended=0.0))
            yield from self._blend(self._last_good)
        except _RunawayError as runaway:
            trainer.halt()
            self.divergence = self._explain(runaway)
            yield replace(self._last_good, progress=replace(self._last_good.progress, status="diverged"))
        finally:
            trainer.halt()
            self._trainer = None
            del self._recycler

    def _blend(self, watched: Checkpoint) -> Generator[Progress | Checkpoint]:
        """Train the companions. A run that is stopped meanwhile keeps its own vectors, and resumes from here."""
        text = TrainingText.of(self.corpus.ids, self._vocabulary)
        blender = Blender(watched.embedding, text, companions_of(self.settings, text.counts))
        blender.prepare, blender.has_low_priority = self.prepare, self._is_watched
        progress, began = watched.progress, time.perf_counter()
        try:
            for fraction in blender.steps():
                seconds = time.perf_counter() - began
                progress = replace(progress, status=self._wanted, blended=fraction, blend_seconds=seconds)
                if progress.status == "running":
                    yield progress
                    continue
                blender.halt()
                yield progress
                yield replace(watched, progress=progress)
                if progress.status == "stopped":
                    return
                self._wait_while_paused()
                began = time.perf_counter() - seconds
        finally:
            blender.halt()
        yield (progress := replace(progress, status="finished", blended=1.0))
        yield replace(watched, embedding=blender.embedding, progress=progress)

    def _wait_while_paused(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._wanted != "paused")

    def _prepare(self) -> Learner:
        self._origin, base = replace(self._origin, digest=self.corpus.digest()), self._base
        saved = (
            self._unfinished
            if self._unfinished and is_resumable(self._unfinished, self._origin.digest, self.settings)
            else None
        )
        if saved:
            self._origin, self._vocabulary, base = saved.origin, saved.embedding.vocabulary, saved
        else:
            self._vocabulary = (
                merged_vocabulary(base.embedding.vocabulary, self.corpus) if base else self.corpus.vocabulary
            )
        if self._origin.continues:
            self._origin = replace(self._origin, counts_digest=counts_digest(self.corpus, self._vocabulary))
        text = (
            renumbered(self.corpus, self._vocabulary)
            if self._origin.continues
            else TrainingText.of(self.corpus.ids, self._vocabulary)
        )
        if base is None:
            return make_learner(text, self.settings)
        check_text(text, self.corpus, self.settings)
        trainer = Trainer(text, self.settings)
        carry_over(base.embedding, self._vocabulary, trainer)
        if saved:
            trainer.skip_to(saved.progress)
            self._seconds, self.resumed_at = saved.progress.seconds, saved.progress.epoch
        return trainer

    def _train_while_wanted(self, trainer: Learner) -> Generator[Progress | Checkpoint]:
        if self._wanted != "running":
            return
        origin = time.perf_counter() - self._seconds
        due = self._seconds + self._checkpoint_seconds / (4 if self._is_watched else 1)
        allowed = trainer.fraction
        while self._wanted == "running" and (trainer.is_running or trainer.fraction < 1):
            is_marked = not trainer.is_running and self._pass_marks(trainer.fraction)
            yield (progress := self._progress(trainer, "running"))
            if is_marked or self._seconds >= due:
                started = time.thread_time()
                checkpoint = self._checkpoint(trainer, progress)
                cost = time.thread_time() - started - _FREE_COPYING_SECONDS
                due = self._seconds + max(self._checkpoint_seconds, cost / _COPYING_SHARE)
                yield checkpoint
            pace, began = self._pace, time.perf_counter()
            if not trainer.is_running:
                allowed = min(allowed, trainer.fraction) + POLL_SECONDS / pace if pace else 1.0  # a burst, or all
                trainer.start(min(allowed, *self._marks[:1], 1.0))
            if self._pace != pace:  # set just too early to call the threads out
                trainer.request_stop()
            if trainer.wait(POLL_SECONDS) and pace:
                time.sleep(max(began + POLL_SECONDS - time.perf_counter(), 0))
            self._seconds = time.perf_counter() - origin
        trainer.halt()

    def _pass_marks(self, fraction: float) -> bool:
        """Say whether the run has reached any of the marks that lay ahead."""
        ahead, self._marks = self._marks, [mark for mark in self._marks if mark > fraction]
        return len(ahead) > len(self._marks)

    def _want(self, status: Status) -> None:
        with self._changed:
            if self._wanted != "stopped":
                self._wanted = status
                self._changed.notify_all()
        if status != "running" and (trainer := self._trainer):
            trainer.request_stop()  # now, since the run's own thread may be copying a large checkpoint

    def _progress(self, trainer: Learner, status: Status) -> Progress:
        """Say where the run stands, or raise `_RunawayError` if the loss has run away."""
        epoch, curves = trainer.measure()
        runaway = np.flatnonzero(curves.has_run_away)
        if len(runaway):
            raise _RunawayError(curves.epoch[runaway[0]], curves.loss[runaway[0]])
        words = round(epoch * self.corpus.token_count)
        return Progress(status, epoch, self.settings.epochs, words, self._seconds, curves)

    def _checkpoint(self, trainer: Learner, progress: Progress) -> Checkpoint:
        checkpoint = self._copy(trainer, progress)
        # The threads ran on during the copy, and the latest interval's loss is not in yet: check both.
        self._progress(trainer, progress.status)
        for matrix in (checkpoint.embedding.input, checkpoint.embedding.output):
            if not np.isfinite(np.einsum("ij,ij->", matrix, matrix)):
                raise _RunawayError(progress.epoch, np.nan)
        self._last_good = checkpoint
        return checkpoint

    def _copy(self, trainer: Learner, progress: Progress) -> Checkpoint:
        threads = 1 if trainer.is_running else self.settings.threads  # all of them, while they would wait for this
        embedding = trainer.embedding(self._vocabulary, self.settings, partial(self._recycler.copy, threads=threads))
        return Checkpoint(embedding, self.settings, progress, self._origin)

    def _explain(self, runaway: _RunawayError) -> str:
        settings = self.settings
        usual = resolve(settings.with_automatic(), self._vocabulary.counts).lr
        reached = tr("rose to {loss:.3g}", loss=runaway.loss) if np.isfinite(runaway.loss) else tr("overflowed")
        return tr(
            "Training diverged in epoch {epoch}: the loss {reached}, from {untrained:.2f} at the start. Lower "
            "the learning rate from {lr:g}; try {lower:g}.",
            epoch=math.ceil(runaway.epoch),
            reached=reached,
            untrained=self._last_good.progress.curves.untrained,
            lr=settings.lr,
            lower=min(settings.lr / 4, usual),
        )

    def _require_predictions(self, progress: Progress) -> None:
        if progress.loss is None:
            raise SettingsError(
                tr(
                    "Subsampling at {sample:g} left no two words together, so nothing was trained. Raise it, "
                    "or turn it off with 0.",
                    sample=self.settings.sample,
                )
            )
