"""Messages in the window's language, through gettext. The command line and the API stay in English."""

import gettext
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from w2v_studio.runtime.resources import resource_path

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}

language = "en"
_catalogue = gettext.NullTranslations()
_for_now: ContextVar[gettext.NullTranslations | None] = ContextVar("catalogue", default=None)


def install(code: str) -> None:
    """Switch this process to a language. Texts that were made earlier stay as they are."""
    global language, _catalogue
    language, _catalogue = code, _catalogue_of(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Switch this thread alone to a language for a while, as for a report in another than the window's."""
    token = _for_now.set(_catalogue_of(code))
    try:
        yield
    finally:
        _for_now.reset(token)


def _catalogue_of(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    with resource_path(f"translations/{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def tr(text: str, /, **values: object) -> str:
    """Translate a text, and fill its `{names}` with the values, which are not translated."""
    catalogue = _for_now.get() or _catalogue
    translated = catalogue.gettext(text) if text else ""  # gettext answers "" with the catalogue's header
    return translated.format(**values) if values else translated


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate a text in the form that suits a number, which fills its `{count}`."""
    return (_for_now.get() or _catalogue).ngettext(singular, plural, int(count)).format(count=count, **values)


def listed(text: str) -> str:
    """Mark a text for the catalogue that is made before the language is known, and is given to `tr` later."""
    return text


class Translated[Key](Mapping[Key, str]):
    """A mapping of listed texts that translates each one when it is looked up."""

    def __init__(self, texts: Mapping[Key, str]) -> None:
        self._texts = texts

    def __getitem__(self, key: Key) -> str:
        return tr(self._texts[key])

    def __iter__(self) -> Iterator[Key]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)
