"""What the menus and buttons do, with the dialogs that they need."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QWidget

from w2v_studio.corpus.request import Request
from w2v_studio.corpus.sample import sample_path
from w2v_studio.corpus.sources.discovery import Input, Pasted
from w2v_studio.gui.controllers.dialogs import Button, Dialogs
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.saving import Saving
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.startup import language
from w2v_studio.runtime.files import is_same_file
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.names import is_model_path
from w2v_studio.storage.vectors.formats import ExportFormat
from w2v_studio.storage.vectors.recognising import holds_vectors
from w2v_studio.workflows.finding import missing_name
from w2v_studio.workflows.outputs import companions
from w2v_studio.workflows.reading import as_paths
from w2v_studio.workflows.recovery import Abandoned, abandoned, remove
from w2v_studio.workflows.reproducing import training_command, training_script
from w2v_studio.workflows.training import stays_in_project

_EXPORTS: dict[ExportFormat, tuple[str, str]] = {
    "word2vec-text": (".txt", tr("word2vec text")),
    "word2vec-binary": (".bin", tr("word2vec binary")),
    "glove": (".txt", tr("GloVe text")),
    "projector": (".tsv", "TensorFlow Projector"),
    "csv": (".csv", tr("CSV table")),
    "npz": (".npz", tr("NumPy arrays")),
}
_LARGE_VECTORS = 100 * 10**6  # bytes
_LIMITS = (20_000, 100_000, 400_000, 1_000_000)


class Commands:
    def __init__(self, studio: Studio, window: QWidget) -> None:
        self._studio, self._window = studio, window
        self.dialogs = Dialogs(window)
        self.saving = Saving(studio.state, studio.jobs, studio.files, self.dialogs)
        studio.text.location_wanted.connect(self.locate_text)

    def try_sample(self) -> None:
        self._studio.text.open([sample_path()], then=self.train)

    def open(self, paths: Sequence[Path], then: Callable[[], object] | None = None) -> None:
        """Open text, a project or vectors, whichever the paths turn out to be."""
        paths = as_paths(paths)
        matrices = [path for path in paths if holds_vectors(path)] if len(paths) <= 2 else []
        if len(paths) == 1 and (is_model_path(paths[0]) or matrices):
            self._open_model(paths[0])
        elif len(matrices) == 1:  # the other is its table
            self._open_model(matrices[0], next(path for path in paths if path != matrices[0]))
        elif len(paths) == 1 and paths[0].suffix.lower() == ".toml":
            self._studio.state.seek_lesson(paths[0])
        elif len(paths) == 1 and paths[0].suffix.lower() == ".parquet":
            self._open_parquet(paths[0], then)
        elif paths:
            self._studio.text.open(paths, then)

    def choose_metadata(self) -> None:
        if vectors := self._studio.state.project.vector_file:
            for path in self.dialogs.open_path(tr("Choose a table with a row for each vector")):
                self._open_or_recover(vectors.path, vectors.limit, path)

    def _open_parquet(self, path: Path, then: Callable[[], object] | None) -> None:
        """Open a Parquet file as text or, if it has vectors too, as whichever the user wants."""

        def look(_: Job) -> list[str]:
            from w2v_studio.storage.vectors.matrices import vector_columns

            return vector_columns(path)

        def ask(columns: list[str]) -> None:
            answer: int = Button.No
            if columns:
                question = tr("{name} has vectors, in its column “{column}”.", name=path.name, column=columns[0])
                names = {Button.Yes: tr("Explore the vectors"), Button.No: tr("Read its text")}
                answer = self.dialogs.ask(question, Button.Yes | Button.No | Button.Cancel, names)
            if answer == Button.Yes:
                self._open_or_recover(path, None)
            elif answer == Button.No:
                self._studio.text.open([path], then)

        self._studio.jobs.submit("parquet", Job(look, ask), replace=True)

    def download(self, name: str) -> None:
        question = tr("Download {name} from gensim's collection on GitHub? Nothing of yours is sent.", name=name)
        if self.dialogs.ask(question, Button.Yes | Button.No) == Button.Yes:
            self._studio.files.download(name, lambda path: self.open([path]))

    def choose_language(self, code: str) -> None:
        language.choose(code)
        self._studio.state.set_message(language.AT_NEXT_LAUNCH, is_notice=True)

    def copy_run(self, as_python: bool) -> None:
        state = self._studio.state
        assert state.checkpoint
        text, origin = state.own_text, state.checkpoint.origin
        paths = (text.paths if text else origin.paths) if origin.has_home else ()
        QApplication.clipboard().setText((training_script if as_python else training_command)(state.checkpoint, paths))
        state.noticed.emit(tr("Copied") if paths else tr("Copied. Check the text's path in it"))

    def open_files(self) -> None:
        self.open(self._choose_files())

    def open_folder(self) -> None:
        self.open(self._choose_folder())

    def add_files(self) -> None:
        self._add(self._choose_files())

    def add_folder(self) -> None:
        self._add(self._choose_folder())

    def take(self, data: QMimeData | None) -> None:
        """Open what was dropped or pasted: files, or text itself. During a preview it joins what is there."""
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []
        if paths and (self._studio.state.draft is None or is_model_path(paths[0])):
            self.open(paths)
        elif paths:
            self._add(paths)
        elif data and data.text().strip():
            self._add([Pasted(data.text())])
        else:
            self._studio.state.set_message(tr("The clipboard holds no text and no files."))

    def paste(self) -> None:
        self.take(QApplication.clipboard().mimeData())

    def edit_reading(self) -> None:
        self._studio.state.set_draft(self._studio.state.request)

    def open_model(self) -> None:
        for path in self.dialogs.open_path(tr("Open a project, or another tool's vectors")):
            self._open_model(path)

    def add_rows(self) -> None:
        if paths := self.dialogs.open_paths(tr("Choose the files with the new rows")):
            self._studio.text.add_rows(paths)

    def locate_text(self) -> None:
        """Ask where the project's text is. If what is chosen is not that very text, ask whether to take it."""
        record, text = self._studio.state.project.text_record, self._studio.text
        assert record
        title, files = tr("Where is {name}?", name=missing_name(self._studio.state.project)), record.origin.files
        is_folder = len(files) == 1 and not Path(files[0]).suffix and record.origin.has_home
        paths = self.dialogs.open_folder(title) if is_folder else self.dialogs.open_paths(title)

        def offer_to_take() -> None:
            question = tr(
                "{name} is not the text that this project was saved with. Use it all the same, "
                "read with the same options?",
                name=paths[0].name,
            )
            if self.dialogs.ask(question, Button.Yes | Button.No) == Button.Yes:
                text.take_changed(paths)

        if paths:
            text.recognise(paths, offer_to_take)

    def recover(self, work: Abandoned) -> None:
        self.saving.after_saving(partial(self._studio.files.recover, work, partial(self.recover, work)))

    def _open_model(self, path: Path, metadata: Path | None = None) -> None:
        limits: dict[str, int | None] = {tr("All the words"): None}
        is_of_words = not (is_model_path(path) or metadata or path.suffix.lower() in (".npy", ".parquet"))
        if is_of_words and path.is_file() and path.stat().st_size > _LARGE_VECTORS:
            limits |= {tr("The first {limit:,} words", limit=limit): limit for limit in _LIMITS}
        if chosen := self.dialogs.choose(
            tr("This is a large file. The commonest words usually come first."), list(limits)
        ):
            self._open_or_recover(path, limits[chosen], metadata)

    def _open_or_recover(self, path: Path, limit: int | None, metadata: Path | None = None) -> None:
        """Open a project, with the work that a crash left unsaved in it if the user wants that back."""
        for work in abandoned():
            if work.project_path and is_same_file(work.project_path, path):
                question = tr("Your work on {name} was interrupted before it was saved. Restore it?", name=path.name)
                answer = self.dialogs.ask(
                    question, Button.Yes | Button.Discard | Button.Cancel, {Button.Yes: tr("Restore")}
                )
                if answer == Button.Yes:
                    self.recover(work)
                if answer != Button.Discard:
                    return
                remove(work)
        again = partial(self._open_or_recover, path, limit, metadata)
        self.saving.after_saving(partial(self._studio.files.open_project, path, limit, again, metadata))

    def train(self) -> None:
        if focused := QApplication.focusWidget():
            focused.clearFocus()  # a number that is typed but not yet entered counts
        state, start = self._studio.state, partial(self._studio.training.start, ask_again=self.train)
        if state.corpus and not stays_in_project(state.project, state.corpus):
            self.saving.after_saving(start)
        else:
            start()

    def continue_model(self) -> None:
        """Let the model go on with the open text. It stays under Quality, and the lists and checks stay too."""
        state, start = self._studio.state, partial(self._studio.training.start, self._studio.state.checkpoint)
        is_other_text = state.corpus is not None and not stays_in_project(state.project, state.corpus)
        if is_other_text and not state.project.text_has_home:  # only that text does not go along
            self.saving.after_saving(start)
        else:
            start()

    def export(self) -> None:
        kinds = list(_EXPORTS.values())
        if chosen := self.dialogs.save_as(
            tr("Export the vectors on screen"), self.saving.suggested_name("-vectors"), kinds
        ):
            path, format = chosen[0], list(_EXPORTS)[chosen[1]]
            if all(map(self.dialogs.may_replace, companions(path, format))):
                self._studio.files.export(path, format, replaces=True)

    def _choose_files(self) -> list[Path]:
        return self.dialogs.open_paths(tr("Choose text files"))

    def _choose_folder(self) -> list[Path]:
        return self.dialogs.open_folder(tr("Choose a folder of text"))

    def _add(self, inputs: Sequence[Input]) -> None:
        draft = self._studio.state.draft or Request(())
        if inputs:
            self._studio.state.set_draft(replace(draft, inputs=(*draft.inputs, *inputs)))
