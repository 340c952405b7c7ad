"""A project's themes as JSON, for its file and for its recovery note. See docs/file-formats.md."""

from base64 import b64decode, b64encode
from dataclasses import asdict
from typing import get_args

import numpy as np

from w2v_studio.analysis.themes.theme_set import MOST_THEMES, OTHER, THEMES_OF_A_ROW, Standing, Theme, ThemeSet
from w2v_studio.corpus.text_hashes import SealedHashes
from w2v_studio.storage.archive import expect
from w2v_studio.storage.models import Record


def themes_record(themes: ThemeSet, with_key: bool) -> Record:
    """Describe a set of themes. Only `with_key` can its rows be told without their text."""
    places = themes.places(themes.numbers).astype(np.uint8)  # a byte each, since there may be millions
    return {
        "themes": [asdict(theme) for theme in themes.themes],
        "texts": themes.texts.stored(with_key),
        "places": b64encode(places.tobytes()).decode(),
        "accepted": np.flatnonzero(themes.is_accepted).tolist(),
        "rejections": sorted(themes.rejections),
        "is_edited": themes.is_edited,
        "is_chance": themes.is_chance,
        "revision": themes.revision,
    }


def read_themes(record: Record) -> ThemeSet:
    themes, texts = tuple(map(_read_theme, record["themes"])), SealedHashes.from_stored(record["texts"])
    known = [OTHER, *(theme.number for theme in themes)]
    expect(len(set(known)) == len(known) <= MOST_THEMES + 1, "its themes are misnumbered")
    places = np.frombuffer(b64decode(record["places"], validate=True), np.uint8).reshape(len(texts), THEMES_OF_A_ROW)
    numbers = np.array(known, np.int32)[places]
    is_accepted = np.zeros(len(texts), np.bool_)
    is_accepted[list(map(int, record["accepted"]))] = True
    rejections = frozenset((int(entry), int(number)) for entry, number in record["rejections"])
    expect(all(0 <= entry < len(texts) and number in known for entry, number in rejections), "a rejection is of no row")
    flags = bool(record["is_edited"]), bool(record["is_chance"])
    return ThemeSet(themes, texts, numbers, is_accepted, rejections, *flags, str(record["revision"]))


def _read_theme(record: Record) -> Theme:
    number, steadiness = int(record["number"]), record["steadiness"]
    expect(0 < number < 2**30 and record["standing"] in get_args(Standing), "a theme is of no known kind")
    words = tuple(map(str, record["words"]))
    return Theme(
        number, str(record["name"]), words, None if steadiness is None else float(steadiness), record["standing"]
    )
