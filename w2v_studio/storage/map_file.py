"""A layout as a table."""

from itertools import repeat

from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.figures.colouring import Colouring
from w2v_studio.runtime.files import PathLike
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.storage.tables import write_table


def write_map_table(path: PathLike, layout: Layout, colouring: Colouring, report: Report = ignore_progress) -> None:
    """Write a map's coordinates, in the method's own units.

    `group` is a word's cluster or list, if those colour the map.
    """
    rows, vocabulary, names = layout.rows[: len(layout.points)], layout.source, ["", *colouring.names]
    groups = map(names.__getitem__, colouring.for_first(len(rows))) if colouring.names else repeat("", len(rows))
    places = [map(float, column) for column in (layout.points * layout.scale).T]
    cells = zip(
        map(vocabulary.words.__getitem__, rows),
        *places,
        (count or "" for count in vocabulary.counts[rows]),
        groups,
        strict=True,
    )
    write_table(path, ("word", *"xyz"[: layout.dimensions], "count", "group"), cells, report, len(rows))
