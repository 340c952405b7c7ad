"""A text as a learner takes it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.vocabulary import Vocabulary


class TrainingText(NamedTuple):
    ids: NDArray[np.int32]  # rows; -1 ends a document, and an id past the rows is a rare word
    counts: NDArray[np.int64]  # the vocabulary's
    seen: NDArray[np.int64]  # in this text: fewer, where a model goes on from another text
    has_unknown: bool = False  # rare words take the last row; otherwise they are dropped
    words: Sequence[str] = ()  # only subwords need them

    @classmethod
    def of(cls, ids: NDArray[np.int32], vocabulary: Vocabulary) -> TrainingText:
        return cls(ids, vocabulary.counts, vocabulary.counts, vocabulary.has_unknown, vocabulary.words)
