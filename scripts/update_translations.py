"""Bring the catalogues in `resources/translations` up to date with the code, and compile them.

Run `python scripts/update_translations.py`, translate the texts that it lists in the .po file, and run it again.
"""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
KEYWORDS = {"tr": None, "listed": None, "trn": (1, 2)}


def texts_in_use() -> Iterator[str | tuple[str, ...]]:
    """Yield each text of the code, the web pages and the lessons. A text with a plural is a pair."""
    for path in sorted((ROOT / "w2v_studio").rglob("*.py")):
        for _, message, _, _ in extract_from_file("python", path, KEYWORDS):
            yield message
    for path in sorted((ROOT / "resources/pages").glob("*.html")):
        yield from (text for _, text in re.findall(r"""\btr\((["'])(.*?)\1[,)]""", path.read_text("utf-8")))
    for path in sorted((ROOT / "resources/lessons").glob("*.toml")):
        lesson = tomllib.loads(path.read_text("utf-8"))
        parts = [part for page in lesson["pages"] for part in (page, *page["show"], *page.get("controls", ()))]
        yield from (question for page in lesson["pages"] for question in page.get("ask", ()))
        yield from (each["title"] for each in (lesson, *parts, *lesson.get("runs", {}).values()) if "title" in each)
        yield from (
            " ".join(page[key].split()) for page in lesson["pages"] for key in ("text", "question") if key in page
        )


def update(path: Path) -> None:
    with path.open("rb") as file:
        catalogue = read_po(file)
    template = Catalog(creation_date=catalogue.creation_date)
    for text in texts_in_use():
        template.add(text)
    catalogue.update(template, no_fuzzy_matching=True)
    for message in catalogue:
        message.flags.clear()  # Babel takes "50% of" for a format; the tests check the names in braces
        if not (all(message.string) if message.pluralizable else message.string):
            print(f"{path.name} lacks: {message.id!r}")
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, sort_output=True, ignore_obsolete=True)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)


if __name__ == "__main__":
    for each in sorted((ROOT / "resources/translations").glob("*.po")):
        update(each)
