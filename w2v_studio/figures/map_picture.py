"""A view of a map as shapes: its density, dots, lines and labels."""

import math
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.figures.camera import Camera, reach_of
from w2v_studio.figures.cloud import draw_cloud
from w2v_studio.figures.colours import LIGHT, Colours
from w2v_studio.figures.labels import GAP, Placed, place_labels, without_collisions
from w2v_studio.figures.legend import draw_legend, legend_box, whole_width
from w2v_studio.figures.picture import Lettering, Picture
from w2v_studio.figures.region_labels import region_names
from w2v_studio.figures.scene import LAYERS, Scene, View
from w2v_studio.figures.shapes import (
    TEXT_HEIGHT,
    Line,
    Marker,
    Measure,
    Rectangle,
    Shape,
    Size,
    Text,
    arrow,
    elided,
    estimate_width,
)

_FEW_POINTS = 40  # in sight; each of them then gets a label, whatever its word
_FLOOR_LINES = 4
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
    scene, marks, chosen = view.scene, len(view.scene.marks), view.scene.chosen_labels
    if (word_of := scene.word) is None:
        return []
    tried, favoured = _candidates(view)
    is_marked = np.isin(view.shown[tried], [mark.place for mark in scene.marks if isinstance(mark.place, int)])
    favoured, tried = marks + int((~is_marked[:favoured]).sum()), tried[~is_marked]
    points = [*range(-1, -1 - marks, -1), *view.shown[tried].tolist()]

    def word(at: int) -> str:
        own = scene.marks[at].word if at < marks else word_of(points[at])
        return chosen.get(own, own) if chosen else own

    def width(at: int) -> float:
        if not word(at) or (at >= favoured and scene.is_informative and not scene.is_informative(word(at))):
            return math.inf  # it fits nowhere
        return measure(shortened(word(at)), at < marks)

    pixels = np.concatenate([view.camera.pixels(scene.marked_points, view.size), view.pixels[tried]])
    kept_clear = [legend_box(scene.colouring, view.size), *(box for _, box in _axis_titles(view, measure))]
    kept_clear += [box for _, box in region_names(view, measure)]
    insistent = favoured if chosen or favoured - marks <= _FEW_POINTS else marks
    placed = place_labels(pixels, width, TEXT_HEIGHT, view.size, insistent, 40 if scene.text else 10, kept_clear)
    return [Label(word(at), points[at], dx, dy, width(at)) for at, dx, dy in placed]


def _candidates(view: View) -> tuple[NDArray[np.intp], int]:
    """List the points in sight that try for a label, and count the first, which do so whatever their word."""
    scene = view.scene
    if scene.chosen_labels is not None and scene.word:
        tried = np.flatnonzero([scene.word(point) in scene.chosen_labels for point in view.shown.tolist()])
        return tried, len(tried)
    among = np.flatnonzero(view.shown % 2 == 0) if scene.paired else None
    if len(view.shown) <= _FEW_POINTS:
        return (tried := np.arange(len(view.shown)) if among is None else among), len(tried)
    tried, first = _one_a_cell(view, among), view.emphasised
    if first is None and scene.colouring.leads_labels:
        first = np.flatnonzero(scene.colouring.for_first(len(scene.points))[view.shown])
    if first is None:
        return tried, 0
    first = first if len(first) <= _FEW_POINTS else _one_a_cell(view, first)
    return np.concatenate([first, tried[~np.isin(tried, first)]]), len(first)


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
        *draw_cloud(view),
        *_lines(view, colours),
        *_labels(view, labels, colours),
        *_markers(view, colours),
        *(text._replace(colour=colours.text) for text, _ in region_names(view, measure)),
        *(text._replace(colour=colours.muted) for text, _ in _axis_titles(view, measure)),
        *draw_legend(view.scene.colouring, view.size, measure, colours),
    ]


