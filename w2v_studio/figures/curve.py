"""A curve with its axes, for a page that has no plotting library."""

import math

import numpy as np
from numpy.typing import NDArray

from w2v_studio.figures.colours import LIGHT
from w2v_studio.figures.shapes import TEXT_HEIGHT, Line, Shape, Size, Text, estimate_width
from w2v_studio.figures.svg import as_svg

_LEFT, _EDGE, _BOTTOM = 52, 14, 26


def curve_svg(x: NDArray[np.float64], y: NDArray[np.float64], size: Size) -> str:
    """The x axis starts at zero."""
    low, right = float(y.min()), float(x.max()) or 1
    high = max(float(y.max()), low + 1e-9)

    def pixel(across: float, up: float) -> tuple[float, float]:
        width, height = size[0] - _LEFT - _EDGE, size[1] - _BOTTOM - _EDGE
        return _LEFT + across / right * width, _EDGE + (high - up) / (high - low) * height

    drawn: list[Shape] = []
    for tick in _ticks(low, high):
        (left, level), text = pixel(0, tick), f"{tick:.6g}"
        place = left - estimate_width(text, False) - 2, level - TEXT_HEIGHT / 2
        drawn += [Line([(left, level), pixel(right, tick)], LIGHT.border), Text(place, text, LIGHT.muted)]
    for tick in _ticks(0, right):
        (middle, base), text = pixel(tick, low), f"{tick:.6g}"
        drawn.append(Text((middle - estimate_width(text, False) / 2, base + 6), text, LIGHT.muted))
    drawn.append(Line(list(map(pixel, x.tolist(), y.tolist())), LIGHT.accent, 1.8))
    return as_svg(drawn, size, LIGHT.surface, estimate_width)


def _ticks(low: float, high: float) -> list[float]:
    rough = (high - low) / 6
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [number * step for number in range(math.ceil(low / step), math.floor(high / step) + 1)]
