"""Opening, recovering and saving projects, and writing outputs, each as a background job."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.gui.controllers.jobs import Job, JobRunner
from w2v_studio.gui.controllers.keeper import Keeper
from w2v_studio.gui.controllers.text_actions import TextActions, Then
from w2v_studio.gui.controllers.training_actions import TrainingActions
from w2v_studio.gui.state.tabs import TABS
from w2v_studio.gui.state.window_state import State
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.content import TextChoice
from w2v_studio.storage.vectors.formats import ExportFormat
from w2v_studio.training.continuing import is_unfinished
from w2v_studio.workflows import outputs, recovery
from w2v_studio.workflows.opening import open_project, open_run
from w2v_studio.workflows.project import Project
from w2v_studio.workflows.saving import Save, usual_choice
from w2v_studio.workflows.sharing import describe_choice
from w2v_studio.workflows.tasks import Tasks

_WRITING, _KEEPING = "write", "keep"


class FileActions:
    def __init__(
        self, state: State, jobs: JobRunner, tasks: Tasks, training: TrainingActions, text: TextActions
    ) -> None:
        self._state, self._jobs, self._tasks, self._training, self._text = state, jobs, tasks, training, text
        self.shown_map: Callable[[], tuple[Projection, Layout | None]] = lambda: (Projection(), None)
        self._contents_told = ""
        self._to_keep: dict[str, Callable[[], object]] = {}
        self.keeper = Keeper(state, self._note_view)

    @property
    def is_writing(self) -> bool:
        return any(lane.startswith(_WRITING) for lane in self._jobs.shown) or self._jobs.is_busy(_KEEPING)

    def open_project(
        self, path: Path, limit: int | None = None, ask_again: Then = None, metadata: Path | None = None
    ) -> None:
        """Open a project or another tool's vectors, in place of the open project.

        If the user has worked on that one meanwhile, `ask_again` is called instead.
        """

        def opened() -> None:
            self._text.remember([path])
            self._text.find()

        def load(job: Job) -> Project:
            return open_project(path, limit, True, self._tasks, job.report, metadata)

        self._open(load, path.name, opened, ask_again)

    def recover(self, work: recovery.Abandoned, ask_again: Then = None) -> None:
        """Show abandoned work, read its text again, and resume its run if that was unfinished."""

        def opened() -> None:
            model = self._state.project.model
            resumes = work.path.exists() and model is not None and is_unfinished(model)
            self._text.find(self._training.resume if resumes else None)

        self._open(lambda job: recovery.recover(work, self._tasks, job.report), work.name, opened, ask_again, work)

    def add_run(self, path: Path) -> None:
        """Add a file's model to the project's runs."""
        job = Job(lambda job: open_run(path, self._tasks, job.report), self._state.runs.add, valid_for="project")
        job.title = tr("Opening {name}", name=path.name)
        self._jobs.submit(f"run {path}", job)

    def save(self, path: Path, then: Then = None) -> None:
        """Save the project with as much of its text as before, or with all of it if that has no other home."""
        self.save_with(path, usual_choice(self._state.project), then)

    def save_with(self, path: Path, choice: TextChoice | None, then: Then = None, is_for_others: bool = False) -> None:
        self._note_view()
        project = self._state.project
        save, before = Save(project, path, choice, is_for_others), project.file if project.is_own_file(path) else None

        def saved(_: object) -> None:
            save.finish()
            self._text.remember([path])
            if save.is_copy:
                self._state.noticed.emit(tr("Saved a copy as {name}", name=path.name))
            else:
                self._state.noticed.emit(tr("Saved {name}", name=path.name))
            if save.choice and project.text and save.choice != (before.text if before else None):
                self._contents_told = f"{path.name}: {describe_choice(project.text, save.choice)}"
                self._state.set_message(self._contents_told, is_notice=True)
            elif self._state.message == self._contents_told:  # it was about an earlier save
                self._state.set_message("")
            if then:
                then()

        self._write(path, lambda job: save.write(self._tasks, job.report), saved)

    def export(self, path: Path, format: ExportFormat | None = None, replaces: bool = False) -> None:
        space, inputs = self._state.space, self._inputs
        assert space

        def done(notes: list[str]) -> None:
            names = [each.name for each in (path, *outputs.companions(path, format))]
            self._state.noticed.emit(tr("Saved {items}", items=", ".join(names)))
            self._state.set_message(" ".join(notes), is_notice=True)

        self._write(
            path,
            lambda job: outputs.export_vectors(space, path, format, inputs, replaces, self._tasks, job.report),
            done,
        )

    def write(self, path: Path, write: Callable[[Job], object]) -> None:
        """Write any output but the project, which it may not replace, nor the text."""
        inputs = self._inputs

        def work(job: Job) -> None:
            outputs.check_destination(path, inputs)
            write(job)

        self._write(path, work, lambda _: self._state.noticed.emit(tr("Saved {name}", name=path.name)))

    def keep(self, name: str, write: Callable[[], object]) -> None:
        """Write something small of the user's, unannounced. Closing the window waits for it."""

        def work(_: Job) -> None:
            while self._to_keep:
                self._to_keep.popitem()[1]()

        self._to_keep[name] = write
        self._jobs.submit(_KEEPING, Job(work, ended=self._jobs.changed.emit))

    def download(self, name: str, then: Callable[[Path], object]) -> None:
        job = Job(lambda job: self._tasks.download(name, job.report), then, title=tr("Downloading {name}", name=name))
        self._jobs.submit("download", job, replace=True)

    @property
    def _inputs(self) -> list[Path]:
        return [*self._state.project.input_paths, *(self._state.corpus.paths if self._state.corpus else ())]

    def _note_view(self) -> None:
        self._state.project.view = self._state.view_to_save(*self.shown_map())

    def _open(
        self,
        load: Callable[[Job], Project],
        name: str,
        opened: Callable[[], object],
        ask_again: Then,
        adopted: recovery.Abandoned | None = None,
    ) -> None:
        state = self._state
        given_up = state.project.finished_work

        def show(project: Project) -> None:
            if ask_again and state.project.finished_work != given_up:
                ask_again()
                return
            self._training.abandon()
            self.keeper.adopted = adopted
            state.set_project(project)
            state.set_tab(next((tab for tab in TABS if project.view and tab == project.view.tab), "explore"))
            state.set_draft(None)
            state.set_message(" ".join(project.notes), is_notice=True)
            opened()

        state.set_message("")
        self._jobs.submit(
            "open", Job(load, show, title=tr("Opening {name}", name=name), valid_for="project"), replace=True
        )

    def _write(self, path: Path, work: Callable[[Job], Any], done: Callable[[Any], object]) -> None:
        # A lane for each file: one write must never take the place of another.
        self._jobs.submit(f"{_WRITING} {path}", Job(work, done, title=tr("Writing {name}", name=path.name)))
