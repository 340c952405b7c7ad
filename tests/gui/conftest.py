import gc

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QMessageBox

from tests.helpers import child_processes, topic_text
from w2v_studio.corpus.request import Request
from w2v_studio.gui.controllers.handover_dialogs import HandOverDialog
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.shell.window import MainWindow
from w2v_studio.gui.startup.application import prepare_application


@pytest.fixture(scope="session")
def application(qapp):
    qapp.setOrganizationName("w2v-studio-tests")
    return prepare_application()


@pytest.fixture
def studio(application, tmp_path):
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    gc.disable()  # as in the application: Qt objects are collected on this thread only
    studio = Studio()
    yield studio
    studio.close()
    gc.collect()
    gc.enable()
    assert not child_processes()


@pytest.fixture
def window(studio, qtbot):
    window = MainWindow(studio)
    window.map.layouts.set_projection(method="pca")
    window.resize(1280, 720)
    window.show()
    qtbot.waitExposed(window)
    yield window
    studio.close()
    window.hide()
    window.deleteLater()


@pytest.fixture
def wait(qtbot):
    return lambda condition, seconds=120: qtbot.waitUntil(lambda: bool(condition()), timeout=seconds * 1000)


@pytest.fixture
def settle(studio, window, wait):
    return lambda seconds=120: wait(
        lambda: not studio.jobs.is_busy() and not window.map.canvas.glide.is_under_way, seconds
    )


@pytest.fixture
def with_text(window, topics_path, settle):
    window.studio.text.read(Request((topics_path,)))
    settle()
    window.studio.state.set_tab("explore")
    return window


@pytest.fixture
def trained(with_text, settle):
    with_text.sidebar.train.click()
    settle()
    return with_text


@pytest.fixture
def answer_dialogs(monkeypatch):
    def answer(path="", chosen_filter="", button=QMessageBox.StandardButton.Cancel):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), chosen_filter))
        monkeypatch.setattr(QMessageBox, "exec", lambda _: button)
        monkeypatch.setattr(HandOverDialog, "exec", lambda _: True)

    return answer


@pytest.fixture
def with_model(window, model_path, settle):
    window.commands.open([model_path])
    settle()
    return window


@pytest.fixture
def labelled(window, write, settle):
    """Trained on a table whose fruit rows are sweet, and whose others are plain."""
    lines = topic_text(800).splitlines()
    rows = [
        f"r{n},{'sweet' if 'fruit' in line else 'plain'},{'early' if n < 400 else 'late'},{line.title()} 没收到"
        for n, line in enumerate(lines)
    ]
    window.studio.text.read(Request((write("t.csv", "\n".join(["id,taste,half,text", *rows])),)), window.commands.train)
    settle()
    return window
