import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

import w2v_studio as w2v

LEFT = Qt.MouseButton.LeftButton


def words(neighbours):
    return [word for word, _ in neighbours]


def click_first_row(qtbot, table):
    qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(0, 0)).center())


def test_a_typed_analogy_is_answered_and_marked_on_the_map(with_model, model, qtbot, settle):
    query = "fruit1 : fruit2 :: metal1 : ?"
    qtbot.keyClicks(with_model.query.box, query)
    qtbot.keyClick(with_model.query.box, Qt.Key.Key_Return)
    settle()
    expected, scene = words(model.neighbours(query, 50)), with_model.map.canvas.scene
    assert with_model.query.table.cells() == expected
    assert [mark.word for mark in scene.marks] == ["fruit2", "fruit1", "metal1", *expected[:10]]


def test_completion_finishes_the_last_word(with_model, qtbot, wait):
    box = with_model.query.box
    qtbot.keyClicks(box, "fruit1 - Riv")
    popup = box.word_completer.popup()
    wait(lambda: popup.isVisible() and not with_model.studio.jobs.is_busy("completion"))
    first = box.offered.stringList()[0]
    qtbot.keyClick(popup, Qt.Key.Key_Down)
    qtbot.keyClick(popup, Qt.Key.Key_Return)
    assert first.startswith("river")
    assert with_model.studio.state.query == box.text() == f"fruit1 - {first}"


def test_unknown_words_are_explained_and_mended_by_a_click(with_model, qtbot, settle):
    state, panel = with_model.studio.state, with_model.query
    state.set_query("seldom")
    settle()
    assert "seen 3 times, below the minimum count of 5" in panel.note.text()
    state.set_query("metal1 + friut7")
    settle()
    click_first_row(qtbot, panel.spellings)
    assert state.query == "metal1 + fruit7"


def test_the_selector_changes_every_view(with_model, model, qtbot, settle):
    with_model.studio.state.set_query("fruit1")
    qtbot.keyClick(with_model.selector.vectors, Qt.Key.Key_Down)
    qtbot.keyClick(with_model.selector.postprocess, Qt.Key.Key_Up)
    settle()
    assert with_model.selector.vectors.currentText() == "Center (output)"
    assert with_model.query.table.cells() == words(model.neighbours("fruit1", 50, vectors="output", postprocess="none"))
    layout, expected = with_model.map.layouts.current, model.map("pca", vectors="output", postprocess="none")
    np.testing.assert_allclose(np.abs(layout.points * layout.scale), np.abs(expected.points), atol=1e-5)


@pytest.mark.parametrize(("arch", "center", "context"), [("skipgram", "input", "output"), ("cbow", "output", "input")])
def test_center_against_context(window, topics, tmp_path, settle, arch, center, context):
    model = w2v.train(topics, arch=arch, epochs=2, sample=0)
    model.save(tmp_path / "m.w2vs")
    window.commands.open([tmp_path / "m.w2vs"])
    settle()
    window.studio.state.set_query("fruit1")
    window.tabs.setCurrentIndex(3)
    settle()
    expected = [model.neighbours("fruit1", 15, vectors=name) for name in (center, context)]
    assert [table.cells() for table in window.center_context.neighbours.tables] == [
        words(found) for found in (*expected, model.contexts("fruit1", 15))
    ]
    assert window.center_context.neighbours.matrices[2].text() == f"{center} → {context} matrix"
    assert window.selector.vectors.currentText() == f"{'Center' if center == 'input' else 'Context'} (input)"
    for page in (1, 2):
        window.center_context.pages.tabs.setCurrentIndex(page)
        settle()
    assert len(window.center_context.map.canvas.scene.points) == 2 * len(window.center_context.overview.table.cells())


def test_the_floor_the_measure_and_a_gap(with_model, model, qtbot, settle):
    panel, state = with_model.query, with_model.studio.state
    state.set_query("fruit1")
    panel.floor.field.setValue(400)
    qtbot.keyClick(panel.measure, Qt.Key.Key_Down)
    settle()
    assert panel.table.cells() == words(model.neighbours("fruit1", 50, measure="dot", floor=400))
    assert min(panel.table.cells(2)) >= 400 > model.counts[-1]
    state.set_query("river1 ___")
    settle()
    assert panel.table.cells() == words(model.fill("river1 ___", 50, floor=400))


def test_no_label_takes_text_for_markup(with_model):
    labels = with_model.findChildren(QLabel)
    assert len(labels) > 20
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
