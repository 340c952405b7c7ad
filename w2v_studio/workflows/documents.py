"""Preparing a text's rows for search and themes, and searching them."""

import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np
import psutil

from w2v_studio.analysis.documents.hits import RankedRows
from w2v_studio.analysis.documents.meanings import LookUp, WordMeanings
from w2v_studio.analysis.documents.search import SearchIndex, Sought
from w2v_studio.analysis.documents.space import DocumentSpace
from w2v_studio.analysis.documents.vectors import vectors_of_rows, vectors_of_texts
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import Where
from w2v_studio.corpus.records import COUNTED, RecordNumbers
from w2v_studio.embedding.embedding import Embedding, Matrix
from w2v_studio.embedding.entries import is_wildcard, vocabulary_words, wanted_terms
from w2v_studio.embedding.knowledge import AddedVectors, Knowledge
from w2v_studio.embedding.space import Space
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.runtime.errors import QueryError, SettingsError
from w2v_studio.runtime.files import PathLike
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.outputs import export_with_columns
from w2v_studio.workflows.tasks import HERE, Tasks

LONGEST_QUERY = 5000  # characters
_ENGLISH_WORD = re.compile(r"[a-zA-ZÀ-ÿ'&._-]+|[a-zA-Z]{2,}\d")  # of a code, WordLlama would know only the spelling
_BYTES_A_TOKEN, _BYTES_A_RECORD, _MOST_OF_MEMORY = 60, 500, 0.7
_POLL_SECONDS = 0.05


class Documents:
    """A text's rows as one model and its general knowledge understand them. Each part is made on first use."""

    def __init__(self, corpus: Corpus, model: Embedding | None, knowledge: Knowledge, tasks: Tasks) -> None:
        self.corpus, self.model, self.knowledge, self.tasks = corpus, model, knowledge, tasks
        self._meanings: WordMeanings | None = None
        self._index: SearchIndex | None = None
        self._space: DocumentSpace | None = None
        self._lock = threading.RLock()

    @classmethod
    def of(cls, corpus: Corpus, model: Embedding | None, knowledge: Knowledge, tasks: Tasks = HERE) -> Documents:
        """Return the corpus's own, if that was made alike. It keeps only the latest."""
        latest = corpus.derived.get("documents")
        if not (latest and latest.model is model and latest.knowledge == knowledge and latest.tasks is tasks):
            latest = corpus.derived["documents"] = cls(corpus, model, knowledge, tasks)
        return latest

    @property
    def has_index(self) -> bool:
        return self._index is not None

    def index(self, report: Report = ignore_progress) -> SearchIndex:
        with self._turn(report):
            self._index = self._index or SearchIndex(self._word_meanings(report), report)
            return self._index

    def space(self, report: Report = ignore_progress) -> DocumentSpace:
        with self._turn(report):
            self._space = self._space or DocumentSpace(self._word_meanings(report), report)
            return self._space

    def _word_meanings(self, report: Report) -> WordMeanings:
        if self._meanings is None:
            if problem := size_problem(self.corpus):
                raise SettingsError(problem)
            vocabulary = self.model.vocabulary if self.model else self.corpus.vocabulary
            general = general_look_up(self.knowledge, vocabulary, self.tasks)
            self._meanings = WordMeanings(
                self.corpus, _topic_space(self.model) if self.model else None, general, report
            )
        return self._meanings

    @contextmanager
    def _turn(self, report: Report) -> Iterator[None]:
        """Wait for another thread that is making a part, and stay ready to be cancelled meanwhile."""
        while not self._lock.acquire(timeout=_POLL_SECONDS):
            report(0, 0)
        try:
            yield
        finally:
            self._lock.release()


def size_problem(corpus: Corpus) -> str:
    """Say why a text is too large for search and themes on this machine, or nothing."""
    needed = _BYTES_A_TOKEN * corpus.token_count + _BYTES_A_RECORD * len(corpus.records)
    if needed <= _MOST_OF_MEMORY * psutil.virtual_memory().total:
        return ""
    return tr(
        "Themes and search would need about {size:.0f} GB of memory for this text. Read a part of it, by a label.",
        size=needed / 1e9,
    )


def _topic_space(model: Embedding) -> Space:
    return Space.or_default(model, "topic", "demean")


