"""Automatic settings against gensim's defaults: `python -m benchmarks.defaults CORPUS...`.

Each CORPUS has one document a line, and spaces between its words, as `benchmarks.varied_corpora` writes them.
"""

import argparse
import os
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

import w2v_studio as w2v
from benchmarks.common import print_header, print_machine, print_row, timed
from w2v_studio.embedding.embedding import Embedding
from w2v_studio.embedding.space import Space
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.quality.geometry import mean_cosine
from w2v_studio.quality.question_sets import built_in_sets, standard_sets
from w2v_studio.quality.scores import score_set

SCORED_FROM = 1_000_000  # tokens; the standard sets cover too little of a smaller text


def measures(seconds: float, space: Space, is_large: bool) -> list[float]:
    sets = [built_in_sets(space.vocabulary)[0], *(standard_sets() if is_large else ())]
    raw = Space(space.embedding, "input", "none")
    return [seconds, mean_cosine(raw), *(score_set(space, each).value for each in sets)]


def gensims(path: Path, seed: int) -> tuple[float, Space]:
    """In its fastest mode, counting the words included."""
    seconds, model = timed(partial(Word2Vec, corpus_file=str(path), seed=seed))
    vocabulary = Vocabulary(model.wv.index_to_key, np.ones(len(model.wv), np.int64))
    return seconds, Space(Embedding(vocabulary, model.wv.vectors, model.syn1neg, False), "input", "none")


def ours(path: Path, seed: int, arch: str) -> tuple[float, Space]:
    """Reading included."""
    w2v.clear_cache()
    options = {"tokenizer": "whitespace", "boundaries": "line", "keep_duplicates": True, "progress": False}
    seconds, model = timed(lambda: w2v.train(w2v.read_corpus(path, **options), arch=arch, seed=seed, progress=False))
    return seconds, model.space()


def main(paths: list[Path], seeds: int) -> None:
    print_machine()
    print_header("Text", "Tokens", "Trainer", "Seconds", "Raw cosine", "Groups", "Analogies", "WordSim", "SimLex")
    trainers = {"gensim": gensims, "CBOW": partial(ours, arch="cbow"), "Skip-gram": partial(ours, arch="skipgram")}
    for path in paths:
        tokens = len(path.read_bytes().split())
        for name, train in trainers.items():
            runs = [measures(*train(path, seed), tokens >= SCORED_FROM) for seed in range(1, seeds + 1)]
            seconds, (cosine, groups, *standard) = np.median([run[0] for run in runs]), np.mean(runs, axis=0)[1:]
            cells = [f"{standard[0]:.1%}", f"{standard[1]:.3f}", f"{standard[2]:.3f}"] if standard else [""] * 3
            print_row(path.stem, f"{tokens:,}", name, f"{seconds:.1f}", f"{cosine:.2f}", f"{groups:.0%}", *cells)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["W2V_STUDIO_CACHE"] = cache
        main(arguments.corpora, arguments.seeds)
