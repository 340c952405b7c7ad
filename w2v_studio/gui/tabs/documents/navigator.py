"""The themes and the word lists, from which one is opened."""

from functools import partial

from PySide6.QtCore import QItemSelection, QSize, Signal
from PySide6.QtWidgets import QFrame

from w2v_studio.analysis.themes.finding import find_themes
from w2v_studio.analysis.themes.theme_set import MOST_THEMES
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.figures.document_scene import theme_colour
from w2v_studio.gui.controllers.dialogs import Dialogs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.documents.knowledge import KnowledgeChoice
from w2v_studio.gui.tabs.documents.subjects import AllThemes, OneTheme, OpenList, Subject
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import STRETCH, button, column, label, row, stretching, tool
from w2v_studio.gui.widgets.table_view import Cell, Coloured, Table
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr, trn

_RECOUNT_TIP = tr(
    "Finds the themes afresh, among the rows that pass the filter. Those that you have changed stay as they are."
)
_LISTS_IN_SIGHT = 4


class Navigator(QFrame):
    opened = Signal(object)  # a `Subject`
    theme_wanted = Signal()
    lists_wanted = Signal()  # from files

    def __init__(self, studio: Studio, dialogs: Dialogs) -> None:
        super().__init__()
        self._state, self._actions = studio.state, studio.themes
        self._is_showing = False
        self.themes = Table(tr("Theme"), tr("Rows"), name=tr("Themes"), width=64)
        self.lists = Table(tr("Word list"), tr("Entries"), name=tr("Word lists"), width=84)
        self.themes.setIconSize(QSize(9, 9))
        for table in (self.themes, self.lists):
            table.horizontalHeader().hide()
        self.fewer = button(tr("Fewer"), partial(self._recount, -1), "link", _RECOUNT_TIP)
        self.more = button(tr("More"), partial(self._recount, 1), "link", _RECOUNT_TIP)
        self.again = tool(
            "refresh",
            tr("Find again, among the rows that pass the filter. Those that you have changed stay as they are."),
            partial(self._recount, 0),
        )
        self.add_theme = tool("plus", tr("Add a theme. Give a few words of it."), self.theme_wanted.emit)
        self.add_list = tool("plus", tr("New list"), lambda: self._state.lists.create(tr("New list")))
        self.load_lists = tool(
            "folder-open-outline", tr("Load lists. Each file is one, with a word on each line."), self.lists_wanted.emit
        )
        self.knowledge = KnowledgeChoice(studio, dialogs)
        of_themes = row(
            label(tr("THEMES"), "heading"), STRETCH, self.fewer, 8, self.more, 4, self.again, self.add_theme, spacing=1
        )
        of_lists = row(label(tr("WORD LISTS"), "heading"), STRETCH, self.load_lists, self.add_list, spacing=1)
        self.setLayout(
            stretching(column(of_themes, self.themes, of_lists, self.lists, 2, self.knowledge, spacing=3), self.themes)
        )
        self.themes.selectionModel().selectionChanged.connect(self._open_theme)
        self.lists.selectionModel().selectionChanged.connect(self._open_list)

    def show_all(self, subject: Subject) -> None:
        """Fill both tables, and select the subject's line."""
        summaries, lists = self._actions.summaries, self._state.lists
        lines: list[tuple[Cell, Cell]] = [(tr("All themes"), sum(each.count for each in summaries) or "")]
        for each in summaries:
            name = tr("New: {name}", name=each.name) if each.standing == "proposed" else each.name
            lines.append((Coloured(name, theme_colour(each.number, theme.colours)), each.count))
        self._is_showing = True
        position = self.themes.verticalScrollBar().value()
        self.themes.show_list(lines)
        self.themes.verticalScrollBar().setValue(position)
        self.lists.show_list(
            [(each.name, trn("{count:,} entry", "{count:,} entries", len(each.words))) for each in lists.all]
        )
        subjects = self._subjects()
        if subject in subjects:
            self.themes.selectRow(subjects.index(subject))
        elif isinstance(subject, OpenList):
            self.lists.selectRow(lists.index)
        self._is_showing = False

        self.lists.setVisible(bool(lists.all))
        self.lists.setFixedHeight(
            self.lists.verticalHeader().defaultSectionSize() * min(len(lists.all), _LISTS_IN_SIGHT) + 4
        )
        is_ready = self._actions.themed is not None and not self._actions.obstacle
        self.again.setEnabled(not self._actions.obstacle)
        for each_button in (self.more, self.add_theme):
            each_button.setEnabled(is_ready)
        self.fewer.setEnabled(is_ready and len(summaries) > 2)

    def _subjects(self) -> list[Subject]:
        return [AllThemes(), *(OneTheme(each.number) for each in self._actions.summaries)]

    def _open_theme(self, selected: QItemSelection) -> None:
        if not self._is_showing and selected.indexes():
            self.opened.emit(self._subjects()[selected.indexes()[0].row()])

    def _open_list(self, selected: QItemSelection) -> None:
        if not self._is_showing and selected.indexes():
            self._state.lists.open(selected.indexes()[0].row())
            self.opened.emit(OpenList())

    def _recount(self, way: int) -> None:
        """Find about a quarter more themes or fewer or, for neither way, the usual number."""
        where = self._actions.where

        def edit(themed: ThemedText, report: Report) -> ThemedText:
            count = len(themed.themes)
            count = min(max(count + way * max(round(count / 4), 1), 1 if count else 2), MOST_THEMES)
            return find_themes(themed, count if way else None, report, where)

        self._actions.edit(edit, lambda *_: self.opened.emit(AllThemes()))
