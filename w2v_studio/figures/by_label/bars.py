"""Bars that lie on their side, so that long names can be read, each with its interval and its count."""

import numpy as np

from w2v_studio.analysis.groups.breakdown import Breakdown
from w2v_studio.figures.by_label.parts import Canvas, Drawing, ValueAxis, inks_of, key_of
from w2v_studio.figures.charts import axis_titles, draw_key
from w2v_studio.figures.shapes import TEXT_HEIGHT, Box, Line, Text, wrapped
from w2v_studio.runtime.translation import tr

_BAR, _GAP, _MOST_PITCH, _AROUND = 17, 9, 30, 90  # pixels
_NARROW = 500  # as a figure of one column is


def bars_height(chart: Breakdown) -> float:
    return _AROUND + len(chart.groups) * (len(chart.series) * _BAR + _GAP)


def draw_bars(chart: Breakdown, canvas: Canvas) -> Drawing:
    (width, height), colours, measure, x_title, y_title = canvas
    indent, is_narrow = TEXT_HEIGHT + 2 if y_title else 0, width < _NARROW
    longest = max(measure(name, False) for name in chart.groups.names)
    left = indent + min(longest, width * (0.48 if is_narrow else 0.38)) + 4
    shapes, top = draw_key(
        key_of(chart, colours), colours, 0 if is_narrow else left, width, measure, chart.series.label
    )
    spare = height - top - TEXT_HEIGHT * (2 if x_title else 1) - 6
    pitch = min(spare / len(chart.groups), len(chart.series) * _MOST_PITCH + _GAP)
    bottom, thickness = top + pitch * len(chart.groups), (pitch - min(_GAP, pitch / 4)) / len(chart.series)
    cells = [(series, group) for series, group in np.argwhere(chart.estimates.totals).tolist()]
    notes = {cell: _note(chart, *cell, is_narrow) for cell in cells} if thickness >= TEXT_HEIGHT - 5 else {}
    right = max(width - max((measure(note, False) for note in notes.values()), default=8) - 6, left + 20)
    axis, drawing, inks = ValueAxis.of(chart, (right - left) / 70), Drawing(shapes), inks_of(chart, colours)

    def x_of(value: float) -> float:
        return left + axis.fraction(value) * (right - left)

    for tick, text in axis.ticks.items():
        shapes.append(Line([(x_of(tick), top), (x_of(tick), bottom)], colours.border if tick else colours.muted))
        shapes.append(Text((x_of(tick), bottom + 3), text, colours.muted, align=0.5))
    for group, name in enumerate(chart.groups.names):
        lines = wrapped(name, left - indent - 4, measure, max(int(pitch // (TEXT_HEIGHT - 3)), 1))
        first = top + (group + 0.5) * pitch - (len(lines) * (TEXT_HEIGHT - 3) + 3) / 2
        shapes += [
            Text((left - 4, first + at * (TEXT_HEIGHT - 3)), line, colours.text, align=1)
            for at, line in enumerate(lines)
        ]

    is_small = chart.is_small
    for series, group in cells:
        value, low, high, _ = (each[series, group] for each in chart.estimates)
        middle = top + (group + 0.5) * pitch + (series + 0.5 - len(chart.series) / 2) * thickness
        start, stop = sorted((x_of(0), x_of(value)))
        bar = start, middle - thickness / 2 + 1, max(stop - start, 1), max(thickness - 2, 1)
        shapes.append(Box(bar, inks[series], 0.3 if is_small[series, group] else 0.8, 1.5))
        if not np.isnan(low):
            shapes.append(Line([(x_of(low), middle), (x_of(high), middle)], colours.text, 1.2, 0.85))
        if notes:
            shapes.append(Text((right + 6, middle - TEXT_HEIGHT / 2), notes[series, group], colours.muted))
        drawing.areas[series, group] = indent, middle - thickness / 2, width - indent, thickness
    plot = left, top, right - left, bottom - top
    shapes += axis_titles(x_title, y_title, plot, (width, height - (top + spare - bottom)), colours, measure)
    return drawing


def _note(chart: Breakdown, series: int, group: int, is_short: bool) -> str:
    value, _, _, total = (each[series, group] for each in chart.estimates)
    shown, mark = chart.spell(value), " *" if total < chart.small_below else ""
    if is_short:  # the axis tells the value
        return (f"{round(value * total):,}/{total:,}" if chart.is_share else f"n = {total:,}") + mark
    if chart.is_share:
        return tr("{share} ({count:,} of {total:,})", share=shown, count=round(value * total), total=total) + mark
    return tr("{mean} ({total:,} rows)", mean=shown, total=total) + mark
