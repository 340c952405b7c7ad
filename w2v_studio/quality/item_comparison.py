"""Two embeddings of the same items, side by side."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.listing import Listing, Percent
from w2v_studio.analysis.nearest import shared_neighbours
from w2v_studio.embedding.embedding import Embedding, Rows
from w2v_studio.quality.items import MOST_LISTED, ItemQuality, mean_of
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import tr


def matching_rows(first: Embedding, second: Embedding) -> Rows:
    """Find the second embedding's row for each of the first's: by the items' names, or else by their order."""
    names, others = first.vocabulary.words, second.vocabulary.words
    if len(names) != len(others):
        raise QueryError(
            tr(
                "They are not of the same items: one has {count:,}, and the other {others:,}.",
                count=len(names),
                others=len(others),
            )
        )
    if names == others or _is_only_numbered(first) or _is_only_numbered(second):
        return np.arange(len(names))
    for title in first.table.titles if first.table and second.table else ():
        assert first.table
        assert second.table
        if title in second.table.titles and len(first.table.column(title).values) == len(names):
            rows = {value: row for row, value in enumerate(second.table.texts(title)[:])}
            if -1 not in (found := [rows.get(value, -1) for value in first.table.texts(title)[:]]):
                return np.array(found)
    if len(found_rows := second.vocabulary.rows_of(names)) == len(names):
        return found_rows
    raise QueryError(tr("They are not of the same items: no column of their tables matches the rows one to one."))


def _is_only_numbered(embedding: Embedding) -> bool:
    return embedding.table is not None and embedding.table.titles == ["item"] and embedding.vocabulary.words[0] == "1"


@dataclass(frozen=True, eq=False)
class ItemComparison:
    """Both sides have the first's table, its order of rows, and vectors for the same ones."""

    names: tuple[str, str]
    first: ItemQuality
    second: ItemQuality

    @cached_property
    def _neighbours(self) -> list[NDArray[np.int32]]:
        return [found.rows[found.nearest].astype(np.int32) for found in (self.first.found, self.second.found)]

    @cached_property
    def shared(self) -> NDArray[np.float64]:
        """For each item, the share of its nearest neighbours that are so on both sides."""
        return shared_neighbours(*self._neighbours) / max(self._neighbours[0].shape[1], 1)

    def describe(self) -> str:
        count, items = self._neighbours[0].shape[1], len(self.shared)
        text = tr(
            "They have {share:.0%} of each item's {count} nearest in common. By chance it would be {chance:.1%}.",
            share=self.shared.mean(),
            count=count,
            chance=count / max(items - 1, 1),
        )
        if items < len(self.first.table):
            text += " " + tr("Only the {count:,} items that have a vector in both are compared.", count=items)
        return f"{text} {self.verdict()}".strip()

    def verdict(self) -> str:
        """Say which side keeps the labels together better, by the difference for each item."""
        one, other = self.first.shares, self.second.shares
        is_judged = ~np.isnan(one - other)
        if self.first.label is None or not is_judged.any():
            return ""
        gap, shares = mean_of((one - other)[is_judged]), (one[is_judged].mean(), other[is_judged].mean())
        text = tr(
            "Neighbours share their {label} {one:.1%} of the time in {first}, and {other:.1%} in {second}.",
            label=self.first.label.title,
            one=shares[0],
            other=shares[1],
            first=self.names[0],
            second=self.names[1],
        )
        if gap.low <= 0 <= gap.high:
            return f"{text} " + tr("That difference could be chance.")
        return f"{text} " + tr("For these labels, {name} is the better.", name=self.names[gap.value < 0])

    def labels(self) -> Listing:
        """List each label's agreement on both sides, the greatest difference first."""
        others = {row[0]: row[2] for row in self.second.labels().rows}
        rows = [
            (label, size, own, others[label]) for label, size, own, _ in self.first.labels().rows if label in others
        ]
        return Listing((tr("label"), tr("items"), "A", "B"), sorted(rows, key=lambda row: -abs(row[2] - row[3])))

    def changes(self) -> Listing:
        """List the items whose neighbours differ most, each with its nearest on either side."""
        names, rows = self.first.table.texts(self.first.table.names), self.first.found.rows
        changed = np.argsort(self.shared, kind="stable")[:MOST_LISTED] if self._neighbours[0].size else ()
        cells = [
            (
                int(rows[at]) + 1,
                names[rows[at]],
                *(names[side[at, 0]] for side in self._neighbours),
                Percent(self.shared[at]),
            )
            for at in changed
        ]
        return Listing((tr("row"), tr("item"), tr("nearest in A"), tr("nearest in B"), tr("in common")), cells)
