"""A trained model."""

import numpy as np
from numpy.typing import NDArray

from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.embedding.embedding import Vectors
from w2v_studio.embedding.neighbours import Neighbour, center_to_context, nearest
from w2v_studio.embedding.query import resolve
from w2v_studio.embedding.query_syntax import quote
from w2v_studio.embedding.space import Postprocess, Space
from w2v_studio.errors import QueryError
from w2v_studio.runtime.files import PathLike
from w2v_studio.storage.export import ExportFormat, export_space
from w2v_studio.storage.model_file import SavedModel, read_model, write_model
from w2v_studio.training.events import Checkpoint


class Model:
    """Methods that take `vectors` and `postprocess` default to the input vectors, less their mean."""

    def __init__(self, checkpoint: Checkpoint, corpus_name: str) -> None:
        self._saved = SavedModel(checkpoint, corpus_name)
        self.corpus_name = corpus_name
        self.embedding = checkpoint.embedding
        self.settings = checkpoint.settings
        self.progress = checkpoint.progress
        self.words = self.embedding.vocabulary.words
        self.counts = self.embedding.vocabulary.counts
        self._space = Space(self.embedding)

    def __repr__(self) -> str:
        return (
            f"<Model of {self.corpus_name!r}: {self.settings.arch}, {len(self):,} words, "
            f"{self.settings.dim} dimensions, {self.progress.status}>"
        )

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.embedding.vocabulary

    def space(self, vectors: Vectors = "input", postprocess: Postprocess = "demean") -> Space:
        """Its `vectors` is the matrix, with a row for each of `words`."""
        space = self._space  # only the latest is kept: each holds a matrix
        if (space.choice, space.postprocess) != (self.embedding.stored_name(vectors), postprocess):
            space = self._space = Space(self.embedding, vectors, postprocess)
        return space

    def vector(
        self, word: str, *, vectors: Vectors = "input", postprocess: Postprocess = "demean"
    ) -> NDArray[np.float32]:
        query = resolve(quote(word), self.embedding.vocabulary)
        if len(query.rows) > 1:
            raise QueryError(f"“{word}” is several words to this model: {query.text}.")
        return self.space(vectors, postprocess).vectors[query.rows[0]].copy()

    def neighbours(
        self, query: str, n: int = 10, *, vectors: Vectors = "input", postprocess: Postprocess = "demean"
    ) -> list[Neighbour]:
        """The words nearest by cosine to a word, to `a - b + c`, or to `a : b :: c : ?`."""
        return nearest(self.space(vectors, postprocess), resolve(query, self.embedding.vocabulary), n)

    def contexts(self, query: str, n: int = 10) -> list[Neighbour]:
        """The words that the model expects around this one, by the dot product of center and context."""
        return center_to_context(self.embedding, resolve(query, self.embedding.vocabulary), n)

    def save(self, path: PathLike, *, progress: bool = True) -> None:
        with progress_bar("Saving", progress) as bar:
            write_model(path, self._saved, bar)

    def export(
        self,
        path: PathLike,
        format: ExportFormat | None = None,
        *,
        vectors: Vectors = "input",
        postprocess: Postprocess = "demean",
        progress: bool = True,
    ) -> None:
        with progress_bar("Exporting", progress) as bar:
            export_space(self.space(vectors, postprocess), path, format, bar)


def load(path: PathLike) -> Model:
    """Open a .w2vs file."""
    return Model(*read_model(path))
