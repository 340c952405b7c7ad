"""Scoring a space on a set of questions, as gensim's `evaluate_word_analogies` and `evaluate_word_pairs` do."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.nearest import nearest_rows
from w2v_studio.embedding.embedding import Vectors
from w2v_studio.embedding.space import Space
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.quality import intervals
from w2v_studio.quality.questions import Question, QuestionSet
from w2v_studio.runtime.progress import Report, ignore_progress, report_step

CANDIDATES = 300_000  # only the commonest words count
NEAR = 10  # a word of a group passes if another is among so many nearest
FEWEST = 20  # different answers or pairs: a score on fewer says little
TABLED: dict[Vectors, str] = {"center": "Center", "context": "Context", "mean": "Mean", "concat": "Joined"}


class Miss(NamedTuple):
    question: str
    result: str
    word: str  # to look up


class _Folded:
    """Words in any letter case: the commonest spelling stands for the others."""

    def __init__(self, words: list[str]) -> None:
        self.rows: dict[str, int] = {}
        self.first = np.array([self.rows.setdefault(word.upper(), row) for row, word in enumerate(words)])
        self.asked: WeakKeyDictionary[QuestionSet, _Asked] = WeakKeyDictionary()


class _Asked:
    """The questions that a vocabulary covers, and their words' rows; a short one is padded with -1."""

    def __init__(self, questions: list[Question], rows: dict[str, int]) -> None:
        found = {word: rows.get(word.upper(), -1) for word in {word for each in questions for word in each.words}}
        covered = {}
        for number, (kind, words, _, _) in enumerate(questions):
            known = [row for word in words if (row := found[word]) >= 0]
            if len(known) == len(words) or (kind == "group" and len(known) > 1 and found[words[0]] >= 0):
                covered[number] = known
        width = max([4, *map(len, covered.values())])
        self.numbers = np.array(list(covered), np.intp)
        self.rows = np.array([each + [-1] * (width - len(each)) for each in covered.values()], np.intp).reshape(
            -1, width
        )
        self.is_group = np.array([questions[number].kind == "group" for number in covered], np.bool_)


_FOLDED: WeakKeyDictionary[Vocabulary, _Folded] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Score:
    """Spearman's correlation for rated pairs; for other questions, the share that passed."""

    questions: QuestionSet = field(repr=False)
    section: str  # none: the whole set
    total: int
    words: list[str] = field(repr=False)
    numbers: NDArray[np.intp] = field(repr=False)  # of the questions that the vocabulary covers
    results: NDArray[np.float64] = field(repr=False)  # a cosine; or the answer's rank, which is infinite past NEAR
    allowed: NDArray[np.intp] = field(repr=False)  # the worst rank that passes
    nearest: NDArray[np.intp] = field(repr=False)  # the row that came first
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
            return intervals.spearman(self._ratings, self.results)
        return intervals.share(self.results <= self.allowed, self.clusters)

    @property
    def value(self) -> float:
        return self.estimate.value

    @property
    def reciprocal_rank(self) -> float:
        """Unlike the share, it tells a near miss from a far one. A question that is not covered counts as 0."""
        return float((1 / self.results).sum() / self.total)

    @cached_property
    def sections(self) -> list["Score"]:
        names, of_questions = np.unique([each.section for each in self.questions.questions], return_inverse=True)
        if self.section or not names[-1]:
            return []
        found = []
        for code in dict.fromkeys(of_questions.tolist()):
            own, total = of_questions[self.numbers] == code, int((of_questions == code).sum())
            parts = (each[own] for each in (self.numbers, self.results, self.allowed, self.nearest, self.clusters))
            found.append(Score(self.questions, str(names[code]), total, self.words, *parts))
        return found

    def spell(self, value: float) -> str:
        return "–" if math.isnan(value) else f"{value:z.2f}" if self.questions.is_rated else f"{value:.1%}"

    @property
    def interval(self) -> str:
        _, low, high = self.estimate
        if math.isnan(low):
            return ""
        return f"{low:z.2f} to {high:z.2f}" if self.questions.is_rated else f"{100 * low:.0f} to {high:.0%}"

    @property
    def coverage(self) -> str:
        return f"{self.covered:,} of {self.total:,}{', too few' * self.is_thin}"

    def describe(self) -> str:
        return f"{self.spell(self.value)}{self.interval and f' ({self.interval})'} on {self.coverage}"

    def misses(self) -> list[Miss]:
        """The questions that failed, or the pairs from the worst placed on; then those with an unknown word."""
        questions, found = self.questions.questions, []
        if self.questions.is_rated:
            order = np.argsort(-np.abs(intervals.ranks(self._ratings) - intervals.ranks(self.results)), kind="stable")
        else:
            order = np.flatnonzero(self.results > self.allowed)
        for at in order.tolist():
            question, result = questions[self.numbers[at]], self.results[at]
            if question.kind == "pair":
                outcome = f"rated {question.rating:g}, cosine {result:z.2f}"
            else:
                outcome = f"got {self.words[self.nearest[at]]}" + f"; the answer is number {result:g}" * bool(
                    result <= NEAR
                )
            found.append(Miss(question.describe(), outcome, _query_word(question)))
        covered = set(self.numbers.tolist())
        left_out = (each for n, each in enumerate(questions) if n not in covered and self.section in ("", each.section))
        return found + [Miss(each.describe(), "a word is not in the vocabulary", "") for each in left_out]

    @property
    def _ratings(self) -> NDArray[np.float64]:
        return np.array([self.questions.questions[number].rating for number in self.numbers.tolist()])


