"""What one group says more often than the rest."""

from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QComboBox, QWidget

from w2v_studio.analysis.groups.grouping import ends_of_rating, group_names, label_titles, rating_labels
from w2v_studio.analysis.groups.typical import Trait, Typical
from w2v_studio.analysis.listing import Percent
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.groups.page import NO_LABELS, NO_TEXT, Lane
from w2v_studio.gui.tabs.groups.rows import RowsBehind
from w2v_studio.gui.widgets.basics import STRETCH, button, column, label, row, stretching, tooltip
from w2v_studio.gui.widgets.fields import Choice
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.table_view import Contents, Faint, Table
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.groups import typical_of

_TIP = tr(
    "Rows: those of the group that have it. Here and Others: its share of the group's rows, and of the other rows. "
    "The surest differences come first. A grey one may be chance."
)
_MOST_OFFERED = 500


class TypicalPage(QWidget):
    def __init__(self, studio: Studio, outputs: Outputs, rows: RowsBehind) -> None:
        super().__init__()
        self._studio, self._state, self._outputs, self._rows, state = studio, studio.state, outputs, rows, studio.state
        self.found: Typical | None = None
        self.label, self.value = Choice({}), QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.label.setAccessibleName(tr("Label"))
        self.value.setAccessibleName(tr("Value"))
        self.value.setToolTip(tooltip(tr("A value, or a range such as 1..2. Press Enter.")))
        for box in (self.label, self.value):
            box.setFixedWidth(190)
        self.note, self.save = label(role="muted", wrap=True), button(tr("Save the table…"), self._save)
        self.themes, self.words, self.phrases = (
            Table(title, tr("Rows"), tr("Here"), tr("Others"), numbers=3, name=name, width=52)
            for title, name in (
                (tr("Theme"), tr("Typical themes")),
                (tr("Word"), tr("Typical words")),
                (tr("Phrase"), tr("Typical phrases")),
            )
        )
        for at, table in enumerate((self.themes, self.words, self.phrases)):
            table.horizontalHeader().setToolTip(tooltip(_TIP))
            table.picked.connect(partial(self._open, at))
        self._lane = Lane(studio, "typical", self._show_nothing)
        choices = row(label(tr("Typical of"), "muted"), self.label, label("=", "muted"), self.value, STRETCH, self.save)
        terms, body = row(self.words, self.phrases, spacing=14), column(spacing=10)
        body.addWidget(self.themes, 4)
        body.addLayout(terms, 5)
        self.setLayout(stretching(column(choices, self.note, body), body))

        self.label.activated.connect(self._choose_label)
        self.value.activated.connect(self._ask)
        entry = self.value.lineEdit()
        assert entry
        entry.returnPressed.connect(self._ask)
        state.corpus_changed.connect(self._offer_labels)
        self._offer_labels()
        WhileShown(
            self,
            self._ask,
            studio.themes.changed,
            state.lists_changed,
            state.phase_changed,
            state.corpus_changed,
            state.filter_changed,
        )

    def _offer_labels(self) -> None:
        """Offer the labels. A rating comes up first, at its low end: what do the unhappy say?"""
        corpus, names = self._state.corpus, label_titles(self._state.corpus)
        before, ratings = self._state.choices.get("typical of"), rating_labels(corpus) if corpus else []
        self.label.offer(names, before if before in names else "".join(ratings[:1]))
        self._offer_values()

    def _choose_label(self) -> None:
        self._state.choices["typical of"] = self.label.chosen()
        self._offer_values()
        self._ask()

    def _offer_values(self) -> None:
        corpus = self._state.corpus
        self.value.clear()
        if corpus and self.label.count():
            name = self.label.chosen()
            self.value.addItems([*ends_of_rating(corpus, name), *group_names(corpus, name)[:_MOST_OFFERED]])

    def _ask(self) -> None:
        state, actions = self._state, self._studio.themes
        actions.refresh(state.row_filter)
        if state.corpus is None or not self.label.count():
            self._lane.refuse(NO_LABELS if state.corpus else NO_TEXT)
            return
        group, themed = (
            [(self.label.chosen(), [self.value.currentText()])],
            None if actions.obstacle else actions.themed,
        )
        find = partial(typical_of, state.corpus, group, themed, state.row_filter)
        self._lane.ask(find.args, tr("Comparing"), lambda job: find(report=job.report), self._show)

    def _show(self, found: Typical) -> None:
        self._fill(found, f"{found.describe()} " + tr("Grey ones may be chance. Click one for its rows."))

    def _show_nothing(self, why: str) -> None:
        self._fill(None, why)

    def _fill(self, found: Typical | None, note: str) -> None:
        self.found = found
        self._rows.close_rows()
        self.note.setText(note)
        self.save.setEnabled(found is not None)
        for table, traits in zip((self.themes, self.words, self.phrases), self._traits, strict=True):
            table.show_list(
                [
                    (
                        each.name if each.is_clear else Faint(each.name),
                        each.count,
                        Percent(each.share),
                        Percent(each.share_elsewhere),
                    )
                    for each in traits
                ]
            )
        self.themes.setVisible(bool(self._traits[0]))

    @property
    def _traits(self) -> list[list[Trait]]:
        return [self.found.themes, self.found.words, self.found.phrases] if self.found else [[], [], []]

    def _open(self, kind: int, index: QModelIndex) -> None:
        trait = self._traits[kind][index.row()]
        assert self.found
        self._rows.open(f"{trait.name} ({self.found.group})", trait.find_rows)

    def _save(self) -> None:
        if self.found:
            self._outputs.save_table(
                tr("Typical of {group}", group=self.found.group), Contents.of(self.found.listing())
            )
