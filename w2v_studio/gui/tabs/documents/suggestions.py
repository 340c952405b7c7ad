"""The words that are suggested for the open list."""

from PySide6.QtWidgets import QWidget

from w2v_studio.analysis.words.suggestions import Suggested
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.embedding.word_list import WordList
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.documents.members import VerdictTable
from w2v_studio.gui.views.words.cells import COUNT_TIP, counted
from w2v_studio.gui.views.words.floor import FloorField
from w2v_studio.gui.widgets.basics import STRETCH, button, column, label, row, tooltip
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.table_view import NO, YES, Cell, Flagged, Remarked
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.suggesting import suggest_words

_SUGGESTIONS = 40
_TOPICS_TIP = tr("Trains once more with wide windows, so that words of the same topic are suggested too.")


class Suggestions(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._state = studio, studio.state
        state, meaning = self._state, studio.meaning
        self.table = VerdictTable(tr("Word"), tr("Count"), signs=(YES, NO), name=tr("Suggestions"))
        self.table.setToolTip(
            tooltip(tr("Accept a word with ✓ or Enter, and reject it with ✕ or Delete. Click it to read it."))
        )
        self.table.horizontalHeader().setToolTip(tooltip(COUNT_TIP))
        self.topics = button(tr("Suggest by topic too"), meaning.learn_topics, "link", _TOPICS_TIP)
        heading = row(label(tr("SUGGESTIONS"), "heading"), STRETCH, FloorField(state))
        self.setLayout(column(heading, self.table, self.topics, spacing=5))
        self.table.judged.connect(self._judge)
        WhileShown(
            self, self._ask, state.lists_changed, state.space_changed, state.ranking_changed, state.knowledge_changed
        )
        WhileShown(self, self._show_help, state.space_changed, state.phase_changed, state.project_changed)

    def _judge(self, word: str, accepted: bool) -> None:
        if current := self._state.lists.current:
            self._state.lists.update(current.accepting([word]) if accepted else current.rejecting(word))

    def _show_help(self) -> None:
        checkpoint = self._state.checkpoint
        lacks_topics = checkpoint is not None and checkpoint.embedding.topic is None
        self.topics.setVisible(lacks_topics and not self._studio.meaning.topics_obstacle)

    def _ask(self) -> None:
        studio, state = self._studio, self._state
        space, current, floor, knowledge = (
            state.space,
            state.lists.current or WordList(""),
            state.ranking.floor,
            state.project.knowledge,
        )
        if space is None:
            return

        def show(found: Suggested) -> None:
            self.table.show_words(len(found.neighbours), lambda at: _cells(space.vocabulary, found, at))

        job = Job(
            lambda _: suggest_words(space, current, _SUGGESTIONS, floor, knowledge, studio.tasks),
            show,
            valid_for="model",
        )
        studio.jobs.submit("suggestions", job)


def _cells(vocabulary: Vocabulary, found: Suggested, at: int) -> tuple[Cell, Cell]:
    word, score = found.neighbours[at]
    shown, _, count, _ = counted(vocabulary, word, score)
    if word in found.from_knowledge:
        shown = (Flagged if isinstance(shown, Flagged) else Remarked)(word, tr("general"))
    return shown, count
