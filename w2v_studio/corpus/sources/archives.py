"""Compressed files, and the limit on how far they may expand."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from compression import zstd
from contextlib import contextmanager
from typing import IO, Any, Literal
from xml.etree import ElementTree

from w2v_studio.corpus.sources.parts import Source, UnreadableError
from w2v_studio.runtime.translation import tr

# Text packs to a third, and repetitive logs to a fiftieth. Up to FREE_EXPANSION bytes, any ratio passes.
MOST_EXPANSION = 200
FREE_EXPANSION = 256 * 10**6

_WIDEST_WINDOW: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}  # as Reddit's dumps are packed


def _open_zstandard(file: IO[bytes], mode: Literal["rb", "wb"] = "rb") -> io.BufferedIOBase:
    return zstd.open(file, mode, options=_WIDEST_WINDOW if mode == "rb" else None)


DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": _open_zstandard,
}
_STARTS = re.compile(rb"(?P<gz>\x1f\x8b)|(?P<bz2>BZh\d1AY)|(?P<xz>\xfd7zXZ)|(?P<zst>\x28\xb5\x2f\xfd|\x50\x2a\x4d\x18)")
# Besides its own error, zipfile raises RuntimeError for a method that it lacks or a locked part, and ValueError for
# impossible offsets. An XML parser raises LookupError for an unknown encoding.
DAMAGE = (
    OSError,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    zstd.ZstdError,
    zipfile.BadZipFile,
    tarfile.TarError,
    ElementTree.ParseError,
    RuntimeError,
    ValueError,
    LookupError,
)


def why_unreadable(error: Exception) -> str:
    if isinstance(error, UnreadableError):
        return str(error)
    if isinstance(error, MemoryError):
        return tr("it needs more memory than there is")
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return tr("damaged or cut short ({error})", error=error)


def check_expansion(packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION, MOST_EXPANSION * packed):
        raise UnreadableError(
            tr(
                "it expands to more than {most} times its size, which is the limit. If it is sound, unpack it",
                most=MOST_EXPANSION,
            )
        )


def compression_of(head: bytes) -> str:
    """Return the usual ending of a file with these first bytes, or nothing if it is not compressed."""
    found = _STARTS.match(head)
    return f".{found.lastgroup}" if found else ""


@contextmanager
def decompressed(packed: IO[bytes], suffix: str, packed_size: int) -> Iterator[IO[bytes]]:
    with DECOMPRESSORS[suffix](packed) as stream:
        yield io.BufferedReader(_Bounded(stream, packed_size))


@contextmanager
def open_decompressed(source: Source, suffix: str) -> Iterator[IO[bytes]]:
    with source.open() as packed, decompressed(packed, suffix, source.size) as stream:
        yield stream


class _Bounded(io.RawIOBase):
    """These formats do not say how large they are, so the limit is checked as they are read."""

    def __init__(self, stream: io.BufferedIOBase, packed_size: int) -> None:
        self._stream, self._packed_size = stream, packed_size

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._stream.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        check_expansion(self._packed_size, self._stream.tell())
        return self._stream.readinto(memoryview(buffer)[: 1 << 20])
