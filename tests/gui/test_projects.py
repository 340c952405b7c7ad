"""Saving, reopening and replacing the window's project."""

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

import w2v_studio as w2v
from tests.helpers import documents, survey_text, topic_text
from w2v_studio.corpus.options import ReadOptions
from w2v_studio.corpus.request import Request
from w2v_studio.embedding.neighbours import Ranking
from w2v_studio.gui.controllers.contents_dialog import ContentsDialog
from w2v_studio.text.rule import TokenRule
from w2v_studio.workflows.maps import ColourBy

Button = QMessageBox.StandardButton


@pytest.fixture
def questions(monkeypatch):
    """Record each question, and give the `answers` in turn. Past them, the answer is Cancel."""

    class Questions(list):
        answers = ()

    def answer(box):
        asked.append(box.text())
        return asked.answers[len(asked) - 1] if len(asked) <= len(asked.answers) else Button.Cancel

    asked = Questions()
    monkeypatch.setattr(QMessageBox, "exec", answer)
    return asked


@pytest.fixture
def save_as(monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "m.w2vs"), ""))
    return tmp_path / "m.w2vs"


@pytest.fixture
def surveyed(window, survey, settle):
    options = ReadOptions(TokenRule(stop_words=("the",)), where=(("stars", ("2..5",)),), phrases=True)
    window.studio.text.read(Request((survey,), options), window.commands.train)
    settle()
    return window


def test_tomorrow_is_as_today(surveyed, save_as, model_path, settle):
    window, state = surveyed, surveyed.studio.state

    def on_show():
        shown = {}
        for show in (state.seek_comparison, lambda: state.set_tab("documents")):
            show()
            settle()
        shown["rows"] = (
            window.documents.rows.lines.summary.text(),
            window.documents.filter.where,
            window.documents.editor.members.cells(1),
        )
        shown["compared"] = window.quality.compare.note.text(), window.quality.compare.changes.table.cells(1)
        shown["runs"] = [run.name for run in state.runs.all if run.is_kept], [run.name for run in state.runs.compared]
        shown["view"] = state.query, state.pins, state.vectors, state.ranking, state.colour_by
        shown["text"] = documents(state.own_text), state.corpus.request.options, state.cutoff
        return shown | {"work": (state.lists.all, state.lists.index, state.project.checks)}

    state.runs.rename(state.runs.all[0], "first try")
    state.set_cutoff(min_count=3)
    window.commands.train()
    settle()
    state.lists.create("metal", ["metal1"])
    state.lists.create("fruit", ["fruit1", "fruit2", "only*"])
    window.studio.quality.add_check("fruit1, fruit2", lambda: None)
    window.documents.filter.name.choose("shop")
    window.documents.filter.name.activated.emit(0)
    window.documents.filter.value.choose("north")
    window.documents.filter.value.activated.emit(0)
    state.set_query("river1 - dance2")
    state.toggle_pins(["metal3"])
    state.set_view("mean", "none")
    state.set_ranking(Ranking("cosmul", 2))
    state.set_colour(ColourBy("label", "shop", "south"))
    settle()
    today = on_show()
    window.commands.saving.save()
    settle()

    window.commands.open([model_path])
    settle()
    assert (state.lists.all, state.project.checks, state.pins) == ((), (), ())
    window.commands.open([save_as])
    settle()
    assert state.tab == "documents"
    assert on_show() == today
    assert today["rows"][1] == [("shop", ["north"])]
    assert not state.project.has_unsaved_work


def test_a_moved_text_is_asked_for(surveyed, survey, save_as, tmp_path, monkeypatch, settle):
    state, expected = surveyed.studio.state, documents(surveyed.studio.state.corpus)
    surveyed.commands.saving.save()
    settle()
    (tmp_path / "elsewhere").mkdir()
    moved = survey.rename(tmp_path / "elsewhere/moved.csv")
    surveyed.commands.open([save_as])
    settle()
    assert (state.corpus, "survey.csv" in surveyed.banner.text.text()) == (None, True)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(moved)], ""))
    surveyed.banner.offers[0].click()
    settle()
    assert (documents(state.own_text), state.message) == (expected, "")


def test_a_changed_text_is_offered_and_the_change_is_told(surveyed, survey, save_as, settle):
    surveyed.commands.saving.save()
    settle()
    survey.write_text(survey_text(500))
    surveyed.commands.open([save_as])
    settle()
    assert "has changed" in surveyed.banner.text.text()
    surveyed.banner.offers[0].click()
    settle()
    assert "400 rows, where it had 320" in surveyed.banner.text.text()


def test_exploring_other_vectors_does_not_hide_that_a_model_is_unsaved(trained, model, tmp_path, questions, settle):
    state, own = trained.studio.state, trained.studio.state.checkpoint
    model.export(tmp_path / "v.bin")
    trained.studio.files.add_run(tmp_path / "v.bin")
    settle()
    state.explore(state.runs.all[-1])
    settle()
    assert not trained.close()
    assert (questions, state.project.model) == (["Save your work on topics.txt first?"], own)


def test_earlier_runs_are_asked_about(trained, save_as, questions, settle):
    for _ in range(2):
        trained.commands.train()
        settle()
    questions.answers = Button.Save, Button.Yes
    trained.close()
    settle()
    assert ("Keep the 2 earlier runs" in questions[1], trained.may_close) == (True, True)
    assert list(w2v.load(save_as).runs) == ["Run 1", "Run 2"]


