"""A table of numbers, each shaded by its size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from w2v_studio.figures.colours import Colours, ramp
from w2v_studio.figures.shapes import TEXT_HEIGHT, Box, Measure, Shape, Size, Text, elided

_STEPS, _WIDEST_NAME, _TALLEST_ROW = 21, 90, 34


@dataclass(frozen=True, eq=False)
class NumberGrid:
    rows: Sequence[str]
    columns: Sequence[str]
    values: NDArray[np.floating]  # none is negative
    spell: Callable[[float], str]


def draw_number_grid(grid: NumberGrid, colours: Colours, size: Size, measure: Measure) -> list[Shape]:
    """Draw as many of the columns as have room for their numbers. Each row is shaded up to its own greatest."""
    names, titles = ([elided(each, _WIDEST_NAME, measure) for each in side] for side in (grid.rows, grid.columns))
    left = max(measure(name, False) for name in names) + 2
    needed = max(measure(grid.spell(value), False) for value in grid.values.ravel().tolist()) - 2
    titles = titles[: max(int((size[0] - left) // needed), 1)]
    width = (size[0] - left) / len(titles)
    is_upright = any(measure(title, False) > width + 4 for title in titles)
    top = max(measure(title, False) for title in titles) if is_upright else TEXT_HEIGHT + 2
    height, shades = (
        min((size[1] - top) / len(names), _TALLEST_ROW),
        ramp((colours.window, *colours.rising[1:]), _STEPS),
    )
    drawn: list[Shape] = []
    for column, title in enumerate(titles):
        middle = left + (column + 0.5) * width
        if is_upright:
            drawn.append(Text((middle - TEXT_HEIGHT / 2, top), title, colours.text, upright=True))
        else:
            drawn.append(Text((middle, 0), title, colours.text, align=0.5))
    for row, name in enumerate(names):
        y, level = top + row * height, top + row * height + (height - TEXT_HEIGHT) / 2
        drawn.append(Text((left - 2, level), name, colours.text, align=1))
        for column, value in enumerate(grid.values[row, : len(titles)].tolist()):
            share, x = value / (float(grid.values[row].max()) or 1), left + column * width
            ink = colours.surface if share > 0.45 else colours.text
            drawn.append(Box((x, y, width - 1, height - 1), shades[round(share * (_STEPS - 1))]))
            drawn.append(Text((x + width / 2, level), grid.spell(value), ink, align=0.5))
    return drawn
