"""An analogy as two arrows."""

import numpy as np

from w2v_studio.analysis.analogy import Parallelogram
from w2v_studio.figures.colours import Colours
from w2v_studio.figures.labels import place_labels
from w2v_studio.figures.shapes import TEXT_HEIGHT, Line, Marker, Measure, Shape, Size, Text, elided

_MARGINS = (64, 16)


def draw_parallelogram(found: Parallelogram, colours: Colours, size: Size, measure: Measure) -> list[Shape]:
    low, high = found.points.min(axis=0), found.points.max(axis=0)
    zoom = (np.subtract(size, np.multiply(_MARGINS, 2)) / np.maximum(high - low, 1e-6)).min()
    pixels = (found.points - (low + high) / 2) * (zoom, -zoom) + np.divide(size, 2)
    a, b, c, answer, target = pixels.tolist()
    names = [*(elided(word, 110, measure, True) for word in found.words), "the sum"]
    inks = [colours.asked] * 3 + [colours.accent, colours.muted]
    placed = place_labels(pixels, lambda at: measure(names[at], at < 4), TEXT_HEIGHT, size, len(names))
    return [
        Line([a, c, target, b], colours.muted, 1, 0.7, dashed=True),
        *_arrow(a, b, colours.asked),
        *_arrow(c, answer, colours.accent),
        *(Text(tuple(pixels[at] + (dx, dy)), names[at], inks[at], at < 4, 0.8) for at, dx, dy in placed),
        Marker(target, colours.surface, colours.muted, 3.5),
        *(Marker(pixel, ink, colours.surface) for pixel, ink in zip((a, b, c, answer), inks, strict=False)),
    ]


def _arrow(start: list[float], end: list[float], colour: str) -> list[Shape]:
    tail, head = complex(*start), complex(*end)
    along = (head - tail) / (abs(head - tail) or 1)
    tip = head - 6 * along
    strokes = [(tail, tip), (tip - along * (8 + 4j), tip, tip - along * (8 - 4j))]
    return [Line([(point.real, point.imag) for point in stroke], colour, 1.6) for stroke in strokes]
