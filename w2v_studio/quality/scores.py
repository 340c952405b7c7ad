"""Scoring a space on a set of questions, as gensim's `evaluate_word_analogies` and `evaluate_word_pairs` do."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis import intervals
from w2v_studio.embedding.embedding import Embedding, Vectors
from w2v_studio.embedding.space import Space
from w2v_studio.quality.answer_ranks import CANDIDATES, NEAR, Ranked
from w2v_studio.quality.coverage import covered_by
from w2v_studio.quality.questions import Question, QuestionSet
from w2v_studio.runtime.progress import Report, ignore_progress, report_step
from w2v_studio.runtime.translation import tr

FEWEST = 20  # different answers or pairs: a score on fewer says little
TABLED: dict[Vectors, str] = {
    "blend": tr("Blend"),
    "topic": tr("Topic"),
    "center": tr("Center"),
    "context": tr("Context"),
    "mean": tr("Mean"),
    "concat": tr("Joined"),
}


class Miss(NamedTuple):
    question: str
    result: str
    word: str  # to look up


@dataclass(frozen=True, eq=False)
class Score:
    """Spearman's correlation for rated pairs; for other questions, the share that passed."""

    questions: QuestionSet = field(repr=False)
    section: str  # none: the whole set
    total: int
    space: Space = field(repr=False)
    numbers: NDArray[np.intp] = field(repr=False)  # of the questions that the vocabulary covers
    results: NDArray[np.float64] = field(repr=False)  # a cosine, or the answer's rank
    allowed: NDArray[np.intp] = field(repr=False)  # the worst rank that passes: 1, or NEAR for a word of a group
    ranked: Ranked = field(repr=False)
    clusters: NDArray[np.intp] = field(repr=False)  # questions with one answer are not independent

    def __repr__(self) -> str:
        return f"<Score {self.name}: {self.describe()}>"

    @property
    def name(self) -> str:
        return self.section or self.questions.title

    @property
    def covered(self) -> int:
        return len(self.numbers)

    @property
    def is_thin(self) -> bool:
        return len(np.unique(self.clusters)) < FEWEST

    @cached_property
    def estimate(self) -> intervals.Estimate:
        if self.questions.is_rated:
            return intervals.spearman(self.ratings, self.results)
        return intervals.share(self.results <= self.allowed, self.clusters)

    @property
    def value(self) -> float:
        return self.estimate.value

    @property
    def chance(self) -> float:
        """What random vectors would score, on average."""
        if self.questions.is_rated or not self.covered:
            return 0.0 if self.covered else math.nan
        others = max(min(len(self.space.vocabulary), CANDIDATES) - 1, 1)
        answers = np.minimum((self.ranked.answers >= 0).sum(axis=1) / others, 1)
        return float(np.mean(1 - (1 - answers) ** self.allowed))

    @property
    def reciprocal_rank(self) -> float:
        """The mean reciprocal rank, which tells a near miss from a far one.

        A question that is not covered counts as 0.
        """
        return float((1 / self.results).sum() / self.total)

    @cached_property
    def sections(self) -> list[Score]:
        codes: dict[str, int] = {}
        of_questions = np.array([codes.setdefault(each.section, len(codes)) for each in self.questions.questions])
        found = []
        for name, code in codes.items() if not self.section else ():
            own, total = of_questions[self.numbers] == code, int((of_questions == code).sum())
            parts = self.numbers[own], self.results[own], self.allowed[own], self.ranked[own], self.clusters[own]
            found += [Score(self.questions, name, total, self.space, *parts)] if name else []
        return found

    def spell(self, value: float) -> str:
        return "–" if math.isnan(value) else f"{value:z.2f}" if self.questions.is_rated else f"{value:.1%}"

    @property
    def interval(self) -> str:
        _, low, high = self.estimate
        if math.isnan(low):
            return ""
        return (
            tr("{low:z.2f} to {high:z.2f}", low=low, high=high)
            if self.questions.is_rated
            else tr("{low:.0f} to {high:.0%}", low=100 * low, high=high)
        )

    @property
    def coverage(self) -> str:
        warning = ""
        if self.covered < FEWEST:
            warning = tr(", too few")
        elif self.is_thin:
            warning = tr(", few answers")
        return tr("{covered:,} of {total:,}{warning}", covered=self.covered, total=self.total, warning=warning)

    def describe(self) -> str:
        interval = f" ({self.interval})" if self.interval else ""
        return tr(
            "{value}{interval} on {coverage}",
            value=self.spell(self.value),
            interval=interval,
            coverage=self.coverage,
        )

    def misses(self, report: Report = ignore_progress) -> list[Miss]:
        """List the questions that failed, or the pairs from the worst placed on, then those with an unknown word."""
        questions, words = self.questions.questions, self.space.vocabulary.words
        if self.questions.is_rated:
            order = np.argsort(-np.abs(intervals.ranks(self.ratings) - intervals.ranks(self.results)), kind="stable")
            outcomes = [
                tr("rated {ratings:g}, cosine {results:z.2f}", ratings=self.ratings[at], results=self.results[at])
                for at in order
            ]
        else:
            order = np.flatnonzero(self.results > self.allowed)
            outcomes = [
                tr("got {words}", words=words[row])
                + (tr("; the answer is number {rank:g}", rank=rank) if rank <= NEAR else "")
                for row, rank in zip(
                    self.ranked[order].nearest(self.space, report), self.results[order].tolist(), strict=True
                )
            ]
        failed = (questions[number] for number in self.numbers[order].tolist())
        found = [Miss(each.describe(), got, _query_word(each)) for each, got in zip(failed, outcomes, strict=True)]
        covered = set(self.numbers.tolist())
        left_out = (each for n, each in enumerate(questions) if n not in covered and self.section in ("", each.section))
        return found + [Miss(each.describe(), tr("a word is not in the vocabulary"), "") for each in left_out]

    @cached_property
    def ratings(self) -> NDArray[np.float64]:
        return np.array([self.questions.questions[number].rating for number in self.numbers.tolist()])


