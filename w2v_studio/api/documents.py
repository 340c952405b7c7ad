"""Rows by their meaning: search, and vectors for a classifier."""

from collections.abc import Iterable
from pathlib import Path

from w2v_studio.analysis.documents.hits import Hit
from w2v_studio.analysis.themes.summary import ThemeSummary
from w2v_studio.api.frames import ResultList
from w2v_studio.api.model import Model
from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.api.text_search import Filter
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import as_where
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.entries import parse_entries
from w2v_studio.embedding.knowledge import Knowledge
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.files import PathLike
from w2v_studio.workflows import documents as workflow
from w2v_studio.workflows.documents import Documents

Row = int | tuple[str, int] | Hit  # its number, with its source's name if the text has several
Query = str | Row | ThemeSummary | list[str]


def require_corpus(corpus: object) -> Corpus:
    if not isinstance(corpus, Corpus):
        raise QueryError("This needs a corpus: use read_corpus, or the model's read_text.")
    return corpus


def inputs_of(model: Model | None, corpus: Corpus | None) -> list[Path]:
    """List the files that no output may replace."""
    return [*(corpus.paths if corpus else ()), *(model.project.input_paths if model else ())]


def documents_of(model: Model | None, corpus: Corpus) -> Documents:
    require_corpus(corpus)
    if model is None:
        return Documents.of(corpus, None, Knowledge())
    return Documents.of(corpus, model.embedding, model.project.knowledge)


def place_of(row: Row) -> int | tuple[str, int]:
    return (row.source, row.row) if isinstance(row, Hit) else row


def search(
    model: Model | None,
    corpus: Corpus,
    query: Query,
    n: int = 10,
    *,
    where: Filter = None,
    output: PathLike | None = None,
    progress: bool = True,
) -> ResultList[Hit]:
    """Return the `n` rows that are nearest to a query, by meaning and by exact words, the best first.

    There are none if no word of the query is in the text or known from elsewhere.

    query: a sentence; a row, by its number or as a hit; a theme; or the entries of a word list.
    where: labels that the rows must have, such as {"stars": 1}.
    output: a .csv or .xlsx file, to which those rows are written with all their columns.
    """
    documents = documents_of(model, corpus)
    if isinstance(query, str):
        seek = workflow.by_sentence(query)
    elif isinstance(query, ThemeSummary):
        seek = workflow.by_entries(query.words)
    elif isinstance(query, list):
        seek = workflow.by_entries(parse_entries(query, corpus.vocabulary))
    else:
        seek = workflow.by_row(int(workflow.records_of_rows(corpus, [place_of(query)])[0]))
    with progress_bar("Searching", progress and not documents.has_index) as bar:
        found = workflow.search(documents, seek, n, as_where(where), bar)
        if output:
            workflow.export_hits(found, output, model.project.input_paths if model else (), report=bar)
        return ResultList(found.lines(0, n, bar))


def document_vectors(model: Model, texts: Corpus | Iterable[str], *, progress: bool = True) -> Matrix:
    """Return a matrix with a unit vector for each row of a corpus, or for each of some new strings.

    The vectors depend on the model alone, so a classifier that was fitted to some can take any others. A table's
    repeated and empty rows keep their places. A row with no known word is zero.
    """
    if not isinstance(texts, Corpus):
        texts = [texts] if isinstance(texts, str) else list(texts)
        if not all(isinstance(text, str) for text in texts):
            raise QueryError("Each text is a string. Put an empty one in place of a missing value.")
    with progress_bar("Embedding", progress) as bar:
        return workflow.document_vectors(model.embedding, model.project.knowledge, texts, bar)
