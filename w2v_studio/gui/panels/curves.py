"""The loss and the learning rate over the run."""

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from w2v_studio.gui import theme
from w2v_studio.gui.studio import Studio
from w2v_studio.gui.widgets.basics import ElidedLabel, column, label, row, tooltip
from w2v_studio.gui.widgets.plots import LineChart

_LOSS_TIP = (
    "How wrong the model's guesses are: the mean over each stretch of training. The dashed line is a model "
    "that knows nothing. The loss shows that training works; it cannot compare different settings."
)


class CurvesPanel(QFrame):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state = studio.state
        self.setProperty("role", "surface")
        self.loss, self.rate = LineChart(theme.colours.accent), LineChart(theme.colours.muted)
        self.loss_now, self._rate_now = ElidedLabel("small"), ElidedLabel("small")
        self._untrained = pg.InfiniteLine(angle=0, pen=pg.mkPen(theme.colours.muted, style=Qt.PenStyle.DashLine))
        self.loss.addItem(self._untrained)
        loss_title = label("LOSS", "heading")
        loss_title.setToolTip(tooltip(_LOSS_TIP))
        loss_heading, rate_heading = (row(loss_title, self.loss_now), row(label("RATE", "heading"), self._rate_now))
        charts = row(
            column(loss_heading, self.loss, spacing=0), column(rate_heading, self.rate, spacing=0), margins=(12, 8)
        )
        for layout, index, stretch in ((charts, 0, 5), (charts, 1, 2), (loss_heading, 1, 1), (rate_heading, 1, 1)):
            layout.setStretch(index, stretch)
        self.setLayout(charts)
        self._state.progress_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        progress, checkpoint = self._state.progress, self._state.checkpoint
        self._untrained.setVisible(checkpoint is not None)
        if progress is None or checkpoint is None:
            self.loss_now.setText("Its curve is drawn here during training.")
            return
        curves, settings = progress.curves, checkpoint.settings
        self.loss.line.setData(curves.epoch, curves.loss)
        self.rate.line.setData(curves.epoch, curves.rate)
        self._untrained.setValue(settings.untrained_loss)
        # Limits that move in steps spare the axes a redraw for each new point.
        low = curves.loss.min(initial=settings.untrained_loss * 0.5) // 0.5 * 0.5
        high = curves.loss.max(initial=settings.untrained_loss)
        self.loss.setRange(xRange=(0, progress.epochs), yRange=(low, high * 1.03), padding=0)
        self.rate.setRange(xRange=(0, progress.epochs), yRange=(0, (settings.lr or 1) * 1.03), padding=0)
        started = progress.loss is not None
        self.loss_now.setText(f"{progress.loss:.3f} per prediction, by epoch" if started else "")
        self._rate_now.setText(f"{curves.rate[-1]:.4f}" if started else "")
