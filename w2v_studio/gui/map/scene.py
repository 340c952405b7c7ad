"""What the map draws at one moment."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.projection import Layout, Points
from w2v_studio.gui.state import Selection


@dataclass(frozen=True, eq=False)
class Scene:
    """Points in order of importance: the query's words, then its results, then the rest by frequency."""

    words: list[str] = field(default_factory=list)  # the whole vocabulary
    rows: NDArray[np.intp] = field(default_factory=lambda: np.empty(0, np.intp))
    points: Points = field(default_factory=lambda: np.empty((0, 2), np.float32))
    asked: int = 0
    marked: int = 0  # the query's words and its results

    @classmethod
    def of(cls, layout: Layout, selection: Selection) -> "Scene":
        vocabulary = layout.space.vocabulary
        if selection.vocabulary is not vocabulary:
            selection = Selection()
        marked = selection.asked + selection.found
        others = np.setdiff1d(np.arange(len(layout.points)), marked, assume_unique=True)
        rows = np.concatenate([np.array(marked, np.intp), others])
        points = np.concatenate([layout.locate(marked), layout.points[others]])
        return cls(vocabulary.words, rows, points, len(selection.asked), len(marked))

    def word(self, point: int) -> str:
        return self.words[self.rows[point]]

    def starts_from(self, earlier: "Scene", positions: Points) -> Points:
        """Where each point was when the earlier scene stood at `positions`; a new one appears in place."""
        starts = self.points.copy()
        if earlier.words is self.words:
            _, here, there = np.intersect1d(self.rows, earlier.rows, assume_unique=True, return_indices=True)
            starts[here] = positions[there]
        return starts
