"""The further runs that judge a model, each a background job, and the remedies for what is found."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from w2v_studio.corpus.options import Where
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.training_actions import FURTHER_RUNS
from w2v_studio.gui.state.window_state import Subject
from w2v_studio.quality.comparison import FLOOR
from w2v_studio.quality.diagnosis import Remedy
from w2v_studio.quality.question_files import load_questions
from w2v_studio.quality.question_sets import standard_sets
from w2v_studio.quality.questions import Check, QuestionSet, parse_check
from w2v_studio.quality.stability import RUNS
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr
from w2v_studio.training.timeline import Timeline
from w2v_studio.workflows import judging
from w2v_studio.workflows.comparing import RunPair, keep_comparison, split_by_label
from w2v_studio.workflows.tasks import Tasks

if TYPE_CHECKING:
    from w2v_studio.gui.controllers.studio import Studio


class QualityActions:
    def __init__(self, studio: Studio) -> None:
        self._studio, self._state, self._store = studio, studio.state, studio.state.quality

    @property
    def can_train(self) -> bool:
        """One run at a time has all the cores."""
        state = self._state
        return state.corpus is not None and state.phase == "idle" and FURTHER_RUNS not in self._studio.jobs.shown

    def test_stability(self) -> None:
        checkpoint, corpus, store = self._state.checkpoint, self._state.corpus, self._store
        if checkpoint and corpus:
            self._train(
                tr("Training {runs} more times", runs=RUNS),
                partial(judging.resample, checkpoint, corpus, RUNS),
                lambda found: store.set_evidence(found, store.control),
                "model",
            )

    def run_control(self) -> None:
        checkpoint, corpus, store = self._state.checkpoint, self._state.corpus, self._store
        if checkpoint and corpus:
            self._train(
                tr("Training on shuffled words"),
                partial(judging.run_control, checkpoint, corpus),
                lambda found: store.set_evidence(store.resamples, found),
                "model",
            )

    def find_better(self, seconds: float) -> None:
        state = self._state
        if state.corpus:
            search = partial(judging.find_settings, state.corpus, state.settings, seconds, state.project.checks)
            self._train(tr("Trying settings"), search, self._store.set_search, "text")

    def split(self, filters: tuple[Where, Where]) -> None:
        """Compare two parts of the open text, and keep both sides in the project."""
        state = self._state

        def keep(pair: RunPair) -> None:
            project = state.project
            keep_comparison(project, pair)
            if project.model is None:  # so that the sides can be saved, the first stands as the project's model
                project.follow(Timeline((pair.runs[0].checkpoint,)))

        if state.corpus is None:
            return
        if state.project.model and not state.project.is_about(state.corpus):
            state.set_message(tr("Train on this text first: its sides do not belong in the project that is open."))
            return
        split = partial(split_by_label, state.corpus, filters, state.settings, FLOOR)
        self._train(tr("Training each side"), split, keep, "text")

    def add_check(self, text: str, then: Callable[[], object]) -> None:
        project = self._state.project

        def add(check: Check) -> None:
            project.set_checks([*project.checks, check])
            then()

        if space := self._state.space:
            self._look_up(partial(parse_check, text, space.vocabulary, self._studio.tasks.cut), add)

    def open_questions(self, path: Path | None = None) -> None:
        """Open a file of questions or, with no path, the standard sets."""

        def add(sets: list[QuestionSet]) -> None:
            self._store.set_opened([*self._store.opened, *sets])

        self._look_up(lambda: [load_questions(path)] if path else standard_sets(), add)

    def apply(self, remedy: Remedy, train: Callable[[], object]) -> None:
        state, changes = self._state, remedy.changes
        if remedy.target == "view":
            state.set_view(state.vectors, changes["postprocess"])
        elif remedy.target == "ranking":
            state.set_ranking(replace(state.ranking, **changes))
        elif remedy.target == "control":
            self.run_control()
        elif remedy.target == "reading" and state.request:
            request = replace(state.request, options=replace(state.request.options, **changes))
            self._studio.text.read(request, train)
        else:
            if remedy.target == "cutoff":
                state.set_cutoff(**changes)
            else:
                state.set_settings(replace(state.settings, **changes))
            train()

    def _train(
        self, title: str, run: Callable[[Tasks, Report], Any], done: Callable[[Any], object], valid_for: Subject
    ) -> None:
        studio = self._studio

        def work(job: Job) -> Any:
            studio.load_kernels(job)
            return run(studio.tasks, job.report)

        if self.can_train:
            self._state.set_message("")
            studio.jobs.submit(FURTHER_RUNS, Job(work, done, title=title, valid_for=valid_for))

    def _look_up(self, work: Callable[[], Any], done: Callable[[Any], object]) -> None:
        self._state.set_message("")
        self._studio.jobs.submit_apart(Job(lambda _: work(), done, valid_for="project"))
