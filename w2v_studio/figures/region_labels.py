"""The names of a map's themes or clusters and of their parts, and the text of the row under the pointer."""

import numpy as np

from w2v_studio.figures.colours import Colours
from w2v_studio.figures.labels import GAP, place_labels
from w2v_studio.figures.legend import legend_box
from w2v_studio.figures.scene import View
from w2v_studio.figures.shapes import (
    TEXT_HEIGHT,
    Box,
    Marker,
    Measure,
    Pixel,
    Rectangle,
    Shape,
    Size,
    Text,
    elided,
    wrapped,
)

_FINER_FROM = (0.7, 0.15)  # each further level is named once less than this share of the points is in sight
_WIDEST = 170  # pixels
_HOVER_WIDTH, _HOVER_LINES, _PADDING = 330, 6, 5


def region_names(view: View, measure: Measure) -> list[tuple[Text, Rectangle]]:
    """Place the names that suit the zoom. They come without a colour, and each with the box that it takes."""
    scene = view.scene
    level = sum(len(view.shown) < share * len(scene.points) for share in _FINER_FROM)
    level = min(level, max((region.level for region in scene.regions), default=0))
    first = level if scene.word else 0  # among labels, the names of one level are enough
    regions = sorted((each for each in scene.regions if first <= each.level <= level), key=lambda each: each.level)
    if not regions or (scene.word and scene.marks):  # a query's own words matter more
        return []
    are_bold = [region.level == first for region in regions]
    names = [_fitted(region.name, measure, bold) for region, bold in zip(regions, are_bold, strict=True)]
    widths = np.array(list(map(measure, names, are_bold, strict=True)))
    pixels = view.camera.pixels(np.array([region.place for region in regions], np.float32), view.size)
    # A label stands right of its point, so the point is moved left to centre it.
    is_in_sight = (pixels[:, 0] >= 0) & (pixels[:, 0] < view.size[0])
    centred = np.minimum(pixels[:, 0] - widths / 2, view.size[0] - widths - 1) - GAP
    pixels[:, 0] = np.where(is_in_sight, np.maximum(centred, 0), -1)
    insistent, clear = 0 if scene.word else sum(are_bold), [legend_box(scene.colouring, view.size)]
    placed = place_labels(pixels, widths.__getitem__, TEXT_HEIGHT, view.size, insistent, 4, clear, False)
    corners = [(at, (pixels[at, 0] + dx, pixels[at, 1] + dy)) for at, dx, dy in placed]
    return [
        (Text(corner, names[at], "", are_bold[at], 0.82), (*corner, widths[at], TEXT_HEIGHT)) for at, corner in corners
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
