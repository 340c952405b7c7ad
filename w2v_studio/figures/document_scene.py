"""The map of a text's documents as a scene, coloured by theme or by a label."""

from collections.abc import Sequence

import numpy as np

from w2v_studio.analysis.documents.document_map import DocumentLayout
from w2v_studio.analysis.groups.grouping import group_codes, has_order
from w2v_studio.analysis.maps.regions import Region
from w2v_studio.analysis.themes.regions import themes_of_points
from w2v_studio.analysis.themes.theme_set import OTHER
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.figures.colouring import Colouring, by_values, many_colours
from w2v_studio.figures.colours import Colours
from w2v_studio.figures.scene import Scene
from w2v_studio.runtime.translation import tr

_SHOWN_BYTES = 900  # of a document under the pointer


def theme_colour(number: int, colours: Colours) -> str:
    palette = many_colours(colours)
    return colours.blank if number == OTHER else palette[(number - 1) % len(palette)]


def document_scene(
    themed: ThemedText, layout: DocumentLayout, regions: Sequence[Region], label: str, colours: Colours
) -> Scene:
    """Make the scene, coloured by a label or, with none, by theme."""
    records = themed.corpus.records

    def text(point: int) -> str:
        start, stop = records.span(records.of_documents[layout.rows[point]])
        shown = " ".join(records.between(start, min(stop, start + _SHOWN_BYTES)).split())
        return f"{shown}…" if stop - start > _SHOWN_BYTES else shown

    colouring = _by_label(layout, label, colours) if label else _by_theme(themed, layout, colours)
    title = tr("The rows of {name}", name=themed.corpus.name)
    return Scene(
        layout.points, None, colouring, layout.rows, title=title, caption=layout.describe(), regions=regions, text=text
    )


def _by_theme(themed: ThemedText, layout: DocumentLayout, colours: Colours) -> Colouring:
    numbers, palette = themes_of_points(themed, layout), many_colours(colours)
    codes = np.where(numbers == OTHER, 0, 1 + (numbers - 1) % len(palette))
    return Colouring(codes.astype(np.uint8), (colours.blank, *palette))


def _by_label(layout: DocumentLayout, name: str, colours: Colours) -> Colouring:
    """Colour each document by the label of its first row."""
    corpus = layout.source.corpus
    groups, by_record = group_codes(corpus, name)
    values = by_record[corpus.records.of_documents[layout.rows]]
    return by_values(
        np.where(values == len(groups) - 1, -1, values), groups[:-1], has_order(corpus, name), name, colours
    )
