"""The test of whether two sets of words differ on a scale."""

from functools import partial

from PySide6.QtWidgets import QWidget

from w2v_studio.analysis.scales.association import Association
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.groups.page import Lane, obstacle_to_vectors, remembered, word_box
from w2v_studio.gui.tabs.groups.scale_editor import ScaleEditor
from w2v_studio.gui.views.run_button import run_button
from w2v_studio.gui.widgets.basics import STRETCH, column, label, row, stretching
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.table_view import Table
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.scales import association_of

_EMPTY = tr(
    "Does this text put one set of words nearer to one end than another set? Type at least four words of each, and "
    "press Enter. This is the word embedding association test (WEAT)."
)


class AssociationView(QWidget):
    def __init__(self, studio: Studio, editor: ScaleEditor) -> None:
        super().__init__()
        self._studio, self._editor, state = studio, editor, studio.state
        self.first, self.second = (
            word_box(tr("First set"), tr("First set")),
            word_box(tr("Second set"), tr("Second set")),
        )
        remembered(self.first, state, "first set")
        remembered(self.second, state, "second set")
        self.result = label(wrap=True)
        self.retrain = run_button(
            studio, tr("Would other runs agree? Train five more"), studio.quality.test_stability, "link"
        )
        self.table = Table(tr("Word"), tr("Set"), tr("Score"), name=tr("Association test"))
        self._lane = Lane(studio, "association", self._show_nothing)
        sets = row(self.first, label(tr("against"), "muted"), self.second)
        self.setLayout(stretching(column(sets, self.result, row(self.retrain, STRETCH), self.table), self.table))
        for box in (self.first, self.second):
            box.returnPressed.connect(self._ask)
        WhileShown(
            self, self._ask, editor.changed, state.space_changed, state.phase_changed, state.quality.evidence_changed
        )

    def _ask(self) -> None:
        state, scale, sets = (
            self._studio.state,
            self._editor.scale,
            (self.first.text().strip(), self.second.text().strip()),
        )
        if state.space is None or obstacle_to_vectors(state) or scale is None or not all(sets):
            self._lane.refuse(obstacle_to_vectors(state) or _EMPTY)
            return
        test = partial(association_of, scale, *sets, state.space, state.resamples, self._studio.tasks)
        self._lane.ask(test.args, tr("Testing"), lambda _: test(), self._show)

    def _show(self, found: Association) -> None:
        self.result.setText(found.describe())
        self.retrain.setVisible(found.over_runs is None)
        self.table.show_list(found.listing().rows)

    def _show_nothing(self, why: str) -> None:
        self.result.setText(why)
        self.retrain.hide()
        self.table.show_list([])
