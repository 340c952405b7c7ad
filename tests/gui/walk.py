"""A walk through every tab and page at 1280 by 720: `python -m tests.gui.walk LANGUAGE FOLDER [PICTURES]`.

It prints each thing that is clipped or overlaps. It is a program, since the window takes its language on import.
"""

import sys
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QObject, QSettings, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QLabel,
    QTabBar,
    QTableView,
    QWidget,
)

from w2v_studio.runtime import translation

SIZE = 1280, 720
_JUDGED_ROWS = 20


def faults_of(window):
    if window.size().toTuple() != SIZE:
        yield f"the window grew to {window.size().toTuple()}"
    for widget in (window, *window.findChildren(QWidget)):
        if widget.isVisible() and widget.window() is window and not widget.visibleRegion().isEmpty():
            yield from _clipped(widget)
            yield from _overlaps(widget)


def _clipped(widget):
    if isinstance(widget, QTableView):
        yield from _clipped_cells(widget)
    elif isinstance(widget, QTabBar):
        for at in filter(widget.isTabVisible, range(widget.count())):
            if widget.tabRect(at).right() > widget.width() or widget.tabRect(at).left() < 0:
                yield f"the tab “{widget.tabText(at)}” is out of sight"
    elif type(widget) is QLabel and widget.text():
        is_short = widget.heightForWidth(widget.width()) > widget.height() + 1
        if is_short if widget.wordWrap() else widget.sizeHint().width() > widget.width() + 1:
            yield f"the text “{widget.text()[:40]}” is clipped"
    elif isinstance(widget, QAbstractButton) and widget.text() and widget.sizeHint().width() > widget.width() + 12:
        yield f"the button “{widget.text()}” is clipped"


def _clipped_cells(table):
    model, header = table.model(), table.horizontalHeader()
    for column in range(model.columnCount()):
        title, width = model.headerData(column, Qt.Orientation.Horizontal), table.columnWidth(column)
        if table.isColumnHidden(column):
            continue
        if title and header.isVisible() and header.sectionSizeHint(column) > width:
            yield f"the header “{title}” of “{table.accessibleName()}” is clipped"
        for row in range(min(model.rowCount(), _JUDGED_ROWS)):
            text, alignment = (model.index(row, column).data(role) for role in (0, Qt.ItemDataRole.TextAlignmentRole))
            is_number = alignment and Qt.AlignmentFlag(alignment) & Qt.AlignmentFlag.AlignRight
            if is_number and title and table.sizeHintForIndex(model.index(row, column)).width() > width:
                yield f"“{text}” under “{title}” of “{table.accessibleName()}” is clipped"
                break


def _overlaps(widget):
    if isinstance(widget, QAbstractScrollArea | QTabBar) or widget.layout() is None:
        return
    children = [each for each in widget.children() if isinstance(each, QWidget) and each.isVisible()]
    children = [each for each in children if not each.isWindow() and each.width() and each.height()]
    for one, other in combinations(children, 2):
        if one.geometry().adjusted(1, 1, -1, -1).intersects(other.geometry()):
            yield f"{_name(one)} overlaps {_name(other)}"
    for each in children:
        if not widget.rect().adjusted(-1, -1, 1, 1).contains(each.geometry()):
            yield f"{_name(each)} reaches out of {_name(widget)}"


def _name(widget):
    return f"{type(widget).__name__} “{widget.accessibleName()}”"


