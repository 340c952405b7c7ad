"""The .w2vs file. See docs/file-formats.md."""

import struct
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from w2v_studio.analysis.themes.theme_set import ThemeSet
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import Cutoff
from w2v_studio.corpus.origin import Origin, TextRecord
from w2v_studio.corpus.sealed_filter import SealedFilter
from w2v_studio.corpus.sources.formats.saved_text import MEMBER, saved_lines
from w2v_studio.embedding.knowledge import AddedVectors, Knowledge
from w2v_studio.embedding.scale import Scale
from w2v_studio.embedding.word_list import WordList
from w2v_studio.quality.comparison import AgainstChance, Split
from w2v_studio.quality.questions import Check
from w2v_studio.quality.runs import Run
from w2v_studio.runtime.errors import QueryError, SettingsError, StorageError
from w2v_studio.runtime.files import PathLike, atomic_write
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.storage import timelines
from w2v_studio.storage.archive import ArchiveReader, ArchiveWriter, expect
from w2v_studio.storage.content import ProjectContent, TextChoice
from w2v_studio.storage.migrations import from_version_1
from w2v_studio.storage.models import Record, model_record, origin_record, read_model, read_origin, write_model
from w2v_studio.storage.themes import read_themes, themes_record
from w2v_studio.storage.views import read_view, view_record
from w2v_studio.text.rule import TokenRule

FORMAT = "w2v-studio model"
VERSION = 2
SIZE_FACTOR = 3  # a file is at most so many times as large as its run's two matrices, besides all else that it holds

_DIRECTORY_BYTES = 100  # for each member, at the end of the zip
_DAMAGE = (
    *(zipfile.BadZipFile, EOFError, OSError, RuntimeError, struct.error),  # from the zip; RecursionError too
    *(LookupError, TypeError, ValueError, OverflowError, AttributeError, QueryError, SettingsError),  # from its content
)


class Outline(NamedTuple):
    """What a file holds besides its arrays. It is quick to read however large they are."""

    origin: Origin  # of its text
    word_lists: tuple[WordList, ...]
    checks: tuple[Check, ...]
    has_kept_runs: bool
    has_text: bool
    has_chosen_knowledge: bool
    themes: ThemeSet | None
    scales: tuple[Scale, ...]
    withheld: frozenset[str]


def write_project(
    path: PathLike,
    content: ProjectContent,
    text: Corpus | None = None,
    report: Report = ignore_progress,
) -> None:
    """Write a project. Of its `text` it takes what its `saved_text` says."""
    model, choice = content.checkpoint, content.saved_text
    columns = choice.columns or () if choice else ()
    others = {number: run.checkpoint for number, run in enumerate(content.runs) if run.checkpoint is not model}
    other_bytes = sum(each.embedding.nbytes for each in others.values())
    other_bytes += model.embedding.nbytes - model.embedding.run_bytes
    timeline_bytes = sum(map(timelines.stored_bytes, content.earlier))
    if not content.whole_timeline:
        timeline_bytes = min(timeline_bytes, (SIZE_FACTOR - 1) * model.embedding.run_bytes)
    total = (
        model.embedding.run_bytes + other_bytes + timeline_bytes + (len(text.records.utf8) if text and choice else 0)
    )

    with atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
        writer = ArchiveWriter(archive, total, report)
        writer.json("manifest", _manifest(content, columns), indent=1)
        writer.json("lists", [asdict(each) for each in content.word_lists])
        writer.json("checks", [asdict(each) for each in content.checks])
        if content.scales:
            writer.json("scales", [asdict(each) for each in content.scales])
        if content.themes:
            before = file.tell()
            writer.json("themes", themes_record(content.themes, with_key=choice is not None), ensure_ascii=False)
            other_bytes += file.tell() - before
        write_model(writer, model)
        if content.view and content.view.layout:
            writer.array("layout", content.view.layout.points, "<f4")
        if added := content.knowledge.added:
            writer.json("knowledge-words", added.words, ensure_ascii=False)
            writer.array("knowledge", added.vectors, "<f2")
            other_bytes += added.vectors.nbytes // 2
        for number, checkpoint in others.items():
            write_model(writer, checkpoint, f"runs/{number}/")
        for number, split in enumerate(content.splits):
            writer.json(f"splits/{number}-words", split.words, ensure_ascii=False)
            writer.array(f"splits/{number}", np.array(split.against_chance[:2]), "<f4")

        taken = file.tell() - other_bytes + _DIRECTORY_BYTES * (len(archive.filelist) + len(content.earlier))
        room = SIZE_FACTOR * model.embedding.run_bytes - taken
        earlier = content.earlier if content.whole_timeline else timelines.thinned(content.earlier, room)
        timelines.write_timeline(writer, earlier)
        if choice:
            assert text
            writer.lines(MEMBER, saved_lines(text, columns, choice.with_filtered))


