"""Find better settings: a handful of runs within a budget of time, ranked on a measure that is fair to all."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from w2v_studio.analysis.intervals import Estimate
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.embedding.space import Space
from w2v_studio.quality.diagnosis import COLLAPSED
from w2v_studio.quality.geometry import mean_cosine
from w2v_studio.quality.held_out import HeldOut
from w2v_studio.quality.questions import Check, sets_of_checks
from w2v_studio.quality.scores import Score, score_set
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.training.automatic import describe_estimate, estimated_seconds, resolve
from w2v_studio.training.preflight import check_run
from w2v_studio.training.retraining import retrain
from w2v_studio.training.settings import LIMITS, NAMES, RequestedSettings, Settings

_VARIATIONS = (("epochs", 0.5), ("window", 0.5), ("window", 2), ("dim", 0.5), ("dim", 2), ("epochs", 2), ("sample", 4))
FEWEST_CHECKS = 5  # covered questions, for the user's checks to decide


@dataclass(frozen=True, eq=False)
class Trial:
    settings: Settings
    seconds: float
    held_out: Estimate
    checks: Score | None
    is_collapsed: bool

    @property
    def is_judged_by_checks(self) -> bool:
        return self.checks is not None and self.checks.covered >= FEWEST_CHECKS

    @property
    def merit(self) -> tuple[bool, float, float]:
        by_checks = self.checks.reciprocal_rank if self.checks and self.is_judged_by_checks else 0.0
        return not self.is_collapsed, by_checks, self.held_out.value


@dataclass(frozen=True, eq=False)
class Search:
    trials: list[Trial]  # the best first
    start: Trial
    left_out: int  # for lack of time, or since they diverged

    def describe(self) -> str:
        best, start = self.trials[0], self.start
        if best.is_judged_by_checks:
            assert best.checks
            assert start.checks
            measure, is_clear = tr("your checks"), best.checks.value > start.checks.estimate.high
        else:
            measure, is_clear = tr("held-out text"), best.held_out.value > start.held_out.high
        verdict = (
            tr("None did better than the first.")
            if best is start
            else tr("The best is clearly ahead of the first.")
            if is_clear
            else tr("The best leads the first, but that could be chance.")
        )
        skipped = ""
        if self.left_out:
            skipped = tr(" {left_out} more did not fit the time, or diverged.", left_out=self.left_out)
        return tr(
            "{count} tried, and ranked on {measure}. {verdict}{skipped}",
            count=len(self.trials),
            measure=measure,
            verdict=verdict,
            skipped=skipped,
        )


def find_better(
    corpus: Corpus,
    requested: RequestedSettings,
    seconds: float,
    checks: Sequence[Check] = (),
    report: Report = ignore_progress,
    prepare: Callable[[Settings], object] = lambda _: None,
) -> Search:
    """Search for better settings, with each trial varying the best so far.

    `prepare` may compile a kernel elsewhere; compiling is outside the budget.
    """
    counts, start = corpus.kept_counts, resolve(requested, corpus.kept_counts)
    check_run(corpus, start)
    if not seconds >= (needed := estimated_seconds(start, counts)):
        raise SettingsError(
            tr(
                "One run takes {needed}, so {seconds:g} s is too little. Allow more time.",
                needed=describe_estimate(needed),
                seconds=seconds,
            )
        )
    held_out, own_sets = HeldOut(corpus, start.seed), sets_of_checks(checks)
    spent, trials, left_out = 0.0, list[Trial](), 0
    seen = set[Settings]()
    for settings in _candidates(start, corpus, trials):
        if settings in seen:
            continue
        seen.add(settings)
        pace = sum(t.seconds for t in trials) / (sum(estimated_seconds(t.settings, counts) for t in trials) or 1)
        if trials and spent + pace * estimated_seconds(settings, counts) > seconds:
            left_out += 1
            continue
        prepare(settings)
        began = time.perf_counter() - spent
        try:
            check_run(corpus, settings)
            run = retrain(held_out.training_ids, corpus.vocabulary, settings, _clock(report, began, seconds))
        except SettingsError:
            left_out += 1
            continue
        own = score_set(Space(run.embedding), own_sets[0]) if own_sets else None
        is_collapsed = mean_cosine(Space(run.embedding, "input", "none")) >= COLLAPSED
        trials.append(Trial(settings, run.progress.seconds, held_out.score(run.embedding), own, is_collapsed))
        spent += run.progress.seconds
    if not trials:
        raise SettingsError(tr("Every run diverged. Lower the learning rate."))
    return Search(sorted(trials, key=lambda trial: trial.merit, reverse=True), trials[0], left_out)


def _clock(report: Report, began: float, seconds: float) -> Report:
    return lambda done, total: report(min(round(1000 * (time.perf_counter() - began) / seconds), 999), 1000)


def _candidates(start: Settings, corpus: Corpus, trials: list[Trial]) -> Iterator[Settings]:
    """Yield the settings to try next. `trials` grows while this runs."""
    yield start
    for arch in sorted(NAMES["arch"], key=lambda arch: arch != start.arch) if start.uses("arch") else ():
        yield resolve(
            RequestedSettings(
                arch, threads=start.threads, seed=start.seed, objective=start.objective, blend=start.blend
            ),
            corpus.kept_counts,
        )
    for name, factor in _VARIATIONS if trials else ():
        best, (low, high) = max(trials, key=lambda trial: trial.merit).settings, LIMITS[name]
        value: Any = type(low)(min(max(getattr(best, name) * factor, low), high))
        if best.uses(name):
            yield replace(best, **{name: value})
