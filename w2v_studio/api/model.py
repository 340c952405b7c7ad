"""A trained model."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.projection import Method, Projection
from w2v_studio.analysis.word_lists import suggest
from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.corpus.options import Cutoff
from w2v_studio.embedding.embedding import Vectors
from w2v_studio.embedding.gaps import fill, read_gap
from w2v_studio.embedding.neighbours import Measure, Neighbour, Ranking, center_to_context, rank
from w2v_studio.embedding.query import resolve, words_of
from w2v_studio.embedding.query_syntax import quote
from w2v_studio.embedding.space import Postprocess, Space
from w2v_studio.embedding.word_list import WordList
from w2v_studio.errors import QueryError
from w2v_studio.quality.questions import Check, parse_check
from w2v_studio.runtime.files import PathLike
from w2v_studio.storage.export import ExportFormat, export_space
from w2v_studio.storage.model_file import SavedModel, read_model, write_model
from w2v_studio.training.events import Checkpoint
from w2v_studio.training.tables import reach_of

if TYPE_CHECKING:
    from w2v_studio.api.mapping import WordMap
    from w2v_studio.corpus.corpus import Corpus


class Model:
    """Methods that take `vectors` and `postprocess` default to the input vectors, less their mean."""

    def __init__(
        self, checkpoint: Checkpoint, word_lists: Sequence[WordList] = (), checks: Sequence[Check] = ()
    ) -> None:
        self.checkpoint = checkpoint
        self._rejected = {each.name: each.rejected for each in word_lists}
        self.word_lists = {each.name: list(each.words) for each in word_lists}
        self.checks = list(checks)
        self.corpus_name = checkpoint.origin.name
        self.embedding = checkpoint.embedding
        self.settings = checkpoint.settings
        self.progress = checkpoint.progress
        self.words = self.embedding.vocabulary.words
        self.counts = self.embedding.vocabulary.counts
        self._space = Space(self.embedding)

    def __repr__(self) -> str:
        return (
            f"<Model of {self.corpus_name!r}: {self.settings.method}, {len(self):,} words, "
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
        self,
        query: str,
        n: int = 10,
        *,
        measure: Measure = "cosine",
        floor: int = 1,
        vectors: Vectors = "input",
        postprocess: Postprocess = "demean",
    ) -> list[Neighbour]:
        """The words nearest to a word, to `0.5*a - b + c`, or to `a : b :: c : ?`, of those seen `floor` times."""
        resolved = resolve(query, self.embedding.vocabulary)
        return rank(self.space(vectors, postprocess), resolved, n, Ranking(measure, floor)).neighbours

    def fill(self, sentence: str, n: int = 10, *, floor: int = 1) -> list[Neighbour]:
        """The words that the model predicts for the gap in `a treaty of ___ was signed`."""
        return fill(self.embedding, read_gap(sentence, self.embedding.vocabulary, reach_of(self.settings)), n, floor)

    def suggest(
        self,
        words: Iterable[str],
        n: int = 10,
        *,
        rejected: Iterable[str] = (),
        floor: int = 1,
        vectors: Vectors = "input",
        postprocess: Postprocess = "demean",
    ) -> list[Neighbour]:
        """More words for a list."""
        grown = WordList("", self._known(words), self._known(rejected))
        return suggest(self.space(vectors, postprocess), grown, n, floor)

    def map(
        self,
        method: Method = "umap",
        *,
        words: Iterable[str] | None = None,
        vectors: Vectors = "input",
        postprocess: Postprocess = "demean",
        progress: bool = True,
        **settings: Any,
    ) -> "WordMap":
        """Lay out every word, or these. The `settings` are a `Projection`'s."""
        from w2v_studio.analysis.layout import Mapper  # a query needs none of this
        from w2v_studio.api.mapping import WordMap

        space = self.space(vectors, postprocess)
        rows = np.arange(len(self)) if words is None else np.unique(space.vocabulary.rows_of(self._known(words)))
        if not len(rows):
            raise QueryError("A map needs at least one word.")
        with progress_bar("Laying out", progress) as bar:
            bar(0, 0)
            return WordMap(space, Mapper(space, rows, Projection(method, **settings), bar).whole(), self._lists())

    def add_check(self, check: str) -> None:
        """Words that belong together, as `tea, coffee, juice`, or an analogy, as `man : king :: woman : queen`."""
        self.checks.append(parse_check(check, self.embedding.vocabulary))

    def contexts(self, query: str, n: int = 10) -> list[Neighbour]:
        """The words that the model expects around this one, by the dot product of center and context."""
        return center_to_context(self.embedding, resolve(query, self.embedding.vocabulary), n)

    def read_text(self, paths: PathLike | Sequence[PathLike], *, progress: bool = True) -> "Corpus":
        """Read its text again, with the options that it was trained with."""
        from w2v_studio.api.reading import read_paths
        from w2v_studio.corpus.pieces import matching

        vocabulary, each = self.embedding.vocabulary, [paths] if isinstance(paths, str | os.PathLike) else paths
        with progress_bar("Reading", progress) as bar:
            return matching(
                read_paths(each, self.checkpoint.origin.read_options(vocabulary.rule), Cutoff(), bar), vocabulary
            )

    @property
    def saved(self) -> SavedModel:
        return SavedModel(self.checkpoint, (*self._lists(),), (*self.checks,))

    def save(self, path: PathLike, *, progress: bool = True) -> None:
        with progress_bar("Saving", progress) as bar:
            write_model(path, self.saved, bar)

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

    def _lists(self) -> list[WordList]:
        return [WordList(name, _each(words), self._rejected.get(name, ())) for name, words in self.word_lists.items()]

    def _known(self, words: Iterable[str]) -> tuple[str, ...]:
        return tuple(word for typed in _each(words) for word in words_of(typed, self.embedding.vocabulary))


def _each(words: Iterable[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)


def load(path: PathLike) -> Model:
    """Open a .w2vs file."""
    return Model(*read_model(path))
