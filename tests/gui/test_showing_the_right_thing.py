"""What is on show belongs to the model, the text and the filter that are named beside it."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

import w2v_studio as w2v
from tests.helpers import read_csv, topic_text
from w2v_studio.corpus.request import Request


def test_by_label_follows_the_filter_above_it(labelled, settle):
    state, panel = labelled.studio.state, labelled.documents
    state.lists.create("mixed", ["fruit1", "metal1"])
    state.set_tab("documents")
    panel.rows.pages.show_page(panel.rows.shares)
    for choice, value in ((panel.filter.name, "half"), (panel.filter.value, "early")):
        choice.choose(value)
        choice.activated.emit(0)
    settle()
    expected = sum(bool({"fruit1", "metal1"} & set(line.split())) for line in topic_text(400).splitlines())
    assert (sum(panel.rows.shares.table.cells(1)), panel.rows.found.count.rows) == (expected, expected)


def test_better_settings_are_not_offered_for_another_text(with_text, write, settle):
    studio, other = with_text.studio, w2v.read_corpus(write("other.txt", topic_text(300)))
    studio.quality.find_better(1)
    studio.state.set_corpus(other)
    settle()
    assert studio.state.quality.search is None
    studio.quality.find_better(1)
    settle()
    assert studio.state.quality.search
    studio.text.read(Request((write("third.txt", topic_text(200)),)))
    settle()
    assert studio.state.quality.search is None


def test_a_comparison_lists_every_word_and_follows_the_keyboard(
    with_model, write, tmp_path, answer_dialogs, qtbot, settle
):
    random = np.random.default_rng(0)
    for name in "ab":
        rows = (f"w{n} {' '.join(map(str, random.normal(size=8)))}" for n in range(1200))
        with_model.studio.files.add_run(write(f"{name}.txt", "\n".join(rows)))
        settle()
    with_model.studio.state.seek_comparison()
    settle()
    view = with_model.quality.compare.changes
    answer_dialogs(tmp_path / "changes.csv")
    with_model.outputs.save_table("changes", view.table.contents())
    qtbot.keyClick(view.table, Qt.Key.Key_Down)
    settle()
    saved = read_csv(tmp_path / "changes.csv")
    assert (len({row["Word"] for row in saved}), all(row["Near in B"] for row in saved)) == (1200, True)
    assert [canvas.scene.marks[0].word for canvas in view.maps] == [saved[1]["Word"]] * 2


def test_axes_that_another_model_lacks_leave_no_map_of_the_last_one(with_model, tmp_path, settle):
    with_model.map.layouts.set_projection(method="axes", axes=("fruit1 - metal1", "river1 - dance1"))
    settle()
    w2v.train(["a b c d", "d c b a"], min_count=1).export(tmp_path / "v.bin")
    with_model.commands.open([tmp_path / "v.bin"])
    settle()
    assert len(with_model.map.canvas.scene.points) == 4
    assert "Showing PCA. “fruit1”" in with_model.map.caption.toolTip()


def test_a_copied_command_names_a_text_that_is_called_like_the_sample(window, write, new_user, settle):
    path = write("State of the Union 2025.txt", topic_text(300))
    window.studio.text.read(Request((path,)), window.commands.train)
    settle()
    window.commands.copy_run(as_python=False)
    assert str(path) in QApplication.clipboard().text()
    assert window.studio.state.project.has_unsaved_work  # which a model of the sample never has


def test_file_dialogs_start_where_the_last_one_ended(with_model, tmp_path, monkeypatch):
    (folder := tmp_path / "reports").mkdir()
    starts = []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(folder / "a.csv"), ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *given: starts.append(given[2:3]) or ([], ""))
    with_model.commands.dialogs.save_path("Save", "a", {".csv": "CSV"})
    with_model.commands.open_files()
    assert starts == [(str(folder),)]


def test_a_name_is_never_given_two_endings(with_model, tmp_path, answer_dialogs, settle):
    with_model.studio.state.set_query("fruit1")
    settle()
    for name in ("near.csv", "near.docx"):
        answer_dialogs(tmp_path / name, button=QMessageBox.StandardButton.Yes)
        with_model.outputs.save_table("near", with_model.query.table.contents())
        settle()
    assert sorted(path.name for path in tmp_path.glob("near*")) == ["near.csv", "near.xlsx"]
    assert (tmp_path / "near.xlsx").read_bytes()[:2] == b"PK"
