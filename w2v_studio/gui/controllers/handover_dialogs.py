"""The dialogs in which the user sees and chooses what goes into a workbook, a report or an interactive page."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QLineEdit, QWidget

from w2v_studio.analysis.groups.breakdown import MakeChart
from w2v_studio.gui.controllers.dialogs import save_or_cancel
from w2v_studio.gui.widgets.basics import STRETCH, column, frame, label, row, stretching
from w2v_studio.gui.widgets.fields import CheckList, Choice, check_box
from w2v_studio.runtime import translation
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.handover.report import PART_NAMES, Part


class Offer(NamedTuple):
    """What could go into a workbook or a report."""

    note: str  # on the rows that it is of
    labels: Mapping[str, str]  # each with its title
    usual_labels: Sequence[str]
    charts: Mapping[str, MakeChart]  # that the Groups tab shows, by their titles
    quotations: Mapping[str, bool]  # each with whether it may be shown
    personal_columns: Sequence[str]


class HandOverDialog(QDialog):
    def __init__(self, window: QWidget, title: str) -> None:
        super().__init__(window)
        self.setWindowTitle(title)
        self.language = Choice(translation.LANGUAGES)
        self.language.setAccessibleName(tr("Language"))
        self.language.setMinimumWidth(130)
        self.language.choose(translation.language)

    def _arrange(self, note: str, body: QLayout, width: int, height: int) -> None:
        ending = row(label(tr("Language"), "muted"), self.language, STRETCH, save_or_cancel(self))
        self.setLayout(stretching(column(label(note, wrap=True), 4, body, 4, ending, margins=(18, 16)), body))
        self.ensurePolished()  # the style sheet changes the heights
        self.resize(width, max(height, self.heightForWidth(width)))


class _ByLabels(QWidget):
    """The labels to give the findings by, and the further charts to add."""

    def __init__(self, offer: Offer) -> None:
        super().__init__()
        self._charts, self._titles = offer.charts, offer.labels
        usual = [self._titles[name] for name in offer.usual_labels]
        self.labels = _check_list(tr("By these labels"), list(self._titles.values()), usual)
        self.charts = _check_list(tr("With the charts that you made"), list(self._charts), self._charts)
        self.charts.setMaximumHeight(64)
        parts = [_headed(each) for each in (self.labels, self.charts) if each.count()]
        self.setLayout(column(*parts))

    def chosen_labels(self) -> list[str]:
        return [name for name, title in self._titles.items() if title in self.labels.checked()]

    def chosen_charts(self) -> list[MakeChart]:
        return [self._charts[title] for title in self.charts.checked()]


class WorkbookDialog(HandOverDialog):
    def __init__(self, window: QWidget, offer: Offer) -> None:
        super().__init__(window, tr("An Excel workbook"))
        self.by = _ByLabels(offer)
        self.rows = check_box(tr("Every row, with all its columns, its themes and its scores"), "")
        self.rows.setChecked(True)
        note = tr("It has the themes with their counts and quotations, and a table and a chart for each label.")
        body = stretching(column(self.by, self.rows), self.by)
        if offer.personal_columns:
            names = ", ".join(offer.personal_columns)
            body.addWidget(label(tr("That includes what may be personal: {items}.", items=names), "problem", wrap=True))
        self._arrange(f"{note} {offer.note}", body, 520, 400 if offer.labels else 0)


class ReportDialog(HandOverDialog):
    def __init__(self, window: QWidget, offer: Offer, parts: Collection[str], title: str) -> None:
        super().__init__(window, tr("A report"))
        self.title, self.by = QLineEdit(placeholderText=tr("Its title, if you want your own")), _ByLabels(offer)
        self.title.setText(title)
        self.title.setAccessibleName(tr("Title"))
        self.parts = _check_list(
            tr("Its parts"), list(PART_NAMES.values()), [name for part, name in PART_NAMES.items() if part in parts]
        )
        self.parts.setMinimumHeight(236)
        shown = [text for text, is_shown in offer.quotations.items() if is_shown]
        self.quotations = _check_list(tr("It quotes these passages"), list(offer.quotations), shown)
        self.quotations.setUniformItemSizes(False)
        self.quotations.setWordWrap(True)
        self.quotations.setTextElideMode(Qt.TextElideMode.ElideNone)
        left = frame(stretching(column(self.title, _headed(self.parts), self.by), self.by))
        left.setFixedWidth(280)
        warning = label(
            tr("Untick any that could identify somebody. Addresses and long numbers are hidden already."), "small", True
        )
        right = column(_headed(self.quotations), warning) if offer.quotations else column(STRETCH)
        note = tr("One web page for a reader who has never heard of word2vec. A browser can print it as PDF.")
        self._arrange(
            f"{note} {offer.note}",
            stretching(row(left, right, spacing=16), right),
            860 if offer.quotations else 380,
            600,
        )
        self.parts.changed.connect(self._enable)

    def chosen_parts(self) -> list[Part]:
        return [part for part, name in PART_NAMES.items() if name in self.parts.checked()]

    def _enable(self) -> None:
        self.quotations.setEnabled({"themes", "quotations"} <= set(self.chosen_parts()))


class PageDialog(HandOverDialog):
    def __init__(self, window: QWidget, has_documents: bool) -> None:
        super().__init__(window, tr("An interactive page"))
        self.documents = check_box(tr("Put the rows in too. Anyone who has the file can then read them."), "")
        self.documents.setEnabled(has_documents)
        note = tr(
            "One file that opens in any browser, with no network. It has the map, and the neighbours and analogies of "
            "the 20,000 commonest words. Any name or number that is common enough is among those words."
        )
        self._arrange(note, column(self.documents), 520, 0)


def _check_list(name: str, texts: Sequence[str], checked: Collection[str]) -> CheckList:
    widget = CheckList()
    widget.setAccessibleName(name)
    widget.offer(texts, checked)
    return widget


def _headed(widget: QWidget) -> QLayout:
    return column(label(widget.accessibleName().upper(), "heading"), widget, spacing=3)
