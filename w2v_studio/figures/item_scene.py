"""The map of imported items as a scene, coloured by any of their columns."""

from dataclasses import replace

import numpy as np

from w2v_studio.analysis.items.points import item_clusters, value_groups
from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.item_table import ItemTable, is_category_title
from w2v_studio.embedding.point_set import PointSet
from w2v_studio.figures.colouring import Colouring, by_cluster, by_scale, by_values
from w2v_studio.figures.colours import Colours
from w2v_studio.figures.scene import Scene

_SHOWN_CHARACTERS, _SHOWN_CELL = 600, 40
_ROWS_OF_A_CLASS = 10
_FEWEST_CLASSES, _MOST_CLASSES = 7, 20  # fewer shades of one scale can still be told apart


def item_colouring(points: PointSet[ItemTable], rows: Rows, title: str, colours: Colours) -> Colouring:
    """Colour these items by a column or, with none, by their clusters."""
    if not title:
        return by_cluster(item_clusters(points, rows), colours)
    column = points.source.column(title)
    codes = column.codes[rows]
    # Numbers that stand for classes have no order. Programs count them from 0, as few ratings do.
    is_counted = _FEWEST_CLASSES <= len(column.values) <= _MOST_CLASSES and np.array_equal(
        column.numbers, np.arange(len(column.values))
    )
    is_classes = is_counted or is_category_title(column.title)
    if column.is_continuous and not (is_classes and len(column.values) * _ROWS_OF_A_CLASS <= len(column.codes)):
        values = np.append(column.numbers, np.nan)[codes]
        low, high = np.nanpercentile(values, (1, 99))
        stops = np.linspace(low, high, 3)
        return by_scale(values, stops, [f"{stop:.4g}" for stop in stops], column.title, colours.rising, colours)
    is_ordered = column.is_numeric and not is_classes
    return replace(
        by_values(codes, column.values, is_ordered, column.title, colours), clusters=value_groups(column, rows)
    )


def item_scene(layout: Layout[ItemTable], colouring: Colouring, names: str, title: str) -> Scene:
    """Make the scene. Its points are labelled by the column `names`, or not at all."""
    table, rows = layout.source, layout.rows
    labels = table.texts(names or table.names)

    def text(point: int) -> str:
        cells = dict(zip(table.titles, table.row(rows[point]), strict=True))
        own = cells.pop(names or table.names)[:_SHOWN_CHARACTERS]
        others = (f"{title}: {cell[:_SHOWN_CELL]}" for title, cell in cells.items() if cell)
        return " ".join(" · ".join([own, *others])[: 2 * _SHOWN_CHARACTERS].split())

    return Scene(
        layout.points,
        (lambda point: " ".join(labels[rows[point]][:_SHOWN_CHARACTERS].split())) if names else None,
        colouring,
        rows,
        titles=layout.titles,
        title=title,
        caption=layout.describe(),
        regions=colouring.clusters.regions(layout.points) if colouring.clusters else (),
        text=text,
    )
