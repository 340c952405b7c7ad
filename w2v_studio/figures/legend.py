"""The legend in a map's top left corner."""

from functools import lru_cache

from w2v_studio.figures.colouring import Colouring
from w2v_studio.figures.colours import Colours
from w2v_studio.figures.shapes import (
    TEXT_HEIGHT,
    Box,
    Marker,
    Measure,
    Rectangle,
    Shape,
    Size,
    Text,
    elided,
    estimate_width,
)

_CORNER, _PADDING, _LINE = 8, 6, 18
_WIDTHS = (150, 280)


def legend_box(colouring: Colouring, size: Size) -> Rectangle:
    if not colouring.title:
        return 0, 0, 0, 0
    widest = min(max(size[0] * 0.29, _WIDTHS[0]), _WIDTHS[1] if colouring.names else 200)
    width = colouring.legend_width or min(widest, whole_width(colouring))
    lines = 1 + len(colouring.names) + (1.7 if colouring.ticks else 0)
    return _CORNER, _CORNER, width, lines * _LINE + 2 * _PADDING


def whole_width(colouring: Colouring) -> float:
    """Return the width at which a legend cuts nothing short."""
    groups = zip(colouring.names, colouring.sizes, strict=True)
    lines = [_width_of(name[:200]) + _width_of(f"{count:,}") + 14 for name, count in groups]
    return max(_width_of(colouring.title), *lines, 188 if colouring.ticks else 0) + 2 * _PADDING + 1


@lru_cache(1000)
def _width_of(text: str) -> float:
    return estimate_width(text, False)


def group_at(colouring: Colouring, size: Size, x: float, y: float) -> int | None:
    """Return the code of the group whose line of the legend holds this pixel."""
    left, top, width, _ = legend_box(colouring, size)
    code = int((y - top - _PADDING) // _LINE)
    return code if left <= x < left + width and 1 <= code <= len(colouring.names) else None


def draw_legend(colouring: Colouring, size: Size, measure: Measure, colours: Colours) -> list[Shape]:
    if not colouring.title:
        return []
    left, top, width, _ = box = legend_box(colouring, size)
    left, top, width = left + _PADDING, top + _PADDING, width - 2 * _PADDING
    drawn: list[Shape] = [
        Box(box, colours.window, 0.93, 6),
        Text((left, top), elided(colouring.title, width, measure), colours.muted),
    ]
    has_counts = width > 220 or box[2] >= whole_width(colouring)
    for code, (name, count) in enumerate(zip(colouring.names, colouring.sizes, strict=True), 1):
        y, number = top + code * _LINE, f"{count:,}" if has_counts else ""
        room = width - measure(number, False) if number else width
        drawn += [
            Marker((left + 7, y + TEXT_HEIGHT / 2), colouring.palette[code], colours.window, 5.5),
            Text((left + 13, y), elided(name[:200], room - 13, measure), colours.text),
            Text((left + room, y), number, colours.muted),
        ]
    if colouring.ticks:
        steps = colouring.palette[1:]
        step = (width - 6) / len(steps)
        drawn += [Box((left + 3 + at * step, top + _LINE + 2, step + 0.6, 9), each) for at, each in enumerate(steps)]
        for at, tick in enumerate(colouring.ticks):
            x = left + (width - measure(tick, False)) * at / (len(colouring.ticks) - 1)
            drawn.append(Text((x, top + _LINE + 13), tick, colours.text))
    return drawn
