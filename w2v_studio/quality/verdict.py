"""Which of two models is better, by a paired test on the questions that both cover, and what may be the cause."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis import intervals
from w2v_studio.embedding.embedding import Vectors
from w2v_studio.quality.scores import Score
from w2v_studio.runtime.translation import tr
from w2v_studio.training.events import Checkpoint
from w2v_studio.training.settings import TITLES

_LEVEL = 0.05
_FEWEST = 10  # different answers or pairs; the test is exact, and with fewer it could hardly tell
_FLIPS, _MOST_GROUPS = 9999, 1000
_OF_METHOD, _OF_CHANCE = ("arch", "objective", "subwords", "blend"), ("seed", "threads")


class Gap(NamedTuple):
    """Two scores on the questions that both sides cover."""

    name: str
    first: float
    second: float
    p: float  # by Holm's correction for the number of sets

    @property
    def is_clear(self) -> bool:
        return self.p < _LEVEL


def paired_gaps(scores: Sequence[tuple[Score, Score]]) -> list[Gap]:
    """Test each set of which the two share enough."""
    gaps = [gap for pair in scores if (gap := _gap(*pair))]
    corrected, highest = list(gaps), 0.0
    for place, at in enumerate(sorted(range(len(gaps)), key=lambda at: gaps[at].p)):
        highest = max(highest, min(gaps[at].p * (len(gaps) - place), 1.0))
        corrected[at] = gaps[at]._replace(p=highest)
    return corrected


def _gap(first: Score, second: Score) -> Gap | None:
    _, in_first, in_second = np.intersect1d(first.numbers, second.numbers, return_indices=True)
    clusters = np.unique(first.clusters[in_first], return_inverse=True)[1]
    if len(set(clusters)) < _FEWEST:
        return None
    one, other = _contributions(first, in_first), _contributions(second, in_second)
    p = sign_flip_p(np.bincount(clusters % _MOST_GROUPS, one - other).astype(np.float64))
    return Gap(first.questions.name, float(one.sum()), float(other.sum()), p)


def _contributions(score: Score, chosen: NDArray[np.intp]) -> NDArray[np.float64]:
    """Split the score on these questions into what each adds to it."""
    if not score.questions.is_rated:
        return (score.results[chosen] <= score.allowed[chosen]) / len(chosen)
    rated, found = (intervals.ranks(each[chosen]) - (len(chosen) + 1) / 2 for each in (score.ratings, score.results))
    return rated * found / (np.linalg.norm(rated) * np.linalg.norm(found) or 1)


def sign_flip_p(differences: NDArray[np.floating]) -> float:
    """Return how often paired differences sum to as much, in either direction, when their signs are drawn at random."""
    signs = np.random.default_rng(0).integers(2, size=(_FLIPS, len(differences)), dtype=np.int8) * 2 - 1
    reached = np.abs(signs @ differences) >= abs(differences.sum()) * (1 - 1e-9)
    return (1 + int(reached.sum())) / (1 + _FLIPS)


def describe_verdict(gaps: Sequence[Gap], first: Checkpoint, second: Checkpoint, vectors: Vectors) -> str:
    leads = {
        "A": [gap.name for gap in gaps if gap.is_clear and gap.first > gap.second],
        "B": [gap.name for gap in gaps if gap.is_clear and gap.first < gap.second],
    }
    said = [
        tr("{side} is better on {items}.", side=side, items=", ".join(names)) for side, names in leads.items() if names
    ]
    if not gaps:
        said = [
            tr(
                "No verdict: the two share too few questions. Add checks of your own, "
                "with {fewest} words or more in all.",
                fewest=_FEWEST,
            )
        ]
    elif not said:
        said = [tr("Neither is clearly better: the gaps in their scores could be chance.")]
    return " ".join([*said, _describe_cause(first, second, vectors)])


def _describe_cause(first: Checkpoint, second: Checkpoint, vectors: Vectors) -> str:
    if first.settings is None or second.settings is None:
        return tr("Imported vectors may differ in their text and settings as much as in their method.")
    if first.origin.digest != second.origin.digest or first.origin.continues != second.origin.continues:
        return tr("They learned from different words, so this says little of their methods.")
    # A run that was stopped has had fewer epochs than its settings say. A blend counts only if it is what was scored.
    one, other = (
        replace(
            each.trained,
            epochs=max(round(each.progress.epoch), 1),
            blend=each.embedding.stored_name(vectors) == "blend",
        )
        for each in (first, second)
    )
    differing = [name for name in TITLES if getattr(one, name) != getattr(other, name) and name not in _OF_CHANCE]
    settings = [TITLES[name] for name in differing if name not in _OF_METHOD and one.uses(name) and other.uses(name)]
    methods = [name for name in differing if name in _OF_METHOD]
    if "blend" in methods and len(methods) + len(settings) > 1:
        return tr("Only {side} is a blend, which may be the real cause of any gap.", side="A" if one.blend else "B")
    if settings and methods:
        return tr(
            "Settings differ as well as the method, and may be the real cause: {items}.", items=", ".join(settings)
        )
    if settings:
        return tr("The method is the same, and only settings differ: {items}.", items=", ".join(settings))
    if methods:
        return tr("Only the method differs.")
    return tr("The method and the settings are the same, so any gap is the luck of the run.")
