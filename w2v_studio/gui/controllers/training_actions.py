"""Train, Pause and Stop."""

import gc
import time
from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import as_number
from w2v_studio.gui.controllers.jobs import Job, JobRunner
from w2v_studio.gui.state.window_state import State
from w2v_studio.runtime.translation import tr
from w2v_studio.training.automatic import estimated_seconds
from w2v_studio.training.companions import seconds_with_companions
from w2v_studio.training.continuing import requested_settings
from w2v_studio.training.events import Checkpoint, Progress
from w2v_studio.training.settings import RequestedSettings, Settings
from w2v_studio.training.timeline import Timeline
from w2v_studio.workflows.tasks import Tasks
from w2v_studio.workflows.training import (
    follow,
    import_trainer,
    prepare_run,
    prepare_to_finish,
    project_for_run,
    read_to_continue,
    stays_in_project,
)

if TYPE_CHECKING:
    from w2v_studio.training.run import TrainingRun

_PROGRESS_SECONDS = 0.2  # drawing the curves more often would take time from training
_SLOWNESS = 1.5  # the live views take their share
LANE, FURTHER_RUNS = "training", "further runs"


class TrainingActions:
    def __init__(self, state: State, jobs: JobRunner, tasks: Tasks) -> None:
        self._state, self._jobs, self._tasks = state, jobs, tasks
        self._run: TrainingRun | None = None
        self._start_next: Callable[[], object] | None = None  # once the run under way has ended
        self._slowness = as_number(str(QSettings().value("slowness")), _SLOWNESS)
        self.pace = 0.0

    def expected_seconds(self, settings: Settings, corpus: Corpus) -> float:
        """Estimate a run's time, going by this machine's last run."""
        return seconds_with_companions(settings, corpus.kept_counts) * self._slowness

    def resume(self) -> None:
        """Take the model's unfinished run to its end."""
        self.start(unfinished=self._state.checkpoint)

    def start(
        self,
        base: Checkpoint | None = None,
        unfinished: Checkpoint | None = None,
        ask_again: Callable[[], object] | None = None,
    ) -> None:
        """Train on the open text, in place of any run under way. With a `base`, that model goes on learning.

        A run on another text replaces the project. If the user has worked on that since, `ask_again` is called instead.
        """
        state, corpus, requested = self._state, self._state.corpus, self._state.settings
        if corpus is None:
            return
        # This is settled now, since it decided whether the user was asked. Rows may be added before the run begins.
        stays, given_up = stays_in_project(state.project, corpus), state.project.finished_work
        earlier_message = state.message

        def begin(run_corpus: Corpus, timeline: Timeline) -> None:
            project = state.project if stays else project_for_run(state.project, run_corpus, continues=base is not None)
            if project is not state.project and ask_again and state.project.finished_work != given_up:
                self.abandon()
                ask_again()
                return
            state.begin_run(project, run_corpus, timeline)
            if state.corpus is corpus is not run_corpus:  # it was read again, as the model's own text was
                state.set_corpus(run_corpus, is_projects=True)

        def submit() -> None:
            timeline = state.timeline if unfinished else Timeline()

            def work(job: Job) -> str:
                return self._train(job, self._prepare(job, corpus, requested, base, unfinished), timeline, begin)

            self._jobs.cancel(FURTHER_RUNS)
            if state.message == earlier_message:  # a later one is the summary of the text that was just read
                state.set_message("")
            state.set_phase("preparing")
            if state.tab == "text":
                state.set_tab("explore")
            job = Job(work, self._show_divergence, interrupt=self._interrupt, ended=self._ended, takes_all_cores=True)
            self._jobs.submit(LANE, job)

        if state.phase == "idle":
            submit()
        else:
            self.abandon()
            self._start_next = submit

    def pause_or_resume(self) -> None:
        if self._run and self._state.phase == "paused":
            self._run.resume()
        elif self._run:
            self._run.pause()

    def set_pace(self, seconds: float) -> None:
        self.pace = seconds
        if self._run:
            self._run.set_pace(seconds)

    def stop(self) -> None:
        """End the run and keep the model so far."""
        if self._run and self._state.phase != "preparing":
            self._run.stop()
        else:
            self.abandon()

    def abandon(self) -> None:
        """End the run and take nothing more from it."""
        self._start_next = None
        self._jobs.cancel(LANE)

    def _prepare(
        self,
        job: Job,
        corpus: Corpus,
        requested: RequestedSettings,
        base: Checkpoint | None,
        unfinished: Checkpoint | None,
    ) -> TrainingRun:
        load_trainer()
        if unfinished:
            return prepare_to_finish(corpus, unfinished)
        if base:
            schedule = {name: getattr(requested, name) for name in ("epochs", "lr", "threads", "seed")}
            corpus, requested = (
                read_to_continue(base, corpus, self._tasks, job.report),
                requested_settings(base, schedule),
            )
        return prepare_run(corpus, requested, base, is_watched=True)

    def _train(
        self, job: Job, run: TrainingRun, timeline: Timeline, begin: Callable[[Corpus, Timeline], object]
    ) -> str:
        """Train, on the job's thread. Return why the run diverged, or nothing."""
        self._tasks.compile_trainer(run.settings, job.report)
        run.prepare = partial(self._tasks.compile_trainer, report=job.report)
        self._run = run
        run.set_pace(self.pace)
        job.report(0, 0)  # a cancel that came before the line above would be lost
        has_begun, shown_at = False, 0.0

        def show(latest: Timeline) -> None:
            nonlocal has_begun
            if has_begun:
                self._state.project.follow(latest)
            else:
                has_begun = True
                begin(run.corpus, latest)
            if not job.cancelled and latest.checkpoints[-1].progress.status == "paused":
                self._state.set_phase("paused")

        def post_checkpoint(checkpoint: Checkpoint) -> None:
            nonlocal timeline
            timeline = timeline.adding(checkpoint)
            job.post(show, timeline)

        def post_progress(progress: Progress) -> None:
            nonlocal shown_at
            if progress.status != "running" or time.monotonic() - shown_at >= _PROGRESS_SECONDS:
                shown_at = time.monotonic() if progress.status == "running" else 0.0
                job.post(self._show_progress, progress)

        follow(run, post_progress, post_checkpoint)
        self._note_speed(timeline.checkpoints[-1])
        return run.divergence

    def _show_divergence(self, divergence: str) -> None:
        if divergence:
            self._state.set_message(tr("{divergence} The last good checkpoint is shown.", divergence=divergence))

    def _note_speed(self, last: Checkpoint) -> None:
        if (
            last.progress.status == "finished"
            and last.progress.seconds > 1
            and not (self.pace or last.origin.continues)
        ):
            self._slowness = last.progress.seconds / estimated_seconds(last.trained, last.embedding.vocabulary.counts)
            QSettings().setValue("slowness", self._slowness)

    def _show_progress(self, progress: Progress) -> None:
        self._state.set_progress(progress)
        if progress.status in ("running", "paused"):
            self._state.set_phase(progress.status)

    def _interrupt(self) -> None:
        if self._run:
            self._run.stop()

    def _ended(self) -> None:
        self._run = None
        self._state.set_phase("idle")
        start, self._start_next = self._start_next, None
        if start:
            start()


@cache
def load_trainer() -> None:
    """Import Numba and the trainer, which takes most of a second, on a job's thread."""
    from w2v_studio.runtime.jit import load_compiler

    import_trainer()
    load_compiler()
    gc.freeze()  # Numba's many objects would make each full collection a visible stall
