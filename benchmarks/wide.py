"""Training away from the usual settings, for one epoch: `python -m benchmarks.wide CORPUS`.

CORPUS has one document a line, and spaces between its lower-case words.
"""

import argparse
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

import w2v_studio as w2v
from benchmarks.common import MIN_COUNT, RATES, print_header, print_machine, print_row, spread
from benchmarks.training import quality, train_gensim, train_ours, warm_up

CHANGES = ({}, {"dim": 50}, {"dim": 300}, {"window": 2}, {"window": 10}, {"negative": 2}, {"negative": 15})


def cases(path: Path, folder: Path) -> Iterator[tuple[str, Path, dict[str, Any]]]:
    for change in CHANGES:
        yield "".join(f"{name} {value}" for name, value in change.items()) or "The usual", path, change
    words = path.read_text(encoding="utf-8").split()
    write_lines(folder / "short.txt", words, 3)
    yield "Documents of three words", folder / "short.txt", {}
    # A random number on each of a share of the words gives them a long tail of new spellings.
    random = np.random.default_rng(0)
    tails = np.where(random.random(len(words)) < 0.2, random.integers(1, 400, len(words)), 0).tolist()
    write_lines(folder / "many.txt", [f"{word}{tail or ''}" for word, tail in zip(words, tails, strict=True)], 20)
    yield "A large vocabulary", folder / "many.txt", {"min_count": 1}


def write_lines(path: Path, words: list[str], length: int) -> None:
    path.write_text("\n".join(" ".join(words[at : at + length]) for at in range(0, len(words), length)), "utf-8")


def read(path: Path) -> w2v.Corpus:
    return w2v.read_corpus(path, min_count=MIN_COUNT, tokenizer="whitespace", boundaries="line", keep_duplicates=True)


def main(path: Path, folder: Path) -> None:
    print_machine()
    print_header("Case", "Words", *(f"{arch}: {title}" for arch in RATES for title in ("M words/s", "times gensim")))
    for title, text, change in cases(path, folder):
        corpus, cells = read(text), []
        for arch in RATES:
            warm_up(arch, **change)
            theirs, vectors = train_gensim(text, arch, 1, epochs=1, **change)
            ours = median(train_ours(corpus, arch, 1, epochs=1, **change)[0] for _ in range(3))
            cells += [f"{corpus.token_count / 1e6 / ours:.1f}", f"{theirs / ours:.1f}"]
        print_row(title, f"{len(vectors):,}", *cells)
    corpus = read(path)
    for arch in RATES:
        times = np.array([[train_ours(corpus, arch, 1, epochs=1, threads=n)[0] for n in (1, 2)] for _ in range(5)])
        print(f"\n{arch}: two threads are {spread(times[:, 0] / times[:, 1], 2)} times as fast as one")
    print_header("Five epochs, three seeds", "Analogies", "WordSim-353", "SimLex-999")
    for arch, threads in product(RATES, (2, 32)):
        scores = [
            list(quality(train_ours(corpus, arch, seed, threads=threads)[1], True).values()) for seed in (1, 2, 3)
        ]
        print_row(f"{arch}, {threads} threads", *(f"{each:.3f}" for each in np.mean(scores, axis=0)[-3:]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        main(parser.parse_args().corpus, Path(scratch))
