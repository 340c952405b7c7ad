"""The writing on a map of documents: the names of the themes and of their parts, and the text under the pointer."""

import numpy as np

from w2v_studio.figures.colours import Colours
from w2v_studio.figures.labels import GAP, place_labels
from w2v_studio.figures.legend import legend_box
from w2v_studio.figures.scene import View
from w2v_studio.figures.shapes import TEXT_HEIGHT, Box, Marker, Measure, Pixel, Shape, Size, Text, elided, wrapped

_FINE_FROM = 0.7  # parts are named once less than this share of the points is in sight
_WIDEST = 170  # pixels
_HOVER_WIDTH, _HOVER_LINES, _PADDING = 330, 6, 5


def draw_regions(view: View, measure: Measure, colours: Colours) -> list[Shape]:
    is_zoomed = len(view.shown) < _FINE_FROM * len(view.scene.points)
    regions = sorted(view.scene.regions or (), key=lambda region: region.is_fine)
    regions = [region for region in regions if is_zoomed or not region.is_fine]
    if not regions:
        return []
    names = [_fitted(region.name, measure, not region.is_fine) for region in regions]
    widths = np.array([measure(name, not region.is_fine) for name, region in zip(names, regions, strict=True)])
    pixels = view.camera.pixels(np.array([(region.x, region.y) for region in regions]), view.size)
    # A label stands right of its point, so the point is moved left to centre it.
    is_in_sight = (pixels[:, 0] >= 0) & (pixels[:, 0] < view.size[0])
    centred = np.minimum(pixels[:, 0] - widths / 2, view.size[0] - widths - 1) - GAP
    pixels[:, 0] = np.where(is_in_sight, np.maximum(centred, 0), -1)
    themes, clear = sum(not region.is_fine for region in regions), [legend_box(view.scene.colouring, view.size)]
    placed = place_labels(pixels, widths.__getitem__, TEXT_HEIGHT, view.size, themes, 4, clear, may_change_sides=False)
    return [
        Text((pixels[at, 0] + dx, pixels[at, 1] + dy), names[at], colours.text, not regions[at].is_fine, 0.78)
        for at, dx, dy in placed
    ]


def _fitted(name: str, measure: Measure, bold: bool) -> str:
    """Shorten a name by its last terms, and only then by its last letters."""
    while measure(name, bold) > _WIDEST and ", " in name:
        name = name.rpartition(", ")[0]
    return elided(name, _WIDEST, measure, bold)


def draw_hovered_text(text: str, pixel: Pixel, size: Size, measure: Measure, colours: Colours) -> list[Shape]:
    """Draw a document's text in a box beside its dot."""
    lines = wrapped(text, min(_HOVER_WIDTH, size[0] - 4 * _PADDING), measure, _HOVER_LINES) or [""]
    width, height = max(measure(line, False) for line in lines) + 2 * _PADDING, len(lines) * TEXT_HEIGHT + 2 * _PADDING
    left = max(min(pixel[0] + 8, size[0] - width - 2), 2)
    top = pixel[1] + 10 if pixel[1] + 10 + height < size[1] else pixel[1] - 10 - height
    return [
        Marker(pixel, colours.text, colours.surface),
        Box((left - 1, top - 1, width + 2, height + 2), colours.border, 1, 6),
        Box((left, top, width, height), colours.surface, 1, 5),
        *(
            Text((left + _PADDING, top + _PADDING + at * TEXT_HEIGHT), line, colours.text)
            for at, line in enumerate(lines)
        ),
    ]
