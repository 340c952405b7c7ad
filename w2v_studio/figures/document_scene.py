"""The map of a text's documents as a scene, coloured by theme or by a label."""

from collections.abc import Sequence

import numpy as np

from w2v_studio.analysis.documents.document_map import DocumentLayout
from w2v_studio.analysis.groups.grouping import group_codes, has_order
from w2v_studio.analysis.themes.regions import Region, themes_of_points
from w2v_studio.analysis.themes.theme_set import OTHER
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.figures.colouring import Colouring, by_groups
from w2v_studio.figures.colours import Colours, ramp
from w2v_studio.figures.scene import Scene
from w2v_studio.runtime.translation import tr

_SHOWN_BYTES = 900  # of a document under the pointer
_MOST_ORDERED = 14  # values that the legend has room for


def theme_palette(colours: Colours) -> tuple[str, ...]:
    """Return the categories' colours, and then a deeper and a paler shade of each. Names on the map tell them apart."""
    deeper, paler = (
        [ramp((each, end), 6)[2] for each in colours.categories] for end in (colours.text, colours.surface)
    )
    return *colours.categories, *deeper, *paler


def theme_colour(number: int, colours: Colours) -> str:
    palette = theme_palette(colours)
    return colours.blank if number == OTHER else palette[(number - 1) % len(palette)]


def document_scene(
    themed: ThemedText, layout: DocumentLayout, regions: Sequence[Region], label: str, colours: Colours
) -> Scene:
    """Make the scene, coloured by a label or, with none, by theme."""
    records = themed.corpus.records

    def text(point: int) -> str:
        start, stop = records.span(records.of_documents[layout.documents[point]])
        shown = " ".join(records.between(start, min(stop, start + _SHOWN_BYTES)).split())
        return f"{shown}…" if stop - start > _SHOWN_BYTES else shown

    colouring = _by_label(layout, label, colours) if label else _by_theme(themed, layout, colours)
    return Scene(layout.points, text, colouring, layout.documents, caption=layout.describe(), regions=regions)


def _by_theme(themed: ThemedText, layout: DocumentLayout, colours: Colours) -> Colouring:
    numbers, palette = themes_of_points(themed, layout), theme_palette(colours)
    codes = np.where(numbers == OTHER, 0, 1 + (numbers - 1) % len(palette))
    return Colouring(codes.astype(np.uint8), (colours.blank, *palette))


def _by_label(layout: DocumentLayout, name: str, colours: Colours) -> Colouring:
    """Colour each document by the label of its first row. Of many values, the commonest get colours."""
    corpus = layout.space.corpus
    groups, by_record = group_codes(corpus, name)
    names = ["", *groups[:-1]]  # no value has the code 0
    values = (by_record[corpus.records.of_documents[layout.documents]] + 1) % len(names)
    sizes = np.bincount(values, minlength=len(names))
    if has_order(corpus, name) and 2 < len(names) <= _MOST_ORDERED + 1:
        palette = (colours.blank, *ramp(colours.rising, len(names) - 1))
        return Colouring(values.astype(np.uint8), palette, name, names[1:], sizes[1:].tolist())
    shown = 1 + np.argsort(-sizes[1:], kind="stable")[: len(colours.categories)]
    codes = np.zeros(len(names), np.uint8)
    codes[shown] = np.arange(1, len(shown) + 1)
    title = name if len(shown) == len(names) - 1 else tr("{name}: the {count} commonest", name=name, count=len(shown))
    return by_groups(codes[values], [names[at] for at in shown], title, colours)
