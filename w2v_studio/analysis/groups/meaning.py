"""How a word's meaning differs between groups or periods, with no retraining.

It follows Rodriguez, Spirling and Stewart (2023): each occurrence gets a vector from its context, and a group's meaning
is their mean. Each document counts once, however often it has the word.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.documents.hits import RankedRows
from w2v_studio.analysis.documents.weights import word_weights
from w2v_studio.analysis.groups.breakdown import FEW_USES_BELOW, Breakdown
from w2v_studio.analysis.groups.by_label import describe_method
from w2v_studio.analysis.groups.cells import Cells, Estimates
from w2v_studio.analysis.groups.differences import PERMUTATIONS, permutation_p, squared_distance
from w2v_studio.analysis.groups.grouping import Groups
from w2v_studio.analysis.groups.uses import Uses
from w2v_studio.analysis.listing import Listing
from w2v_studio.analysis.text.context_vectors import ContextVectors
from w2v_studio.embedding.space import unit_rows
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.progress import Report, ignore_progress, report_step
from w2v_studio.runtime.translation import tr
from w2v_studio.text.empty_words import empty_words

MOST_PROBES = 6
_FEWEST_CHARTED = 3  # rows
_CANDIDATES, _FEWEST_USES = 6000, 10  # the commonest words, among which the nearest are sought
_SHORTLIST, _NEAREST, _DISTINCTIVE = 100, 8, 5
_SIGNIFICANT = 0.05


@dataclass(frozen=True)
class GroupMeaning:
    """A word as one group uses it."""

    group: str
    uses: int
    documents: int
    distance: float  # squared, from the other groups' meaning; noise can take it a little below 0
    nearest: list[str]
    distinctive: list[str]  # they stand beside it here, and are nearer to it than in the other groups
    is_small: bool


@dataclass(frozen=True, eq=False)
class MeaningChange:
    word: str
    label: str
    p: float
    distance: float  # the mean of the groups' own, by their documents
    groups: list[GroupMeaning]
    by_file: bool  # whole files were permuted, and not rows
    uses: Uses = field(repr=False)

    @property
    def words(self) -> list[str]:
        """The words that explain the difference: the distinctive ones of the groups that stand apart most, in turn."""
        ranked = sorted(self.groups, key=lambda each: (each.is_small, -np.nan_to_num(each.distance)))
        in_turn = (word for at in range(_DISTINCTIVE) for each in ranked for word in each.distinctive[at : at + 1])
        return list(dict.fromkeys(in_turn))[: 2 * _NEAREST]

    def describe(self) -> str:
        p = f"p ≤ {self.p:.3f}" if self.p <= 1 / (1 + PERMUTATIONS) else f"p = {self.p:.3f}"
        if self.p < _SIGNIFICANT:
            verdict = tr("The use of “{word}” differs by {label} ({p}).", word=self.word, label=self.label, p=p)
        else:
            verdict = tr(
                "The use of “{word}” differs by {label} no more than chance would have it ({p}).",
                word=self.word,
                label=self.label,
                p=p,
            )
        uses, documents = sum(each.uses for each in self.groups), sum(each.documents for each in self.groups)
        if self.by_file:
            return f"{verdict} " + tr("It stands {uses:,} times in {count:,} files.", uses=uses, count=documents)
        return f"{verdict} " + tr("It stands {uses:,} times in {count:,} different rows.", uses=uses, count=documents)

    def listing(self) -> Listing:
        titles = [self.label, tr("uses"), tr("documents"), tr("distance"), tr("nearest"), tr("distinctive"), tr("note")]
        rows = [
            [
                each.group,
                each.uses,
                each.documents,
                each.distance,
                ", ".join(each.nearest),
                ", ".join(each.distinctive),
                tr("small group") if each.is_small else "",
            ]
            for each in self.groups
        ]
        return Listing(titles, rows)

    def typical_rows(self, group: int) -> RankedRows:
        """List a group's rows that have the word, the most typical first."""
        return self.uses.rows(group, self.uses.means[group])

    def likeness(self, probes: Sequence[str] = ()) -> Breakdown:
        """Give its mean cosine with each of some words, by group. With none, those that tell most stand in."""
        from scipy.special import stdtrit  # slow to import

        uses, space = self.uses, self.uses.contexts.space
        sure = [each for each in self.groups if not each.is_small] or self.groups
        offered = [word for each in sure for word in each.nearest[:3]]
        probes = list(probes) or uses.telling_words(offered)
        if len(probes) > MOST_PROBES:
            raise QueryError(tr("Compare it with at most {most} words.", most=MOST_PROBES))
        directions = space.unit(space.vocabulary.rows_of(probes))
        cosines = [documents @ directions.T for documents in uses.by_document]
        values, sizes = np.array([each.mean(axis=0) for each in cosines]).T, np.array(list(map(len, cosines)))
        # Each group's variance leans on that of all, since two documents can agree by chance.
        squares = np.array([each.var(axis=0) * len(each) for each in cosines]).T
        pooled = squares.sum(axis=1, keepdims=True) / max(int((sizes - 1).sum()), 1)
        half = stdtrit(sizes + 3, 0.975) * np.sqrt((squares + 4 * pooled) / (sizes + 3) / sizes)
        found = Breakdown(
            tr("The meaning of “{word}”, by {label}", word=self.word, label=self.label),
            tr("Likeness to each word (mean cosine)"),
            uses.groups,
            Groups(tr("word"), tuple(probes)),
            Estimates(values, values - half, values + half, np.tile(uses.row_counts, (len(probes), 1))),
            "meaning",
            describe_method(uses.cells, self.describe()),
            lambda series, group: uses.rows(group, directions[series]),
        )
        # One or two uses make the highest peaks of a chart, and mean nothing.
        charted = np.flatnonzero(uses.row_counts >= _FEWEST_CHARTED).tolist()
        if not 1 < len(charted) < len(self.groups):
            return found
        note = tr("Groups of fewer than {count} rows are left out.", count=_FEWEST_CHARTED)
        return replace(found.take(range(len(probes)), charted), method=f"{found.method} {note}")


