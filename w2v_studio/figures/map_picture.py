"""A view of a map as shapes: its density, dots, lines and labels."""

import math
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.figures.colours import LIGHT, Colours, channels
from w2v_studio.figures.document_labels import draw_regions
from w2v_studio.figures.labels import GAP, Placed, place_labels, without_collisions
from w2v_studio.figures.legend import draw_legend, legend_box, whole_width
from w2v_studio.figures.picture import Lettering, Picture
from w2v_studio.figures.scene import Camera, Scene, View
from w2v_studio.figures.shapes import (
    TEXT_HEIGHT,
    Dots,
    Image,
    Line,
    Marker,
    Measure,
    Rectangle,
    Shape,
    Size,
    Text,
    elided,
    estimate_width,
)

MOST_DOTS = 15_000  # a view of more points is drawn as density
_DOTS_OVER_DENSITY = 1000
_SIZE_RANKS = (100, 300, 1000, 3000)  # among the points in view; each band has its diameter
_FADED = 0.16
_LONGEST_LABEL = 28
_LABEL_CELL = 14  # pixels; only the first point in each such square tries for a label


class Label(NamedTuple):
    word: str
    point: int  # of the scene; mark n is -1 - n
    dx: float  # from the point to the label's top left corner
    dy: float
    width: float


def shortened(word: str) -> str:
    return word if len(word) <= _LONGEST_LABEL else word[: _LONGEST_LABEL - 1] + "…"


def choose_labels(view: View, measure: Measure) -> list[Label]:
    """Choose the labels that fit: marks first, then emphasised points, then the rest by importance."""
    scene, marks = view.scene, len(view.scene.marks)
    if scene.regions is not None:
        return []
    chosen = scene.chosen_labels
    tried = _one_a_cell(view, np.flatnonzero(view.shown % 2 == 0) if scene.paired else None)
    if chosen is not None:
        tried = np.flatnonzero([scene.word(point) in chosen for point in view.shown.tolist()])
    elif view.emphasised is not None:
        first = _one_a_cell(view, view.emphasised)
        tried = np.concatenate([first, tried[~np.isin(tried, first)]])
    tried = tried[~np.isin(view.shown[tried], [mark.place for mark in scene.marks if isinstance(mark.place, int)])]
    points = [*range(-1, -1 - marks, -1), *view.shown[tried].tolist()]

    def word(at: int) -> str:
        own = scene.marks[at].word if at < marks else scene.word(points[at])
        return chosen.get(own, own) if chosen else own

    def width(at: int) -> float:
        return measure(shortened(word(at)), at < marks)

    pixels = np.concatenate([view.camera.pixels(scene.marked_points, view.size), view.pixels[tried]])
    kept_clear = [legend_box(scene.colouring, view.size), *(box for _, box in _axis_titles(view, measure))]
    placed = place_labels(pixels, width, TEXT_HEIGHT, view.size, len(points) if chosen else marks, 10, kept_clear)
    return [Label(word(at), points[at], dx, dy, width(at)) for at, dx, dy in placed]


def label_pixels(view: View, labels: list[Label]) -> NDArray[np.float64]:
    """Return the pixels of the labels' points."""
    points = np.array([label.point for label in labels], np.intp)
    places = view.scene.points[np.maximum(points, 0)]
    places[points < 0] = view.scene.marked_points[-1 - points[points < 0]]
    return view.camera.pixels(places, view.size)


def draw_map(view: View, labels: list[Label], measure: Measure, colours: Colours) -> list[Shape]:
    """Draw a map. Its labels may have been chosen for where the points are going."""
    return [
        *_axes(view, colours),
        *_pair_lines(view, colours),
        *_cloud(view),
        *_lines(view, colours),
        *_labels(view, labels, colours),
        *_markers(view, colours),
        *draw_regions(view, measure, colours),
        *(text._replace(colour=colours.muted) for text, _ in _axis_titles(view, measure)),
        *draw_legend(view.scene.colouring, view.size, measure, colours),
    ]


