"""A read-only table that asks only for the rows on screen, so its length costs nothing."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from w2v_studio.gui.widgets.basics import tooltip

Row = Callable[[int], Sequence[str]]
Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_DISPLAY, _ALIGNMENT, _TIP = (
    role.value for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole, Qt.ItemDataRole.ToolTipRole)
)
_LEFT, _RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


class _Model(QAbstractTableModel):
    def __init__(self, titles: Sequence[str], numbers: int) -> None:
        super().__init__()
        self.titles = titles
        self.length = 0
        self.row: Row = lambda _: ()
        self._first_number = len(titles) - numbers

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.length

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.titles)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _TIP):
            text = self.row(index.row())[index.column()][:2000]
            return text if role == _DISPLAY else tooltip(text) if len(text) > 24 else None
        return self._alignment(index.column()) if role == _ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        return self.titles[section] if role == _DISPLAY else self._alignment(section) if role == _ALIGNMENT else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return _RIGHT if column >= self._first_number else _LEFT


class Table(QTableView):
    """Its last `numbers` columns are narrow and right-aligned; the others share the rest of the width."""

    chosen = Signal(str)  # the first cell of a row that was clicked, or entered from the keyboard

    def __init__(self, *titles: str, numbers: int = 1) -> None:
        super().__init__()
        self._model = _Model(titles, numbers)
        self.setModel(self._model)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(24)
        header = self.horizontalHeader()
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setDefaultSectionSize(92)
        for number in range(len(titles) - numbers):
            header.setSectionResizeMode(number, QHeaderView.ResizeMode.Stretch)
        self.clicked.connect(self._choose)

    def show_rows(self, length: int, row: Row) -> None:
        model = self._model
        if length == model.length:  # the scroll position stays
            model.row = row
            self.clearSelection()
            self.viewport().update()
            return
        model.beginResetModel()
        model.length, model.row = length, row
        model.endResetModel()

    def show_list(self, rows: Sequence[Sequence[str]]) -> None:
        self.show_rows(len(rows), rows.__getitem__)

    def wrap_rows(self, lines: int, spare: int = 4) -> None:
        self.setWordWrap(True)
        self.verticalHeader().setDefaultSectionSize(lines * (self.fontMetrics().lineSpacing() + 2) + spare)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(True)

    def fix_width(self, column: int, width: int) -> None:
        self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Interactive)
        self.setColumnWidth(column, width)

    def cells(self, column: int = 0) -> list[str]:
        return [self._model.row(number)[column] for number in range(self._model.length)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _choose(self, index: QModelIndex) -> None:
        self.chosen.emit(self._model.row(index.row())[0])
