"""A scale, and the words and rows that it scores."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from w2v_studio.analysis.listing import Listing
from w2v_studio.analysis.scales.axis import Axis, End
from w2v_studio.analysis.scales.row_scores import RowScores
from w2v_studio.gui.controllers.dialogs import Dialogs
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.groups.association import AssociationView
from w2v_studio.gui.tabs.groups.chart_view import ChartView
from w2v_studio.gui.tabs.groups.page import NO_LABELS, NO_TEXT, ByChoice, Lane, obstacle_to_vectors
from w2v_studio.gui.tabs.groups.rows import RowsBehind
from w2v_studio.gui.tabs.groups.scale_editor import SUGGESTIONS, ScaleEditor
from w2v_studio.gui.widgets.basics import button, column, frame, label, menu_button, row, stretching
from w2v_studio.gui.widgets.pages import Pages, WhileShown
from w2v_studio.gui.widgets.table_view import Contents, Table
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.scales import axis_of, export_scores, knowledge_for_scales

_EMPTY = tr("Type a few words for each end, and press Enter. Every word and every row then gets a score between them.")
_LISTED = 100  # words of each end
_ENDS: tuple[End, End] = ("low", "high")


class _Scored(NamedTuple):
    axis: Axis
    rows: RowScores | None
    note: str
    suggestions: list[list[str]]  # for each end
    extremes: list[list[tuple[str, float]]]
    words: Listing


class ScalesPage(QWidget):
    def __init__(self, studio: Studio, dialogs: Dialogs, outputs: Outputs, rows: RowsBehind) -> None:
        super().__init__()
        self._studio, self._state, self._outputs, self._rows, state = studio, studio.state, outputs, rows, studio.state
        self.scored: _Scored | None = None
        self.editor, self.note = ScaleEditor(studio, dialogs), label(wrap=True)
        self.by, self.view, self.test = (
            ByChoice(state, "scale"),
            ChartView(outputs, rows),
            AssociationView(studio, self.editor),
        )
        self.words = [Table(tr("Word"), tr("Score"), name=name) for name in (tr("Low end"), tr("High end"))]
        self.lowest = button(tr("Lowest rows"), partial(self._open, "low"))
        self.highest = button(tr("Highest rows"), partial(self._open, "high"))
        self.export = menu_button(tr("Export"), self._exports)
        for each in (self.lowest, self.highest, self.export):
            self.editor.heading.addWidget(each)
        pages = {
            tr("By label"): self.view,
            tr("Words"): frame(row(*self.words, spacing=14)),
            tr("Association test"): self.test,
        }
        self.pages = Pages(pages, self.by)
        self.pages.tabs.currentChanged.connect(lambda at: self.by.setVisible(at == 0))
        self.setLayout(stretching(column(self.editor, self.note, self.pages, spacing=4), self.pages))
        self._lane, self._chart_lane = (
            Lane(studio, "scale", self._show_nothing),
            Lane(studio, "scale by label", self.view.show_nothing),
        )
        self.by.changed.connect(self._chart)
        of_vectors = state.space_changed, state.phase_changed, state.knowledge_changed
        WhileShown(self, self._ask, *of_vectors, self.editor.changed, state.corpus_changed, state.filter_changed)

    def _ask(self) -> None:
        state, scale, tasks = self._state, self.editor.scale, self._studio.tasks
        space, corpus, knowledge, where = state.space, state.corpus, state.project.knowledge, state.row_filter
        self.editor.setEnabled(space is not None)
        if space is None or obstacle_to_vectors(state) or not (scale and scale.low and scale.high):
            self._lane.refuse(obstacle_to_vectors(state) or _EMPTY)
            return

        def work(job: Job) -> _Scored:
            axis = axis_of(scale, space, knowledge, corpus, tasks)
            rows = RowScores(axis, corpus, job.report) if corpus else None
            said = [rows.describe(where) if rows else axis.describe()]
            if source := knowledge_for_scales(knowledge, space.vocabulary):
                said.append(tr("The scores also draw on {source}.", source=source))
            suggestions = [axis.suggestions(end, SUGGESTIONS) for end in _ENDS]
            return _Scored(
                axis, rows, " ".join(said), suggestions, [axis.extremes(end, _LISTED) for end in _ENDS], axis.listing()
            )

        self._lane.ask(
            (scale, space, corpus, knowledge, where), tr("Scoring"), work, lambda found: self._fill(found, found.note)
        )

    def _show_nothing(self, why: str) -> None:
        self._fill(None, why)

    def _fill(self, scored: _Scored | None, note: str) -> None:
        self.scored = scored
        self._rows.close_rows()
        self.note.setText(note)
        for at, end in enumerate(_ENDS):
            self.editor.ends[end].suggest(scored.suggestions[at] if scored else [])
            self.words[at].show_list(scored.extremes[at] if scored else [])
        self.export.setEnabled(scored is not None)
        for each in (self.lowest, self.highest):
            each.setEnabled(bool(scored and scored.rows))
        self._chart()

    def _chart(self) -> None:
        rows, by = self.scored and self.scored.rows, self.by.by
        if rows and by:
            self._chart_lane.ask(
                (rows, by), tr("Scoring"), lambda _: rows.by_label(by.cells(rows.corpus)), self.view.show_breakdown
            )
        else:
            self._chart_lane.refuse("" if self.scored is None else NO_LABELS if rows else NO_TEXT)

    def _open(self, end: End) -> None:
        if self.scored and (rows := self.scored.rows):
            title = tr("Nearest to “{word}”", word=getattr(rows.axis.scale, end)[0])
            self._rows.open(title, partial(rows.ranked, end, self._state.row_filter))

    def _exports(self) -> list[tuple[str, Callable[[], object]]]:
        if self.scored is None:
            return []
        name, rows, outputs = self.scored.axis.scale.name, self.scored.rows, self._outputs
        words = tr("Every word with its score…"), partial(outputs.save_table, name, Contents.of(self.scored.words))
        if rows is None:
            return [words]
        export = partial(export_scores, rows, where=self._state.row_filter)
        return [(tr("Every row with its score…"), partial(outputs.save_rows, name, export)), words]
