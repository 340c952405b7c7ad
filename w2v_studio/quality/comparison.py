"""Two spaces turned onto each other, and their shared words by how far they lie apart."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.maps.layout import Plane, Points
from w2v_studio.analysis.nearest import nearest_rows
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.space import Space, principal_axes
from w2v_studio.runtime.errors import QueryError, SettingsError
from w2v_studio.runtime.translation import tr, trn

FLOOR = 30  # times that a word is seen on each side: a rarer one moves by chance
MOST_COMPARED = 50_000
_MOST_ANCHORS, _FEWEST_SHARED = 10_000, 10
_CANDIDATES = 30_000
_SHOWN_NEIGHBOURS = 4


class Change(NamedTuple):
    word: str
    change: float  # the distance, less the baseline if there is one
    distance: float  # 1 - cosine, once the spaces are aligned
    near_first: str
    near_second: str
    is_beyond_chance: bool  # known only for the split of one corpus


class AgainstChance(NamedTuple):
    """What the split of one corpus adds."""

    distances: NDArray[np.float32]  # of each word, by both matrices
    baseline: NDArray[np.float32]  # the same under a random split
    margin: float  # two random splits differ by more for one word in a hundred


@dataclass(frozen=True, eq=False)
class Comparison:
    first: Space
    second: Space
    words: list[str]  # that are compared, commonest first
    floor: int
    against_chance: AgainstChance | None = None

    @classmethod
    def of(cls, first: Space, second: Space, floor: int = FLOOR) -> Comparison:
        """Compare two spaces. Where few words reach the floor, it is lowered until enough do."""
        for tried in dict.fromkeys([floor, *(lower for lower in (20, 10, 5, 1) if lower < floor)]):
            one, other = (space.vocabulary.words[: space.vocabulary.words_seen(tried)] for space in (first, second))
            in_second = set(other)
            if len(words := [word for word in one if word in in_second]) >= 5 * _FEWEST_SHARED:
                break
        if len(words) < _FEWEST_SHARED:
            raise SettingsError(
                trn(
                    "The two have {count} word in common. A comparison needs {fewest}.",
                    "The two have {count} words in common. A comparison needs {fewest}.",
                    len(words),
                    fewest=_FEWEST_SHARED,
                )
            )
        return cls(first, second, words[:MOST_COMPARED], tried)

    def aligned(self, words: list[str]) -> tuple[Matrix, Matrix]:
        """Return each side's unit vectors of those of the words that it has, in the first's coordinates."""
        one, other = self._padded(words)
        return one, other @ self._rotation

    @cached_property
    def distances(self) -> NDArray[np.float32]:
        return np.maximum(1 - np.einsum("ij,ij->i", *self.aligned(self.words)), 0)

    @cached_property
    def plane(self) -> Plane:
        """The one that shows both best."""
        both = np.concatenate(self.aligned(self.words[:3000]))
        axes = principal_axes(both - both.mean(axis=0), 2)
        radius = np.sqrt(np.square((both - both.mean(axis=0)) @ axes).sum(axis=1).mean()) or 1
        return Plane(both.mean(axis=0), axes / np.float32(radius))

    def points(self, words: list[str]) -> list[Points]:
        return [self.plane.place(side) for side in self.aligned(words)]

    def describe(self) -> str:
        which = tr("{count:,} words", count=len(self.words))
        if self.floor > 1:
            which += tr(" seen {floor} times on each side", floor=self.floor)
        if self.against_chance is None:
            return tr(
                "Once aligned, {which} lie a median of {distances:.2f} apart. Another seed alone moves words "
                "too: to compare usage, split one corpus by a label.",
                which=which,
                distances=np.median(self.distances),
            )
        distances, baseline, margin = self.against_chance
        return tr(
            "Of {which}, {moved:,} moved further than in a random split of the same documents by over "
            "{margin:.2f}, the margin of chance.",
            which=which,
            moved=np.count_nonzero(distances - baseline > margin),
            margin=margin,
        )

    def changes(self, count: int, start: int = 0) -> list[Change]:
        """List so many words by how far they moved, from a place in that order on, with their nearest words."""
        distances, baseline, margin = self.against_chance or (self.distances, 0, np.inf)
        moved, order = distances - baseline, self.order[start : start + max(count, 0)]
        words = [self.words[at] for at in order]
        numbers = (each[order].tolist() for each in (moved, distances))
        near = (map(", ".join, self.neighbours(space, words)) for space in (self.first, self.second))
        return [Change(*row) for row in zip(words, *numbers, *near, (moved[order] > margin).tolist(), strict=True)]

    def rank_of(self, typed: str) -> int:
        """Return a word's place in `order`, or say why it was not compared."""
        sides = self.first.vocabulary, self.second.vocabulary
        word = typed if typed in sides[0] else sides[0].rule.normalise(typed.strip())
        if word in self.words:
            return int(np.flatnonzero(self.order == self.words.index(word))[0])
        if not all(word in side for side in sides):
            raise QueryError(tr("“{word}” was not compared: one side or both lack it.", word=typed))
        raise QueryError(tr("“{word}” was not compared: it is too rare on one side or both.", word=typed))

    @cached_property
    def order(self) -> NDArray[np.intp]:
        """The places in `words`, from the word that moved most to the one that moved least."""
        distances, baseline, _ = self.against_chance or (self.distances, 0, np.inf)
        return np.argsort(baseline - distances, kind="stable")

    def only_in(self, side: int) -> list[tuple[str, int]]:
        """List the words that one side has and the other lacks, and their counts."""
        own, other = self.first.vocabulary, self.second.vocabulary
        if side == 1:
            own, other = other, own
        return [(word, count) for word, count in zip(own.words, own.counts.tolist(), strict=True) if word not in other]

    @cached_property
    def _rotation(self) -> Matrix:
        """The rotation of the second side onto the first, by orthogonal Procrustes."""
        one, other = self._padded(self.words[:_MOST_ANCHORS])
        left, _, right = np.linalg.svd((other.T @ one).astype(np.float64))
        return (left @ right).astype(np.float32)

    def _padded(self, words: list[str]) -> list[Matrix]:
        """Return each side's vectors. The side with fewer dimensions gets zeros for the rest."""
        sides = [space.unit(space.vocabulary.rows_of(words)) for space in (self.first, self.second)]
        return [np.pad(side, ((0, 0), (0, max(each.shape[1] for each in sides) - side.shape[1]))) for side in sides]

    def neighbours(self, space: Space, words: list[str], count: int = _SHOWN_NEIGHBOURS) -> list[list[str]]:
        """List each word's neighbours on one side, among the words that are not rare there."""
        vocabulary = space.vocabulary
        rows, common = vocabulary.rows_of(words), slice(min(vocabulary.words_seen(self.floor // 2), _CANDIDATES))
        nearest = nearest_rows(space.unit(rows), space.unit(common), count + 1)[0].tolist()
        return [
            [vocabulary.words[row] for row in found if row != own][:count]
            for own, found in zip(rows.tolist(), nearest, strict=True)
        ]


@dataclass(frozen=True, eq=False)
class Split:
    """What is kept of a split by a label, besides its two runs."""

    run_ids: tuple[str, str]
    words: list[str]
    floor: int
    against_chance: AgainstChance

    def comparison(self, first: Space, second: Space) -> Comparison:
        return Comparison(first, second, self.words, self.floor, self.against_chance)
