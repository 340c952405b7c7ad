"""What the window shows. Panels read it, change it through its methods, and listen to its signals."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

from PySide6.QtCore import QObject, Signal

from w2v_studio.analysis.groups.grouping import group_names, useful_labels
from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.analysis.words.answers import Answer
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import Cutoff, Where
from w2v_studio.corpus.request import Request
from w2v_studio.corpus.sealed_filter import SealedFilter
from w2v_studio.embedding.embedding import Embedding, Matrix, Rows, Vectors
from w2v_studio.embedding.neighbours import Ranking
from w2v_studio.embedding.query_syntax import quote
from w2v_studio.embedding.space import Postprocess, Space
from w2v_studio.gui.state.figures import adjustment_in, with_adjustment
from w2v_studio.gui.state.history import History, Place
from w2v_studio.gui.state.quality_store import QualityStore
from w2v_studio.gui.state.tabs import Tab
from w2v_studio.quality.runs import Run
from w2v_studio.quality.stability import Agreement, Resamples
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.content import SavedView
from w2v_studio.training.continuing import is_unfinished
from w2v_studio.training.events import Checkpoint, Progress
from w2v_studio.training.own_text import is_trained_on
from w2v_studio.training.settings import RequestedSettings
from w2v_studio.training.timeline import Timeline
from w2v_studio.workflows.maps import ColourBy, ColourKind
from w2v_studio.workflows.project import Part, Project
from w2v_studio.workflows.runs import Runs
from w2v_studio.workflows.word_lists import WordLists

if TYPE_CHECKING:
    from w2v_studio.analysis.groups.breakdown import MakeChart
    from w2v_studio.figures.picture import Adjustment

Phase = Literal["idle", "preparing", "running", "paused"]
MOST_PINS = 6
Subject = Literal["project", "model", "text"]
Offers = Mapping[str, Callable[[], object]]  # buttons beside a message


@dataclass(frozen=True, eq=False)
class Selection:
    """A query as it was answered."""

    space: Space
    answer: Answer
    marked: list[int]  # the rows of its own words, and then of its first results
    unit: Matrix = field(repr=False)  # their vectors
    agreements: Sequence[Agreement] = ()  # of its results, once stability has been tested

    @property
    def words(self) -> list[str]:
        return [self.space.vocabulary.words[row] for row in self.answer.query.own_rows]

    @property
    def asked(self) -> list[str]:
        """Its words, with those that were guessed, which the text may still hold."""
        return [*self.words, *dict.fromkeys(term.text for term in self.answer.query.guessed)]


class ShownChart(NamedTuple):
    title: str
    make: MakeChart


class State(QObject):
    """The open project, and how it is shown."""

    outdated = Signal(str)  # a `Subject` is about to be replaced, so the work on it is of no more use
    project_replaced = Signal()
    project_changed = Signal()  # anything in it
    lists_changed = Signal()  # one was edited, or another was opened
    knowledge_changed = Signal()
    runs_changed = Signal()
    colour_changed = Signal()
    draft_changed = Signal()
    tab_changed = Signal()
    presenting_changed = Signal()
    corpus_changed = Signal()
    settings_changed = Signal()
    phase_changed = Signal()
    progress_changed = Signal()
    timeline_changed = Signal()
    space_changed = Signal()  # another checkpoint is shown, or another view of the same one
    view_changed = Signal()  # another matrix or post-processing
    query_changed = Signal()
    place_changed = Signal()  # the query, or the words that are picked or isolated
    ranking_changed = Signal()
    selection_changed = Signal()
    pins_changed = Signal()
    view_restored = Signal(object)  # a `SavedView`, before its model is shown
    settings_sought = Signal()
    findings_sought = Signal()
    comparison_sought = Signal()
    filter_changed = Signal()
    text_sought = Signal(str)
    lesson_sought = Signal(object)  # its path
    noticed = Signal(str)  # something went well
    message_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.project = Project()
        self.project.on_change = self._announce
        self.corpus: Corpus | None = None  # the open text: the project's own, or another that is yet to be trained on
        self.draft: Request | None = None  # being previewed
        self.tab: Tab = "explore"
        self.is_presenting = False
        self.cutoff = Cutoff()
        self.settings = RequestedSettings()  # for the next run
        self.phase: Phase = "idle"
        self.progress: Progress | None = None
        self.timeline = Timeline()  # the project's or, while another run is explored, that run alone
        self.shown: Checkpoint | None = None  # the latest, unless the user went back in time
        self.vectors: Vectors = "default"
        self.postprocess: Postprocess = "demean"
        self.space: Space | None = None  # of the checkpoint that is shown
        self.history = History(Place())
        self.ranking = Ranking()
        self.selection: Selection | None = None
        self.pins: tuple[str, ...] = ()
        self.list_filter = SealedFilter()  # a label, with one value or none
        self.shown_charts: dict[str, ShownChart] = {}  # by their page in the Groups tab; a report can take them
        self.choices: dict[str, str] = {}  # what was typed and chosen in the Groups tab and for the report
        self._figures = SealedFilter()
        self.open_subject = ""  # of the Documents tab: a theme's number, or "list"
        self._colour_kind: ColourKind = "cluster"
        self._colour_label = SealedFilter()
        self.quality = QualityStore()
        self.message = ""  # a refusal or a failure, until it is dismissed
        self.details, self.is_notice = "", False
        self.offers: Offers = {}

    @property
    def lists(self) -> WordLists:
        return self.project.lists

    @property
    def runs(self) -> Runs:
        return self.project.runs

    @property
    def colour_by(self) -> ColourBy:
        label, values = next(iter(self._colour_label.where or ()), ("", ()))
        return ColourBy(self._colour_kind, label, values[0] if values else None)

    @property
    def row_filter(self) -> Where:
        """The filter of the Documents and Groups tabs, if it names a value that the open text has."""
        name, values = next(iter(self.list_filter.where or ()), ("", ()))
        corpus = self.corpus
        is_valid = corpus and values and name in useful_labels(corpus) and values[0] in group_names(corpus, name)
        return [(name, [values[0]])] if is_valid else []

    @property
    def chosen_postprocess(self) -> Postprocess | None:
        """The post-processing, or None if it is the usual one for the model on show."""
        usual = Space(self.checkpoint.embedding).postprocess if self.checkpoint else "demean"
        return None if self.postprocess == usual else self.postprocess

    @property
    def request(self) -> Request | None:
        """What gave the corpus."""
        return self.corpus.request if self.corpus else None

    @property
    def checkpoint(self) -> Checkpoint | None:
        """The latest, which is the model."""
        return self.timeline.checkpoints[-1] if self.timeline.checkpoints else None

    @property
    def tabs_model(self) -> Embedding | None:
        """The embedding that decides which tabs there are. An open text needs the usual ones."""
        return self.checkpoint.embedding if self.checkpoint and self.corpus is None else None

    @property
    def trained_on(self) -> str:
        """The name of the checkpoint's corpus, which need not be the open one."""
        return self.checkpoint.origin.name if self.checkpoint else ""

    @property
    def resamples(self) -> Resamples | None:
        """The further runs of the model, unless an earlier checkpoint is shown, of which they say nothing."""
        return self.quality.resamples if self.shown is self.checkpoint else None

    @property
    def can_continue(self) -> bool:
        """Whether the model could go on learning from the open text."""
        is_ready = self.corpus is not None and self.phase == "idle" and self.draft is None
        return is_ready and bool(self.checkpoint and self.checkpoint.settings and self.checkpoint.settings.uses("lr"))

    @property
    def can_resume(self) -> bool:
        return self.can_continue and self.own_text is not None and is_unfinished(self.timeline.checkpoints[-1])

    @property
    def own_text(self) -> Corpus | None:
        """The open text, if it is the model's."""
        return self.corpus if self.corpus and self.checkpoint and is_trained_on(self.checkpoint, self.corpus) else None

    @property
    def place(self) -> Place:
        return self.history.place

    @property
    def query(self) -> str:
        return self.place.query

    def set_draft(self, draft: Request | None) -> None:
        self.draft = draft
        self.draft_changed.emit()

    def set_tab(self, tab: Tab) -> None:
        if tab != self.tab:
            self.tab = tab
            self.tab_changed.emit()

    def set_presenting(self, is_presenting: bool) -> None:
        if is_presenting != self.is_presenting:
            self.is_presenting = is_presenting
            self.presenting_changed.emit()

    def set_project(self, project: Project, corpus: Corpus | None = None) -> None:
        """Show another project, which has a model. Nothing that belongs to the last one stays."""
        self.outdated.emit("project")
        self.project.on_change = lambda _: None  # a save of it may still be under way
        self.project, project.on_change = project, self._announce
        self.corpus, self.pins, self.list_filter = corpus, (), SealedFilter()
        self.choices = dict(project.view.choices) if project.view else {}
        self.shown_charts, self._figures = {}, project.view.figures if project.view else SealedFilter()
        self.open_subject = project.view.open_subject if project.view else ""
        if self._colour_kind == "label":
            self._colour_kind, self._colour_label = "cluster", SealedFilter()
        if project.text_record and corpus is None:
            self.cutoff = project.text_record.cutoff
        if project.view:
            self._restore(project.view)
        self.quality.set_search(None)
        self.quality.set_checks(project.checks)
        self.project_replaced.emit()
        self._show_model(project.view)
        for signal in (
            self.corpus_changed,
            self.lists_changed,
            self.runs_changed,
            self.pins_changed,
            self.view_changed,
        ):
            signal.emit()
        self.colour_changed.emit()
        self.project_changed.emit()
        if project.view:
            self.set_settings(project.view.next_settings or self.settings)
            self.set_ranking(project.view.ranking)
            self.set_query(project.view.query or self.query)

    def _restore(self, view: SavedView) -> None:
        self.pins, self.list_filter = view.pins[-MOST_PINS:], view.list_filter
        kinds: tuple[ColourKind, ...] = get_args(ColourKind)
        self._colour_kind = next((kind for kind in kinds if kind == view.colour), "cluster")
        self._colour_label = view.colour_label
        self.project.lists.index = max(min(view.open_list, len(self.lists.all) - 1), 0)
        self.view_restored.emit(view)

    def view_to_save(self, projection: Projection, layout: Layout | None) -> SavedView:
        """Describe the view. Words that the model lacks are left out of it, since they may be rare ones."""
        selection, vocabulary = self.selection, self.space.vocabulary if self.space else ()
        is_answered = selection is not None and not (selection.answer.fills_gap or selection.answer.query.guessed)
        return SavedView(
            self.vectors,
            self.postprocess,
            tuple(word for word in self.pins if word in vocabulary),
            projection,
            layout if self.checkpoint is self.project.model else None,
            selection.answer.query.text if selection and is_answered else "",
            self.ranking,
            self.tab,
            self.runs.explored_id,
            self.lists.index,
            self.list_filter,
            self._colour_kind,
            self._colour_label,
            self.settings,
            self.open_subject,
            dict(self.choices),
            self._figures,
        )

    def set_corpus(self, corpus: Corpus | None, is_projects: bool = False) -> None:
        """Open a text. It becomes the project's if it `is_projects` or turns out to be."""
        corpus = corpus and corpus.with_cutoff(**vars(self.cutoff))
        if corpus and (is_projects or self._is_projects(corpus)):
            self.project.set_text(corpus)
        self._show_corpus(corpus)

    def restore_text(self, corpus: Corpus) -> None:
        """Open the text that the project was saved with."""
        self.cutoff = corpus.cutoff
        self.project.restore_text(corpus)
        self._show_corpus(corpus)
        self.colour_changed.emit()  # its value may have been sealed until now

    def _is_projects(self, corpus: Corpus) -> bool:
        text = self.project.text
        return (text is not None and text.is_same_reading(corpus)) or self.project.is_about(corpus)

    def _show_corpus(self, corpus: Corpus | None) -> None:
        self.outdated.emit("text")
        self.corpus, self.shown_charts = corpus, {}
        self.quality.set_search(None)
        self.corpus_changed.emit()

    def adjustment_of(self, figure: str) -> Adjustment | None:
        return adjustment_in(self._figures, figure)

    def set_adjustment(self, figure: str, adjustment: Adjustment) -> None:
        self._figures = with_adjustment(self._figures, figure, adjustment)

    def set_list_filter(self, name: str, values: list[str]) -> None:
        self.list_filter = SealedFilter([(name, values)])
        self.filter_changed.emit()

    def set_cutoff(self, **changes: Any) -> None:
        self.cutoff = Cutoff(**vars(self.cutoff) | changes)
        self.set_corpus(self.corpus)

    def set_settings(self, settings: RequestedSettings) -> None:
        self.settings = settings
        self.settings_changed.emit()

    def set_phase(self, phase: Phase) -> None:
        if phase != self.phase:
            self.phase = phase
            self.phase_changed.emit()

    def set_progress(self, progress: Progress) -> None:
        self.progress = progress
        self.progress_changed.emit()

    def begin_run(self, project: Project, corpus: Corpus, timeline: Timeline) -> None:
        """Show a run's first checkpoints, in the project that the run belongs to."""
        project.set_text(corpus)
        project.follow(timeline)
        if project is not self.project:
            self.set_project(project, self.corpus)
        if self.corpus and self._is_projects(self.corpus):  # it may have been read anew since the run was asked for
            project.set_text(self.corpus)

    def explore(self, run: Run) -> None:
        """Show one of the project's runs in every view. The project's model stays what it is."""
        self.runs.explored_id = "" if run.checkpoint is self.project.model else run.id
        self._show_model()
        self.project_changed.emit()

    def _announce(self, part: Part) -> None:
        if part == "model":
            self._show_model()
        elif part == "lists":
            self.lists_changed.emit()
        elif part == "knowledge":
            self.knowledge_changed.emit()
        elif part == "checks":
            self.quality.set_checks(self.project.checks)
        elif part == "runs":
            if self.runs.explored_id and not self.runs.with_id(self.runs.explored_id):
                self.runs.explored_id = ""
                self._show_model()
            self.runs_changed.emit()
        self.project_changed.emit()

    def _show_model(self, view: SavedView | None = None) -> None:
        explored = self.runs.with_id(self.runs.explored_id)
        timeline = Timeline((explored.checkpoint,)) if explored else self.project.timeline
        if timeline.checkpoints == self.timeline.checkpoints and not view:
            return
        before, latest = self.checkpoint, timeline.checkpoints[-1]
        has_other_words = before is not None and before.embedding.vocabulary is not latest.embedding.vocabulary
        is_other_run = has_other_words or (before is not None and before.settings is not latest.settings)
        if is_other_run:
            self.outdated.emit("model")
        self.quality.set_evidence(None, None)
        stays = self.shown is not before and self.shown in timeline.checkpoints
        self.timeline = timeline
        if has_other_words:  # rows mean other words now
            self.history, self.selection = History(Place(self.query)), None
        if latest.embedding.is_imported != bool(before and before.embedding.is_imported):
            self.postprocess = Space(latest.embedding).postprocess
        if view:
            self.vectors, self.postprocess = view.vectors, view.postprocess
        if not stays:
            self.show_checkpoint(latest)
        if has_other_words:
            self.place_changed.emit()
        self.timeline_changed.emit()
        if before is None or is_other_run or latest.progress.status != "running":
            self.set_progress(latest.progress)

    def show_checkpoint(self, checkpoint: Checkpoint) -> None:
        if checkpoint is not self.shown:
            self.shown = checkpoint
            self.set_view(self.vectors, self.postprocess)

    def set_colour(self, by: ColourBy) -> None:
        self._colour_kind = by.kind
        self._colour_label = SealedFilter([(by.label, [] if by.value is None else [by.value])] if by.label else ())
        self.colour_changed.emit()

    def set_view(self, vectors: Vectors, postprocess: Postprocess) -> None:
        if self.checkpoint:
            embedding = self.checkpoint.embedding
            is_default = embedding.stored_name(vectors) == embedding.stored_name("default")
            if is_default or not embedding.offers(vectors):
                vectors = "default"  # so that a later run's blend is shown when it comes
        is_other = (vectors, postprocess) != (self.vectors, self.postprocess)
        self.vectors, self.postprocess = vectors, postprocess
        self.space = Space.or_default(self.shown.embedding, vectors, postprocess) if self.shown else None
        self.space_changed.emit()
        if is_other:
            self.view_changed.emit()

    def set_query(self, query: str, is_unfinished: bool = False) -> None:
        if query != self.query or (self.place.is_unfinished and not is_unfinished):
            replaces = self.place.is_unfinished and (is_unfinished or query.startswith(self.query))
            self._visit(replace(self.place, query=query, is_unfinished=is_unfinished), replaces)

    def look_up(self, word: str) -> None:
        self.set_query(quote(word))

    def pick(self, rows: Rows | None, replaces: bool = False) -> None:
        if rows is not self.place.picked:
            self._visit(replace(self.place, picked=rows, is_unfinished=False), replaces)

    def isolate(self, rows: Rows | None) -> None:
        self._visit(Place(self.query, None, rows), False)

    def step(self, step: int) -> None:
        """Go back in the history, or forward."""
        query = self.query
        self.history.step(step)
        self._announce_place(query)

    def _visit(self, place: Place, replaces: bool) -> None:
        query = self.query
        self.history.visit(place, replaces)
        self._announce_place(query)

    def _announce_place(self, last_query: str) -> None:
        if self.query != last_query:
            self.query_changed.emit()
        self.place_changed.emit()

    def set_ranking(self, ranking: Ranking) -> None:
        self.ranking = ranking
        self.ranking_changed.emit()

    def set_selection(self, selection: Selection | None) -> None:
        if selection is not self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def toggle_pins(self, words: Sequence[str]) -> None:
        """Pin them or, if all are pinned, unpin them. Past the limit, the oldest pins go."""
        if set(words) <= set(self.pins):
            self.pins = tuple(word for word in self.pins if word not in words)
        else:
            self.pins = tuple(dict.fromkeys([*self.pins, *words]))[-MOST_PINS:]
        self.pins_changed.emit()

    def add_to_list(self, words: Sequence[str]) -> None:
        self.lists.add(words)
        assert self.lists.current
        self.noticed.emit(tr("Added to the list {name}", name=self.lists.current.name))

    def seek_text(self, text: str) -> None:
        self.set_tab("text")
        self.text_sought.emit(text)

    def seek_lesson(self, path: Path) -> None:
        self.set_tab("learn")
        self.lesson_sought.emit(path)

    def seek_findings(self) -> None:
        self.set_tab("quality")
        self.findings_sought.emit()

    def seek_comparison(self) -> None:
        self.set_tab("quality")
        self.comparison_sought.emit()

    def seek_settings(self) -> None:
        self.set_tab("quality")
        self.settings_sought.emit()

    def set_message(
        self, message: str, details: str = "", is_notice: bool = False, offers: Offers | None = None
    ) -> None:
        self.message, self.details, self.is_notice, self.offers = message, details, is_notice, offers or {}
        self.message_changed.emit()
