"""The left side: text, settings, and the Train button."""

from PySide6.QtWidgets import QWidget

from w2v_studio.gui import theme
from w2v_studio.gui.commands import Commands
from w2v_studio.gui.panels.corpus import CorpusPanel
from w2v_studio.gui.panels.settings import SettingsPanel
from w2v_studio.gui.studio import Studio
from w2v_studio.gui.training_actions import expected_seconds
from w2v_studio.gui.widgets.basics import button, column, scrolling
from w2v_studio.training.automatic import resolve, spell_estimate


class Sidebar(QWidget):
    def __init__(self, studio: Studio, commands: Commands) -> None:
        super().__init__()
        self._state = studio.state
        self.corpus = CorpusPanel(studio, commands)
        self.settings = SettingsPanel(studio)
        self.train = button("Train", commands.train, "primary")
        self.train.setIcon(theme.icon("play", theme.colours.on_accent))
        panels = column(self.corpus, 6, self.settings, margins=(14, 10))
        panels.setStretchFactor(self.corpus, 1)
        self.setLayout(column(scrolling(panels), 4, column(self.train, margins=(14, 0)), 12, spacing=0))
        self.setMinimumWidth(270)
        self._state.corpus_changed.connect(self._show)
        self._state.settings_changed.connect(self._show)
        self._state.phase_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        self.train.setEnabled(self._state.corpus is not None and self._state.phase == "idle")
        corpus, estimate = self._state.corpus, ""
        if corpus and corpus.kept_words:
            seconds = expected_seconds(resolve(self._state.settings, corpus.kept_counts), corpus)
            estimate = f"  ·  {spell_estimate(seconds)}"
        self.train.setText(f"Train{estimate}" if self._state.phase == "idle" else "Training…")
