"""What the pages of the Groups tab share: choosing labels, and working out one result at a time."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from w2v_studio.analysis.groups.grouping import label_titles
from w2v_studio.corpus.labels import PLACE_LABELS
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.state.window_state import State
from w2v_studio.gui.widgets.basics import label, row, stretching, tooltip
from w2v_studio.gui.widgets.fields import Choice
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.groups import By

NO_TEXT = tr("This needs the text: open that first.")
NO_LABELS = tr("This text has no labels to group its rows by, such as a column of products, ratings or dates.")


class Lane:
    """Works out a page's result, unless it is asked for the very thing that it has or is working on."""

    def __init__(self, studio: Studio, name: str, refuse: Callable[[str], object]) -> None:
        self._jobs, self._name, self._refuse = studio.jobs, name, refuse
        self._asked: object = None

    def ask(self, question: object, title: str, work: Callable[[Job], Any], done: Callable[[Any], object]) -> None:
        """`question` is all that the result depends on."""
        if question == self._asked:
            return
        self._asked = question

        def ended() -> None:
            if job.cancelled and self._asked is question:
                self.refuse(tr("Cancelled."))

        job = Job(
            work,
            done,
            lambda error: self._refuse(str(error)),
            title,
            ended=ended,
            waits_its_turn=True,
            valid_for="text",
        )
        self._jobs.submit(self._name, job, replace=True)

    def refuse(self, why: str) -> None:
        self._asked = None
        self._jobs.cancel(self._name)
        self._refuse(why)


class ByChoice(QWidget):
    """The label to group by and perhaps a second. A text with dates starts out by time."""

    changed = Signal()

    def __init__(self, state: State, page: str, has_series: bool = True) -> None:
        super().__init__()
        self._state, self._keys = state, (f"{page} by", f"{page} series")
        self.label, self.series, self._and = Choice({}), Choice({}), label(tr("and"), "muted")
        self.label.setAccessibleName(tr("Group by"))
        self.series.setAccessibleName(tr("Second label"))
        self.setLayout(
            stretching(row(label(tr("by"), "muted"), self.label, self._and, self.series), self.label, self.series)
        )
        for choice in (self.label, self.series):
            choice.setMinimumWidth(120)
            choice.activated.connect(self._choose)
        self.offer_series(has_series)
        state.corpus_changed.connect(self._offer)
        self._offer()

    @property
    def by(self) -> By | None:
        if not self.label.count():
            return None
        return By(self.label.chosen(), "" if self.series.isHidden() else self.series.chosen(), self._state.row_filter)

    def offer_series(self, is_offered: bool) -> None:
        self._and.setVisible(is_offered)
        self.series.setVisible(is_offered)

    def _choose(self) -> None:
        if self.label.count():
            self._state.choices.update(zip(self._keys, (self.label.chosen(), self.series.chosen()), strict=True))
        self.changed.emit()

    def _offer(self) -> None:
        names = label_titles(self._state.corpus)
        before, series = map(self._state.choices.get, self._keys)
        self.label.offer(names, before if before in names else self._first_label(list(names)))
        self.series.offer({"": tr("nothing else")} | names, series)

    def _first_label(self, names: list[str]) -> str:
        corpus = self._state.corpus
        if corpus is None:
            return ""
        own = [name for name in names if name in corpus.labels and name not in PLACE_LABELS]
        of_time = next((name for name in own if corpus.labels[name].has_years), "")
        return f"{of_time}:decade" if f"{of_time}:decade" in names else of_time or "".join(own[:1])


def obstacle_to_vectors(state: State) -> str:
    """Say why there are no vectors to work with now, or nothing."""
    if state.phase != "idle":
        return tr("This comes when training ends.")
    return "" if state.space else tr("Press Train first.")


def word_box(name: str, hint: str, tip: str = "") -> QLineEdit:
    box = QLineEdit(placeholderText=hint, clearButtonEnabled=True)
    box.setAccessibleName(name)
    box.setToolTip(tooltip(tip))
    return box


def remembered(box: QLineEdit, state: State, key: str) -> QLineEdit:
    """Make a box keep what is entered in it with the project's view, and show that again."""

    def restore() -> None:
        box.setText(state.choices.get(key, ""))

    box.editingFinished.connect(lambda: state.choices.update({key: box.text().strip()}))
    state.project_replaced.connect(restore)
    restore()
    return box
