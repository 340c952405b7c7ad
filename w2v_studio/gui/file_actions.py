"""Opening text and models, saving and exporting, each as a background job."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSettings

from w2v_studio.corpus.cache import clear_cache
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.discovery import Input
from w2v_studio.corpus.options import Cutoff
from w2v_studio.corpus.sample import SAMPLE_NAME, sample_path
from w2v_studio.gui.jobs import Job, JobRunner
from w2v_studio.gui.state import Request, State
from w2v_studio.gui.training_actions import TrainingActions, load_trainer
from w2v_studio.runtime.files import check_output
from w2v_studio.runtime.process import WorkerProcess
from w2v_studio.storage.export import ExportFormat, export_space
from w2v_studio.storage.model_file import SavedModel, is_model_path, read_model, write_model

Then = Callable[[], object] | None
_MOST_RECENT = 5
_WRITING = "write"


class FileActions:
    def __init__(self, state: State, jobs: JobRunner, helper: WorkerProcess, training: TrainingActions) -> None:
        self._state, self._jobs, self._helper, self._training = state, jobs, helper, training

    @property
    def has_unsaved_work(self) -> bool:
        """A model of the sample is not the user's own work, and is back in seconds."""
        state = self._state
        return state.checkpoint is not None and state.saved_as is None and state.trained_on != SAMPLE_NAME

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
            target = "w2v_studio.corpus.reader:read_files"
            entry = self._helper.call(target, request.inputs, request.options, report=job.report)
            load_trainer()  # or the workspace's first paint would fight the import of Numba for the GIL
            return Corpus(entry, Cutoff())

        def show(corpus: Corpus) -> None:
            self._remember(request.inputs)
            self._state.set_corpus(corpus, request)
            self._state.set_tab("explore" if then else "text")
            self._state.set_draft(None)
            if then:
                then()

        self._state.set_message("")
        self._jobs.submit("open", Job(work, show, title="Reading the text"), replace=True)

    def open_model(self, path: Path) -> None:
        def show(saved: SavedModel) -> None:
            self._training.abandon()
            self._remember([path])
            self._state.set_checkpoint(*saved, saved_as=path)
            self._state.set_progress(saved.checkpoint.progress)
            self._state.set_corpus(None)
            self._state.set_tab("explore")
            self._state.set_draft(None)

        self._state.set_message("")
        job = Job(lambda job: read_model(path, job.report), show, title=f"Opening {path.name}")
        self._jobs.submit("open", job, replace=True)

    def save(self, path: Path, then: Then = None) -> None:
        checkpoint = self._state.checkpoint
        assert checkpoint
        model = SavedModel(checkpoint, self._state.trained_on)

        def saved(_: None) -> None:
            self._remember([path])
            if self._state.checkpoint is checkpoint:
                self._state.set_saved(path)
            if then:
                then()

        self._write(path, lambda job: write_model(path, model, job.report), saved, self._text_paths())

    def export(self, path: Path, format: ExportFormat) -> None:
        space, saved_as = self._state.space, self._state.saved_as
        assert space
        inputs = [*self._text_paths(), *filter(None, [saved_as])]
        self._write(path, lambda job: export_space(space, path, format, job.report), None, inputs)

    def clear_cache(self) -> None:
        self._jobs.submit("cache", Job(lambda _: clear_cache(), title="Clearing the cache"))

    def _write(
        self, path: Path, write: Callable[[Job], None], done: Callable[[None], None] | None, inputs: Sequence[Path]
    ) -> None:
        def work(job: Job) -> None:
            check_output(path, inputs)
            write(job)

        # A lane for each file: one write must never take the place of another.
        self._jobs.submit(f"{_WRITING} {path}", Job(work, done, title=f"Writing {path.name}"))

    def _text_paths(self) -> list[Path]:
        return [path for path in self._state.request.inputs if isinstance(path, Path)] if self._state.request else []

    def _remember(self, paths: Sequence[Input]) -> None:
        if len(paths) == 1 and isinstance(paths[0], Path) and paths[0] != sample_path():
            recent = dict.fromkeys([paths[0].absolute(), *self.recent])
            QSettings().setValue("recent", [str(path) for path in recent][:_MOST_RECENT])
