"""Why the settings are what they are, and the search for better ones."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from w2v_studio.gui.quality.run_button import run_button
from w2v_studio.gui.quality.scores import score_cell
from w2v_studio.gui.studio import Studio
from w2v_studio.gui.widgets.basics import STRETCH, button, column, label, row, stretching, tooltip
from w2v_studio.gui.widgets.fields import Choice
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.tables import Cell, Flagged, Table
from w2v_studio.quality.tuning import FEWEST_CHECKS, Search, Trial
from w2v_studio.training.automatic import reasons, resolve, spell_duration
from w2v_studio.training.settings import TITLES

_SHOWN = ("dim", "window", "sample", "epochs", "lr")
_BUDGETS = {30: "Within 30 s", 60: "Within 1 min", 300: "Within 5 min", 1800: "Within 30 min"}
_START = (
    f"Tries a handful of variations on nine tenths of the text. Your own checks rank them if {FEWEST_CHECKS} questions "
    "are covered, and otherwise the tenth that was held out."
)
_HELD_OUT_TIP = (
    "Held out: how often the model prefers a word's true partner in unseen text to another word's; 50% is chance. "
    "Unlike the loss, it is comparable across settings. It rewards prediction, which is not quite similarity."
)


class TuningView(QWidget):
    def __init__(self, studio: Studio, train: Callable[[], object]) -> None:
        super().__init__()
        self._state, self._train = studio.state, train
        self.why = Table("Setting", "Value", "Why", numbers=0, name="Automatic settings")
        self.why.fix_width(0, 120)
        self.why.fix_width(1, 80)
        self.why.setFixedHeight(24 * len(_SHOWN) + 34)
        self.budget, self.note = Choice(_BUDGETS), label(role="muted", wrap=True)
        self.budget.choose(60)
        self.budget.setFixedWidth(130)
        self.budget.setAccessibleName("Time to search")
        self.start = run_button(
            studio, "Find better settings", lambda: studio.quality.find_better(self.budget.chosen())
        )
        titles = [TITLES[name] for name in _SHOWN]
        self.trials = Table(
            "Architecture", *titles, "Time", "Held out", "Your checks", numbers=8, name="Trials", width=98
        )
        self.trials.wrap_rows(2)
        self.trials.fix_width(5, 112)
        self.trials.horizontalHeader().setToolTip(tooltip(_HELD_OUT_TIP))
        self.use = button("Train with the chosen row", self._use)
        search = stretching(row(self.note, 12, self.budget, self.start), self.note)
        heading = label("THE NEXT RUN", "heading")
        self.setLayout(column(heading, self.why, 6, search, self.trials, row(STRETCH, self.use), spacing=5))
        state = self._state
        WhileShown(self, self._show_reasons, state.settings_changed, state.corpus_changed)
        WhileShown(self, self._show_search, state.quality.search_changed)

    def _show_reasons(self) -> None:
        choices, corpus, rows = self._state.settings, self._state.corpus, []
        if corpus and corpus.kept_words:
            settings, why = resolve(choices, corpus.kept_counts), reasons(choices, corpus.kept_counts)
            rows = [
                (TITLES[name], settings.spelled(name), why.get(name, "Your choice."))
                for name in _SHOWN
                if settings.uses(name)
            ]
        self.why.show_list(rows)

    def _show_search(self) -> None:
        search = self._state.quality.search
        self.note.setText(search.describe() if search else _START)
        self.trials.show_list([_cells(trial, search) for trial in search.trials] if search else [])
        self.trials.selectRow(0)
        self.use.setEnabled(search is not None)

    def _use(self) -> None:
        assert self._state.quality.search
        self._state.set_settings(self._state.quality.search.trials[max(self.trials.currentIndex().row(), 0)].settings)
        self._train()


def _cells(trial: Trial, search: Search) -> list[Cell]:
    name, (value, low, high) = trial.settings.method, trial.held_out
    return [
        Flagged(name, "collapsed") if trial.is_collapsed else name + "\n(the first)" * (trial is search.start),
        *(trial.settings.spelled(each) if trial.settings.uses(each) else "" for each in _SHOWN),
        spell_duration(trial.seconds),
        f"{value:.1%}\n{100 * low:.1f} to {100 * high:.1f}",
        score_cell(trial.checks) if trial.checks else "",
    ]
