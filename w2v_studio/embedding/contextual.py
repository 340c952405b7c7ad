"""A transformer, which gives each occurrence of a word a vector of its own. It is an optional extra, for one lesson."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from w2v_studio.embedding.embedding import Matrix
from w2v_studio.runtime.errors import StorageError
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr

Occurrence = tuple[str, str, str]  # the text before a word, the word, and the text after it

_MOST_PIECES = 8  # on either side of the word; with more, the sentence's subject outweighs the word's sense


def can_run() -> bool:
    return find_spec("onnxruntime") is not None and find_spec("huggingface_hub") is not None


def model_file(folder: Path) -> Path | None:
    """Find the network in a model's folder, if its tokenizer is there too."""
    found = [path for path in (folder / "onnx" / "model.onnx", folder / "model.onnx") if path.is_file()]
    return found[0] if found and (folder / "tokenizer.json").is_file() else None


def occurrence_vectors(folder: Path, occurrences: Sequence[Occurrence], report: Report) -> Matrix:
    """Return, for each occurrence, the mean of the last layer over the word's own pieces."""
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    try:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.truncation = tokenizer.padding = None
        encode = tokenizer.compile().encode
        session = onnxruntime.InferenceSession(str(model_file(folder)), providers=["CPUExecutionProvider"])
    except Exception as error:  # both libraries raise bare exceptions
        raise StorageError(tr("Cannot load the model in {folder}: {error}", folder=folder, error=error)) from error
    (opening, closing), vectors = encode("").ids, []
    for done, parts in enumerate(occurrences):
        report(done, len(occurrences))
        before, word, after = (encode(part).ids[1:-1] for part in parts)
        before, after = before[-_MOST_PIECES:], after[:_MOST_PIECES]
        ids = np.array([[opening, *before, *word, *after, closing]])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = session.run(None, {each.name: inputs[each.name] for each in session.get_inputs()})[0][0]
        vectors.append(states[1 + len(before) : 1 + len(before) + len(word)].mean(axis=0))
    return np.array(vectors, np.float32)
