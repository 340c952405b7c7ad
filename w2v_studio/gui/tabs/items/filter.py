"""Choosing a value of any column of the items, however many values it has."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from w2v_studio.corpus.options import Where
from w2v_studio.embedding.item_table import ItemTable
from w2v_studio.gui.controllers.jobs import Job, JobRunner
from w2v_studio.gui.widgets.basics import label, row, tooltip
from w2v_studio.gui.widgets.fields import Choice
from w2v_studio.runtime.translation import tr

_MOST_OFFERED = 300  # values, the commonest; any other can be typed


class ColumnFilter(QWidget):
    changed = Signal()

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__()
        self._jobs = jobs
        self._table: ItemTable | None = None
        self.column, self.value = Choice({}), QComboBox(editable=True)
        self.column.setAccessibleName(tr("Column"))
        self.value.setAccessibleName(tr("Value"))
        self.value.setToolTip(tooltip(tr("Choose a value, or type one, or a range such as 1..3 or >400")))
        self.value.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        entry = self.value.lineEdit()
        assert entry
        entry.setPlaceholderText(tr("Any value"))
        entry.setAccessibleName(tr("Value"))
        for field in (self.column, self.value):
            field.setFixedWidth(140)
        self.setLayout(row(label(tr("Rows with"), "muted"), self.column, self.value))
        self.column.activated.connect(self._choose_column)
        self.value.activated.connect(self.changed)
        entry.editingFinished.connect(self.changed)

    @property
    def where(self) -> Where:
        return [(self.column.chosen(), [self.value.currentText()])] if self.value.currentText().strip() else []

    def clear(self) -> None:
        self.value.setEditText("")

    def show_table(self, table: ItemTable | None) -> None:
        self._table = table
        titles = table.titles if table else []
        self.column.offer({title: title for title in titles}, next(iter(table.categories), "") if table else "")
        self._offer_values()

    def _choose_column(self) -> None:
        self._offer_values()
        self.changed.emit()

    def _offer_values(self) -> None:
        self.value.clear()
        if (table := self._table) is None:
            self._jobs.cancel("item values")
            return
        title = self.column.chosen()

        def work(_: Job) -> list[str]:
            column = table.column(title)
            commonest = np.sort(np.argsort(-column.sizes, kind="stable")[:_MOST_OFFERED])
            values = [value for at in commonest if len(value := column.values[at]) < 200]
            return values if column.is_numeric else sorted(values, key=str.casefold)

        def offer(values: list[str]) -> None:
            typed = self.value.currentText()
            self.value.addItems(["", *values])
            self.value.setEditText(typed)

        self._jobs.submit("item values", Job(work, offer), replace=True)