def _manifest(content: ProjectContent, open_labels: Collection[str]) -> Record:
    record, added = content.text_record, content.knowledge.added
    runs = [
        {
            "id": run.id,
            "title": run.title,
            "is_kept": run.is_kept,
            "side": run.side.stored(open_labels),
            "model": None if run.checkpoint is content.checkpoint else model_record(run.checkpoint, open_labels),
        }
        for run in content.runs
    ]
    return {
        "format": FORMAT,
        "version": VERSION,
        **model_record(content.checkpoint, open_labels),
        "text": record
        and {
            "corpus": origin_record(record.origin, open_labels),
            "rule": asdict(record.rule),
            "cutoff": asdict(record.cutoff),
        },
        "saved_text": content.saved_text and asdict(content.saved_text),
        "whole_timeline": content.whole_timeline,
        "knowledge": None
        if content.knowledge == Knowledge()
        else {"is_on": content.knowledge.is_on, "added": added and added.name},
        "runs": runs,
        "splits": [
            {"runs": each.run_ids, "floor": each.floor, "margin": each.against_chance.margin} for each in content.splits
        ],
        "compared": content.compared,
        "withheld": sorted(content.withheld),
        "view": content.view and view_record(content.view, open_labels),
    }


def read_project(path: PathLike, report: Report = ignore_progress, timeline: bool = True) -> ProjectContent:
    with _opened(path, report) as (reader, manifest):
        model = read_model(reader, manifest)
        steps = reader.json("timeline") if reader.has("timeline.json") else manifest.get("timeline", [])
        runs = tuple(
            Run(
                str(each["title"]),
                read_model(reader, each["model"], f"runs/{number}/") if each["model"] else model,
                bool(each["is_kept"]),
                SealedFilter.from_stored(each["side"]),
                str(each["id"]),
            )
            for number, each in enumerate(manifest["runs"])
        )
        return ProjectContent(
            model,
            *_hand_work(reader),
            earlier=tuple(timelines.read_timeline(reader, steps, model)) if timeline else (),
            view=read_view(reader, manifest["view"], model.embedding) if manifest.get("view") else None,
            runs=runs,
            splits=tuple(_read_split(reader, number, each, runs) for number, each in enumerate(manifest["splits"])),
            compared=tuple(map(str, manifest["compared"])),
            text_record=_read_text_record(manifest["text"]) if manifest["text"] else None,
            saved_text=read_choice(manifest["saved_text"]),
            whole_timeline=bool(manifest["whole_timeline"]),
            knowledge=_read_knowledge(reader, manifest["knowledge"]) if manifest.get("knowledge") else Knowledge(),
            themes=_read_themes(reader),
            scales=_read_scales(reader),
            withheld=frozenset(map(str, manifest.get("withheld", ()))),
        )


def read_outline(path: PathLike) -> Outline:
    with _opened(path, ignore_progress) as (reader, manifest):
        origin = read_origin((manifest["text"] or manifest)["corpus"])
        has_kept_runs = any(each["is_kept"] for each in manifest["runs"])
        return Outline(
            origin,
            *_hand_work(reader),
            has_kept_runs,
            bool(manifest["saved_text"]),
            bool(manifest.get("knowledge")),
            _read_themes(reader),
            _read_scales(reader),
            frozenset(map(str, manifest.get("withheld", ()))),
        )


