"""A word's neighbours within each matrix, and across the two."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout

from w2v_studio.embedding.embedding import Vectors
from w2v_studio.embedding.neighbours import Neighbour, center_to_context, nearest
from w2v_studio.embedding.query import resolve
from w2v_studio.embedding.query_syntax import quote
from w2v_studio.embedding.space import Space
from w2v_studio.gui.jobs import Job
from w2v_studio.gui.studio import Studio
from w2v_studio.gui.widgets.basics import ElidedLabel, column, label
from w2v_studio.gui.widgets.tables import Table

NEIGHBOURS = 15
_COLUMNS: tuple[tuple[Vectors, Vectors, str, str], ...] = (
    ("center", "center", "Cosine", "Words that keep the same company."),
    ("context", "context", "Cosine", "Words that are company to the same words."),
    ("center", "context", "Dot product", "Words that the model expects beside it."),
)


class CenterContextPanel(QFrame):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state, self._jobs, self._cut = studio.state, studio.jobs, studio.cut
        self.setProperty("role", "surface")
        self.note = label(role="muted", wrap=True)
        self.tables = [Table("Word", measure) for _, _, measure, _ in _COLUMNS]
        self.matrices = [ElidedLabel("small") for _ in _COLUMNS]
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(3)
        for number, (source, target, _, meaning) in enumerate(_COLUMNS):
            title = ElidedLabel("title")
            title.setText(f"{source.title()} → {target}")
            for line, widget in enumerate(
                (title, self.matrices[number], label(meaning, "small", True), self.tables[number])
            ):
                grid.addWidget(widget, line, number)
            grid.setColumnStretch(number, 1)
            self.tables[number].chosen.connect(lambda word: self._state.set_query(quote(word)))
        self.setLayout(column(self.note, grid, margins=(14, 12)))
        self._state.query_changed.connect(self._ask)
        self._state.space_changed.connect(self._ask)

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def _ask(self) -> None:
        space, text = self._state.space, self._state.query
        if not self.isVisible():
            return
        if space is None or not text.strip():
            self._jobs.cancel("center and context")
            self._clear()
            return
        embedding = space.embedding
        for matrices, (source, target, _, _) in zip(self.matrices, _COLUMNS, strict=True):
            matrices.setText(f"{embedding.stored_name(source)} → {embedding.stored_name(target)} matrix")

        def work(_: Job) -> tuple[str, list[list[Neighbour]]]:
            query = resolve(text, space.vocabulary, self._cut)
            within = [
                space if embedding.stored_name(name) == space.choice else Space(embedding, name, space.postprocess)
                for name in ("center", "context")
            ]
            lists = [nearest(each, query, NEIGHBOURS) for each in within]
            return query.text, [*lists, center_to_context(embedding, query, NEIGHBOURS)]

        self._jobs.submit("center and context", Job(work, lambda answer: self._show(*answer), lambda _: self._clear()))

    def _show(self, query: str, lists: list[list[Neighbour]]) -> None:
        self.note.setText(f"The neighbours of {query[:200]}, within each of the two matrices and across them.")
        for table, neighbours in zip(self.tables, lists, strict=True):
            table.show_list([(word, f"{score:.3f}") for word, score in neighbours])

    def _clear(self) -> None:
        self.note.setText(
            "Every word has two vectors. Train, and type a word on the right to compare their neighbours."
        )
        for table in self.tables:
            table.show_list([])
