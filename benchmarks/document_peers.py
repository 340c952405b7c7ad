"""The peers of themes and search: a transformer, and BM25."""

from collections.abc import Sequence

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from sklearn.feature_extraction.text import CountVectorizer
from tokenizers import Tokenizer

MINI_LM = "Xenova/all-MiniLM-L6-v2"
LONGEST, BATCH = 256, 32  # as in sentence-transformers


class MiniLM:
    """BERTopic's default model, on all the cores."""

    def __init__(self) -> None:
        tokenizer = Tokenizer.from_file(hf_hub_download(MINI_LM, "tokenizer.json"))
        tokenizer.truncation = tokenizer.padding = None
        self._tokenizer = tokenizer.compile()
        self._session = onnxruntime.InferenceSession(hf_hub_download(MINI_LM, "onnx/model.onnx"))

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """Return a unit vector for each text. Texts of like length share a batch, so that little is padding."""
        encoded = (self._tokenizer.encode(text).ids for text in texts)
        pieces = [ids[:-1][: LONGEST - 1] + ids[-1:] for ids in encoded]  # the last piece marks the end
        order, vectors = np.argsort([len(each) for each in pieces]), np.empty((len(texts), 384), np.float32)
        for start in range(0, len(texts), BATCH):
            batch = order[start : start + BATCH]
            width = len(pieces[batch[-1]])
            ids = np.array([pieces[at] + [0] * (width - len(pieces[at])) for at in batch])
            mask = (ids > 0).astype(np.int64)
            states = self._session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
            vectors[batch] = (states * mask[:, :, None]).sum(axis=1)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def bm25(texts: Sequence[str], queries: Sequence[str], k1: float = 1.5, b: float = 0.75) -> np.ndarray:
    """Return Okapi BM25's score of each text, with a row for each query."""
    counter = CountVectorizer(token_pattern=r"\w+")
    counts = counter.fit_transform(texts).tocoo().astype(float)
    lengths, holding = np.bincount(counts.row, counts.data, len(texts)), np.bincount(counts.col)
    rarity = np.log(1 + (len(texts) - holding + 0.5) / (holding + 0.5))
    damping = k1 * (1 - b + b * lengths / lengths.mean())
    counts.data = rarity[counts.col] * counts.data * (k1 + 1) / (counts.data + damping[counts.row])
    return (counter.transform(queries) @ counts.T).toarray()
