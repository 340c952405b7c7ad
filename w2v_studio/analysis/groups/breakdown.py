"""Numbers by the groups of a label, in one series or several. Every chart and table by label is made from one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.documents.hits import RankedRows
from w2v_studio.analysis.groups.cells import Estimates
from w2v_studio.analysis.groups.grouping import Groups
from w2v_studio.analysis.intervals import Z_95, least_clear_z
from w2v_studio.analysis.listing import Listing, Percent
from w2v_studio.runtime.translation import tr

SMALL_BELOW, FEW_USES_BELOW = 30, 20  # rows
MOST_LINES = 9  # as many as there are colours
_MOST_SIDE_BY_SIDE, _MOST_GROUPED_BARS = 4, 20

# It is of one subject's share, of each theme's, of a mean score, or of a word's likeness to others.
Kind = Literal["share", "themes", "score", "meaning"]
Form = Literal["bars", "lines", "grid"]


@dataclass(frozen=True, eq=False)
class Breakdown:
    """Each array of `estimates` has a row for each series, and a column for each group."""

    title: str
    measure: str  # what the numbers are, as an axis would say it
    groups: Groups
    series: Groups  # one with no name, if there is no second label
    estimates: Estimates
    kind: Kind
    method: str  # a sentence or two, for a caption
    rows_at: Callable[[int, int], RankedRows] = field(repr=False)  # given a series and a group

    @property
    def is_share(self) -> bool:
        return self.kind in ("share", "themes")

    @property
    def small_below(self) -> int:
        return FEW_USES_BELOW if self.kind == "meaning" else SMALL_BELOW

    @property
    def counts(self) -> NDArray[np.intp]:
        """The rows that each share stands for."""
        return np.nan_to_num(self.estimates.values * self.estimates.totals).round().astype(np.intp)

    @property
    def is_small(self) -> NDArray[np.bool_]:
        return (self.estimates.totals > 0) & (self.estimates.totals < self.small_below)

    @property
    def stands_out(self) -> NDArray[np.bool_]:
        """Whether each cell lies clearly above the value of its whole series, however many cells there are."""
        values, lows, highs, totals = self.estimates
        overall = np.nansum(values * totals, axis=1, keepdims=True) / np.maximum(totals.sum(axis=1, keepdims=True), 1)
        with np.errstate(divide="ignore", invalid="ignore"):
            scores = Z_95 * (values - overall) / np.where(values > overall, values - lows, highs - values)
        is_tested = np.isfinite(scores) & ~self.is_small
        return is_tested & (scores >= least_clear_z(scores[is_tested]))

    @property
    def has_series(self) -> bool:
        return self.series.names != ("",)

    @property
    def form(self) -> Form:
        """Lines suit dates and numbers, and bars categories. Where those would be a thicket, a grid takes over."""
        if self.kind == "themes":
            return "bars" if len(self.groups) <= 2 else "grid"
        if self.groups.lie_on_a_line:
            return "lines" if len(self.series) <= MOST_LINES else "grid"
        is_crowded = len(self.series) > _MOST_SIDE_BY_SIDE or self.estimates.totals.size > _MOST_GROUPED_BARS
        return "grid" if len(self.series) > 1 and is_crowded else "bars"

    def spell(self, value: float) -> str:
        if not self.is_share:
            return f"{value:z.2f}"
        return f"{value:.1%}" if 0 < value < 0.095 else f"{value:.0%}"

    def name_of(self, series: int, group: int) -> str:
        return ", ".join(filter(None, (self.groups.names[group], self.series.names[series])))

    def describe(self, series: int, group: int) -> str:
        """Say all that is known of one cell."""
        value, low, high, total = (each[series, group] for each in self.estimates)
        if self.is_share:
            rows = tr("{count:,} of {total:,} rows", count=self.counts[series, group], total=total)
        else:
            rows = tr("{total:,} rows", total=total)
        said = f"{self.name_of(series, group)}: {self.spell(value)}, {rows}"
        if np.isnan(low):
            return said
        return tr("{said}; probably between {low} and {high}", said=said, low=self.spell(low), high=self.spell(high))

    def listing(self) -> Listing:
        """List each cell that has rows, group by group."""
        number, counts, is_small = Percent if self.is_share else float, self.counts, self.is_small
        rows = []
        for group, series in np.argwhere(self.estimates.totals.T).tolist():
            value, low, high, total = (each[series, group].item() for each in self.estimates)
            names = [self.groups.names[group], *([self.series.names[series]] if self.has_series else [])]
            found = [int(counts[series, group])] if self.is_share else []
            note = tr("small group") if is_small[series, group] else ""
            rows.append([*names, *found, total, number(value), number(low), number(high), note])
        labels = [self.groups.label, *([self.series.label] if self.has_series else [])]
        amounts = [tr("count"), tr("rows"), tr("share")] if self.is_share else [tr("rows"), tr("mean")]
        return Listing([*labels, *amounts, tr("low"), tr("high"), tr("note")], rows)

    def take(self, series: Sequence[int], groups: Sequence[int]) -> Breakdown:
        """Keep these series and groups, in this order."""
        cells = np.ix_(np.array(series, np.intp), np.array(groups, np.intp))
        values, lows, highs, totals = self.estimates
        return replace(
            self,
            groups=self.groups.take(list(groups)),
            series=self.series.take(list(series)),
            estimates=Estimates(values[cells], lows[cells], highs[cells], totals[cells]),
            rows_at=lambda one_series, group: self.rows_at(series[one_series], groups[group]),
        )

    def relabelled(self, labels: Mapping[str, str]) -> Breakdown:
        """Keep the groups and series that `labels` names, and spell them as it does. If it names none, all stay."""
        series, groups = (
            [at for at, name in enumerate(each.names) if name in labels] or range(len(each))
            for each in (self.series, self.groups)
        )
        kept = self.take(series, groups)
        renamed = (
            replace(each, names=tuple(labels.get(name, name) for name in each.names))
            for each in (kept.groups, kept.series)
        )
        return replace(kept, groups=next(renamed), series=next(renamed))

    def largest(self, most_series: int, most_groups: int) -> Breakdown:
        """Keep at most so many series and groups: those with the most rows, in the order that they have."""
        totals = self.estimates.totals
        if len(self.series) <= most_series and len(self.groups) <= most_groups:
            return self
        series, groups = (
            np.sort(np.argsort(-sizes, kind="stable")[:most]).tolist()
            for sizes, most in ((totals.sum(axis=1), most_series), (totals.sum(axis=0), most_groups))
        )
        cut = self.groups if len(groups) < len(self.groups) else self.series
        note = tr("Only the largest of the {count:,} values of {name} are shown.", count=len(cut), name=cut.label)
        return replace(self.take(series, groups), method=f"{self.method} {note}")

    def transposed(self) -> Breakdown:
        """Swap the series and the groups."""
        values, lows, highs, totals = self.estimates
        return replace(
            self,
            groups=self.series,
            series=self.groups,
            estimates=Estimates(values.T, lows.T, highs.T, totals.T),
            rows_at=lambda series, group: self.rows_at(group, series),
        )


# It works a chart out afresh, and so in whatever language is spoken then.
MakeChart = Callable[[], Breakdown]
