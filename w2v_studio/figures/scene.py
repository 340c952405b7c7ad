"""What a map shows, and the part of it that a camera sees."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.maps.layout import Layout, Points
from w2v_studio.analysis.themes.regions import Region
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.neighbours import Neighbour
from w2v_studio.embedding.query import Query
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.figures.colouring import Colouring
from w2v_studio.figures.legend import legend_box
from w2v_studio.figures.shapes import Size

Role = Literal["asked", "found", "pinned"]
MARKED_NEIGHBOURS = 10
ZOOM_LIMITS = (10.0, 1e5)
_MARGIN = 34


class Mark(NamedTuple):
    word: str
    role: Role
    place: int | Points  # which of the scene's points or, if it is not yet among them, where it would be


@dataclass(frozen=True, eq=False)
class Scene:
    points: Points  # in order of importance
    word: Callable[[int], str]
    colouring: Colouring
    subject: object = None  # two scenes of one subject have their points in the same order
    emphasis: NDArray[np.bool_] | None = None  # the other points fade
    marks: Sequence[Mark] = ()
    trails: Sequence[Points] = ()
    titles: tuple[str, ...] = ()  # of the axes, which are then drawn
    paired: bool = False  # each even point is joined to the next, which has no label
    caption: str = ""  # for a saved picture
    regions: Sequence[Region] | None = None  # on a map of documents, these are named in place of the points
    chosen_labels: Mapping[str, str] | None = None  # the only words to label, each with its spelling

    def is_labelled_as(self, other: Scene) -> bool:
        """Say whether another scene differs from this one at most in its colours."""
        marks, others = ([mark[:2] for mark in scene.marks] for scene in (self, other))
        is_same = self.points is other.points and self.emphasis is other.emphasis and marks == others
        return is_same and legend_box(self.colouring, (0, 0)) == legend_box(other.colouring, (0, 0))

    @property
    def marked_points(self) -> Points:
        places = [self.points[mark.place] if isinstance(mark.place, int) else mark.place for mark in self.marks]
        return np.array(places, np.float32).reshape(-1, 2)


def scene_of(layout: Layout, colouring: Colouring) -> Scene:
    words, rows = layout.vocabulary.words, layout.rows
    return Scene(
        layout.points, lambda at: words[rows[at]], colouring, rows, titles=layout.titles, caption=layout.describe()
    )


def marked_rows(vocabulary: Vocabulary, query: Query, neighbours: Sequence[Neighbour]) -> list[int]:
    """Return the rows of a query's own words, and of its first results."""
    return [*query.own_rows, *(vocabulary.rows[word] for word, _ in neighbours[:MARKED_NEIGHBOURS])]


def marks_of(layout: Layout, query: Query, rows: Sequence[int], unit: Matrix) -> list[Mark]:
    """Mark those of these words, with these unit vectors, that the layout is to show."""
    marks = []
    for number, at in enumerate(layout.index_of(np.array(rows, np.intp)).tolist()):
        word = layout.vocabulary.words[rows[number]]
        role: Role = "asked" if rows[number] in query.rows else "found"
        if 0 <= at < len(layout.points):
            marks.append(Mark(word, role, at))
        elif at >= 0 and layout.placer and unit.shape[1] == layout.placer.dimensions:
            marks.append(Mark(word, role, layout.placer.place(unit[number : number + 1])[0]))
    return marks


class Camera(NamedTuple):
    x: float  # of the point in the middle of the picture
    y: float
    zoom: float  # pixels to a unit

    @classmethod
    def fitting(cls, scene: Scene, size: Size) -> Camera:
        """Make the camera that shows all the points, beside the legend."""
        points = scene.points
        if not len(points):
            return cls(0, 0, 100)
        low, high = (np.array([bound(points[:, axis]) for axis in (0, 1)], np.float64) for bound in (np.min, np.max))
        left, _, width, _ = legend_box(scene.colouring, size)
        extent, room = np.maximum(high - low, 0.25), np.subtract(size, (2 * _MARGIN + width, 2 * _MARGIN))
        zoom = float(np.clip((room / extent).min(), *ZOOM_LIMITS))
        return cls(float((low[0] + high[0] - (width - left) / zoom) / 2), float((low[1] + high[1]) / 2), zoom)

    def pixels(self, points: NDArray[np.floating], size: Size) -> NDArray[np.float64]:
        return (points - (self.x, self.y)) * (self.zoom, -self.zoom) + np.divide(size, 2)


@dataclass(frozen=True, eq=False)
class View:
    scene: Scene
    camera: Camera
    size: Size
    _culled: tuple[NDArray[np.int32], NDArray[np.float32]] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        from w2v_studio.figures.kernels.points import cull  # Numba is slow to import

        points, zoom = np.ascontiguousarray(self.scene.points, np.float32), self.camera.zoom
        shown, pixels = np.empty(len(points), np.int32), np.empty((len(points), 2), np.float32)
        count = cull(points, np.array([zoom, -zoom, *self.origin, *self.size], np.float32), shown, pixels)
        object.__setattr__(self, "_culled", (shown[:count], pixels[:count]))

    @property
    def origin(self) -> NDArray[np.float64]:
        return self.camera.pixels(np.zeros(2), self.size)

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
