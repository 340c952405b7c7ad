"""What the three forms of a chart by label share."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from w2v_studio.analysis.groups.breakdown import Breakdown
from w2v_studio.figures.charts import ticks
from w2v_studio.figures.colours import Colours
from w2v_studio.figures.shapes import Measure, Rectangle, Shape, Size


class Canvas(NamedTuple):
    """Where and how a chart is to be drawn."""

    size: Size
    colours: Colours
    measure: Measure
    x_title: str
    y_title: str


@dataclass
class Drawing:
    shapes: list[Shape] = field(default_factory=list)
    areas: dict[tuple[int, int], Rectangle] = field(default_factory=dict)  # of each series and group

    def cell_at(self, x: float, y: float) -> tuple[int, int] | None:
        """Return the series and group under a pixel. Of several, that is the one whose middle is nearest."""
        distances = {
            cell: (x - left - width / 2) ** 2 + (y - top - height / 2) ** 2
            for cell, (left, top, width, height) in self.areas.items()
            if left <= x <= left + width and top <= y <= top + height
        }
        return min(distances, key=distances.__getitem__, default=None)


class ValueAxis(NamedTuple):
    low: float
    high: float
    ticks: dict[float, str]

    @classmethod
    def of(cls, chart: Breakdown, most_ticks: float) -> ValueAxis:
        """Span zero, every value, and the intervals of all but the small groups, whose own would flatten the rest."""
        values, lows, highs, _ = chart.estimates
        is_sure = ~chart.is_small | chart.is_small[chart.estimates.totals > 0].all()
        spanned = np.concatenate([[0], values.ravel(), lows[is_sure], highs[is_sure]])
        low, high = float(np.nanmin(spanned)), float(np.nanmax(spanned))
        most_ticks = max(most_ticks, 5)  # with fewer, 0 might be the only one
        spare = (high - low) * 0.04 or 0.1
        low, high = low - spare if low < 0 else 0, min(high + spare, 1) if chart.is_share else high + spare
        if chart.is_share:
            return cls(low, high, {at / 100: f"{text}%" for at, text in ticks(0, 100 * high, most_ticks).items()})
        return cls(low, high, ticks(low, high, most_ticks))

    def fraction(self, value: float) -> float:
        """Say how far along the axis a value lies, from 0 to 1."""
        return min(max((value - self.low) / (self.high - self.low), 0), 1)


def inks_of(chart: Breakdown, colours: Colours) -> list[str]:
    return [colours.series[at % len(colours.series)] for at in range(len(chart.series))]


def key_of(chart: Breakdown, colours: Colours) -> dict[str, str]:
    return dict(zip(chart.series.names, inks_of(chart, colours), strict=True)) if chart.has_series else {}
