"""One result of an experiment."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from w2v_studio.analysis.words.analogy import Parallelogram
from w2v_studio.analysis.words.suggestions import Coherence
from w2v_studio.figures.charts import Bars, Chart, draw_bars, draw_chart
from w2v_studio.figures.colours import Colours
from w2v_studio.figures.heat_map import draw_heat_map
from w2v_studio.figures.number_grid import NumberGrid, draw_number_grid
from w2v_studio.figures.parallelogram import draw_parallelogram
from w2v_studio.figures.scene import Scene
from w2v_studio.figures.shapes import Draw


class Listing(NamedTuple):
    titles: Sequence[str]
    rows: Sequence[Sequence[str]]
    lines: int = 1  # that a row may take


class Map(NamedTuple):
    scene: Callable[[Colours], Scene]


class MissingModel:
    """In place of what the contextual model would show, the ways to get it."""


@dataclass(frozen=True, eq=False)
class Exhibit:
    title: str
    content: Listing | Bars | Chart | Coherence | Parallelogram | NumberGrid | Map | MissingModel | None
    note: str = ""

    def drawing(self, colours: Colours) -> Draw | None:
        """Return the function that draws the exhibit, or None for what a table or a map shows."""
        match self.content:
            case Bars():
                return partial(draw_bars, self.content, colours)
            case Chart():
                return partial(draw_chart, self.content, colours)
            case Coherence():
                return partial(draw_heat_map, self.content, colours)
            case Parallelogram():
                return partial(draw_parallelogram, self.content, colours)
            case NumberGrid():
                return partial(draw_number_grid, self.content, colours)
        return None
