"""The bottom bar: how training stands, Pause and Stop, and any other long work."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar

from w2v_studio.gui import theme
from w2v_studio.gui.state import State
from w2v_studio.gui.studio import Studio
from w2v_studio.gui.widgets.basics import ElidedLabel, button, frame, label, row
from w2v_studio.training.automatic import spell_duration
from w2v_studio.training.settings import ARCHITECTURE_NAMES

_STEPS = 1000
_NOTICE_MS = 6000


class StatusBar(QFrame):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state, self._jobs = studio.state, studio.jobs
        self.setProperty("role", "bar")
        self.setFixedHeight(42)
        self.text = ElidedLabel()
        self.pause = button("Pause", studio.training.pause_or_resume)
        self.stop = button("Stop", studio.training.stop, tip="End the run, and keep the model so far.")
        self.stop.setIcon(theme.icon("stop"))
        self._run_bar, self._job_bar = _bar(), _bar()
        self._run = frame(row(self._run_bar, 4, self.pause, self.stop))
        self.job_title = label(role="muted")
        self.cancel = button("Cancel", self._cancel_job)
        self._job = frame(row(self.job_title, self._job_bar, 4, self.cancel))
        self.notice = label(role="muted")
        self._notice_timer = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._notice_timer.timeout.connect(self.notice.clear)
        self._state.noticed.connect(self._show_notice)
        layout = row(self.text, self.notice, self._job, self._run, margins=(14, 0), spacing=16)
        layout.setStretch(0, 1)
        self.setLayout(layout)

        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._show_job)
        self._jobs.changed.connect(self._show_job)
        self._state.phase_changed.connect(self._show_phase)
        self._state.progress_changed.connect(self._show_progress)
        self._state.corpus_changed.connect(self._show_progress)
        self._show_phase()
        self._show_job()

    def _show_notice(self, notice: str) -> None:
        self.notice.setText(notice[:80])
        self._notice_timer.start()

    def _show_phase(self) -> None:
        phase = self._state.phase
        self._run.setVisible(phase != "idle")
        self.pause.setEnabled(phase != "preparing")
        self.pause.setText("Resume" if phase == "paused" else "Pause")
        self.pause.setIcon(theme.icon("play" if phase == "paused" else "pause"))
        self._show_progress()

    def _show_progress(self) -> None:
        state = self._state
        self.text.setText(describe_run(state))
        _set_fraction(self._run_bar, state.progress.fraction if state.progress and state.phase != "preparing" else None)

    def _show_job(self) -> None:
        job = next(iter(self._jobs.shown.values()), None)
        self._job.setVisible(job is not None)
        if job is None:
            self._timer.stop()
            return
        self._timer.start()
        self.job_title.setText(job.title[:60])
        _set_fraction(self._job_bar, job.fraction)

    def _cancel_job(self) -> None:
        if lane := next(iter(self._jobs.shown), None):
            self._jobs.cancel(lane)


def describe_run(state: State) -> str:
    progress, checkpoint = state.progress, state.checkpoint
    if state.phase == "preparing":
        return "Preparing the trainer. New settings are compiled for this processor once, in a few seconds."
    if progress is None or checkpoint is None:
        return "Ready to train." if state.corpus else ""
    epoch = f"epoch {progress.epoch:.1f} of {progress.epochs}"
    speed = f"{progress.words_per_second / 1e6:.1f}M words/s"
    if state.phase == "running":
        left = "" if progress.seconds_left is None else f"  ·  {spell_duration(progress.seconds_left)} left"
        return f"{speed}  ·  {epoch}{left}"
    epochs = f"{progress.epochs} epoch{'s' * (progress.epochs > 1)}"
    outcome = {
        "finished": f"Trained {epochs} in {spell_duration(progress.seconds)}",
        "paused": f"Paused at {epoch}",
        "diverged": f"Diverged; showing {epoch}",
    }.get(progress.status, f"Stopped at {epoch}")
    settings = checkpoint.settings
    model = f"{ARCHITECTURE_NAMES[settings.arch]} on {state.trained_on}"
    return f"{outcome}  ·  {speed}  ·  {model}, {settings.dim} dimensions, window {settings.window}"


def _bar() -> QProgressBar:
    bar = QProgressBar()
    bar.setTextVisible(False)
    bar.setFixedWidth(160)
    return bar


def _set_fraction(bar: QProgressBar, fraction: float | None) -> None:
    bar.setMaximum(0 if fraction is None else _STEPS)
    bar.setValue(round((fraction or 0) * _STEPS))
