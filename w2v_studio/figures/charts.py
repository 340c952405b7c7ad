"""Curves and bars, as shapes."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_studio.figures.colours import LIGHT, Colours
from w2v_studio.figures.picture import Lettering, Picture
from w2v_studio.figures.shapes import (
    TEXT_HEIGHT,
    Box,
    Line,
    Measure,
    Rectangle,
    Shape,
    Size,
    Text,
    elided,
    estimate_width,
)

Values = NDArray[Any]
_EDGE = 12


@dataclass(frozen=True, eq=False)
class Chart:
    series: Mapping[str, tuple[Values, Values]]  # a legend names them, unless the only one has no name
    x_title: str = ""
    is_logarithmic: bool = False  # both axes
    x_end: float = 0  # the axis reaches at least so far
    y_title: str = ""


@dataclass(frozen=True, eq=False)
class Bars:
    values: Mapping[str, float]
    spell: Callable[[float], str]


def draw_chart(chart: Chart, colours: Colours, size: Size, measure: Measure) -> list[Shape]:
    with np.errstate(divide="ignore"):
        lines = [np.log10(each) if chart.is_logarithmic else np.array(each) for each in chart.series.values()]
    lines = [line[:, np.isfinite(line).all(axis=0)] for line in lines]
    every = np.hstack([np.empty((2, 0)), *lines])
    if not every.size:
        return []
    low = np.array([min(every[0].min(), 0), every[1].min()])
    high = np.maximum(every.max(axis=1), np.maximum(low + 1e-6, (chart.x_end, -np.inf)))
    across, up = (ticks(low[axis], high[axis], size[axis] / (90, 45)[axis], chart.is_logarithmic) for axis in (0, 1))
    left = max((measure(text, False) for text in up.values()), default=0) + 4 + (TEXT_HEIGHT if chart.y_title else 0)
    inks = {name: ink for name, ink in zip(chart.series, colours.lines, strict=False) if name}
    drawn, top = draw_key(inks, colours, left, size[0], measure)
    bottom = size[1] - TEXT_HEIGHT * (2 if chart.x_title else 1) - 6

    def pixel(x: float, y: float) -> tuple[float, float]:
        right, above = (np.array([x, y]) - low) / (high - low)
        return left + right * (size[0] - left - 2 * _EDGE), bottom - above * (bottom - top)

    for tick, text in up.items():
        level = pixel(0, tick)[1]
        drawn.append(Line([(left, level), (size[0] - 2 * _EDGE, level)], colours.border))
        drawn.append(Text((left - 2, level - TEXT_HEIGHT / 2), text, colours.muted, align=1))
    drawn += [Text((pixel(at, 0)[0], bottom + 4), text, colours.muted, align=0.5) for at, text in across.items()]
    drawn += axis_titles(
        chart.x_title, chart.y_title, (left, top, size[0] - left, bottom - top), size, colours, measure
    )
    return drawn + [
        Line(list(map(pixel, *line, strict=True)), ink, 2) for line, ink in zip(lines, colours.lines, strict=False)
    ]


def draw_bars(bars: Bars, colours: Colours, size: Size, measure: Measure) -> list[Shape]:
    """Draw each bar under its name or, where height is short, beside it."""
    values = {name: value if math.isfinite(value) else 0.0 for name, value in bars.values.items()}
    pitch, texts = min(size[1] / len(values), 84), [bars.spell(value) for value in bars.values.values()]
    is_stacked = pitch >= 40
    left = 3 if is_stacked else min(max(measure(name, False) for name in values), size[0] * 0.45) + 4
    room = max(size[0] - left - max(measure(text, True) for text in texts) - 8, 1)
    name_height, name_gap = (TEXT_HEIGHT + 2, 2) if is_stacked else (0, 0)
    thickness = min(pitch - 4 - name_height - name_gap - pitch / 8, 44)
    drawn: list[Shape] = []
    for number, ((name, value), text) in enumerate(zip(values.items(), texts, strict=True)):
        top, length = (
            number * pitch + name_height,
            room * max(value, 0) / (max(values.values()) or 1),
        )
        middle = top + (thickness - TEXT_HEIGHT) / 2
        drawn += [
            Text(
                (0, number * pitch if is_stacked else middle),
                elided(name, size[0] if is_stacked else left, measure),
                colours.text,
            ),
            Box(
                (left, top, max(length, 1.5), thickness),
                colours.lines[number] if len(values) < 4 else colours.accent,
                1,
                2,
            ),
            Text((left + length + 4, middle), text, colours.text, True),
        ]
    return drawn


def chart_picture(chart: Chart, title: str, size: Size) -> Picture:
    def draw(inner: Size, lettering: Lettering) -> list[Shape]:
        labels = lettering.labels or {name: name for name in chart.series}
        series = {labels.get(name, ""): line for name, line in chart.series.items() if name in labels or not name}
        lettered = replace(chart, series=series, x_title=lettering.x_title, y_title=lettering.y_title)
        return draw_chart(lettered, LIGHT, inner, estimate_width)

    return Picture(draw, Lettering(title, chart.x_title, chart.y_title), size, list(filter(None, chart.series)))


def axis_titles(across: str, up: str, plot: Rectangle, size: Size, colours: Colours, measure: Measure) -> list[Shape]:
    """Draw the names of the two axes at the bottom and left edges, each in the middle of the plot if it fits there."""
    left, top, width, height = plot
    across, up = elided(across, size[0], measure), elided(up, size[1], measure)
    half_across, half_up = measure(across, False) / 2, measure(up, False) / 2
    x = max(min(left + width / 2, size[0] - half_across), half_across)
    y = max(min(top + height / 2, size[1] - half_up), half_up)
    titles = (
        Text((x, size[1] - TEXT_HEIGHT), across, colours.text, align=0.5),
        Text((0, y), up, colours.text, upright=True, align=0.5),
    )
    return [title for title in titles if title.text]


def draw_key(
    inks: Mapping[str, str], colours: Colours, left: float, width: float, measure: Measure, title: str = ""
) -> tuple[list[Shape], float]:
    """Draw the legend above a plot, in as many lines as it takes. Return its shapes, and where the plot starts."""
    drawn, x, y = list[Shape](), left, 0.0
    if title:
        name = elided(f"{title}:", (width - left) / 2, measure)
        drawn, x = [Text((x, y), name, colours.muted)], x + measure(name, False) + 4
    for whole, ink in inks.items():
        name = elided(whole, width - left - 18, measure)
        if x > left and x + 18 + measure(name, False) > width:
            x, y = left, y + TEXT_HEIGHT
        drawn += [Box((x, y + 6, 14, 6), ink, 1, 2), Text((x + 16, y), name, colours.text)]
        x += 28 + measure(name, False)
    return drawn, y + (TEXT_HEIGHT if inks else 0) + _EDGE


def ticks(low: float, high: float, most: float, is_logarithmic: bool = False) -> dict[float, str]:
    """Return about so many round numbers between two others, each with its spelling."""
    rough = max((high - low) / max(most, 3), 1 if is_logarithmic else 0)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    places = (number * step for number in range(math.ceil(low / step), math.floor(high / step) + 1))
    return {tick: f"{10**tick if is_logarithmic else tick:z,.6f}".rstrip("0").rstrip(".") for tick in places}


def histogram(cosines: NDArray[np.float32]) -> tuple[Values, Values]:
    """Return a histogram as the corners of its steps."""
    edges = np.linspace(-1, 1, 81)
    return edges.repeat(2)[1:-1], np.histogram(np.clip(cosines, -1, 1), edges)[0].repeat(2)
