"""One theme: what it is, and the ways to change it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLineEdit

from w2v_studio.analysis.themes import editing
from w2v_studio.analysis.themes.summary import ThemeSummary
from w2v_studio.analysis.themes.theme_set import OTHER
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.embedding.entries import parse_entries
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.documents.overview import STEADINESS_TIP, describe_count
from w2v_studio.gui.tabs.documents.subjects import AllThemes, OneTheme, Search
from w2v_studio.gui.widgets.basics import (
    STRETCH,
    button,
    column,
    frame,
    label,
    menu_button,
    row,
    scrolling,
    tool,
    tooltip,
)
from w2v_studio.runtime.translation import tr, trn
from w2v_studio.workflows.documents import by_entries

_OTHER = tr("These rows fit no theme, and were not forced into one. Pick one to move it, or to start a theme from it.")


class ThemeCard(QFrame):
    opened = Signal(object)  # a `Subject`

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._actions = studio, studio.themes
        self._summary: ThemeSummary | None = None
        self.name = QLineEdit()
        self.name.setProperty("role", "name")
        self.name.setAccessibleName(tr("Theme"))
        self.name.setToolTip(tooltip(tr("Type here to rename it.")))
        self.delete = tool(
            "trash-can-outline", tr("Delete this theme. Its rows go to others, or to Other."), self._delete
        )
        self.facts, self.steadiness, self.words = (label(role=role, wrap=True) for role in ("", "small", ""))
        self.steadiness.setToolTip(tooltip(STEADINESS_TIP))
        self.quotations = [(label(wrap=True), label(role="small", wrap=True)) for _ in range(3)]
        self.keep = button(tr("Keep this new theme"), self._keep, "primary")
        self.merge = menu_button(tr("Merge with"), self._others)
        self.split = button(tr("Split in two"), self._split)
        self.search = button(tr("Search for more rows like these"), self._search, "link")
        self.make_list = button(tr("Make a word list of its words"), self._make_list, "link")

        quoted = column(spacing=2)
        for text, source in self.quotations:
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            quoted.addWidget(text)
            quoted.addWidget(source)
            quoted.addSpacing(5)
        self._words = frame(column(label(tr("ITS WORDS"), "heading"), self.words, spacing=3))
        about = column(
            self.facts,
            self.steadiness,
            4,
            label(tr("IN THEIR WORDS"), "heading"),
            quoted,
            self._words,
            STRETCH,
            spacing=4,
        )
        self._changes = frame(column(self.keep, row(self.merge, self.split), self.search, self.make_list, spacing=4))
        self.setLayout(
            column(row(self.name, self.delete, spacing=1), scrolling(about, "surface"), self._changes, spacing=6)
        )
        self.name.editingFinished.connect(self._rename)

    def show_theme(self, summary: ThemeSummary) -> None:
        is_same = self._summary is not None and self._summary.number == summary.number
        if not is_same or not (self.name.isModified() or self.name.text() == summary.name):
            self._rename()  # a name that was typed for the last theme is not lost
            self.name.setText(summary.name)
            self.name.setCursorPosition(0)
        self._summary, is_theme = summary, summary.number != OTHER
        self.name.setReadOnly(not is_theme)
        for widget in (self.delete, self._words, self._changes):
            widget.setVisible(is_theme)
        self.keep.setVisible(summary.standing == "proposed")
        more = summary.mentions - summary.count
        further = trn("{count:,} more has it as a further theme.", "{count:,} more have it as a further theme.", more)
        self.facts.setText(f"{describe_count(summary)}. {further if more else ''}")
        self.steadiness.setText(_steadiness(summary))
        self.words.setText(", ".join(summary.words))
        for at, (text, source) in enumerate(self.quotations):
            quotation = summary.quotations[at] if at < len(summary.quotations) else None
            text.setText(f"“{quotation.text}”" if quotation else "")
            source.setText(tr("{source}, row {row:,}", source=quotation.source, row=quotation.row) if quotation else "")

    @property
    def _number(self) -> int:
        assert self._summary
        return self._summary.number

    def _rename(self) -> None:
        if self._summary and self.name.isModified():
            self.name.setModified(False)
            number, name = self._number, self.name.text()
            self._actions.edit(lambda themed, _: editing.rename(themed, number, name))

    def _keep(self) -> None:
        self.name.setModified(True)
        self._rename()

    def _others(self) -> Iterator[tuple[str, Callable[[], object]]]:
        for each in self._actions.summaries:
            if each.number not in (OTHER, self._number):
                yield each.name, partial(self.merge_with, each.number)

    def merge_with(self, other: int) -> None:
        number = self._number
        self._actions.edit(lambda themed, _: editing.merge(themed, number, [other]))

    def _split(self) -> None:
        def show(_: ThemedText, after: ThemedText) -> None:
            first, second = after.themes[-2:]
            self._studio.state.noticed.emit(tr("Split into “{one}” and “{other}”", one=first.name, other=second.name))
            self.opened.emit(OneTheme(first.number))

        number = self._number
        self._actions.edit(lambda themed, report: editing.split(themed, number, 2, report), show)

    def _delete(self) -> None:
        number = self._number
        self._actions.edit(lambda themed, _: editing.delete(themed, number), lambda *_: self.opened.emit(AllThemes()))

    def _search(self) -> None:
        assert self._summary
        self.opened.emit(Search(self._summary.name, by_entries(self._summary.words)))

    def _make_list(self) -> None:
        studio, summary, space = self._studio, self._summary, self._studio.state.space
        assert summary
        assert space
        create = partial(studio.state.lists.create, summary.name)
        studio.jobs.submit_apart(
            Job(lambda _: parse_entries(summary.words, space.vocabulary, studio.tasks.cut), create, valid_for="project")
        )


def _steadiness(summary: ThemeSummary) -> str:
    if summary.number == OTHER:
        return f"{_OTHER} ({summary.describe_steadiness()})" if summary.empty_rows else _OTHER
    if summary.standing == "proposed":
        return tr("It was found among the rows that were added. Keep it, or delete it.")
    if summary.steadiness is None:
        return tr("You made this theme.")
    return tr(
        "It is {verdict}: it held together by {share:.0%} when themes were found again in random draws of the rows.",
        verdict=summary.describe_steadiness(),
        share=summary.steadiness,
    )
