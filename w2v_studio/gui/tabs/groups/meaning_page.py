"""How one word's meaning differs between groups or periods."""

from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QWidget

from w2v_studio.analysis.groups.breakdown import Breakdown
from w2v_studio.analysis.groups.meaning import MeaningChange
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.state.window_state import ShownChart
from w2v_studio.gui.tabs.groups.chart_view import ChartView
from w2v_studio.gui.tabs.groups.page import (
    NO_LABELS,
    NO_TEXT,
    ByChoice,
    Lane,
    obstacle_to_vectors,
    remembered,
    word_box,
)
from w2v_studio.gui.tabs.groups.rows import RowsBehind
from w2v_studio.gui.widgets.basics import column, row, stretching, tooltip
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.table_view import Faint, Table
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.groups import likeness_to, meaning_of

_EMPTY = tr("Type a word, and see whether the groups or the periods mean the same by it. Nothing is trained again.")
_TIP = tr(
    "Nearest: the words that are most like it in this group. Distinctive: those that stand beside it here more than "
    "elsewhere. Distance: from its meaning in the other groups; 0 is none. A grey group has few uses."
)


class MeaningPage(QWidget):
    def __init__(self, studio: Studio, outputs: Outputs, rows: RowsBehind) -> None:
        super().__init__()
        self._studio, self._state, self._rows, state = studio, studio.state, rows, studio.state
        self.change: MeaningChange | None = None
        self.word = word_box(
            tr("Word"), tr("Type a word, and press Enter"), tr("A word, a wildcard, or its forms with commas between.")
        )
        self.like = word_box(
            tr("Compare it with"), tr("Compare it with…"), tr("Up to six words, with commas between. Press Enter.")
        )
        remembered(self.word, state, "meaning of")
        remembered(self.like, state, "meaning like")
        self.by, self.view = ByChoice(state, "meaning", has_series=False), ChartView(outputs, rows)
        titles = tr("Group"), tr("Nearest words"), tr("Distinctive"), tr("Uses"), tr("Distance")
        self.table = Table(*titles, numbers=2, name=tr("Meaning by group"), width=64)
        self.table.fix_width(0, 110)
        self.table.setMinimumHeight(150)
        self.table.horizontalHeader().setToolTip(tooltip(_TIP))
        self._lane = Lane(studio, "meaning", self._show_nothing)
        layout = column(
            stretching(row(self.word, self.by, self.like), self.word, self.by, self.like), self.view, self.table
        )
        layout.setStretchFactor(self.view, 7)
        layout.setStretchFactor(self.table, 3)
        self.setLayout(layout)
        for box in (self.word, self.like):
            box.returnPressed.connect(self._ask)
        self.table.picked.connect(self._open)
        WhileShown(
            self,
            self._ask,
            state.space_changed,
            state.phase_changed,
            state.corpus_changed,
            state.filter_changed,
            self.by.changed,
        )

    def _ask(self) -> None:
        state, tasks, by = self._state, self._studio.tasks, self.by.by
        space, corpus, word, like = state.space, state.corpus, self.word.text().strip(), self.like.text()
        if corpus is None or by is None:
            self._lane.refuse(NO_LABELS if corpus else NO_TEXT)
            return
        if space is None or obstacle_to_vectors(state) or not word:
            self._lane.refuse(obstacle_to_vectors(state) or _EMPTY)
            return

        def work(report: Report = ignore_progress) -> tuple[MeaningChange, Breakdown]:
            change = meaning_of(space, corpus, word, by, tasks, report)
            return change, likeness_to(change, like, tasks)

        def show(found: tuple[MeaningChange, Breakdown]) -> None:
            state.shown_charts["meaning"] = ShownChart(found[1].title, lambda: work()[1])
            self._show(*found)

        self._lane.ask((space, corpus, word, by, like), tr("Comparing"), lambda job: work(job.report), show)

    def _show(self, change: MeaningChange, likeness: Breakdown) -> None:
        self.change = change
        self._rows.close_rows()
        self.view.show_breakdown(likeness)
        self.table.show()
        self.table.show_list(
            [
                (
                    Faint(each.group) if each.is_small else each.group,
                    ", ".join(each.nearest),
                    ", ".join(each.distinctive),
                    each.uses,
                    each.distance,
                )
                for each in change.groups
            ]
        )

    def _show_nothing(self, why: str) -> None:
        self.change = None
        self._state.shown_charts.pop("meaning", None)
        self._rows.close_rows()
        self.view.show_nothing(why)
        self.table.hide()

    def _open(self, index: QModelIndex) -> None:
        if change := self.change:
            title = tr(
                "“{word}” in {group}, the most typical first", word=change.word, group=change.groups[index.row()].group
            )
            self._rows.open(title, partial(change.typical_rows, index.row()))
