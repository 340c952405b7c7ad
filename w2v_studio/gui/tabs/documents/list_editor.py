"""The open word list: its entries, how well they go together, and more that are suggested."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from w2v_studio.analysis.groups.label_shares import EntryRows, rows_by_entry
from w2v_studio.analysis.words.suggestions import Coherence, coherence
from w2v_studio.embedding.word_list import WordList
from w2v_studio.figures.heat_map import draw_heat_map
from w2v_studio.gui.controllers.dialogs import Dialogs
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.documents.list_entry import ListEntry
from w2v_studio.gui.tabs.documents.members import VerdictTable, member_cells
from w2v_studio.gui.tabs.documents.suggestions import Suggestions
from w2v_studio.gui.views.row_filter import LabelChoice
from w2v_studio.gui.views.run_button import stability_link
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import STRETCH, button, column, frame, label, row, stretching, tooltip
from w2v_studio.gui.widgets.figure import Figure
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.table_view import NO
from w2v_studio.quality.stability import Agreement
from w2v_studio.runtime.translation import tr

_Judged = tuple[Coherence, dict[str, EntryRows], dict[str, Agreement]]
START = tr("Add a few words of one topic, and more are suggested.")
_MEMBERS_TIP = tr(
    "Fit: a word's cosine with the mean of the others; the lowest is marked odd. The last column is the share "
    "of the word's rows that have the chosen label. Vectors find a topic, not an opinion: this "
    "tells them apart."
)


class ListEditor(QFrame):
    word_chosen = Signal(str)

    def __init__(self, studio: Studio, dialogs: Dialogs, outputs: Outputs, label_choice: LabelChoice) -> None:
        super().__init__()
        self._state, self._jobs, self._outputs, self._filter = studio.state, studio.jobs, outputs, label_choice
        state = self._state
        self.entry, self.suggestions = ListEntry(studio, dialogs), Suggestions(studio)
        self.members = VerdictTable(
            tr("Word"), tr("Fit"), tr("Rows"), tr("Share"), tr("Stable"), signs=[NO], name=tr("Word list")
        )
        self.members.horizontalHeader().setToolTip(tooltip(_MEMBERS_TIP))
        self.members.fix_width(1, 52)
        self.members.fix_width(2, 50)
        self.members.fix_width(3, 64)
        self.members.fix_width(4, 64)
        self.heat_map, self.odd_one = Figure(tr("Similarities"), START), label(role="small", wrap=True)
        self.similarity = frame(stretching(column(self.odd_one, self.heat_map, spacing=5), self.heat_map))
        self.export_list = button(tr("Save the list…"), self._save_list, "link", tr("With the columns shown here."))
        self.test = stability_link(studio)
        links = row(self.export_list, STRETCH, self.test)
        parts = column(self.entry, self.members, links, 4, self.suggestions, spacing=4)
        self.setLayout(stretching(parts, self.members, self.suggestions))

        self.members.judged.connect(self._remove)
        self.members.chosen.connect(self.word_chosen)
        self.suggestions.table.chosen.connect(self.word_chosen)
        of_text = (state.lists_changed, state.corpus_changed, label_choice.changed)
        WhileShown(self, self._judge_members, state.space_changed, state.quality.evidence_changed, *of_text)

    @property
    def _list(self) -> WordList:
        return self._state.lists.current or WordList("")

    def _remove(self, word: str) -> None:
        self._state.lists.reject(word)

    def _judge_members(self) -> None:
        space, corpus, words = self._state.space, self._state.corpus, self._list
        if space is None:
            return
        (name, value), resamples = self._filter.compared, self._state.resamples

        def work(job: Job) -> _Judged:
            rows = rows_by_entry(corpus, words.words, name, value, job.report) if corpus and words.words else {}
            return coherence(space, words), rows, resamples.of_members(space, words.words) if resamples else {}

        def show(result: _Judged) -> None:
            found, rows, agreements = result
            self.members.set_title(3, value)
            for number, is_hidden in ((2, bool(agreements)), (3, not name or bool(agreements)), (4, not agreements)):
                self.members.setColumnHidden(number, is_hidden)
            self.members.show_words(len(words.words), member_cells(words, space.vocabulary, found, rows, agreements))
            self.heat_map.show_figure(partial(draw_heat_map, found, theme.colours) if len(found.fits) > 1 else None)
            odd = found.odd_one_out
            self.odd_one.setText(
                tr(
                    "The odd one out is {odd}: its cosine with the others' mean is {fits:.2f}.",
                    odd=odd,
                    fits=found.fits[odd],
                )
                if odd
                else ""
            )
            self.export_list.setEnabled(bool(words.words))
            self.test.setVisible(len(words.words) > 1 and not resamples)

        self._jobs.submit("list members", Job(work, show, valid_for="model"))

    def _save_list(self) -> None:
        self._outputs.save_table(self._list.name, self.members.contents())
