import gzip
import hashlib
import json
import math
import shlex
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QMessageBox, QSplitter, QWidget

import w2v_studio as w2v
from tests.child_tasks import run
from tests.helpers import gensim, visit_every_panel
from w2v_studio.embedding.neighbours import Ranking
from w2v_studio.figures.colours import DARK, LIGHT
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.shell.window import MainWindow
from w2v_studio.gui.startup import launcher
from w2v_studio.gui.state.tabs import TABS
from w2v_studio.gui.views.words.floor import FloorField
from w2v_studio.gui.widgets import theme
from w2v_studio.runtime.log import log_path
from w2v_studio.runtime.process import ThisProcess
from w2v_studio.storage.content import TextChoice
from w2v_studio.workflows import tasks


def test_imported_vectors_work_in_every_tab_and_export_as_they_came(window, model, tmp_path, settle, answer_dialogs):
    model.export(path := tmp_path / "theirs.txt", "glove", postprocess="none")
    path.write_text(path.read_text().title() + "Fruit1" + " 1" * 32)
    state = window.studio.state
    window.commands.open([path])
    state.set_query("fruit1")
    settle()
    assert "Repeats" in window.banner.text.text()
    assert window.query.table.cells()[:5] == [word for word, _ in w2v.load(path).neighbours("Fruit1", 5)]
    assert [word.lower() for word in window.query.table.cells()[:5]] == [
        word for word, _ in model.neighbours("fruit1", 5, postprocess="none")
    ]
    assert not window.studio.state.project.has_unsaved_work
    state.lists.create("mine", ["Fruit1", "Fruit2"])
    for tab in TABS:
        state.set_tab(tab)
        settle()
    assert "one matrix" in window.center_context.no_output_reason.text()
    for name, kind, act in (
        ("out", "GloVe text (*.txt)", window.commands.export),
        ("r", "", window.outputs.handover.save_report),
        ("m", "", window.commands.saving.save),
    ):
        answer_dialogs(tmp_path / name, kind)
        act()
        settle()
    assert not state.message
    assert (tmp_path / "out.txt").read_text().startswith(model.words[0].title())
    np.testing.assert_array_equal(w2v.load(tmp_path / "m.w2vs").space().vectors, model.embedding.input)
    window.studio.files.export(path)
    settle()
    assert "also an input" in state.message


def test_a_saved_model_restores_the_timeline_the_map_and_the_text(labelled, tmp_path, settle):
    state, layouts = labelled.studio.state, labelled.map.layouts
    state.set_view("mean", "abtt")
    state.toggle_pins(["fruit1"])
    layouts.set_projection(components=(2, 3))
    settle()
    layouts.current.points[0] = 9, 9  # which no fresh layout would give
    before, points = state.timeline.checkpoints, layouts.current.points
    state.project.whole_timeline = True
    labelled.studio.files.save_with(tmp_path / "m.w2vs", TextChoice(("taste",)))
    settle()
    (tmp_path / "t.csv").unlink()
    state.set_view("input", "none")
    state.toggle_pins(["fruit1"])
    layouts.set_projection(components=(1, 2))
    labelled.commands.open([tmp_path / "m.w2vs"])
    state.set_query("fruit1")
    settle()
    assert (state.space.view, state.pins, layouts.projection.components) == (("mean", "abtt"), ("fruit1",), (2, 3))
    np.testing.assert_array_equal(labelled.map.canvas.scene.points, points)
    assert len(before) > 5
    for old, new in zip(before, state.timeline.checkpoints, strict=True):
        assert new.progress.epoch == old.progress.epoch
        steps = np.abs(old.embedding.output - old.embedding.output.mean(axis=0)).max(axis=1, keepdims=True) / 127
        assert (np.abs(new.embedding.output - old.embedding.output) <= 0.501 * steps + 1e-7).all()
    assert "Fruit1" in labelled.query.evidence.lines.table.cells()[0]
    labelled.studio.files.save(tmp_path / "m.w2vs")
    settle()
    assert w2v.load(tmp_path / "m.w2vs").has_text
    assert not state.message


def test_copy_as_python_runs(trained):
    trained.commands.copy_run(as_python=True)
    exec(QApplication.clipboard().text(), names := {})
    assert names["model"].settings == trained.studio.state.checkpoint.settings


def test_an_unexpected_error_has_details_and_a_log(window, settle):
    window.studio.jobs.submit("lane", Job(lambda _: window.studio.tasks.helper.call(run(math.sqrt, -1))))
    settle()
    window.banner.copy.click()
    assert "Something went wrong" in window.banner.text.text()
    assert "ValueError: " in QApplication.clipboard().text()
    assert QApplication.clipboard().text() in log_path().read_text()


