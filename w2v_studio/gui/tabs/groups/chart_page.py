"""How common the themes, one theme, a word list or some typed words are in each group."""

from functools import partial

from PySide6.QtWidgets import QWidget

from w2v_studio.analysis.groups.breakdown import Breakdown
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.groups.chart_view import ChartView
from w2v_studio.gui.tabs.groups.page import NO_LABELS, NO_TEXT, ByChoice, Lane, word_box
from w2v_studio.gui.tabs.groups.rows import RowsBehind
from w2v_studio.gui.widgets.basics import column, row, stretching
from w2v_studio.gui.widgets.fields import Choice, check_box
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.groups import themes_breakdown, words_breakdown

_WORDS_TIP = tr("Words, wildcards such as deliver*, or phrases, with commas between. Press Enter.")
_FURTHER_TIP = tr("A row can speak of up to three themes. Count it for each, and not only for its main one.")
# A subject is one of these, or a theme's number, or a list's name, each after its kind.
_ALL_THEMES, _TYPED = ("theme", None), ("typed", None)


class ChartPage(QWidget):
    def __init__(self, studio: Studio, outputs: Outputs, rows: RowsBehind) -> None:
        super().__init__()
        self._studio, self._state, self._rows, state = studio, studio.state, rows, studio.state
        self._typed = ""
        self.subject, self.by, self.view = Choice({}), ByChoice(state), ChartView(outputs, rows)
        self.subject.setAccessibleName(tr("What to count"))
        self.subject.setMaxVisibleItems(20)
        self.words = word_box(tr("Words to count"), tr("or type some words"), _WORDS_TIP)
        self.further = check_box(tr("Further themes too"), _FURTHER_TIP)
        self._lane = Lane(studio, "chart by label", self._show_nothing)
        choices = stretching(row(self.subject, self.words, self.by, self.further), self.subject, self.words, self.by)
        self.setLayout(stretching(column(choices, self.view), self.view))
        self.words.returnPressed.connect(self._take_words)
        self.subject.activated.connect(self._ask)
        self.further.clicked.connect(self._ask)
        of_themes = studio.themes.changed, state.lists_changed, state.phase_changed, state.timeline_changed
        WhileShown(
            self,
            self._refresh,
            *of_themes,
            state.knowledge_changed,
            state.corpus_changed,
            state.filter_changed,
            self.by.changed,
        )

    def _take_words(self) -> None:
        self._typed = self.words.text().strip()
        self._offer(_TYPED if self._typed else _ALL_THEMES)
        self._ask()

    def _refresh(self) -> None:
        self._studio.themes.refresh(self._state.row_filter)
        self._offer(self.subject.chosen() if self.subject.count() else _ALL_THEMES)
        self._ask()

    def _offer(self, chosen: object) -> None:
        subjects: dict[object, str] = {_ALL_THEMES: tr("All themes")}
        if self._typed:
            subjects[_TYPED] = tr("The typed words")
        subjects |= {("list", each.name): tr("List: {name}", name=each.name) for each in self._state.lists.all}
        subjects |= {("theme", each.number): each.name for each in self._studio.themes.summaries}
        self.subject.offer(subjects, chosen)

    def _ask(self) -> None:
        state, actions, (kind, which) = self._state, self._studio.themes, self.subject.chosen()
        self.by.offer_series((kind, which) != _ALL_THEMES)
        self.further.setVisible(kind == "theme")
        corpus, by, themed = state.corpus, self.by.by, actions.themed
        if corpus is None or by is None:
            self._lane.refuse(NO_LABELS if corpus else NO_TEXT)
            return
        if kind != "theme":
            entries = next((each.words for each in state.lists.all if each.name == which), self._typed)
            find = partial(words_breakdown, corpus, entries, by, which or "", self._studio.tasks)
        elif themed and not actions.obstacle:
            find = partial(themes_breakdown, themed, which, by, self.further.isChecked())
        else:
            self._lane.refuse(
                actions.obstacle or (tr("Finding themes…") if actions.is_working else tr("There are no themes now."))
            )
            return
        self._lane.ask(find.args, tr("Counting"), lambda job: find(report=job.report), self._show)

    def _show(self, breakdown: Breakdown) -> None:
        self._rows.close_rows()
        self.view.show_breakdown(breakdown)
        self._state.shown_charts.pop("chart", None)
        if breakdown.kind != "themes":  # a report has those anyway
            self._state.shown_charts["chart"] = breakdown

    def _show_nothing(self, why: str) -> None:
        self._rows.close_rows()
        self.view.show_nothing(why)
        self._state.shown_charts.pop("chart", None)
