"""Keeping the themes of the open text up to date, and editing them, each as a background job."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal

from w2v_studio.analysis.themes.summary import ThemeSummary, summarise
from w2v_studio.analysis.themes.theme_set import ThemeSet
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.corpus.options import Where
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.documents import Documents, size_problem
from w2v_studio.workflows.themes import themes_of

if TYPE_CHECKING:
    from w2v_studio.gui.controllers.studio import Studio

Edit = Callable[[ThemedText, Report], ThemedText]
Then = Callable[[ThemedText, ThemedText], object]  # it gets the themes before an edit and after
LANE, _INDEX_LANE = "themes", "search index"


class _Result(NamedTuple):
    before: ThemedText
    after: ThemedText
    summaries: list[ThemeSummary]


class ThemeActions(QObject):
    """Edits wait in a queue, so that none is dropped however fast they come, and each sees the one before."""

    changed = Signal()

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._state = studio, studio.state
        self.themed: ThemedText | None = None
        self.summaries: list[ThemeSummary] = []  # under the filter, with Other last
        self._has_result = False  # of the last job
        self._is_showing = False  # a result is going into the project, whose signals must not start the next job
        self._given_up: Documents | None = None  # its themes were cancelled, and are not sought again unasked
        self.where: Where = ()
        self._shown_for: tuple[Documents, Where, ThemeSet | None] | None = None
        self._edits: deque[tuple[Edit, Then | None]] = deque()
        self._state.corpus_changed.connect(self._forget_other_text)
        self._state.project_replaced.connect(self._forget)

    @property
    def obstacle(self) -> str:
        """Why the open text can have neither themes nor a search now, or nothing."""
        state, text = self._state, self._state.project.text
        if state.project.model is None:
            return tr("Press Train, and the themes of your text appear here.")
        if state.corpus is None:
            return tr("Themes and search need the model's text. Open it.")
        if text is None or not text.is_same_reading(state.corpus):
            return tr("Press Train, and the themes of your text appear here.")
        return tr("The themes come when training ends.") if state.phase != "idle" else size_problem(text)

    @property
    def documents(self) -> Documents | None:
        project = self._state.project
        if self.obstacle or not (project.text and project.model):
            return None
        return Documents.of(project.text, project.model.embedding, project.knowledge, self._studio.tasks)

    def refresh(self, where: Where) -> None:
        """Find the themes, or lay the project's over the text, unless they are up to date."""
        self.where = where
        if self.documents is not self._given_up:
            self._advance()

    def prepare_search(self) -> None:
        """Make the search's index while the first query is still being typed."""
        documents, jobs = self.documents, self._studio.jobs
        if documents and not documents.has_index and not jobs.is_busy(_INDEX_LANE):
            jobs.submit(_INDEX_LANE, Job(lambda job: documents.index(job.report), valid_for="text"))

    def edit(self, edit: Edit, then: Then | None = None) -> None:
        if self.documents is None:
            self._state.noticed.emit(self.obstacle)
            return
        self._edits.append((edit, then))
        self._given_up = None
        self._advance()

    def _is_up_to_date(self, documents: Documents) -> bool:
        return self._shown_for == (documents, self.where, self._state.lists.themes)

    def _advance(self) -> None:
        documents = self.documents
        if self.is_working or self._is_showing or documents is None:
            return
        if not self._edits and self._is_up_to_date(documents):
            return
        lists, last, where = self._state.lists, self.themed, self.where
        kept = lists.themes
        edit, then = self._edits.popleft() if self._edits else (None, None)

        def work(job: Job) -> _Result:
            before = themes_of(documents, kept, last, job.report)
            after = edit(before, job.report) if edit else before
            return _Result(before, after, summarise(after, where, job.report))

        def show(result: _Result) -> None:
            self._has_result = True
            if lists.themes != kept:  # undone meanwhile
                return
            self.themed, self.summaries, self._is_showing = result.after, result.summaries, True
            lists.settle_themes(result.before.theme_set)
            if edit:
                lists.edit_themes(result.after.theme_set)
            self._shown_for, self._is_showing = (documents, where, lists.themes), False
            if result.before.note and result.before is not last:
                self._state.set_message(result.before.note, is_notice=True)
            if then:
                then(result.before, result.after)

        def ended() -> None:
            if self._has_result or edit or self.documents is not documents:
                self._advance()
            elif self.themed is None:
                self._given_up = documents
            self.changed.emit()

        self._has_result = False
        title = tr("Changing the themes") if edit else tr("Finding themes")
        self._studio.jobs.submit(LANE, Job(work, show, title=title, ended=ended, valid_for="text"))

    @property
    def is_working(self) -> bool:
        return self._studio.jobs.is_busy(LANE)

    def _forget_other_text(self) -> None:
        corpus = self._state.corpus
        if self.themed and not (corpus and corpus.is_same_reading(self.themed.corpus)):
            self._forget()

    def _forget(self) -> None:
        self.themed, self.summaries, self._shown_for, self.where = None, [], None, ()
        self._given_up = None
        self._edits.clear()
        self.changed.emit()
