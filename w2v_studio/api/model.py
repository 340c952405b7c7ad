"""A trained model."""

from __future__ import annotations  # or `inspect.signature` would fail on the types that are imported late

import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from w2v_studio.analysis.maps.projection import MAP_SETTINGS, Method, Projection
from w2v_studio.analysis.words.answers import answer_query
from w2v_studio.api.frames import ResultList
from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.api.signatures import takes
from w2v_studio.embedding.embedding import Vectors
from w2v_studio.embedding.entries import is_pattern
from w2v_studio.embedding.gaps import fill, read_gap
from w2v_studio.embedding.neighbours import Measure, Neighbour, Ranking, center_to_context, direction, near_vector
from w2v_studio.embedding.query import describe_passed_over, resolve, resolve_in, word_for, words_of
from w2v_studio.embedding.query_syntax import quote
from w2v_studio.embedding.space import Postprocess, Space, unit_rows
from w2v_studio.embedding.word_list import WordList
from w2v_studio.quality.questions import parse_check
from w2v_studio.quality.runs import Run
from w2v_studio.runtime.errors import QueryError, StorageError
from w2v_studio.runtime.files import PathLike
from w2v_studio.storage.content import ProjectContent
from w2v_studio.training.events import Checkpoint
from w2v_studio.training.sampling import reach_of
from w2v_studio.workflows.opening import open_project
from w2v_studio.workflows.project import Project

if TYPE_CHECKING:
    from w2v_studio.analysis.words.forms import Form
    from w2v_studio.api.items import ItemMap
    from w2v_studio.api.mapping import WordMap
    from w2v_studio.corpus.corpus import Corpus
    from w2v_studio.storage.vectors.formats import ExportFormat
    from w2v_studio.workflows.adding import TextChange


class Neighbours(ResultList[Neighbour]):
    """Words with their scores, and a `note` of what the list alone would hide."""

    def __init__(self, neighbours: Iterable[Neighbour], note: str = "") -> None:
        super().__init__(neighbours)
        self.note = note

    def _note(self) -> str:
        return self.note


