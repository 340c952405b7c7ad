"""Keeps the findings on the model that is shown."""

from PySide6.QtCore import QObject, Signal

from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.quality.diagnosis import Finding, diagnose


class Diagnosis(QObject):
    """Diagnoses each run once it has ended, whichever tab is shown, so that a fault never goes unannounced."""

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
        if state.phase != "idle" or checkpoint is None or space is None or space.embedding.is_of_items:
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
