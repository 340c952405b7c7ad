"""Choosing one value of one label."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from w2v_studio.analysis.groups.grouping import group_names, useful_labels
from w2v_studio.corpus.options import Where
from w2v_studio.gui.state.window_state import State
from w2v_studio.gui.widgets.basics import label, row, set_shown, stretching
from w2v_studio.gui.widgets.fields import Choice
from w2v_studio.runtime.translation import tr


class LabelChoice(QWidget):
    changed = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._groups: list[str] = []
        self.name, self.value = Choice({}), Choice({})
        self.name.setAccessibleName(tr("Label"))
        self.value.setAccessibleName(tr("Value"))
        self.setLayout(stretching(row(label(tr("Rows with"), "muted"), self.name, self.value), self.name, self.value))
        self.name.activated.connect(partial(self._store, keeps_value=False))
        self.value.activated.connect(partial(self._store, keeps_value=True))
        state.corpus_changed.connect(self._show)
        state.filter_changed.connect(self._show)
        self._show()

    @property
    def where(self) -> Where:
        return [(self.name.chosen(), [self.value.chosen()])] if self._groups and self.value.chosen() else []

    @property
    def compared(self) -> tuple[str, str]:
        """The label and its value or, while any will do, its first."""
        return (self.name.chosen(), self.value.chosen() or self._groups[0]) if self._groups else ("", "")

    def _store(self, *_: object, keeps_value: bool) -> None:
        values = [self.value.chosen()] if keeps_value and self.value.chosen() else []
        self._state.set_list_filter(self.name.chosen(), values)

    def _show(self) -> None:
        corpus = self._state.corpus
        name, values = next(iter(self._state.list_filter.where or ()), ("", ()))
        names = useful_labels(corpus) if corpus else []
        self.name.offer({each: each for each in names}, name)
        set_shown(self, bool(names))
        self._groups = group_names(corpus, self.name.chosen()) if corpus and names else []
        value = values[0] if values and name in names else ""
        self.value.offer({"": tr("Any value")} | {group: group for group in self._groups}, value)
        self.changed.emit()
