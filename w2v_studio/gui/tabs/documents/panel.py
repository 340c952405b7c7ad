"""The Documents tab: themes and lists on the left, the open one in the middle, and its rows on the right."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QStackedWidget

from w2v_studio.analysis.themes.summary import verdict
from w2v_studio.gui.controllers.dialogs import Dialogs
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.documents.list_editor import ListEditor
from w2v_studio.gui.tabs.documents.map import DocumentMap
from w2v_studio.gui.tabs.documents.navigator import Navigator
from w2v_studio.gui.tabs.documents.overview import Overview, summary_contents
from w2v_studio.gui.tabs.documents.rows import RowsPane
from w2v_studio.gui.tabs.documents.subjects import AllThemes, OneTheme, OpenList, Picked, Search, Subject
from w2v_studio.gui.tabs.documents.theme_card import ThemeCard
from w2v_studio.gui.views.row_filter import LabelChoice
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    frame,
    label,
    menu_button,
    row,
    stretching,
    tool,
    tooltip,
)
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.documents import by_sentence
from w2v_studio.workflows.themes import export_themes

_SEARCH_TIP = tr("Type a sentence, a name or a code, and press Enter. Rows are ranked by meaning and by exact words.")
_NAVIGATOR_WIDTH, _CARD_WIDTH, _ROWS_BESIDE_MAP = 264, 320, 300


class DocumentsPanel(QFrame):
    def __init__(self, studio: Studio, dialogs: Dialogs, outputs: Outputs) -> None:
        super().__init__()
        self._state, self._actions, self._dialogs, self._outputs = studio.state, studio.themes, dialogs, outputs
        state = self._state
        self.setProperty("role", "surface")
        self.subject: Subject = AllThemes()
        self._lists_seen = state.lists.all
        self._rows_shown: tuple[object, ...] = ()

        self.search = QLineEdit(placeholderText=tr("Search by meaning"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search by meaning"))
        self.search.setToolTip(tooltip(_SEARCH_TIP))
        self.search.addAction(theme.icon("magnify", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self.filter = LabelChoice(state)
        self.filter.setFixedWidth(300)
        self.undo = tool("undo", tr("Undo the change to a theme or a list"), lambda: state.lists.undo())
        self.redo = tool("redo", tr("Redo it"), lambda: state.lists.redo())
        self.show_map = button(tr("Map"), self._arrange, tip=tr("Show each row as a dot, near those like it."))
        self.show_map.setCheckable(True)
        exports = (tr("Every row with its theme…"), self.export_rows), (tr("The table of themes…"), self.export_summary)
        self.export = menu_button(tr("Export"), lambda: [*outputs.handover_entries(), *exports])

        self.navigator, self.overview, self.card = Navigator(studio, dialogs), Overview(), ThemeCard(studio)
        self.editor, self.map = ListEditor(studio, dialogs, outputs, self.filter), DocumentMap(studio, outputs)
        self.rows, self.title = RowsPane(studio, outputs, self.editor.similarity), ElidedLabel("title")
        self.navigator.setFixedWidth(_NAVIGATOR_WIDTH)
        self._middle = QStackedWidget()
        for page in (self.overview, self.card, self.editor, self.map):
            self._middle.addWidget(page)
        self._right = frame(stretching(column(self.title, self.rows, spacing=2), self.rows))
        top = stretching(
            row(self.search, self.filter, row(self.undo, self.redo, spacing=1), self.show_map, self.export), self.search
        )
        body = stretching(row(self.navigator, self._middle, self._right, spacing=14), self._middle, self._right)
        self._content = frame(stretching(column(top, body, spacing=8), body))
        self._empty = label(role="muted")
        self.setLayout(column(self._content, row(STRETCH, self._empty, STRETCH), margins=(14, 10), spacing=0))

        for part in (self.navigator, self.card, self.rows, self.map):
            part.opened.connect(self.open)
        self.rows.opened.connect(self._make_room_for_card)
        self.overview.chosen.connect(lambda number: self.open(OneTheme(number)))
        self.editor.word_chosen.connect(lambda word: self.open(OpenList(word)))
        self.navigator.theme_wanted.connect(self._add_theme)
        self.navigator.lists_wanted.connect(self.editor.entry.load)
        self.search.returnPressed.connect(self._search)
        self.search.textChanged.connect(self._leave_search)
        self.search.textEdited.connect(self._actions.prepare_search)
        self.rows.lines.shown.connect(self._emphasise)
        state.project_replaced.connect(self._start)
        state.corpus_changed.connect(self._leave_rows)
        state.lists_changed.connect(self._follow_lists)
        of_themes = state.lists_changed, state.corpus_changed, state.phase_changed, state.timeline_changed
        WhileShown(self, self._ask, *of_themes, state.knowledge_changed, self.filter.changed)
        self._in_sight = WhileShown(self, self._arrange, self._actions.changed)
        self._start()

    def open(self, subject: Subject) -> None:
        self.subject = subject
        self._state.open_subject = "list" if isinstance(subject, OpenList) else ""
        if isinstance(subject, OneTheme):
            self._state.open_subject = str(subject.number)
        if not (isinstance(subject, Search) and subject.typed):
            self.search.clear()
        if isinstance(subject, OpenList):
            self.show_map.setChecked(False)
        self._in_sight.request()

    def export_rows(self) -> None:
        if themed := self._actions.themed:
            self._outputs.save_rows(self._export_name, partial(export_themes, themed, where=self.filter.where))

    def export_summary(self) -> None:
        self._outputs.save_table(self._export_name, summary_contents(self._actions.summaries, self._filter_text))

    @property
    def _filter_text(self) -> str:
        return "".join(f"{name} = {values[0]}" for name, values in self.filter.where)

    @property
    def _export_name(self) -> str:
        return " ".join([tr("Themes"), self._filter_text]).strip()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.navigator.setFixedWidth(min(max(round(0.27 * self.width()), _NAVIGATOR_WIDTH), 400))

    def _start(self) -> None:
        """Open a project where it was left or, if its lists are what the user has worked on, on those."""
        lists, left = self._state.lists, self._state.open_subject
        self._lists_seen = lists.all
        if lists.all and (left == "list" or lists.themes is None or lists.can_undo):
            self.open(OpenList())
        else:
            self.open(OneTheme(int(left)) if left.isdecimal() else AllThemes())

    def _follow_lists(self) -> None:
        """Show a list that has just been made or changed."""
        lists, before = self._state.lists, self._lists_seen
        self._lists_seen = lists.all
        if lists.all != before and (lists.all or isinstance(self.subject, OpenList)):
            self.open(OpenList() if lists.all else AllThemes())
            if len(lists.all) > len(before) and self.isVisible():
                self.editor.entry.entry.setFocus()

    def _leave_rows(self) -> None:
        """Leave a subject that is made of another text's rows."""
        subject = self.subject
        if isinstance(subject, Picked) or (isinstance(subject, Search) and subject.examples is not None):
            self.open(AllThemes())

    def _make_room_for_card(self, subject: Subject) -> None:
        """Leave the map for a theme that has just been made, so that it can be named."""
        if isinstance(subject, OneTheme) and self.show_map.isChecked():
            self.show_map.click()

    def _search(self) -> None:
        if typed := self.search.text().strip():
            self.open(Search(typed, by_sentence(typed), typed))

    def _leave_search(self, text: str) -> None:
        if not text and isinstance(self.subject, Search) and self.subject.typed:
            self.open(AllThemes())

    def _add_theme(self) -> None:
        if words := self._dialogs.ask_text(tr("Add a theme"), tr("A few of its words, with commas between:")):
            self.rows.add_theme(words, None, "")

    def _ask(self) -> None:
        self._actions.refresh(self.filter.where)
        self._arrange()

    def _arrange(self) -> None:
        state, actions = self._state, self._actions
        self._content.setVisible(state.space is not None)
        self._empty.setVisible(state.space is None)
        self._empty.setText(actions.obstacle)
        summaries = {OneTheme(each.number): each for each in actions.summaries}
        subject = self.subject
        if isinstance(subject, OneTheme) and subject not in summaries:
            subject = AllThemes()
            if summaries:  # otherwise they are still to come
                self.subject = subject
        self.navigator.show_all(subject)
        self.overview.show_themes(actions.summaries, self._note())
        if isinstance(subject, OneTheme):
            self.card.show_theme(summaries[subject])
        self.undo.setEnabled(state.lists.can_undo)
        self.redo.setEnabled(state.lists.can_redo)
        self.export.setEnabled(bool(actions.themed and actions.themed.themes))

        has_map, has_rows = self.show_map.isChecked(), not isinstance(subject, AllThemes)
        page = (
            self.map
            if has_map
            else {AllThemes: self.overview, OneTheme: self.card, OpenList: self.editor}.get(type(subject))
        )
        self._middle.setVisible(page is not None)
        self._middle.setCurrentWidget(page or self.overview)
        self._middle.setMinimumWidth(max(_CARD_WIDTH, self.map.minimumSizeHint().width() if has_map else 0))
        self._middle.setMaximumWidth(_CARD_WIDTH if has_rows and not has_map else self.maximumWidth())
        self._right.setVisible(has_rows)
        self._right.setMaximumWidth(_ROWS_BESIDE_MAP if has_map else self.maximumWidth())
        self.title.setText(subject.title if isinstance(subject, Search | Picked) else "")
        self.title.setVisible(isinstance(subject, Search | Picked))
        self._show_rows(subject)

    def _show_rows(self, subject: Subject) -> None:
        """Find the subject's rows again, if anything that they depend on has changed."""
        state, actions = self._state, self._actions
        sources = {OpenList: state.lists.current, Search: actions.documents}.get(type(subject), actions.themed)
        shown = subject, self.filter.where, state.corpus, sources, actions.themed is None, actions.obstacle
        if shown != self._rows_shown:
            self._rows_shown = shown
            self.rows.show_subject(subject, self.filter.where)

    def _emphasise(self) -> None:
        self.map.emphasise(self.rows.found, self.filter.where)

    def _note(self) -> str:
        actions = self._actions
        if actions.obstacle:
            return actions.obstacle
        if actions.themed:
            return verdict(actions.themed)
        return tr("Finding themes…") if actions.is_working else tr("No themes were found yet. Find them with ↻.")
