"""A scikit-learn transformer from texts to vectors."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from w2v_studio.api.model import Model
from w2v_studio.api.quality import as_model
from w2v_studio.api.training import train
from w2v_studio.corpus.sources.in_memory import is_missing
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.files import PathLike
from w2v_studio.workflows.documents import document_vectors
from w2v_studio.workflows.reading import read_strings


class TextVectorizer(TransformerMixin, BaseEstimator):
    """Turns a column of texts into the unit vectors of `document_vectors`, as a step of a pipeline.

    model: a model, or the path of one. With None, `fit` trains one on the texts that it is given.
    settings: those of `train`, for that case.
    """

    def __init__(self, model: Model | PathLike | None = None, settings: Mapping[str, Any] | None = None) -> None:
        self.model, self.settings = model, settings

    def fit(self, texts: Iterable[Any], y: object = None) -> Self:
        if self.model is None:
            model = train(read_strings(_as_strings(texts)), progress=False, **(self.settings or {}))
        else:
            model = as_model(self.model)
        # It keeps only what it needs, and not the project, so that a fitted pipeline can be copied and stored.
        self.embedding_, self.knowledge_ = model.embedding, model.project.knowledge
        return self

    def transform(self, texts: Iterable[Any]) -> Matrix:
        check_is_fitted(self)
        return document_vectors(self.embedding_, self.knowledge_, _as_strings(texts))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        width = document_vectors(self.embedding_, self.knowledge_, [""]).shape[1]
        return np.array([f"textvectorizer{at}" for at in range(width)], object)

    def __sklearn_clone__(self) -> Self:
        """Copy it unfitted, but share its model, which is large and which fitting never changes."""
        clone: Any = type(self)(self.model, self.settings)
        if hasattr(self, "_sklearn_output_config"):  # what `set_output` chose
            clone._sklearn_output_config = self._sklearn_output_config
        return clone


def _as_strings(texts: Any) -> list[str]:
    """Take a list, a Series, or a table of one column. A missing value is an empty text."""
    if len(getattr(texts, "shape", ())) == 2 and texts.shape[1] == 1:
        texts = np.asarray(texts, object)[:, 0]
    is_one_column = not isinstance(texts, str) and len(getattr(texts, "shape", ())) < 2
    strings = ["" if is_missing(text) else text for text in texts] if is_one_column else [None]
    if not all(isinstance(text, str) for text in strings):
        raise QueryError("Give one column of strings.")
    return list(map(str, strings))
