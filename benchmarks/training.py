"""Training speed and quality against gensim: `python -m benchmarks.training CORPUS`.

CORPUS has one document a line, and spaces between its lower-case words.
"""

import argparse
from pathlib import Path
from statistics import mean, median

from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath

import w2v_studio as w2v
from benchmarks.common import COMPARED, MIN_COUNT, RATES, print_header, print_machine, print_row, spread, timed


def scores(vectors: KeyedVectors) -> tuple[float, float, float]:
    """Analogies in percent over the 30,000 commonest words; Spearman's rho on WordSim-353 and SimLex-999."""
    analogies = vectors.evaluate_word_analogies(datapath("questions-words.txt"), restrict_vocab=30_000)[0]
    wordsim, simlex = (
        vectors.evaluate_word_pairs(datapath(name))[1].statistic for name in ("wordsim353.tsv", "simlex999.txt")
    )
    return 100 * analogies, wordsim, simlex


def train_gensim(path: Path, arch: str, seed: int) -> tuple[float, KeyedVectors]:
    model = Word2Vec(
        vector_size=COMPARED["dim"],
        window=COMPARED["window"],
        negative=COMPARED["negative"],
        sample=COMPARED["sample"],
        workers=COMPARED["threads"],
        min_count=MIN_COUNT,
        sg=arch == "skipgram",
        alpha=RATES[arch],
        seed=seed,
    )
    model.build_vocab(corpus_file=str(path))
    seconds, _ = timed(
        lambda: model.train(corpus_file=str(path), total_words=model.corpus_total_words, epochs=COMPARED["epochs"])
    )
    return seconds, model.wv


def train_ours(corpus: w2v.Corpus, arch: str, seed: int) -> tuple[float, KeyedVectors]:
    """The time is that of the whole call: tables, first weights, loss and checkpoints too."""
    seconds, model = timed(lambda: w2v.train(corpus, arch=arch, lr=RATES[arch], seed=seed, progress=False, **COMPARED))
    vectors = KeyedVectors(COMPARED["dim"])
    vectors.add_vectors(model.words, model.space("input", "none").vectors)
    return seconds, vectors


def main(path: Path, seeds: int) -> None:
    print_machine()
    corpus = w2v.read_corpus(path, min_count=MIN_COUNT, boundaries="line", keep_duplicates=True)
    print(corpus.describe())
    words = corpus.token_count * COMPARED["epochs"] / 1e6
    print_header("Trainer", "M words/s", "Times gensim", "Analogies", "WordSim-353", "SimLex-999")
    for arch in RATES:
        w2v.train(corpus, arch=arch, progress=False, **COMPARED | {"epochs": 1})  # compile
        seconds: dict[str, list[float]] = {"gensim": [], "W2V Studio": []}
        quality: dict[str, list[tuple[float, ...]]] = {name: [] for name in seconds}
        for seed in range(1, seeds + 1):
            runs = train_gensim(path, arch, seed), train_ours(corpus, arch, seed)
            for name, (elapsed, vectors) in zip(seconds, runs, strict=True):
                seconds[name].append(elapsed)
                quality[name].append(scores(vectors))
        for name, times in seconds.items():
            analogies, wordsim, simlex = (mean(column) for column in zip(*quality[name], strict=True))
            ratios = [median(seconds["gensim"]) / own for own in times]
            speed, ratio = (spread([words / own for own in times], 2), "1" if name == "gensim" else spread(ratios))
            print_row(f"{arch}, {name}", speed, ratio, f"{analogies:.1f}%", f"{wordsim:.3f}", f"{simlex:.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    main(arguments.corpus, arguments.seeds)
