"""How common the themes, one theme, a word list or some typed words are in each group."""

from functools import partial

from PySide6.QtWidgets import QWidget

from w2v_studio.analysis.groups.breakdown import Breakdown, MakeChart
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.state.window_state import ShownChart
from w2v_studio.gui.tabs.groups.chart_view import ChartView
from w2v_studio.gui.tabs.groups.page import NO_LABELS, NO_TEXT, ByChoice, Lane, remembered, word_box
from w2v_studio.gui.tabs.groups.rows import RowsBehind
from w2v_studio.gui.widgets.basics import column, row, stretching
from w2v_studio.gui.widgets.fields import Choice, check_box
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.groups import themes_breakdown, words_breakdown

_WORDS_TIP = tr("Words, wildcards such as deliver*, or phrases, with commas between. Press Enter.")
_FURTHER_TIP = tr("A row can speak of up to three themes. Count it for each, and not only for its main one.")
# A subject is one of these, or a theme's number, or a list's name, each after its kind.
_ALL_THEMES, _TYPED = "theme", "typed"


class ChartPage(QWidget):
    def __init__(self, studio: Studio, outputs: Outputs, rows: RowsBehind) -> None:
        super().__init__()
        self._studio, self._state, self._rows, state = studio, studio.state, rows, studio.state
        self.subject, self.by, self.view = Choice({}), ByChoice(state, "chart"), ChartView(outputs, rows)
        self.subject.setAccessibleName(tr("What to count"))
        self.subject.setMaxVisibleItems(20)
        self.words = word_box(tr("Words to count"), tr("or type some words"), _WORDS_TIP)
        remembered(self.words, state, "chart words")
        self.further = check_box(tr("Further themes too"), _FURTHER_TIP)
        self._lane = Lane(studio, "chart by label", self._show_nothing)
        choices = stretching(row(self.subject, self.words, self.by, self.further), self.subject, self.words, self.by)
        self.setLayout(stretching(column(choices, self.view), self.view))
        self.words.returnPressed.connect(self._take_words)
        self.subject.activated.connect(self._choose)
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
        typed = self.words.text().strip()
        self._state.choices |= {"chart words": typed, "chart of": _TYPED if typed else _ALL_THEMES}
        self._refresh()

    def _choose(self) -> None:
        self._state.choices["chart of"] = self.subject.chosen()
        self._ask()

    def _refresh(self) -> None:
        state, subjects = self._state, {_ALL_THEMES: tr("All themes")}
        self._studio.themes.refresh(state.row_filter)
        if state.choices.get("chart words"):
            subjects[_TYPED] = tr("The typed words")
        subjects |= {f"list {each.name}": tr("List: {name}", name=each.name) for each in state.lists.all}
        subjects |= {f"theme {each.number}": each.name for each in self._studio.themes.summaries}
        self.subject.offer(subjects, state.choices.get("chart of"))
        self._ask()

    def _ask(self) -> None:
        state, actions, subject = self._state, self._studio.themes, self.subject.chosen()
        kind, _, which = subject.partition(" ")
        self.by.offer_series(subject != _ALL_THEMES)
        self.further.setVisible(kind == "theme")
        corpus, by, themed = state.corpus, self.by.by, actions.themed
        if corpus is None or by is None:
            self._lane.refuse(NO_LABELS if corpus else NO_TEXT)
            return
        if kind != "theme":
            entries = next(
                (each.words for each in state.lists.all if kind == "list" and each.name == which),
                state.choices.get("chart words", ""),
            )
            find = partial(words_breakdown, corpus, entries, by, which, self._studio.tasks)
        elif themed and not actions.obstacle:
            find = partial(themes_breakdown, themed, int(which) if which else None, by, self.further.isChecked())
        else:
            self._lane.refuse(
                actions.obstacle or (tr("Finding themes…") if actions.is_working else tr("There are no themes now."))
            )
            return
        self._lane.ask(find.args, tr("Counting"), lambda job: find(report=job.report), partial(self._show, find))

    def _show(self, make: MakeChart, breakdown: Breakdown) -> None:
        self._rows.close_rows()
        self.view.show_breakdown(breakdown)
        self._state.shown_charts.pop("chart", None)
        is_a_list = self.subject.chosen().startswith("list") and not breakdown.has_series
        if breakdown.kind != "themes" and not is_a_list:  # a report has those anyway
            self._state.shown_charts["chart"] = ShownChart(breakdown.title, make)

    def _show_nothing(self, why: str) -> None:
        self._rows.close_rows()
        self.view.show_nothing(why)
        self._state.shown_charts.pop("chart", None)
