"""The colours of the window and of every picture."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    tint: str  # the accent, faint
    asked: str  # the query's own words
    problem: str
    problem_tint: str
    blank: str  # a point that has no value
    # These three can be told apart with any common colour blindness.
    categories: tuple[str, ...]  # Paul Tol's muted and light schemes
    rising: tuple[str, ...]  # it changes steadily in lightness, away from the surface's
    diverging: tuple[str, ...]

    @property
    def lines(self) -> tuple[str, ...]:
        """The colours for a chart's curves, which are too thin for the paler categories."""
        return self.accent, self.asked, self.categories[2], self.text, self.categories[6]

    @property
    def series(self) -> tuple[str, ...]:
        """The colours for the series of a chart by label: the strongest first, and then those of the categories."""
        return self.accent, self.asked, *(self.categories[at] for at in (2, 6, 7, 0, 4, 3, 5))


LIGHT = Colours(
    "#f4f5f7", "#ffffff", "#dcdfe5", "#1c2330", "#626c7c", "#2f5fdc", "#ffffff", "#e3ebfd", "#c2410c",
    "#9f1d1d", "#fdeceb", "#c9cdd5",
    ("#88ccee", "#cc6677", "#44aa99", "#ddcc77", "#332288", "#117733", "#aa4499", "#999933", "#882255"),
    ("#c4e2b4", "#62bba0", "#2b9aa6", "#3470b0", "#2c2a86"),
    ("#1d4f9c", "#6fa3d6", "#d5d5d5", "#eb9a52", "#a93f08"),
)  # fmt: skip
DARK = Colours(
    "#1a1d24", "#12141a", "#313641", "#e4e7ee", "#98a1b2", "#7aa2ff", "#0d1220", "#232e4a", "#ffa45c",
    "#ffb4ab", "#3d2022", "#454b58",
    ("#77aadd", "#ee8866", "#44bb99", "#eedd88", "#ffaabb", "#99ddff", "#aaaa00", "#dddddd", "#bbcc33"),
    ("#33456e", "#34809a", "#43ad9c", "#8fd08c", "#f0ee92"),
    ("#8ec5ff", "#4a7fbe", "#4c505a", "#c27a38", "#ffb56b"),
)  # fmt: skip


def channels(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour.removeprefix("#")))


def ramp(stops: tuple[str, ...], steps: int) -> tuple[str, ...]:
    """Return so many colours, evenly along the stops."""
    places, known = np.linspace(0, len(stops) - 1, steps), np.array([channels(stop) for stop in stops])
    mixed = np.column_stack([np.interp(places, range(len(stops)), channel) for channel in known.T])
    return tuple(f"#{colour.tobytes().hex()}" for colour in mixed.round().astype(np.uint8))
