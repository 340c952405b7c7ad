"""A user who does anything at any time. `benchmarks.soak` drives the window with it for longer."""

import random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QFileDialog,
    QInputDialog,
    QMessageBox,
    QPushButton,
    QSlider,
    QTabBar,
)

from tests.helpers import topic_text
from w2v_studio.corpus.request import Request
from w2v_studio.gui.controllers.contents_dialog import ContentsDialog
from w2v_studio.gui.controllers.handover_dialogs import HandOverDialog
from w2v_studio.gui.controllers.picture_dialog import PictureDialog
from w2v_studio.gui.state.tabs import TABS
from w2v_studio.gui.widgets.table_view import Table
from w2v_studio.training.settings import RequestedSettings

QUERIES = ("fruit1", "metal2 - metal3 + river4", "fruit1 ___ fruit2", "fruit1 river2", "nothing", "((", "", "<b>x</b>")
# These start other programs, downloads, or experiments and searches that take many seconds.
LEFT_ALONE = ("My lessons", "Find better settings", "Try the sample", "Add the standard sets", "Download it…")


class RandomUser:
    def __init__(self, window, folder, model, seed, patch):
        self.window, self.folder, self.random = window, folder, random.Random(seed)
        self.texts = [folder / "a.txt", folder / "b.csv"]
        self.texts[0].write_text(topic_text(300))
        self.texts[1].write_text(
            "kind,text\n" + "".join(f"{n % 2},{line}\n" for n, line in enumerate(topic_text(400).splitlines()))
        )
        self.models = [folder / "m.w2vs", folder / "v.bin", folder / "missing.w2vs"]
        model.save(self.models[0])
        model.export(self.models[1])
        answers = [getattr(QMessageBox.StandardButton, name) for name in ("Save", "Discard", "Cancel", "Yes", "No")]
        patch(QMessageBox, "exec", lambda _: self.random.choice(answers))
        for dialog in (ContentsDialog, HandOverDialog, PictureDialog):
            patch(dialog, "exec", lambda _: self.random.random() < 0.8)
        patch(QFileDialog, "getSaveFileName", lambda *_: (str(folder / "out"), ""))
        patch(QFileDialog, "getOpenFileName", lambda *_: (str(self.random.choice(self.models)), ""))
        patch(QFileDialog, "getOpenFileNames", lambda *_: ([str(self.random.choice(self.texts))], ""))
        patch(QInputDialog, "getText", lambda *_: (self.random.choice(QUERIES), True))
        patch(QFileDialog, "getExistingDirectory", lambda *_: "")

    def act(self):
        window, pick = self.window, self.random.choice
        studio, state = window.studio, window.studio.state
        acts = {
            lambda: studio.text.read(Request((pick(self.texts),)), pick([None, window.commands.train])): 2,
            lambda: window.commands.open([pick(self.models)]): 1,
            self._train: 3,
            studio.training.pause_or_resume: 2,
            studio.training.stop: 1,
            lambda: state.set_tab(pick(list(TABS))): 5,
            lambda: state.set_query(pick(QUERIES)): 5,
            lambda: state.set_presenting(self.random.random() < 0.3): 1,
            self._close_and_reopen: 0.5,
            self._use_a_menu: 3,
            self._use_a_widget: 20,
        }
        self.random.choices(list(acts), list(acts.values()))[0]()
        QTest.qWait(pick([0, 0, 1, 10, 40]))

    def _train(self):
        objective = self.random.choice(["negative", "negative", "hierarchical", "counts"])
        self.window.studio.state.set_settings(
            RequestedSettings(epochs=self.random.choice([2, 20]), objective=objective)
        )
        self.window.studio.training.set_pace(self.random.choice([0, 0, 1]))
        self.window.commands.train()

    def _close_and_reopen(self):
        self.window.close()
        self.window.show()

    def _use_a_menu(self):
        unwanted = ("Download", "text8", "GloVe", "log", "About", "Keys", "sam&ple", "GIF")
        self.random.choice(
            [
                each
                for each in self.window.actions()
                if each.isEnabled() and not any(map(each.text().__contains__, unwanted))
            ]
        ).trigger()
        self.window.show()

    def _use_a_widget(self):
        window, pick = self.window, self.random.choice
        kinds = (QAbstractButton, QComboBox, QSlider, QTabBar, Table)
        avoided = [
            window.map.method,
            window.map.colour,
            window.curves.timeline.pace,
            window.documents.show_map,
        ]  # UMAP is slow to load
        avoided += [window.learn.pages.tabs] if window.studio.state.tab == "learn" else []
        found = [
            each
            for each in window.findChildren(pick(kinds))
            if each.isVisible() and each.isEnabled() and each not in avoided
        ]
        widget = pick(found) if found else None
        if isinstance(widget, QAbstractButton) and widget.text() not in LEFT_ALONE:
            if isinstance(widget, QPushButton) and widget.menu():  # a click would wait until the menu is closed
                widget.menu().aboutToShow.emit()
                for action in self.random.sample(widget.menu().actions(), min(len(widget.menu().actions()), 1)):
                    action.trigger()
            else:
                widget.click()
        elif isinstance(widget, QComboBox | QTabBar) and widget.count() and not window.sidebar.isAncestorOf(widget):
            widget.setCurrentIndex(at := self.random.randrange(widget.count()))
            if isinstance(widget, QComboBox):
                widget.activated.emit(at)
        elif isinstance(widget, QSlider):
            widget.setValue(self.random.randint(0, widget.maximum()))
        elif isinstance(widget, Table):
            QTest.mouseClick(widget.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(20, self.random.randrange(5, 90)))
