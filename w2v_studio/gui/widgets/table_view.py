"""A read-only table that asks only for the rows on screen, so its length costs nothing."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from w2v_studio.analysis.listing import Listing, spelled
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import tooltip
from w2v_studio.runtime.translation import tr

Cell = str | int | float
Row = Callable[[int], Sequence[Cell]]
Index = QModelIndex | QPersistentModelIndex
YES, NO = "✓", "✕"  # cells to click
_ROOT = QModelIndex()
_DISPLAY, _ALIGNMENT, _TIP = (
    role.value for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole, Qt.ItemDataRole.ToolTipRole)
)
_INK, _PATCH = Qt.ItemDataRole.ForegroundRole.value, Qt.ItemDataRole.DecorationRole.value
_WIDEST_NUMBERS = 170  # pixels
_MEASURED_ROWS = 20
_LEFT, _RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


class Faint(str):
    """A row's first cell that greys the row."""


class Remarked(str):
    """A word that is shown with a remark after it."""

    remark: str

    def __new__(cls, word: str, remark: str) -> Self:
        remarked = super().__new__(cls, word)
        remarked.remark = remark
        return remarked


class Flagged(Remarked, Faint):
    """A word with a remark, which greys its row."""


class Explained(str):
    """A short text with a tooltip."""

    tip: str

    def __new__(cls, text: str, tip: str) -> Explained:
        explained = super().__new__(cls, text)
        explained.tip = tip
        return explained


class Coloured(str):
    """A name that is shown after a patch of its colour."""

    colour: str

    def __new__(cls, text: str, colour: str) -> Coloured:
        coloured = super().__new__(cls, text)
        coloured.colour = colour
        return coloured


class Contents(NamedTuple):
    titles: Sequence[str]
    length: int
    row: Row  # any thread may call it

    @classmethod
    def of(cls, listing: Listing) -> Contents:
        return cls(listing.titles, len(listing.rows), listing.rows.__getitem__)


def _shown(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"{cell} · {cell.remark}" if isinstance(cell, Remarked) else cell[:2000]
    return spelled(cell)


class _Model(QAbstractTableModel):
    def __init__(self, titles: Sequence[str], numbers: int) -> None:
        super().__init__()
        self.titles = titles
        self.length = 0
        self.row: Row = lambda _: ()
        self.first_number = len(titles) - numbers

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.length

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.titles)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _TIP):
            text = _shown(cell := self.row(index.row())[index.column()])
            if role == _DISPLAY:
                return text
            if isinstance(cell, Explained):
                return tooltip(cell.tip) or None
            return tooltip(text) if len(text) > 24 else None
        if role == _PATCH:
            cell = self.row(index.row())[index.column()]
            return QColor(cell.colour) if isinstance(cell, Coloured) else None
        if role == _INK:
            return QColor(theme.colours.muted) if isinstance(self.row(index.row())[0], Faint) else None
        return self._alignment(index.column()) if role == _ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        return self.titles[section] if role == _DISPLAY else self._alignment(section) if role == _ALIGNMENT else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return _RIGHT if column >= self.first_number else _LEFT


