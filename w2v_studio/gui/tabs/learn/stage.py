"""What stands around the map when it is presented: the query, its neighbours, any warnings, and the loss."""

from functools import partial

from PySide6.QtWidgets import QWidget

from w2v_studio.figures.charts import Chart, draw_chart
from w2v_studio.gui.controllers.diagnosis import Diagnosis
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.shell.status import describe_run
from w2v_studio.gui.views.warning import NoiseWarning
from w2v_studio.gui.views.words.query_box import QueryBox
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import ElidedLabel, column, label, row, stretching
from w2v_studio.gui.widgets.figure import Figure
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.runtime.translation import tr

_NEIGHBOURS = 5


class MapStage(QWidget):
    def __init__(self, studio: Studio, diagnosis: Diagnosis) -> None:
        super().__init__()
        self._state = state = studio.state
        self.box, self.answer, self.epoch_label = QueryBox(studio), ElidedLabel("title"), ElidedLabel("muted")
        self.caveat, self.warning = label(role="notice", wrap=True), NoiseWarning(state, diagnosis)
        self.warning.more.hide()
        self.place, self.loss = column(), Figure(tr("Loss by epoch"))
        self.loss.fix_height(76)
        top, bottom = (
            stretching(row(self.box, self.answer, spacing=16), self.box),
            row(self.loss, self.epoch_label, spacing=16),
        )
        top.setStretchFactor(self.answer, 2)
        stretching(bottom, self.loss, self.epoch_label)
        self.setLayout(stretching(column(self.warning, top, self.caveat, self.place, bottom, spacing=2), self.place))
        WhileShown(
            self, self._show, state.selection_changed, state.space_changed, state.progress_changed, state.phase_changed
        )

    def _show(self) -> None:
        state, draw = self._state, None
        found = state.selection.answer.neighbours[:_NEIGHBOURS] if state.selection else []
        unknown = tr("The model cannot answer that.") if state.query.strip() and state.space else ""
        self.answer.setText("    ".join(f"{word} {score:z.2f}" for word, score in found) or unknown)
        self.caveat.setText(state.selection.answer.note[:300] if state.selection else "")
        self.caveat.setVisible(bool(self.caveat.text()))
        self.epoch_label.setText(describe_run(state) or tr("Press T to train on the sample."))
        if state.progress and state.shown:
            is_past = state.shown is not state.checkpoint
            curves = (state.shown.progress if is_past else state.progress).curves
            draw = partial(
                draw_chart, Chart({"": (curves.epoch, curves.loss)}, x_end=state.progress.epochs), theme.colours
            )
            if is_past:
                self.epoch_label.setText(tr("The loss, up to epoch {epoch:.3g}", epoch=state.shown.progress.epoch))
        self.loss.show_figure(draw)
