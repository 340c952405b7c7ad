"""The Quality workspace."""

from PySide6.QtWidgets import QFrame

from w2v_studio.gui.controllers.commands import Commands
from w2v_studio.gui.controllers.diagnosis import Diagnosis
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.quality.chance import ControlView, StabilityView
from w2v_studio.gui.tabs.quality.compare.panel import ComparePanel
from w2v_studio.gui.tabs.quality.findings import FindingsView
from w2v_studio.gui.tabs.quality.scores import ScoresView
from w2v_studio.gui.tabs.quality.tuning import TuningView
from w2v_studio.gui.widgets.basics import button, column
from w2v_studio.gui.widgets.pages import Pages
from w2v_studio.quality.diagnosis import Remedy
from w2v_studio.runtime.translation import tr


class QualityPanel(QFrame):
    def __init__(self, studio: Studio, commands: Commands, outputs: Outputs, diagnosis: Diagnosis) -> None:
        super().__init__()
        self._studio, self._commands = studio, commands
        self.setProperty("role", "surface")
        self.findings, self.scores = (
            FindingsView(studio, diagnosis, self._apply),
            ScoresView(studio, commands.dialogs),
        )
        self.stability, self.control = StabilityView(studio), ControlView(studio)
        self.tuning = TuningView(studio, commands.train)
        self.compare = ComparePanel(studio, commands)
        pages = {
            tr("Findings"): self.findings,
            tr("Scores"): self.scores,
            tr("Stability"): self.stability,
            tr("Shuffled and counted"): self.control,
            tr("Settings"): self.tuning,
            tr("Compare"): self.compare,
        }
        self.pages = Pages(
            pages, button(tr("Save a report…"), lambda: outputs.handover.save_report(), "link"), spacing=10
        )
        self.setLayout(column(self.pages, 6, margins=(14, 6), spacing=0))
        studio.state.settings_sought.connect(lambda: self.pages.show_page(self.tuning))
        studio.state.comparison_sought.connect(lambda: self.pages.show_page(self.compare))
        studio.state.findings_sought.connect(lambda: self.pages.show_page(self.findings))

    def _apply(self, remedy: Remedy) -> None:
        if remedy.target == "scores":
            self.pages.show_page(self.scores)
            return
        if remedy.target == "control":
            self.pages.show_page(self.control)
        self._studio.quality.apply(remedy, self._commands.train)
