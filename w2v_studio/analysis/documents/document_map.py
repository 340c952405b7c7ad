"""A text's documents as points for a map."""

from w2v_studio.analysis.documents.space import DocumentSpace
from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.point_set import PointSet, in_fair_order
from w2v_studio.embedding.space import unit_rows

# It is looser than for words, since rows that share one word would otherwise hide each other.
DOCUMENT_PROJECTION = Projection("umap", neighbours=30, min_dist=0.5)

type DocumentLayout = Layout[DocumentSpace]


def document_points(space: DocumentSpace) -> tuple[PointSet[DocumentSpace], Rows]:
    """Return the point set, and those of its rows that go on a map: each different text that has a vector."""
    documents = in_fair_order(space.distinct[space.sizes[space.distinct] > 0])
    return PointSet(space, "texts", len(documents), lambda rows: unit_rows(space.vectors[rows])), documents
