"""The timeline, and the loss, the scores and the learning rate over the run."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.views.timeline.pinned import PinnedChart
from w2v_studio.gui.views.timeline.scores import ScoresChart
from w2v_studio.gui.views.timeline.slider import TimelineBar
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import ElidedLabel, column, frame, label, row, stretching, tooltip
from w2v_studio.gui.widgets.plots import LineChart
from w2v_studio.runtime.translation import tr

_LOSS_TIP = tr(
    "How wrong the model's guesses are: the mean over each stretch of training. The dashed line is a model "
    "that knows nothing. The loss shows that training works; it cannot compare different settings."
)


class CurvesPanel(QFrame):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state, self._epochs = studio.state, 0
        self.setProperty("role", "surface")
        self.loss, self.rate = (
            LineChart(theme.colours.accent, tr("Loss by epoch"), (tr("Epoch"), tr("Loss"))),
            LineChart(theme.colours.muted, tr("Learning rate by epoch"), (tr("Epoch"), tr("Learning rate"))),
        )
        self.loss_now, self._rate_now = ElidedLabel("small"), ElidedLabel("small")
        self._untrained = pg.InfiniteLine(angle=0, pen=pg.mkPen(theme.colours.muted, style=Qt.PenStyle.DashLine))
        self.loss.addItem(self._untrained)
        loss_title = label(tr("LOSS"), "heading")
        loss_title.setToolTip(tooltip(_LOSS_TIP))
        loss_heading, rate_heading = (row(loss_title, self.loss_now), row(label(tr("RATE"), "heading"), self._rate_now))
        self.timeline, self.pinned = TimelineBar(studio), PinnedChart(studio)
        self.scores = ScoresChart(studio)
        self._rate = frame(column(stretching(rate_heading, self._rate_now), self.rate, spacing=0))
        charts = row(
            column(stretching(loss_heading, self.loss_now), self.loss, spacing=0), self.scores, self._rate, self.pinned
        )
        for index, stretch in enumerate((5, 6, 2, 6)):
            charts.setStretch(index, stretch)
        self.setLayout(stretching(column(self.timeline, charts, margins=(12, 4), spacing=2), charts))
        self.time_cursor = pg.InfiniteLine(movable=True, pen=pg.mkPen(theme.colours.asked, width=1.5))
        self.loss.addItem(self.time_cursor, ignoreBounds=True)
        self.time_cursor.sigDragged.connect(lambda: self._go_to(self.time_cursor.value()))
        self.time_cursor.sigPositionChangeFinished.connect(self._show_cursor)
        self.loss.scene().sigMouseClicked.connect(self._click)
        self._state.space_changed.connect(self._show_cursor)
        self._state.pins_changed.connect(self._show_pins)
        self._show_cursor()
        self._show_pins()
        self._state.progress_changed.connect(self._show)
        self._show()

    def _click(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._go_to(self.loss.getViewBox().mapSceneToView(event.scenePos()).x())

    def _go_to(self, epoch: float) -> None:
        if checkpoints := self._state.timeline.checkpoints:
            self._state.show_checkpoint(min(checkpoints, key=lambda checkpoint: abs(checkpoint.progress.epoch - epoch)))

    def _show_cursor(self) -> None:
        shown = self._state.shown
        self.time_cursor.setVisible(shown is not None and len(self._state.timeline.checkpoints) > 1)
        if shown and not self.time_cursor.moving:
            self.time_cursor.setValue(shown.progress.epoch)

    def _show_pins(self) -> None:
        self.pinned.setVisible(bool(self._state.pins))
        for widget in (self.scores, self._rate):
            widget.setVisible(not self._state.pins)

    def _show(self) -> None:
        progress, checkpoint = self._state.progress, self._state.checkpoint
        self._untrained.setVisible(checkpoint is not None)
        if checkpoint:
            self.setVisible(checkpoint.settings is not None)  # imported vectors have no run
        if progress is None or checkpoint is None or checkpoint.settings is None:
            self.loss_now.setText(tr("Its curve is drawn here during training."))
            return
        curves, settings = progress.curves, checkpoint.settings
        self.loss.line.setData(curves.epoch, curves.loss)
        self.rate.line.setData(curves.epoch, curves.rate)
        self._untrained.setValue(curves.untrained)
        # Limits that move in steps spare the axes a redraw for each new point.
        low = curves.loss.min(initial=curves.untrained * 0.5) // 0.5 * 0.5
        high = curves.loss.max(initial=curves.untrained)
        self.loss.setRange(
            xRange=(-progress.epochs / 200, progress.epochs * 1.005), yRange=(low, high * 1.03), padding=0
        )
        self.rate.setRange(xRange=(0, progress.epochs), yRange=(0, settings.lr * 1.03), padding=0)
        if self._epochs != progress.epochs:  # the chart is narrow, so it marks only its ends
            self._epochs = progress.epochs
            self.rate.getAxis("bottom").setTicks([[(end, f"{end:,}") for end in (0, progress.epochs)]])
        started, meaning = progress.loss is not None, tr("per prediction") if settings.uses("lr") else tr("unexplained")
        self.loss_now.setText(
            tr("{loss:.3f} {meaning}, by epoch", loss=progress.loss, meaning=meaning) if started else ""
        )
        self._rate_now.setText(f"{curves.rate[-1]:.4f}" if started and settings.uses("lr") else "")
