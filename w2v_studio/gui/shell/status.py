"""The bottom bar: how training stands, Pause and Stop, and any other long work."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.shell.job_progress import JobProgress, progress_bar, set_fraction
from w2v_studio.gui.state.window_state import State
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import ElidedLabel, button, frame, label, row
from w2v_studio.runtime import translation
from w2v_studio.runtime.translation import tr, trn
from w2v_studio.training.automatic import describe_duration

_NOTICE_MS = 6000


class StatusBar(QFrame):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state = studio.state
        self.setProperty("role", "bar")
        self.setFixedHeight(42)
        self.text = ElidedLabel()
        self.pause = button(tr("Pause"), studio.training.pause_or_resume)
        self.stop = button(tr("Stop"), studio.training.stop, tip=tr("End the run, and keep the model so far."))
        self.stop.setIcon(theme.icon("stop"))
        self._run_bar, self.job = progress_bar(), JobProgress(studio.jobs)
        self._run = frame(row(self._run_bar, 4, self.pause, self.stop))
        self.notice = label(role="muted")
        self._notice_timer = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._notice_timer.timeout.connect(self.notice.clear)
        self._state.noticed.connect(self._show_notice)
        layout = row(self.text, self.notice, self.job, self._run, margins=(14, 0), spacing=16)
        layout.setStretch(0, 1)
        self.setLayout(layout)

        self._state.phase_changed.connect(self._show_phase)
        self._state.progress_changed.connect(self._show_progress)
        self._state.corpus_changed.connect(self._show_progress)
        self._show_phase()

    def _show_notice(self, notice: str) -> None:
        self.notice.setText(notice[:80])
        self._notice_timer.start()

    def _show_phase(self) -> None:
        phase = self._state.phase
        self._run.setVisible(phase != "idle")
        self.pause.setEnabled(phase != "preparing")
        self.pause.setText(tr("Resume") if phase == "paused" else tr("Pause"))
        self.pause.setIcon(theme.icon("play" if phase == "paused" else "pause"))
        self._show_progress()

    def _show_progress(self) -> None:
        state = self._state
        self.text.setText(describe_run(state))
        progress = state.progress
        if progress is None or state.phase == "preparing":
            set_fraction(self._run_bar, None)
        else:
            set_fraction(self._run_bar, progress.fraction if progress.blended is None else progress.blended)


def describe_run(state: State) -> str:
    progress, checkpoint = state.progress, state.checkpoint
    if state.phase == "preparing":
        return tr("Preparing the trainer. New settings are compiled for this processor once, in a few seconds.")
    if progress is None or checkpoint is None:
        return tr("Ready to train.") if state.corpus else ""
    if checkpoint.settings is None:
        size, dim = checkpoint.embedding.input.shape
        return tr(
            "Imported from {trained_on}  ·  {size:,} {noun}, {dim} dimensions",
            trained_on=state.trained_on,
            size=size,
            noun=tr("items") if checkpoint.embedding.is_of_items else tr("words"),
            dim=dim,
        )
    epoch = tr("epoch {epoch:.1f} of {epochs}", epoch=progress.epoch, epochs=progress.epochs)
    speed = _describe_speed(progress.words_per_second)
    if state.phase == "running" and progress.blended is not None:
        return tr("The run has ended. A few more are training, to blend with it for steadier neighbours.")
    if state.phase == "running":
        left = (
            ""
            if progress.seconds_left is None
            else tr("  ·  {left} left", left=describe_duration(progress.seconds_left))
        )
        return f"{speed}  ·  {epoch}{left}"
    epochs = trn("{count} epoch", "{count} epochs", progress.epochs)
    outcome = {
        "finished": tr("Trained {epochs} in {seconds}", epochs=epochs, seconds=describe_duration(progress.seconds)),
        "paused": tr("Paused at {epoch}", epoch=epoch),
        "diverged": tr("Diverged; showing {epoch}", epoch=epoch),
    }.get(progress.status, tr("Stopped at {epoch}", epoch=epoch))
    settings = checkpoint.settings
    if checkpoint.embedding.blend is not None:
        outcome = tr("{outcome}, and blended", outcome=outcome)
    elif settings.blend and progress.fraction == 1 and progress.status in ("paused", "stopped"):
        outcome = (
            tr("Paused while blending")
            if progress.status == "paused"
            else tr("Stopped before the blend, which the Model menu can finish")
        )
    model = tr("{method} on {trained_on}", method=settings.method, trained_on=state.trained_on)
    return tr(
        "{outcome}  ·  {speed}  ·  {model}, {dim} dimensions, window {window}",
        outcome=outcome,
        speed=speed,
        model=model,
        dim=settings.dim,
        window=settings.window,
    )


def _describe_speed(words_per_second: float) -> str:
    """Give a speed in millions or, in Chinese, which counts by ten thousands, in those."""
    if translation.language == "zh_CN":
        return tr("{ten_thousands:,.0f}0,000 words/s", ten_thousands=words_per_second / 1e4)
    return tr("{millions:.1f}M words/s", millions=words_per_second / 1e6)
