import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

import w2v_studio as w2v
from w2v_studio.training.settings import RequestedSettings
from w2v_studio.workflows.maps import ColourBy

LEFT = Qt.MouseButton.LeftButton


def show(window, page):
    window.studio.state.set_tab("quality")
    window.quality.pages.show_page(page)


def click(qtbot, table, row, column):
    qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(row, column)).center())


def test_automatic_settings_are_shown_with_reasons_and_can_be_overridden(with_text, qtbot):
    panel, state = with_text.sidebar.settings, with_text.studio.state
    assert (panel.fields["dim"].text(), panel.choices["blend"].currentText()) == ("Auto (32)", "Auto (Yes)")
    assert re.search(r"about \d s|under a second", with_text.sidebar.train.text())
    qtbot.keyClick(panel.fields["dim"], Qt.Key.Key_Up)
    panel.fields["sample"].setValue(0)
    state.seek_settings()
    assert state.settings == RequestedSettings(dim=48, sample=0)
    assert [reason == "Your choice." for reason in with_text.quality.tuning.why.cells(2)] == [True, False] * 2 + [
        False
    ] * 2
    assert panel.choices["blend"].currentText() == "Auto (No)"
    panel.reset.click()
    assert state.settings == RequestedSettings()


def test_a_finding_is_announced_and_its_button_cures_it(with_text, settle):
    state, diagnosis = with_text.studio.state, with_text.diagnosis
    state.set_settings(RequestedSettings(negative=50))
    with_text.sidebar.train.click()
    settle()
    names = [finding.name for finding in diagnosis.findings]
    assert with_text.tabs.tabText(4) == f"Quality ({len(names)})"
    with_text.quality.findings.buttons[names.index("negatives")].click()
    settle()
    assert state.checkpoint.settings.negative == 5
    assert "negatives" not in [finding.name for finding in diagnosis.findings]


def test_checks_are_scored_plotted_explained_and_saved(trained, qtbot, tmp_path, settle):
    view, state = trained.quality.scores, trained.studio.state
    show(trained, view)
    qtbot.keyClicks(view.entry, ", ".join(f"fruit{number}" for number in range(9)) + ", metal1\r")
    settle()
    assert (view.table.cells()[0], view.table.cells(3)[0].split()[0]) == ("Your checks", "90.0%")
    click(qtbot, view.table, 1, 3)
    settle()
    assert [text.split()[0] for text in view.misses.cells()] == ["metal1"]

    state.set_tab("explore")
    settle()
    epochs, values = trained.curves.scores.chart.getPlotItem().items[-1].getData()
    assert (len(epochs), values[-1]) == (len(state.timeline.checkpoints), 0.9)
    trained.studio.files.save(tmp_path / "m.w2vs")
    settle()
    assert tuple(w2v.load(tmp_path / "m.w2vs").checks) == state.project.checks
    view.remove.click()
    assert (state.project.checks, trained.studio.state.project.has_unsaved_work) == ((), True)


def test_stability_shows_in_the_table_the_list_the_map_and_the_report(trained, tmp_path, answer_dialogs, settle):
    state = trained.studio.state
    state.set_query("fruit1")
    trained.map.colourings.choose(ColourBy("stability"))
    settle()
    trained.query.test.click()
    settle()
    assert [cell[:6] for cell in trained.query.table.cells(4)[:14]] == ["5 of 5"] * 14
    assert trained.map.canvas.scene.colouring.codes.min() == 25
    state.lists.create("some", ["fruit1", "fruit2"])
    state.set_tab("documents")
    answer_dialogs(tmp_path / "report")
    trained.outputs.handover.save_report()
    settle()
    assert [cell[:6] for cell in trained.documents.editor.members.cells(4)] == ["5 of 5"] * 2
    assert "in 5 of 5 runs" in (tmp_path / "report.html").read_text(encoding="utf-8")

    trained.sidebar.train.click()
    settle()
    assert not state.selection.agreements


def test_the_control_and_the_search(trained, settle):
    state, panel = trained.studio.state, trained.quality
    state.set_query("fruit1")
    show(trained, panel.control)
    panel.control.start.click()
    settle()
    real, shuffled, counted = (
        {word[:5] for word in table.cells()[:14]}
        for table in (panel.control.real, panel.control.shuffled, panel.control.counted)
    )
    assert real == counted == {"fruit"} != shuffled

    show(trained, panel.tuning)
    panel.tuning.start.click()
    assert not panel.tuning.start.isEnabled()
    settle()
    best = state.quality.search.trials[0].settings
    panel.tuning.use.click()
    settle()
    assert state.checkpoint.settings == best


def test_a_further_run_can_be_cancelled(trained, wait, settle):
    state = trained.studio.state
    state.set_settings(RequestedSettings(epochs=100_000))
    trained.studio.quality.find_better(1e6)
    wait(lambda: any(job.fraction is not None for job in trained.studio.jobs.shown.values()))
    trained.status.job.cancel.click()
    settle()
    assert (state.quality.search, state.message) == (None, "")


def test_runs_are_kept_named_cloned_compared_and_deleted(trained, model, qtbot, tmp_path, answer_dialogs, settle):
    state, panel = trained.studio.state, trained.quality.compare
    state.set_settings(RequestedSettings(window=7))
    trained.sidebar.train.click()
    state.seek_comparison()
    settle()
    assert panel.measures.settings.cells() == ["Window", "Blend"]
    assert "Only A is a blend" in panel.verdict.text()
    panel.unblended.click()
    settle()
    assert "only settings differ: Window." in panel.verdict.text()
    assert len(panel.changes.table.cells()) == 60
    first, second = panel.changes.maps
    qtbot.keyClick(first, Qt.Key.Key_Plus)
    assert first.glide.camera == second.glide.camera

    panel.runs.table.selectRow(0)
    qtbot.keyClicks(panel.runs.name, " narrow\r")
    panel.runs.clone.click()
    assert (panel.sides[0].currentText(), state.settings.window) == ("Run 1 narrow", 3)
    answer_dialogs(button=QMessageBox.StandardButton.No)
    assert not trained.close()

    model.export(tmp_path / "v.txt")
    trained.studio.files.add_run(tmp_path / "v.txt")
    settle()
    assert (panel.sides[1].currentText(), len(panel.changes.table.cells())) == ("v.txt", 60)
    panel.runs.delete.click()
    settle()
    assert [run.name for run in state.runs.all] == ["Run 1 narrow", "Run 2"]


def test_a_corpus_is_split_by_a_label(labelled, settle):
    panel = labelled.quality.compare
    chooser = labelled.groups.split.chooser
    chooser.name.choose("half")
    chooser.name.activated.emit(0)
    chooser.start.click()
    settle()
    labelled.studio.state.seek_comparison()
    settle()
    assert [side.currentText() for side in panel.sides] == ["half early", "half late"]
    assert "random split" in panel.note.text()
