"""Dates in their common spellings. As labels they become 2024-03-14, which sorts, and which every filter knows."""

import calendar
import datetime
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Literal

from w2v_studio.corpus.options import DateOrder

Period = Literal["day", "month", "quarter", "year", "decade"]
PERIODS: tuple[Period, ...] = ("day", "month", "quarter", "year", "decade")

_MONTH_NAMES = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_YEAR, _DAY = r"(?P<year>(?:1[5-9]|20)\d\d)", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_ANY_YEAR = r"(?P<year>(?:1[5-9]|20)?\d\d)"
_MONTH = rf"(?P<month>{'|'.join(_MONTH_NAMES)})(?:[a-z]{{0,5}}(?:ary|ch|il|e|y|ust|ber)|t)?\.?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +)?"
_SPELLINGS = [
    re.compile(spelling, re.IGNORECASE | re.ASCII)
    for spelling in (
        rf"{_YEAR}[-/.年] ?(?P<month>\d\d?)[-/.月] ?{_DAY}[日.]?",
        rf"{_YEAR}[-/年](?P<month>\d\d?)月?",
        rf"{_WEEKDAY}{_DAY}[- ]{_MONTH},?[- ]{_ANY_YEAR}",
        rf"{_WEEKDAY}{_MONTH} +(?:{_DAY},? )?{_YEAR}",
        rf"{_YEAR} {_MONTH}(?: {_DAY})?",
        rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",  # with full stops, the day always comes first
        r"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d\d)",
    )
]
_EITHER_ORDER = re.compile(rf"(\d\d?)[-/](\d\d?)[-/]{_ANY_YEAR}")
_TIME = re.compile(
    r"[ T,]+(?:at |[上下]午 ?)?\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[AaPp]\.?[Mm]\.?)?"
    r"(?: ?(?:Z|[A-Z]{3,4})(?![a-z]))?(?: ?[-+]\d\d?(?::?\d\d)?)?(?: \([\w ]+\))?"
)
_PERIOD = re.compile(r"((?:1[5-9]|20)\d\d)(?:-(0[1-9]|1[0-2])(?:-(\d\d))?|[- ]?[Qq]([1-4]))?")
_DECADE = re.compile(r"(?:1[5-9]|20)\d0s")
_UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3})?(?:\.\d+)?")  # seconds or milliseconds, from 2001 to 2033
_NAMES_A_TIME = re.compile(r"(?i)time|date|created|_utc$|^ts$|时间|日期")
_PIVOT = 50  # a year of two digits under this is in the 2000s


def without_time(value: str) -> str:
    """Cut the time of day from a date. The day stays the one that is written, whatever its time zone."""
    return _TIME.sub("", value, count=1).strip() if ":" in value else value


def day_of_unix_time(value: str) -> str:
    found = _UNIX_TIME.fullmatch(value)
    return str(datetime.datetime.fromtimestamp(int(found[1]), datetime.UTC).date()) if found else value


def are_unix_times(name: str, values: Sequence[str]) -> bool:
    return bool(_NAMES_A_TIME.search(name)) and all(map(_UNIX_TIME.fullmatch, values))


def is_date(value: str) -> bool:
    """Say whether a value is a day or a month, with or without a time."""
    if len(value) > 60:
        return False
    day = without_time(value)
    return bool(iso_date(day, "day-first") or iso_date(day, "month-first"))


def are_dates(values: Iterable[str]) -> bool:
    """Say whether nearly all the values that are not empty are dates."""
    filled = [value for value in values if value]
    spread = filled[:: 1 + len(filled) // 100]
    return sum(map(is_date, spread)) > 0.8 * len(spread)


@lru_cache(1 << 15)
def iso_date(value: str, order: DateOrder = "auto") -> str:
    """Spell a day as 2024-03-14, or a month as 2024-03. It is empty for anything else, or if the order is needed."""
    if found := _EITHER_ORDER.fullmatch(value):
        first, second, year = found.groups()
        day_first, month_first = _spelt(year, second, first), _spelt(year, first, second)
        if order != "auto":
            return day_first if order == "day-first" else month_first
        return "" if day_first and month_first and day_first != month_first else day_first or month_first
    for spelling in _SPELLINGS:
        if found := spelling.fullmatch(value):
            return _spelt(found["year"], found["month"], found.groupdict().get("day"))
    return ""


def orders_that_fit(values: Iterable[str]) -> list[DateOrder]:
    """Return the orders of day and month in which all of these dates exist. It is one if the order is no matter."""
    doubtful = [value for value in values if _EITHER_ORDER.fullmatch(value) and is_date(value)]
    orders: list[DateOrder] = ["day-first", "month-first"]
    fitting = [order for order in orders if all(iso_date(value, order) for value in doubtful)]
    return fitting if doubtful_date(doubtful) else fitting[:1] or ["auto"]


def order_of(values: Iterable[str], stated: DateOrder) -> DateOrder | None:
    """Find the order that the dates themselves show, or else the stated one. None: the user must say."""
    fitting = orders_that_fit(values)
    if len(fitting) == 1:
        return fitting[0]
    return None if stated == "auto" else stated


def doubtful_date(values: Iterable[str]) -> str:
    """Return a date that reads as two days, such as 03/04/2024, if there is one."""
    return next((value for value in values if _EITHER_ORDER.fullmatch(value) and _reads_two_ways(value)), "")


def days_of(period: str) -> tuple[str, str] | None:
    """Return the first and the last day of 2020s, 2024, 2024-Q1, 2024-03 or 2024-03-14, or None for anything else."""
    if _DECADE.fullmatch(period):
        return f"{period[:3]}0-01-01", f"{period[:3]}9-12-31"
    found = _PERIOD.fullmatch(period)
    if found is None:
        return None
    year, month, day, quarter = found.groups()
    if day:
        return period, period
    if quarter:
        first, last = 3 * int(quarter) - 2, 3 * int(quarter)
    else:
        first, last = int(month or 1), int(month or 12)
    return f"{year}-{first:02}-01", f"{year}-{last:02}-{calendar.monthrange(int(year), last)[1]}"


def period_of(date: str, period: Period) -> str:
    """Name the month, quarter, year or decade that a date lies in. Any other value stays as it is."""
    found = _PERIOD.fullmatch(date)
    if found and period == "decade":
        return f"{found[1][:3]}0s"
    if found is None or not found[2] or period == "day":
        return date
    year, month = found[1], found[2]
    return {"month": f"{year}-{month}", "quarter": f"{year}-Q{(int(month) + 2) // 3}", "year": year}[period]


def _reads_two_ways(value: str) -> bool:
    return is_date(value) and not iso_date(value)


def _spelt(year: str, month: str, day: str | None) -> str:
    century = "" if len(year) == 4 else "20" if int(year) < _PIVOT else "19"
    number = int(month) if month.isdecimal() else _MONTH_NAMES.index(month.casefold()) + 1
    with suppress(ValueError):
        date = datetime.date(int(century + year), number, int(day or 1)).isoformat()
        return date if day else date[:7]
    return ""
