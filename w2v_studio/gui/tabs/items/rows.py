"""The table of the items that are picked, and below it the open one with its neighbours."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from w2v_studio.analysis.items.neighbours import NEIGHBOURS, nearest_items
from w2v_studio.analysis.items.points import table_of
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.space import Space
from w2v_studio.gui.controllers.jobs import Job, JobRunner
from w2v_studio.gui.widgets.basics import ElidedLabel, button, column, frame, row, stretching
from w2v_studio.gui.widgets.table_view import Cell, Table
from w2v_studio.runtime.translation import tr

_LANE = "item neighbours"
_OTHER_WIDTH, _ROW_WIDTH = 104, 76  # pixels
_LEAST_NAME_WIDTH = 240
_ONE_ROW_HEIGHT, _ANY_HEIGHT = 84, 100_000  # a clicked dot leaves the room to its neighbours
_LONGEST_CELL = 20_000


class ItemRows(QWidget):
    changed = Signal()  # the rows that are shown, or the open one

    def __init__(self, jobs: JobRunner, clear_pick: Callable[[], object]) -> None:
        super().__init__()
        self._jobs = jobs
        self._space: Space | None = None
        self._order: list[int] = []  # of the table's columns, the names first
        self.shown: Rows = np.arange(0)
        self.near: Rows = np.arange(0)  # the open item, and then its neighbours
        self.summary, self.heading = ElidedLabel("small"), ElidedLabel("small")
        self.clear = button(tr("Clear the pick"), clear_pick, "link")
        self.table = Table("", numbers=0, name=tr("Items"))
        self.neighbours = Table("", numbers=0, name=tr("Nearest items"))
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName(tr("The open item"))
        self.text.setTabChangesFocus(True)
        self.text.setFixedHeight(86)
        self._open = frame(stretching(column(self.text, self.heading, self.neighbours, spacing=4), self.neighbours))
        self._open.hide()
        top = stretching(row(self.summary, self.clear), self.summary)
        self.setLayout(stretching(column(top, self.table, self._open, spacing=5), self.table, self._open))
        self.table.selectionModel().selectionChanged.connect(self._open_selected)
        self.neighbours.picked.connect(lambda index: self._open_item(int(self.near[index.row() + 1])))

    def show_space(self, space: Space | None, names: str) -> None:
        """Show the items of other vectors, or the same under other names."""
        if space is not self._space:
            self._space, self.shown = space, np.arange(0)
        self._close_item()
        table = table_of(space) if space else None
        titles = table.titles if table else []
        first = [names or table.names, *table.categories[:1]] if table else []
        self._order = [titles.index(title) for title in dict.fromkeys([*first, *titles])]
        ordered = [titles[at] for at in self._order]
        self.table.show_wide_columns(
            [*ordered, tr("row")], _LEAST_NAME_WIDTH, [_OTHER_WIDTH] * len(ordered[1:]), _ROW_WIDTH
        )
        self.neighbours.show_wide_columns(
            [*ordered[:2], tr("cosine")], 0, [_OTHER_WIDTH] * len(ordered[1:2]), _ROW_WIDTH
        )
        self._fill()

    def show_rows(self, rows: Rows, is_picked: bool) -> None:
        self.shown, total = rows, len(table_of(self._space)) if self._space else 0
        self.clear.setVisible(is_picked)
        if len(rows) < total:
            self.summary.setText(tr("{count:,} of {total:,} items", count=len(rows), total=total))
        else:
            self.summary.setText(tr("{count:,} items. Click one to see those nearest to it.", count=total))
        self._close_item()
        self._fill()
        self.table.scrollToTop()
        self.table.setMaximumHeight(_ONE_ROW_HEIGHT if len(rows) == 1 and is_picked else _ANY_HEIGHT)
        if len(rows) == 1:
            self.table.selectRow(0)

    def _cells_of(self) -> Callable[[int], list[Cell]]:
        """Return what gives an item's cells in the order on show. It stays true when other items are opened."""
        table, order = table_of(self._space) if self._space else None, self._order
        return lambda number: [table.texts(table.titles[at])[number] for at in order] if table else []

    def _fill(self) -> None:
        cells, shown = lru_cache(200)(self._cells_of()), self.shown
        self.table.show_rows(len(shown), lambda at: [*cells(int(shown[at])), int(shown[at]) + 1])
        self.changed.emit()

    def _close_item(self) -> None:
        self._jobs.cancel(_LANE)
        self.near = np.arange(0)
        self._open.hide()

    def _open_selected(self) -> None:
        for index in self.table.selectionModel().selectedRows():
            self._open_item(int(self.shown[index.row()]))

    def _open_item(self, number: int) -> None:
        space, cells = self._space, self._cells_of()
        if space is None:
            return

        def show(found: tuple[Rows, NDArray[np.float32]]) -> None:
            rows, cosines = found
            name, *others = (str(cell)[:_LONGEST_CELL] for cell in cells(number))
            titles = [table_of(space).titles[at] for at in self._order[1:]]
            details = "  ·  ".join(f"{title}: {cell}" for title, cell in zip(titles, others, strict=True) if cell)
            self.text.setPlainText(f"{name}\n{details}".strip())
            self.heading.setText(tr("Nearest to row {row:,}", row=number + 1))
            pairs = zip(rows.tolist(), cosines.tolist(), strict=True)
            self.neighbours.show_list([[*cells(each)[:2], cosine] for each, cosine in pairs])
            self.near = np.append(number, rows)
            self._open.show()
            self.changed.emit()

        self._jobs.submit(_LANE, Job(lambda _: nearest_items(space, number, NEIGHBOURS), show), replace=True)
