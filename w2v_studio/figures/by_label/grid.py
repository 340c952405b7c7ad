"""A grid of shaded cells, with a row for each series and a column for each group."""

import numpy as np

from w2v_studio.analysis.groups.breakdown import Breakdown
from w2v_studio.figures.by_label.parts import Canvas, Drawing
from w2v_studio.figures.charts import axis_titles
from w2v_studio.figures.colours import ramp
from w2v_studio.figures.shapes import TEXT_HEIGHT, Box, Measure, Text, estimate_width, wrapped
from w2v_studio.runtime.translation import tr

_ROW, _MOST_ROW, _COLUMN, _AROUND = 24, 34, 42, 150  # pixels
_WIDEST_NAME = 320
_HEAD_LINES, _LONGEST_HEAD, _SHADES, _LINE = 3, 150, 20, 14


def grid_size(chart: Breakdown) -> tuple[float, float]:
    names = min(max(estimate_width(name, False) for name in chart.series.names), _WIDEST_NAME)
    return names + 24 + len(chart.groups) * _COLUMN, _AROUND + len(chart.series) * _ROW


def draw_grid(chart: Breakdown, canvas: Canvas) -> Drawing:
    (width, height), colours, measure, x_title, y_title = canvas
    values, _, _, totals = chart.estimates
    # Each theme has all the rows of a group behind it, so one line can give their number.
    names = [*chart.series.names, *([tr("Rows")] if chart.kind == "themes" else [])]
    indent = TEXT_HEIGHT + 2 if y_title else 0
    left = (
        indent
        + min(max(measure(name, False) for name in names), max(width * 0.3, width - len(chart.groups) * _COLUMN))
        + 4
    )
    column = min((width - left) / len(chart.groups), 130)
    drawing, is_small = Drawing(), chart.is_small
    heads = [name + (" *" if is_small[:, at].all() else "") for at, name in enumerate(chart.groups.names)]
    top = _draw_heads(drawing, heads, left, column, canvas)
    row = min((height - top - (TEXT_HEIGHT + 4 if x_title else 0)) / len(names), _MOST_ROW)

    shapes, stands_out = drawing.shapes, chart.stands_out
    for at, name in enumerate(names):
        lines = wrapped(name, left - indent - 4, measure, max(int((row + 2) // _LINE), 1))
        first = top + (at + 0.5) * row - (len(lines) * _LINE + 3) / 2
        ink = colours.text if at < len(chart.series) else colours.muted
        shapes += [Text((left - 4, first + n * _LINE), line, ink, align=1) for n, line in enumerate(lines)]
    shades = {
        sign: ramp((colours.surface, ink), 2 * _SHADES) for sign, ink in ((1, colours.accent), (-1, colours.asked))
    }
    fullest = np.nanmax(np.abs(values[~is_small]), initial=0) or np.nanmax(np.abs(values), initial=0) or 1
    for series, group in np.argwhere(totals).tolist():
        value, x, y = values[series, group], left + group * column, top + series * row
        shade = shades[1 if value >= 0 else -1][1 + round(min(abs(value) / fullest, 1) * _SHADES)]
        shapes.append(Box((x + 0.5, y + 0.5, column - 1, row - 1), shade, 0.45 if is_small[series, group] else 1, 2))
        text = f"{value:.0%}" if chart.is_share else chart.spell(value)
        text += "*" if is_small[series, group] and not is_small[:, group].all() else ""
        if _fits(text, column, measure):
            ink = colours.muted if is_small[series, group] or not value else colours.text
            middle = x + column / 2, y + (row - TEXT_HEIGHT) / 2
            shapes.append(Text(middle, text, ink, bool(stands_out[series, group]), align=0.5))
        drawing.areas[series, group] = x, y, column, row
    for group, total in enumerate(totals[0].tolist() if chart.kind == "themes" else ()):
        middle = left + (group + 0.5) * column, top + (len(names) - 0.5) * row - TEXT_HEIGHT / 2
        shapes += [Text(middle, f"{total:,}", colours.muted, align=0.5)] if _fits(f"{total:,}", column, measure) else []
    plot = left, top, column * len(chart.groups), row * len(names)
    shapes += axis_titles(x_title, y_title, plot, (width, top + plot[3] + TEXT_HEIGHT + 4), colours, measure)
    return drawing


def _fits(text: str, width: float, measure: Measure) -> bool:
    return measure(text, False) <= width + 8


def _draw_heads(drawing: Drawing, heads: list[str], left: float, column: float, canvas: Canvas) -> float:
    """Draw the columns' names, level if they all fit so and otherwise upright. Return the height that they take."""
    measure, ink = canvas.measure, canvas.colours.text
    level = [wrapped(head, column + 2, measure, _HEAD_LINES) for head in heads]
    if not any("…" in line for lines in level for line in lines):
        top = max(map(len, level)) * _LINE + 6
        for group, lines in enumerate(level):
            for at, line in enumerate(lines):
                pixel = left + (group + 0.5) * column, top - 5 - (len(lines) - at) * _LINE
                drawing.shapes.append(Text(pixel, line, ink, align=0.5))
        return top
    longest, most_lines = min(_LONGEST_HEAD, canvas.size[1] / 3), max(int(column // _LINE), 1)
    upright = [wrapped(head, longest, measure, most_lines) for head in heads]
    height = max(measure(line, False) for lines in upright for line in lines) + 2
    for group, lines in enumerate(upright):
        for at, line in enumerate(lines):
            x = left + (group + 0.5) * column + (at - len(lines) / 2) * _LINE - 2
            drawing.shapes.append(Text((x, height - 1), line, ink, upright=True))
    return height
