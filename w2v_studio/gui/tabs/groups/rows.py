"""The rows behind a bar, a point or a word."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QFrame

from w2v_studio.analysis.documents.hits import RankedRows
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.views.words.concordance import ConcordanceView
from w2v_studio.gui.widgets.basics import button, column, label, row, stretching, tool
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.documents import export_hits

_WIDTH = 320


class RowsBehind(QFrame):
    """It is hidden until something is clicked, and again once that is no longer on show."""

    def __init__(self, studio: Studio, outputs: Outputs) -> None:
        super().__init__()
        self._outputs = outputs
        self.title = label(role="title", wrap=True)
        self.save = button(tr("Save these rows…"), self._save, "link")
        self.lines = ConcordanceView(studio.jobs, "rows of a group", self.save, text_lines=4)
        heading = stretching(row(self.title, tool("close", tr("Close the rows"), self.close_rows)), self.title)
        self.setLayout(stretching(column(heading, self.lines, spacing=2), self.lines))
        self.setFixedWidth(_WIDTH)
        self.lines.shown.connect(lambda: self.save.setEnabled(bool(self.lines.table.lines)))
        studio.state.corpus_changed.connect(self.close_rows)
        self.hide()

    def open(self, title: str, find: Callable[[], RankedRows]) -> None:
        self.title.setText(title[:120])
        self.lines.show_nothing("")
        self.lines.show_found(lambda _: replace(find(), lists_repeats=False))
        self.show()

    def close_rows(self) -> None:
        self.lines.show_nothing("")
        self.hide()

    def _save(self) -> None:
        if isinstance(found := self.lines.table.concordance, RankedRows):
            self._outputs.save_rows(self.title.text(), partial(export_hits, found))
