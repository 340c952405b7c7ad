"""The time of themes and search: `python -m benchmarks.document_speed TEXT [--rows 10000 100000 1000000]`.

TEXT has a row on each line. For more rows than it has, the halves of two lines are joined, so that none repeats.
MiniLM is timed on up to 10,000 of the rows, and its time for more is scaled from that.
"""

import argparse
import csv
import random
import statistics
import tempfile
import tracemalloc
from pathlib import Path

import w2v_studio as w2v
from benchmarks.common import print_header, print_machine, print_row, timed
from benchmarks.document_peers import MiniLM

MOST_EMBEDDED, QUERIES = 10_000, 20


def rows_from(lines: list[str], count: int) -> list[str]:
    draw = random.Random(0)
    rows = draw.sample(lines, min(count, len(lines)))
    while len(rows) < count:
        first, second = draw.choice(lines).split(), draw.choice(lines).split()
        rows.append(" ".join(first[: len(first) // 2] + second[len(second) // 2 :]))
    return rows


def write_table(path: Path, rows: list[str]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(rows)])
    return path


def measure(peer: MiniLM, rows: list[str], folder: Path) -> None:
    embedded = rows[:MOST_EMBEDDED]
    of_peer = timed(lambda: peer.embed(embedded))[0] * len(rows) / len(embedded)
    path = write_table(folder / "rows.csv", rows)
    w2v.clear_cache()
    reading, corpus = timed(lambda: w2v.read_corpus(path))
    untrained = reading + timed(lambda: w2v.themes(None, corpus))[0]
    training, model = timed(lambda: w2v.train(corpus))
    finding = timed(lambda: w2v.themes(model, corpus))[0]

    corpus = w2v.read_corpus(path)  # so that the search starts from nothing
    first = timed(lambda: w2v.search(model, corpus, rows[0]))[0]
    queries = [" ".join(row.split()[:8]) for row in rows[1 : QUERIES + 1]]
    later = [1000 * timed(lambda query=query: w2v.search(model, corpus, query))[0] for query in queries]
    tracemalloc.start()
    w2v.search(model, w2v.read_corpus(path), rows[0])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print_row(
        f"{len(rows):,}",
        f"{of_peer:.0f}",
        f"{of_peer / untrained:.1f}",
        f"{of_peer / (reading + training + finding):.1f}",
        f"{finding:.1f}",
        f"{first:.1f}",
        f"{statistics.median(later):.0f} ({max(later):.0f})",
        f"{peak / 1e6:.0f}",
    )


def main(text: Path, counts: list[int]) -> None:
    print_machine()
    lines, peer = [line for line in text.read_text("utf-8").splitlines() if len(line.split()) > 3], MiniLM()
    warm = w2v.read_corpus(lines[:3000])
    w2v.themes(w2v.train(warm), warm)  # neither side's loading is timed
    ratios = "Times as fast, untrained", "Times as fast, with training"
    print_header(
        "Rows", "MiniLM, s", *ratios, "Themes after training, s", "First search, s", "Later, ms (slowest)", "MB"
    )
    with tempfile.TemporaryDirectory() as folder:
        for count in counts:
            measure(peer, rows_from(lines, count), Path(folder))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--rows", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    arguments = parser.parse_args()
    main(arguments.text, arguments.rows)
