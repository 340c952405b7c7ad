"""A vocabulary and its two matrices."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.subwords import Subwords
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import listed, tr

if TYPE_CHECKING:
    from w2v_studio.embedding.item_table import ItemTable  # Arrow is slow to import

Matrix = NDArray[np.float32]
Rows = NDArray[np.intp]  # row numbers of a matrix
RowSelection = slice | list[int] | Rows
# "default" is the blend if the model has one, and otherwise the input matrix.
Vectors = Literal["default", "blend", "topic", "input", "output", "center", "context", "mean", "concat"]

OutputRows = Literal["words", "nodes", "none"]  # what the rows of an output matrix stand for
_NO_OUTPUT_REASONS: dict[OutputRows, str] = {
    "words": "",
    "nodes": listed("Under hierarchical softmax the output rows belong to the tree's nodes, not to words."),
    "none": listed("Imported vectors have one matrix."),
}
VECTOR_NAMES = {
    "blend": tr("blended"),
    "topic": tr("topic"),
    "input": tr("input"),
    "output": tr("output"),
    "center": tr("center"),
    "context": tr("context"),
    "mean": tr("mean"),
    "concat": tr("joined"),
}


def evenly_spaced(start: int, stop: int, count: int) -> NDArray[np.intp]:
    """Choose at most so many of these rows, evenly spaced."""
    return np.unique(np.linspace(start, stop - 1, count).astype(np.intp))


@dataclass(frozen=True, eq=False)
class Embedding:
    """Skip-gram's input vectors are those of center words; CBOW's are those of context words."""

    vocabulary: Vocabulary
    input: Matrix = field(repr=False)
    output: Matrix = field(repr=False)
    center_is_input: bool
    output_rows: OutputRows = "words"
    subwords: Subwords | None = None  # that the input vectors are composed of
    blend: Matrix | None = field(default=None, repr=False)  # of the input vectors and those of other runs
    topic: Matrix | None = field(default=None, repr=False)  # near for words of one topic
    table: ItemTable | None = field(default=None, repr=False)  # of imported items; the words are then their names

    def __post_init__(self) -> None:
        for matrix in (self.input, self.output, self.blend, self.topic):
            if matrix is not None:
                matrix.flags.writeable = False

    def stored_name(self, vectors: Vectors) -> Vectors:
        """Translate `default`, `center` and `context` into the matrix that they stand for here."""
        if vectors == "default":
            return "input" if self.blend is None else "blend"
        if vectors in ("center", "context"):
            return "input" if (vectors == "center") == self.center_is_input else "output"
        return vectors

    @property
    def has_output(self) -> bool:
        return self.output_rows == "words"

    @property
    def no_output_reason(self) -> str:
        """Why its words have no output vectors, or nothing if they have."""
        return tr(_NO_OUTPUT_REASONS[self.output_rows])

    @property
    def is_imported(self) -> bool:
        return self.output_rows == "none"

    @property
    def is_of_items(self) -> bool:
        """Whether its rows are things other than words, to which no test of words applies."""
        return self.table is not None and not self.table.is_of_words

    @property
    def stored(self) -> tuple[Vectors, ...]:
        """The matrices of its own run that hold a vector for each word."""
        return ("input", "output") if self.has_output else ("input",)

    @property
    def nbytes(self) -> int:
        return self.run_bytes + sum(part.nbytes for part in (self.subwords, self.blend, self.topic) if part is not None)

    @property
    def run_bytes(self) -> int:
        """The size of its own run's matrices."""
        return self.input.nbytes if self.output is self.input else self.input.nbytes + self.output.nbytes

    def offers(self, vectors: Vectors) -> bool:
        name = self.stored_name(vectors)
        if name in ("blend", "topic"):
            return getattr(self, name) is not None
        return self.has_output or name == "input"

    def require(self, vectors: Vectors) -> None:
        if self.offers(vectors):
            return
        if vectors == "blend":
            raise QueryError(tr("This model is one run, and has no blend. Train it again with the blend on."))
        if vectors == "topic":
            raise QueryError(tr("This model has no topic vectors. They can be learned from its text."))
        raise QueryError(tr("This needs both vectors of each word. {lack}", lack=self.no_output_reason))

    def matrix(self, vectors: Vectors, rows: RowSelection | None = None) -> Matrix:
        self.require(vectors)
        if (name := self.stored_name(vectors)) in ("blend", "topic"):
            return getattr(self, name) if rows is None else getattr(self, name)[rows]
        inputs, outputs = (self.input, self.output) if rows is None else (self.input[rows], self.output[rows])
        match name:
            case "input":
                return inputs
            case "output":
                return outputs
            case "mean":
                return (inputs + outputs) / np.float32(2)
            case _:
                return np.hstack([inputs, outputs])
