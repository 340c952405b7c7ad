"""Findings by the groups of a label: how common something is in each, what is typical of one, and a word's meaning."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from w2v_studio.analysis.documents.hits import RankedRows
from w2v_studio.analysis.groups.breakdown import Breakdown
from w2v_studio.analysis.groups.by_label import rows_by_label, theme_by_label, themes_by_label
from w2v_studio.analysis.groups.cells import Cells, without_labels
from w2v_studio.analysis.groups.meaning import MeaningChange, meaning_by_label
from w2v_studio.analysis.groups.typical import Typical, find_typical
from w2v_studio.analysis.text.context_vectors import ContextVectors
from w2v_studio.analysis.themes.summary import verdict
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import Where
from w2v_studio.embedding.entries import parse_entries
from w2v_studio.embedding.query import words_of
from w2v_studio.embedding.space import Space
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.progress import Report, ignore_progress, report_step
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.rows import find_rows
from w2v_studio.workflows.tasks import HERE, Tasks

_NAMED_ENTRIES = 8


@dataclass(frozen=True)
class By:
    """How to sort rows: by a label, perhaps with a second as series, and under a filter."""

    label: str
    series: str = ""
    where: Where = ()

    def cells(self, corpus: Corpus) -> Cells:
        return Cells(corpus, self.label, "" if self.series == self.label else self.series, self.where)


def words_breakdown(
    corpus: Corpus,
    typed: str | Iterable[str],
    by: By,
    name: str = "",
    tasks: Tasks = HERE,
    report: Report = ignore_progress,
) -> Breakdown:
    """Give the share of each group's rows that hold any of some words, which are typed as for a word list."""
    typed = typed if isinstance(typed, str) else list(typed)
    entries = parse_entries(typed, corpus.vocabulary, tasks.cut, report)
    if not entries:
        raise QueryError(tr("Give some words to count, such as  deliver*, parcel"))
    cells, matches = by.cells(corpus), find_rows(corpus, typed, by.where, tasks, report)
    items = ", ".join(entries[:_NAMED_ENTRIES]) + (", …" if len(entries) > _NAMED_ENTRIES else "")
    counted = tr("A row counts if it holds any of: {items}.", items=items)
    return rows_by_label(cells, name or tr("Rows with {items}", items=items), RankedRows.of_matches(matches), counted)


def themes_breakdown(
    themed: ThemedText, number: int | None, by: By, with_further: bool = False, report: Report = ignore_progress
) -> Breakdown:
    """Give the share of each group's rows that have one theme or, with None, each theme."""
    if not themed.themes:
        raise QueryError(verdict(themed))
    if number is not None:
        return theme_by_label(by.cells(themed.corpus), themed, number, with_further)
    if by.series:
        raise QueryError(tr("The themes are the series here. For a second label, choose one theme."))
    return themes_by_label(by.cells(themed.corpus), themed, with_further, report)


def typical_of(
    corpus: Corpus,
    group: Where,
    themed: ThemedText | None,
    where: Where = (),
    count: int = 30,
    report: Report = ignore_progress,
) -> Typical:
    """Find what sets a group apart. A filter on the group's own label is passed over, or no rest would be left."""
    if count < 1:
        raise QueryError(tr("Ask for at least one row."))
    return find_typical(corpus, group, themed, without_labels(corpus, where, dict(group)), count, report)


def meaning_of(
    space: Space, corpus: Corpus, typed: str, by: By, tasks: Tasks = HERE, report: Report = ignore_progress
) -> MeaningChange:
    """Compare a word's uses between groups. It may be several forms or a wildcard, and needs no vector of its own."""
    cells, word = by.cells(corpus), " ".join(typed.split())
    matches = find_rows(corpus, typed, by.where, tasks, report)
    if " " in word and "," not in word and len(parse_entries(typed, corpus.vocabulary, tasks.cut)) > 1:
        raise QueryError(
            tr("Give one word, or its forms with commas between. A phrase must be joined when it is read.")
        )
    if not len(matches.tokens.positions):
        raise QueryError(tr("“{word}” does not stand in this text as one word.", word=word))
    contexts = ContextVectors.of(space, corpus, report_step(report, 0, 2))
    return meaning_by_label(contexts, cells, word, matches.tokens.positions, report_step(report, 1, 2))


def likeness_to(change: MeaningChange, typed: str | Sequence[str], tasks: Tasks = HERE) -> Breakdown:
    """Chart a word's likeness to some others, by group. With none, those that tell the groups apart are taken."""
    vocabulary = change.uses.contexts.space.vocabulary
    entries = parse_entries(typed, vocabulary, tasks.cut)
    return change.likeness(list(dict.fromkeys(w for each in entries for w in words_of(each, vocabulary, tasks.cut))))
