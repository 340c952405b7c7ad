"""A vocabulary and its two matrices."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.vocabulary import Vocabulary

Matrix = NDArray[np.float32]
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

    def matrix(self, vectors: Vectors) -> Matrix:
        match self.stored_name(vectors):
            case "input":
                return self.input
            case "output":
                return self.output
            case "mean":
                return (self.input + self.output) / np.float32(2)
            case _:
                return np.hstack([self.input, self.output])
