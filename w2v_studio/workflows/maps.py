"""Laying out a map, and choosing its colours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from w2v_studio.analysis.documents.document_map import (
    DOCUMENT_PROJECTION,
    DocumentLayout,
    document_points,
)
from w2v_studio.analysis.maps.mapper import Mapper
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.analysis.maps.word_names import word_clusters
from w2v_studio.analysis.themes.regions import regions_of
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import label_named
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.point_set import word_points
from w2v_studio.embedding.query import Query
from w2v_studio.embedding.space import Space
from w2v_studio.embedding.word_list import WordList
from w2v_studio.figures import colouring
from w2v_studio.figures.colouring import Colouring
from w2v_studio.figures.colours import LIGHT, Colours
from w2v_studio.figures.document_scene import document_scene
from w2v_studio.figures.scene import Scene
from w2v_studio.quality.stability import Resamples
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.tasks import HERE, Tasks

ColourKind = Literal["cluster", "frequency", "similarity", "lists", "stability", "label"]


class ColourBy(NamedTuple):
    kind: ColourKind = "cluster"
    label: str = ""
    value: str | None = None  # None: the label's mean


def mapper_for(
    space: Space, rows: Rows, projection: Projection, tasks: Tasks = HERE, report: Report = ignore_progress
) -> Mapper:
    return Mapper(word_points(space, tasks.cut), rows, projection, report, tasks.fit)


def document_layout(
    themed: ThemedText, projection: Projection, tasks: Tasks = HERE, report: Report = ignore_progress
) -> DocumentLayout:
    return Mapper(*document_points(themed.space), projection, report, tasks.fit).whole()


def document_map(themed: ThemedText, label: str, dimensions: int, report: Report = ignore_progress) -> Scene:
    """Draw the map of a text's documents, coloured by a label or, with none, by theme."""
    if label:
        label_named(label, themed.corpus.labels)  # refused now, and not after the layout
    layout = document_layout(themed, replace(DOCUMENT_PROJECTION, dimensions=dimensions), report=report)
    return document_scene(themed, layout, regions_of(themed, layout, report), label, LIGHT)


@dataclass(frozen=True, eq=False)
class ColourSources:
    """All that a map's colours can come from."""

    space: Space
    word_lists: Sequence[WordList] = ()
    query: Query | None = None
    corpus: Corpus | None = None
    resamples: Resamples | None = None

    def colouring(self, by: ColourBy, rows: Rows, colours: Colours) -> Colouring:
        """Colour these words. If what that takes is missing, they are plain, and the legend says why."""
        space, vocabulary = self.space, self.space.vocabulary
        match by.kind:
            case "cluster":
                return colouring.by_cluster(word_clusters(space, rows), colours)
            case "frequency":
                return colouring.by_frequency(vocabulary, rows, colours)
            case "lists":
                return colouring.by_lists(vocabulary, rows, self.word_lists, colours)
            case "similarity" if self.query:
                return colouring.by_similarity(space, rows, self.query, colours)
            case "label" if self.corpus and by.label in self.corpus.labels:
                return colouring.by_label(self.corpus, vocabulary, rows, by.label, by.value, colours)
            case "stability" if self.resamples:
                return colouring.by_stability(self.resamples, space, rows, colours)
        missing = {
            "similarity": tr("Type a query"),
            "label": tr("No such label"),
            "stability": tr("Test stability first"),
        }
        return colouring.plain(colours, missing[by.kind])
