"""What the window shows. Panels read it, change it through its methods, and listen to its signals."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from PySide6.QtCore import QObject, Signal

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.discovery import Input
from w2v_studio.corpus.options import Cutoff, ReadOptions
from w2v_studio.embedding.embedding import Vectors
from w2v_studio.embedding.space import Postprocess, Space
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.training.events import Checkpoint, Progress
from w2v_studio.training.settings import Settings

Phase = Literal["idle", "preparing", "running", "paused"]
Tab = Literal["explore", "center and context", "text"]


@dataclass(frozen=True)
class Request:
    """What to read, and how."""

    inputs: tuple[Input, ...]
    options: ReadOptions = field(default_factory=ReadOptions)


@dataclass(frozen=True)
class Selection:
    """The rows of a query's own words, and of its results."""

    vocabulary: Vocabulary | None = None
    asked: list[int] = field(default_factory=list)
    found: list[int] = field(default_factory=list)


class State(QObject):
    draft_changed = Signal()
    tab_changed = Signal()
    corpus_changed = Signal()
    settings_changed = Signal()
    phase_changed = Signal()
    progress_changed = Signal()
    space_changed = Signal()  # a new checkpoint, or another view of the same one
    saved_changed = Signal()
    query_changed = Signal()
    selection_changed = Signal()
    message_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.corpus: Corpus | None = None
        self.request: Request | None = None  # that gave the corpus
        self.draft: Request | None = None  # being previewed
        self.tab: Tab = "explore"
        self.cutoff = Cutoff()
        self.settings = Settings()  # for the next run
        self.phase: Phase = "idle"
        self.progress: Progress | None = None
        self.checkpoint: Checkpoint | None = None
        self.trained_on = ""  # the name of the checkpoint's corpus, which need not be the open one
        self.saved_as: Path | None = None  # where this very checkpoint is stored
        self.vectors: Vectors = "input"
        self.postprocess: Postprocess = "demean"
        self.space: Space | None = None
        self.query = ""
        self.selection = Selection()
        self.message = ""  # a refusal or a failure, until it is dismissed

    def set_draft(self, draft: Request | None) -> None:
        self.draft = draft
        self.draft_changed.emit()

    def set_tab(self, tab: Tab) -> None:
        if tab != self.tab:
            self.tab = tab
            self.tab_changed.emit()

    def set_corpus(self, corpus: Corpus | None, request: Request | None = None) -> None:
        self.request = request
        self.corpus = corpus and corpus.with_cutoff(**vars(self.cutoff))
        self.corpus_changed.emit()

    def set_cutoff(self, **changes: Any) -> None:
        self.cutoff = Cutoff(**vars(self.cutoff) | changes)
        self.set_corpus(self.corpus, self.request)

    def set_settings(self, settings: Settings) -> None:
        self.settings = settings
        self.settings_changed.emit()

    def set_phase(self, phase: Phase) -> None:
        if phase != self.phase:
            self.phase = phase
            self.phase_changed.emit()

    def set_progress(self, progress: Progress) -> None:
        self.progress = progress
        self.progress_changed.emit()

    def set_checkpoint(self, checkpoint: Checkpoint, trained_on: str, saved_as: Path | None = None) -> None:
        self.checkpoint, self.trained_on = checkpoint, trained_on
        self.set_view(self.vectors, self.postprocess)
        self.set_saved(saved_as)

    def set_saved(self, path: Path | None) -> None:
        self.saved_as = path
        self.saved_changed.emit()

    def set_view(self, vectors: Vectors, postprocess: Postprocess) -> None:
        self.vectors, self.postprocess = vectors, postprocess
        self.space = Space(self.checkpoint.embedding, vectors, postprocess) if self.checkpoint else None
        self.space_changed.emit()

    def set_query(self, query: str) -> None:
        if query != self.query:
            self.query = query
            self.query_changed.emit()

    def set_selection(self, selection: Selection) -> None:
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def set_message(self, message: str) -> None:
        self.message = message
        self.message_changed.emit()
