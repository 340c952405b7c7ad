"""Which of a text's other columns may go into a file that is shared. By default only categories and dates do."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.dates import days_of, is_date
from w2v_studio.corpus.labels import PLACE_LABELS, label_named, question_label, without_period
from w2v_studio.corpus.records import BLANK
from w2v_studio.runtime.translation import Translated, listed, tr
from w2v_studio.storage.content import TextChoice

Kind = Literal["category", "date", "personal", "hidden", "varied"]
KIND_NAMES = Translated[Kind](
    {
        "category": listed("a category"),
        "date": listed("a date"),
        "personal": listed("may be personal"),
        "hidden": listed("hidden in the workbook"),
        "varied": listed("differs from row to row"),
    }
)
MOST_CATEGORIES = 200
_MOST_ALONE = 0.2  # the share of the rows whose value no other row has

# E-mail and web addresses, handles, addresses on a network, and numbers as long as a telephone's.
_PERSONAL_VALUE = re.compile(r"@\w|://|\bwww\.|(?:\d[ ().-]{0,2}){7}|\d\.\d+\.\d+\.\d")
_PERSONAL_NAME = re.compile(
    r"(?i)(?<![a-z])(?:(?:sur|first|last|full|user|nick)?name|e?mail|(?:tele)?phone|tel|mobile|address|street|ip|id"
    r"|zip|post(?:al)? ?code|birth\w*|dob|ssn|passport|iban|latitude|longitude|password|author|agent|sender)s?(?![a-z])"
    r"|^(?:speaker|chat|from|to|subject)$"
    r"|^(?:user|customer|client|contact|respondent|person|employee|patient|student|owner|manager|reviewer)$"
    r"|姓名|名字|昵称|用户名|账号|电话|手机号|邮箱|地址|住址|身份证|生日|出生|微信|工号|学号"
)


class Column(NamedTuple):
    name: str
    kind: Kind
    examples: list[str]

    @property
    def is_safe(self) -> bool:
        return self.kind in ("category", "date")


def columns_of(corpus: Corpus) -> list[Column]:
    """Describe the columns that could be saved beside the text: its labels, going by the rows that are read."""
    hidden = {name for reading in corpus.readings for name in reading.hidden_columns}
    rows, _ = corpus.records.by_row(np.flatnonzero(corpus.records.states >= BLANK))
    columns_read = {name for reading in corpus.readings for name in reading.columns}
    questions = {question_label(reading.columns) for reading in corpus.readings if len(reading.text_columns) > 1}
    columns = []
    for name, label in corpus.labels.items():
        if name in PLACE_LABELS and label.row_codes is None:
            continue  # the names of the files always go in
        if name not in columns_read and name in questions:
            continue  # and so do those of the text columns
        values = ["", *label.values]
        codes = label.mapped({value: code for code, value in enumerate(values)}.__getitem__, corpus.records.sources)
        counts = np.bincount(codes[rows], minlength=len(values))[1:].tolist()
        used = {value: count for value, count in zip(values[1:], counts, strict=True) if count}
        if used:
            columns.append(Column(name, "hidden" if name in hidden else _kind_of(name, used), list(used)[:3]))
    return columns


def personal_columns(corpus: Corpus) -> list[str]:
    """Name the columns beside the text that look as if they could identify people."""
    too_varied = [name for name in unsaveable_columns(corpus) if _has_personal_name(name)]
    return [*(column.name for column in columns_of(corpus) if column.kind == "personal"), *too_varied]


def unsaveable_columns(corpus: Corpus) -> list[str]:
    """Return the columns that were read neither as text nor as labels, and so cannot be saved."""
    others = (name for reading in corpus.readings for name in reading.columns if name not in reading.text_columns)
    return [name for name in dict.fromkeys(others) if name not in corpus.labels]


def choose_text(corpus: Corpus, columns: Iterable[str] | None = None, with_filtered: bool = False) -> TextChoice:
    """Choose these columns or, with None, the safe ones. Rows that a filter leaves out need its columns too."""
    if columns is None:
        columns = [column.name for column in columns_of(corpus) if column.is_safe]
    where = corpus.request.options.where if with_filtered else ()
    labels = [label_named(without_period(name, corpus.labels), corpus.labels) for name in (*columns, *dict(where))]
    return TextChoice(tuple(name for name, label in corpus.labels.items() if label in labels), bool(where))


def describe_choice(corpus: Corpus, choice: TextChoice) -> str:
    """Say what a file holds of a text, and what it does not."""
    others = [name for reading in corpus.readings for name in reading.columns if name not in reading.text_columns]
    kept = choice.columns or ()
    left_out = [name for name in dict.fromkeys(others) if name not in kept]
    parts = [tr("The file holds the text, which anyone who has the file can read.")]
    if kept:
        parts.append(tr("Columns that went in: {items}.", items=", ".join(kept)))
    if left_out:
        parts.append(tr("Columns that were left out: {items}.", items=", ".join(left_out)))
    return " ".join(parts)


def _has_personal_name(name: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)  # as in RecipientEmail
    return _PERSONAL_NAME.search(words) is not None


def _kind_of(name: str, counts: dict[str, int]) -> Kind:
    not_dates = [value for value in counts if not (is_date(value) or days_of(value.removesuffix("年")))]
    if _has_personal_name(name) or any(map(_PERSONAL_VALUE.search, not_dates)):
        return "personal"
    if len(not_dates) <= len(counts) // 10:
        return "date"
    alone = sum(count == 1 for count in counts.values())
    is_category = len(counts) <= MOST_CATEGORIES and alone <= _MOST_ALONE * sum(counts.values())
    is_rating = len(counts) <= 11 and all(len(value) <= 2 and value.isdecimal() for value in counts)
    return "category" if is_rating or (is_category and 3 * len(counts) <= sum(counts.values())) else "varied"
