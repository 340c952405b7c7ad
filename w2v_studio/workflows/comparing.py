"""Comparing two runs, or two parts of one text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import Where
from w2v_studio.embedding.embedding import Vectors
from w2v_studio.embedding.space import Postprocess, Space
from w2v_studio.quality.comparison import FLOOR, Comparison, Split
from w2v_studio.quality.questions import QuestionSet
from w2v_studio.quality.runs import Run
from w2v_studio.quality.scores import Score
from w2v_studio.quality.usage import split_usage
from w2v_studio.quality.verdict import describe_verdict, paired_gaps
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.training.settings import RequestedSettings
from w2v_studio.workflows.judging import evaluate
from w2v_studio.workflows.project import Project
from w2v_studio.workflows.tasks import HERE, Tasks


@dataclass(frozen=True, eq=False)
class RunPair:
    runs: tuple[Run, Run]
    split: Split | None = None  # if they are its two sides
    vectors: Vectors = "default"
    postprocess: Postprocess | None = None  # None: what is usual for each
    floor: int = FLOOR

    @cached_property
    def comparison(self) -> Comparison:
        """The two aligned. By default both have their mean subtracted for this, or one would lean and the other not."""
        first, second = (Space(run.embedding, self.vectors, self.postprocess or "demean") for run in self.runs)
        return self.split.comparison(first, second) if self.split else Comparison.of(first, second, self.floor)

    def scores(self, sets: Sequence[QuestionSet], report: Report = ignore_progress) -> list[tuple[Score, Score]]:
        """Score each run exactly as it is scored on its own."""
        first, second = (
            evaluate(Space(run.embedding, self.vectors, self.postprocess), sets, report) for run in self.runs
        )
        return list(zip(first, second, strict=True))

    def verdict(self, scores: Sequence[tuple[Score, Score]]) -> str:
        """Say which run scores better. The sides of a split are not rivals, and get no verdict."""
        first, second = (run.checkpoint for run in self.runs)
        return "" if self.split else describe_verdict(paired_gaps(scores), first, second, self.vectors)


def split_by_label(
    corpus: Corpus,
    filters: tuple[Where, Where],
    settings: RequestedSettings,
    floor: int = FLOOR,
    tasks: Tasks = HERE,
    report: Report = ignore_progress,
) -> RunPair:
    """Train on the rows that pass each filter, and on random splits of the same rows."""
    prepare = partial(tasks.compile_trainer, report=report)
    return RunPair(*split_usage(corpus, filters, settings, floor, report, prepare))


def keep_comparison(project: Project, pair: RunPair) -> None:
    """Add both runs to a project, as the two that it compares."""
    first, second = (
        next((own for own in project.runs.all if own.checkpoint is run.checkpoint), None) or replace(run, is_kept=True)
        for run in pair.runs
    )
    project.runs.add(first, second, split=pair.split)
    project.runs.compare(first, second)


def last_comparison(project: Project) -> RunPair | None:
    """Return the two runs that were compared last or, failing those, the sides of the last split."""
    runs = project.runs.compared
    return RunPair((runs[0], runs[1]), project.runs.split_of(runs)) if runs else last_split(project)


def last_split(project: Project) -> RunPair | None:
    """Return the two sides of the last split by a label."""
    sides = project.runs.splits[-1].run_ids if project.runs.splits else ()
    runs = [run for each in sides if (run := project.runs.with_id(each))]
    return RunPair((runs[0], runs[1]), project.runs.splits[-1]) if runs else None
