"""Picking words by their spelling, and what can be done with picked words."""

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QLineEdit

from w2v_studio.analysis.words.spelling_search import search_words
from w2v_studio.embedding.embedding import Rows
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.state.window_state import State
from w2v_studio.gui.views.words.query_box import TYPING_PAUSE_MS
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import ElidedLabel, button, row, stretching, tooltip
from w2v_studio.runtime.errors import StudioError
from w2v_studio.runtime.translation import tr


class Finder(QLineEdit):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state, self._jobs = studio.state, studio.jobs
        self._found: Rows | None = None
        self.setAccessibleName(tr("Find on the map"))
        self.setPlaceholderText(tr("Find on the map"))
        self.setToolTip(tooltip(tr("Picks every word that holds this text.")))
        self.as_pattern = self.addAction(theme.icon("regex", "muted"), QLineEdit.ActionPosition.TrailingPosition)
        self.as_pattern.setCheckable(True)
        self.as_pattern.setToolTip(tooltip(tr("Search by a regular expression, such as ^un.*ly$")))
        self.as_pattern.toggled.connect(self._switch)
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._search)
        self.textEdited.connect(lambda: self._pause.start())
        self.returnPressed.connect(self._search)
        self._state.place_changed.connect(self._forget)

    def _switch(self, as_pattern: bool) -> None:
        self.as_pattern.setIcon(theme.icon("regex", "asked" if as_pattern else "muted"))
        self.setPlaceholderText(tr("A pattern") if as_pattern else tr("Find on the map"))
        self._search()

    def _search(self) -> None:
        self._pause.stop()
        space, text, as_pattern = self._state.space, self.text(), self.as_pattern.isChecked()
        if space is None or not text.strip():
            self._jobs.cancel("find")
            if self._found is not None:
                self._pick(None)
            return
        isolated = self._state.place.isolated

        def work(job: Job) -> Rows:
            rows = search_words(space.vocabulary, text, as_pattern, job.report)
            return rows if isolated is None else rows[np.isin(rows, isolated)]

        self._jobs.submit("find", Job(work, self._pick, self._refuse, valid_for="model"), replace=True)

    def _pick(self, rows: Rows | None) -> None:
        refines, self._found = self._found is not None, rows
        self._state.pick(rows, replaces=refines)

    def _refuse(self, error: StudioError) -> None:
        self._state.noticed.emit(str(error))

    def _forget(self) -> None:
        if self._found is not None and self._state.place.picked is not self._found:
            self._found = None
            self.clear()


class PickedBar(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.setProperty("role", "strip")
        self.text = ElidedLabel()
        self.isolate = button(
            tr("Isolate"), lambda: state.isolate(state.place.picked), "link", tr("Map only these, afresh.")
        )
        self.make_list = button(tr("Make a list"), self._make_list, "link")
        self.clear = button(tr("Clear"), lambda: state.pick(None), "link")
        self.show_all = button(tr("Show all words"), lambda: state.isolate(None), "link")
        buttons = (self.isolate, self.make_list, self.clear, self.show_all)
        self.setLayout(stretching(row(self.text, *buttons, margins=(12, 3), spacing=14), self.text))
        state.place_changed.connect(self._show)
        self._show()

    @property
    def _rows(self) -> Rows | None:
        place = self._state.place
        return place.isolated if place.picked is None else place.picked

    def _show(self) -> None:
        place, space, rows = self._state.place, self._state.space, self._rows
        self.setVisible(rows is not None)
        if rows is None or space is None:
            return
        count = (
            tr("{count:,} isolated", count=len(rows))
            if place.picked is None
            else tr("{count:,} picked", count=len(rows))
        )
        first = ", ".join(space.vocabulary.words[row] for row in rows[:20])
        self.text.setText(f"{count}: {first}" if first else tr("No word matches."))
        self.isolate.setVisible(place.picked is not None and len(rows) > 1)
        self.make_list.setVisible(len(rows) > 0)
        self.clear.setVisible(place.picked is not None)
        self.show_all.setVisible(place.isolated is not None)

    def _make_list(self) -> None:
        space, rows = self._state.space, self._rows
        assert space
        assert rows is not None
        words = [space.vocabulary.words[row] for row in rows.tolist()]
        try:
            self._state.lists.create(", ".join(words[:3]), words)
        except StudioError as error:
            self._state.set_message(str(error))
        else:
            self._state.set_tab("documents")
