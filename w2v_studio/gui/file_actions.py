"""Opening text and models, saving and exporting, each as a background job."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSettings

from w2v_studio.corpus.cache import clear_cache
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.discovery import Input
from w2v_studio.corpus.options import Cutoff
from w2v_studio.corpus.request import Request
from w2v_studio.corpus.sample import SAMPLE_NAME, sample_path
from w2v_studio.gui.jobs import Job, JobRunner
from w2v_studio.gui.state import State
from w2v_studio.gui.training_actions import TrainingActions, load_trainer
from w2v_studio.quality.runs import Run
from w2v_studio.runtime.files import check_output
from w2v_studio.runtime.process import WorkerProcess
from w2v_studio.storage.export import export_space
from w2v_studio.storage.model_file import SavedModel, is_model_path, read_model, write_model
from w2v_studio.training.timeline import Timeline

Then = Callable[[], object] | None
_MOST_RECENT = 5
_WRITING = "write"


class FileActions:
    def __init__(self, state: State, jobs: JobRunner, helper: WorkerProcess, training: TrainingActions) -> None:
        self._state, self._jobs, self._helper, self._training = state, jobs, helper, training

    @property
    def has_unsaved_work(self) -> bool:
        """A model of the sample is not the user's own work, and is back in seconds. Lists and checks are."""
        state = self._state
        is_own = state.trained_on != SAMPLE_NAME or bool(state.lists.all or state.quality.checks)
        return state.checkpoint is not None and state.saved_as is None and is_own

    @property
    def model(self) -> SavedModel:
        assert self._state.checkpoint
        return SavedModel(self._state.checkpoint, self._state.lists.all, self._state.quality.checks)

    @property
    def is_writing(self) -> bool:
        return any(lane.startswith(_WRITING) for lane in self._jobs.shown)

    @property
    def recent(self) -> list[Path]:
        stored = QSettings().value("recent", [], list)
        return [Path(path) for path in stored] if isinstance(stored, list) else []

    def open(self, paths: Sequence[Path], then: Then = None) -> None:
        """A model opens at once, and so does the sample. Other text is previewed first."""
        self._state.set_message("")
        if len(paths) == 1 and is_model_path(paths[0]):
            self.open_model(paths[0])
        elif list(paths) == [sample_path()]:
            self.read(Request(tuple(paths)), then)
        else:
            self._jobs.cancel("open")
            self._state.set_draft(Request(tuple(paths)))

    def read(self, request: Request, then: Then = None) -> None:
        def work(job: Job) -> Corpus:
            corpus = self.read_now(job, request)
            load_trainer()  # or the workspace's first paint would fight the import of Numba for the GIL
            return corpus

        def show(corpus: Corpus) -> None:
            self._remember(request.inputs)
            self._state.set_corpus(corpus)
            self._state.set_tab("explore" if then else "text")
            self._state.set_draft(None)
            if then:
                then()

        self._state.set_message("")
        self._jobs.submit("open", Job(work, show, title="Reading the text"), replace=True)

    def read_now(self, job: Job, request: Request) -> Corpus:
        """For a job's thread."""
        entry = self._helper.call(
            "w2v_studio.corpus.reader:read_files", request.inputs, request.options, report=job.report
        )
        return Corpus(entry, Cutoff(), request)

    def open_model(self, path: Path) -> None:
        def show(saved: SavedModel) -> None:
            self._training.abandon()
            self._remember([path])
            self._state.lists.replace_all(saved.word_lists)
            self._state.quality.set_checks(saved.checks)
            self._state.set_timeline(Timeline((saved.checkpoint,)), path)
            self._state.runs.add(Run.of(saved.checkpoint, path.name))
            self._state.set_progress(saved.checkpoint.progress)
            self._state.set_corpus(None)
            self._state.set_tab("explore")
            self._state.set_draft(None)

        self._state.set_message("")
        job = Job(lambda job: read_model(path, job.report), show, title=f"Opening {path.name}")
        self._jobs.submit("open", job, replace=True)

    def save(self, path: Path, then: Then = None) -> None:
        model = self.model

        def saved(_: object) -> None:
            self._remember([path])
            if self.model == model:
                self._state.set_saved(path)
            if then:
                then()

        self._write(path, lambda job: write_model(path, model, job.report), saved, self._text_paths())

    def export(self, path: Path) -> None:
        space = self._state.space
        assert space
        self.write(path, lambda job: export_space(space, path, None, job.report))

    def write(self, path: Path, write: Callable[[Job], object]) -> None:
        """Any output but the model, which it may not replace, nor the text."""
        inputs = [*self._text_paths(), *filter(None, [self._state.saved_as])]
        self._write(path, write, lambda _: self._state.noticed.emit(f"Saved {path.name}"), inputs)

    def clear_cache(self) -> None:
        self._jobs.submit("cache", Job(lambda _: clear_cache(), title="Clearing the cache"))

    def _write(
        self, path: Path, write: Callable[[Job], object], done: Callable[[object], object], inputs: Sequence[Path]
    ) -> None:
        def work(job: Job) -> None:
            check_output(path, inputs)
            write(job)

        # A lane for each file: one write must never take the place of another.
        self._jobs.submit(f"{_WRITING} {path}", Job(work, done, title=f"Writing {path.name}"))

    def _text_paths(self) -> list[Path]:
        return self._state.request.paths if self._state.request else []

    def _remember(self, paths: Sequence[Input]) -> None:
        if len(paths) == 1 and isinstance(paths[0], Path) and paths[0] != sample_path():
            recent = dict.fromkeys([paths[0].absolute(), *self.recent])
            QSettings().setValue("recent", [str(path) for path in recent][:_MOST_RECENT])
