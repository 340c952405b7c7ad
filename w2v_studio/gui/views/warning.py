"""A strip above every tab, which says so when the vectors on show mean nothing."""

from PySide6.QtWidgets import QFrame

from w2v_studio.gui.controllers.diagnosis import Diagnosis
from w2v_studio.gui.state.window_state import State
from w2v_studio.gui.widgets.basics import button, label, row, set_shown, stretching
from w2v_studio.runtime.translation import tr


class NoiseWarning(QFrame):
    def __init__(self, state: State, diagnosis: Diagnosis) -> None:
        super().__init__()
        self._diagnosis = diagnosis
        self.setProperty("role", "banner")
        self.text = label(role="problem", wrap=True)
        self.more = button(tr("What to do"), state.seek_findings)
        self.setLayout(stretching(row(self.text, self.more, margins=(14, 8)), self.text))
        diagnosis.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        finding = next((each for each in self._diagnosis.findings or () if each.is_grave), None)
        self.text.setText(tr("{title}. {evidence}", title=finding.title, evidence=finding.evidence) if finding else "")
        set_shown(self, finding is not None)
