"""Lessons as TOML files. docs/teaching.md describes the format."""

import tomllib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from inspect import signature
from pathlib import Path
from typing import Any, Literal, Union, get_args, get_origin

from w2v_studio.corpus.word_lists import read_whole
from w2v_studio.figures.formulas import LONGEST_FORMULA
from w2v_studio.runtime import translation
from w2v_studio.runtime.errors import SettingsError, StudioError
from w2v_studio.runtime.folders import own_folder
from w2v_studio.runtime.resources import resource_path
from w2v_studio.runtime.translation import tr

Table = Mapping[str, Any]
MOST_CONTROLS, MOST_EXHIBITS, MOST_FORMULAS, MOST_ASKED, MOST_PAGES = 3, 4, 3, 3, 50
_LARGEST_FILE = 10**6  # bytes


@dataclass(frozen=True)
class Control:
    """A slider over its values or, with none, a box to type in. `$name` stands for what it is set to."""

    name: str
    title: str
    start: Any
    values: list[Any] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Page:
    title: str
    text: str
    show: list[Table]
    controls: list[Control]
    question: str = ""
    formulas: Sequence[str] = ()  # in LaTeX
    ask: Sequence[str] = ()  # questions, each with a box for the student's answer

    @property
    def start(self) -> dict[str, Any]:
        return {control.name: control.start for control in self.controls}


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    pages: list[Page]
    texts: Mapping[str, Table] = field(default_factory=dict)
    runs: Mapping[str, Table] = field(default_factory=dict)
    folder: Path | None = None  # that holds it, and any text or model of its own

    def own_file(self, name: object) -> Path:
        """Find a file that the lesson names. A lesson may come from anyone, so it gets none outside its folder."""
        path = (self.folder / str(name)).resolve() if self.folder else None
        if not (self.folder and path and path.is_relative_to(self.folder.resolve()) and path.is_file()):
            raise SettingsError(tr("The lesson needs the file {name} in its own folder.", name=name))
        return path


def lesson_paths() -> list[Path]:
    """List the lessons that are built in, and then the user's own."""
    folders = resource_path("lessons"), own_folder("lessons")
    return [path for folder in folders for path in sorted(folder.glob("*.[tT][oO][mM][lL]"))]


def read_lesson(path: Path) -> Lesson:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise ValueError(tr("it is over {most:,} bytes", most=_LARGEST_FILE))
        return replace(parse_lesson(read_whole(path, "lesson")), folder=path.parent)
    except (OSError, ValueError, RecursionError, StudioError) as error:
        raise SettingsError(tr("Cannot read the lesson {name}: {error}.", name=path.name, error=error)) from error


def parse_lesson(text: str) -> Lesson:
    """Parse a lesson's TOML, and raise `ValueError` if it is no lesson."""
    top = _checked(tomllib.loads(text), tr("the lesson"), {"title": str, "pages": list}, {"texts": dict, "runs": dict})
    if not 1 <= len(top["pages"]) <= MOST_PAGES:
        raise ValueError(tr("it needs from 1 to {most_pages} pages", most_pages=MOST_PAGES))
    for group in ("texts", "runs"):
        if not all(isinstance(each, dict) for each in top.get(group, {}).values()):
            raise ValueError(tr("each of its {group} must be a table, such as [{group}.first]", group=group))
    top["pages"] = [_page(page, tr("page {n}", n=n)) for n, page in enumerate(top["pages"], 1)]
    top["title"] = tr(top["title"])  # the built-in lessons' texts are in the translation files
    return Lesson(**top)


