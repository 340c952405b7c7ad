"""Lines along dates or numbers. A line breaks where its series has no rows, and a small group's point is hollow."""

import math
from itertools import groupby

import numpy as np

from w2v_studio.analysis.groups.breakdown import Breakdown
from w2v_studio.figures.by_label.parts import Canvas, Drawing, ValueAxis, inks_of, key_of
from w2v_studio.figures.charts import axis_titles, draw_key
from w2v_studio.figures.shapes import TEXT_HEIGHT, Line, Marker, Measure, Text

_REACH = 9  # pixels around a point, within which the pointer finds it
_DENSE = 7  # pixels between points, under which they are drawn small
_APART = 3  # pixels between the series of one group, so that their intervals do not hide each other


def draw_lines(chart: Breakdown, canvas: Canvas) -> Drawing:
    (width, height), colours, measure, x_title, y_title = canvas
    positions = np.array(chart.groups.positions)
    groups = np.flatnonzero(np.isfinite(positions)).tolist()
    if not groups:
        return Drawing()
    axis, names = ValueAxis.of(chart, height / 60), chart.groups.names
    left = max(measure(text, False) for text in axis.ticks.values()) + 2 + (TEXT_HEIGHT + 2 if y_title else 0)
    shapes, top = draw_key(key_of(chart, colours), colours, left, width, measure, chart.series.label)
    bottom = height - TEXT_HEIGHT * (2 if x_title else 1) - 8
    inset = max(min(measure(names[groups[-1]], False) / 2, width / 6), 14)
    first, last = np.nanmin(positions), np.nanmax(positions)
    xs = left + inset + (positions - first) / ((last - first) or 1) * (width - left - 2 * inset)
    step = (width - left) / len(groups)

    def y_of(value: float) -> float:
        return bottom - axis.fraction(value) * (bottom - top)

    for tick, text in axis.ticks.items():
        shapes.append(Line([(left, y_of(tick)), (width, y_of(tick))], colours.border if tick else colours.muted))
        shapes.append(Text((left - 2, y_of(tick) - TEXT_HEIGHT / 2), text, colours.muted, align=1))
    for group in _named(groups, xs.tolist(), names, measure):
        shapes.append(Line([(xs[group], bottom), (xs[group], bottom + 4)], colours.muted))
        shapes.append(Text((xs[group], bottom + 5), names[group], colours.muted, align=0.5))

    drawing, (values, lows, highs, totals), is_small = Drawing(shapes), chart.estimates, chart.is_small
    markers = []
    for series, ink in enumerate(inks_of(chart, colours)):
        for has_rows, run in groupby(groups, lambda group: totals[series, group] > 0):  # noqa: B023 (used at once)
            points = []
            for group in run if has_rows else ():
                present = np.flatnonzero(totals[:, group]).tolist()
                x = xs[group] + (present.index(series) - (len(present) - 1) / 2) * min(_APART, step / 2 / len(present))
                y = y_of(values[series, group])
                points.append((x, y))
                if not math.isnan(lows[series, group]):
                    shapes.append(
                        Line(
                            [(x, y_of(lows[series, group])), (x, y_of(highs[series, group]))],
                            ink,
                            1.2,
                            0.2 if is_small[series, group] else 0.45,
                        )
                    )
                fill = colours.surface if is_small[series, group] else ink
                markers.append(Marker((x, y), fill, ink, 2.8 if step > _DENSE else 1.2))
                drawing.areas[series, group] = x - _REACH, y - _REACH, 2 * _REACH, 2 * _REACH
            if len(points) > 1:
                shapes.append(Line(points, ink, 1.8))
    shapes += markers
    shapes += axis_titles(x_title, y_title, (left, top, width - left, bottom - top), canvas.size, colours, measure)
    return drawing


def _named(groups: list[int], xs: list[float], names: tuple[str, ...], measure: Measure) -> list[int]:
    """Choose the groups whose names fit along the axis, as evenly as their places allow."""
    room, named = max(measure(names[group], False) for group in groups) + 2, groups[:1]
    for group in groups[1:]:
        if xs[group] - xs[named[-1]] >= room:
            named.append(group)
    return named
