"""Clusters of a point set, by spherical k-means, with their parts and the parts of those."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.k_means import centres_of, converged, initial_centres, silhouette
from w2v_studio.analysis.maps.layout import Points
from w2v_studio.analysis.maps.regions import Region
from w2v_studio.embedding.embedding import Matrix, Rows
from w2v_studio.embedding.point_set import PointSet
from w2v_studio.embedding.space import principal_axes, unit_rows

MOST_CLUSTERS = 9  # as many colours as can be told apart
LEVELS = 3
_FITTED = 3000  # the first rows
_CLEAR_SILHOUETTE = 0.25  # real vocabularies stay below it: their groups shade into each other
_MOST_PARTS, _ROWS_OF_A_PART = 5, 12
_CHANCE_TRIES, _CHANCE_MARGIN, _SMALL_SAMPLE_MARGIN = 3, 1.03, 2.0
_JUDGED, _NEAREST = 300, 5
_PLACING = 24  # of its most typical members say where a cluster stands
_WIDEST_SPREAD = 0.5  # a cluster that a map scatters more than this, at the first level, gets no name on it
_BLOCK = 50_000

Members = NDArray[np.uint8]
# Names a cluster from its rows, the most typical first, and the rows of all that it was told apart from.
NameCluster = Callable[[Rows, Rows], str]


class Part(NamedTuple):
    name: str
    level: int
    typical: Rows  # places among the clustered rows


@dataclass(frozen=True, eq=False)
class Clusters:
    """With no `names`, the points form no clusters."""

    members: Members = field(repr=False)  # each row's cluster
    names: list[str]
    parts: list[Part] = field(default_factory=list, repr=False)  # of every level, the clusters themselves too

    def regions(self, points: Points) -> list[Region]:
        """Place the names on a map of the clustered rows, for those clusters that it keeps together."""
        parts = [part for part in self.parts if part.name and part.typical.max() < len(points)]
        if not parts:
            return []
        own = points[np.array([np.resize(part.typical, _PLACING) for part in parts])]
        middles = np.median(own, axis=1)
        spreads = np.median(np.linalg.norm(own - middles[:, None], axis=2), axis=1)
        return [
            Region(part.name, tuple(middle), part.level)
            for part, middle, spread in zip(parts, middles.tolist(), spreads.tolist(), strict=True)
            if spread < _WIDEST_SPREAD / (1 + part.level)
        ]


def find_clusters(
    points: PointSet[Any], rows: Rows, name: NameCluster, previous: Clusters | None = None, levels: int = LEVELS
) -> Clusters:
    """Find as many clusters as stand clearly apart or, where they shade into each other, as there are colours.

    They can go on from `previous`.
    """
    core = points.unit(rows[:_FITTED])
    origin = core.mean(axis=0)  # what all these points share tells none of them apart
    core = unit_rows(core - origin)
    if previous and previous.names:
        centres = converged(core, centres_of(core, previous.members[: len(core)], len(previous.names)))
    elif (found := _centres(core)) is not None:
        centres = found
    else:
        return Clusters(np.zeros(len(rows), np.uint8), [])
    blocks = (points.unit(rows[start : start + _BLOCK]) - origin for start in range(0, len(rows), _BLOCK))
    members = np.concatenate([(block @ centres.T).argmax(axis=1) for block in blocks]).astype(np.uint8)
    parts = list[Part]()

    def add_parts(among: Rows, unit: Matrix, centres: Matrix, level: int) -> None:
        cosines = unit @ centres.T
        for cluster in range(len(centres)):
            is_own = cosines.argmax(axis=1) == cluster
            own = among[is_own][np.argsort(-cosines[is_own, cluster])] if is_own.any() else among[:1]
            parts.append(Part(name(rows[own], rows[among]), level, own[:_PLACING]))
            if level + 1 < levels and (count := min(len(own) // _ROWS_OF_A_PART, _MOST_PARTS)) > 1:
                inner = unit_rows(core[own] - core[own].mean(axis=0))
                add_parts(own, inner, converged(inner, initial_centres(inner, count)), level + 1)

    add_parts(np.arange(len(core)), core, centres, 0)
    return Clusters(members, [part.name for part in parts if part.level == 0], parts)


def _centres(unit: Matrix) -> Matrix | None:
    counts = range(2, min(MOST_CLUSTERS, len(unit) // 3) + 1)
    if not counts or not unit.any():
        return None
    tries = [converged(unit, initial_centres(unit, count)) for count in counts]
    fits = [silhouette(unit, centres) for centres in tries]
    centres = tries[int(np.argmax(fits)) if max(fits) > _CLEAR_SILHOUETTE else -1]
    return centres if _beats_chance(unit, centres) else None


def _beats_chance(unit: Matrix, centres: Matrix) -> bool:
    """Say whether the points lie tighter than one cloud of the same shape would, since k-means divides anything.

    That cloud is normal, with the same variance along each principal axis, as in SigClust (Liu et al., 2008).
    """
    spreads = (unit @ principal_axes(unit, min(unit.shape))).std(axis=0)
    by_chance = []
    for seed in range(_CHANCE_TRIES):
        cloud = np.random.default_rng(seed).standard_normal((len(unit), len(spreads)), np.float32) * spreads
        cloud = unit_rows(cloud - cloud.mean(axis=0))
        by_chance.append(_tightness(cloud, converged(cloud, initial_centres(cloud, len(centres)))))
    margin = _CHANCE_MARGIN + _SMALL_SAMPLE_MARGIN / len(unit)
    return bool((_tightness(unit, centres) > margin * np.max(by_chance, axis=0)).any())


def _tightness(unit: Matrix, centres: Matrix) -> NDArray[np.float64]:
    """Return the points' mean cosine with their centres, and that with their nearest few, for many small clusters."""
    cosines = np.sort(unit[:_JUDGED] @ unit.T, axis=1)[:, -_NEAREST - 1 : -1]
    return np.array([(unit @ centres.T).max(axis=1).mean(), cosines.mean()])
