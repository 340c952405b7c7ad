"""The time of findings by label, and of handing them over: `python -m benchmarks.group_speed TEXT [--rows N...]`.

It needs Linux and a screen; Xvfb will do. TEXT has a row on each line. Each is given a random shop, rating and day.
"""

import argparse
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

import w2v_studio as w2v
from benchmarks.common import print_machine
from benchmarks.document_speed import rows_from
from benchmarks.everything import Feature, print_features
from benchmarks.screen import enter, open_window, save_without_asking, settle
from w2v_studio.gui.shell.window import MainWindow

WORDS, LOW, HIGH = "plot, story", "bad, boring", "good, fun"


def table_of(lines: list[str], count: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "shop": random.choice(["north", "south", "east", "west"], count),
            "stars": random.integers(1, 6, count),
            "day": random.choice(pd.date_range("2024-01-01", periods=700).strftime("%Y-%m-%d"), count),
            "text": rows_from(lines, count),
        }
    )


def features(window: MainWindow, frame: pd.DataFrame, path: Path) -> Iterator[Feature]:
    """Yield each feature, for a project that has its themes."""
    saved, state, handover = path.with_suffix(".w2vs"), window.studio.state, window.outputs.handover
    frame.to_csv(path, index=False)
    corpus = w2v.read_corpus(path)
    model = w2v.train(corpus)
    themes = w2v.themes(model, corpus)
    model.save(saved)
    settle(window, lambda: window.studio.files.open_project(saved))
    settle(window, lambda: state.set_tab("documents"))
    yield Feature(
        "Themes by a label", lambda: themes.by("day"), ("chart", saved, "--by=day"), lambda: state.set_tab("groups")
    )
    groups = window.groups
    yield Feature(
        "Words by a label",
        lambda: w2v.shares_by(corpus, WORDS, "day"),
        ("chart", saved, WORDS, "--by=day"),
        lambda: enter(groups.chart.words, WORDS),
        lambda: frame["text"].str.contains(r"\b(?:plot|story)\b").groupby(frame["day"].str[:7]).mean(),
    )
    yield Feature(
        "Typical",
        lambda: w2v.typical(model, corpus, {"stars": "1..2"}),
        ("typical", saved, "stars=1..2"),
        lambda: groups.pages.show_page(groups.typical),
        lambda: CountVectorizer(ngram_range=(1, 2), binary=True).fit_transform(frame["text"]),
    )
    settle(window, lambda: groups.pages.show_page(groups.scales))
    low, high = (end.box for end in groups.scales.editor.ends.values())
    yield Feature(
        "A scale by a label",
        lambda: w2v.scale(model, LOW, HIGH, corpus=corpus).by("day"),
        ("scale", saved, "--low", LOW, "--high", HIGH),
        lambda: (low.setText(LOW), enter(high, HIGH)),
    )
    settle(window, lambda: groups.pages.show_page(groups.meaning))
    yield Feature(
        "A word's meaning",
        lambda: w2v.meaning_by(model, corpus, "film", "day"),
        ("meaning", saved, "film", "--by=day"),
        lambda: enter(groups.meaning.word, "film"),
    )
    # The window would hand these over too, and the other two ways do not have them.
    settle(window, lambda: (enter(groups.meaning.word, ""), state.lists.set_scales(())))
    state.shown_charts.clear()
    book, page = path.with_suffix(".xlsx"), path.with_suffix(".html")
    yield Feature(
        "Workbook",
        lambda: w2v.workbook(model, corpus, book),
        ("workbook", saved, "-o", book),
        handover.save_workbook,
        lambda: frame.to_excel(book, engine="xlsxwriter"),
    )
    yield Feature(
        "Report", lambda: w2v.report(model, page, corpus=corpus), ("report", saved, "-o", page), handover.save_report
    )
    yield Feature(
        "Interactive page",
        lambda: w2v.interactive_page(model, page, method="pca"),
        ("page", saved, "--method=pca", "-o", page),
        handover.save_page,
    )
    groups.pages.show_page(groups.chart)


def main(window: MainWindow, text: Path, folder: Path, counts: list[int]) -> None:
    print_machine()
    window.map.layouts.set_projection(method="pca")
    save_without_asking(window, folder / "out")
    lines = [line for line in text.read_text("utf-8").splitlines() if len(line.split()) > 3]
    for title, count in (("To compile and import", 1000), *(("Timed", count) for count in counts)):
        print(f"\n{title}: {count:,} rows")
        print_features(window, features(window, table_of(lines, count), folder / f"{count}.csv"), "Peer")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--rows", type=int, nargs="+", default=[1_500, 100_000])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["W2V_STUDIO_CACHE"] = os.environ["W2V_STUDIO_DATA"] = scratch
        with open_window() as opened:
            main(opened, arguments.text, Path(scratch), arguments.rows)
