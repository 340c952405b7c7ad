"""Which reader takes which file."""

from collections.abc import Callable, Iterator

from w2v_studio.corpus.formats.plain import read_plain
from w2v_studio.corpus.options import ReadOptions
from w2v_studio.corpus.sources import Batch, Source, UnreadableError
from w2v_studio.corpus.summary import Reading

Reader = Callable[[Source, ReadOptions, Reading], Iterator[Batch]]

_READERS: dict[str, tuple[str, Reader]] = {}


def read_source(source: Source, options: ReadOptions, reading: Reading) -> Iterator[Batch]:
    """The source's text. If it fails, even half way, `reading.skipped` says why."""
    reading.kind, reader = _READERS.get(source.suffix, ("text", read_plain))
    try:
        yield from reader(source, options, reading)
    except UnreadableError as error:
        reading.skipped = str(error)
    except OSError as error:
        reading.skipped = (error.strerror or str(error)).lower()
