"""The word embedding association test of Caliskan, Bryson and Narayanan (2017), with two checks of its result.

It is a claim about the text, so it uses the model's own vectors, and never general knowledge.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.listing import Listing
from w2v_studio.analysis.scales.axis import describe_unknown
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.scale import MOST_END_WORDS, Scale
from w2v_studio.embedding.space import Space
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import tr

_PERMUTATIONS = 20_000  # where there are no more than this, all are tried
_STAND_IN_DRAWS = 999
_LIKE_FREQUENCY = 25  # ranks on either side of a word, among which its stand-ins are drawn
_SIGNIFICANT = 0.05


@dataclass(frozen=True)
class Association:
    """A positive `effect` means that the first words lie nearer to the scale's high end than the second do."""

    effect: float  # the difference of the two means, in standard deviations; it lies between about -2 and 2
    p: float  # two-sided, from dealing the words into two sets at random
    by_frequency: tuple[float, float] | None  # 95% of the effects of random words that are as frequent as these
    over_runs: tuple[float, float] | None  # the least and the greatest effect in further runs
    scores: dict[str, float]  # how far each word leans to the high end
    first: tuple[str, ...]
    unknown: tuple[str, ...]
    high_end: str

    def describe(self) -> str:
        """Give the result, and say which of the checks it passed."""
        effect, p, end = self.effect, self.p, self.high_end
        numbers = tr("effect {effect:z.2f}, p = {p:.2g}", effect=effect, p=p)
        if p >= _SIGNIFICANT:
            said = [tr("The two sets differ no more than chance would have it ({numbers}).", numbers=numbers)]
        elif effect > 0:
            said = [tr("The first set lies nearer to “{end}” than the second ({numbers}).", end=end, numbers=numbers)]
        else:
            said = [tr("The second set lies nearer to “{end}” than the first ({numbers}).", end=end, numbers=numbers)]
        if 2 / math.comb(len(self.scores), len(self.scores.keys() & set(self.first))) >= _SIGNIFICANT:
            said.append(tr("With so few words it can hardly find a difference: give at least four in each set."))
        if self.by_frequency:
            low, high = self.by_frequency
            said.append(tr("Random words that are as frequent give {low:z.2f} to {high:z.2f}.", low=low, high=high))
            if self.p < _SIGNIFICANT and low <= self.effect <= high:
                said.append(tr("So frequency alone could explain it."))
        if self.over_runs:
            low, high = self.over_runs
            said.append(tr("Further runs give {low:z.2f} to {high:z.2f}.", low=low, high=high))
            if self.p < _SIGNIFICANT and min(low, self.effect) < 0 < max(high, self.effect):
                said.append(tr("So not even its direction is sure."))
        if self.unknown:
            said += [tr("The test goes by your text alone."), describe_unknown(self.unknown)]
        return " ".join(said)

    def listing(self) -> Listing:
        ranked = sorted(self.scores.items(), key=lambda each: -each[1])
        rows = [[word, tr("first") if word in self.first else tr("second"), score] for word, score in ranked]
        return Listing([tr("word"), tr("set"), tr("score")], rows)


def measure_association(
    space: Space, scale: Scale, first: Sequence[str], second: Sequence[str], further_runs: Sequence[Space] = ()
) -> Association:
    """Test whether two sets of words differ on a scale. The `further_runs` have the same vocabulary."""
    vocabulary, given = space.vocabulary, (first, second, scale.low, scale.high)
    if both := set(first) & set(second):
        raise QueryError(tr("“{word}” is in both sets.", word=min(both)))
    sets = [vocabulary.rows_of(words) for words in given]
    for words, rows, fewest in zip(given, sets, (2, 2, 1, 1), strict=True):
        if not fewest <= len(rows) <= MOST_END_WORDS:
            raise QueryError(
                tr(
                    "The model knows {count} of these words, and the test needs from {fewest} to {most}: {items}.",
                    count=len(rows),
                    fewest=fewest,
                    most=MOST_END_WORDS,
                    items=", ".join(words[:12]) or tr("none"),
                )
            )
    targets, size = np.concatenate(sets[:2]), len(sets[0])
    scores = _leanings(space, targets, *sets[2:])
    effects = [_effect(_leanings(run, targets, *sets[2:]), size) for run in further_runs]
    return Association(
        _effect(scores, size),
        _permutation_p(scores, size),
        _by_frequency(space, targets, size, *sets[2:]) if vocabulary.counts[0] else None,
        (min(effects), max(effects)) if effects else None,
        {vocabulary.words[row]: score for row, score in zip(targets.tolist(), scores.tolist(), strict=True)},
        tuple(first),
        tuple(word for words in given for word in words if word not in vocabulary),
        vocabulary.words[sets[3][0]],
    )


def _leanings(space: Space, rows: Rows, low: Rows, high: Rows) -> NDArray[np.float64]:
    """Return each word's mean cosine with the words of the high end, less that with those of the low end."""
    return space.unit(rows).astype(np.float64) @ (space.unit(high).mean(axis=0) - space.unit(low).mean(axis=0))


def _effect(scores: NDArray[np.float64], size: int) -> float:
    return float((scores[:size].mean() - scores[size:].mean()) / (scores.std(ddof=1) or 1))


def _permutation_p(scores: NDArray[np.float64], size: int) -> float:
    centred = scores - scores.mean()
    if math.comb(len(scores), size) <= _PERMUTATIONS:
        dealt = np.array(list(combinations(range(len(scores)), size)))
    else:
        dealt = np.random.default_rng(0).permuted(np.tile(np.arange(len(scores)), (_PERMUTATIONS, 1)), axis=1)[:, :size]
        dealt[0] = np.arange(size)  # the sets as they are count as one of the deals
    return float(np.mean(np.abs(centred[dealt].sum(axis=1)) >= abs(centred[:size].sum()) - 1e-12))


def _by_frequency(space: Space, targets: Rows, size: int, low: Rows, high: Rows) -> tuple[float, float] | None:
    """Put a random word of like frequency in each target's place, many times, and return the range of the effects."""
    others = np.setdiff1d(np.arange(space.vocabulary.real_words), np.concatenate([targets, low, high]))
    if len(others) < 2 * _LIKE_FREQUENCY:
        return None
    starts = np.clip(np.searchsorted(others, targets) - _LIKE_FREQUENCY, 0, len(others) - 2 * _LIKE_FREQUENCY)
    drawn = others[starts + np.random.default_rng(0).integers(2 * _LIKE_FREQUENCY, size=(_STAND_IN_DRAWS, len(starts)))]
    rows, places = np.unique(drawn, return_inverse=True)
    scores = _leanings(space, rows, low, high)[places.reshape(drawn.shape)]
    least, greatest = np.quantile([_effect(each, size) for each in scores], [0.025, 0.975])
    return float(least), float(greatest)
