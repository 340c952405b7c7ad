from itertools import count
from types import SimpleNamespace

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from w2v_studio.gui.views.map import glide as gliding
from w2v_studio.workflows.maps import ColourBy

LEFT = Qt.MouseButton.LeftButton


def pixels(canvas):
    return canvas.glide.camera_now.pixels(canvas.glide.scene_now.points, canvas.extent)


def topics_of(window, rows):
    return [window.studio.state.space.vocabulary.words[row][:5] for row in rows]


def test_the_map_picks_zooms_pans_and_fits(with_model, qtbot, settle):
    canvas = with_model.map.canvas
    home, word = pixels(canvas), canvas.scene.word(5)
    spot = QPoint(*home[5].round().astype(int).tolist())
    no_button, no_key = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(
        QPointF(*home[5]), QPointF(), QPoint(), QPoint(0, 2400), no_button, no_key, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(canvas, wheel)
    np.testing.assert_allclose(pixels(canvas)[5], home[5], atol=0.01)
    assert np.ptp(pixels(canvas)) > 10 * np.ptp(home)

    qtbot.mousePress(canvas, LEFT, pos=QPoint(50, 50))
    qtbot.mouseMove(canvas, QPoint(60, 70))
    qtbot.mouseRelease(canvas, LEFT, pos=QPoint(60, 70))
    np.testing.assert_allclose(pixels(canvas)[5], home[5] + (10, 20), atol=0.01)
    assert with_model.studio.state.query == ""

    qtbot.mouseClick(canvas, LEFT, pos=spot + QPoint(10, 20))
    assert with_model.studio.state.query == word
    canvas.fit()
    settle()
    np.testing.assert_allclose(pixels(canvas), home, atol=0.01)


def test_the_map_glides_from_where_it_stands(with_model, settle, monkeypatch):
    monkeypatch.setattr(gliding, "time", SimpleNamespace(monotonic=count(step=0.01).__next__))  # a frame a look
    glide, layouts = with_model.map.canvas.glide, with_model.map.layouts
    before, at_change = glide.scene_now.points, []
    layouts.changed.connect(lambda: at_change.append((glide.scene_now.points, glide.is_under_way)))
    with_model.studio.state.set_view("concat", "none")
    settle()
    assert at_change[0][1]
    assert np.abs(at_change[0][0] - before).max() < np.abs(layouts.current.points - before).max() / 2
    np.testing.assert_array_equal(glide.scene_now.points, layouts.current.points)


def test_lasso_isolate_back_and_forward(with_model, model, qtbot, settle):
    panel, state = with_model.map, with_model.studio.state
    fruit = pixels(panel.canvas)[[word.startswith("fruit") for word in model.words]]
    (left, top), (right, bottom) = (fruit.min(axis=0) - 6).astype(int), (fruit.max(axis=0) + 6).astype(int)
    panel.lasso.click()
    qtbot.mousePress(panel.canvas, LEFT, pos=QPoint(left, top))
    for corner in ((right, top), (right, bottom), (left, bottom)):
        qtbot.mouseMove(panel.canvas, QPoint(*corner))
    qtbot.mouseRelease(panel.canvas, LEFT, pos=QPoint(left, bottom))
    assert topics_of(with_model, state.place.picked) == ["fruit"] * 15
    assert (panel.canvas.scene.emphasis.sum(), len(panel.canvas.scene.points)) == (15, 60)

    panel.picked.isolate.click()
    settle()
    assert topics_of(with_model, panel.layouts.current.rows) == ["fruit"] * 15
    for button, shown in ((panel.back, 60), (panel.forward, 15), (panel.picked.show_all, 60)):
        button.click()
        settle()
        assert len(panel.canvas.scene.points) == shown


def test_words_are_picked_by_search_and_by_the_legend_and_become_a_list(with_model, qtbot, settle):
    panel, state = with_model.map, with_model.studio.state
    panel.finder.as_pattern.setChecked(True)
    qtbot.keyClicks(panel.finder, "^(metal|river)1$\r")
    settle()
    assert sorted(topics_of(with_model, state.place.picked)) == ["metal", "river"]

    qtbot.mouseClick(panel.canvas, LEFT, pos=QPoint(40, 40))
    first = panel.canvas.scene.colouring.names[0][:5]
    assert (topics_of(with_model, state.place.picked), panel.finder.text()) == ([first] * 15, "")
    panel.picked.make_list.click()
    assert (state.tab, len(state.lists.current.words)) == ("documents", 15)


def test_colours_follow_the_choice(with_model, model, settle):
    state, panel = with_model.studio.state, with_model.map
    state.lists.create("mine", ["fruit1", "dance2"])
    state.set_query("metal1")
    codes = {}
    for kind in ("lists", "similarity", "frequency"):
        panel.colourings.choose(ColourBy(kind))
        settle()
        codes[kind] = panel.canvas.scene.colouring.codes
    assert {model.words[row] for row in np.flatnonzero(codes["lists"])} == {"fruit1", "dance2"}
    assert set(topics_of(with_model, np.argsort(codes["similarity"])[-15:])) == {"metal"}
    assert codes["frequency"].tolist() == sorted(codes["frequency"], reverse=True) != sorted(codes["frequency"])


def test_query_axes_are_typed_and_a_bad_one_is_explained(with_model, qtbot, settle):
    panel = with_model.map
    panel.layouts.set_projection(method="axes")
    for box, text in zip(panel.settings.axes, ("fruit1 - metal1\r", "absent\r"), strict=True):
        qtbot.keyClicks(box, text)
    settle()
    assert "“absent” is not in the vocabulary" in panel.caption.text()
    panel.settings.axes[1].clear()
    qtbot.keyClicks(panel.settings.axes[1], "river1\r")
    settle()
    assert panel.canvas.scene.titles == ("fruit1 - metal1", "river1")


def test_umap_takes_over_from_pca_and_keeps_topics_together(with_model, model, settle):
    layouts = with_model.map.layouts
    layouts.set_projection(method="umap")
    assert layouts.is_warming
    settle(400)
    first = layouts.current
    assert (first.method, with_model.map.caption.text()[:20]) == ("umap", "UMAP of all 60 words")
    nearest = np.linalg.norm(first.points[:, None] - first.points, axis=2).argsort(axis=1)[:, 1]
    assert topics_of(with_model, nearest) == topics_of(with_model, range(60))

    layouts.set_projection(min_dist=1.0)
    settle()
    gaps = (
        np.sort(np.linalg.norm(e.points[:, None] - e.points, axis=2))[:, 1].mean() for e in (first, layouts.current)
    )
    assert next(gaps) < next(gaps)

    layouts.set_projection(min_dist=0.1, dimensions=3)
    settle(400)
    points = layouts.current.points
    assert (layouts.current.method, points.shape) == ("umap", (60, 3))
    nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort(axis=1)[:, 1]
    assert topics_of(with_model, nearest) == topics_of(with_model, range(60))


def test_a_dead_layout_process_restarts(with_model, wait, settle):
    process, layouts = with_model.studio.tasks.layouts, with_model.map.layouts
    layouts.set_projection(method="umap")
    wait(lambda: layouts.is_warming and process._child and process._calling.locked())
    process._child.kill()
    settle(400)
    assert layouts.current.method == "umap"
    assert not with_model.studio.state.message


def test_the_timeline_scrubs_plays_and_leaves_trails(trained, wait, settle):
    state, bar, canvas = trained.studio.state, trained.curves.timeline, trained.map.canvas
    state.set_query("fruit1")
    state.toggle_pins(["fruit1", "fruit2", "metal1"])
    settle()
    last, checkpoints = canvas.scene.points, state.timeline.checkpoints
    assert [len(trail) for trail in canvas.scene.trails] == [len(checkpoints)] * 3
    alike, unlike = (line.getData()[1] for line in trained.curves.pinned.chart.getPlotItem().items[1:])
    assert abs(alike[0]) < 0.4 < alike[-1] > 0 > unlike[-1]

    bar.slider.setValue(0)
    settle()
    assert state.selection.space.embedding is checkpoints[0].embedding
    assert trained.curves.time_cursor.value() == 0
    assert not np.allclose(canvas.scene.points, last, atol=0.1)

    bar.slider.setValue(len(checkpoints) - 3)
    bar.play.click()
    wait(lambda: state.shown is state.checkpoint)
    np.testing.assert_array_equal(canvas.scene.points, last)


def test_a_map_in_3d_follows_training_with_trails_and_arrows_and_is_saved_with_the_project(
    with_text, settle, qtbot, tmp_path
):
    window, state, canvas = with_text, with_text.studio.state, with_text.map.canvas
    window.map.deep.click()
    window.sidebar.train.click()
    settle()
    state.toggle_pins(["river1"])
    state.set_query("fruit1 - fruit2 + metal1")
    settle()
    scene = canvas.scene
    assert scene.trails[0].shape == (len(state.timeline.checkpoints), 3)
    answer = state.selection.answer.neighbours[0].word
    assert [(scene.marks[a].word, scene.marks[b].word) for a, b in scene.arrows] == [
        ("fruit2", "fruit1"),
        ("metal1", answer),
    ]
    pin = canvas.view.camera.pixels(scene.marked_points[-1], canvas.extent)
    assert canvas.word_at(QPointF(*pin))[0] in {mark.word for mark in scene.marks}
    window.studio.files.save(tmp_path / "deep.w2vs")
    settle()
    window.map.deep.click()
    window.commands.open([tmp_path / "deep.w2vs"])
    settle()
    np.testing.assert_array_equal(canvas.scene.points, scene.points)
