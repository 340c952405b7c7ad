"""How far an embedding of items can be trusted, going by each item's nearest neighbours and their labels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.intervals import Estimate
from w2v_studio.analysis.items.neighbours import AllNeighbours
from w2v_studio.analysis.listing import Listing, Percent
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.item_table import Column, ItemTable
from w2v_studio.runtime.translation import tr

MOST_LISTED = 10_000  # rows of each table
_TWIN_DISTANCE, _TWIN_COSINE = 0.1, 0.95  # the first is a share of the usual distance to the last neighbour
_FENCE = 2.0  # interquartile ranges past the third quartile
_OUTVOTED = 0.8  # the share of an item's neighbours that have one other label
_CLEAR_LEAD = 0.3  # of the way from chance to full agreement, for a label whose items can be told to be wrong
_FEWEST_LINKS = 3


def mean_of(values: NDArray[np.floating]) -> Estimate:
    """Return a mean with its 95% interval. Neighbours are not independent, so that is somewhat too narrow."""
    mean, margin = float(values.mean()), 1.96 * float(values.std()) / len(values) ** 0.5
    return Estimate(mean, mean - margin, mean + margin)


@dataclass(frozen=True, eq=False)
class ItemQuality:
    table: ItemTable
    found: AllNeighbours
    label: Column | None

    @cached_property
    def _own(self) -> NDArray[np.int32]:
        return self.label.codes[self.found.rows] if self.label else np.full(len(self.found.rows), -1, np.int32)

    @cached_property
    def _theirs(self) -> NDArray[np.int32]:
        return self._own[self.found.nearest]

    @cached_property
    def shares(self) -> NDArray[np.float64]:
        """For each item, the share of its labelled neighbours that have its label, or NaN."""
        voters = np.where(self._own >= 0, (self._theirs >= 0).sum(axis=1), 0)
        return (self._theirs == self._own[:, None]).sum(axis=1) / np.where(voters > 0, voters, np.nan)

    @cached_property
    def _sizes(self) -> NDArray[np.intp]:
        return np.bincount(self._own[self._own >= 0], minlength=len(self.label.values) if self.label else 0)

    @cached_property
    def _chances(self) -> NDArray[np.float64]:
        return np.maximum(self._sizes - 1, 0) / max(int(self._sizes.sum()) - 1, 1)

    @cached_property
    def _by_label(self) -> NDArray[np.float64]:
        is_judged = ~np.isnan(self.shares)
        own, count = self._own[is_judged], len(self._sizes)
        return np.bincount(own, self.shares[is_judged], count) / np.maximum(np.bincount(own, minlength=count), 1)

    @property
    def agreement(self) -> Estimate | None:
        """How often a neighbour shares an item's label, if any items have labels."""
        known = self.shares[~np.isnan(self.shares)]
        return mean_of(known) if len(known) else None

    @property
    def chance(self) -> float:
        return float(self._chances @ self._sizes) / max(int(self._sizes.sum()), 1)

    def describe(self) -> str:
        agreement, count = self.agreement, self.found.nearest.shape[1]
        if self.label is None or agreement is None:
            text = tr("With no labels, only near-duplicates and outliers can be found.")
        else:
            text = tr(
                "{share:.0%} of an item's {count} nearest neighbours share its {label}. By chance, {chance:.0%} would.",
                share=agreement.value,
                count=count,
                label=self.label.title,
                chance=self.chance,
            )
            if unlabelled := int((self._own < 0).sum()):
                text += " " + tr("Items with no label, which do not count: {count:,}.", count=unlabelled)
            if agreement.low <= self.chance + 0.02:
                text += " " + tr("So these vectors know next to nothing of it.")
        if not self.found.is_exact:
            text += " " + tr("Among so many items, the search for neighbours is approximate.")
        return text

    def labels(self) -> Listing:
        """List each label with how well it holds together, the worst first."""
        order = [code for code in np.argsort(self._by_label, kind="stable").tolist() if self._sizes[code] > 1]
        rows = [
            (self._value(code), int(self._sizes[code]), Percent(self._by_label[code]), Percent(self._chances[code]))
            for code in order[:MOST_LISTED]
        ]
        return Listing((tr("label"), tr("items"), tr("neighbours alike"), tr("by chance")), rows)

    def confusions(self) -> Listing:
        """List the labels that stand among others. First come the pairs that the sizes of the labels explain least."""
        count, is_labelled = len(self._sizes), self._own >= 0
        voters = np.bincount(self._own[is_labelled], (self._theirs[is_labelled] >= 0).sum(axis=1), count)
        is_link = (self._own[:, None] >= 0) & (self._theirs >= 0) & (self._theirs != self._own[:, None])
        pairs, links = np.unique(
            (self._own[:, None].astype(np.int64) * count + self._theirs)[is_link], return_counts=True
        )
        own, other = np.divmod(pairs, max(count, 1))
        shares, chances = links / voters[own], self._sizes[other] / self._sizes.sum().clip(1)
        # The lower end of each share's interval ranks it, or labels of one item would come first.
        sure = shares - np.sqrt(shares / self._sizes[own]) / 2
        # A label that does not hold together strays to the largest ones most, without being like them.
        by_size = chances * (1 - self._by_label[own]) / (1 - self._chances[own])
        order = np.argsort(by_size - sure, kind="stable")
        order = order[(links[order] >= _FEWEST_LINKS) & (sure[order] > chances[order] / 4)][:MOST_LISTED]
        rows = [
            (self._value(own[at]), self._value(other[at]), Percent(shares[at]), Percent(chances[at])) for at in order
        ]
        return Listing((tr("label"), tr("confused with"), tr("of its neighbours"), tr("by chance")), rows)

    @cached_property
    def twins(self) -> tuple[Rows, Rows]:
        """The places of the items that nearly repeat another, the nearest first, and of those others.

        Some models give any two items a high cosine, so the bar follows the distances that are usual here.
        """
        nearest, cosines, places = self.found.nearest, self.found.cosines, np.arange(len(self.found.rows))
        if not nearest.size:
            return places[:0], places[:0]
        bar = max(1 - _TWIN_DISTANCE * float(np.median(1 - cosines[:, -1])) - 1e-5, _TWIN_COSINE)
        is_close = cosines >= bar
        is_earlier = is_close & (nearest < places[:, None])
        own = np.flatnonzero(is_earlier.any(axis=1))
        column = is_earlier[own].argmax(axis=1)
        order = np.argsort(-cosines[own, column], kind="stable")
        return own[order], column[order]

    def duplicates(self) -> Listing:
        rows = []
        for place, column in zip(*(each[:MOST_LISTED] for each in self.twins), strict=True):
            twin, cosine = self.found.nearest[place, column], float(self.found.cosines[place, column])
            are_unlike = self._own[place] != self._own[twin]
            labels = f"{self._value(self._own[place])} / {self._value(self._own[twin])}" if are_unlike else ""
            rows.append((*self._item(place), *self._item(twin), labels, cosine))
        return Listing((tr("row"), tr("item"), tr("twin's row"), tr("twin"), tr("labels differ"), tr("cosine")), rows)

    @cached_property
    def lonely(self) -> Rows:
        """The places of the items whose neighbours are unusually far, the farthest first."""
        if not self.found.nearest.size:
            return np.arange(0)
        distances = 1 - self.found.cosines.mean(axis=1)
        low, high = np.quantile(distances, (0.25, 0.75))
        far = np.flatnonzero(distances > high + _FENCE * (high - low) + 1e-4)
        return far[np.argsort(-distances[far], kind="stable")]

    def outliers(self) -> Listing:
        cosines = self.found.cosines
        rows = [
            (*self._item(at), self._value(self._own[at]), float(cosines[at].mean())) for at in self.lonely[:MOST_LISTED]
        ]
        return Listing((tr("row"), tr("item"), tr("label"), tr("mean cosine")), rows)

    @cached_property
    def outvoted(self) -> tuple[Rows, NDArray[np.int32], NDArray[np.float64]]:
        """The places of the items whose neighbours agree on another label, that label, and its share of them.

        Only a label that mostly holds together counts: of any other, the vectors are to blame and not the item.
        """
        if not (self._theirs.size and len(self._sizes)):
            return np.arange(0), self._own[:0], self.shares[:0]
        voted = np.sort(self._theirs, axis=1)[:, self._theirs.shape[1] // 2]  # a majority's value is the median
        votes = (self._theirs == voted[:, None]).mean(axis=1)
        holds_together = self._by_label - self._chances >= _CLEAR_LEAD * (1 - self._chances)
        is_doubtful = (self._own >= 0) & (voted >= 0) & (voted != self._own) & (votes >= _OUTVOTED)
        own = np.flatnonzero(is_doubtful & holds_together[self._own])
        own = own[np.lexsort((-self.found.cosines[own].mean(axis=1), -votes[own]))]
        return own, voted[own], votes[own]

    def mislabelled(self) -> Listing:
        rows = [
            (*self._item(place), self._value(self._own[place]), self._value(voted), Percent(votes))
            for place, voted, votes in zip(*(each[:MOST_LISTED] for each in self.outvoted), strict=True)
        ]
        return Listing((tr("row"), tr("item"), tr("label"), tr("neighbours say"), tr("how many")), rows)

    def _value(self, code: int | np.integer) -> str:
        return self.label.values[int(code)] if self.label and code >= 0 else ""

    def _item(self, place: int | np.integer) -> tuple[int, str]:
        row = int(self.found.rows[place])
        return row + 1, self.table.texts(self.table.names)[row]
