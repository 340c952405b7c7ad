"""Imported items in the window."""

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

import w2v_studio as w2v
from tests.helpers import clustered, write_items


@pytest.fixture
def files(tmp_path):
    return write_items(tmp_path, np.random.default_rng(0), 300)


@pytest.fixture
def items(window, files, settle):
    window.items.map.method.choose("pca")
    window.commands.open([files[0]])
    settle()
    return window.items


def shown_tabs(window):
    return [window.tabs.tabText(at) for at in range(window.tabs.count()) if window.tabs.isTabVisible(at)]


def test_a_matrix_opens_on_its_map_and_table_and_a_model_gets_its_tabs_back(window, items, model_path, settle):
    assert shown_tabs(window) == ["Items", "Quality", "Learn"]
    assert items.isVisible()
    assert not window.sidebar.isVisible()
    assert (len(items.map.canvas.scene.points), len(items.rows.table.cells())) == (300, 300)
    assert set(items.map.canvas.scene.colouring.names) == {"fruit", "metal", "river", "dance"}
    window.commands.open([model_path])
    settle()
    assert len(shown_tabs(window)) == 7
    assert window.map.isVisible()


def test_search_filter_and_legend_pick_the_same_rows_on_the_map_in_the_table_and_in_the_export(
    items, files, qtbot, settle, answer_dialogs, tmp_path
):
    table, canvas = pd.read_csv(files[1]), items.map.canvas
    qtbot.mouseClick(canvas, Qt.MouseButton.LeftButton, pos=QPoint(30, 40))
    items.filter.column.choose("stars")
    qtbot.keyClicks(items.filter.value, "2..4\r")
    qtbot.keyClicks(items.search, "NO. 1\r")
    settle()
    wanted = (table["kind"] == canvas.scene.colouring.names[0]) & table["stars"].between(2, 4)
    wanted &= table["note"].str.contains("1")
    assert 5 < wanted.sum() < 50
    assert items.rows.table.cells() == table["note"][wanted].tolist()
    assert sorted(items.map.layout_shown.rows[canvas.scene.emphasis]) == np.flatnonzero(wanted).tolist()
    answer_dialogs(tmp_path / "picked.csv")
    items.export.click()
    settle()
    assert pd.read_csv(tmp_path / "picked.csv")[list(table)].equals(table[wanted].reset_index(drop=True))


def test_a_dot_opens_its_row_with_its_neighbours_and_labels_can_be_hidden(items, files, qtbot, settle):
    canvas = items.map.canvas
    items.names.choose("kind")
    items.names.activated.emit(0)
    settle()
    assert {label.word for label in canvas.labels} <= {"fruit", "metal", "river", "dance"} != set()
    items.names.choose("")
    items.names.activated.emit(0)
    settle()
    assert not canvas.labels
    place = canvas.view.pixels[canvas.view.pixels[:, 0].argmax()]
    row = int(items.map.layout_shown.rows[canvas.view.point_near(*place.round())[0]])
    qtbot.mouseClick(canvas, Qt.MouseButton.LeftButton, pos=QPoint(*place.round().astype(int).tolist()))
    settle()
    nearest = w2v.items(w2v.load(files[0])).neighbours(row + 1).to_frame()
    assert items.rows.text.toPlainText().split("\n")[0].endswith(f"no. {row + 1}")
    assert items.rows.neighbours.cells() == nearest["note"].tolist()
    assert [mark.role for mark in canvas.scene.marks] == ["asked"] + ["found"] * 10


def test_the_map_turns_in_3d_and_is_saved_as_a_turning_picture(items, qtbot, settle, answer_dialogs, tmp_path):
    canvas = items.map.canvas
    items.map.deep.click()
    settle()
    before = canvas.glide.camera
    qtbot.mousePress(canvas, Qt.MouseButton.LeftButton, pos=QPoint(300, 300))
    qtbot.mouseMove(canvas, QPoint(380, 300))
    qtbot.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=QPoint(380, 300))
    assert canvas.scene.points.shape == (300, 3)
    assert canvas.glide.camera.yaw > before.yaw
    assert canvas.glide.camera[:3] == before[:3]
    answer_dialogs(tmp_path / "turning.gif")
    items.map.save_wanted.emit()
    settle()
    with Image.open(tmp_path / "turning.gif") as picture:
        assert (picture.n_frames, picture.size) == (48, (1280, 720))


def test_quality_equals_the_apis_compares_and_leads_back_to_the_item(window, files, settle, monkeypatch, tmp_path):
    vectors = np.load(files[0])
    vectors[40] = vectors[7]
    np.save(files[0], vectors)
    np.save(other := tmp_path / "other.npy", vectors[:, :3])
    window.items.map.method.choose("pca")
    window.commands.open([files[1], files[0]])
    settle()
    window.studio.state.set_tab("quality")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(other), ""))
    window.item_quality.compare.click()
    settle()
    panel, model = window.item_quality, w2v.load(files[0])
    assert panel.verdict.text() == w2v.items(model).quality().describe()
    assert panel.comparison.text().endswith(w2v.compare(model, other).describe())
    duplicates = panel.tables[2].table
    duplicates.doubleClicked.emit(duplicates.model().index(0, 1))
    settle()
    assert window.items.isVisible()
    assert window.items.rows.near[:2].tolist() == [40, 7]


def test_a_parquet_file_with_vectors_is_asked_about(window, settle, answer_dialogs, tmp_path):
    vectors, kinds = clustered(np.random.default_rng(0), 50)
    pd.DataFrame({"text": [f"<b>on {kind}</b> and so on" for kind in kinds], "v": list(vectors)}).to_parquet(
        path := tmp_path / "t.parquet"
    )
    window.items.map.method.choose("pca")
    answer_dialogs(button=QMessageBox.StandardButton.No)
    window.commands.open([path])
    settle()
    assert window.studio.state.draft
    answer_dialogs(button=QMessageBox.StandardButton.Yes)
    window.commands.open([path])
    settle()
    window.items.rows.table.selectRow(0)
    settle()
    assert window.items.rows.text.toPlainText() == f"<b>on {kinds[0]}</b> and so on"


def test_presenting_shows_the_items_own_map_and_gives_it_back(window, items, settle):
    window.studio.state.set_presenting(True)
    settle()
    assert window.presenter.isAncestorOf(items.map)
    assert (items.map.isVisible(), window.map.isVisible()) == (True, False)
    window.presenter._keys()["D"]()
    settle()
    assert (items.map.canvas.scene.points.shape, items.map.canvas.scene.colouring.title) == ((300, 3), "kind")
    window.studio.state.set_presenting(False)
    settle()
    assert items.isAncestorOf(items.map)
    assert items.map.colour.isVisible()
