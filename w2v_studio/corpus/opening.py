"""From found files to sources of bytes."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO

from w2v_studio.corpus.discovery import Found
from w2v_studio.corpus.formats.registry import read_source
from w2v_studio.corpus.options import ReadOptions
from w2v_studio.corpus.sample import sample_labels
from w2v_studio.corpus.sources import Part, Source
from w2v_studio.corpus.summary import Reading


class OpenedFiles:
    """Iterates over the parts of the files, and knows how many of their bytes have been read."""

    def __init__(self, files: list[Found], options: ReadOptions) -> None:
        self._files = files
        self._options = options
        self._finished = 0
        self._stream: IO[bytes] | None = None
        self.total = sum(file.size for file in files)

    @property
    def done(self) -> int:
        return self._finished + (self._stream.tell() if self._stream and not self._stream.closed else 0)

    def __iter__(self) -> Iterator[Part]:
        for file in self._files:
            reading = Reading(file.name, skipped=file.skipped)

            def open_file(file: Found = file) -> IO[bytes]:
                self._stream = file.path.open("rb")
                return self._stream

            source = Source(file.name, file.path.suffix.lower(), open_file)
            name = PurePosixPath(file.name)
            labels = {"file": name.name, "folder": str(name.parent), **sample_labels(file.path)}
            yield Part(reading, labels, () if file.skipped else read_source(source, self._options, reading))
            self._finished += file.size
