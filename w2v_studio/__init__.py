"""W2V Studio: train word2vec on your own text, and explore the embedding while it forms."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from w2v_studio.api.comparing import compare, compare_usage
    from w2v_studio.api.documents import document_vectors, search
    from w2v_studio.api.gensim import from_gensim
    from w2v_studio.api.groups import meaning_by, shares_by, typical
    from w2v_studio.api.handover import interactive_page, report, workbook
    from w2v_studio.api.items import from_vectors, items
    from w2v_studio.api.model import Model, load
    from w2v_studio.api.quality import collocations, control, diagnose, evaluate, find_settings, plan, stability
    from w2v_studio.api.reading import read_corpus
    from w2v_studio.api.scales import scale
    from w2v_studio.api.text_search import concordance, count_rows, export_rows, label_shares, usage_groups
    from w2v_studio.api.themes import themes
    from w2v_studio.api.training import TrainingDiverged, TrainingInterrupted, train
    from w2v_studio.api.transformer import TextVectorizer
    from w2v_studio.corpus.corpus import Corpus
    from w2v_studio.corpus.sample import sample_path
    from w2v_studio.runtime.errors import StudioError
    from w2v_studio.workflows.reading import clear_cache
    from w2v_studio.workflows.sharing import columns_of

__all__ = [
    "Corpus",
    "Model",
    "StudioError",
    "TextVectorizer",
    "TrainingDiverged",
    "TrainingInterrupted",
    "clear_cache",
    "collocations",
    "columns_of",
    "compare",
    "compare_usage",
    "concordance",
    "control",
    "count_rows",
    "diagnose",
    "document_vectors",
    "evaluate",
    "export_rows",
    "find_settings",
    "from_gensim",
    "from_vectors",
    "interactive_page",
    "items",
    "label_shares",
    "load",
    "meaning_by",
    "plan",
    "read_corpus",
    "report",
    "sample_path",
    "scale",
    "search",
    "shares_by",
    "stability",
    "themes",
    "train",
    "typical",
    "usage_groups",
    "workbook",
]

# Imported on first use, so that `--help` and the worker processes start without NumPy.
_HOMES = {
    "runtime.errors": "StudioError",
    "corpus.sample": "sample_path",
    "workflows.reading": "clear_cache",
    "corpus.corpus": "Corpus",
    "workflows.sharing": "columns_of",
    "api.documents": "document_vectors search",
    "api.themes": "themes",
    "api.gensim": "from_gensim",
    "api.items": "from_vectors items",
    "api.model": "Model load",
    "api.reading": "read_corpus",
    "api.training": "train TrainingDiverged TrainingInterrupted",
    "api.text_search": "concordance count_rows export_rows label_shares usage_groups",
    "api.quality": "collocations control diagnose evaluate find_settings plan stability",
    "api.groups": "meaning_by shares_by typical",
    "api.scales": "scale",
    "api.handover": "interactive_page report workbook",
    "api.transformer": "TextVectorizer",
    "api.comparing": "compare compare_usage",
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
