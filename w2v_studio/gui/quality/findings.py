"""The diagnosis: each finding with its evidence, and a button for its remedy."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from w2v_studio.gui.jobs import Job
from w2v_studio.gui.studio import Studio
from w2v_studio.gui.widgets.basics import STRETCH, button, column, frame, label, row, scrolling, stretching
from w2v_studio.quality.diagnosis import Finding, Remedy, diagnose
from w2v_studio.translation import tr

_HEALTHY = tr(
    "No known fault was found. That does not make every neighbour true: test their stability, and add checks "
    "of your own under Scores."
)


class Diagnosis(QObject):
    """Of each run once it has ended, whichever tab is shown, so that a fault never goes unannounced."""

    changed = Signal()

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._asked = studio, list[object]()
        self.findings: list[Finding] | None = None
        state = studio.state
        for signal in (state.space_changed, state.phase_changed, state.ranking_changed, state.corpus_changed):
            signal.connect(self._ask)

    def _ask(self) -> None:
        state, studio = self._studio.state, self._studio
        checkpoint, space, corpus, measure = state.checkpoint, state.space, state.corpus, state.ranking.measure
        if state.phase != "idle" or checkpoint is None or space is None:
            self._asked = []
            studio.jobs.cancel("diagnosis")
            self._show(None)
        elif state.shown is checkpoint and self._asked != (asked := [checkpoint, space.view, corpus, measure]):
            self._asked = asked
            own_text = state.own_text

            def work(job: Job) -> list[Finding]:
                studio.load_kernels(job)
                return diagnose(checkpoint, space, own_text, measure, job.report)

            studio.jobs.submit("diagnosis", Job(work, self._show), replace=True)

    def _show(self, findings: list[Finding] | None) -> None:
        if findings != self.findings:
            self.findings = findings
            self.changed.emit()


class FindingsView(QWidget):
    def __init__(self, studio: Studio, diagnosis: Diagnosis, apply: Callable[[Remedy], object]) -> None:
        super().__init__()
        self._state, self._diagnosis, self._apply = studio.state, diagnosis, apply
        self.summary = label(role="muted", wrap=True)
        self.buttons: list[QPushButton] = []
        self._cards = column()
        self.setLayout(column(self.summary, scrolling(column(self._cards, STRETCH), "surface")))
        diagnosis.changed.connect(self._show)
        self._state.corpus_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        findings = self._diagnosis.findings
        while item := self._cards.takeAt(0):
            if card := item.widget():
                card.hide()
                card.deleteLater()
        self.buttons = []
        self.summary.setText(tr("A run is diagnosed here once it has ended.") if findings is None else _HEALTHY)
        self.summary.setVisible(not findings)
        for finding in findings or ():
            self.buttons.append(button(finding.remedy.label, partial(self._apply, finding.remedy)))
            self.buttons[-1].setEnabled(self._state.corpus is not None or finding.remedy.target in ("view", "ranking"))
            words = column(label(finding.title, "title"), label(finding.evidence, wrap=True), spacing=2)
            self._cards.addWidget(
                frame(stretching(row(words, 16, self.buttons[-1], margins=(14, 10)), words), "finding")
            )
