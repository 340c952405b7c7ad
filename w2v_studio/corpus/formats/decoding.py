"""Bytes to text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import chardet

from w2v_studio.corpus.options import ReadOptions
from w2v_studio.corpus.sources import Source, UnreadableError
from w2v_studio.corpus.summary import Reading

DETECTION_BYTES = 1 << 26


class Decoded:
    """A source's text, with every kind of line end as `\\n`. It counts the characters that are damaged."""

    def __init__(self, stream: io.TextIOWrapper) -> None:
        self._stream = stream
        self._started = False
        self.damaged = 0

    def read(self, size: int) -> str:
        return self._seen(self._stream.read(size))

    def blocks_of_lines(self, size: int) -> Iterator[list[str]]:
        while block := self._seen(self._stream.read(size) + self._stream.readline()):
            yield io.StringIO(block).readlines()

    def _seen(self, text: str) -> str:
        if not self._started:
            self._started, text = True, text.removeprefix("\ufeff")
        self.damaged += text.count("\ufffd")
        return text


@contextmanager
def decoded(source: Source, options: ReadOptions, reading: Reading) -> Iterator[Decoded]:
    with source.open() as stream:
        encoding = options.encoding or _detect(stream.read(DETECTION_BYTES), reading)
        stream.seek(0)
        reading.encoding = encoding
        yield (text := Decoded(io.TextIOWrapper(stream, encoding, errors="replace")))
    if text.damaged:
        reading.notes.append(
            f"{text.damaged:,} damaged or undecodable character(s) left out. If words look wrong, "
            f"choose another encoding than {encoding}."
        )


def _detect(head: bytes, reading: Reading) -> str:
    found = chardet.detect(head, max_bytes=DETECTION_BYTES, prefer_superset=False)
    if found["encoding"] is None:
        raise UnreadableError(f"not text ({found['mime_type']})")
    encoding = found["encoding"].lower().replace("ascii", "utf-8")  # the part past the head may not be plain
    if not encoding.startswith("utf"):
        reading.notes.append(f"read as {encoding}, which is a guess. If words look wrong, choose the encoding.")
    return encoding
