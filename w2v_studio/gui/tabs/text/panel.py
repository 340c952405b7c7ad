"""What the text turned out to hold, and what became of each file."""

from PySide6.QtWidgets import QFrame, QLayout

from w2v_studio.corpus.summary import repairs_in
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.text.frequency import FrequencyView
from w2v_studio.gui.tabs.text.label_filter import LabelFilter
from w2v_studio.gui.tabs.text.search import TextSearch
from w2v_studio.gui.widgets.basics import STRETCH, column, frame, label, row
from w2v_studio.gui.widgets.pages import Pages
from w2v_studio.gui.widgets.table_view import Table
from w2v_studio.runtime.translation import tr

_FIGURES = (
    tr("rows"),
    tr("distinct texts"),
    tr("tokens"),
    tr("distinct words"),
    tr("repeats not trained on"),
    tr("left with no word"),
    tr("filtered out"),
    tr("files skipped"),
)


class TextPanel(QFrame):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state = studio.state
        self.setProperty("role", "surface")
        self.figures = {name: label(role="figure") for name in _FIGURES}
        self.repairs = label(role="muted", wrap=True)
        self.frequency = FrequencyView(studio)
        self.filter = LabelFilter(studio)
        self.filter.setFixedWidth(220)
        self.files = Table(tr("File"), tr("How it was read"), tr("Documents"), name=tr("Files"))
        self.files.wrap_rows(3)
        self.files.fix_width(0, 170)
        self.phrases = Table(tr("Phrase"), tr("Count"), name=tr("Phrases"))
        self.phrases.fix_width(1, 70)
        self._phrases = frame(_titled(tr("PHRASES"), self.phrases))
        self._phrases.setFixedWidth(230)

        tiles = [column(figure, label(name, "small"), spacing=0) for name, figure in self.figures.items()]
        lower = row(_titled(tr("FILES"), self.files), self._phrases, self.filter, spacing=18)
        content = column(row(*tiles, STRETCH, spacing=18), self.repairs, self.frequency, lower, spacing=14)
        content.setStretch(2, 1)
        content.setStretch(3, 1)
        self.search = TextSearch(studio)
        self.pages = Pages({tr("Overview"): frame(content), tr("Search the text"): self.search}, spacing=12)
        self._state.text_sought.connect(lambda: self.pages.show_page(self.search))
        self._empty = label(tr("Open a text to see its counts, its files and its labels here."), "muted")
        self.setLayout(column(self.pages, row(STRETCH, self._empty, STRETCH), margins=(18, 8), spacing=0))
        self._state.corpus_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        corpus = self._state.corpus
        self.pages.setVisible(corpus is not None)
        self._empty.setVisible(corpus is None)
        if corpus is None:
            return
        readings = sorted(corpus.readings, key=lambda reading: (not reading.skipped, not reading.notes))
        skipped = sum(bool(reading.skipped) for reading in readings)
        counts = (
            *corpus.rows,
            corpus.token_count,
            len(corpus.counts),
            corpus.duplicates,
            corpus.emptied,
            corpus.filtered_rows,
            skipped,
        )
        for figure, count in zip(self.figures.values(), counts, strict=True):
            figure.setText(f"{count:,}")
        repairs = "; ".join(repairs_in(readings))
        self.repairs.setText(tr("Mended: {items}.", items=repairs))
        self.repairs.setVisible(bool(repairs))

        def file_row(number: int) -> tuple[str, str, int]:
            reading = readings[number]
            account = (
                reading.remarks if reading.skipped else [*reading.notes, reading.describe(), *repairs_in([reading])]
            )
            return reading.name, "  ·  ".join(account), reading.documents

        self.files.show_rows(len(readings), file_row)
        self._phrases.setVisible(bool(corpus.phrase_ids))
        ids = corpus.phrase_ids
        self.phrases.show_rows(len(ids), lambda at: (corpus.word(ids[at]), int(corpus.counts[ids[at]])))


def _titled(title: str, table: Table) -> QLayout:
    return column(label(title, "heading"), table, spacing=5)
