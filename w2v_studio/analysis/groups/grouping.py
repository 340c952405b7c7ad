"""The groups that a label sorts rows into: its values, ranges of its numbers, or periods of its dates."""

import datetime
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.dates import PERIODS, days_of, period_of
from w2v_studio.corpus.labels import PLACE_LABELS, as_number, comparable, label_named, name_among, without_period
from w2v_studio.runtime.translation import tr

_MOST_NUMBERS = 12  # a label with more numbers than this is grouped into ranges
_MOST_PERIODS = 24  # dates are grouped by the shortest period that gives no more than this
_MOST_RATINGS = 11  # values of a label that is taken for a rating unasked
_LEAST_NUMERIC = 0.7  # the share of a numeric label's values that are numbers
_FEWEST_DECADES = 3  # for decades to be offered


@dataclass(frozen=True)
class Groups:
    """Some groups of one label, as a chart or a table names them."""

    label: str
    names: tuple[str, ...]
    positions: tuple[float, ...] = ()  # along an axis, if they have an order; the rows with no value have NaN
    has_blank: bool = False  # the last is of the rows with no value

    @classmethod
    def of(cls, corpus: Corpus, label: str, values: list[str]) -> Groups:
        """Name these groups of a label. The empty value stands for the rows that have none."""
        names = tuple(value or tr("(none)") for value in values)
        is_dated = label_named(without_period(label, corpus.labels), corpus.labels).is_dated
        positions = tuple(_position(value, is_dated) for value in values) if has_order(corpus, label) else ()
        return cls(title_of(corpus, label), names, positions, "" in values)

    def __len__(self) -> int:
        return len(self.names)

    @property
    def lie_on_a_line(self) -> bool:
        """Whether a chart of lines suits them. It could not show a word among a few numbers, which bars can."""
        placed = int(np.isfinite(self.positions).sum())
        return placed > _MOST_NUMBERS or 2 < placed == len(self) - self.has_blank

    def take(self, places: list[int]) -> Groups:
        positions = tuple(self.positions[at] for at in places) if self.positions else ()
        has_blank = self.has_blank and places[-1:] == [len(self) - 1]
        return Groups(self.label, tuple(self.names[at] for at in places), positions, has_blank)


def useful_labels(corpus: Corpus) -> list[str]:
    """Return the labels that tell rows apart, the coarsest first, and the text's own before `file` and `folder`.

    A label of dates is followed by its forms for each period, such as `date:month`.
    """
    varieties = {name: label.variety for name, label in corpus.labels.items()}
    useful = [name for name, label in corpus.labels.items() if varieties[name] > 1 or label.is_tick_box]
    names = []
    for name in sorted(useful, key=lambda name: (name in PLACE_LABELS, varieties[name] == 1, varieties[name])):
        label = corpus.labels[name]
        names.append(name)
        if label.is_dated:
            names += [f"{name}:{period}" for period in PERIODS if period != "decade"]
        if label.has_years and label.by_period("decade").variety >= _FEWEST_DECADES:
            names.append(f"{name}:decade")
    return names


def label_titles(corpus: Corpus | None) -> dict[str, str]:
    """Give each label that rows can be grouped by the name that a list shows for it."""
    if corpus is None:
        return {}
    return {
        name: name if name in corpus.labels else f"{title_of(corpus, name)} ({without_period(name, corpus.labels)})"
        for name in useful_labels(corpus)
    }


def is_numeric(corpus: Corpus, name: str) -> bool:
    """Say whether a label holds numbers. A few of its values may be words, such as a rating's "Don't know"."""
    values = label_named(name, corpus.labels).values
    return len(numbers_among(values)) >= _LEAST_NUMERIC * len(values)


def numbers_among(values: list[str]) -> list[str]:
    return [value for value in values if not math.isnan(as_number(value))]