def map_picture(
    scene: Scene, size: Size, camera: Camera | None = None, colours: Colours = LIGHT, title: str = ""
) -> Picture:
    """Make a picture of a map: of all of it, or of what a camera sees in a pane of this size."""

    def draw(inner: Size, lettering: Lettering) -> list[Shape]:
        lettered = _lettered(scene, inner, lettering)
        scale = min(inner[0] / size[0], inner[1] / size[1])
        view = View(
            lettered, camera._replace(zoom=camera.zoom * scale) if camera else Camera.fitting(lettered, inner), inner
        )
        return draw_map(view, choose_labels(view, estimate_width), estimate_width, colours)

    across, up = scene.titles or ("", "")
    names = [region.name for region in scene.regions or () if not region.is_fine]
    words = cache(lambda: set(map(scene.word, range(len(scene.points)))))
    has_word = (lambda word: word in words()) if scene.regions is None else None
    return Picture(draw, Lettering(title, across, up, scene.caption), size, names, has_word)


def map_svg(scene: Scene, size: Size) -> str:
    return map_picture(scene, size).svg()


def _lettered(scene: Scene, size: Size, lettering: Lettering) -> Scene:
    """Give a scene its whole legend, and the axis titles and labels that were chosen."""
    width = min(whole_width(scene.colouring, estimate_width), size[0] * 0.6)
    titles = (lettering.x_title, lettering.y_title) if lettering.x_title or lettering.y_title else ()
    scene, labels = (
        replace(scene, colouring=replace(scene.colouring, legend_width=width), titles=titles),
        lettering.labels,
    )
    if labels is None:
        return scene
    if scene.regions is None:
        return replace(scene, chosen_labels=labels)
    return replace(
        scene, regions=[each._replace(name=labels[each.name]) for each in scene.regions if each.name in labels]
    )