def test_downloads_come_through_gensim_and_only_when_asked(
    window, model, tmp_path, monkeypatch, answer_dialogs, settle
):
    downloader = gensim("downloader")
    in_its_process = downloader.sys.modules["gensim.downloader"]
    name, served, asked = "glove-wiki-gigaword-50", tmp_path / "served", []
    (served / name).mkdir(parents=True)
    (served / name / "__init__.py").write_text("raise SystemExit('this must never run')")
    model.export(packed := served / name / f"{name}.gz", "word2vec-text")
    entry = {"file_name": packed.name, "parts": 1, "checksum": hashlib.md5(packed.read_bytes()).hexdigest()}
    (served / "list.json").write_text(json.dumps({"corpora": {"text8": entry}, "models": {name: entry}}))

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=served)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        downloader.os.environ["no_proxy"] = "127.0.0.1"
        downloader._load_info.__defaults__ = f"{address}/list.json", "utf-8"
        in_its_process.DOWNLOAD_BASE_URL, in_its_process.BASE_DIR = address, str(tmp_path / "data")
        monkeypatch.setattr(tasks, "WorkerProcess", ThisProcess)
        for wanted, answer in ((name, "No"), ("text8", "Yes"), (name, "Yes")):
            assert bool(asked) == ("Cannot download text8" in window.studio.state.message)
            answer_dialogs(button=getattr(QMessageBox.StandardButton, answer))
            window.commands.download(wanted)
            settle()
        server.shutdown()
    assert window.studio.state.space.vocabulary.words == model.words
    assert gzip.decompress((tmp_path / "data" / name / packed.name).read_bytes()).startswith(b"60 32\n")


def test_the_layout_is_remembered(with_model):
    def side(window):
        return window.findChild(QSplitter, "Sidebar-QFrame")

    side(with_model).setSizes([400, 880])
    with_model.close()
    again = MainWindow(with_model.studio)
    assert side(again).saveState() == side(with_model).saveState()
    with_model.studio.close()
    again.deleteLater()


def test_all_that_takes_the_focus_has_a_name(window):
    def is_named(widget):
        text = widget.text() if isinstance(widget, QAbstractButton) else ""
        return widget.accessibleName() or text or widget.objectName().startswith("qt_") or widget.focusProxy()

    visit_every_panel(window)
    reached = [
        each
        for each in window.findChildren(QWidget)
        if each.focusPolicy() & Qt.FocusPolicy.TabFocus and each.window() is window
    ]
    assert len(reached) > 150
    assert [f"{type(each).__name__} in {type(each.parent()).__name__}" for each in reached if not is_named(each)] == []


def test_the_colours_follow_the_system_while_it_runs(trained, settle, wait):
    def grounds():
        return {
            each.grab().toImage().pixelColor(each.width() - 2, 1).name()
            for each in (trained.map.canvas, trained.curves.loss)
        }

    trained.studio.state.seek_comparison()
    trained.studio.state.set_tab("explore")
    try:
        QApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
        wait(lambda: DARK.border in trained.styleSheet())
        trained.studio.state.seek_comparison()
        assert trained.quality.compare.grab().toImage().pixelColor(2, 2).name() == DARK.surface
        trained.studio.state.set_tab("explore")
        settle()
        assert grounds() == {DARK.surface}
        assert trained.map.canvas.scene.colouring.palette[1] == DARK.categories[0]
        assert trained.curves.loss.line.opts["pen"].color().name() == DARK.accent
    finally:
        theme.apply(Qt.ColorScheme.Light)
    settle()
    assert grounds() == {LIGHT.surface}


@pytest.mark.skipif(sys.platform != "linux", reason="a desktop entry")
def test_the_launcher_starts_this_python(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    entries = dict(line.split("=", 1) for line in launcher.add_launcher().read_text().splitlines()[1:])
    assert shlex.split(entries["Exec"]) == [sys.executable, "-P", "-m", "w2v_studio", "open", "%F"]
    assert entries["Icon"].endswith("app.svg")
    assert not launcher.remove_launcher().exists()


def test_a_panel_that_is_built_late_starts_from_the_state_as_it_is(labelled, settle):
    state = labelled.studio.state
    assert not {"groups", "documents", "quality", "text"} & set(vars(labelled))
    labelled.commands.train()
    settle()
    state.set_query("fruit1")
    state.set_ranking(Ranking(floor=7))
    state.set_cutoff(max_vocab=30)
    visit_every_panel(labelled)
    state.seek_comparison()
    settle()
    assert [side.currentText() for side in labelled.quality.compare.sides] == ["Run 1", "Run 2"]
    assert labelled.quality.stability.box.text() == "fruit1"
    assert labelled.documents.findChild(FloorField).field.number() == 7
    assert labelled.text.frequency.cap.number() == 30
    assert labelled.text.filter.name.currentText() == "taste"


def test_a_tab_keeps_its_page_through_a_change_of_theme_while_presenting(window, wait):
    state = window.studio.state
    state.set_tab("learn")
    state.set_presenting(True)
    try:
        theme.apply(Qt.ColorScheme.Dark)
        wait(lambda: DARK.border in window.styleSheet())
    finally:
        theme.apply(Qt.ColorScheme.Light)
    state.set_presenting(False)
    assert window.learn.steps.isVisible()
