"""General vectors of English words, from the WordLlama package. Nothing is downloaded.

Its files are read by path, since importing it configures logging, and its loader can use the network.
"""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_studio.embedding.embedding import Matrix

_WEIGHTS, _TOKENIZER = "weights/l2_supercat_256.safetensors", "tokenizers/l2_supercat_tokenizer_config.json"


def english_vectors(words: Sequence[str]) -> tuple[Matrix, NDArray[np.intp]]:
    """Return each word's vector, which is the mean of its pieces' vectors, and the number of those pieces."""
    weights, tokenizer = _loaded()
    spelled = (word.replace("_", " ").encode(errors="replace").decode() for word in words)
    pieces = [tokenizer.encode(word, add_special_tokens=False).ids or [0] for word in spelled]
    counts = np.array([len(ids) for ids in pieces], np.intp)
    vectors = np.empty((len(words), weights.shape[1]), np.float32)
    for count in np.unique(counts):  # the words of one length are averaged at once
        alike = np.flatnonzero(counts == count)
        vectors[alike] = weights[np.array([pieces[at] for at in alike])].mean(axis=1, dtype=np.float32)
    return vectors, counts


@cache
def _loaded() -> tuple[NDArray[np.float16], Any]:
    """Load the weights and the tokenizer once, since each search may look up a word."""
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    folder = distribution("wordllama").locate_file("wordllama")
    return load_file(str(folder / _WEIGHTS))["embedding.weight"], Tokenizer.from_file(
        str(folder / _TOKENIZER)
    ).compile()