def score_set(space: Space, questions: QuestionSet, report: Report = ignore_progress, most: int = 0) -> Score:
    """Score a set or, with `most`, no more than so many of its covered questions, taken evenly."""
    covered = covered_by(space.vocabulary, questions)
    taken = slice(None, None, 1 + len(covered.rows) // most if most and not questions.is_rated else 1)
    numbers, rows, is_group, ranked = (
        covered.numbers[taken],
        covered.rows[taken],
        covered.is_group[taken],
        covered.ranked[taken],
    )
    if questions.is_rated or not len(rows):
        results, clusters = np.einsum("ij,ij->i", space.unit(rows[:, 0]), space.unit(rows[:, 1])), numbers
    else:
        results, clusters = ranked.ranks(space, report), np.where(is_group, -1 - numbers, rows[:, 3])
    return Score(
        questions, "", len(questions.questions), space, numbers, results, np.where(is_group, NEAR, 1), ranked, clusters
    )


def tabled_for(embedding: Embedding) -> dict[Vectors, str]:
    return {vectors: title for vectors, title in TABLED.items() if embedding.offers(vectors)}


def score_matrices(space: Space, sets: Sequence[QuestionSet], report: Report = ignore_progress) -> list[list[Score]]:
    """Score each set with each matrix of `tabled_for`, post-processed as the space is."""
    columns, names = [], tabled_for(space.embedding)
    for step, vectors in enumerate(names):
        tabled = Space(space.embedding, vectors, space.postprocess)
        columns.append([score_set(tabled, each, report_step(report, step, len(names))) for each in sets])
    return [list(row) for row in zip(*columns, strict=True)]


def _query_word(question: Question) -> str:
    return question.words[2 if question.kind == "analogy" else 0]
