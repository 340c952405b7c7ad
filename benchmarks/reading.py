"""From raw text to ids, against gensim and jieba: `python -m benchmarks.reading DIR`.

DIR holds the corpora of `benchmarks.corpora`. Our cache is cleared before each read, and repeats are kept.
"""

import argparse
import csv
import os
import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path

import numpy as np

import w2v_studio as w2v
from benchmarks.common import MIN_COUNT, print_header, print_machine, print_row, spread, timed
from benchmarks.gensim_peer.client import PYTHON


def in_parts(text: str, count: int) -> list[str]:
    lines = text.splitlines(keepends=True)
    return ["".join(lines[start:stop]) for start, stop in pairwise(np.linspace(0, len(lines), count + 1, dtype=int))]


def as_csv(text: str, path: Path) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "rating", "comment"])
        table.writerows([row, row % 5 + 1, " ".join(part.split())] for row, part in enumerate(in_parts(text, 500_000)))
    return path


def as_files(text: str, folder: Path) -> Path:
    folder.mkdir()
    for number, part in enumerate(in_parts(text, 20_000)):
        (folder / f"{number:05}.txt").write_text(part, encoding="utf-8")
    return folder


def compare(title: str, path: Path, language: str, repeats: int) -> None:
    def ours() -> float:
        w2v.clear_cache()
        return timed(lambda: w2v.read_corpus(path, keep_duplicates=True, progress=False).vocabulary)[0]

    def peer() -> float:
        script = Path(__file__).with_name("gensim_peer") / "reading.py"
        return float(subprocess.check_output([PYTHON, "-I", script, path, language, str(MIN_COUNT)]))

    ours()  # compile, and load the dictionaries
    theirs, own = zip(*((peer(), ours()) for _ in range(repeats)), strict=True)
    again, _ = timed(lambda: w2v.read_corpus(path, keep_duplicates=True, progress=False))
    ratios = [other / mine for other, mine in zip(theirs, own, strict=True)]
    print_row(title, spread(theirs, 2), spread(own, 2), spread(ratios), f"{again:.2f}")


def main(folder: Path, repeats: int) -> None:
    print_machine()
    english = folder / "dictionary-raw.txt"
    text = english.read_text(encoding="utf-8")
    print_header("Text", "Peer, s", "W2V Studio, s", "Times the peer", "Reopening, s")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["W2V_STUDIO_CACHE"] = scratch
        compare("English, 40 MB", english, "en", repeats)
        compare("Chinese, 7 MB", folder / "reviews-zh.txt", "zh", repeats)
        compare("The English as 500,000 CSV rows", as_csv(text, Path(scratch, "rows.csv")), "en", repeats)
        compare("The English as 20,000 files", as_files(text, Path(scratch, "files")), "en", repeats)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    main(arguments.folder, arguments.repeats)
