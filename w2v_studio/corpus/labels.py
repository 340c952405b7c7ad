"""Labels of documents: a value for each file, a value for each row, or both."""

import math
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_studio.corpus import dates
from w2v_studio.corpus.options import Where
from w2v_studio.runtime.errors import CorpusError
from w2v_studio.runtime.translation import tr

PLACE_LABELS = ("file", "folder")  # a document's source says both
_COMPARISON = re.compile(r"(?P<sign>[<>])(?P<equal>=?)(?P<number>.+)")
_WHOLE_NUMBER = re.compile(r"(-?\d+)\.0+")


@dataclass(frozen=True, eq=False)
class Label:
    """Record r has `row_values[row_codes[r]]` or, where that is empty, `source_values[its source]`."""

    source_values: list[str] = field(repr=False)
    row_values: list[str] = field(repr=False)
    row_codes: NDArray[np.int32] | None = field(repr=False)

    @property
    def values(self) -> list[str]:
        """The distinct values, also those of documents that were filtered out."""
        return sorted(
            {*self.source_values, *self.row_values} - {""}, key=lambda value: (as_number(value, math.inf), value)
        )

    @cached_property
    def variety(self) -> int:
        return len({*self.source_values, *self.row_values} - {""})

    @cached_property
    def is_tick_box(self) -> bool:
        """Whether it has one value, which only some rows have."""
        return self.variety == 1 and self.row_codes is not None and bool(self.row_codes.min() < self.row_codes.max())

    @cached_property
    def is_dated(self) -> bool:
        """Whether its values are days or months, which can be grouped into periods."""
        values = list(islice(filter(None, chain(self.row_values, self.source_values)), 200))
        return sum(dates.period_of(value, "year") != value for value in values) * 2 > len(values)

    @cached_property
    def has_years(self) -> bool:
        """Whether its values are dates or years, which can be grouped into decades."""
        values = islice(filter(None, chain(self.row_values, self.source_values)), 200)
        return self.is_dated or all(dates.days_of(value) for value in values)

    @cached_property
    def doubtful_date(self) -> str:
        """One of its dates whose order of day and month is not settled, if it has any."""
        return dates.doubtful_date(self.row_values) if dates.are_dates(self.row_values) else ""

    def date_doubt(self, name: str) -> str:
        if not self.doubtful_date:
            return ""
        return tr(
            "the dates of “{name}”, such as {date}, may have the day or the month first. They stay as they were "
            "written until you set the date order",
            name=name,
            date=self.doubtful_date,
        )

    def by_period(self, period: dates.Period) -> Label:
        by_source, by_row = (
            [dates.period_of(value, period) for value in values] for values in (self.source_values, self.row_values)
        )
        return Label(by_source, by_row, self.row_codes)

    def of(self, record: int, source: int) -> str:
        own = "" if self.row_codes is None else self.row_values[self.row_codes[record]]
        return own or self.source_values[source]

    def mapped(self, function: Callable[[str], Any], sources: NDArray[np.int32]) -> NDArray[Any]:
        """Apply a function to each record's value."""
        by_source = np.array([function(value) for value in self.source_values])[sources]
        if self.row_codes is None:
            return by_source
        by_row = np.array([function(value) for value in self.row_values])[self.row_codes]
        return np.where(np.array([bool(value) for value in self.row_values])[self.row_codes], by_row, by_source)


def apply_filters(
    where: Where,
    labels: Mapping[str, Label],
    sources: NDArray[np.int32],
    has_words: NDArray[np.bool_],
) -> NDArray[np.bool_]:
    """Say for each record whether it passes every label's test. A filter that leaves no words is refused."""
    passes = np.ones(len(sources), np.bool_)
    for name, values in where:
        label = label_named(name, labels)
        passes &= passes_filter(name, values, labels, sources)
        if not (passes & has_words).any():
            known = ", ".join(label.values[:12]) + (", …" if len(label.values) > 12 else "")
            raise CorpusError(
                tr(
                    "No document is left with {name} = {items}. Its values are: {known}.",
                    name=name,
                    items=", ".join(values),
                    known=known,
                )
            )
    return passes


