"""Laying out a point set in three stages: its first rows, the rest behind them, and then all of them anew."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.maps.layout import JUDGED_NEIGHBOURS, Anchors, Layout, Plane, Points
from w2v_studio.analysis.maps.projection import METHOD_NAMES, Method, Projection
from w2v_studio.analysis.nearest import nearest_others, shared_neighbours
from w2v_studio.embedding.embedding import Matrix, evenly_spaced
from w2v_studio.embedding.point_set import PointSet
from w2v_studio.embedding.space import principal_axes
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr

CORE_WORDS = 3000  # UMAP lays these out first; t-SNE takes no more
FIRST_WORDS = 13_000  # the first stage places these, which is quick enough to follow training
MOST_REFINED = 100_000  # the exact search for neighbours grows with the square of this
_MOST_REFINED_ROWS = 20_000
FEWEST_FOR_NONLINEAR = 20  # words that UMAP and t-SNE need
_JUDGED_WORDS = 300
_BLOCK = 20_000


Fit = Callable[[Matrix, Points, Projection, bool, Report], Points]


def fit_nonlinear(unit: Matrix, start: Points, projection: Projection, following: bool, report: Report) -> Points:
    """Run UMAP or t-SNE in this process. Each library is imported on first use, which takes seconds."""
    if projection.method == "tsne":
        from w2v_studio.analysis.maps.tsne_layout import tsne_points

        return tsne_points(unit, start, projection, report)
    from w2v_studio.analysis.maps.umap_layout import umap_points

    return umap_points(unit, start, projection, following, report)


@dataclass(frozen=True, eq=False)
class Mapper[Source = Vocabulary]:
    points: PointSet[Source]
    rows: NDArray[np.intp]  # in order
    projection: Projection
    report: Report = ignore_progress
    fit: Fit = fit_nonlinear  # the window has UMAP and t-SNE run in another process

    def whole(self) -> Layout[Source]:
        if not len(self.rows):
            return Layout(
                self.points.source, self.rows, "pca", np.empty((0, 2), np.float32), None, 0, kind=self.points.kind
            )
        layout = self.fill(self.first())
        return self.refine(layout) if can_refine(layout) else layout

    def first(self, previous: Layout[Source] | None = None, following: bool = False) -> Layout[Source]:
        """Make the first layout, turned to match `previous`.

        If `following`, that is of nearly these vectors, and needs only a nudge.
        """
        if previous and (previous.rows is not self.rows or previous.dimensions != self.projection.drawn_dimensions):
            previous = None
        unit, method = self.points.unit(self.rows[:FIRST_WORDS]), self.projection.method
        if method == "pca":
            layout = self._principal(unit, self.projection.components, previous)
        elif obstacle := self._obstacle(unit):
            layout = replace(self._principal(unit, (1, 2), previous), note=obstacle)
        elif method == "axes":
            layout = self._along_query_axes(unit)
        else:
            layout = self._nonlinear(unit, previous, following)
        return _with_faithfulness(layout, unit)

    def fill(self, layout: Layout[Source]) -> Layout[Source]:
        if layout.is_filled or layout.placer is None:
            return layout
        parts = [layout.points]
        for start in range(len(layout.points), len(self.rows), _BLOCK):
            self.report(start, len(self.rows))
            parts.append(layout.placer.place(self.points.unit(self.rows[start : start + _BLOCK])))
        points = np.concatenate(parts)
        fitted = len(points) if layout.method == "axes" else layout.fitted
        return _with_faithfulness(
            replace(layout, points=points, fitted=fitted), self.points.unit(self.rows[:MOST_REFINED])
        )

    def refine(self, layout: Layout[Source]) -> Layout[Source]:
        """Run UMAP from a layout that is filled, so that the rarer words have their say too."""
        unit = self.points.unit(self.rows[:MOST_REFINED])
        points = self.fit(unit, layout.points[: len(unit)], self.projection, False, self.report)
        points = _procrustes_aligned(points, layout)
        anchors = Anchors(unit[:CORE_WORDS].copy(), points[:CORE_WORDS])
        refined = replace(layout, points=points, placer=anchors, fitted=len(points), is_rough=False)
        return _with_faithfulness(refined, unit) if refined.is_filled else self.fill(refined)

    def _obstacle(self, unit: Matrix) -> str:
        name = METHOD_NAMES[self.projection.method]
        if self.projection.method == "axes":
            if self.points.axis is None:
                return tr("Query axes are for a map of words.")
            return "" if all(map(str.strip, self.projection.axes)) else tr("Type a query for each axis.")
        if unit.shape[1] < (dim := self.projection.dimensions) or len(unit) < FEWEST_FOR_NONLINEAR:
            return tr(
                "{name} needs {fewest} points and {dim} dimensions.", name=name, fewest=FEWEST_FOR_NONLINEAR, dim=dim
            )
        if self.projection.method == "tsne" and len(self.rows) > CORE_WORDS:
            return tr("t-SNE takes up to {core_words:,} points: isolate a selection.", core_words=CORE_WORDS)
        return "" if unit.any() else tr("These vectors are still zero.")  # as the output vectors start

    def _principal(self, unit: Matrix, components: tuple[int, ...], previous: Layout[Source] | None) -> Layout[Source]:
        origin = unit.mean(axis=0)
        centred, dim = unit - origin, unit.shape[1]
        if max(components) > max(dim, 2):
            raise QueryError(tr("These vectors have only {dim} principal components.", dim=dim))
        if self.projection.drawn_dimensions == 3:
            components = (*components, min({1, 2, 3} - set(components)))
        axes = principal_axes(centred, max(components))[:, np.subtract(components, 1)]
        points = centred @ axes
        # A component's sign is arbitrary; left to chance, the map would flip.
        if previous:
            shared = min(len(points), len(previous.points))
            leaning = np.einsum("ij,ij->j", points[:shared], previous.points[:shared])
        else:
            leaning = axes[np.abs(axes).argmax(axis=0), np.arange(len(components))]
        axes *= np.where(leaning < 0, -1, 1)
        shares = np.square(points).sum(axis=0) / (np.square(centred).sum() or 1)
        titles = [
            tr("component {n}: {share:.1%} of the variance", n=n, share=share)
            for n, share in zip(components, shares, strict=True)
        ]
        return self._flat(unit, "pca", Plane(origin, axes), titles)

    def _along_query_axes(self, unit: Matrix) -> Layout[Source]:
        """Place each word by its cosines with the two queries."""
        assert self.points.axis
        titles, directions = zip(*map(self.points.axis, self.projection.axes), strict=True)
        axes = np.column_stack(directions)
        axes /= np.maximum(np.linalg.norm(axes, axis=0), 1e-12)
        return self._flat(unit, "axes", Plane(np.zeros_like(unit[0]), axes), list(titles))

    def _flat(self, unit: Matrix, method: Method, plane: Plane, titles: list[str]) -> Layout[Source]:
        scale = _radius(plane.place(unit))
        plane = Plane(plane.origin, plane.axes / np.float32(scale))
        return self._layout(method, plane.place(unit), plane, len(unit), scale=scale, titles=(*titles,))

    def _nonlinear(self, unit: Matrix, previous: Layout[Source] | None, following: bool) -> Layout[Source]:
        method, core = self.projection.method, unit[:CORE_WORDS].copy()
        if previous is None or previous.method != method:
            previous, following = self._principal(core, (1, 2), previous), False
        start = previous.points[:CORE_WORDS]
        points = _procrustes_aligned(self.fit(core, start, self.projection, following, self.report), previous)
        anchors = Anchors(core, points)
        points = np.concatenate([points, anchors.place(unit[CORE_WORDS:])])
        return self._layout(method, points, anchors, len(core), is_rough=following)

    def _layout(
        self, method: Method, points: Points, placer: Plane | Anchors, fitted: int, **details: Any
    ) -> Layout[Source]:
        source, kind, is_whole = self.points.source, self.points.kind, len(self.rows) == self.points.size
        return Layout(source, self.rows, method, points, placer, fitted, kind=kind, is_whole=is_whole, **details)


def can_refine(layout: Layout[Any]) -> bool:
    """Say whether a further pass of UMAP is due. Of many texts or items, the fair sample that was fitted will do."""
    if layout.method != "umap" or (layout.kind != "words" and len(layout.rows) > _MOST_REFINED_ROWS):
        return False
    return layout.is_rough or layout.fitted < min(len(layout.rows), MOST_REFINED)


def _radius(points: Points) -> float:
    return float(np.sqrt(np.square(points).sum(axis=1).mean())) or 1.0


def _procrustes_aligned(points: Points, previous: Layout[Any]) -> Points:
    """Centre and scale the points, and rotate or mirror them to lie closest to the previous layout.

    This is orthogonal Procrustes.
    """
    points = points - points.mean(axis=0)
    left, _, right = np.linalg.svd(points.T @ previous.points[: len(points)])
    return np.asarray(points @ (left @ right) / _radius(points), np.float32)


def _with_faithfulness[Source](layout: Layout[Source], unit: Matrix) -> Layout[Source]:
    return replace(layout, preserved=preserved_share(unit, layout.points))


def preserved_share(unit: Matrix, points: Points) -> float | None:
    """Return the share of their nearest neighbours that an even sample of the vectors keep among the points."""
    if len(unit) <= 2 * JUDGED_NEIGHBOURS or not unit.any():
        return None
    asked = evenly_spaced(0, len(unit), _JUDGED_WORDS)
    true = nearest_others(unit, asked, JUDGED_NEIGHBOURS)
    drawn = nearest_others(points[: len(unit)], asked, JUDGED_NEIGHBOURS, by_distance=True)
    return float(shared_neighbours(true, drawn).mean() / JUDGED_NEIGHBOURS)
