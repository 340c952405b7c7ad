"""A student's answers to a lesson's questions: kept as they are typed, and saved as a file to hand in."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from w2v_studio.runtime.files import PathLike, atomic_write
from w2v_studio.runtime.folders import own_folder
from w2v_studio.runtime.translation import tr
from w2v_studio.teaching.lessons import Lesson, Page

Answers = Mapping[str, str]  # by `key_of`


def key_of(page: Page, question: str) -> str:
    """Name a question by its words, so that an answer stays with it when the lesson gains pages or is moved."""
    return f"{page.title}\n{question}"


def questions_of(page: Page, answers: Answers, wants_all: bool = False) -> list[str]:
    """List the questions that are a page's homework, after its closing one if the student has taken that up."""
    is_taken_up = page.question and (wants_all or answers.get(key_of(page, page.question), "").strip())
    return list(dict.fromkeys([page.question, *page.ask] if is_taken_up else page.ask))


def recall_answers(lesson: Lesson) -> dict[str, str]:
    with suppress(OSError, ValueError, AttributeError):
        return {key: str(answer) for key, answer in json.loads(_kept_in(lesson).read_bytes()).items()}
    return {}


def keep_answers(lesson: Lesson, answers: Answers) -> None:
    _kept_in(lesson).parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(_kept_in(lesson)) as file:
        file.write(json.dumps(dict(answers)).encode())


def write_answers(path: PathLike, lesson: Lesson, answers: Answers) -> None:
    lines = [lesson.title, ""]
    asked = [(page, question) for page in lesson.pages for question in questions_of(page, answers)]
    for number, (page, question) in enumerate(asked, 1):
        answer = answers.get(key_of(page, question), "").strip() or tr("(no answer)")
        lines += [f"{number}. {page.title}: {question}", "", answer, ""]
    with atomic_write(path) as file:
        file.write("\n".join(lines).encode("utf-8-sig", errors="replace"))


def _kept_in(lesson: Lesson) -> Path:
    return own_folder("answers") / f"{xxh3_64_hexdigest(lesson.title.encode(errors='replace'))}.json"
