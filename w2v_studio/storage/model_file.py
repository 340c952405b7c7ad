"""The .w2vs file: an uncompressed zip of JSON and .npy arrays. See docs/file-formats.md."""

import json
import math
import zipfile
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from w2v_studio.corpus.origin import Origin
from w2v_studio.embedding.vocabulary import RareWords, Vocabulary
from w2v_studio.embedding.word_list import WordList
from w2v_studio.errors import QueryError, SettingsError, StorageError
from w2v_studio.quality.questions import Check
from w2v_studio.runtime.files import PathLike, atomic_write
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.text.rule import TokenRule
from w2v_studio.training.events import Checkpoint, Curves, Progress, Status, embedding_of
from w2v_studio.training.settings import Settings

SUFFIX = ".w2vs"
FORMAT = "w2v-studio model"
VERSION = 1
_BLOCK = 1 << 22


class SavedModel(NamedTuple):
    checkpoint: Checkpoint
    word_lists: tuple[WordList, ...] = ()
    checks: tuple[Check, ...] = ()


def is_model_path(path: PathLike) -> bool:
    return Path(path).suffix.lower() == SUFFIX


def write_model(path: PathLike, model: SavedModel, report: Report = ignore_progress) -> None:
    embedding, progress = model.checkpoint.embedding, model.checkpoint.progress
    vocabulary = embedding.vocabulary
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "corpus": asdict(model.checkpoint.origin),
        "vocabulary": {
            "rule": asdict(vocabulary.rule),
            "min_count": vocabulary.min_count,
            "has_unknown": vocabulary.has_unknown,
        },
        "settings": asdict(model.checkpoint.settings),
        "progress": {
            "status": "stopped" if progress.status in ("running", "paused") else progress.status,
            "epoch": progress.epoch,
            "words": progress.words,
            "seconds": progress.seconds,
            "untrained": progress.curves.untrained,
            "predictions": progress.curves.predictions,
        },
    }
    arrays: dict[str, NDArray[Any]] = {
        "counts": vocabulary.counts,
        "rare_hashes": vocabulary.rare.hashes,
        "rare_counts": vocabulary.rare.counts,
        "curves": np.array([progress.curves.epoch, progress.curves.loss, progress.curves.rate]),
        "input": embedding.input,
        "output": embedding.output,
    }
    if vocabulary.documents is not None:
        arrays["documents"] = vocabulary.documents
    done, total = 0, sum(array.nbytes for array in arrays.values())
    with atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest, indent=1))
        archive.writestr("words.json", json.dumps(vocabulary.words, ensure_ascii=False))
        archive.writestr("lists.json", json.dumps([asdict(each) for each in model.word_lists]))
        archive.writestr("checks.json", json.dumps([asdict(each) for each in model.checks]))
        for name, array in arrays.items():
            array = np.ascontiguousarray(array)
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                npy.write_array_header_1_0(member, npy.header_data_from_array_1_0(array))
                for block in _blocks(array):
                    done += member.write(block)
                    report(done, total)


def read_model(path: PathLike, report: Report = ignore_progress) -> SavedModel:
    try:
        with Path(path).open("rb") as file:
            size = file.seek(0, 2)
            try:
                with zipfile.ZipFile(file) as archive:
                    return _Reader(archive, size, report).model(path)
            except (
                *(zipfile.BadZipFile, EOFError, OSError, RuntimeError),  # from the zip; RecursionError too
                *(KeyError, TypeError, ValueError, OverflowError, QueryError, SettingsError),  # from what it holds
            ) as error:
                raise StorageError(f"{path} is damaged, or is not a W2V Studio model ({error}).") from error
    except OSError as error:
        raise StorageError(f"Cannot open {path}: {error.strerror}.") from error


