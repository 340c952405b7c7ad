"""A word's other forms and spellings in the text."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.widgets.basics import button, column, label, row, stretching
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.table_view import Flagged, Table
from w2v_studio.runtime.translation import tr, trn

if TYPE_CHECKING:
    from w2v_studio.analysis.words.forms import Form


class FormsView(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state, self._jobs = studio.state, studio.jobs
        self._words: list[str] = []  # the one that was asked, and its forms
        self.note = label(role="small", wrap=True)
        self.add = button(tr("Add all to the list"), self._add_to_list, "link")
        self.table = Table(tr("Word"), tr("Count"), name=tr("Forms and spellings"), width=64)
        self.setLayout(column(stretching(row(self.note, self.add), self.note), self.table, spacing=4))
        self.table.chosen.connect(self._state.look_up)
        WhileShown(self, self._ask, self._state.selection_changed, self._state.corpus_changed)

    def _ask(self) -> None:
        selection, corpus = self._state.selection, self._state.corpus
        if selection is None:
            return
        word, embedding = selection.asked[0], selection.space.embedding

        def work(_: Job) -> list[Form]:
            from w2v_studio.analysis.words.forms import forms_of  # rapidfuzz is slow to import

            return forms_of(embedding, word, corpus)

        self._jobs.submit("forms", Job(work, lambda found: self._show(word, found), valid_for="model"))

    def _show(self, word: str, found: list[Form]) -> None:
        self._words = [word, *(form.word for form in found)]
        self.note.setText(trn("{count:,} other form or spelling", "{count:,} other forms and spellings", len(found)))
        self.add.setVisible(bool(found))
        self.table.show_list(
            [
                (each if is_used_alike else Flagged(each, tr("by spelling alone")), count or "")
                for each, count, is_used_alike in found
            ]
        )

    def _add_to_list(self) -> None:
        self._state.add_to_list(self._words)
