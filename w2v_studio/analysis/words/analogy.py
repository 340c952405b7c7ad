"""The parallelogram of an analogy, drawn with the true lengths of its arrows and the true angle between them."""

from dataclasses import dataclass

import numpy as np

from w2v_studio.analysis.maps.layout import Points
from w2v_studio.embedding.query import Query
from w2v_studio.embedding.space import Space


@dataclass(frozen=True, eq=False)
class Parallelogram:
    words: list[str]  # a is to b as c is to the answer
    points: Points  # of those four, and then of b - a + c
    parallel: float  # the cosine between the two steps, in all dimensions


def parallelogram(space: Space, query: Query, answer: str) -> Parallelogram | None:
    if not query.is_analogy:
        return None
    added = [row for row, weight in zip(query.rows, query.weights, strict=True) if weight > 0]
    taken = [row for row, weight in zip(query.rows, query.weights, strict=True) if weight < 0]
    rows = [taken[0], *added, space.vocabulary.rows[answer]]
    a, b, c, found = space.unit(rows).astype(np.float64)
    first, second = float(np.linalg.norm(b - a)), float(np.linalg.norm(found - c))
    parallel = float(np.clip((b - a) @ (found - c) / (first * second or 1), -1, 1))
    # The step from a to b runs to the right, with c below it. A projection would flatten the second step's angle.
    across = float((c - a) @ (b - a) / (first or 1))
    start = np.array([across, -np.sqrt(max(np.square(c - a).sum() - across**2, 0))])
    end = start + second * np.array([parallel, -np.sqrt(1 - parallel**2)])
    points = np.array([(0, 0), (first, 0), start, end, start + np.array([first, 0])])
    points -= points[:4].mean(axis=0)
    return Parallelogram([space.vocabulary.words[row] for row in rows], points.astype(np.float32), parallel)