def groups_of(corpus: Corpus, name: str) -> dict[str, str]:
    """Return each value's group, in order: the value in one letter case, a range such as `1900..1919`, or a period."""
    label = label_named(name, corpus.labels)
    values = label.values
    if label.is_dated and name_among(name, corpus.labels):  # no period was asked for
        fitting = (period for period in PERIODS if label.by_period(period).variety <= _MOST_PERIODS)
        period = next(fitting, PERIODS[-1])
        return {value: period_of(value, period) for value in values}
    spellings = {comparable(value): value for value in reversed(values)}
    groups, numeric = {value: spellings[comparable(value)] for value in values}, numbers_among(values)
    if len(numeric) <= _MOST_NUMBERS or not is_numeric(corpus, name) or not name_among(name, corpus.labels):
        return groups
    numbers = list(map(as_number, numeric))
    rough = (numbers[-1] - numbers[0]) / _MOST_NUMBERS or 1
    power = 10 ** math.floor(math.log10(rough))
    width = next(power * step for step in (1, 2, 5, 10) if power * step >= rough)
    ranges: dict[int, list[str]] = {}
    for value, number in zip(numeric, numbers, strict=True):
        ranges.setdefault(math.floor(number / width), []).append(value)
    return groups | {value: f"{own[0]}..{own[-1]}" if own[1:] else value for own in ranges.values() for value in own}


def has_order(corpus: Corpus, name: str) -> bool:
    """Say whether a label's groups have an order of their own, as numbers and dates do."""
    own_name = without_period(name, corpus.labels)
    return label_named(own_name, corpus.labels).is_dated or is_numeric(corpus, own_name)


def group_names(corpus: Corpus, name: str) -> list[str]:
    return list(dict.fromkeys(groups_of(corpus, name).values()))


def rating_labels(corpus: Corpus) -> list[str]:
    """List the labels that could be a rating: those with a few numbers that are no years, then those of two values."""
    labels = {name: corpus.labels[name] for name in useful_labels(corpus) if name in corpus.labels}
    own = {name: label for name, label in labels.items() if name not in PLACE_LABELS and not label.has_years}
    few = {name: label for name, label in own.items() if label.variety <= _MOST_RATINGS / _LEAST_NUMERIC}
    counts = {name: len(numbers_among(label.values)) for name, label in few.items() if is_numeric(corpus, name)}
    numeric = [name for name, count in counts.items() if 1 < count <= _MOST_RATINGS]
    return [*numeric, *(name for name, label in own.items() if label.variety == 2 and name not in numeric)]


def ends_of_rating(corpus: Corpus, name: str) -> list[str]:
    """Return the two lowest values of a rating as one range, and the two highest. Any other label has none."""
    values = numbers_among(group_names(corpus, name)) if name in rating_labels(corpus) else []
    return [f"{values[0]}..{values[1]}", f"{values[-2]}..{values[-1]}"] if len(values) >= 5 else []


def group_codes(corpus: Corpus, name: str) -> tuple[list[str], NDArray[np.int64]]:
    """Return a label's groups, with the empty one last, and the place among them of each record's."""
    groups = groups_of(corpus, name)
    numbers = {group: number for number, group in enumerate(dict.fromkeys([*groups.values(), ""]))}
    label = label_named(name, corpus.labels)
    return list(numbers), label.mapped(lambda value: numbers[groups.get(value, "")], corpus.records.sources)


def title_of(corpus: Corpus, name: str) -> str:
    """Name a label for a reader: as its column is named or, for `date:month`, as the month."""
    if own := name_among(name, corpus.labels):
        return own
    periods = {
        "day": tr("day"),
        "month": tr("month"),
        "quarter": tr("quarter"),
        "year": tr("year"),
        "decade": tr("decade"),
    }
    return periods.get(name.rpartition(":")[2].strip().lower(), name)


def _position(group: str, is_dated: bool) -> float:
    """Place a number, a range or a period along an axis."""
    if (is_dated or group.endswith("s")) and (days := days_of(group)):
        return float(datetime.date.fromisoformat(days[0][:8] + "01").toordinal() + int(days[0][8:]) - 1)
    ends = [as_number(end) for end in group.split("..")]
    return math.nan if is_dated else sum(ends) / len(ends)