def general_look_up(knowledge: Knowledge, vocabulary: Vocabulary, tasks: Tasks) -> LookUp | None:
    """Return what gives the general vectors of any words, unless the project uses none."""
    if not knowledge.helps_documents(vocabulary):
        return None
    return partial(_added_vectors, knowledge.added) if knowledge.added else partial(_english_vectors, tasks)


def _added_vectors(added: AddedVectors, words: Sequence[str]) -> Matrix:
    rows = added.rows_of(words)
    return added.vectors[rows] * (rows >= 0)[:, None]


def _english_vectors(tasks: Tasks, words: Sequence[str]) -> Matrix:
    is_english = np.array([bool(_ENGLISH_WORD.fullmatch(word)) for word in words], np.bool_)
    return tasks.english_vectors(words)[0] * is_english[:, None]


def document_vectors(
    model: Embedding, knowledge: Knowledge, texts: Corpus | Sequence[str], report: Report = ignore_progress
) -> Matrix:
    """Return a unit vector for each row of a corpus, or for each string. One with no known word is zero."""
    space, general = _topic_space(model), general_look_up(knowledge, model.vocabulary, HERE)
    if isinstance(texts, Corpus):
        return vectors_of_rows(space, general, texts, report)
    return vectors_of_texts(space, general, texts, report)


# Each of these says what to search for. It is worked out with the search, off the window's thread.
Seek = Callable[[Documents, SearchIndex], Sought]


def by_sentence(sentence: str) -> Seek:
    def seek(documents: Documents, _: SearchIndex) -> Sought:
        if len(sentence) > LONGEST_QUERY:
            raise QueryError(tr("Search for 1 to {most} characters.", most=LONGEST_QUERY))
        tokens = documents.tasks.cut(documents.corpus.rule, sentence)
        if not tokens:
            raise QueryError(tr("Type some words to search for. Punctuation and stop words are not enough."))
        return Sought(tokens, sentence)

    return seek


def by_row(record: int) -> Seek:
    return lambda _, index: index.like_record(record)


def by_entries(entries: Sequence[str]) -> Seek:
    """Search by the entries of a word list, or by a theme's words."""
    return lambda documents, _: Sought(tokens_of_entries(documents, entries))


def tokens_of_entries(documents: Documents, entries: Sequence[str]) -> list[str]:
    """List the words that some entries ask for. A wildcard stands for the words of the text that it matches."""
    corpus = documents.corpus
    terms = wanted_terms(entries)
    spelled = documents.tasks.cut(corpus.rule, "\n".join(term for term in terms if not is_wildcard(term)))
    return list(dict.fromkeys([*spelled, *vocabulary_words(terms, corpus.vocabulary)]))


def search(
    documents: Documents, seek: Seek, count: int, where: Where = (), report: Report = ignore_progress
) -> RankedRows:
    """Find the best so many of the rows that pass a filter."""
    if count < 1:
        raise QueryError(tr("Ask for at least one row."))
    index = documents.index(report)
    return index.search(seek(documents, index), count, where)


def export_hits(
    hits: RankedRows,
    path: PathLike,
    inputs: Iterable[PathLike] = (),
    tasks: Tasks = HERE,
    report: Report = ignore_progress,
) -> int:
    """Write the rows of a search with all their columns, the best first, and return their number."""
    hits = replace(hits, lists_repeats=True)
    rows = ((hit.record, [f"{hit.score:.3f}", " ".join(hit.words)]) for hit in hits.lines(0, len(hits), report))
    return export_with_columns(hits.corpus, [tr("score"), tr("matched words")], rows, path, inputs, tasks, report)


def records_of_rows(corpus: Corpus, rows: Iterable[int | tuple[str, int]]) -> RecordNumbers:
    """Find the records of some rows. Each is a number or, among several sources, a source's name and a number."""
    records, found = corpus.records, [np.empty(0, np.intp)]
    for each in rows:
        name, row = each if isinstance(each, tuple) else ("", each)
        own = np.flatnonzero((records.rows == row) & (records.states == COUNTED))
        if name:
            own = own[[corpus.readings[source].name == name for source in records.sources[own].tolist()]]
        sources = [corpus.readings[source].name for source in np.unique(records.sources[own]).tolist()]
        if not sources:
            raise QueryError(tr("{name} has no row {row} with text.", name=name or corpus.name, row=row))
        if len(sources) > 1:
            raise QueryError(
                tr("Several sources have a row {row}. Name one, such as {name}.", row=row, name=sources[0])
            )
        found.append(own)
    return np.concatenate(found)
