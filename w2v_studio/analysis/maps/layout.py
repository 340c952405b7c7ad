"""A layout: where each word, text or item stands on a map."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.maps.projection import METHOD_NAMES, Method
from w2v_studio.analysis.nearest import nearest_rows
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.point_set import Kind
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.runtime.translation import tr

Points = NDArray[np.float32]

JUDGED_NEIGHBOURS = 10
_ANCHORS = 3
_ANCHOR_SHARPNESS = 20  # an anchor whose cosine is less by 0.05 counts about a third as much
_SCATTER = 0.012  # of the layout's radius, or all the words of one anchor would stand on one spot


class Plane(NamedTuple):
    """A linear layout: a point is (unit vector - origin) @ axes."""

    origin: NDArray[np.float32]
    axes: Matrix

    @property
    def dimensions(self) -> int:
        return len(self.origin)

    def place(self, unit: Matrix) -> Points:
        return (unit - self.origin) @ self.axes


class Anchors(NamedTuple):
    """Words that were laid out. Any other word stands among its nearest ones."""

    unit: Matrix
    points: Points

    @property
    def dimensions(self) -> int:
        return self.unit.shape[1]

    def place(self, unit: Matrix) -> Points:
        nearest, cosines = nearest_rows(unit, self.unit, _ANCHORS)
        weights = np.exp(_ANCHOR_SHARPNESS * (cosines - cosines[:, :1]))
        among = np.einsum("na,nax->nx", weights / weights.sum(axis=1, keepdims=True), self.points[nearest])
        return among + unit[:, : among.shape[1]] * np.float32(_SCATTER * unit.shape[1] ** 0.5)


@dataclass(frozen=True, eq=False)
class Layout[Source = Vocabulary]:
    source: Source  # of the point set
    rows: NDArray[np.intp] = field(repr=False)  # those to show: words by falling count, and others in a fair order
    method: Method  # PCA, where the method that was asked for could not be used
    points: Points = field(repr=False)  # of the first so many, in 2 or 3 dimensions, at a radius near 1; y is up
    placer: Plane | Anchors | None = field(repr=False)  # a layout that was saved is filled, and needs none
    fitted: int  # how many words decided the layout; the placer put in the others
    scale: float = 1.0  # from the points to the method's own units
    titles: tuple[str, ...] = ()  # of the axes, where they mean something
    note: str = ""  # why this is not the method that was asked for
    is_rough: bool = False  # only nudged from another layout
    preserved: float | None = None  # the share of a word's nearest neighbours that are so on the map too
    kind: Kind = "words"
    is_whole: bool = True  # its rows are all that the point set has

    @property
    def is_filled(self) -> bool:
        return len(self.points) == len(self.rows)

    @property
    def dimensions(self) -> int:
        return self.points.shape[1]

    def index_of(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        """Return each word's index among those to show, or -1."""
        at = np.minimum(np.searchsorted(self.rows, rows), len(self.rows) - 1)
        return np.where(self.rows[at] == rows, at, -1)

    def describe(self) -> str:
        shown, wanted, name = len(self.points), len(self.rows), METHOD_NAMES[self.method]
        noun = {"words": tr("words"), "texts": tr("different texts"), "items": tr("items")}[self.kind]
        if self.dimensions == 3:
            name = tr("{name} in 3D", name=name)
        if not self.is_filled:
            text = tr(
                "{name} of the first {shown:,} of {wanted:,} {noun}", name=name, shown=shown, wanted=wanted, noun=noun
            )
        elif self.is_whole:
            text = tr("{name} of all {wanted:,} {noun}", name=name, wanted=wanted, noun=noun)
        elif self.kind == "items":  # some may only lack a vector
            text = tr("{name} of {wanted:,} {noun}", name=name, wanted=wanted, noun=noun)
        else:
            text = tr("{name} of {wanted:,} chosen {noun}", name=name, wanted=wanted, noun=noun)
        if self.fitted < shown:
            text += tr(", fitted to {fitted:,}", fitted=self.fitted)
        if self.preserved is not None:
            share = f"{self.preserved:.0%}" if self.preserved >= 0.01 else tr("under 1%")
            kept = tr("It keeps {share} of each one's {count} nearest neighbours", share=share, count=JUDGED_NEIGHBOURS)
            text = f"{text}. {kept}"
        return f"{self.note} {text}.".strip()
