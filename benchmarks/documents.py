"""Themes and search against MiniLM and BM25: `python -m benchmarks.documents TABLE...`.

Each TABLE comes from `benchmarks.labelled_tables`. The labels are kept from the product: it reads a copy without them.
"""

import argparse
import csv
import tempfile
from pathlib import Path
from statistics import mean

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import average_precision_score, normalized_mutual_info_score

import w2v_studio as w2v
from benchmarks.common import print_header, print_machine, print_row
from benchmarks.document_peers import MiniLM, bm25

TITLES, RANKED = 500, 10


class Table:
    def __init__(self, path: Path) -> None:
        with path.open(encoding="utf-8", newline="") as file:
            self.rows = list(csv.DictReader(file))
        self.name, self.texts = path.stem, [row["text"] for row in self.rows]
        self.labels = np.array([row["label"] for row in self.rows])
        self.is_labelled = self.labels != ""
        names = sorted(set(self.labels) - {""})
        self.clusters = len(names) if self.is_labelled.all() else 2 * len(names)
        self.has_titles = "title" in self.rows[0]
        self.queries = [row["title"] for row in self.rows[:TITLES]] if self.has_titles else names

    def read(self, folder: Path) -> w2v.Corpus:
        path = folder / f"{self.name}.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            columns = [name for name in self.rows[0] if name not in ("label", "title")]
            writer = csv.DictWriter(file, columns, extrasaction="ignore", quoting=csv.QUOTE_ALL)
            writer.writeheader()
            writer.writerows(self.rows)
        return w2v.read_corpus(path, text_column="text", progress=False)

    def agreement(self, clusters: np.ndarray) -> float:
        return normalized_mutual_info_score(self.labels[self.is_labelled], clusters[self.is_labelled])

    def search_score(self, scores: np.ndarray) -> float:
        """Score a row of scores for each query: by reciprocal rank for titles, and else by average precision."""
        if self.has_titles:
            ranks = (scores >= scores.diagonal()[:, None]).sum(axis=1)
            return float(np.where(ranks <= RANKED, 1 / ranks, 0).mean())
        labels, pairs = self.labels[self.is_labelled], zip(self.queries, scores[:, self.is_labelled], strict=True)
        return mean(average_precision_score(labels == query, row) for query, row in pairs)


def our_themes(table: Table, model: w2v.Model, corpus: w2v.Corpus, count: int | None) -> float:
    by_row = w2v.themes(model, corpus, count, progress=False).by_row
    return table.agreement(np.array([names[0] if names else "Other" for names in by_row]))


def our_search(table: Table, model: w2v.Model, corpus: w2v.Corpus) -> float:
    scores = np.zeros((len(table.queries), len(table.rows)))
    for own, query in zip(scores, table.queries, strict=True):
        hits = w2v.search(model, corpus, query, RANKED if table.has_titles else len(table.rows), progress=False)
        own[[hit.row - 2 for hit in hits]] = np.arange(len(hits), 0, -1)  # row 1 is the header
    return table.search_score(scores)


def ours(table: Table, corpus: w2v.Corpus, seed: int) -> list[float]:
    """Score themes at the table's count and the automatic one, and search: with general knowledge, then without."""
    trained, scores = w2v.train(corpus, seed=seed, progress=False), []
    for knowledge in (None, False):
        model = w2v.Model(trained.checkpoint)
        model.use_knowledge(knowledge, progress=False)
        scores += [our_themes(table, model, corpus, count) for count in (table.clusters, None)]
        scores.append(our_search(table, model, corpus))
    return scores


def main(paths: list[Path], seeds: int) -> None:
    print_machine()
    peer, themes, searches = MiniLM(), [], []
    with tempfile.TemporaryDirectory() as folder:
        for table in map(Table, paths):
            corpus, vectors = table.read(Path(folder)), peer.embed(table.texts)
            runs = np.array([ours(table, corpus, seed) for seed in range(1, seeds + 1)])
            fixed, automatic, found, fixed_alone, _, found_alone = runs.mean(axis=0)
            clusterings = (KMeans(table.clusters, n_init=1, random_state=seed) for seed in range(seeds))
            of_peer = mean(table.agreement(each.fit_predict(vectors - vectors.mean(axis=0))) for each in clusterings)
            themes.append((table, [of_peer, fixed, automatic, fixed_alone, np.ptp(runs[:, 0])]))
            peers = peer.embed(table.queries) @ vectors.T, bm25(table.texts, table.queries)
            searches.append((table, [*map(table.search_score, peers), found, found_alone]))
    print_header("Themes", "Rows", "Clusters", "MiniLM", "Ours", "Automatic count", "No general knowledge", "Spread")
    for table, scores in themes:
        print_row(table.name, f"{len(table.rows):,}", table.clusters, *(f"{score:.3f}" for score in scores))
    print_header("Search", "MiniLM", "BM25", "Ours", "No general knowledge")
    for table, scores in searches:
        print_row(table.name, *(f"{score:.3f}" for score in scores))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, nargs="+")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    main(arguments.tables, arguments.seeds)
