"""Imported items and maps in 3D: `python -m benchmarks.items [--items N]`. It needs a screen; Xvfb will do.

The vectors are generated: 1,000 classes in 40 families, with noise that is strongest in a few directions.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

import w2v_studio as w2v
from benchmarks.common import print_header, print_machine, print_row, run_measured, timed
from benchmarks.screen import enter, longest_stall, open_window, settle
from w2v_studio.analysis.items.neighbours import AllNeighbours, all_neighbours
from w2v_studio.gui.shell.window import MainWindow
from w2v_studio.gui.views.map.canvas import MapCanvas

DIMENSIONS, CLASSES, FRAMES = 384, 1000, 60


def write_items(folder: Path, count: int) -> Path:
    random = np.random.default_rng(0)
    centres = random.normal(size=(40, DIMENSIONS))[np.arange(CLASSES) % 40] + random.normal(size=(CLASSES, DIMENSIONS))
    kinds, spreads = random.integers(CLASSES, size=count), 12 / np.sqrt(np.arange(1, DIMENSIONS + 1))
    vectors = random.standard_normal((count, DIMENSIONS), np.float32)
    vectors *= spreads.astype(np.float32)
    vectors += centres.astype(np.float32)[kinds]
    np.save(path := folder / f"{count}.npy", vectors)
    texts = [f"item {row} says something of class {kind}" for row, kind in enumerate(kinds)]
    table = pd.DataFrame(
        {"category": [f"class {kind}" for kind in kinds], "text": texts, "score": random.random(count)}
    )
    table.to_csv(path.with_suffix(".csv"), index=False)
    return path


def frames_a_second(canvas: MapCanvas) -> float:
    """Pan a flat map, or turn one in 3D."""
    started = time.perf_counter()
    for _ in range(FRAMES):
        camera = canvas.glide.camera
        canvas.look_through(camera.turned(0.03, 0) if canvas.scene.is_deep else camera._replace(x=camera.x + 0.002))
        canvas.repaint()
    return FRAMES / (time.perf_counter() - started)


def peers_map(path: Path) -> None:
    pd.read_csv(path.with_suffix(".csv"))
    PCA(2).fit_transform(np.load(path))


def in_the_window(window: MainWindow, path: Path, count: int) -> None:
    panel, state = window.items, window.studio.state

    def measure(title: str, action: Callable[[], object], until: Callable[[], object] | None = None) -> None:
        seconds, stall = timed(lambda: longest_stall(action, until) if until else settle(window, action))
        print_row(title, f"{seconds:.2f}", f"{stall:.0f}")

    print_header("In the window", "Seconds", "Longest stall, ms")
    panel.map.method.choose("umap")
    measure(
        "To a map of every item",
        lambda: window.commands.open([path]),
        lambda: len(panel.map.canvas.scene.points) == count,
    )
    measure("On to UMAP", lambda: None)
    print_row("Panning, frames a second", f"{frames_a_second(panel.map.canvas):.0f}", "")
    measure("A search", lambda: enter(panel.search, "class 77"))
    measure("An item's neighbours", lambda: panel.rows.table.selectRow(0))
    settle(window, lambda: enter(panel.search, ""))
    panel.map.method.choose("pca")
    measure("PCA in 3D", panel.map.deep.click)
    print_row("Turning, frames a second", f"{frames_a_second(panel.map.canvas):.0f}", "")
    settle(window, panel.map.deep.click)
    measure("Quality", lambda: state.set_tab("quality"))
    state.set_tab("documents")


def outside_the_window(path: Path, found: AllNeighbours) -> None:
    peer, own = timed(lambda: peers_map(path))[0], timed(lambda: w2v.load(path).map("pca"))[0]
    command, peak = run_measured("map", path, "--method=pca", "-o", path.with_suffix(".png"))
    print_header("From the files to PCA: pandas and scikit-learn, s", "API, s", "Command, to a PNG, s", "Its peak, MB")
    print_row(f"{peer:.2f}", f"{own:.2f}", f"{command:.2f}", f"{peak:.0f}")
    vectors = np.load(path)
    true = NearestNeighbors(n_neighbors=11, metric="cosine").fit(vectors).kneighbors(vectors[:200])[1][:, 1:]
    recall = np.mean([len(set(one) & set(other)) for one, other in zip(true, found.nearest, strict=False)]) / 10
    print(f"\nQuality's search found {recall:.1%} of the true ten nearest of 200 items.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, nargs="+", default=[5000, 100_000, 1_000_000])
    counts = parser.parse_args().items
    print_machine()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["W2V_STUDIO_DATA"] = scratch
        with open_window() as opened:
            settle(opened, lambda: opened.commands.open([write_items(Path(scratch), 4000)]))  # to compile and import
            for each in counts:
                print(f"\n{each:,} items")
                in_the_window(opened, matrix := write_items(Path(scratch), each), each)
                outside_the_window(matrix, all_neighbours(opened.studio.state.space, lambda *_: None))
