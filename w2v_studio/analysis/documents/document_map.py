"""Laying out a text's documents."""

from dataclasses import dataclass, field, replace

import numpy as np

from w2v_studio.analysis.documents.space import DocumentSpace
from w2v_studio.analysis.maps.layout import JUDGED_NEIGHBOURS, Anchors, Points
from w2v_studio.analysis.maps.mapper import CORE_WORDS, FEWEST_FOR_NONLINEAR, Fit, preserved_share, standard_size
from w2v_studio.analysis.maps.projection import METHOD_NAMES, Method, Projection
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.space import principal_axes, unit_rows
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr

# It is looser than for words, since rows that share one word would otherwise hide each other.
_PROJECTION = Projection("umap", neighbours=30, min_dist=0.5)
_BLOCK = 20_000
_JUDGED = 20_000  # documents, among which neighbours are compared


@dataclass(frozen=True, eq=False)
class DocumentLayout:
    space: DocumentSpace
    documents: Rows = field(repr=False)  # those that have a vector, shuffled, so that the first are a fair sample
    points: Points = field(repr=False)
    method: Method = "pca"
    preserved: float | None = None

    def describe(self) -> str:
        text = tr("{name} of {count:,} different texts.", name=METHOD_NAMES[self.method], count=len(self.points))
        if self.preserved is None:
            return text
        kept = tr("It keeps {share:.0%} of each one's {count} nearest.", share=self.preserved, count=JUDGED_NEIGHBOURS)
        return f"{text} {kept}"


def principal_layout(space: DocumentSpace) -> DocumentLayout:
    documents = np.random.default_rng(0).permutation(space.distinct[space.sizes[space.distinct] > 0])
    if not len(documents):
        return DocumentLayout(space, documents, np.empty((0, 2), np.float32))
    sample = space.vectors[documents[:_JUDGED]]
    points = (space.vectors @ principal_axes(sample - sample.mean(axis=0), 2))[documents]
    return _judged(DocumentLayout(space, documents, standard_size(points)))


def umap_layout(start: DocumentLayout, fit: Fit, report: Report) -> DocumentLayout:
    """Run UMAP on the first documents. Each of the others stands among its nearest of those."""
    if len(start.documents) < FEWEST_FOR_NONLINEAR:
        return start
    vectors, documents = start.space.vectors, start.documents
    core = unit_rows(vectors[documents[:CORE_WORDS]])
    anchors = Anchors(core, standard_size(fit(core, start.points[:CORE_WORDS], _PROJECTION, False, report)))
    parts = [anchors.points]
    for first in range(CORE_WORDS, len(documents), _BLOCK):
        report(first, len(documents))
        parts.append(anchors.place(unit_rows(vectors[documents[first : first + _BLOCK]])))
    return _judged(replace(start, points=np.concatenate(parts), method="umap"))


def _judged(layout: DocumentLayout) -> DocumentLayout:
    unit = unit_rows(layout.space.vectors[layout.documents[:_JUDGED]])
    return replace(layout, preserved=preserved_share(unit, layout.points))
