"""Refusals made before a run starts, with the numbers and what to change."""

import numpy as np
import psutil

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.errors import SettingsError
from w2v_studio.training.settings import Settings
from w2v_studio.training.tables import keep_probabilities

# Both matrices, in the trainer, in the last good checkpoint and in the next; and one space to query.
_MATRIX_COPIES = 7
_SCAN_CHUNK = 1 << 18


def check_run(corpus: Corpus, settings: Settings) -> None:
    """Raise `SettingsError` unless these settings can learn something from the corpus."""
    corpus.require_words(2)
    counts = corpus.kept_counts
    if not _has_pair(corpus):
        raise SettingsError(
            f"None of the {corpus.document_count:,} documents holds two words of the vocabulary, so there is "
            "nothing to learn from. Use running text rather than a list of words, or lower the minimum count."
        )
    kept = float(keep_probabilities(counts, settings.sample) @ counts)
    if kept * settings.epochs < len(counts):
        raise SettingsError(
            f"Subsampling at {settings.sample:g} would keep about {kept:,.0f} of {corpus.token_count:,} tokens "
            f"an epoch, too few to see each of {len(counts):,} words once. Raise it, or turn it off with 0."
        )
    check_memory(len(counts), settings.dim)


def check_memory(words: int, dim: int, matrices: int = _MATRIX_COPIES) -> None:
    needed = matrices * words * (dim + 15) * 4
    available = psutil.virtual_memory().available
    if needed > available:
        raise SettingsError(
            f"{words:,} words of {dim:,} dimensions need about {needed / 1e9:,.1f} GB of memory, "
            f"and {available / 1e9:,.1f} GB is free. Lower the dimensions or raise the minimum count."
        )


def _has_pair(corpus: Corpus) -> bool:
    """Whether two vocabulary words share a document. Real text answers in its first chunk."""
    previous = np.empty(0, np.int32)
    for start in range(0, len(corpus.ids), _SCAN_CHUNK):
        ids = corpus.ids[start : start + _SCAN_CHUNK]
        ids = np.concatenate([previous, ids if corpus.has_unknown else ids[ids < corpus.kept_words]])
        if np.any((ids[1:] >= 0) & (ids[:-1] >= 0)):
            return True
        previous = ids[-1:]
    return False