def check_keys(table: Table, function: Callable[..., object], what: str, others: Collection[str] = ()) -> None:
    """Refuse a table that has other keys than a function's named arguments, or values of the wrong kind."""
    named = {name: each for name, each in signature(function).parameters.items() if each.kind == each.KEYWORD_ONLY}
    for key in table.keys() - named.keys() - set(others):
        known = ", ".join([*others, *named])
        raise SettingsError(
            tr("{what} has the key “{key}”, which is none of {items}.", what=what, key=key, items=known)
        )
    for name, each in named.items():
        if name not in table and each.default is each.empty:
            raise SettingsError(tr("{what} needs the key “{key}”.", what=what, key=name))
        if name in table and not _is_of_kind(table[name], each.annotation):
            raise SettingsError(tr("{what} cannot have {key} = {value!r}.", what=what, key=name, value=table[name]))


def _is_of_kind(value: object, annotation: Any) -> bool:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Union:
        return any(_is_of_kind(value, each) for each in inner)
    if origin is Literal:
        return value in inner
    if origin in (list, Sequence):
        return isinstance(value, list) and all(_is_of_kind(each, inner[0]) for each in value)
    if origin is Mapping:
        return isinstance(value, dict) and all(_is_of_kind(each, inner[1]) for each in value.values())
    return isinstance(value, int | float if annotation is float else annotation)


def filled(table: Table, values: Table) -> dict[str, Any]:
    """Replace each `$name` in a table by that control's value."""
    return {
        key: values.get(value[1:], value) if isinstance(value, str) and value.startswith("$") else value
        for key, value in table.items()
    }


def _page(table: object, where: str) -> Page:
    parts = {"controls": list, "question": str, "formulas": list, "ask": list}
    translations = dict.fromkeys(translation.LANGUAGES.keys() - {"en"}, dict)
    page = _checked(table, where, {"title": str, "text": str, "show": list}, parts | translations)
    for language in translations.keys() & page.keys():
        own = _checked(page[language], where, {}, parts | {"title": str, "text": str, "show": list})
        page = page | own if language == translation.language else page
    for key, most in (("formulas", MOST_FORMULAS), ("ask", MOST_ASKED)):
        texts = page.get(key, ())
        if len(texts) > most or not all(isinstance(each, str) and len(each) <= LONGEST_FORMULA for each in texts):
            raise ValueError(
                tr("the {key} of {where} must be up to {most} short texts", key=key, where=where, most=most)
            )
    if not 1 <= len(page["show"]) <= MOST_EXHIBITS or not all(isinstance(each, dict) for each in page["show"]):
        raise ValueError(tr("{where} needs from 1 to {most} [[pages.show]] tables", where=where, most=MOST_EXHIBITS))
    needed = {"name": str, "title": str, "start": object}
    controls = [
        Control(**_checked(each, tr("a control of {where}", where=where), needed, {"values": list}))
        for each in page.get("controls", ())
    ]
    for control in controls:
        if control.start not in control.values if control.values else not isinstance(control.start, str):
            raise ValueError(
                tr(
                    "the control {name} of {where} must start at one of its values, or at a text",
                    name=control.name,
                    where=where,
                )
            )
    if len(controls) > MOST_CONTROLS:
        raise ValueError(tr("{where} has more than {most} controls", where=where, most=MOST_CONTROLS))
    text = " ".join(page["text"].split())
    question, asked = tr(page.get("question", "")), list(map(tr, page.get("ask", ())))
    return Page(tr(page["title"]), tr(text), page["show"], controls, question, page.get("formulas", ()), asked)


def _checked(table: object, where: str, needed: Mapping[str, type], optional: Mapping[str, type]) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise ValueError(tr("{where} must be a table", where=where))
    kinds = {**needed, **optional}
    if missing := [key for key in needed if key not in table]:
        raise ValueError(tr("{where} has no {missing}", where=where, missing=missing[0]))
    for key, value in table.items():
        if key not in kinds:
            raise ValueError(
                tr("{where} has {key}, which is none of {items}", where=where, key=key, items=", ".join(kinds))
            )
        if not isinstance(value, kinds[key]):
            raise ValueError(
                tr(
                    "the {key} of {where} must be a {kind}",
                    key=key,
                    where=where,
                    kind="table" if kinds[key] is dict else kinds[key].__name__,
                )
            )
    return table
