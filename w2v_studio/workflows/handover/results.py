"""All that a project has found in its text, gathered once for the workbook and the report."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from w2v_studio.analysis.groups.breakdown import Breakdown
from w2v_studio.analysis.groups.cells import without_labels
from w2v_studio.analysis.groups.grouping import ends_of_rating, group_names, has_order, is_numeric, useful_labels
from w2v_studio.analysis.groups.typical import Typical
from w2v_studio.analysis.scales.row_scores import RowScores
from w2v_studio.analysis.themes.summary import ThemeSummary, summarise
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import describe_filter, label_named, question_label
from w2v_studio.corpus.matches import records_where
from w2v_studio.corpus.options import Where
from w2v_studio.corpus.records import COUNTED
from w2v_studio.embedding.knowledge import Knowledge
from w2v_studio.embedding.scale import Scale
from w2v_studio.embedding.space import Space
from w2v_studio.embedding.word_list import WordList
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.groups import By, themes_breakdown, typical_of, words_breakdown
from w2v_studio.workflows.handover.quoting import as_quoted
from w2v_studio.workflows.scales import axis_of
from w2v_studio.workflows.sharing import columns_of
from w2v_studio.workflows.tasks import HERE, Tasks

_USUAL_LABELS, _MOST_USUAL_GROUPS = 3, 30
_MOST_TYPICAL_GROUPS, _TYPICAL_TERMS = 12, 10


@dataclass(frozen=True, eq=False)
class Results:
    """A snapshot of a project's work on its text, which any thread can turn into tables."""

    corpus: Corpus
    space: Space
    knowledge: Knowledge
    themed: ThemedText | None
    word_lists: Sequence[WordList]
    scales: Sequence[Scale]
    labels: Sequence[str]  # to give the findings by
    where: Where = ()
    withheld: Collection[str] = ()  # the `key_of` each quotation that must not be shown
    tasks: Tasks = HERE

    def __post_init__(self) -> None:
        for label in self.labels:
            label_named(label, self.corpus.labels)  # refused now, and not after long work

    @property
    def has_themes(self) -> bool:
        return bool(self.themed and self.themed.themes)

    @property
    def filled_lists(self) -> list[WordList]:
        return [each for each in self.word_lists if each.words]

    @property
    def row_count(self) -> int:
        records = self.corpus.records
        return records.count(np.flatnonzero((records.states == COUNTED) & records_where(self.corpus, self.where))).rows

    def describe(self) -> str:
        """Say which rows the findings are of."""
        said = tr(
            "These findings are of {rows:,} rows of text from {name}.", rows=self.row_count, name=self.corpus.name
        )
        return f"{said} " + tr("Only rows with {filter}.", filter=describe_filter(self.where)) if self.where else said

    def summaries(self, report: Report) -> list[ThemeSummary]:
        """Sum up the themes, with the quotations as others may see them."""
        if not (self.themed and self.has_themes):
            return []
        return [as_quoted(each, self.withheld) for each in summarise(self.themed, self.where, report)]

    def theme_charts(self, report: Report) -> list[Breakdown]:
        if not (self.themed and self.has_themes):
            return []
        return [themes_breakdown(self.themed, None, by, report=report) for by in self._each_by]

    def list_charts(self, word_list: WordList, report: Report) -> list[Breakdown]:
        return [
            words_breakdown(self.corpus, word_list.words, by, word_list.name, self.tasks, report)
            for by in self._each_by
        ]

    def scale_charts(self, scores: RowScores) -> list[Breakdown]:
        return [scores.by_label(by.cells(self.corpus)) for by in self._each_by]

    def scored_scales(self, report: Report) -> tuple[list[RowScores], list[str]]:
        """Score the text on each scale. Return those scores, and a sentence for each scale that could not be used."""
        scored, problems = [], []
        for scale in self.scales:
            try:
                axis = axis_of(scale, self.space, self.knowledge, self.corpus, self.tasks)
                scored.append(RowScores(axis, self.corpus, report))
            except QueryError as error:
                problems.append(tr("The scale “{name}” is left out. {why}", name=scale.name, why=error))
        return scored, problems

    def typical_of_groups(self, report: Report) -> list[Typical]:
        """Find what is typical of each group of those labels that have only a few."""
        found = []
        for by in self._each_by:
            groups = by.cells(self.corpus).groups
            names = groups.names[:-1] if groups.has_blank else groups.names
            if ends := [end for end in ends_of_rating(self.corpus, by.label) if set(end.split("..")) & set(names)]:
                names = tuple(ends) if len(ends) > 1 else names
            if 1 < len(groups) <= _MOST_TYPICAL_GROUPS:
                found += [
                    typical_of(self.corpus, [(by.label, [name])], self.themed, self.where, _TYPICAL_TERMS, report)
                    for name in names
                ]
        return found

    @cached_property
    def _each_by(self) -> list[By]:
        return [By(label, "", self.where) for label in self.labels]


def usual_labels(corpus: Corpus, where: Where = ()) -> list[str]:
    """Choose a few labels to give findings by: categories, ratings and dates, and none that could name a person.

    One that the text is filtered by is left out too, since a chart of it would give the filter's values away.
    """
    offered, safe = useful_labels(corpus), {column.name for column in columns_of(corpus) if column.is_safe}
    safe |= {question_label(each.columns) for each in corpus.readings if len(each.text_columns) > 1}
    filtered = [name for name, _ in (*corpus.request.options.where, *where)]
    chosen = []
    for name, _ in without_labels(corpus, [(name, []) for name in offered if name in safe], filtered):
        is_long_span = f"{name}:decade" in offered and is_numeric(corpus, name)
        if has_order(corpus, name) or len(group_names(corpus, name)) <= _MOST_USUAL_GROUPS:
            chosen.append(f"{name}:decade" if is_long_span else name)
    return chosen[:_USUAL_LABELS]
