"""An uncompressed zip of JSON and .npy arrays, read with no trust in what it claims."""

import json
import math
import struct
import zipfile
from collections.abc import Iterable
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from w2v_studio.runtime.progress import Report

_BLOCK = 1 << 20
_HEADER_BYTES = 30  # of a member, before its name
_LONGEST_DESCRIPTOR = 24  # bytes that other programs may put after a member: fewer than any member takes


class ArchiveWriter:
    def __init__(self, archive: zipfile.ZipFile, total: int, report: Report) -> None:
        self._archive, self._total, self._report = archive, total, report
        self._done = 0

    def json(self, name: str, value: Any, **style: Any) -> None:
        self._archive.writestr(f"{name}.json", json.dumps(value, **style).encode(errors="replace"))

    def array(self, name: str, array: NDArray[Any], dtype: str) -> None:
        with self._archive.open(f"{name}.npy", "w", force_zip64=True) as member:
            npy.write_array_header_1_0(member, {"descr": dtype, "fortran_order": False, "shape": array.shape})
            for part in _parts(np.ascontiguousarray(array)):
                self._advance(member.write(part.astype(dtype, copy=False).view(np.uint8).data))

    def lines(self, name: str, lines: Iterable[str]) -> None:
        with self._archive.open(name, "w", force_zip64=True) as member:
            for line in lines:
                self._advance(member.write(f"{line}\n".encode(errors="replace")))

    def _advance(self, written: int) -> None:
        self._done += written
        self._report(min(self._done, self._total), self._total)


class ArchiveReader:
    """Reads an archive's members, and raises `ValueError` or `KeyError` for damage."""

    def __init__(self, archive: zipfile.ZipFile, size: int, report: Report) -> None:
        self._archive, self._size, self._report = archive, size, report
        self._names, self._done = set(archive.namelist()), 0
        # Stored members cannot be larger than the file, so nothing here can ask for much more memory than that.
        expect(all(each.compress_type == zipfile.ZIP_STORED for each in archive.infolist()), "it is compressed")
        expect(sum(each.file_size for each in archive.infolist()) <= size, "it is cut short")
        _check_directory(archive)

    def has(self, name: str) -> bool:
        return name in self._names

    def json(self, name: str) -> Any:
        return json.loads(self._archive.read(f"{name}.json"))

    def copy(self, name: str, target: IO[bytes]) -> None:
        with self._archive.open(name) as member:
            while block := member.read(_BLOCK):
                target.write(block)
                self._report(member.tell(), self._archive.getinfo(name).file_size)

    def array(self, name: str, dtype: str, *lengths: int | None) -> NDArray[Any]:
        """Read an array of this type and shape, where None stands for any length. Half floats come out as float32."""
        info = self._archive.getinfo(f"{name}.npy")
        with self._archive.open(info) as member:
            expect(npy.read_magic(member) == (1, 0), f"{name} is no array")
            shape, by_column, stored_type = npy.read_array_header_1_0(member)
            fits = all(wanted in (None, length) for wanted, length in zip(lengths, shape, strict=True))
            whole = member.tell() + math.prod(shape) * stored_type.itemsize == info.file_size
            expect(fits and whole and not by_column and stored_type == dtype, f"{name} has the wrong shape or type")
            array = np.empty(shape, dtype.replace("f2", "f4"))
            for part in _parts(array):
                part[:] = np.frombuffer(member.read(len(part) * stored_type.itemsize), dtype)
                expect(part.dtype.kind != "f" or np.isfinite(part).all(), f"{name} holds values that are not numbers")
                self._done += len(part) * stored_type.itemsize
                self._report(self._done, self._size)
        return array


def _check_directory(archive: zipfile.ZipFile) -> None:
    """Make sure that the zip's directory names every member rightly. It has no checksum, and so could hide one."""
    assert archive.fp
    end = 0
    for info in sorted(archive.infolist(), key=lambda each: each.header_offset):
        expect(0 <= info.header_offset - end <= _LONGEST_DESCRIPTOR, "its directory lacks a part")
        archive.open(info).close()  # which compares the name with the member's own header
        archive.fp.seek(info.header_offset + _HEADER_BYTES - 4)
        name_bytes, extra_bytes = struct.unpack("<2H", archive.fp.read(4))
        end = info.header_offset + _HEADER_BYTES + name_bytes + extra_bytes + info.compress_size
    expect(0 <= archive.start_dir - end <= _LONGEST_DESCRIPTOR, "its directory lacks a part")


def _parts(array: NDArray[Any]) -> list[NDArray[Any]]:
    flat, step = array.reshape(-1), _BLOCK // array.itemsize
    return [flat[start : start + step] for start in range(0, len(flat), step)]


def expect(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)
