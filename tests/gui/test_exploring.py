import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QLabel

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
    expected, scene = words(model.neighbours(query, 20)), with_model.map.canvas.scene
    assert with_model.query.table.cells() == expected
    assert [scene.word(point) for point in range(scene.marked)] == ["fruit2", "fruit1", "metal1", *expected[:10]]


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
    with_model.selector.demean.click()
    settle()
    assert with_model.selector.vectors.currentText() == "Context (output)"
    assert with_model.query.table.cells() == words(model.neighbours("fruit1", 20, vectors="output", postprocess="none"))
    assert with_model.map.layouts.current.space.vectors is with_model.studio.state.checkpoint.embedding.output


@pytest.mark.parametrize(("arch", "center", "context"), [("skipgram", "input", "output"), ("cbow", "output", "input")])
def test_center_against_context(window, topics, tmp_path, settle, arch, center, context):
    model = w2v.train(topics, arch=arch, epochs=2, sample=0)
    model.save(tmp_path / "m.w2vs")
    window.commands.open([tmp_path / "m.w2vs"])
    window.studio.state.set_query("fruit1")
    window.tabs.setCurrentIndex(1)
    settle()
    expected = [model.neighbours("fruit1", 15, vectors=name) for name in (center, context)]
    assert [table.cells() for table in window.center_context.tables] == [
        words(found) for found in (*expected, model.contexts("fruit1", 15))
    ]
    assert window.center_context.matrices[2].text() == f"{center} → {context} matrix"
    assert window.selector.vectors.currentText() == f"{'Center' if center == 'input' else 'Context'} (input)"


def test_the_map_picks_zooms_pans_and_fits(with_model, qtbot, settle):
    canvas = with_model.map.canvas
    home, word = canvas.pixels(), canvas.scene.word(5)
    spot = QPoint(*home[5].round().astype(int).tolist())
    no_button, no_key = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(
        QPointF(*home[5]), QPointF(), QPoint(), QPoint(0, 2400), no_button, no_key, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(canvas, wheel)
    np.testing.assert_allclose(canvas.pixels()[5], home[5], atol=0.01)
    assert np.ptp(canvas.pixels()) > 10 * np.ptp(home)

    qtbot.mousePress(canvas, LEFT, pos=QPoint(50, 50))
    qtbot.mouseMove(canvas, QPoint(60, 70))
    qtbot.mouseRelease(canvas, LEFT, pos=QPoint(60, 70))
    np.testing.assert_allclose(canvas.pixels()[5], home[5] + (10, 20), atol=0.01)
    assert with_model.studio.state.query == ""

    qtbot.mouseClick(canvas, LEFT, pos=spot + QPoint(10, 20))
    assert with_model.studio.state.query == word
    canvas.fit()
    settle()
    np.testing.assert_allclose(canvas.pixels()[0], home[5], atol=0.01)


def test_the_map_glides_from_where_it_stands(with_model, wait, settle):
    canvas, layouts = with_model.map.canvas, with_model.map.layouts
    before, at_change = canvas.positions.copy(), []
    layouts.changed.connect(lambda: at_change.append((canvas.positions.copy(), canvas.is_gliding)))
    with_model.studio.state.set_view("concat", "none")
    settle()
    np.testing.assert_array_equal(at_change[0][0], before)
    assert at_change[0][1]
    assert not np.allclose(canvas.positions, before, atol=1e-3)
    np.testing.assert_allclose(canvas.positions, layouts.current.points, atol=1e-6)


def test_umap_takes_over_from_pca_and_keeps_topics_together(with_model, model, settle):
    layouts = with_model.map.layouts
    layouts.set_method("umap")
    assert layouts.is_warming
    settle(400)
    first = layouts.current
    assert (first.method, with_model.map.caption.text()[:20]) == ("umap", "UMAP of all 60 words")
    nearest = np.linalg.norm(first.points[:, None] - first.points, axis=2).argsort(axis=1)[:, 1]
    assert all(model.words[row][:5] == model.words[other][:5] for row, other in enumerate(nearest))

    with_model.studio.state.set_view("input", "demean")
    settle()
    assert layouts.current is not first
    assert np.linalg.norm(layouts.current.points - first.points, axis=1).mean() < 0.25


def test_no_label_takes_text_for_markup(with_model):
    labels = with_model.findChildren(QLabel)
    assert len(labels) > 20
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
