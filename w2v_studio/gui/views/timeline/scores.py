"""Scores over the run, beside the loss."""

import time
from weakref import WeakKeyDictionary

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from w2v_studio.embedding.space import Space
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import ElidedLabel, column, label, row, stretching, tooltip
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.plots import LineChart
from w2v_studio.quality.scores import score_set
from w2v_studio.runtime.translation import tr
from w2v_studio.training.events import Checkpoint
from w2v_studio.workflows.judging import with_built_in

_CURVES, _QUESTIONS = 3, 400
_RESTS = 20  # during training, so many times as long as the scoring took
_TIP = tr(
    "The first {curves} sets of the Quality tab that are well covered, on up to {questions} questions of each.",
    curves=_CURVES,
    questions=_QUESTIONS,
)


class ScoresChart(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, state = studio, studio.state
        self.chart = LineChart(theme.colours.accent, tr("Scores by epoch"), (tr("Epoch"), tr("Score")))
        self.title = ElidedLabel("small")
        self.setLayout(
            column(stretching(row(label(tr("SCORES"), "heading"), self.title), self.title), self.chart, spacing=0)
        )
        self.setToolTip(tooltip(_TIP))
        self._asked: object = None
        self._known: WeakKeyDictionary[Checkpoint, dict[str, float]] = WeakKeyDictionary()
        self._rest = QTimer(self, singleShot=True)
        signals = (state.timeline_changed, state.space_changed, state.phase_changed, state.quality.questions_changed)
        self._while_shown = WhileShown(self, self._ask, self._rest.timeout, *signals)

    def _ask(self) -> None:
        studio, state = self._studio, self._studio.state
        # Only the last checkpoint has topic vectors, and their scores would look like a fall at the end of the run.
        vectors = "default" if state.vectors == "topic" else state.vectors
        chosen, view = state.quality.chosen_sets(), (vectors, state.postprocess)
        if self._asked != (chosen, view):
            self._asked, self._known = (chosen, view), WeakKeyDictionary()
        is_live, known = state.phase in ("preparing", "running"), self._known
        missing = [checkpoint for checkpoint in state.timeline.checkpoints if checkpoint not in known]
        if not missing or studio.jobs.is_busy("live scores") or (is_live and self._rest.isActive()):
            return
        checkpoint = missing[-1]
        is_on_show = checkpoint is state.shown and vectors == state.vectors
        space = state.space if state.space and is_on_show else Space.or_default(checkpoint.embedding, *view)

        def work(job: Job) -> tuple[dict[str, float], float]:
            studio.load_kernels(job)
            started, values = time.thread_time(), dict[str, float]()
            for each in with_built_in(chosen, space.vocabulary):
                if len(values) < _CURVES:
                    score = score_set(space, each, job.report, _QUESTIONS)
                    if score.covered and (each in chosen or not score.is_thin):
                        values[each.name.split()[-1] if each.is_model_labelled else each.name] = score.value
            return values, time.thread_time() - started

        def keep(found: tuple[dict[str, float], float]) -> None:
            known[checkpoint] = found[0]
            self._rest.start(round(1000 * _RESTS * found[1]) if is_live else 0)
            self._show(len(chosen))

        known[checkpoint] = {}  # so that one that fails is left alone
        studio.jobs.submit("live scores", Job(work, keep, ended=self._while_shown.request))

    def _show(self, chosen: int) -> None:
        checkpoints = [
            checkpoint for checkpoint in self._studio.state.timeline.checkpoints if self._known.get(checkpoint)
        ]
        names, epochs = (
            self._known[checkpoints[-1]] if checkpoints else {},
            [checkpoint.progress.epoch for checkpoint in checkpoints],
        )
        series = {
            name: (epochs, [self._known[checkpoint].get(name, float("nan")) for checkpoint in checkpoints])
            for name in names
        }
        if not names:
            self.title.setText(tr("too few words are known"))
        else:
            self.title.setText("" if chosen else tr("on model-labelled sets"))
        self.chart.show_series(series, legend_beside=True)
        if checkpoints:
            self.chart.setRange(xRange=(0, checkpoints[0].progress.epochs), yRange=(-0.05, 1), padding=0)
