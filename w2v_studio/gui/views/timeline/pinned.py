"""How alike the pinned words were, over the run."""

from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QWidget

from w2v_studio.embedding.space import Space
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import ElidedLabel, button, column, label, row, stretching
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.plots import LineChart
from w2v_studio.runtime.translation import tr
from w2v_studio.training.events import Checkpoint


class PinnedChart(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state, self._jobs = studio.state, studio.jobs
        state = self._state
        self.chart = LineChart(theme.colours.accent, tr("Pinned words"), (tr("Epoch"), tr("Cosine")))
        self.title = ElidedLabel("small")
        unpin = button(tr("Unpin"), lambda: state.toggle_pins(state.pins), "link")
        self.setLayout(
            column(
                stretching(row(label(tr("PINNED"), "heading"), self.title, unpin), self.title), self.chart, spacing=0
            )
        )
        self._asked: object = None
        self._known: WeakKeyDictionary[Checkpoint, list[float]] = WeakKeyDictionary()
        WhileShown(self, self._ask, state.pins_changed, state.timeline_changed, state.space_changed)

    def _ask(self) -> None:
        state, checkpoints = self._state, self._state.timeline.checkpoints
        words = [word for word in state.pins if state.space and word in state.space.vocabulary]
        if len(words) < 2:
            self._jobs.cancel("pins")
            self.title.setText(tr("Pin a second word."))
            self.chart.show_series({}, legend_beside=True)
            return
        view = state.vectors, state.postprocess
        if self._asked != (words, view):
            self._asked, self._known = (words, view), WeakKeyDictionary()
        elif all(checkpoint in self._known for checkpoint in checkpoints):
            return
        known = self._known

        def work(_: Job) -> list[list[float]]:
            for checkpoint in checkpoints:
                if checkpoint not in known:
                    unit = Space.or_default(checkpoint.embedding, *view).unit(
                        checkpoint.embedding.vocabulary.rows_of(words)
                    )
                    known[checkpoint] = (unit[1:] @ unit[0]).tolist()
            return [known[checkpoint] for checkpoint in checkpoints]

        def show(cosines: list[list[float]]) -> None:
            epochs, curves = [checkpoint.progress.epoch for checkpoint in checkpoints], zip(*cosines, strict=True)
            self.title.setText(tr("cosine with {words}", words=words[0]))
            self.chart.setAccessibleName(tr("Cosine with {words}, by epoch", words=words[0]))
            self.chart.show_series({word: (epochs, curve) for word, curve in zip(words[1:], curves, strict=True)}, True)
            self.chart.setRange(
                xRange=(0, checkpoints[0].progress.epochs), yRange=(min(0, *map(min, cosines)), 1), padding=0
            )

        self._jobs.submit("pins", Job(work, show))