class Model:
    """A trained or imported model, with the project around it: its text, word lists, checks and other runs.

    Methods that take `vectors` and `postprocess` default to the blend or, in a model without one, the input vectors.
    The mean is subtracted unless they are imported.
    """

    def __init__(self, source: Project | Checkpoint) -> None:
        self._project = project = source if isinstance(source, Project) else Project(ProjectContent(source))
        assert project.model
        self.checkpoint = checkpoint = project.model
        loaded_from = project.file or project.vector_file
        self.path = loaded_from.path if loaded_from else None
        self._came_with = project.saved_text
        self.has_text = self._came_with is not None
        self.notes = list(project.notes)
        self.word_lists = {each.name: list(each.words) for each in project.lists.all}
        self.checks = list(project.checks)
        self.corpus_name = checkpoint.origin.name
        self.embedding = checkpoint.embedding
        self.settings = checkpoint.settings
        self.progress = checkpoint.progress
        self.words = self.embedding.vocabulary.words
        self.counts = self.embedding.vocabulary.counts
        self._space = Space(self.embedding)

    def __repr__(self) -> str:
        made = f"{self.settings.method}, {self.progress.status}" if self.settings else "imported"
        size = f"{len(self):,} {'items' if self.embedding.is_of_items else 'words'}"
        return f"<Model of {self.corpus_name!r}: {size}, {self.embedding.input.shape[1]} dimensions, {made}>"

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        """Say whether it has a word, which is looked up as `vector` does: in the model's own letter case."""
        return isinstance(word, str) and word_for(word, self.embedding.vocabulary) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __getitem__(self, words: str | Iterable[str]) -> NDArray[np.float32]:
        """Return a word's vector or, for a list of words, a matrix of theirs."""
        each = _each(words) if isinstance(words, Iterable) else (words,)
        if not all(isinstance(word, str) for word in each):
            raise QueryError("Look up a word, or a list of words. The word of a row is in `words`.")
        return self.vector(words) if isinstance(words, str) else np.array([self.vector(word) for word in each])

    @property
    def scales(self) -> list[str]:
        """The names of the scales that its project keeps."""
        return [each.name for each in self._project.lists.scales]

    @property
    def project(self) -> Project:
        """Its project, with what has been put into `word_lists` and `checks`."""
        project, rejected = self._project, {each.name: each.rejected for each in self._project.lists.all}
        lists = [WordList(name, _each(words), rejected.get(name, ())) for name, words in self.word_lists.items()]
        project.lists.replace_all(lists, project.lists.index)
        project.set_checks(self.checks)
        return project

    @property
    def runs(self) -> dict[str, Model]:
        """The other runs that are saved with it, by name."""
        saved = self._project.runs.to_save(None)
        return {
            run.name: Model(run.checkpoint) for run in saved if run.is_kept or run.checkpoint is not self.checkpoint
        }

    def keep_run(self, name: str, other: Model) -> None:
        """Keep another model, or this one, under a name. `save` saves it with this one."""
        runs = self._project.runs
        if not any(run.checkpoint is other.checkpoint for run in runs.all):
            runs.add(Run(name, other.checkpoint))
        runs.keep(next(run for run in runs.all if run.checkpoint is other.checkpoint), name)

    def space(self, vectors: Vectors = "default", postprocess: Postprocess | None = None) -> Space:
        """Return one view of the vectors. Its `vectors` is the matrix, with a row for each of `words`.

        A model that lacks topic vectors learns them when they are first asked for, if its text can be found.
        """
        if vectors == "topic" and self.embedding.topic is None and self.settings:
            self.add_topic_vectors()
        if (space := Space(self.embedding, vectors, postprocess)).view != self._space.view:
            self._space = space  # only the latest is kept: each holds a matrix
        return self._space

    def add_topic_vectors(self, corpus: Corpus | None = None, *, progress: bool = True) -> None:
        """Learn topic vectors from its text, which is looked for unless given. Its other vectors stay as they are."""
        from w2v_studio.workflows.topics import add_topic_vectors

        corpus = corpus or self.read_text(progress=progress)
        with progress_bar("Learning topic vectors", progress) as bar:
            self.checkpoint = add_topic_vectors(self._project, corpus, bar)
        self.embedding = self.checkpoint.embedding
        self._space = Space(self.embedding)

    def use_knowledge(self, source: bool | PathLike | None, *, progress: bool = True) -> None:
        """Choose the general knowledge for `suggest`, search and themes: on, off, a file, or None for the default."""
        from w2v_studio.workflows.suggesting import chosen_knowledge

        with progress_bar("Opening", progress) as bar:
            self._project.set_knowledge(
                chosen_knowledge(self._project.knowledge, source, self.embedding.vocabulary, report=bar)
            )

    def vector(
        self, word: str, *, vectors: Vectors = "default", postprocess: Postprocess | None = None
    ) -> NDArray[np.float32]:
        """Return a word's vector. With subwords any string has one, which is zero if no part of it is known."""
        space, has_subwords = self.space(vectors, postprocess), self.embedding.subwords is not None
        if has_subwords and word_for(word, space.vocabulary) is None:
            return space.guess(space.vocabulary.rule.normalise(word))
        query = resolve(quote(word), space.vocabulary)
        if len(query.rows) > 1:
            raise QueryError(f"“{word}” is several words to this model: {query.text}.")
        return space.vectors[query.rows[0]].copy()

    def similarity(
        self, first: str, second: str, *, vectors: Vectors = "default", postprocess: Postprocess | None = None
    ) -> float:
        """Return the cosine between two words, or between any two queries."""
        space = self.space(vectors, postprocess)
        one, other = unit_rows(
            np.array([direction(space, resolve_in(self.embedding, each)) for each in (first, second)])
        )
        return float(one @ other)

    def neighbours(
        self,
        query: str | ArrayLike,
        n: int = 10,
        *,
        measure: Measure = "cosine",
        floor: int = 1,
        vectors: Vectors = "default",
        postprocess: Postprocess | None = None,
    ) -> Neighbours:
        """List the `n` words nearest to a word, to `0.5*a - b + c`, to `a : b :: c : ?`, or to a vector.

        Only words that are seen at least `floor` times count. The list's `note` names the words that were guessed from
        their spelling, or passed over.
        """
        if not isinstance(query, str):
            return Neighbours(near_vector(self.space(vectors, postprocess), query, n, Ranking(measure, floor)))
        found = answer_query(self.space(vectors, postprocess), query, n, Ranking(measure, floor))
        if found.query.passed_over:
            warnings.warn(describe_passed_over(found.query.passed_over), stacklevel=2)
        return Neighbours(found.neighbours, found.note)

    def forms(self, word: str, corpus: Corpus | None = None) -> ResultList[Form]:
        """List a word's other forms and spellings. With the corpus, those too rare for a vector are among them."""
        from w2v_studio.analysis.words.forms import forms_of

        return ResultList(forms_of(self.embedding, word, corpus))

    def fill(self, sentence: str, n: int = 10, *, floor: int = 1) -> Neighbours:
        """List the words that the model predicts for the gap in `a treaty of ___ was signed`."""
        gap = read_gap(sentence, self.embedding.vocabulary, reach_of(self.settings))
        return Neighbours(fill(self.embedding, gap, n, floor))

    def suggest(
        self,
        words: Iterable[str],
        n: int = 10,
        *,
        rejected: Iterable[str] = (),
        floor: int = 1,
        vectors: Vectors = "default",
        postprocess: Postprocess | None = None,
    ) -> Neighbours:
        """Suggest `n` more words for a list. They are near its mean, and away from those that were `rejected`.

        The list's `note` names those that are owed to general knowledge: see `use_knowledge`.
        """
        from w2v_studio.workflows.suggesting import describe_help, suggest_words

        patterns = [each for each in _each(words) if is_pattern(each)]
        plain = self._known(each for each in _each(words) if each not in patterns)
        grown = WordList("", (*plain, *patterns), self._known(rejected))
        space, knowledge = self.space(vectors, postprocess), self._project.knowledge
        found = suggest_words(space, grown, n, floor, knowledge)
        return Neighbours(found.neighbours, describe_help(found, knowledge, space.vocabulary))

    @takes(MAP_SETTINGS)
    def map(
        self,
        method: Method = "umap",
        *,
        words: Iterable[str] | None = None,
        vectors: Vectors = "default",
        postprocess: Postprocess | None = None,
        progress: bool = True,
        **settings: Any,
    ) -> WordMap | ItemMap:
        """Lay out every word or item, or these words. The `settings` are a `Projection`'s."""
        if self.embedding.is_of_items and words is None and method != "axes":
            from w2v_studio.api.items import Items

            return Items(self, postprocess).map(method, progress=progress, **settings)
        from w2v_studio.api.mapping import WordMap  # a query needs none of this
        from w2v_studio.workflows.maps import mapper_for

        space = self.space(vectors, postprocess)
        rows = np.arange(len(self)) if words is None else np.unique(space.vocabulary.rows_of(self._known(words)))
        if not len(rows):
            raise QueryError("A map needs at least one word.")
        with progress_bar("Laying out", progress) as bar:
            bar(0, 0)
            layout = mapper_for(space, rows, Projection(method, **settings), report=bar).whole()
        return WordMap(space, layout, self.project)

    def add_check(self, check: str) -> None:
        """Add a check: a group such as `tea, coffee, juice`, or an analogy such as `man : king :: woman : queen`."""
        self.checks.append(parse_check(check, self.embedding.vocabulary))

    def contexts(self, query: str, n: int = 10) -> Neighbours:
        """List the words that the model expects around this one, by the dot product of center and context."""
        return Neighbours(center_to_context(self.embedding, resolve_in(self.embedding, query), n))

    def read_text(self, paths: PathLike | Sequence[PathLike] = (), *, progress: bool = True) -> Corpus:
        """Read its text again with the same options: from these paths, or from wherever it can be found."""
        from w2v_studio.workflows.finding import find_text, read_given_text
        from w2v_studio.workflows.reading import as_paths

        with progress_bar("Reading", progress) as bar:
            if paths:
                return read_given_text(self._project, as_paths(paths), report=bar)
            return find_text(self._project, report=bar)

    def add_rows(self, paths: PathLike | Sequence[PathLike], *, progress: bool = True) -> TextChange:
        """Add files to its text, and return what that changed. The vectors stay as they are until you train again."""
        from w2v_studio.workflows.adding import add_rows
        from w2v_studio.workflows.reading import as_paths

        with progress_bar("Reading", progress) as bar:
            change = add_rows(self.project, as_paths(paths), report=bar)
        self._project.set_text(change.corpus)
        change.carry_themes(self._project)
        return change

    def save(
        self,
        path: PathLike,
        *,
        text: Corpus | bool | None = None,
        columns: Sequence[str] | None = None,
        whole_timeline: bool | None = None,
        replace: bool = False,
        progress: bool = True,
    ) -> list[str]:
        """Save the project, and return notes on what went into the file.

        text: its corpus, or True to find that, puts the text in. One that came with its text keeps it unless False.
        columns: the text's other columns that go in. By default those that are categories or dates.
        whole_timeline: keep every checkpoint, and not only as many as leave the file small.
        replace: give up the work in an existing file, which is otherwise taken over or refused.
        """
        from w2v_studio.workflows.saving import save_unasked

        project, target = self.project, Path(path).expanduser().absolute()
        if whole_timeline is not None:
            project.whole_timeline = whole_timeline
        before = project.saved_text if project.is_own_file(target) else self._came_with
        with progress_bar("Saving", progress) as bar:
            notes = save_unasked(project, target, before if text is None else text, columns, replace, bar)
        self.word_lists |= {
            each.name: list(each.words) for each in project.lists.all if each.name not in self.word_lists
        }
        self.checks[:] = project.checks
        return notes

    def export(
        self,
        path: PathLike,
        format: ExportFormat | None = None,
        *,
        vectors: Vectors = "default",
        postprocess: Postprocess | None = None,
        replace: bool = False,
        progress: bool = True,
    ) -> list[str]:
        """Write the vectors for another tool, and return notes on any words that the format could not hold."""
        from w2v_studio.workflows.outputs import export_vectors

        with progress_bar("Exporting", progress) as bar:
            space = self.space(vectors, postprocess)
            return export_vectors(space, path, format, self._project.input_paths, replace, report=bar)

    def to_gensim(self, *, vectors: Vectors = "default", postprocess: Postprocess | None = None) -> Any:
        """Return a copy of the vectors as gensim's `KeyedVectors`."""
        try:
            from gensim.models import KeyedVectors
        except ImportError as error:
            raise StorageError("This needs gensim:  conda install -c conda-forge gensim") from error
        matrix = self.space(vectors, postprocess).vectors
        keyed = KeyedVectors(matrix.shape[1])
        keyed.add_vectors(self.words, matrix)
        if self.counts[0]:
            keyed.expandos["count"] = self.counts.copy()
        return keyed

    def _known(self, words: Iterable[str]) -> tuple[str, ...]:
        return tuple(word for typed in _each(words) for word in words_of(typed, self.embedding.vocabulary))


def _each(words: Iterable[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)


def load(
    path: PathLike,
    *,
    limit: int | None = None,
    metadata: PathLike | None = None,
    names: str | None = None,
    timeline: bool = True,
    progress: bool = True,
) -> Model:
    """Open a .w2vs file, or another tool's vectors: with a `limit`, only their first so many rows.

    metadata: a table with a row for each vector. One that lies beside a matrix is found by itself.
    names: the column of that table that names the items.
    timeline: without it, a model that the window saved opens sooner.
    """
    with progress_bar("Opening", progress) as bar:
        return Model(open_project(path, limit, timeline, report=bar, metadata=metadata, names=names))
