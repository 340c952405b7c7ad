"""Whether scales and changes of meaning are right: `python -m benchmarks.groups NLTK_CORPORA DIR`.

NLTK_CORPORA is the `corpora` folder of NLTK's data, unpacked. DIR is what `benchmarks.corpora` built.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from gensim.models import Word2Vec
from scipy.stats import spearmanr

import w2v_studio as w2v
from benchmarks.common import print_header, print_machine, print_row, spread, timed

ENGLISH_ENDS = "bad, terrible, poor, disappointing", "good, excellent, great, wonderful"
CHINESE_ENDS = "差, 失望, 糟糕, 垃圾", "好, 满意, 不错, 喜欢"
WORDS = "security jobs tax war health energy children freedom budget trade".split()
TRIALS, SIZES = 200, (20, 50, 150)
TRIALS_A_TABLE = 40  # each is a label, and a table has room for 50
Rated = Iterator[tuple[str, int]]


def lines_of(*paths: Path) -> Rated:
    """Yield the lines of a file of negative texts, and then those of a file of positive ones."""
    for rating, path in enumerate(paths):
        yield from ((re.sub("<[^>]+>", "", line), rating) for line in path.read_text("latin-1").splitlines())


def product_sentences(folder: Path) -> Rated:
    """Yield each sentence that Hu and Liu marked, with the sum of its marks."""
    for path in sorted(folder.glob("*.txt")):
        for marks, sentence in re.findall(r"(?m)^(.*?)##(.*)$", path.read_text(errors="replace")):
            if scores := re.findall(r"\[([+-]\d)\]", marks):
                yield sentence, int(np.clip(sum(map(int, scores)), -3, 3))


def films(folder: Path) -> Rated:
    for rating, name in enumerate(("neg", "pos")):
        yield from ((" ".join(path.read_text().split()), rating) for path in sorted((folder / name).iterdir()))


def rate_scales(nltk: Path, folder: Path) -> None:
    """Set a scale against counting its own words, which is what a word list would do."""
    chinese = pd.read_csv(folder / "reviews-zh.csv").dropna()
    is_positive = chinese["label"].eq("positive").astype(int)
    tables = {
        "Sentences on products": (product_sentences(nltk / "product_reviews_2"), ENGLISH_ENDS),
        "Film reviews": (films(nltk / "movie_reviews"), ENGLISH_ENDS),
        "Chinese reviews": (
            zip(chinese["review"], is_positive, strict=True),
            CHINESE_ENDS,
        ),
        "Sentences on films": (lines_of(*sorted((nltk / "sentence_polarity").glob("rt-*"))), ENGLISH_ENDS),
        "Pros and cons": (lines_of(*sorted((nltk / "pros_cons").glob("Integrated*"))), ENGLISH_ENDS),
    }
    print_header("Table", "Rows", "Counting the ends' words", "The scale")
    for name, (rows, ends) in tables.items():
        frame = pd.DataFrame(rows, columns=["text", "rating"]).drop_duplicates("text")
        corpus = w2v.read_corpus(frame, text_column="text")
        low, high = (frame["text"].str.lower().str.count(end.replace(", ", "|")) for end in ends)
        scores = [w2v.scale(w2v.train(corpus, seed=seed), *ends, corpus=corpus).by_row for seed in (1, 2, 3)]
        ours = [spearmanr(np.nan_to_num(each), frame["rating"]).statistic for each in scores]
        print_row(name, f"{len(frame):,}", f"{spearmanr(high - low, frame['rating']).statistic:.2f}", spread(ours, 2))


def p_values(model: w2v.Model, paragraphs: pd.Series, having: pd.DataFrame, size: int, share: float) -> Iterator[float]:
    """Draw two groups of a word's paragraphs, but for a share of the second, in which another word stands for it."""
    random, planted = np.random.default_rng(size), round(share * size)
    for _ in range(TRIALS // TRIALS_A_TABLE):
        frame, pairs = paragraphs.to_frame("text"), {}
        for trial in range(TRIALS_A_TABLE):
            word, other = random.choice(WORDS, 2, replace=False).tolist()
            own = random.choice(np.flatnonzero(having[word] & ~having[other]), 2 * size - planted, replace=False)
            foreign = random.choice(np.flatnonzero(having[other] & ~having[word]), planted, replace=False)
            frame[f"trial{trial}"], pairs[f"trial{trial}"] = "neither", f"{word}, {other}"
            frame.loc[[*own, *foreign], f"trial{trial}"] = ["first"] * size + ["second"] * size
        corpus = w2v.read_corpus(frame, text_column="text")
        for label, words in pairs.items():
            yield w2v.meaning_by(model, corpus, words, label, where={label: ["first", "second"]}).p


def plant_changes(model: w2v.Model, sample: w2v.Corpus) -> None:
    paragraphs = pd.Series([sample.document(number).text for number in range(sample.document_count)])
    having = pd.DataFrame({word: paragraphs.str.contains(rf"(?i)\b{word}\b") for word in WORDS})
    print_header("Planted share", *(f"Groups of {size} rows" for size in SIZES))
    for share in (0, 0.1, 0.25, 0.5):
        rates = [np.mean([p < 0.05 for p in p_values(model, paragraphs, having, size, share)]) for size in SIZES]
        print_row(f"{share:.0%}", *(f"{rate:.1%}" for rate in rates))


def time_meaning(model: w2v.Model, sample: w2v.Corpus) -> None:
    """Set it against the usual way, which trains a model on each period."""
    seconds = [timed(lambda word=word: w2v.meaning_by(model, sample, word, "year:decade"))[0] for word in WORDS]
    documents = [sample.document(number).tokens for number in range(sample.document_count)]
    parts = np.array_split(np.arange(len(documents)), len(w2v.meaning_by(model, sample, "war", "year:decade").groups))
    of_peer = timed(lambda: [Word2Vec([documents[at] for at in part], workers=2) for part in parts])[0]
    print_header("gensim on each period, s", "The first word, s", "Times as fast", "Each further word, s")
    print_row(f"{of_peer:.1f}", f"{seconds[0]:.2f}", f"{of_peer / seconds[0]:.0f}", spread(seconds[1:], 2))


def main(nltk: Path, folder: Path) -> None:
    print_machine()
    sample = w2v.read_corpus(w2v.sample_path())
    model = w2v.train(sample)
    time_meaning(model, sample)
    plant_changes(model, sample)
    rate_scales(nltk, folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nltk", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    main(arguments.nltk, arguments.folder)
