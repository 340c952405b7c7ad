"""Exhibits that set whole runs side by side."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse

from w2v_studio.analysis.nearest import nearest_others, nearest_rows
from w2v_studio.analysis.words.two_matrices import random_pair_cosines
from w2v_studio.embedding.embedding import evenly_spaced
from w2v_studio.figures.charts import Bars, Chart, histogram
from w2v_studio.quality.geometry import mean_cosine
from w2v_studio.quality.question_sets import built_in_sets
from w2v_studio.quality.scores import score_set
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.translation import tr
from w2v_studio.teaching.exhibits.exhibit import Exhibit
from w2v_studio.teaching.lab import Lab, Trial, trained_on
from w2v_studio.teaching.texts import TWIN_MARK
from w2v_studio.training.settings import SETTINGS

_MOST_SWEPT = 8


def _output_rows(trial: Trial) -> float:
    """Work out how many output rows a prediction uses.

    An untrained model's loss is ln 2 for each yes or no, and ln V for a choice among V.
    """
    untrained = trial.checkpoint.progress.curves.untrained
    return math.exp(untrained) if trial.checkpoint.trained.objective == "softmax" else untrained / math.log(2)


def _twins_found(trial: Trial) -> float:
    vocabulary = trial.space.vocabulary
    twins = [word for word in vocabulary.words if word.endswith(TWIN_MARK)]
    if not twins:
        raise SettingsError(tr("This measure needs a text with twins."))
    near = nearest_others(trial.space.unit(slice(None)), vocabulary.rows_of(twins), 10)
    return float((near == vocabulary.rows_of(word[:-1] for word in twins)[:, None]).any(axis=1).mean())


def _own_company(trial: Trial) -> float:
    embedding, rows = trial.checkpoint.embedding, evenly_spaced(0, len(trial.space.vocabulary), 1000)
    expected = nearest_rows(embedding.matrix("center", rows), embedding.matrix("context"), 10)[0]
    return float((expected == rows[:, None]).any(axis=1).mean())


def _score(kind: int, trial: Trial) -> float:
    return score_set(trial.space, built_in_sets(trial.space.vocabulary)[kind]).value


def _multiplications(trial: Trial) -> float:
    """Count, in billions, those of the dot products. The updates take twice as many again, whatever the method."""
    checkpoint = trial.checkpoint
    return _output_rows(trial) * checkpoint.trained.dim * checkpoint.progress.curves.predictions / 1e9


def _met_neighbours(trial: Trial) -> float:
    """Return the share of some words' nearest that stand in the same rows far more often than by chance."""
    ids, size = trial.text.ids, len(trial.space.vocabulary)
    is_word = (ids >= 0) & (ids < size)
    holding = sparse.csr_array((np.ones(int(is_word.sum())), (ids[is_word], np.cumsum(ids < 0)[is_word]))).sign()
    asked = evenly_spaced(min(100, size // 4), min(1500, size), 300)
    near = nearest_others(trial.space.unit(slice(None)), asked, 5)
    own, others = holding[asked.repeat(near.shape[1])], holding[near.reshape(-1)]
    together, by_chance = own.multiply(others).sum(axis=1), own.sum(axis=1) * others.sum(axis=1) / holding.shape[1]
    return float(np.mean((together >= 2) & (together > 3 * by_chance)))


_MODEL_LABELLED = tr("On built-in, model-labelled questions.")
# Name: the title, the measure, how it is spelt, and a note.
MEASURES: dict[str, tuple[str, Callable[[Trial], float], str, str]] = {
    "seconds": (
        tr("Time to train"),
        lambda trial: trial.checkpoint.progress.seconds,
        "{:.2f} s",
        tr("On this machine, just now."),
    ),
    "predictions": (
        tr("Predictions made"),
        lambda trial: trial.checkpoint.progress.curves.predictions / 1e6,
        "{:.1f}M",
        "",
    ),
    "rows": (tr("Output rows for each prediction"), _output_rows, "{:,.0f}", ""),
    "loss": (tr("Final loss"), lambda trial: trial.checkpoint.progress.loss or 0.0, "{:.2f}", ""),
    "cosine": (tr("Mean cosine of random pairs"), lambda trial: mean_cosine(trial.space), "{:z.2f}", ""),
    "multiplications": (tr("Billions of multiplications"), _multiplications, "{:.2f}", tr("Counted, and not timed.")),
    "groups": (tr("Words near others of their kind"), partial(_score, 0), "{:.0%}", _MODEL_LABELLED),
    "pairs": (tr("Agreement with rated pairs"), partial(_score, 1), "{:z.2f}", _MODEL_LABELLED),
    "analogies": (tr("Analogies solved"), partial(_score, 2), "{:.0%}", _MODEL_LABELLED),
    "met": (
        tr("Neighbours that share paragraphs"),
        _met_neighbours,
        "{:.0%}",
        tr("Those that stand in one with their word over three times as often as chance would have it."),
    ),
    "twins": (tr("Rare twins that found their word"), _twins_found, "{:.0%}", tr("Among their ten nearest.")),
    "own company": (
        tr("Words that expect themselves"),
        _own_company,
        "{:.0%}",
        tr("Among their ten highest dot products."),
    ),
}


def _measure(name: str) -> tuple[str, Callable[[Trial], float], str, str]:
    if name not in MEASURES:
        raise SettingsError(tr("The measure {measure} is none of {items}.", measure=name, items=", ".join(MEASURES)))
    return MEASURES[name]


def bars(lab: Lab, *, measure: str, runs: list[str]) -> Exhibit:
    title, take, spelling, note = _measure(measure)
    trials = lab.trials(runs)
    values = {trial.title: take(trial) for trial in trials}
    return Exhibit(title, Bars(values, partial(_spelled, spelling)), f"{trained_on(trials)} {note}".strip())


def _spelled(spelling: str, value: float) -> str:
    return spelling.format(value) if math.isfinite(value) else tr("none")


def sweep(lab: Lab, *, measure: str, run: str, setting: str, values: list[float]) -> Exhibit:
    """Show a measure of one run under each of some values of a setting."""
    if setting not in SETTINGS or not 1 <= len(values) <= _MOST_SWEPT:
        raise SettingsError(tr("A sweep takes one of the settings, and up to {most} values.", most=_MOST_SWEPT))
    title, take, spelling, note = _measure(measure)
    trials = {f"{value:.8f}".rstrip("0").rstrip("."): lab.trial(run, **{setting: value}) for value in values}
    heights = {f"{SETTINGS[setting].title} {value}": take(trial) for value, trial in trials.items()}
    return Exhibit(
        title, Bars(heights, partial(_spelled, spelling)), f"{trained_on([*trials.values()])} {note}".strip()
    )


def loss(lab: Lab, *, runs: list[str]) -> Exhibit:
    trials = lab.trials(runs)
    curves = {trial.title: trial.checkpoint.progress.curves for trial in trials}
    series = {name: (each.epoch, np.fmin(each.loss, 3 * each.untrained)) for name, each in curves.items()}
    diverged = [trial.title for trial in trials if trial.checkpoint.progress.status == "diverged"]
    return Exhibit(
        tr("Loss"),
        Chart(series, tr("epoch")),
        tr("{items} diverged; its curve is cut off above.", items=", ".join(diverged)) if diverged else "",
    )


def cosines(lab: Lab, *, runs: list[str]) -> Exhibit:
    series = {trial.title: histogram(random_pair_cosines(trial.space)) for trial in lab.trials(runs)}
    return Exhibit(tr("Random pairs of words"), Chart(series, tr("cosine")))
