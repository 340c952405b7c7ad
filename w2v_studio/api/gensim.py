"""From gensim's `KeyedVectors`."""

from typing import Any

import numpy as np

from w2v_studio.api.model import Model
from w2v_studio.corpus.sources.parts import UnreadableError
from w2v_studio.runtime.errors import StorageError
from w2v_studio.storage.content import ProjectContent
from w2v_studio.storage.vectors.imported import imported
from w2v_studio.workflows.project import Project


def from_gensim(vectors: Any) -> Model:
    """Copy gensim's `KeyedVectors`, or a gensim model's `wv`, into a model. The vectors stay unchanged."""
    vectors = getattr(vectors, "wv", vectors)
    if not hasattr(vectors, "index_to_key"):
        raise StorageError(f"Give gensim's KeyedVectors or one of its models, not a {type(vectors).__name__}.")
    rows = [row for row, key in enumerate(vectors.index_to_key) if key is not None]  # gensim keeps spare rows so
    try:
        words = [str(vectors.index_to_key[row]) for row in rows]
        checkpoint, notes, _ = imported("gensim's vectors", words, np.asarray(vectors.vectors[rows], np.float32), [])
    except UnreadableError as error:
        raise StorageError(f"Cannot take these vectors: {error}.") from error
    return Model(Project(ProjectContent(checkpoint, notes=tuple(notes))))
