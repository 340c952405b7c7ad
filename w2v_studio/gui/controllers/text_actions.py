"""Reading text, finding a project's text again, and adding rows, each as a background job."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QDate, QLocale, QObject, Qt, Signal

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.dates import iso_date
from w2v_studio.corpus.options import Cutoff, DateOrder, ReadOptions
from w2v_studio.corpus.request import Request
from w2v_studio.corpus.sample import sample_path
from w2v_studio.corpus.sources.discovery import Input, is_sample
from w2v_studio.gui.controllers.jobs import Job, JobRunner
from w2v_studio.gui.controllers.training_actions import load_trainer
from w2v_studio.gui.state.remembered import remember_file
from w2v_studio.gui.state.window_state import Offers, State
from w2v_studio.runtime import translation
from w2v_studio.runtime.errors import ChangedTextError, MissingTextError, StudioError
from w2v_studio.runtime.translation import tr
from w2v_studio.training.own_text import is_trained_on
from w2v_studio.workflows import adding, finding
from w2v_studio.workflows.reading import clear_cache
from w2v_studio.workflows.tasks import Tasks

Then = Callable[[], object] | None
LANE = "text"


def date_answers(date: str, choose: Callable[[DateOrder], object]) -> Offers:
    """Spell out both readings of a date, each of which chooses its order."""
    locale = QLocale(translation.language)
    orders: tuple[DateOrder, ...] = ("day-first", "month-first")
    days = {order: QDate.fromString(iso_date(date, order), Qt.DateFormat.ISODate) for order in orders}
    return {locale.toString(day, tr("d MMMM yyyy")): partial(choose, order) for order, day in days.items()}


class TextActions(QObject):
    location_wanted = Signal()  # the user wants to say where the project's text is

    def __init__(self, state: State, jobs: JobRunner, tasks: Tasks) -> None:
        super().__init__()
        self._state, self._jobs, self._tasks = state, jobs, tasks
        self._offers: Offers | None = None  # beside the last question for a text

    def open(self, paths: Sequence[Path], then: Then = None) -> None:
        """Take files as the project's missing text if they are that. Otherwise preview them, or read the sample."""

        def as_new_text() -> None:
            if list(paths) == [sample_path()]:
                self.read(Request(tuple(paths)), then)
            else:
                self._jobs.cancel(LANE)
                self._state.set_draft(Request(tuple(paths), self._options_for(paths)))

        self._state.set_message("")
        if self._state.project.text_record and not self._state.project.text:
            self.recognise(paths, as_new_text, then)
        else:
            as_new_text()

    def read(self, request: Request, then: Then = None) -> None:
        checkpoints = self._state.checkpoint, self._state.project.model

        def work(job: Job) -> Corpus:
            corpus = self.read_now(job, request)
            for checkpoint in filter(None, checkpoints):
                is_trained_on(checkpoint, corpus)  # slow only the first time, which must not be on the GUI thread
            return corpus

        def show(corpus: Corpus) -> None:
            self.remember(request.inputs)
            self._state.set_corpus(corpus)
            self._state.set_tab("explore" if then else "text")
            self._state.set_draft(None)
            if then:
                then()
            self._show_summary(corpus, is_on_text_tab=not then)

        self._state.set_message("")
        self._submit(work, show)

    def read_now(self, job: Job, request: Request) -> Corpus:
        """Read a text on a job's thread."""
        return self._tasks.read(request, Cutoff(), job.report)

    def find(self, then: Then = None) -> None:
        """Look for the project's text, and ask for it if it has moved or changed."""
        project, record = self._state.project, self._state.project.text_record
        if record and (record.origin.files or project.file_with_text):
            self._submit(
                lambda job: finding.find_text(project, self._tasks, job.report),
                lambda corpus: self._restore(corpus, then),
                self._ask_for_text,
                waits_its_turn=True,  # so that the model is painted first
            )

    def recognise(self, paths: Sequence[Path], otherwise: Callable[[], object], then: Then = None) -> None:
        """Open these files as the project's text, if they are that very text."""
        project = self._state.project
        self._submit(
            lambda job: finding.recognise_text(project, tuple(paths), self._tasks, job.report),
            lambda corpus: self._restore(corpus, then) if corpus else otherwise(),
        )

    def take_changed(self, paths: Sequence[Path]) -> None:
        """Make these files the project's text, although they are not what it was saved with."""
        project = self._state.project
        self._submit(lambda job: adding.take_changed_text(project, paths, self._tasks, job.report), self._show_change)

    def add_rows(self, inputs: Sequence[Input]) -> None:
        project = self._state.project
        self._submit(lambda job: adding.add_rows(project, inputs, self._tasks, job.report), self._show_change)

    def clear_cache(self) -> None:
        self._jobs.submit("cache", Job(lambda _: clear_cache(), title=tr("Clearing the cache")))

    def remember(self, inputs: Sequence[Input]) -> None:
        """Add to the recent files, in a job since Qt flushes them, and in one lane since each rewrites them all."""
        self._jobs.submit("recent files", Job(lambda _: remember_file(inputs)))

    def _submit(
        self,
        work: Callable[[Job], Any],
        done: Callable[[Any], object],
        failed: Callable[[StudioError], object] | None = None,
        waits_its_turn: bool = False,
    ) -> None:
        def work_and_load(job: Job) -> Any:
            result = work(job)
            load_trainer()  # or the workspace's first paint would fight the import of Numba for the GIL
            return result

        job = Job(
            work_and_load, done, failed, tr("Reading the text"), waits_its_turn=waits_its_turn, valid_for="project"
        )
        self._jobs.submit(LANE, job, replace=True)

    def _show_summary(self, corpus: Corpus, is_on_text_tab: bool) -> None:
        """Say how the text was read, unless the Text tab is saying it, and ask about dates that read two ways."""
        request = corpus.request
        date = next(filter(None, (label.doubtful_date for label in corpus.labels.values())), "")
        if date and request.options.date_order == "auto":

            def read_in(order: DateOrder) -> None:
                self.read(replace(request, options=replace(request.options, date_order=order)))

            question = tr("Which day is {date}?", date=date)
            message = question if is_on_text_tab else f"{corpus.summary()} {question}"
            self._state.set_message(message, is_notice=True, offers=date_answers(date, read_in))
        elif not is_on_text_tab and not all(map(is_sample, request.inputs)):
            offers = {
                tr("See its themes"): partial(self._state.set_tab, "documents"),
                tr("Show the details"): partial(self._state.set_tab, "text"),
            }
            self._state.set_message(corpus.summary(), is_notice=True, offers=offers)

    def _options_for(self, paths: Sequence[Path]) -> ReadOptions:
        """Offer the project's own files with the options that they were read with."""
        project = self._state.project
        is_own = set(paths) == set(project.text_paths)
        return project.text_record.options if project.text_record and is_own else ReadOptions()

    def _restore(self, corpus: Corpus, then: Then) -> None:
        self._state.restore_text(corpus)
        if self._state.offers is self._offers:  # the question is answered
            self._state.set_message("")
        if then:
            then()

    def _ask_for_text(self, error: StudioError) -> None:
        if not isinstance(error, MissingTextError):
            self._state.set_message(str(error))
            return
        offers: dict[str, Callable[[], object]] = {tr("Find the text…"): self.location_wanted.emit}
        if isinstance(error, ChangedTextError):
            offers = {tr("Use it as it is now"): partial(self.take_changed, error.paths), **offers}
        self._offers = offers
        self._state.set_message(str(error), is_notice=True, offers=offers)

    def _show_change(self, change: adding.TextChange) -> None:
        self._state.cutoff = change.corpus.cutoff
        self._state.set_corpus(change.corpus, is_projects=True)
        change.carry_themes(self._state.project)
        self._state.set_message(change.describe(), is_notice=True)
