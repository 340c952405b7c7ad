"""The window's view in a .w2vs file."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any

import numpy as np

from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.corpus.sealed_filter import SealedFilter
from w2v_studio.embedding.embedding import Embedding, Vectors
from w2v_studio.embedding.neighbours import Ranking
from w2v_studio.embedding.space import Postprocess
from w2v_studio.runtime.errors import require_choice
from w2v_studio.storage.archive import ArchiveReader, expect
from w2v_studio.storage.content import SavedView
from w2v_studio.storage.models import Record
from w2v_studio.training.settings import RequestedSettings

_PLAIN = {"query": str, "tab": str, "explored_run": str, "open_list": int, "colour": str, "open_subject": str}
_FILTERS = ("list_filter", "colour_label", "figures")
_LAYOUT_KEYS = ("method", "fitted", "scale", "titles", "note", "is_rough", "preserved")


def view_record(view: SavedView, open_labels: Collection[str]) -> Record:
    return {
        **{name: getattr(view, name) for name in ("vectors", "postprocess", "pins", "choices", *_PLAIN)},
        **{name: getattr(view, name).stored(open_labels) for name in _FILTERS},
        "projection": asdict(view.projection),
        "ranking": asdict(view.ranking),
        "next_settings": view.next_settings and asdict(view.next_settings),
        "layout": view.layout and {key: getattr(view.layout, key) for key in _LAYOUT_KEYS},
    }


def read_view(reader: ArchiveReader, record: Record, embedding: Embedding) -> SavedView:
    """Read a view. What its record lacks has its default."""
    require_choice("vectors", record["vectors"], Vectors)
    require_choice("postprocess", record["postprocess"], Postprocess)
    projection: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value for key, value in record["projection"].items()
    }
    optional: dict[str, Any] = {name: kind(record[name]) for name, kind in _PLAIN.items() if name in record}
    optional |= {name: SealedFilter.from_stored(record[name]) for name in _FILTERS if name in record}
    optional["choices"] = {name: str(value) for name, value in record.get("choices", {}).items()}
    if ranking := record.get("ranking"):
        optional["ranking"] = Ranking(ranking["measure"], int(ranking["floor"]))
    if settings := record.get("next_settings"):
        optional["next_settings"] = RequestedSettings(**settings)
    layout = _read_layout(reader, record["layout"], embedding) if record["layout"] else None
    pins = tuple(map(str, record["pins"]))
    return SavedView(record["vectors"], record["postprocess"], pins, Projection(**projection), layout, **optional)


def _read_layout(reader: ArchiveReader, record: Record, embedding: Embedding) -> Layout:
    size = len(embedding.vocabulary)
    points = reader.array("layout", "<f4", size, None)
    expect(points.shape[1] in (2, 3), "its map is not whole")
    return Layout(
        embedding.vocabulary,
        np.arange(size),
        Projection(record["method"]).method,
        points,
        None,
        int(record["fitted"]),
        float(record["scale"]),
        tuple(map(str, record["titles"])),
        str(record["note"]),
        bool(record["is_rough"]),
        record["preserved"] and float(record["preserved"]),
    )
