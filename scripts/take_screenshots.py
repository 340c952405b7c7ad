"""Take the manual's pictures of the window's tabs again: `python -m scripts.take_screenshots DIR`.

It needs a screen; Xvfb will do. DIR holds what `benchmarks.corpora` and `benchmarks.labelled_tables` build.
"""

import argparse
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QWidget

from benchmarks.document_peers import MiniLM
from benchmarks.screen import enter, open_window, settle
from w2v_studio.corpus.request import Request
from w2v_studio.gui.controllers.handover_dialogs import ReportDialog
from w2v_studio.gui.shell.window import MainWindow
from w2v_studio.gui.tabs.documents.subjects import OneTheme
from w2v_studio.gui.widgets import theme
from w2v_studio.training.settings import RequestedSettings

IMAGES = Path(__file__).parent.parent / "docs/images"
SIZE = (1280, 760)


def save(widget: QWidget, name: str) -> None:
    widget.grab().save(str(IMAGES / f"{name}.png"))


def picture(window: MainWindow, name: str, *steps: Callable[[], object]) -> None:
    """Take some steps, each when the last has settled, and save what the window then shows."""
    for step in steps:
        settle(window, step)
    settle(window)
    save(window, name)


def train_on(window: MainWindow, path: Path) -> None:
    window.studio.state.set_tab("explore")
    window.studio.state.set_settings(RequestedSettings())
    settle(window, lambda: window.studio.text.read(Request((path,)), window.studio.training.start))
    window.studio.state.set_message("")


def of_the_sample(window: MainWindow) -> None:
    state, groups, quality = window.studio.state, window.groups, window.quality
    picture(window, "explore", window.commands.try_sample, lambda: state.set_query("france"))
    picture(window, "text", lambda: state.set_tab("text"))
    picture(
        window,
        "scores",
        lambda: state.set_tab("quality"),
        lambda: quality.pages.show_page(quality.scores),
        quality.scores.standard.click,
        lambda: quality.scores.table.picked.emit(quality.scores.table.model().index(1, 0)),
    )
    picture(
        window,
        "meaning",
        lambda: state.set_tab("groups"),
        lambda: groups.pages.show_page(groups.meaning),
        lambda: enter(groups.meaning.word, "security"),
    )
    picture(
        window,
        "runs",
        lambda: state.set_settings(RequestedSettings(arch="skipgram")),
        window.studio.training.start,
        state.seek_comparison,
        quality.compare.unblended.click,
        lambda: quality.compare.pages.show_page(quality.compare.measures),
    )
    picture(
        window,
        "compare",
        lambda: state.set_settings(RequestedSettings()),
        lambda: window.studio.quality.split(([("year", ["..1899"])], [("year", ["1946.."])])),
        state.seek_comparison,
        lambda: quality.compare.pages.show_page(quality.compare.changes),
        lambda: enter(quality.compare.changes.search, "energy"),
    )
    picture(window, "steps", lambda: state.set_tab("learn"), lambda: window.learn.steps.stepping.forward(354))
    lessons = window.learn.lessons
    picture(
        window,
        "lesson",
        lambda: window.learn.pages.show_page(window.learn.lessons_page),
        lambda: state.set_presenting(True),
        lambda: lessons.turn(-lessons.at),
    )
    settle(window, lambda: state.set_presenting(False))


def of_the_survey(window: MainWindow) -> None:
    state, groups = window.studio.state, window.groups
    picture(window, "themes", lambda: state.set_tab("documents"))
    battery = next(each for each in window.studio.themes.summaries if "batter" in each.name.lower())
    picture(window, "theme", lambda: window.documents.open(OneTheme(battery.number)))
    picture(window, "groups", lambda: state.set_tab("groups"), lambda: groups.pages.show_page(groups.chart))

    def save_and_cancel(dialog: ReportDialog) -> bool:
        dialog.show()
        save(dialog, "report")
        dialog.hide()
        return False

    ReportDialog.exec = save_and_cancel
    settle(window, window.outputs.handover.save_report)


def of_the_chinese_reviews(window: MainWindow) -> None:
    state, groups = window.studio.state, window.groups
    picture(window, "typical", lambda: state.set_tab("groups"), lambda: groups.pages.show_page(groups.typical))
    picture(
        window,
        "lists",
        lambda: state.set_tab("documents"),
        lambda: state.set_list_filter("label", ["negative"]),
        lambda: state.lists.create("配送", ["快递", "物流", "送货", "发货", "配送"]),
    )


def of_items(window: MainWindow, table: Path) -> None:
    np.save(matrix := table.with_suffix(".npy"), MiniLM().embed(pd.read_csv(table)["text"].tolist()))
    picture(
        window,
        "items",
        lambda: window.studio.files.open_project(matrix),
        lambda: window.studio.state.set_message(""),
        lambda: window.items.rows.table.selectRow(5),
    )


def main(window: MainWindow, folder: Path, scratch: Path) -> None:
    theme.choose("light")
    window.resize(*SIZE)
    window.setWindowState = lambda _: None  # presenting keeps that size
    of_the_sample(window)
    pd.read_csv(folder / "survey.csv")[["text", "product"]].to_csv(scratch / "reviews.csv", index=False)
    train_on(window, scratch / "reviews.csv")
    of_the_survey(window)
    train_on(window, folder / "reviews-zh.csv")
    of_the_chinese_reviews(window)
    of_items(window, scratch / "reviews.csv")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["W2V_STUDIO_DATA"] = scratch
        with open_window() as opened:
            main(opened, folder, Path(scratch))