class Walk(QObject):
    def __init__(self, window, pictures):
        super().__init__()
        self.window, self.state, self.pictures = window, window.studio.state, pictures
        self.seen, self.places = set(), 0

    def eventFilter(self, watched, event):
        if (
            event.type() == QEvent.Type.Show
            and watched.isWidgetType()
            and watched.isWindow()
            and watched is not self.window
        ):
            print(f"{_name(watched)} flashed up as a window of its own")
        return False

    def look(self, place):
        from benchmarks.screen import longest_stall

        for _ in range(2):
            longest_stall(lambda: None, lambda: not self.window.studio.jobs.is_busy())
        self.places += 1
        for fault in set(faults_of(self.window)) - self.seen:
            print(f"{place}: {fault}")
            self.seen.add(fault)
        if self.pictures:
            longest_stall(lambda: None, lambda: not self.window.map.canvas.glide.is_under_way)
            self.window.grab().save(str(Path(self.pictures, f"{self.places:03}.png")))

    def pages(self, place, outer=()):
        """Look at each page of each small tab bar in sight, and at the pages within those."""
        self.look(place)
        bars = [bar for bar in self.window.findChildren(QTabBar) if bar.isVisible() and bar.property("role") == "small"]
        for bar in [bar for bar in bars if bar not in outer]:
            for at in filter(bar.isTabVisible, range(1, bar.count())):
                bar.setCurrentIndex(at)
                self.pages(f"{place} > {bar.tabText(at)}", [*outer, *bars])
            bar.setCurrentIndex(0)

    def tabs(self, place):
        from w2v_studio.gui.state.tabs import TABS

        for at, tab in enumerate(TABS):
            if self.window.tabs.isTabVisible(at):
                self.state.set_tab(tab)
                self.pages(f"{place}, {tab}")

    def teaching(self, place):
        lessons, steps = self.window.learn.lessons, self.window.learn.steps
        if self.state.is_presenting:
            self.window.presenter.views.setCurrentIndex(1)
        else:
            self.window.learn.pages.tabs.setCurrentIndex(0)
        for objective in (2, 1, 0):
            steps.settings.objective.setCurrentIndex(objective)
            steps.restart()
            self.look(f"{place}, step")
        for _ in range(300):
            steps.stepping.forward()
        for _ in range(2):
            steps.shows_mathematics.toggle()
            self.look(f"{place}, later step")
        if self.state.is_presenting:
            self.window.presenter.views.setCurrentIndex(2)
        else:
            self.window.learn.pages.tabs.setCurrentIndex(1)
        for at, (_, page) in enumerate(lessons.pages):
            lessons.turn(at - lessons.at)
            self.look(f"{place}, {page.title}")


def main(folder, pictures=None):
    from benchmarks.screen import enter, open_window
    from tests.answers import answers
    from tests.helpers import write_items
    from w2v_studio.corpus.request import Request
    from w2v_studio.teaching import lab

    # A lesson's layout needs its words, and not good vectors.
    resolve = lab.resolve
    lab.resolve = lambda settings, counts: resolve(replace(settings, epochs=1), counts)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    rows = (f"{kind},{1 + n % 5},2024-{1 + n % 12:02}-03,{text}" for n, (kind, text) in enumerate(answers(600)))
    (text := folder / "answers.csv").write_text("\n".join(["kind,stars,day,answer", *rows]), encoding="utf-8")
    with open_window() as window:
        QApplication.setFont(QFont("DejaVu Sans"))  # the widest of the usual ones
        window.resize(*SIZE)
        window.setWindowState = lambda _: None  # the screen is to be as large as the window
        window.commands.saving.after_saving = lambda then: then()
        window.map.layouts.set_projection(method="pca")
        walk, state = Walk(window, pictures), window.studio.state
        QApplication.instance().installEventFilter(walk)
        walk.look("welcome")
        state.set_draft(Request((text,)))
        walk.look("preview")
        window.studio.text.read(Request((text,)), window.commands.train)
        walk.look("trained")
        words = [word for word in state.space.vocabulary.words if len(word) > 4]
        window.studio.quality.test_stability()
        state.set_query(f"{words[0]} - {words[1]} + {words[2]}")
        walk.look("stability")
        window.map.tune.click()
        for method in ("axes", "pca"):
            window.map.layouts.set_projection(method=method)
            walk.look(f"the settings of {method}")
        window.map.tune.click()
        enter(window.groups.meaning.word, words[0])
        for end, word in zip(window.groups.scales.editor.ends.values(), words, strict=False):
            enter(end.box, word)
        window.documents.map.method.choose("pca")
        walk.tabs("a text")
        state.set_tab("explore")
        state.set_query(words[0])
        walk.pages("a word")
        state.set_tab("documents")
        window.documents.overview.chosen.emit(1)
        walk.pages("a theme")
        window.documents.show_map.click()
        walk.look("the map of the documents")
        state.lists.create("Mine", [*words[:4], "unheard"])
        walk.pages("a list")
        state.set_tab("learn")
        walk.teaching("learn")
        state.set_tab("explore")
        state.set_query(f"{words[0]} - {words[1]} + {words[2]}")
        state.set_presenting(True)
        walk.look("presenting")
        walk.teaching("presenting")
        state.set_presenting(False)
        window.items.map.method.choose("pca")
        window.commands.open([write_items(folder, np.random.default_rng(0))[0]])
        walk.look("items")
        window.items.rows.table.selectRow(0)
        walk.tabs("items")
        print(f"{walk.places} places")
        QApplication.instance().removeEventFilter(walk)
        window.hide()


if __name__ == "__main__":
    translation.install(sys.argv[1])
    main(Path(sys.argv[2]), *sys.argv[3:])
