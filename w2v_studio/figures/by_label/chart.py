"""A breakdown in the form that suits it, for the window and as a picture."""

from dataclasses import dataclass

import numpy as np

from w2v_studio.analysis.groups.breakdown import Breakdown, Form
from w2v_studio.figures.by_label.bars import bars_height, draw_bars
from w2v_studio.figures.by_label.grid import draw_grid, grid_size
from w2v_studio.figures.by_label.lines import draw_lines
from w2v_studio.figures.by_label.parts import Canvas, Drawing
from w2v_studio.figures.colours import LIGHT, Colours
from w2v_studio.figures.picture import Lettering, Picture
from w2v_studio.figures.shapes import Measure, Shape, Size, estimate_width
from w2v_studio.runtime.translation import tr

_MOST_BARS, _MOST_COLUMNS, _MOST_ROWS = 40, 30, 60
_WIDTH, _LINES_HEIGHT, _TITLE_AND_CAPTION = 640, 330, 100  # pixels; the width is 17 cm


@dataclass(frozen=True, eq=False)
class LabelChart:
    shown: Breakdown  # as much as a chart has room for
    form: Form

    @classmethod
    def of(cls, breakdown: Breakdown, form: Form | None = None) -> LabelChart:
        form = form or breakdown.form
        if form == "lines":
            return cls(breakdown, form)
        if form == "grid":
            return cls(breakdown.largest(_MOST_ROWS, _MOST_COLUMNS), form)
        # For themes the bars stand side by side under each theme, since the question is which group says it more.
        bars = breakdown.transposed() if breakdown.kind == "themes" else breakdown
        return cls(bars.largest(len(bars.series), _MOST_BARS), form)

    @property
    def least_size(self) -> Size:
        """The size under which its writing would not fit."""
        if self.form == "grid":
            return grid_size(self.shown)
        return _WIDTH, bars_height(self.shown) if self.form == "bars" else _LINES_HEIGHT

    @property
    def lettering(self) -> Lettering:
        shown = self.shown
        titles = {
            "bars": (shown.measure, ""),
            "lines": (shown.groups.label, shown.measure),
            "grid": (tr("{measure}, by {label}", measure=shown.measure, label=shown.groups.label), ""),
        }
        return Lettering(shown.title, *titles[self.form], self._caption())

    def draw(self, size: Size, colours: Colours, measure: Measure, lettering: Lettering | None = None) -> Drawing:
        lettering = lettering or self.lettering
        draw = {"bars": draw_bars, "lines": draw_lines, "grid": draw_grid}[self.form]
        return draw(self.shown, Canvas(size, colours, measure, lettering.x_title, lettering.y_title))

    def _caption(self) -> str:
        shown, is_grid = self.shown, self.form == "grid"
        said = [shown.method]
        said.append(
            tr("Bold: above that row's average by more than chance.")
            if is_grid
            else tr("Thin lines are 95% intervals.")
        )
        if shown.is_small.any() and self.form == "lines":
            said.append(tr("A hollow point is of fewer than {count} rows.", count=shown.small_below))
        elif shown.is_small.any():
            said.append(tr("* Fewer than {count} rows: take it as rough.", count=shown.small_below))
        if self.form == "lines" and np.isnan(shown.groups.positions).any():
            said.append(tr("Rows with no {label} are left out.", label=shown.groups.label))
        return " ".join(said)


def breakdown_picture(breakdown: Breakdown) -> Picture:
    usual = LabelChart.of(breakdown)

    def draw(size: Size, lettering: Lettering) -> list[Shape]:
        chosen = breakdown.relabelled(lettering.labels) if lettering.labels else breakdown
        # Its form stays however few cells are chosen, so that its axes and its caption still hold.
        return LabelChart.of(chosen, usual.form).draw(size, LIGHT, estimate_width, lettering).shapes

    width, height = usual.least_size
    offered = [*filter(None, breakdown.series.names), *breakdown.groups.names]
    size = max(width, _WIDTH), height + _TITLE_AND_CAPTION
    return Picture(draw, usual.lettering, size, list(dict.fromkeys(offered)))
