"""Print the seconds that gensim takes to cut and count a text. The peer's Python runs this: PATH LANGUAGE MIN_COUNT."""

import csv
import logging
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import jieba
from gensim.models import Word2Vec
from gensim.utils import simple_preprocess


def lines_of(path: Path) -> Iterator[str]:
    for each in sorted(path.iterdir()) if path.is_dir() else [path]:
        with each.open(encoding="utf-8", newline="") as file:
            yield from (row["comment"] for row in csv.DictReader(file)) if each.suffix == ".csv" else file


if __name__ == "__main__":
    path, language, min_count = sys.argv[1:]
    jieba.setLogLevel(logging.ERROR)
    jieba.initialize()
    cut = jieba.lcut if language == "zh" else simple_preprocess
    started = time.perf_counter()
    Word2Vec(min_count=int(min_count)).build_vocab(cut(line) for line in lines_of(Path(path)))
    print(time.perf_counter() - started)
