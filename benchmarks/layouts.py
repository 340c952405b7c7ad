"""UMAP against stock umap-learn, both warm: `python -m benchmarks.layouts MODEL`."""

import argparse
import warnings
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from sklearn.manifold import trustworthiness
from umap import UMAP

import w2v_studio as w2v
from benchmarks.common import print_header, print_machine, print_row, spread, timed

JUDGED = 5000


def trust(unit: np.ndarray, points: np.ndarray) -> tuple[float, float]:
    """With 15 neighbours: among the commonest words, and among a random sample."""
    samples = np.arange(JUDGED), np.random.default_rng(0).choice(len(unit), JUDGED, replace=False)
    return tuple(trustworthiness(unit[rows], points[rows], n_neighbors=15, metric="cosine") for rows in samples)


def main(path: Path, repeats: int) -> None:
    print_machine()
    warnings.simplefilter("ignore")
    model = w2v.load(path)
    unit = model.space().unit(slice(None))
    UMAP(metric="cosine").fit_transform(unit[:6000])
    model.map(words=model.words[:6000], progress=False)
    print_header("Words", "Stock, s", "Ours, s", "Ratio", "Stock's trust: commonest, random", "Ours")
    for size in (10_000, len(model)):
        stock, ours = [], []
        for _ in range(repeats):
            stock.append(timed(partial(UMAP(metric="cosine").fit_transform, unit[:size])))
            seconds, drawn = timed(partial(model.map, words=model.words[:size], progress=False))
            ours.append((seconds, drawn.points))
        ratio = median(own[0] / other[0] for own, other in zip(ours, stock, strict=True))
        trusts = (np.median([trust(unit[:size], points) for _, points in runs], axis=0) for runs in (stock, ours))
        times = (spread([seconds for seconds, _ in runs]) for runs in (stock, ours))
        print_row(f"{size:,}", *times, f"{ratio:.0%}", *(f"{first:.3f}, {second:.3f}" for first, second in trusts))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    main(arguments.model, arguments.repeats)
