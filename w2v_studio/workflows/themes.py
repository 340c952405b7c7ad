"""A project's themes: having them, adding one from words or rows, and handing them over."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from w2v_studio.analysis.themes import editing
from w2v_studio.analysis.themes.finding import find_themes, lay_over
from w2v_studio.analysis.themes.theme_set import ThemeSet
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import question_label
from w2v_studio.corpus.matches import Matches, records_where
from w2v_studio.corpus.options import Where
from w2v_studio.corpus.records import RecordNumbers
from w2v_studio.embedding.entries import parse_entries, wanted_terms
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.files import PathLike
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.text.empty_words import VAGUE_WORDS
from w2v_studio.workflows.documents import Documents, tokens_of_entries
from w2v_studio.workflows.outputs import export_with_columns
from w2v_studio.workflows.tasks import HERE, Tasks


def themes_of(
    documents: Documents, kept: ThemeSet | None, last: ThemedText | None = None, report: Report = ignore_progress
) -> ThemedText:
    """Lay a project's themes over its text, or find them if it has none. The `last` that was shown may save work."""
    space = documents.space(report)
    if kept and last and last.space is space and last.theme_set.texts is kept.texts:
        return last if last.theme_set is kept else ThemedText(space, kept, last.entries)
    themed = lay_over(space, kept, report)
    return themed if themed.themes or themed.theme_set.is_edited else find_themes(themed, None, report)


def theme_named(themed: ThemedText, name: str) -> int:
    """Return the number of the theme with this name, or of the only one whose name starts so. Other has one too."""
    numbers = {each.casefold(): number for number, each in themed.names.items()}
    wanted = " ".join(name.split()).casefold()
    starting = [number for each, number in numbers.items() if each.startswith(wanted)]
    if wanted in numbers or len(starting) == 1:
        return numbers.get(wanted, starting[0])
    names = "; ".join(theme.name for theme in themed.themes)
    raise QueryError(tr("“{name}” names no one theme. The themes are: {items}.", name=name, items=names or tr("none")))


def add_theme(
    documents: Documents,
    themed: ThemedText,
    words: str | Sequence[str] = (),
    examples: RecordNumbers | None = None,
    name: str = "",
    report: Report = ignore_progress,
    sentence: str = "",
) -> ThemedText:
    """Add a theme from words, which are typed as for a word list, or from example records, or from both.

    Examples that a search found come with its `sentence`, which keeps the theme to its subject.
    """
    corpus = documents.corpus
    entries = parse_entries(words, corpus.vocabulary, documents.tasks.cut, report)
    examples = np.empty(0, np.intp) if examples is None else examples
    if not (entries or len(examples)):
        raise QueryError(tr("A theme needs a few words, or some rows."))
    holding = Matches.of(corpus, entries, (), report).records
    terms = [term.strip('"*').replace("_", " ") for term in wanted_terms(entries)]
    empty = themed.space.meanings.empty | VAGUE_WORDS
    tokens = tokens_of_entries(documents, entries)
    tokens += [token for token in documents.tasks.cut(corpus.rule, sentence) if token.lower() not in empty]
    return editing.add(themed, editing.Seed(terms, tokens, holding, examples), name)


def themes_by_row(themed: ThemedText, firsts: RecordNumbers, where: Where = ()) -> Iterator[list[str]]:
    """Yield the names of the themes of these records' rows, the main one first. A row with no text has none."""
    names, main = themed.names, themed.main_of_rows(where)[firsts].tolist()
    for own_main, cells in zip(main, _cells_by_row(themed, firsts, where), strict=True):
        numbers = [number for cell in cells for number in themed.theme_set.numbers[themed.entries[cell]].tolist()]
        yield [names[number] for number in dict.fromkeys([own_main, *filter(None, numbers)])] if cells else []


def _cells_by_row(themed: ThemedText, firsts: RecordNumbers, where: Where) -> Iterator[list[int]]:
    """Yield, for each of these records' rows, its records that have text and pass a filter."""
    rows, passes = themed.corpus.records.row_numbers, themed.passing(where).tolist()
    starts, stops = (np.searchsorted(rows, rows[firsts], side).tolist() for side in ("left", "right"))
    for start, stop in zip(starts, stops, strict=True):
        yield [record for record in range(start, stop) if passes[record]]


def rows_passing(corpus: Corpus, where: Where) -> RecordNumbers:
    """Return the first record of each row that passes a filter in any of its cells, a table's empty rows among them."""
    firsts, rows = corpus.source_rows, corpus.records.row_numbers
    return firsts[np.isin(rows[firsts], rows[records_where(corpus, where)])]


def export_themes(
    themed: ThemedText,
    path: PathLike,
    where: Where = (),
    records: RecordNumbers | None = None,
    inputs: Iterable[PathLike] = (),
    tasks: Tasks = HERE,
    report: Report = ignore_progress,
) -> int:
    """Write the rows that pass a filter, or those of some records, with their columns and themes. Return how many."""
    corpus = themed.corpus
    firsts = rows_passing(corpus, where) if records is None else corpus.records.by_row(records)[0]
    titles, cells = theme_columns(themed, firsts, where)
    return export_with_columns(corpus, titles, zip(firsts.tolist(), cells, strict=True), path, inputs, tasks, report)


def theme_columns(themed: ThemedText, firsts: RecordNumbers, where: Where) -> tuple[list[str], Iterator[list[str]]]:
    """Return the titles of the columns that themes add to a table, and their cells in these records' rows.

    A table with several questions also gets the main theme of each answer, in a column for its question.
    """
    corpus = themed.corpus
    tables = [reading for reading in corpus.readings if len(reading.text_columns) > 1]
    label = corpus.labels.get(question_label(tables[0].columns)) if tables else None
    questions, names = list(dict.fromkeys(title for each in tables for title in each.text_columns)), themed.names

    def rows() -> Iterator[list[str]]:
        for themes, cells in zip(themes_by_row(themed, firsts, where), _cells_by_row(themed, firsts, ()), strict=True):
            of_answers = {}
            if label:
                for cell in cells:
                    of_answers[label.of(cell, corpus.records.sources[cell])] = names[themed.main[themed.entries[cell]]]
            yield ["".join(themes[:1]), "; ".join(themes[1:]), *(of_answers.get(each, "") for each in questions)]

    of_questions = [tr("theme of {question}", question=question) for question in questions]
    return [tr("theme"), tr("other themes"), *of_questions], rows()
