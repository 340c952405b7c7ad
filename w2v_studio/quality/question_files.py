"""Files of analogies and of rated pairs, as they are distributed and as spreadsheets save them."""

import csv
import math
import re
from collections.abc import Iterator
from itertools import groupby, permutations
from pathlib import Path

from w2v_studio.corpus.labels import as_number
from w2v_studio.corpus.word_lists import read_whole
from w2v_studio.errors import SettingsError
from w2v_studio.quality.questions import LARGEST_GROUP, Question, QuestionSet, group_questions
from w2v_studio.runtime.files import PathLike

MOST_QUESTIONS = 500_000
_RATING_TITLE = re.compile("sim|score|mean|rating|human|gold", re.IGNORECASE)
_SEPARATORS = "\t;,|"
_FORMS = "It should hold four words a line, or two words and a rating."

Line = tuple[int, list[str]]  # its number, and its cells


def load_questions(path: PathLike) -> QuestionSet:
    return parse_questions(read_whole(path, "questions"), Path(path).name)


def parse_questions(text: str, name: str) -> QuestionSet:
    """A title or a header is passed over. After the first question, a line that is none is refused."""
    lines = _cells(text, name)
    rows = [cells for _, cells in lines if not cells[0].startswith(":")]
    is_rated = 2 * sum(_is_rated(cells) for cells in rows) >= len(rows) > 0 and not any(map(_is_section, lines))
    questions: list[Question] = []
    for question in _pairs(lines, name) if is_rated else _ranked(lines, name):
        questions.append(question)
        if len(questions) > MOST_QUESTIONS:
            raise SettingsError(f"{name} has more than {MOST_QUESTIONS:,} questions, the limit.")
    if not questions:
        raise SettingsError(f"{name} holds no question. {_FORMS}")
    return QuestionSet(name, questions)


def _cells(text: str, name: str) -> list[Line]:
    numbered = [
        (n, line.strip("\r ")) for n, line in enumerate(text.split("\n"), 1) if line.strip(f'\r "{_SEPARATORS}')
    ]
    numbered = [(number, line) for number, line in numbered if not line.lstrip('"').startswith("#")]
    last = [line for _, line in numbered if not line.lstrip('"').startswith(":")][-50:]
    separator = next((each for each in _SEPARATORS if 2 * sum(each in line for line in last) > len(last)), None)
    lines = []
    for number, line in numbered:
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True)) if separator else line.split()
        except csv.Error as error:
            raise SettingsError(f"Line {number:,} of {name} cannot be read: {error}.") from error
        cells = ["_".join(cell.split()) for cell in cells]  # as a phrase is spelt
        while cells and not cells[-1]:
            cells.pop()
        lines += [(number, cells)] if cells else []
    return lines


def _number(cell: str) -> float:
    return as_number(cell.replace(",", "."))


def _is_rated(cells: list[str]) -> bool:
    return any(not math.isnan(_number(cell)) for cell in cells[2:])


def _is_section(line: Line) -> bool:
    return line[1][0].startswith(":")


def _pairs(lines: list[Line], name: str) -> Iterator[Question]:
    first = next(at for at, (_, cells) in enumerate(lines) if _is_rated(cells))
    header, rows = lines[first - 1][1] if first else [], lines[first:]
    numeric = [
        2 * sum(not math.isnan(_number(cells[at])) for _, cells in rows[:50] if at < len(cells)) > len(rows[:50])
        for at in range(len(rows[0][1]))
    ]
    start = int(numeric[0] and not any(numeric[1:3]))  # past a column of row numbers
    ratings = [at for at in range(start + 2, len(numeric)) if numeric[at]] or [start + 2]
    named = [at for at in ratings if len(header) == len(numeric) and _RATING_TITLE.search(header[at])]
    column = (named or ratings)[0]
    for number, cells in rows:
        if cells != header:
            if len(cells) <= column or math.isnan(rating := _number(cells[column])):
                raise SettingsError(f"Line {number:,} of {name} has no rating in column {column + 1}.")
            yield Question("pair", (cells[start], cells[start + 1]), rating=rating)


def _ranked(lines: list[Line], name: str) -> Iterator[Question]:
    """A section of two words a line sets each pair against each other one. One of one word a line is a group."""
    section, has_sections = "", any(map(_is_section, lines))
    for is_heading, run in groupby(lines, _is_section):
        rows = list(run)
        if is_heading:
            section = " ".join(rows[-1][1]).lstrip(":_ ")
        elif section or not has_sections:
            if not has_sections:
                rows = rows[next((at for at, (_, cells) in enumerate(rows) if len(cells) == 4), 0) :]
            yield from _section(rows, section, name)


def _section(rows: list[Line], section: str, name: str) -> Iterator[Question]:
    width = len(rows[0][1]) if section and len(rows[0][1]) <= 2 else 4
    for number, cells in rows:
        if len(cells) != width:
            raise SettingsError(f"Line {number:,} of {name} has {len(cells)} word(s), not {width}. {_FORMS}")
    words = [tuple(cells) for _, cells in rows]
    if width == 1:
        if len(words) > LARGEST_GROUP:
            raise SettingsError(f"The group “{section}” of {name} has more than {LARGEST_GROUP} words, the limit.")
        return group_questions(tuple(word for (word,) in words), section)
    fours = words if width == 4 else (one + other for one, other in permutations(words, 2))
    return (Question("analogy", four, section) for four in fours)