def test_pasted_text_is_saved_inside_every_time(window, save_as, settle):
    state, data = window.studio.state, QMimeData()
    data.setText(topic_text(300))
    window.commands.take(data)
    window.studio.text.read(state.draft, window.commands.train)
    settle()
    window.commands.saving.save()
    settle()
    assert "The file holds the text" in window.banner.text.text()
    for reopens in (False, True):
        if reopens:
            window.commands.open([save_as])
            settle()
        state.lists.add([f"word{reopens}"])
        window.commands.saving.save()
        settle()
        assert w2v.load(save_as).read_text().document_count == 300


def test_a_text_of_the_same_name_is_not_saved_with_the_model(window, write, save_as, monkeypatch, settle):
    first, second = write("2023/reviews.csv", survey_text()), write("2024/reviews.csv", survey_text(start=400))
    window.studio.text.read(Request((first,)), window.commands.train)
    settle()
    window.studio.text.read(Request((second,)))
    settle()
    monkeypatch.setattr(ContentsDialog, "exec", lambda _: True)
    window.commands.saving.save_with_text()
    settle()
    assert (b"only399" in save_as.read_bytes(), b"only400" in save_as.read_bytes()) == (True, False)


def test_the_user_sees_and_chooses_the_columns(surveyed, save_as, monkeypatch, settle):
    offered = {}

    def choose(dialog):
        for item in map(dialog.columns.item, range(dialog.columns.count())):
            offered[item.text().split()[0]] = item.checkState() == Qt.CheckState.Checked
            if item.text().startswith("day"):
                item.setCheckState(Qt.CheckState.Unchecked)
        return True

    monkeypatch.setattr(ContentsDialog, "exec", choose)
    surveyed.commands.saving.save_with_text()
    settle()
    assert offered == {"id": False, "shop": True, "stars": True, "day": True, "contact": False}
    assert w2v.load(save_as).project.file.text.columns == ("shop", "stars")


def test_a_file_that_another_program_changed_is_asked_about(surveyed, save_as, questions, settle):
    surveyed.commands.saving.save()
    settle()
    theirs = w2v.load(save_as)
    theirs.word_lists["theirs"] = ["fruit1"]
    theirs.save(save_as)
    surveyed.commands.saving.save()
    settle()
    assert ("Another program has changed" in questions[0], "theirs" in w2v.load(save_as).word_lists) == (True, True)


def test_lists_and_pins_stay_out_of_an_unrelated_model(surveyed, topics_path, questions, settle):
    state = surveyed.studio.state
    state.lists.create("private", ["fruit1"])
    state.toggle_pins(["fruit2"])
    questions.answers = (Button.Discard,)
    surveyed.studio.text.read(Request((topics_path,)), surveyed.commands.train)
    settle()
    assert (len(questions), state.trained_on, state.lists.all, state.pins) == (1, "topics.txt", (), ())


def test_a_file_is_at_most_three_times_its_matrices_and_still_plays(window, save_as, settle):
    state = window.studio.state
    window.commands.try_sample()
    settle()
    whole, matrices = state.timeline.checkpoints, state.checkpoint.embedding.run_bytes
    window.commands.saving.save()
    settle()
    assert save_as.stat().st_size <= 3 * matrices + state.checkpoint.embedding.blend.nbytes * 2  # and the topic vectors
    saved = w2v.load(save_as).project.timeline.checkpoints
    assert 6 <= len(saved) < len(whole)
    originals = {each.progress.epoch: each for each in whole}
    for checkpoint in saved:
        one, other = (w2v.Model(each).space().vectors for each in (checkpoint, originals[checkpoint.progress.epoch]))
        assert (np.linalg.norm(one - other, axis=1) / np.linalg.norm(other, axis=1)).max() < 0.02


def test_edits_to_a_list_are_undone_with_the_usual_keys(with_model, qtbot, settle):
    state, entry = with_model.studio.state, with_model.documents.editor.entry.entry
    state.set_tab("documents")
    with_model.activateWindow()
    qtbot.waitUntil(lambda: QApplication.activeWindow() is with_model)
    for typed in ("fruit1\r", "fruit2\r"):
        qtbot.keyClicks(entry, typed)
        settle()
    qtbot.keyClick(entry, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert state.lists.current.words == ("fruit1",)
    with_model.documents.redo.click()
    assert state.lists.current.words == ("fruit1", "fruit2")


def test_a_copy_for_others_does_not_become_the_working_file(surveyed, save_as, tmp_path, monkeypatch, settle):
    surveyed.commands.saving.save()
    settle()
    monkeypatch.setattr(ContentsDialog, "exec", lambda _: True)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda _, __, suggested, ___: (suggested, ""))
    surveyed.commands.saving.save_with_text()
    settle()
    assert surveyed.banner.text.text().startswith("m-shared.w2vs: The file holds the text")
    surveyed.studio.state.lists.add(["private"])
    surveyed.commands.saving.save()
    settle()
    own, shared = w2v.load(save_as), w2v.load(tmp_path / "m-shared.w2vs")
    assert (list(own.word_lists), own.has_text, shared.word_lists, shared.has_text) == (["private"], False, {}, True)
    assert not surveyed.banner.isVisible()


def test_each_entry_of_a_list_shows_its_rows(surveyed, settle):
    state = surveyed.studio.state
    state.lists.create("mixed", ["fruit1", "met*", '"battery life"', "battery", "absent"])
    state.set_tab("documents")
    settle()
    expected = [w2v.count_rows(state.corpus, [entry]).rows for entry in state.lists.current.words]
    assert surveyed.documents.editor.members.cells(2) == expected
    assert expected[1:] == [80, 320, 320, 0]
