"""The query and its nearest words."""

from functools import partial

from PySide6.QtWidgets import QWidget

from w2v_studio.embedding.neighbours import Neighbour, nearest
from w2v_studio.embedding.query import Query, UnknownWordError, resolve
from w2v_studio.embedding.query_syntax import quote, replace_word
from w2v_studio.embedding.space import Space
from w2v_studio.errors import StudioError
from w2v_studio.gui.jobs import Job
from w2v_studio.gui.panels.query_box import QueryBox
from w2v_studio.gui.state import Selection
from w2v_studio.gui.studio import Studio
from w2v_studio.gui.widgets.basics import column, label
from w2v_studio.gui.widgets.tables import Table

NEIGHBOURS = 20
MARKED_ON_MAP = 10
_HELP = (
    "Type a word to see its neighbours, or click one on the map.\n\nFor an analogy, type\n"
    "france - french + spanish\nor\nfrench : france :: spanish : ?"
)


class QueryPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state, self._jobs, self._cut = studio.state, studio.jobs, studio.cut
        self._misspelt = ""
        self.box = QueryBox(studio)
        self.note = label(role="muted", wrap=True)
        self.table = Table("Word", "Cosine")
        self.table.setAccessibleName("Neighbours")
        self.spellings = Table("Near spellings", numbers=0)
        layout = column(self.box, self.note, self.table, self.spellings, margins=(12, 12))
        layout.setStretchFactor(self.table, 1000)
        layout.setStretchFactor(self.spellings, 1000)
        layout.addStretch(1)
        self.setLayout(layout)
        self.setMinimumWidth(240)
        self.table.chosen.connect(lambda word: self._state.set_query(quote(word)))
        self.spellings.chosen.connect(self._correct)
        self._state.query_changed.connect(partial(self._ask, replace=True))
        self._state.space_changed.connect(self._ask)
        self._ask()

    def _ask(self, replace: bool = False) -> None:
        space, text = self._state.space, self._state.query
        if space is None or not text.strip():
            self._jobs.cancel("query")
            self._show_nothing(_HELP if space else "Once training starts, a word's neighbours appear here.")
            return

        def work(_: Job) -> tuple[Space, Query, list[Neighbour]]:
            query = resolve(text, space.vocabulary, self._cut)
            return space, query, nearest(space, query, NEIGHBOURS)

        self._jobs.submit("query", Job(work, lambda answer: self._show(*answer), self._refuse), replace)

    def _show(self, space: Space, query: Query, neighbours: list[Neighbour]) -> None:
        vocabulary = space.vocabulary
        seen = f", seen {vocabulary.counts[query.rows[0]]:,} times" if len(query.rows) == 1 else ""
        self.note.setText(f"Nearest to {query.text[:200]}{seen}")
        self.spellings.hide()
        self.table.show()
        self.table.show_list([(word, f"{similarity:.3f}") for word, similarity in neighbours])
        found = [vocabulary.rows[word] for word, _ in neighbours[:MARKED_ON_MAP]]
        self._state.set_selection(Selection(vocabulary, list(dict.fromkeys(query.rows)), found))

    def _refuse(self, error: StudioError) -> None:
        if not isinstance(error, UnknownWordError):
            self._show_nothing(str(error))
            return
        self._misspelt = error.typed
        self._show_nothing(error.reason, error.suggestions)

    def _show_nothing(self, note: str, spellings: list[str] | None = None) -> None:
        self.note.setText(note[:400])
        self.table.hide()
        self.table.show_list([])
        self.spellings.show_list([(word,) for word in spellings or []])
        self.spellings.setVisible(bool(spellings))
        self._state.set_selection(Selection())

    def _correct(self, word: str) -> None:
        self._state.set_query(replace_word(self._state.query, self._misspelt, word))
