"""A scale as a direction among the words: each word's score, more words for its ends, and whether its pairs agree."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.documents.meanings import LookUp, model_vectors
from w2v_studio.analysis.documents.weights import word_weights
from w2v_studio.analysis.listing import Listing
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.scale import Scale
from w2v_studio.embedding.space import Space, unit_rows
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import tr
from w2v_studio.text.empty_words import empty_words

End = Literal["low", "high"]

_GENERAL_SHARE = 0.7  # of the say, where general knowledge is used
_SUGGESTED_AMONG, _RANDOM_SCALES = 20_000, 400
_CLEAR_AGREEMENT = 1.5  # times that of chance
_FEWEST_USES = 3  # of a word that is suggested, or shown as an extreme


class Pair(NamedTuple):
    low: str
    high: str
    agreement: float  # the cosine between its direction and that of the other pairs


class Axis:
    """Its words are the model's and, with general knowledge, some `further` ones that only that can place."""

    def __init__(self, scale: Scale, space: Space, general: LookUp | None = None, further: Sequence[str] = ()) -> None:
        self.scale, self._vocabulary = scale, space.vocabulary
        self.words = space.vocabulary.words[: space.vocabulary.real_words]
        if general:
            self.words = list(dict.fromkeys([*self.words, *further, *scale.low, *scale.high]))
            self._vectors = _joined(model_vectors(space, self.words), general(self.words))
        else:
            self._vectors = space.unit(slice(len(self.words)))
        self.is_known = np.asarray(self._vectors.any(axis=1))
        self.rows = {word: row for row, word in enumerate(self.words) if self.is_known[row]}
        self.unknown = [word for word in (*scale.low, *scale.high) if word not in self.rows]
        self._ends = {"low": self._known(scale.low), "high": self._known(scale.high)}
        if both := set(scale.low) & set(scale.high):
            raise QueryError(tr("“{word}” stands at both ends of the scale.", word=min(both)))
        self.direction = unit_rows((self._centre("high") - self._centre("low"))[None])[0]
        self.scores: NDArray[np.float32] = self._vectors @ self.direction

    @cached_property
    def says_something(self) -> NDArray[np.bool_]:
        """Whether each word is known, and is neither a number nor an empty word. Those of the ends always count."""
        empty = empty_words(self.words, self._vocabulary.rule.stop_words)
        says_something = self.is_known & (word_weights(self.words, np.zeros(len(self.words)), empty) > 0)
        says_something[[*self._ends["low"], *self._ends["high"]]] = True
        return says_something

    @cached_property
    def pairs(self) -> list[Pair]:
        """The pairs whose words are both known. There are none unless there are two to compare."""
        known = [each for each in zip(self.scale.low, self.scale.high, strict=False) if set(each) <= self.rows.keys()]
        if len(known) < 2:
            return []
        agreements = self._agreements(np.array([[self.rows[word] for word in pair] for pair in known]))
        return [Pair(*pair, agreement) for pair, agreement in zip(known, agreements.tolist(), strict=True)]

    @property
    def agreement(self) -> float:
        return float(np.mean([pair.agreement for pair in self.pairs])) if self.pairs else np.nan

    @cached_property
    def agreement_by_chance(self) -> float:
        """The agreement that one in twenty scales of as many random pairs reaches."""
        if not self.pairs:
            return np.nan
        drawn = np.random.default_rng(0).choice(self._common_rows, (_RANDOM_SCALES, len(self.pairs), 2))
        return float(np.quantile([self._agreements(rows).mean() for rows in drawn], 0.95))

    def describe(self) -> str:
        """Say whether the pairs agree, and which words could not be used."""
        said = []
        agreement, chance = self.agreement, self.agreement_by_chance
        if not self.pairs:
            said.append(tr("Add a second word to each end, to see whether the scale holds together."))
        else:
            if agreement > _CLEAR_AGREEMENT * chance:
                verdict = tr("It holds together")
            else:
                verdict = tr("It only just holds together") if agreement > chance else tr("It does not hold together")
            said.append(
                tr(
                    "{verdict}: taken in pairs, its words agree by {own:z.2f}, and random ones by up to {chance:.2f}.",
                    verdict=verdict,
                    own=agreement,
                    chance=chance,
                )
            )
        worst = min(self.pairs, key=lambda pair: pair.agreement) if len(self.pairs) > 2 else None
        if worst and agreement > chance and worst.agreement < agreement / 2:
            said.append(tr("The pair {low} and {high} fits least.", low=worst.low, high=worst.high))
        if self.unknown:
            said.append(describe_unknown(self.unknown))
        return " ".join(said)

    def suggestions(self, end: End, count: int) -> list[str]:
        """List words that are like those of one end, and that lie far out on its side."""
        rows = np.setdiff1d(self._common_rows, [*self._ends["low"], *self._ends["high"]])
        outwards = self.scores[rows] if end == "high" else -self.scores[rows]
        worth = self._vectors[rows] @ unit_rows(self._centre(end)[None])[0] + outwards
        return [self.words[row] for row in rows[np.argsort(-worth, kind="stable")[:count]]]

    def extremes(self, end: End, count: int) -> list[tuple[str, float]]:
        """List the words that lie furthest towards one end, without those too rare to be sure of."""
        rows = self._common_rows
        order = np.argsort(-self.scores[rows] if end == "high" else self.scores[rows], kind="stable")
        return [(self.words[row], float(self.scores[row])) for row in rows[order[:count]]]

    def listing(self) -> Listing:
        """List every word of the model with its score, from the high end to the low."""
        counts = self._vocabulary.counts[: self._vocabulary.real_words]
        order = np.argsort(-self.scores[: len(counts)], kind="stable")
        cells = zip(
            (self.words[row] for row in order), self.scores[order].tolist(), counts[order].tolist(), strict=True
        )
        return Listing([tr("word"), tr("score"), tr("count")], list(cells))

    @cached_property
    def _common_rows(self) -> NDArray[np.intp]:
        first = min(self._vocabulary.words_seen(_FEWEST_USES), self._vocabulary.real_words, _SUGGESTED_AMONG)
        rows = np.flatnonzero(self.says_something[:first])
        return rows if len(rows) else np.flatnonzero(self.says_something)

    def _known(self, words: Sequence[str]) -> list[int]:
        if not words:
            raise QueryError(tr("A scale needs a word at each end, such as cheap and expensive."))
        if rows := [self.rows[word] for word in words if word in self.rows]:
            return rows
        raise QueryError(tr("The model knows no word of one end: {items}.", items=", ".join(words[:12])))

    def _centre(self, end: End) -> NDArray[np.float32]:
        return self._vectors[self._ends[end]].mean(axis=0)

    def _agreements(self, pairs: NDArray[np.intp]) -> NDArray[np.float32]:
        offsets = unit_rows(self._vectors[pairs[:, 1]] - self._vectors[pairs[:, 0]])
        return np.einsum("ij,ij->i", offsets, unit_rows(offsets.sum(axis=0) - offsets))


def _joined(own: Matrix, general: Matrix) -> Matrix:
    """Put a model's unit vectors beside the general ones, each with its share of the say."""
    is_known = general.any(axis=1, keepdims=True)
    mean = general.sum(axis=0) / np.float32(max(int(is_known.sum()), 1))
    centred = unit_rows((general - mean) * is_known)
    return np.hstack([(1 - _GENERAL_SHARE) ** 0.5 * own, _GENERAL_SHARE**0.5 * centred]).astype(np.float32)


def describe_unknown(words: Sequence[str]) -> str:
    return tr("Missing from the text or too rare in it, and so not used: {items}.", items=", ".join(words[:12]))