class _Reader:
    def __init__(self, archive: zipfile.ZipFile, size: int, report: Report) -> None:
        self._archive, self._size, self._report = archive, size, report
        self._done = 0

    def model(self, path: PathLike) -> SavedModel:
        manifest = self._json("manifest.json")
        _expect(manifest["format"] == FORMAT and manifest["version"] >= 1, "its manifest is another program's")
        if manifest["version"] > VERSION:
            raise StorageError(
                f"{path} has format version {manifest['version']}, and this W2V Studio reads up to {VERSION}. "
                "Upgrade to open it."
            )
        settings, vocabulary = Settings(**manifest["settings"]), self._vocabulary(manifest["vocabulary"])
        inputs, outputs = (self._array(name, "<f4", len(vocabulary), settings.dim) for name in ("input", "output"))
        stored, curves = manifest["progress"], self._array("curves", "<f8", 3, None)
        _expect(stored["status"] in get_args(Status), "its run is not whole")
        untrained = stored.get("untrained", (1 + settings.negative) * math.log(2))
        progress = Progress(
            stored["status"],
            float(stored["epoch"]),
            settings.epochs,
            int(stored["words"]),
            float(stored["seconds"]),
            Curves(curves[0], curves[1], curves[2], float(untrained), int(stored.get("predictions", 0))),
        )
        embedding = embedding_of(vocabulary, inputs, outputs, settings)
        checkpoint = Checkpoint(embedding, settings, progress, Origin(**manifest["corpus"]))
        return SavedModel(checkpoint, self._records("lists.json", WordList), self._records("checks.json", Check))

    def _records(self, name: str, kind: Callable[..., Any]) -> tuple[Any, ...]:
        return tuple(kind(**each) for each in self._json(name)) if self._has(name) else ()

    def _vocabulary(self, stored: dict[str, Any]) -> Vocabulary:
        words = self._json("words.json")
        _expect(isinstance(words, list) and {type(word) for word in words} == {str}, "it has no list of words")
        hashes = self._array("rare_hashes", "<u8", None)
        return Vocabulary(
            words,
            self._array("counts", "<i8", len(words)),
            TokenRule(**stored["rule"]),
            int(stored["min_count"]),
            RareWords(lambda: hashes, self._array("rare_counts", "<i8", len(hashes))),
            bool(stored["has_unknown"]),
            self._array("documents", "<i8", len(words)) if self._has("documents.npy") else None,
        )

    def _has(self, name: str) -> bool:
        return name in self._archive.namelist()

    def _member(self, name: str) -> zipfile.ZipInfo:
        """Stored members cannot be larger than the file, so nothing here can ask for more memory than that."""
        member = self._archive.getinfo(name)
        _expect(member.compress_type == zipfile.ZIP_STORED, f"{name} is compressed")
        _expect(member.file_size <= self._size, f"{name} is cut short")
        return member

    def _json(self, name: str) -> Any:
        return json.loads(self._archive.read(self._member(name)))

    def _array(self, name: str, dtype: str, *lengths: int | None) -> NDArray[Any]:
        """An array of this type and shape, where None stands for any length."""
        info = self._member(f"{name}.npy")
        with self._archive.open(info) as member:
            _expect(npy.read_magic(member) == (1, 0), f"{name} is no array")
            shape, by_column, stored_type = npy.read_array_header_1_0(member)
            fits = all(wanted in (None, length) for wanted, length in zip(lengths, shape, strict=True))
            whole = member.tell() + math.prod(shape) * stored_type.itemsize == info.file_size
            _expect(fits and whole and not by_column and stored_type == dtype, f"{name} has the wrong shape or type")
            array = np.empty(shape, dtype)
            for block in _blocks(array):
                block[:] = member.read(len(block))
                self._done += len(block)
                self._report(self._done, self._size)
        _expect(array.dtype.kind != "f" or np.isfinite(array).all(), f"{name} holds values that are not numbers")
        return array


def _blocks(array: NDArray[Any]) -> list[memoryview]:
    data = array.reshape(-1).view(np.uint8).data
    return [data[start : start + _BLOCK] for start in range(0, len(data), _BLOCK)]


def _expect(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)