def map_picture(
    scene: Scene,
    size: Size,
    camera: Camera | None = None,
    colours: Colours = LIGHT,
    title: str = "",
    turned_as: Camera | None = None,
) -> Picture:
    """Make a picture of what a camera sees of a map in a pane of this size, or of all of it from one's angles."""

    def draw(inner: Size, lettering: Lettering) -> list[Shape]:
        lettered = _lettered(scene, inner, lettering)
        if camera:
            seen_by = camera._replace(zoom=camera.zoom * min(inner[0] / size[0], inner[1] / size[1]))
        elif turned_as:  # no room is made for the legend, or the map would jump as it turns
            seen_by = turned_as.fitted(scene.points, inner, (0, 0, 0, 0), is_close=True)
        else:
            seen_by = lettered.fitting_camera(inner)
        view = View(lettered, seen_by, inner)
        return draw_map(view, choose_labels(view, estimate_width), estimate_width, colours)

    across, up = scene.titles if len(scene.titles) == 2 else ("", "")
    lettering = Lettering(title or scene.title, across, up, scene.caption)
    if (word_of := scene.word) is None:
        return Picture(draw, lettering, size, [region.name for region in scene.regions if region.level == 0])
    words = cache(lambda: set(map(word_of, range(len(scene.points)))))
    return Picture(draw, lettering, size, (), lambda word: word in words())


def map_svg(scene: Scene, size: Size) -> str:
    return map_picture(scene, size).svg()


def _lettered(scene: Scene, size: Size, lettering: Lettering) -> Scene:
    """Give a scene its whole legend, and the axis titles and labels that were chosen."""
    width = min(whole_width(scene.colouring), size[0] * 0.6)
    titles = (lettering.x_title, lettering.y_title) if lettering.x_title or lettering.y_title else ()
    colouring, labels = replace(scene.colouring, legend_width=width), lettering.labels
    scene = replace(scene, colouring=colouring, titles=scene.titles if scene.is_deep else titles)
    if labels is None:
        return scene
    if scene.word:
        return replace(scene, chosen_labels=labels, regions=())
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
    for (start, end), colour in zip(scene.arrows, (colours.asked, colours.accent), strict=False):
        lines += arrow(pixels[start], pixels[end], colour)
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
            is_far = view.depths is not None and view.depths[point] < LAYERS // 2
            colour, ground = (colours.blank, 0.0) if is_faded else (colours.muted if is_far else colours.text, 0.72)
            drawn.append(Text((x + dx, y + dy), shortened(word), colour, False, ground))
            if scene.chosen_labels:  # among unlabelled dots, it must be plain which one is meant
                drawn.append(Marker((x, y), colours.text, colours.surface, 3.2))
    return drawn


def _markers(view: View, colours: Colours) -> list[Shape]:
    pixels = view.camera.pixels(view.scene.marked_points, view.size).tolist()
    marked = zip(pixels, _role_colours(view.scene, colours), strict=True)
    return [Marker(pixel, colour, colours.surface) for pixel, colour in reversed(list(marked))]


def _floor(view: View, colours: Colours) -> list[Shape]:
    """Draw a grid below a map in 3D, and the upright axis, which show how it is turned."""
    reach = reach_of(view.scene.points[:2000])
    half, steps = 0.75 * reach, np.linspace(-1, 1, _FLOOR_LINES + 1)
    ends = [[(0.0, -half, 0.0), (0.0, half, 0.0)]]
    for at in (steps * half).tolist():
        ends += [[(at, -half, -half), (at, -half, half)], [(-half, -half, at), (half, -half, at)]]
    return [Line(pair, colours.border) for pair in view.camera.pixels(np.array(ends, np.float32), view.size).tolist()]


def _axes(view: View, colours: Colours) -> list[Shape]:
    if view.scene.is_deep:
        return _floor(view, colours)
    (x, y), (width, height) = view.origin.tolist(), view.size
    ends = [[(0, y), (width, y)], [(x, 0), (x, height)]] if view.scene.titles else []
    return [Line(pair, colours.border) for pair in ends]


def _axis_titles(view: View, measure: Measure) -> list[tuple[Text, Rectangle]]:
    if not view.scene.titles or view.scene.is_deep:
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
