"""Two runs' settings, scores and curves, side by side."""

from PySide6.QtWidgets import QWidget

from w2v_studio.gui.tabs.quality.scores import name_cell, score_cell
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import ElidedLabel, column, label, row, stretching
from w2v_studio.gui.widgets.plots import LineChart
from w2v_studio.gui.widgets.table_view import Table
from w2v_studio.quality.runs import Run, differences
from w2v_studio.quality.scores import Score
from w2v_studio.runtime.translation import tr

_TASK = ("arch", "objective", "widths", "fixed_window", "negative", "exponent", "sample", "ppmi")
_NOT_COMPARABLE = tr("These settings make different predictions, so the lower loss need not be the better model.")


class MeasuresView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.settings = Table(tr("What differs"), "A", "B", numbers=0, name=tr("Settings that differ"))
        self.scores = Table(
            tr("Questions"),
            "A",
            tr("Covered"),
            "B",
            tr("Covered"),
            numbers=4,
            name=tr("Scores side by side"),
            width=120,
        )
        self.scores.wrap_rows(2)
        self.loss = LineChart(theme.colours.accent, tr("Loss by epoch"), (tr("Epoch"), tr("Loss")))
        self.note = ElidedLabel("small")
        chart = stretching(column(label(tr("LOSS BY EPOCH"), "heading"), self.loss, spacing=0), self.loss)
        top = stretching(row(self.settings, chart, spacing=12), self.settings, chart)
        self.setLayout(stretching(column(top, self.note, self.scores, spacing=5), top, self.scores))

    def show_runs(self, runs: list[Run], scores: list[tuple[Score, Score]]) -> None:
        self.settings.show_list(differences(*runs) if runs else [])
        self.scores.show_list([(name_cell(a), score_cell(a), a.coverage, score_cell(b), b.coverage) for a, b in scores])
        trained = {side: run.checkpoint for side, run in zip("AB", runs, strict=False) if run.checkpoint.settings}
        self.loss.show_series(
            {side: (each.progress.curves.epoch, each.progress.curves.loss) for side, each in trained.items()}, True
        )
        tasks = {tuple(getattr(each.settings, name) for name in _TASK) for each in trained.values()}
        self.note.setText(_NOT_COMPARABLE if len(tasks) > 1 else "")
