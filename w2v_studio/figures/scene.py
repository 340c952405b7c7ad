"""What a map shows, and the part of it that a camera sees."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.maps.layout import Layout, Points
from w2v_studio.analysis.maps.regions import Region
from w2v_studio.analysis.maps.word_names import informative_test
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.neighbours import Neighbour
from w2v_studio.embedding.query import Query
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.figures.camera import Camera
from w2v_studio.figures.colouring import Colouring
from w2v_studio.figures.legend import legend_box
from w2v_studio.figures.shapes import Size
from w2v_studio.runtime.translation import tr

Role = Literal["asked", "found", "pinned"]
MARKED_NEIGHBOURS = 10
LAYERS, _DEPTH = 4, 1.0  # the layers of a map in 3D divide this much before its middle and behind it


class Mark(NamedTuple):
    word: str
    role: Role
    place: int | Points  # which of the scene's points or, if it is not yet among them, where it would be


@dataclass(frozen=True, eq=False)
class Scene:
    points: Points  # in order of importance, in two or three dimensions
    word: Callable[[int], str] | None  # each point's label, if they have labels
    colouring: Colouring
    subject: object = None  # two scenes of one subject have their points in the same order
    emphasis: NDArray[np.bool_] | None = None  # the other points fade
    marks: Sequence[Mark] = ()
    trails: Sequence[Points] = ()
    titles: tuple[str, ...] = ()  # of the axes, which are then drawn
    paired: bool = False  # each even point is joined to the next, which has no label
    title: str = ""  # these two are for a saved picture
    caption: str = ""
    regions: Sequence[Region] = ()
    text: Callable[[int], str] | None = None  # where the points are rows, and not words: what each says
    is_informative: Callable[[str], bool] | None = None  # while labels are scarce, only such words get one
    arrows: Sequence[tuple[int, int]] = ()  # from one mark to another
    chosen_labels: Mapping[str, str] | None = None  # the only words to label, each with its spelling

    def is_labelled_as(self, other: Scene) -> bool:
        """Say whether another scene differs from this one at most in its colours."""
        if self is other:
            return True
        marks, others = ([mark[:2] for mark in scene.marks] for scene in (self, other))
        is_same = self.points is other.points and self.emphasis is other.emphasis and marks == others
        is_same &= self.regions == other.regions and (self.word is None) == (other.word is None)
        if self.text or self.colouring.leads_labels or other.colouring.leads_labels:
            return False
        return is_same and legend_box(self.colouring, (0, 0)) == legend_box(other.colouring, (0, 0))

    @property
    def marked_points(self) -> Points:
        places = [self.points[mark.place] if isinstance(mark.place, int) else mark.place for mark in self.marks]
        return np.array(places, np.float32).reshape(-1, self.points.shape[1])

    @property
    def is_deep(self) -> bool:
        return self.points.shape[1] == 3

    def fitting_camera(self, size: Size, turned_as: Camera | None = None, is_close: bool = False) -> Camera:
        return (turned_as or Camera(0, 0, 1)).fitted(self.points, size, legend_box(self.colouring, size), is_close)


def scene_of(layout: Layout, colouring: Colouring, name: str = "") -> Scene:
    words, rows = layout.source.words, layout.rows
    return Scene(
        layout.points,
        lambda at: words[rows[at]],
        colouring,
        rows,
        titles=layout.titles,
        title=name and tr("The words of {name}", name=name),
        caption=layout.describe(),
        regions=colouring.clusters.regions(layout.points) if colouring.clusters else (),
        is_informative=informative_test(layout.source),
    )


def analogy_arrows(vocabulary: Vocabulary, query: Query, marks: Sequence[Mark]) -> list[tuple[int, int]]:
    """For `b - a + c`, join the marks of a to b, and of c to the first answer."""
    words, found = [mark.word for mark in marks], [at for at, mark in enumerate(marks) if mark.role == "found"]
    if not (query.is_analogy and found and all(vocabulary.words[row] in words for row in query.rows)):
        return []
    by_weight = sorted(zip(query.weights, query.rows, strict=True), key=lambda term: term[0] > 0)
    a, b, c = (words.index(vocabulary.words[row]) for _, row in by_weight)
    return [(a, b), (c, found[0])]


def marked_rows(vocabulary: Vocabulary, query: Query, neighbours: Sequence[Neighbour]) -> list[int]:
    """Return the rows of a query's own words, and of its first results."""
    return [*query.own_rows, *(vocabulary.rows[word] for word, _ in neighbours[:MARKED_NEIGHBOURS])]


def marks_of(layout: Layout, query: Query, rows: Sequence[int], unit: Matrix) -> list[Mark]:
    """Mark those of these words, with these unit vectors, that the layout is to show."""
    marks = []
    for number, at in enumerate(layout.index_of(np.array(rows, np.intp)).tolist()):
        word = layout.source.words[rows[number]]
        role: Role = "asked" if rows[number] in query.rows else "found"
        if 0 <= at < len(layout.points):
            marks.append(Mark(word, role, at))
        elif at >= 0 and layout.placer and unit.shape[1] == layout.placer.dimensions:
            marks.append(Mark(word, role, layout.placer.place(unit[number : number + 1])[0]))
    return marks


@dataclass(frozen=True, eq=False)
class View:
    scene: Scene
    camera: Camera
    size: Size
    _culled: tuple[NDArray[np.int32], NDArray[np.float32]] = field(init=False, repr=False)
    depths: NDArray[np.uint8] | None = field(init=False, repr=False)  # in 3D, each point's layer, the farthest 0

    def __post_init__(self) -> None:
        from w2v_studio.figures.kernels.points import cull  # Numba is slow to import

        points, zoom, depths = np.ascontiguousarray(self.scene.points, np.float32), self.camera.zoom, None
        if self.scene.is_deep:
            points, nearness = self.camera.projected(points)
            depths = np.clip((nearness + _DEPTH) * (LAYERS / (2 * _DEPTH)), 0, LAYERS - 1).astype(np.uint8)
        shown, pixels = np.empty(len(points), np.int32), np.empty((len(points), 2), np.float32)
        count = cull(points, np.array([zoom, -zoom, *self.origin, *self.size], np.float32), shown, pixels)
        object.__setattr__(self, "_culled", (shown[:count], pixels[:count]))
        object.__setattr__(self, "depths", depths)

    @property
    def origin(self) -> NDArray[np.float64]:
        return self.camera.pixels(np.zeros(2, np.float32), self.size)

    @property
    def shown(self) -> NDArray[np.int32]:
        """The points that are in the picture, in order."""
        return self._culled[0]

    @property
    def pixels(self) -> NDArray[np.float32]:
        """The pixels of the points that are in sight."""
        return self._culled[1]

    @cached_property
    def emphasised(self) -> NDArray[np.intp] | None:
        """Whether each point in sight is emphasised."""
        return None if self.scene.emphasis is None else np.flatnonzero(self.scene.emphasis.take(self.shown))

    def point_near(self, x: float, y: float) -> tuple[int | None, float]:
        """Find the nearest point in the picture, and its distance."""
        from w2v_studio.figures.kernels.points import closest

        at = closest(self.pixels, float(x), float(y))
        return (int(self.shown[at]), float(np.hypot(*self.pixels[at] - (x, y)))) if at >= 0 else (None, np.inf)