def score_set(space: Space, questions: QuestionSet, report: Report = ignore_progress, most: int = 0) -> Score:
    """With `most`, on no more than so many of the covered questions, taken evenly."""
    vocabulary = space.vocabulary
    if (folded := _FOLDED.get(vocabulary)) is None:
        folded = _FOLDED[vocabulary] = _Folded(vocabulary.words[:CANDIDATES])
    if (asked := folded.asked.get(questions)) is None:
        asked = folded.asked[questions] = _Asked(questions.questions, folded.rows)
    taken = slice(None, None, -(-len(asked.rows) // most) if most and len(asked.rows) and not questions.is_rated else 1)
    numbers, rows, is_group = asked.numbers[taken], asked.rows[taken], asked.is_group[taken]
    if questions.is_rated or not len(rows):
        results = np.einsum("ij,ij->i", space.unit(rows[:, 0]), space.unit(rows[:, 1])).astype(np.float64)
        nearest, clusters = rows[:, 1], numbers
    else:
        results, nearest = _rank_answers(space, folded.first, rows, is_group, report)
        clusters = np.where(is_group, -1 - numbers, rows[:, 3])
    allowed, total = np.where(is_group, NEAR, 1), len(questions.questions)
    return Score(questions, "", total, vocabulary.words, numbers, results, allowed, nearest, clusters)


def score_matrices(space: Space, sets: Sequence[QuestionSet], report: Report = ignore_progress) -> list[list[Score]]:
    """For each set, its score with each of TABLED, post-processed as the space is."""
    columns = []
    for step, vectors in enumerate(TABLED):
        tabled = Space(space.embedding, vectors, space.postprocess)
        columns.append([score_set(tabled, each, report_step(report, step, len(TABLED))) for each in sets])
    return [list(row) for row in zip(*columns, strict=True)]


def _rank_answers(
    space: Space, first: NDArray[np.intp], rows: NDArray[np.intp], is_group: NDArray[np.bool_], report: Report
) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    given = np.where(is_group[:, None], rows[:, :1], rows[:, :3])  # a word, less itself, plus itself twice
    answers = np.where(is_group[:, None], rows[:, 1:], rows[:, 3:4])
    unit = space.unit(slice(CANDIDATES))
    queries = unit[given[:, 1]] - unit[given[:, 0]] + unit[given[:, 2]]
    found = first[nearest_rows(queries, unit, NEAR + 6, report)[0]]  # with room for its own words, in two cases
    counts = ~(found[:, :, None] == given[:, None]).any(axis=2)
    is_answer = (found[:, :, None] == answers[:, None]).any(axis=2) & counts
    results = np.where(is_answer, counts.cumsum(axis=1), np.inf).min(axis=1)
    return np.where(results <= NEAR, results, np.inf), found[np.arange(len(found)), counts.argmax(axis=1)]


def _query_word(question: Question) -> str:
    return question.words[2 if question.kind == "analogy" else 0]
