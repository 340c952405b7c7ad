"""Exhibits of how examples are drawn from a text, by the trainer's own tables."""

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.gaps import nearness
from w2v_studio.figures.charts import Bars, Chart
from w2v_studio.runtime.translation import tr
from w2v_studio.teaching.exhibits.exhibit import Exhibit, Listing
from w2v_studio.teaching.lab import Lab
from w2v_studio.teaching.texts import LessonText
from w2v_studio.training.sampling import keep_probabilities, noise_weights
from w2v_studio.training.settings import RequestedSettings

Shares = NDArray[np.float64]
_COMMON = 100  # words
_WIDEST, _MOST_TOKENS = 12, 2_000_000


def noise(lab: Lab, *, exponent: float, text: str = "open", table: bool = False) -> Exhibit:
    chosen = lab.text(text)
    counts = chosen.vocabulary.counts
    weights = noise_weights(counts, RequestedSettings(exponent=exponent).exponent)
    return _by_rank(
        chosen, {tr("In the text"): counts / counts.sum(), tr("As noise"): weights / weights.sum()}, table, ""
    )


def subsampling(lab: Lab, *, sample: float, text: str = "open", table: bool = False) -> Exhibit:
    chosen = lab.text(text)
    counts = chosen.vocabulary.counts
    kept = keep_probabilities(counts, RequestedSettings(sample=sample).sample or 0) * counts / counts.sum()
    note = tr("An epoch keeps {kept:.0%} of the tokens.", kept=kept.sum())
    return _by_rank(chosen, {tr("In the text"): counts / counts.sum(), tr("Kept"): kept}, table, note)


def _by_rank(text: LessonText, shares: dict[str, Shares], table: bool, note: str) -> Exhibit:
    ranks = np.unique(np.geomspace(1, len(text.vocabulary), 8 if table else 200).round().astype(int))
    if not table:
        chart = Chart({name: (ranks, 100 * each[ranks - 1]) for name, each in shares.items()}, tr("rank"), True)
        return Exhibit(tr("Percent of the tokens"), chart, f"{text.name}. {note}".strip())
    rows = [(text.vocabulary.words[row], *(f"{1e6 * each[row]:,.1f}" for each in shares.values())) for row in ranks - 1]
    return Exhibit(tr("In a million tokens"), Listing((tr("Word"), *shares), rows))


def reach(lab: Lab, *, window: int) -> Exhibit:
    chances = nearness(min(RequestedSettings(window=window).window or 1, _WIDEST))
    return Exhibit(
        tr("How often the window reaches a word"),
        Bars({tr("{n} away", n=n): p for n, p in enumerate(chances, 1)}, "{:.0%}".format),
    )


def information(lab: Lab, *, window: int, text: str = "open") -> Exhibit:
    """Show the mutual information of two tokens at each distance, less what shuffled tokens show by chance."""
    chosen = lab.text(text)
    ids = chosen.ids[:_MOST_TOKENS]
    kinds, documents = np.minimum(ids, _COMMON)[ids >= 0], np.cumsum(ids < 0)[ids >= 0]
    bits = {}
    for distance in range(1, min(max(window, 1), _WIDEST) + 1):
        lab.report(distance, window)
        together = documents[distance:] == documents[:-distance]
        first, second = kinds[:-distance][together], kinds[distance:][together]
        by_chance = _mutual_bits(first, np.random.default_rng(0).permutation(second))
        bits[tr("{distance} away", distance=distance)] = max(_mutual_bits(first, second) - by_chance, 0)
    note = tr("{name}: mutual information among its {common} commonest words.", name=chosen.name, common=_COMMON)
    return Exhibit(tr("What a word there tells"), Bars(bits, "{:.3f} bits".format), note)


def _mutual_bits(first: NDArray[np.int32], second: NDArray[np.int32]) -> float:
    joint = np.bincount(first * (_COMMON + 1) + second, minlength=(_COMMON + 1) ** 2).reshape(-1, _COMMON + 1)
    shares, seen = joint / max(int(joint.sum()), 1), joint > 0
    return float((shares[seen] * np.log2(shares[seen] / np.outer(shares.sum(axis=1), shares.sum(axis=0))[seen])).sum())


def collisions(lab: Lab, *, run: str) -> Exhibit:
    """Show the chance that two steps, at unrelated places in the text, write a row in common."""
    trial = lab.trial(run)
    settings, counts = trial.checkpoint.trained, trial.space.vocabulary.counts
    kept, drawn = keep_probabilities(counts, settings.sample) * counts, noise_weights(counts, settings.exponent)
    window = sum(sum(nearness(width, settings.fixed_window)) for width in settings.widths)
    written = -np.expm1(
        -np.array([window * kept / kept.sum(), kept / kept.sum() + settings.negative * drawn / drawn.sum()])
    )
    chances = {
        name: -float(np.expm1(np.log1p(-np.square(written[:, first:])).sum()))
        for name, first in ((tr("Any row"), 0), (tr("Past the {common} commonest words", common=_COMMON), _COMMON))
    }
    return Exhibit(
        tr("Two steps that write the same row"),
        Bars(chances, "{:.1%}".format),
        tr("Worked out from the sampling tables."),
    )