def passes_filter(
    name: str, values: Sequence[str], labels: Mapping[str, Label], sources: NDArray[np.int32]
) -> NDArray[np.bool_]:
    """Say for each record whether one label has one of these values."""
    label = label_named(name, labels)
    if not set(values) <= set(label.row_values):
        _require_settled_dates(name, label)
        if label.is_dated and (typed := dates.doubtful_date(end for value in values for end in value.split(".."))):
            raise CorpusError(tr("{date} may have the day or the month first. Type it like 2024-03-14.", date=typed))
    return label.mapped(value_test(values), sources)


def describe_filter(where: Where) -> str:
    return ", ".join(f"{name} {' or '.join(values)}" for name, values in where)


def label_named(name: str, labels: Mapping[str, Label]) -> Label:
    """Find a label. `date:month` is the label `date` by month, and likewise by day, quarter, year or decade."""
    if found := name_among(name, labels):
        return labels[found]
    own_name, _, period = name.rpartition(":")
    for known in dates.PERIODS:
        if period.strip().lower() == known and (found := name_among(own_name, labels)):
            _require_settled_dates(found, labels[found])
            if not (labels[found].has_years if known == "decade" else labels[found].is_dated):
                raise CorpusError(tr("The label “{name}” holds no dates.", name=found))
            return labels[found].by_period(known)
    raise CorpusError(
        tr("There is no label “{name}”. The labels are: {items}.", name=name, items=", ".join(labels) or tr("none"))
    )


def without_period(name: str, labels: Collection[str]) -> str:
    """Return the label that `date:month` is made from. Any other name stays as it is."""
    return name_among(name, labels) or name_among(name.rpartition(":")[0], labels) or name


def question_label(columns: Collection[str]) -> str:
    """Name the label that says which of several text columns a document is from."""
    return "text column" if name_among("question", columns) else "question"


def name_among(typed: str, names: Collection[str]) -> str | None:
    """Find a name as it was typed, in any letter case. `Q2: Why?` also answers to `Q2` and to `Why?`."""
    if typed in names:
        return typed
    wanted = comparable(typed)
    whole = (name for name in names if comparable(name) == wanted)
    in_part = (name for name in names if wanted in map(comparable, name.split(": ", 1)))
    return next(chain(whole, in_part), None)


def value_test(values: Sequence[str]) -> Callable[[str], bool]:
    """Make a test for these values in any letter case, or for ranges such as `..3` and `2024-03..2024-06`."""
    exact = set(map(comparable, values))
    numbers, spans = list(filter(None, map(number_range, values))), []
    for value in values:
        low, dots, high = (part.strip() for part in value.partition(".."))
        high = high if dots else low
        first, last = _typed_days(low) if low else ("", ""), _typed_days(high) if high else ("", "9999")
        if first and last and (low or high):
            spans.append((first[0], last[1]))

    def test(value: str) -> bool:
        if comparable(value) in exact or any(low <= as_number(value) <= high for low, high in numbers):
            return True
        days = dates.days_of(value) if spans else None
        return days is not None and any(first <= days[0] and days[1] <= last for first, last in spans)

    return test


def number_range(typed: str) -> tuple[float, float] | None:
    """Return the least and the greatest number of a range such as `1..3`, `..3` or `>400`, if it is one."""
    low, dots, high = (part.strip() for part in typed.partition(".."))
    if dots:
        return as_number(low) if low else -math.inf, as_number(high) if high else math.inf
    if not (found := _COMPARISON.fullmatch(low)):
        return None
    far, near = math.inf if found["sign"] == ">" else -math.inf, as_number(found["number"])
    near = near if found["equal"] else math.nextafter(near, far)
    return (near, far) if far > 0 else (far, near)


def _typed_days(typed: str) -> tuple[str, str] | None:
    return dates.days_of(dates.iso_date(dates.without_time(typed)) or typed)


def comparable(value: str) -> str:
    """Spell a name or a value so that letter case, spaces, decomposed accents, full width and `.0` do not count."""
    value = " ".join(unicodedata.normalize("NFKC", value).casefold().split())
    whole = _WHOLE_NUMBER.fullmatch(value)
    return whole[1] if whole else value


def _require_settled_dates(name: str, label: Label) -> None:
    if doubt := label.date_doubt(name):
        raise CorpusError(tr("Cannot filter or group by date: {doubt}.", doubt=doubt))


def as_number(text: str, otherwise: float = math.nan) -> float:
    with suppress(ValueError):
        if math.isfinite(number := float(text)):
            return number
    return otherwise
