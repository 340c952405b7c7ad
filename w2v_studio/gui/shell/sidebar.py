"""The left side: text, settings, and the Train button."""

from PySide6.QtWidgets import QWidget

from w2v_studio.gui.controllers.commands import Commands
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.shell.corpus_panel import CorpusPanel
from w2v_studio.gui.shell.settings_panel import SettingsPanel
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import button, column, scrolling
from w2v_studio.runtime.translation import tr
from w2v_studio.training.automatic import describe_estimate, resolve


class Sidebar(QWidget):
    def __init__(self, studio: Studio, commands: Commands) -> None:
        super().__init__()
        self._state, self._training = studio.state, studio.training
        self._is_wanted = self._is_needed = True
        self.corpus = CorpusPanel(studio, commands)
        self.settings = SettingsPanel(studio)
        self.train = button(tr("Train"), commands.train, "primary")
        self.train.setIcon(theme.icon("play", "on_accent"))
        tip = tr("The model goes on learning from this text, and gains its new words. The old one stays under Quality.")
        self.go_on = button(tr("Or continue the model on this text"), commands.continue_model, "link", tip)
        panels = column(self.corpus, 6, self.settings, margins=(14, 10))
        panels.setStretchFactor(self.corpus, 1)
        self.setLayout(
            column(scrolling(panels), 4, column(self.train, self.go_on, margins=(14, 0), spacing=2), 12, spacing=0)
        )
        self.setMinimumWidth(270)
        self._state.corpus_changed.connect(self._show)
        self._state.settings_changed.connect(self._show)
        self._state.phase_changed.connect(self._show)
        self._state.draft_changed.connect(self._show)
        self._show()

    def set_needed(self, is_needed: bool) -> None:
        self._is_needed = is_needed
        self.setVisible(self._is_wanted and is_needed)

    def toggle(self) -> None:
        self._is_wanted = not self._is_wanted
        self.set_needed(self._is_needed)

    def _show(self) -> None:
        self.train.setEnabled(self._state.corpus is not None and self._state.phase == "idle")
        corpus, estimate = self._state.corpus, ""
        self.go_on.setVisible(bool(corpus and self._state.can_continue and not self._state.own_text))
        if corpus and corpus.kept_words:
            seconds = self._training.expected_seconds(resolve(self._state.settings, corpus.kept_counts), corpus)
            estimate = f"  ·  {describe_estimate(seconds)}"
        self.train.setText(tr("Train{estimate}", estimate=estimate) if self._state.phase == "idle" else tr("Training…"))