def meaning_by_label(
    contexts: ContextVectors, cells: Cells, word: str, positions: NDArray[np.intp], report: Report = ignore_progress
) -> MeaningChange:
    """Compare the uses of a word, which stands at these positions, between the groups of some cells."""
    uses = Uses(contexts, cells, positions)
    tested = [documents for documents in uses.by_document if len(documents) > 1]
    if len(tested) < 2:
        raise QueryError(
            tr(
                "“{word}” is too rare to compare: it must stand in at least two documents in each of two groups.",
                word=word,
            )
        )
    p = permutation_p(tested, report_step(report, 0, 2))

    every, sizes = np.vstack(uses.by_document), [len(documents) for documents in uses.by_document]
    owners = np.repeat(np.arange(len(sizes)), sizes)
    candidates = _candidates(contexts, np.unique(contexts.corpus.ids[positions]))
    cosines = unit_rows(uses.means) @ contexts.unit[candidates].T
    shortlists = np.argsort(-cosines, axis=1, kind="stable")[:, :_SHORTLIST]
    is_used = uses.is_used_in_group(candidates[shortlists], report_step(report, 1, 2))

    groups = []
    for at, documents in enumerate(uses.by_document):
        others, near = every[owners != at], shortlists[at][is_used[at]]
        gains = cosines[at, near] - contexts.unit[candidates[near]] @ unit_rows(others.mean(axis=0)[None])[0]
        # A word of the period's style is near to everything in it. One that explains must really stand beside this one.
        gains[uses.times_beside(at, candidates[near]) < min(2, len(documents))] = 0
        best = np.argsort(-gains * cosines[at, near], kind="stable")[:_DISTINCTIVE]
        nearest, distinctive = (
            [contexts.words[number] for number in candidates[places]]
            for places in (near[:_NEAREST], near[best[gains[best] > 0]])
        )
        distance, is_small = squared_distance(documents, others), bool(uses.row_counts[at] < FEW_USES_BELOW)
        name = uses.groups.names[at]
        groups.append(GroupMeaning(name, uses.counts[at], len(documents), distance, nearest, distinctive, is_small))
    known = [each for each in groups if not np.isnan(each.distance)]
    distance = float(np.average([each.distance for each in known], weights=[each.documents for each in known]))
    return MeaningChange(word, cells.groups.label, p, distance, groups, cells.has_files_as_units, uses)


def _candidates(contexts: ContextVectors, own_ids: NDArray[np.int32]) -> NDArray[np.intp]:
    """Return the ids of the words that can explain a meaning: common enough to be known well, and not empty."""
    corpus = contexts.corpus
    words = contexts.words[: min(max(corpus.words_seen(_FEWEST_USES), 10 * _SHORTLIST), _CANDIDATES)]
    weights = word_weights(words, np.zeros(len(words)), empty_words(words, corpus.rule.stop_words))
    return np.setdiff1d(np.flatnonzero((weights > 0) & contexts.unit[: len(words)].any(axis=1)), own_ids)
