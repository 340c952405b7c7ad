"""What the readers take and give: a source of bytes, and batches of its text."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import IO, TYPE_CHECKING, NamedTuple

from w2v_studio.corpus.summary import Reading
from w2v_studio.text.languages import language_of

if TYPE_CHECKING:
    from w2v_studio.corpus.sources.tables.shapes import Shapes

Row = Sequence[str]


class UnreadableError(Exception):
    """One file cannot be used. The message completes "skipped: ...", and the other files go on."""


class Source(NamedTuple):
    name: str  # as the user would find it
    suffix: str  # lower case, and of what is inside if the file is compressed
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    size: int = 0  # in bytes, as it is stored
    encoding: str = ""  # if it was detected together with other small files
    shapes: Shapes | None = None  # the text columns of the corpus's tables so far
    people: Mapping[str, str] = {}  # the names of a chat's users, by their ids


class Batch(NamedTuple):
    """Some of a source's text. Each line is a document or, `by_paragraph`, each run of lines is."""

    text: str  # never ends inside a word
    by_paragraph: bool = False
    rows: Sequence[int] | None = None  # where each line came from; None: its line number
    labels: Mapping[str, Sequence[str]] = {}  # a value for each line
    cells: Sequence[Row] = ()  # of a table: the whole rows, one for each number in `rows`
    has_cells: bool = False  # whether each line is a cell or a record, which may hold a program's markup

    @classmethod
    def of_documents(
        cls, texts: Sequence[str], rows: Sequence[int] | None = None, labels: Mapping[str, Sequence[str]] | None = None
    ) -> Batch:
        joined = "\n".join([*texts, ""])
        if joined.count("\n") > len(texts):
            joined = "".join([text.replace("\n", " ") + "\n" for text in texts])
        return cls(joined, False, rows, labels or {})


class Part(NamedTuple):
    """One file of a corpus, or one member of an archive. Its batches must be taken before the next part."""

    reading: Reading
    labels: Mapping[str, str]  # of all its documents
    batches: Iterable[Batch]

    def batches_with_language(self) -> Iterator[Batch]:
        """Yield the batches, and settle the reading's language by the first that holds text."""
        for batch in self.batches:
            if self.reading.language is None and batch.text and not batch.text.isspace():
                self.reading.language = language_of(batch.text.lstrip())
            yield batch