def _one_a_cell(view: View, among: NDArray[np.intp] | None) -> NDArray[np.intp]:
    """Keep one point in each cell of a grid.

    The cells move with the map, so the same words keep their labels while it is dragged.
    """
    from w2v_studio.figures.kernels.points import first_in_cells

    firsts = np.full([int(length) // _LABEL_CELL + 3 for length in view.size[::-1]], -1, np.int32)
    shift = (-view.origin % _LABEL_CELL).astype(np.float32)
    first_in_cells(view.pixels if among is None else view.pixels.take(among, 0), shift, float(_LABEL_CELL), firsts)
    found = np.sort(firsts[firsts >= 0]).astype(np.intp)
    return found if among is None else among[found]


def _cloud(view: View) -> list[Shape]:
    codes, chosen = view.scene.colouring.for_first(len(view.scene.points)), view.emphasised
    if chosen is None:
        return _layer(view, view.shown, view.pixels, codes, 0.55 if view.scene.marks else 0.8)
    faded = _layer(view, view.shown, view.pixels, codes, _FADED)
    return faded + _layer(view, view.shown[chosen], view.pixels.take(chosen, 0), codes, 0.95)


def _layer(
    view: View, shown: NDArray[np.int32], pixels: NDArray[np.float32], codes: NDArray[np.uint8], opacity: float
) -> list[Shape]:
    from w2v_studio.figures.kernels.points import heap_up, shade

    palette, drawn = view.scene.colouring.palette, list[Shape]()
    if len(shown) > MOST_DOTS:
        cell = 2.0 if view.size[0] * view.size[1] < 1.2e6 else 3.0
        rows, columns = (int(length / cell) + 1 for length in view.size[::-1])
        sums, image = np.zeros((rows + 2, columns + 2, 4), np.float32), np.zeros((rows, columns, 4), np.uint8)
        heap_up(pixels, shown, codes, np.array([(*channels(each), 1) for each in palette], np.float32), cell, sums)
        shade(sums, max(float(sums[::3, ::3, 3].max()) / 2, 3.0), np.empty(sums[0].size, np.float32), image)
        drawn.append(Image(image, cell, min(opacity * 1.25, 1)))
        shown, pixels = shown[:_DOTS_OVER_DENSITY], pixels[:_DOTS_OVER_DENSITY]
    ranks = np.arange(len(shown)) if view.scene.regions is None else np.full(len(shown), len(view.shown))
    sizes = np.searchsorted(_SIZE_RANKS, ranks, "right")  # documents are all of one size, which is less for more
    sizes = np.minimum(sizes + len(drawn), len(_SIZE_RANKS))
    return [*drawn, Dots(pixels, codes[shown], palette, sizes, opacity)]


def _role_colours(scene: Scene, colours: Colours) -> list[str]:
    return [
        {"asked": colours.asked, "found": colours.accent, "pinned": colours.text}[mark.role] for mark in scene.marks
    ]


def _pair_lines(view: View, colours: Colours) -> list[Shape]:
    scene = view.scene
    if not scene.paired:
        return []
    pairs: list[Any] = view.camera.pixels(scene.points, view.size).reshape(-1, 2, 2).tolist()
    marked = zip(scene.marks, _role_colours(scene, colours), strict=True)
    return [
        *(Line(pair, colours.muted, 1, 0.12 if scene.marks else 0.3) for pair in pairs),
        *(Line(pairs[mark.place // 2], colour, 1.6) for mark, colour in marked if isinstance(mark.place, int)),
    ]


def _lines(view: View, colours: Colours) -> list[Shape]:
    """Draw trails, and a line from a word to each of its true neighbours, wherever the layout put them."""
    scene, lines = view.scene, list[Shape]()
    for trail in scene.trails:
        pixels = view.camera.pixels(trail, view.size).tolist()
        lines += [Line(pixels, colours.text, 1.4, 0.6), Marker(pixels[0], colours.surface, colours.text, 2.5)]
    roles, pixels = [mark.role for mark in scene.marks], view.camera.pixels(scene.marked_points, view.size).tolist()
    if roles.count("asked") == 1 and not scene.paired:
        word = pixels[roles.index("asked")]
        lines += [
            Line([word, end], colours.accent, 1.2, 0.75)
            for end, role in zip(pixels, roles, strict=True)
            if role == "found"
        ]
    return lines


def _labels(view: View, labels: list[Label], colours: Colours) -> list[Shape]:
    scene, pixels, drawn = view.scene, label_pixels(view, labels), list[Shape]()
    by_role, spots = _role_colours(scene, colours), pixels.tolist()
    placed = [Placed(at, label.dx, label.dy) for at, label in enumerate(labels)]
    for at, dx, dy in reversed(without_collisions(placed, pixels, [label.width for label in labels], TEXT_HEIGHT)):
        (x, y), (word, point, *_) = spots[at], labels[at]
        if point < 0:
            colour = by_role[-1 - point]
            leader = Line([(x, y), (x + math.copysign(GAP + 2, dx), y + dy + TEXT_HEIGHT / 2)], colour, 0.8, 0.5, True)
            drawn += [leader, Text((x + dx, y + dy), shortened(word), colour, True, 0.92)]
        else:
            is_faded = scene.emphasis is not None and not scene.emphasis[point]
            colour, ground = (colours.blank, 0.0) if is_faded else (colours.text, 0.72)
            drawn.append(Text((x + dx, y + dy), shortened(word), colour, False, ground))
            if scene.chosen_labels:  # among unlabelled dots, it must be plain which one is meant
                drawn.append(Marker((x, y), colours.text, colours.surface, 3.2))
    return drawn


def _markers(view: View, colours: Colours) -> list[Shape]:
    pixels = view.camera.pixels(view.scene.marked_points, view.size).tolist()
    marked = zip(pixels, _role_colours(view.scene, colours), strict=True)
    return [Marker(pixel, colour, colours.surface) for pixel, colour in reversed(list(marked))]


def _axes(view: View, colours: Colours) -> list[Shape]:
    (x, y), (width, height) = view.origin.tolist(), view.size
    ends = [[(0, y), (width, y)], [(x, 0), (x, height)]] if view.scene.titles else []
    return [Line(pair, colours.border) for pair in ends]


def _axis_titles(view: View, measure: Measure) -> list[tuple[Text, Rectangle]]:
    if not view.scene.titles:
        return []
    width, height = view.size
    across, up = (
        title and f"{elided(title, room - 60, measure)} →"
        for title, room in zip(view.scene.titles, view.size, strict=True)
    )
    left, bottom = width - measure(across, False) - 24, measure(up, False) + 6
    return [
        (Text((left, height - TEXT_HEIGHT - 2), across, "", False, 0.9), (left, height - 20, width - left, 20)),
        (Text((width - TEXT_HEIGHT - 4, bottom), up, "", False, 0.9, True), (width - 22, 0, 22, bottom)),
    ]
