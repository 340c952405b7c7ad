"""A project's themes: having them, adding one from words or rows, and handing them over."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from w2v_studio.analysis.themes import editing
from w2v_studio.analysis.themes.finding import find_themes, lay_over
from w2v_studio.analysis.themes.theme_set import OTHER, ThemeSet
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.corpus.matches import Matches, records_where
from w2v_studio.corpus.options import Where
from w2v_studio.corpus.records import RecordNumbers
from w2v_studio.embedding.entries import parse_entries
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.files import PathLike
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.documents import Documents, tokens_of_entries
from w2v_studio.workflows.outputs import export_with_columns
from w2v_studio.workflows.tasks import HERE, Tasks


def themes_of(
    documents: Documents, kept: ThemeSet | None, last: ThemedText | None = None, report: Report = ignore_progress
) -> ThemedText:
    """Lay a project's themes over its text, or find them if it has none. The `last` that was shown may save work."""
    space = documents.space(report)
    if kept is None or not (kept.themes or kept.is_edited):
        return find_themes(lay_over(space, None, report), None, report)
    if last and last.space is space and last.theme_set.texts is kept.texts:
        return last if last.theme_set is kept else ThemedText(space, kept, last.entries)
    return lay_over(space, kept, report)


def theme_named(themed: ThemedText, name: str) -> int:
    """Return the number of the theme with this name, or of the only one whose name starts so. Other has one too."""
    numbers = {theme.name.casefold(): theme.number for theme in themed.themes} | {tr("Other").casefold(): OTHER}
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
) -> ThemedText:
    """Add a theme from words, which are typed as for a word list, or from example records, or from both."""
    corpus = documents.corpus
    entries = parse_entries(words, corpus.vocabulary, documents.tasks.cut, report)
    examples = np.empty(0, np.intp) if examples is None else examples
    if not (entries or len(examples)):
        raise QueryError(tr("A theme needs a few words, or some rows."))
    holding = Matches.of(corpus, entries, (), report).records
    return editing.add(themed, tokens_of_entries(documents, entries), holding, examples, name)


def themes_by_row(themed: ThemedText, firsts: RecordNumbers) -> Iterator[list[str]]:
    """Yield the names of the themes of these records' rows, the main one first. A row with no text has none."""
    names = {OTHER: tr("Other")} | {theme.number: theme.name for theme in themed.themes}
    rows = themed.corpus.records.row_numbers
    starts, stops = (np.searchsorted(rows, rows[firsts], side).tolist() for side in ("left", "right"))
    entries, main = themed.entries.tolist(), themed.main_of_rows.tolist()
    for start, stop in zip(starts, stops, strict=True):
        cells = [themed.theme_set.numbers[entry].tolist() for entry in entries[start:stop] if entry >= 0]
        numbers = [main[start], *(number for cell in cells for number in cell if number != OTHER)] if cells else []
        yield [names[number] for number in dict.fromkeys(numbers)]


def records_passing(themed: ThemedText, where: Where) -> RecordNumbers:
    """Return the first record of each row that passes a filter, a table's empty rows among them."""
    firsts = themed.corpus.source_rows
    return firsts[records_where(themed.corpus, where)[firsts]]


def export_themes(
    themed: ThemedText,
    path: PathLike,
    records: RecordNumbers,
    inputs: Iterable[PathLike] = (),
    tasks: Tasks = HERE,
    report: Report = ignore_progress,
) -> int:
    """Write the rows of some records, with all their columns and their themes. Return their number."""
    corpus = themed.corpus
    firsts = corpus.records.by_row(records)[0]
    cells = ([names[0] if names else "", "; ".join(names[1:])] for names in themes_by_row(themed, firsts))
    rows = zip(firsts.tolist(), cells, strict=True)
    return export_with_columns(corpus, ["theme", "other themes"], rows, path, inputs, tasks, report)