class Table(QTableView):
    """Its last `numbers` columns are narrow and right-aligned; the others share the rest of the width."""

    chosen = Signal(str)  # the first cell of a row that was clicked, or entered from the keyboard
    picked = Signal(QModelIndex)  # the cell itself
    copy_wanted = Signal()

    def __init__(self, *titles: str, numbers: int = 1, name: str = "", width: int = 92) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._model, self._zoom = _Model(titles, numbers), 1.0
        self._least_first = 0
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
        header.setDefaultSectionSize(width)
        header.setMinimumSectionSize(24)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        for number in range(len(titles) - numbers):
            header.setSectionResizeMode(number, QHeaderView.ResizeMode.Stretch)
        self.clicked.connect(self._choose)

    def show_rows(self, length: int, row: Row) -> None:
        model = self._model
        if length == model.length:  # the scroll position stays
            model.row = row
            self.clearSelection()
            self.viewport().update()
        else:
            model.beginResetModel()
            model.length, model.row = length, row
            model.endResetModel()
        if self.isVisible():
            self._widen_numbers()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._widen_numbers()

    def _widen_numbers(self) -> None:
        """Widen the narrow columns where this system's font or language would clip their titles or first numbers."""
        model = self._model
        for column in range(len(model.titles)):
            is_fixed = self.horizontalHeader().sectionResizeMode(column) == QHeaderView.ResizeMode.Interactive
            if self.isColumnHidden(column) or not (is_fixed and model.titles[column]):
                continue
            measured = min(model.length, _MEASURED_ROWS) if column >= model.first_number else 0
            cells = (model.index(number, column) for number in range(measured))
            longest = max(cells, key=lambda index: len(index.data()), default=_ROOT)
            needed = self.sizeHintForIndex(longest).width() + self.showGrid() if longest.isValid() else 0
            needed = max(needed, self.horizontalHeader().sectionSizeHint(column))
            if self.columnWidth(column) < needed:
                self.setColumnWidth(column, min(needed, round(_WIDEST_NUMBERS * self._zoom)))

    def show_list(self, rows: Sequence[Sequence[Cell]]) -> None:
        self.show_rows(len(rows), rows.__getitem__)

    def show_columns(self, titles: Sequence[str], lines: int) -> None:
        """Show other columns, all of text, and no rows."""
        self._model.beginResetModel()
        self._model.titles, self._model.length, self._model.first_number = titles, 0, len(titles)
        self._model.endResetModel()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setWordWrap(lines > 1)
        self.verticalHeader().setDefaultSectionSize(round((5 + 19 * lines) * self._zoom))

    def show_wide_columns(self, titles: Sequence[str], least: int, widths: Sequence[int], last: int) -> None:
        """Show other columns, and no rows. The first takes the room that is left, and the last is of numbers.

        If the first would get less than `least` pixels, the table scrolls sideways.
        """
        self.show_columns(titles, 1)
        self._model.first_number, self._least_first = len(titles) - 1, max(least, 1)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for column, width in enumerate([*widths, last][: len(titles) - 1], 1):
            self.setColumnWidth(column, max(width, min(self.horizontalHeader().sectionSizeHint(column), 2 * width)))
        self._fit_first_column()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_first_column()

    def _fit_first_column(self) -> None:
        if self._least_first:
            others = sum(map(self.columnWidth, range(1, len(self._model.titles))))
            self.setColumnWidth(0, max(self.viewport().width() - others, self._least_first))

    def set_zoom(self, zoom: float) -> None:
        """Make room for type that is so many times as large."""
        factor, self._zoom = zoom / self._zoom, zoom
        self.verticalHeader().setDefaultSectionSize(round(self.verticalHeader().defaultSectionSize() * factor))
        for column in range(self._model.first_number, len(self._model.titles)):
            self.setColumnWidth(column, round(self.columnWidth(column) * factor))

    def set_number_columns(self, first: int) -> None:
        """Align the columns from this one on to the right."""
        self._model.first_number = first

    def set_title(self, column: int, title: str) -> None:
        model = self._model
        if model.titles[column] != title:
            model.titles = [*model.titles[:column], title, *model.titles[column + 1 :]]
            model.headerDataChanged.emit(Qt.Orientation.Horizontal, column, column)
            if self.isVisible():
                self._widen_numbers()

    def contents(self) -> Contents:
        """Return the titles and rows, without the columns that are empty and hidden."""
        titles, length, row = self._model.titles, self._model.length, self._model.row
        shown = [at for at in range(len(titles)) if not self.isColumnHidden(at) or (length and row(0)[at] != "")]
        return Contents([titles[at] for at in shown], length, lambda number: [row(number)[at] for at in shown])

    def word_at(self, index: Index) -> str:
        """Return the row's word, if this is a table of words."""
        return str(self._model.row(index.row())[0]) if index.isValid() and self._model.titles[0] == tr("Word") else ""

    def wrap_rows(self, lines: int, spare: int = 4) -> None:
        self.setWordWrap(True)
        self.verticalHeader().setDefaultSectionSize(lines * (self.fontMetrics().lineSpacing() + 2) + spare)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(True)

    def fix_width(self, column: int, width: int) -> None:
        self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Interactive)
        self.setColumnWidth(column, width)

    def cells(self, column: int = 0) -> list[Cell]:
        return [self._model.row(number)[column] for number in range(self._model.length)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_wanted.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _choose(self, index: QModelIndex) -> None:
        self.chosen.emit(str(self._model.row(index.row())[0]))
        self.picked.emit(index)
