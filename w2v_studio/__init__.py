"""W2V Studio: train word2vec on your own text, and explore the embedding while it forms."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from w2v_studio.api.model import Model, load
    from w2v_studio.api.reading import read_corpus
    from w2v_studio.api.text_search import concordance, export_rows, label_shares
    from w2v_studio.api.training import TrainingDiverged, TrainingInterrupted, train
    from w2v_studio.corpus.cache import clear_cache
    from w2v_studio.corpus.corpus import Corpus
    from w2v_studio.corpus.sample import sample_path
    from w2v_studio.errors import StudioError

__all__ = [
    "Corpus",
    "Model",
    "StudioError",
    "TrainingDiverged",
    "TrainingInterrupted",
    "clear_cache",
    "concordance",
    "export_rows",
    "label_shares",
    "load",
    "read_corpus",
    "sample_path",
    "train",
]

# Imported on first use, so that `--help` and the worker processes start without NumPy.
_HOMES = ("errors", "corpus.sample", "corpus.cache", "api.model", "api.reading", "api.training", "api.text_search")


def __getattr__(name: str) -> Any:
    if name in __all__:
        for home in _HOMES:
            if hasattr(module := import_module(f"{__name__}.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
