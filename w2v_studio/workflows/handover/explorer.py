"""The interactive page: one HTML file with the map, neighbours and analogies, which works with no network."""

import base64
import hashlib
import json
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.documents.document_map import DOCUMENT_PROJECTION
from w2v_studio.analysis.documents.weights import word_weights
from w2v_studio.analysis.maps.layout import Layout, Points
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.analysis.maps.word_names import word_clusters
from w2v_studio.analysis.themes.regions import regions_of, themes_of_points
from w2v_studio.analysis.themes.summary import summarise
from w2v_studio.analysis.themes.theme_set import OTHER
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.space import Space, principal_axes
from w2v_studio.figures.colours import LIGHT
from w2v_studio.figures.document_scene import document_scene, theme_colour
from w2v_studio.runtime.files import PathLike
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.resources import resource_path
from w2v_studio.runtime.translation import speaking, tr
from w2v_studio.storage.pages import write_page
from w2v_studio.text.empty_words import empty_words
from w2v_studio.workflows.handover.quoting import is_withheld, masked
from w2v_studio.workflows.maps import document_layout, mapper_for
from w2v_studio.workflows.tasks import HERE, Tasks

MOST_WORDS = 20_000
_DATA_BYTES = 9_500_000  # which leaves the whole file under 10 MB
_DOCUMENT_BYTES, _BYTES_A_POINT = 4_000_000, 24  # the second is for its place, its colour and its count


@dataclass(frozen=True, eq=False)
class ExplorerRequest:
    name: str
    space: Space
    map: Layout | Projection  # one of all the words that is drawn already, or how to draw it
    themed: ThemedText | None = None  # the documents, if they are to go in
    language: str = "en"
    withheld: Collection[str] = ()  # the keys of quotations whose rows must not go in

    def write(self, path: PathLike, tasks: Tasks = HERE, report: Report = ignore_progress) -> None:
        with speaking(self.language):
            documents = self._documents(self.themed, tasks, report) if self.themed else None
            data = {"words": self._words(_DATA_BYTES - len(_as_json(documents).encode()), tasks, report)}
            data |= {"documents": documents, "texts": _texts()}
            script = resource_path("pages/explorer.js").read_text(encoding="utf-8")
            digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
            values = {"name": self.name, "data": _as_json(data), "script": script, "script_hash": digest}
            write_page(path, "explorer.html", self.language, has_documents=bool(documents), **values)

    def _words(self, room: int, tasks: Tasks, report: Report) -> Any:
        space, layout, vocabulary = self.space, self.map, self.space.vocabulary
        words = vocabulary.words[: min(vocabulary.real_words, MOST_WORDS)]
        while len(_as_json(words).encode()) > room / 2:  # as where whole sentences stand in place of words
            words = words[: len(words) * 3 // 4]
        rows = np.arange(len(words))
        if (
            isinstance(layout, Layout)
            and layout.dimensions == 2
            and np.array_equal(layout.rows[: len(rows)], rows)
            and len(layout.points) >= len(rows)
        ):
            points = layout.points[: len(rows)]
        else:
            projection = replace(layout, dimensions=2) if isinstance(layout, Projection) else Projection("pca")
            layout = mapper_for(space, rows, projection, tasks, report).whole()
            points = layout.points
        clusters = word_clusters(space, rows, levels=1)
        names = clusters.names or [tr("No clusters stand out")]
        room -= len(_as_json(words).encode()) + _BYTES_A_POINT * len(words)
        vectors = _as_bytes(space.unit(rows), room * 3 // 4 // len(words))
        return {
            "labels": words,
            "counts": vocabulary.counts[: len(words)].tolist(),
            "points": _packed(points),
            "groups": _encoded(clusters.members.astype(np.uint8)),
            "legend": [{"name": name, "colour": colour} for name, colour in zip(names, LIGHT.categories, strict=False)],
            "named": _encoded(word_weights(words, np.zeros(len(words)), empty_words(words)) > 0),  # on the map
            "vectors": _encoded(vectors),
            "note": tr(
                "The {count:,} commonest words. Those that are used alike lie close together.", count=len(words)
            ),
        }

    def _documents(self, themed: ThemedText, tasks: Tasks, report: Report) -> Any:
        projection = Projection("pca") if self.map.method == "pca" else DOCUMENT_PROJECTION
        layout = document_layout(themed, projection, tasks, report)
        scene, texts, room = document_scene(themed, layout, (), "", LIGHT), {}, _DOCUMENT_BYTES
        for point in np.random.default_rng(0).permutation(len(layout.points)).tolist():
            report(_DOCUMENT_BYTES - room, _DOCUMENT_BYTES)
            if is_withheld(themed.corpus, themed.corpus.records.of_documents[layout.rows[point]], self.withheld):
                continue
            assert scene.text
            text = masked(scene.text(point))
            room -= len(_as_json(text).encode()) + _BYTES_A_POINT
            if room < 0:
                break
            texts[point] = text
        kept = sorted(texts)
        rows = {each.number: each.count for each in summarise(themed, (), report)}
        numbers = [*(theme.number for theme in themed.themes), OTHER]
        note = tr("A dot for each different text, close to those on the same subject. The legend counts all the rows.")
        if room < 0:
            note += " " + tr("Only a random {count:,} texts are here.", count=len(kept))
        return {
            "labels": [texts[point] for point in kept],
            "points": _packed(layout.points[kept]),
            "groups": _encoded(themed.places(themes_of_points(themed, layout)[kept]).astype(np.uint8)),
            "legend": [
                {"name": themed.name_of(number), "colour": theme_colour(number, LIGHT), "count": rows[number]}
                for number in numbers
            ],
            "regions": [[each.name, *each.place] for each in regions_of(themed, layout, report) if each.level == 0],
            "note": note,
        }


def _texts() -> dict[str, str]:
    """Return what the page's script says. It fills in the braces itself."""
    return {
        "nearest": tr("Nearest words"),
        "unknown": tr("“{word}” is not among these words.", word="{word}"),
        "starting": tr("Words that hold it"),
        "rows": tr("{count} texts", count="{count}"),
        "seen": tr("seen {count} times", count="{count}"),
        "wordHint": tr("A word, or  a - b + c"),
        "textHint": tr("Search the texts"),
    }


def _as_bytes(unit: Matrix, most_dimensions: int) -> NDArray[np.int8]:
    """Round each vector to bytes. Where there is no room for all their dimensions, the leading ones stay."""
    if unit.shape[1] > most_dimensions:
        unit = unit @ principal_axes(unit, most_dimensions)
    return np.round(127 * unit / np.maximum(np.abs(unit).max(axis=1, keepdims=True), 1e-12)).astype(np.int8)


def _packed(points: Points) -> str:
    return _encoded(points.astype("<f4"))


def _encoded(array: NDArray[Any]) -> str:
    return base64.b64encode(array.tobytes()).decode()


def _as_json(value: object) -> str:
    """Spell a value so that no text in it can end the element that holds it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return text.encode(errors="replace").decode()
