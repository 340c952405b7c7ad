"""The rows of a theme, a word list, a search or a lasso: reading, judging, counting and saving them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from w2v_studio.analysis.documents.hits import RankedRows
from w2v_studio.analysis.text.concordance import Concordance
from w2v_studio.analysis.themes import editing
from w2v_studio.analysis.themes.theme_set import OTHER
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.corpus.matches import Matches, records_where
from w2v_studio.corpus.options import Where
from w2v_studio.corpus.records import RecordNumbers
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.documents.list_editor import START
from w2v_studio.gui.tabs.documents.subjects import AllThemes, OneTheme, OpenList, Picked, Search, Subject
from w2v_studio.gui.views.words.concordance import ConcordanceView, Found
from w2v_studio.gui.views.words.evidence import NO_TEXT
from w2v_studio.gui.views.words.shares import SharesView
from w2v_studio.gui.widgets.basics import STRETCH, button, column, menu_button, row, stretching, tool, tooltip
from w2v_studio.gui.widgets.pages import Pages, WhileShown
from w2v_studio.runtime.translation import tr, trn
from w2v_studio.workflows.documents import by_entries, by_row, export_hits, search
from w2v_studio.workflows.outputs import export_rows
from w2v_studio.workflows.themes import add_theme, export_themes

NEAREST_ROWS = 200  # that a search lists
_EXAMPLE_ROWS, _NEAR_BEST = 5, 0.75  # a theme starts from so many rows of a search, with this share of the best score
_SAVE_TIP = tr("Save these rows. Each has all the columns of your files.")
_JUDGE_TIP = tr("Put a row in this theme with ✓ or Y, and take it out with ✕ or Delete. Rows much like it follow.")


class RowsPane(QFrame):
    opened = Signal(object)  # a `Subject`

    def __init__(self, studio: Studio, outputs: Outputs, similarity: QWidget) -> None:
        super().__init__()
        self._studio, self._state, self._actions, self._outputs = studio, studio.state, studio.themes, outputs
        self._subject: Subject = AllThemes()
        self._where: Where = ()
        self._corpus = studio.state.corpus
        self._similarity = similarity
        self.whole = button(tr("Whole list"), lambda: self.opened.emit(OpenList()), "link")
        self.by_meaning = button(
            tr("By meaning"), self._search_by_list, "link", tr("Also find rows that lack its words.")
        )
        self._followers = np.empty(0, np.intp)  # the records that moved with the last one that was judged
        self.followers = button(tr("The rows that followed"), self._show_followers, "link")
        self.lines = ConcordanceView(studio.jobs, "subject lines", self.whole, self.by_meaning, text_lines=4)
        self.borderline = ConcordanceView(studio.jobs, "borderline lines", text_lines=4)
        self.shares = SharesView(studio.jobs, "subject shares")
        pages = {tr("In the text"): self.lines, tr("Borderline"): self.borderline, tr("By label"): self.shares}
        self.save = tool("tray-arrow-down", _SAVE_TIP, self._save)
        self.pages = Pages({**pages, tr("Similarity"): similarity}, self.save)
        self.like = button(tr("Rows like this"), self._search_by_row, "link", tr("Search by the row that you picked."))
        self.move_row = menu_button(
            tr("Move to"), self._destinations, tr("Give the row that you picked another theme.")
        )
        self.make_theme = button(tr("Make a theme"), self._make_theme, "link")
        buttons = row(self.move_row, self.like, STRETCH, self.make_theme, spacing=6)
        self.setLayout(stretching(column(self.pages, self.followers, buttons, spacing=5), self.pages))

        self.followers.hide()
        self.borderline.table.set_judging(True)
        for view in (self.lines, self.borderline):
            view.table.judged.connect(self._judge)
            view.table.selectionModel().selectionChanged.connect(self._show_buttons)
            view.table.remark_on = self._theme_of
            view.shown.connect(self._show_buttons)
            self._actions.changed.connect(view.table.viewport().update)  # each line names its theme
        self.borderline.table.setToolTip(tooltip(_JUDGE_TIP))
        self.pages.tabs.currentChanged.connect(self._show_buttons)
        self._pages_in_sight = [
            WhileShown(self.borderline, self._find_borderline),
            WhileShown(self.shares, self._count),
        ]

    @property
    def found(self) -> Matches | RankedRows | None:
        """The rows that are on show."""
        found = self.lines.table.concordance
        return found.matches if isinstance(found, Concordance) else found

    def show_subject(self, subject: Subject, where: Where) -> None:
        is_same = (subject, where, self._state.corpus) == (self._subject, self._where, self._corpus) and not isinstance(
            subject, OpenList
        )
        if isinstance(subject, Search | Picked) and subject != self._subject:
            self.pages.show_page(self.lines)
        self._subject, self._where, self._corpus = subject, where, self._state.corpus
        is_theme = isinstance(subject, OneTheme) and subject.number != OTHER
        self.pages.offer_page(self.borderline, is_theme)
        self.pages.offer_page(self._similarity, isinstance(subject, OpenList))
        self.lines.table.set_judging(is_theme)
        self.whole.setVisible(isinstance(subject, OpenList) and bool(subject.word))
        self.by_meaning.setVisible(subject == OpenList() and bool(self._entries) and not self._actions.obstacle)
        if not is_same:
            self.lines.show_nothing("")
            self.borderline.show_nothing("")
            self.followers.hide()
        if find := self._finder():
            title = tr("Searching") if isinstance(subject, Search) else ""
            self.lines.show_found(lambda job: _as_lines(find(job)), title, is_same)
        elif isinstance(subject, OpenList):
            self.lines.show_nothing(NO_TEXT if self._entries else START)
        else:
            self.lines.show_nothing(self._actions.obstacle)
        for page in self._pages_in_sight:
            page.request()

    @property
    def _entries(self) -> list[str]:
        current = self._state.lists.current
        return list(current.words) if current else []

    def _finder(self) -> Callable[[Job], Matches | RankedRows] | None:
        """Return what finds the subject's rows on a job's thread, if they can be had now."""
        where, corpus, themed, documents = (
            self._where,
            self._state.corpus,
            self._actions.themed,
            self._actions.documents,
        )
        match self._subject:
            case OpenList(word) if corpus and (entries := [word] if word else self._entries):
                return lambda job: Matches.of(corpus, entries, where, job.report)
            case OneTheme(number) if themed:
                return lambda _: themed.rows(number, where)
            case Search(seek=seek) if documents:
                return lambda job: search(documents, seek, NEAREST_ROWS, where, job.report)
            case Picked(records=records) if themed:
                return lambda _: themed.listed(records[records_where(themed.corpus, where)[records]], where)
        return None

    def _find_borderline(self) -> None:
        subject, themed, where = self._subject, self._actions.themed, self._where
        if isinstance(subject, OneTheme) and subject.number != OTHER and themed:
            self.borderline.show_found(lambda _: themed.borderline(subject.number, where), keeps_place=True)

    def _count(self) -> None:
        self.shares.show_rows(self._state.corpus, self._finder())

    def _theme_of(self, record: int) -> str:
        """Name a row's main theme, unless that theme's rows are being read, and say whether the user chose it."""
        themed, corpus = self._actions.themed, self._state.corpus
        if not (themed and themed.themes and corpus and corpus.is_same_reading(themed.corpus)):
            return ""
        number = int(themed.main[themed.entries[record]])
        remarks = []
        if themed.theme_set.is_accepted[themed.entries[record]]:
            remarks.append(tr("✓ your choice"))
        if self._subject != OneTheme(number) or self.borderline.isVisible():
            remarks.append(themed.name_of(number))
        return "  ·  ".join(remarks)

    @property
    def _picked_record(self) -> int | None:
        view = self.borderline if self.borderline.isVisible() else self.lines
        line = view.table.current if view.isVisible() else None
        return line.record if line else None

    def _show_buttons(self) -> None:
        is_ready = self._actions.themed is not None and not self._actions.obstacle
        for each in (self.like, self.move_row):
            each.setEnabled(is_ready and self._picked_record is not None)
        has_rows = bool(self.lines.table.lines)
        self.make_theme.setVisible(not isinstance(self._subject, OneTheme))
        self.make_theme.setEnabled(is_ready and has_rows)
        self.save.setEnabled(has_rows)

    def _judge(self, record: int, is_accepted: bool) -> None:
        assert isinstance(self._subject, OneTheme)
        self._place(self._subject.number, record, is_accepted)

    def _place(self, number: int, record: int, is_accepted: bool = True) -> None:
        def tell(before: ThemedText, after: ThemedText) -> None:
            has_moved = before.main != after.main
            has_moved[after.entries[record]] = False
            self._followers = np.flatnonzero(has_moved[after.entries] & after.passing(self._where))
            count = len(self._followers)
            self.followers.setText(
                trn("{count:,} row like it followed: see it", "{count:,} rows like it followed: see them", count)
            )
            self.followers.setVisible(count > 0)

        judge = editing.accept if is_accepted else editing.reject
        self._actions.edit(lambda themed, _: judge(themed, number, np.array([record])), tell)

    def _show_followers(self) -> None:
        self.opened.emit(Picked(tr("The rows that followed"), self._followers))

    def _destinations(self) -> Iterator[tuple[str, Callable[[], object]]]:
        if (record := self._picked_record) is not None:
            yield tr("A new theme like this row"), partial(self.add_theme, (), np.array([record]), "")
            for each in self._actions.summaries[:-1]:
                yield each.name, partial(self._place, each.number, record)

    def _search_by_row(self) -> None:
        if (record := self._picked_record) is not None and self._state.corpus:
            title = tr("Rows like row {row:,}", row=int(self._state.corpus.records.rows[record]))
            self.opened.emit(Search(title, by_row(record), examples=np.array([record])))

    def _search_by_list(self) -> None:
        assert self._state.lists.current
        self.opened.emit(Search(self._state.lists.current.name, by_entries(self._entries)))

    def _make_theme(self) -> None:
        current, found = self._state.lists.current, self.found
        match self._subject:
            case OpenList(word) if current:
                self.add_theme([word] if word else current.words, None, word or current.name)
            case Picked() if found:
                self.add_theme((), found.records, "")
            case Search(typed=typed, examples=examples) if isinstance(found, RankedRows):
                self.add_theme((), _best_rows(found) if examples is None else examples, typed, typed)

    def add_theme(
        self, words: str | Sequence[str], examples: RecordNumbers | None, name: str, sentence: str = ""
    ) -> None:
        if documents := self._actions.documents:
            self._actions.edit(
                lambda themed, report: add_theme(documents, themed, words, examples, name, report, sentence),
                lambda _, after: self.opened.emit(OneTheme(after.themes[-1].number)),
            )

    def _save(self) -> None:
        found, themed, current = self.found, self._actions.themed, self._state.lists.current
        match self._subject:
            case OpenList(word) if current and isinstance(found, Matches):
                self._outputs.save_rows(word or current.name, partial(export_rows, found))
            case Search(title) if isinstance(found, RankedRows):
                self._outputs.save_rows(title, partial(export_hits, found))
            case OneTheme(number) if found and themed:
                self._outputs.save_rows(
                    themed.name_of(number), partial(export_themes, themed, where=self._where, records=found.records)
                )
            case Picked(title) if found and themed:
                self._outputs.save_rows(title, partial(export_themes, themed, where=self._where, records=found.records))


def _best_rows(found: RankedRows) -> RecordNumbers:
    return found.ranked[found.scores >= _NEAR_BEST * found.scores[0]][:_EXAMPLE_ROWS]


def _as_lines(found: Matches | RankedRows) -> Found:
    return Concordance(found) if isinstance(found, Matches) else replace(found, lists_repeats=False)