def copy_text(path: PathLike, target: Path, report: Report) -> None:
    """Copy the text out of a project's file."""
    with _opened(path, report) as (reader, _), target.open("wb") as file:
        reader.copy(MEMBER, file)


def read_choice(record: Record | None) -> TextChoice | None:
    if not record:
        return None
    columns = None if record["columns"] is None else tuple(map(str, record["columns"]))
    return TextChoice(columns, bool(record["with_filtered"]))


def starts_as_a_project(path: Path) -> bool:
    """Recognise a project whatever its ending. The name of a zip's first member stands at byte 30."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(43)[30:] == b"manifest.json"
    return False


@contextmanager
def _opened(path: PathLike, report: Report) -> Iterator[tuple[ArchiveReader, Record]]:
    """Yield the archive and its manifest in the present version. Any damage that is met becomes a refusal."""
    try:
        file = Path(path).open("rb")  # noqa: SIM115 (only this step's failure is not damage)
    except OSError as error:
        raise StorageError(tr("Cannot open {path}: {strerror}.", path=path, strerror=error.strerror)) from error
    try:
        with file, zipfile.ZipFile(file) as archive:
            reader = ArchiveReader(archive, file.seek(0, 2), report)
            yield reader, _current_manifest(path, reader)
    except _DAMAGE as error:
        raise StorageError(
            tr("{path} is damaged, or is not a W2V Studio model ({error}).", path=path, error=error)
        ) from error


def _current_manifest(path: PathLike, reader: ArchiveReader) -> Record:
    manifest = reader.json("manifest")
    expect(manifest["format"] == FORMAT and manifest["version"] >= 1, "its manifest is another program's")
    if manifest["version"] > VERSION:
        raise StorageError(
            tr(
                "{path} has format version {stored}, and this W2V Studio reads up to {version}. Upgrade to open it.",
                path=path,
                stored=manifest["version"],
                version=VERSION,
            )
        )
    if manifest["version"] == 1:
        manifest = from_version_1(manifest, reader.has(MEMBER))
    expect(bool(manifest["saved_text"]) == reader.has(MEMBER), "its text is missing")
    return manifest


def _hand_work(reader: ArchiveReader) -> tuple[tuple[WordList, ...], tuple[Check, ...]]:
    lists = reader.json("lists") if reader.has("lists.json") else []
    checks = reader.json("checks") if reader.has("checks.json") else []
    return tuple(WordList(**each) for each in lists), tuple(Check(**each) for each in checks)


def _read_themes(reader: ArchiveReader) -> ThemeSet | None:
    return read_themes(reader.json("themes")) if reader.has("themes.json") else None


def _read_scales(reader: ArchiveReader) -> tuple[Scale, ...]:
    return tuple(Scale(**each) for each in reader.json("scales")) if reader.has("scales.json") else ()


def _read_knowledge(reader: ArchiveReader, record: Record) -> Knowledge:
    is_on = bool(record["is_on"])
    if record["added"] is None:
        return Knowledge(is_on)
    words = list(map(str, reader.json("knowledge-words")))
    vectors = reader.array("knowledge", "<f2", len(words), None)
    expect(vectors.size, "its general knowledge is empty")
    return Knowledge(is_on, AddedVectors(str(record["added"]), words, vectors))


def _read_text_record(record: Record) -> TextRecord:
    return TextRecord(read_origin(record["corpus"]), TokenRule(**record["rule"]), Cutoff(**record["cutoff"]))


def _read_split(reader: ArchiveReader, number: int, record: Record, runs: tuple[Run, ...]) -> Split:
    words = list(map(str, reader.json(f"splits/{number}-words")))
    first, second = ({run.id: run for run in runs}[each] for each in record["runs"])
    is_shared = all(word in run.embedding.vocabulary for run in (first, second) for word in words)
    expect(words and is_shared, "a comparison is not of its runs")
    distances, baseline = reader.array(f"splits/{number}", "<f4", 2, len(words))
    against_chance = AgainstChance(distances, baseline, float(record["margin"]))
    return Split((first.id, second.id), words, int(record["floor"]), against_chance)
