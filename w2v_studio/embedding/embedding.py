"""A vocabulary and its two matrices."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.vocabulary import Vocabulary

Matrix = NDArray[np.float32]
Rows = slice | list[int] | NDArray[np.intp]
Vectors = Literal["input", "output", "center", "context", "mean", "concat"]


@dataclass(frozen=True, eq=False)
class Embedding:
    """Skip-gram's input vectors are those of center words; CBOW's are those of context words."""

    vocabulary: Vocabulary
    input: Matrix = field(repr=False)
    output: Matrix = field(repr=False)
    center_is_input: bool

    def __post_init__(self) -> None:
        self.input.flags.writeable = self.output.flags.writeable = False

    def stored_name(self, vectors: Vectors) -> Vectors:
        """`center` and `context` as `input` or `output`; any other choice as it is."""
        if vectors in ("center", "context"):
            return "input" if (vectors == "center") == self.center_is_input else "output"
        return vectors

    @property
    def nbytes(self) -> int:
        return self.input.nbytes + self.output.nbytes

    def matrix(self, vectors: Vectors, rows: Rows | None = None) -> Matrix:
        inputs, outputs = (self.input, self.output) if rows is None else (self.input[rows], self.output[rows])
        match self.stored_name(vectors):
            case "input":
                return inputs
            case "output":
                return outputs
            case "mean":
                return (inputs + outputs) / np.float32(2)
            case _:
                return np.hstack([inputs, outputs])
