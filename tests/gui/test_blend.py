import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QFileDialog

import w2v_studio as w2v
from w2v_studio.training.settings import RequestedSettings


def test_the_blend_takes_over_and_the_watched_run_stays(trained, settle):
    state, layouts, selector = trained.studio.state, trained.map.layouts, trained.selector.vectors
    assert (state.space.choice, selector.currentText()) == ("blend", "Blend")
    assert "and blended" in trained.status.text.text()
    assert len(state.runs.all) == 1
    last, earlier = state.checkpoint, state.timeline.checkpoints[-2]
    assert {last, earlier} <= set(layouts.of_checkpoints)  # the earlier maps were not thrown away

    state.show_checkpoint(earlier)
    assert (state.space.choice, selector.currentText()) == ("input", "Context (input)")
    state.show_checkpoint(last)
    assert state.space.choice == "blend"
    selector.choose("input")
    selector.activated.emit(selector.currentIndex())
    settle()
    assert state.space.choice == "input"


def test_topic_vectors_are_a_click_away_and_survive_the_timeline(trained, settle):
    state, likeness = trained.studio.state, trained.query.likeness
    state.set_query("fruit1")
    likeness.setCurrentIndex(1)
    settle()
    assert trained.query.table.cells()[:10] == list(
        dict(w2v.Model(state.checkpoint).neighbours("fruit1", vectors="topic"))
    )
    state.show_checkpoint(state.timeline.checkpoints[1])
    settle()
    assert (state.space.choice, likeness.currentIndex()) == ("input", 0)
    state.show_checkpoint(state.checkpoint)
    assert (state.space.choice, likeness.currentIndex()) == ("topic", 1)
    assert not state.message


def test_a_guessed_word_is_marked_and_every_page_copes_with_it(with_text, settle):
    state, query = with_text.studio.state, with_text.query
    state.set_settings(RequestedSettings(subwords=True, epochs=5))
    with_text.sidebar.train.click()
    settle()
    state.set_query("seldom")
    settle()
    assert "not in the vocabulary" not in query.caveat.text()
    state.set_query("fruit77")
    settle()
    assert "guessed from the spelling: fruit77" in query.caveat.text()
    assert all(word.startswith("fruit") for word in query.table.cells()[:10])
    assert not query.pin.isEnabled()
    assert not state.view_to_save(*with_text.studio.files.shown_map()).query  # it may be a name or a number
    for index in range(query.evidence.tabs.count()):
        query.evidence.tabs.setCurrentIndex(index)
        settle()
    assert "fruit7" in query.evidence.forms.table.cells()
    with_text.studio.quality.test_stability()
    for tab in ("center and context", "quality", "explore"):
        state.set_tab(tab)
        settle()
    assert state.selection.agreements
    assert not state.message


def test_a_model_that_learned_nothing_says_so_in_the_main_view(window, model_path, tmp_path, settle):
    vectors = np.random.default_rng(0).normal(size=(500, 20))
    np.savez(tmp_path / "v.npz", words=[f"w{n}" for n in range(500)], vectors=vectors)
    window.commands.open([tmp_path / "v.npz"])
    settle()
    assert (window.studio.state.tab, window.warning.isVisible()) == ("explore", True)
    assert window.warning.text.text().startswith("It has learned nothing")
    window.warning.more.click()
    window.quality.findings.buttons[0].click()
    assert window.quality.scores.isVisible()
    window.commands.open([model_path])
    settle()
    assert not window.warning.isVisible()


def test_general_knowledge_is_marked_and_can_be_turned_off(
    window, speeches_model, write, tmp_path, monkeypatch, settle
):
    state, model = window.studio.state, w2v.Model(speeches_model.checkpoint)
    model.word_lists["care"] = ["doctors"]
    model.save(tmp_path / "m.w2vs")
    window.commands.open([tmp_path / "m.w2vs"])
    settle()
    state.set_tab("documents")
    settle()
    table, panel = window.documents.editor.suggestions.table, window.documents.navigator.knowledge

    def marked():
        return [word for word in table.cells() if getattr(word, "remark", "") == "general"]

    assert (panel.is_on.isChecked(), panel.source.text()) == (True, "General English")
    assert table.cells() == list(dict(model.suggest(["doctors"], 40)))
    assert marked()
    panel.is_on.click()
    settle()
    assert not marked()
    assert state.project.has_unsaved_work

    model.export(tmp_path / "own.vec", vectors="output")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "own.vec"), ""))
    panel.add_file.click()
    settle()
    assert (panel.is_on.isChecked(), panel.source.text()) == (True, "own.vec")
    panel.remove_file.click()
    settle()
    assert panel.source.text() == "General English"


def test_scrolling_over_a_choice_leaves_it_as_it_is(with_text):
    choice = with_text.sidebar.settings.choices["arch"]
    keys, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(
        QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, keys, phase, False
    )
    QApplication.sendEvent(choice, wheel)
    assert choice.chosen() == with_text.studio.state.settings.arch == "cbow"
