"""Where the themes, and their finer parts, stand on a map of the documents."""

import numpy as np

from w2v_studio.analysis.documents.document_map import DocumentLayout
from w2v_studio.analysis.k_means import k_means
from w2v_studio.analysis.maps.regions import Region, densest
from w2v_studio.analysis.themes.naming import name_from, telling_words
from w2v_studio.analysis.themes.theme_set import OTHER, Numbers
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.runtime.progress import Report, ignore_progress

_MOST_PARTS, _ROWS_OF_A_PART = 5, 15
_SAMPLED = 600  # documents of each theme


def themes_of_points(themed: ThemedText, layout: DocumentLayout) -> Numbers:
    by_document = np.full(len(themed.space.vectors), OTHER, np.int32)
    by_document[themed.documents] = themed.main
    return by_document[layout.rows[: len(layout.points)]]


def regions_of(themed: ThemedText, layout: DocumentLayout, report: Report = ignore_progress) -> list[Region]:
    """Place each theme's name, the largest first, and name its parts by what sets them apart within it."""
    numbers, regions = themes_of_points(themed, layout), []
    members = {theme: np.flatnonzero(numbers == theme.number) for theme in themed.themes}
    for done, theme in enumerate(sorted(members, key=lambda each: -len(members[each]))):
        report(done, len(members))
        points = members[theme][:_SAMPLED]
        if not len(points):
            continue
        regions.append(Region(theme.name, densest(layout.points[points])))
        documents, count = layout.rows[points], min(len(points) // _ROWS_OF_A_PART, _MOST_PARTS)
        parts = k_means(themed.space.vectors[documents], count, tries=2)[0] if count > 1 else points[:0]
        for part in np.unique(parts):
            if words := telling_words(themed.space, documents[parts == part], documents)[:2]:
                regions.append(Region(name_from(words, ()), densest(layout.points[points[parts == part]]), 1))
    return regions
