"""The Documents tab, as a user works it."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QInputDialog

import w2v_studio as w2v
from tests.answers import ODD_ANSWERS, answers, as_table
from tests.helpers import read_csv
from w2v_studio.corpus.options import ReadOptions
from w2v_studio.corpus.request import Request
from w2v_studio.figures.shapes import Text
from w2v_studio.gui.tabs.documents.subjects import AllThemes, OneTheme, OpenList
from w2v_studio.training.settings import RequestedSettings
from w2v_studio.workflows import recovery


@pytest.fixture
def panel(new_user, window, write, settle):
    path = write("answers.csv", as_table([*answers(400), *ODD_ANSWERS]))
    window.studio.state.set_settings(RequestedSettings(epochs=3))
    window.studio.text.read(Request((path,), ReadOptions(text_columns=("answer",))), window.commands.train)
    settle()
    window.studio.state.set_tab("documents")
    settle()
    return window.documents


def counts(panel):
    table = panel.navigator.themes
    return dict(zip(table.cells()[1:], table.cells(1)[1:], strict=True))


def open_theme_of(panel, record, settle):
    themed = panel.window().studio.themes.themed
    panel.navigator.themes.selectRow(
        panel.navigator.themes.cells().index(themed.name_of(themed.main_of_rows()[record]))
    )
    settle()
    assert isinstance(panel.subject, OneTheme)


def choose(button, title):
    button.menu().aboutToShow.emit()
    next(action for action in button.menu().actions() if action.text().startswith(title)).trigger()


def test_themes_come_unasked_and_follow_the_filter(panel, qtbot, settle):
    assert (len(counts(panel)), sum(counts(panel).values())) == (5, 404)
    assert panel.overview.cards.isVisible()
    assert not panel.undo.isEnabled()
    panel.filter.name.choose("shop")
    panel.filter.name.activated.emit(0)
    qtbot.keyClick(panel.filter.value, Qt.Key.Key_Down)
    settle()
    assert sum(counts(panel).values()) == 134


def test_a_theme_is_renamed_merged_split_and_deleted_with_undo(panel, qtbot, settle):
    first = counts(panel)
    open_theme_of(panel, 0, settle)
    panel.card.name.selectAll()
    qtbot.keyClicks(panel.card.name, "<b>Post & mail\r")
    settle()
    other = next(name for name in counts(panel) if name in first)
    choose(panel.card.merge, other)
    settle()
    assert counts(panel)["<b>Post & mail"] >= 200
    panel.card.split.click()
    settle()
    assert sorted(counts(panel).values()) == sorted(first.values())
    panel.card.delete.click()
    settle()
    assert (len(counts(panel)), panel.subject) == (4, AllThemes())
    for _ in range(4):
        panel.undo.click()
    settle()
    assert counts(panel) == first


def test_a_typed_name_is_kept_when_another_theme_is_opened(panel, qtbot, settle):
    open_theme_of(panel, 0, settle)
    panel.card.name.selectAll()
    qtbot.keyClicks(panel.card.name, "Post")
    open_theme_of(panel, 1, settle)
    themed = panel.window().studio.themes.themed
    assert themed.name_of(themed.main_of_rows()[0]) == "Post" != panel.card.name.text()


def test_quick_verdicts_all_count(panel, qtbot, settle):
    open_theme_of(panel, 0, settle)
    table = panel.rows.lines.table
    judged = [line.record for line in table.lines[:3]]
    for number in range(3):
        qtbot.mouseClick(
            table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(table.model().index(number, 2)).center()
        )
    settle()
    assert not set(judged) & set(panel.rows.found.records)
    panel.rows.pages.show_page(panel.rows.borderline)
    settle()
    table = panel.rows.borderline.table
    record = table.lines[0].record
    table.selectRow(0)
    qtbot.keyClick(table, Qt.Key.Key_Y)
    settle()
    assert record in panel.rows.found.records
    assert record not in [line.record for line in table.lines]


def test_fewer_more_and_added_themes(panel, monkeypatch, settle):
    for button, themes in ((panel.navigator.more, 5), (panel.navigator.again, 4), (panel.navigator.fewer, 3)):
        button.click()
        settle()
        assert len(counts(panel)) == themes + 1
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: ("rude, ignored", True))
    panel.navigator.add_theme.click()
    settle()
    assert panel.card.name.text() == "Rude, ignored"
    assert "rude" in panel.rows.lines.table.lines[0].text


def test_a_search_leads_to_like_rows_a_theme_and_a_file(panel, qtbot, answer_dialogs, tmp_path, settle):
    qtbot.keyClicks(panel.search, "overpriced\r")
    settle()
    table = panel.rows.lines.table
    rows = [line.row for line in table.lines]
    answer_dialogs(tmp_path / "hits.csv")
    panel.rows.save.click()
    settle()
    exported = read_csv(tmp_path / "hits.csv")
    assert [int(row["row"]) for row in exported if int(row["row"]) in rows] == rows
    assert (len(exported), {row["kind"] for row in exported[:20]}) == (200, {"p"})
    assert max(line.repeats for line in table.lines) > 1
    table.selectRow(0)
    panel.rows.like.click()
    settle()
    assert rows[0] not in [line.row for line in table.lines]
    panel.rows.make_theme.click()
    settle()
    assert (len(counts(panel)), panel.card.isVisible()) == (6, True)
    qtbot.keyClicks(panel.search, "?!\r")
    settle()
    assert "Type some words" in panel.rows.lines.summary.text()


def test_lists_and_themes_turn_into_each_other_and_share_one_undo(panel, settle):
    lists = panel.window().studio.state.lists
    open_theme_of(panel, 1, settle)
    panel.card.make_list.click()
    settle()
    assert (panel.subject, panel.navigator.lists.cells()) == (OpenList(), [lists.current.name])
    assert panel.rows.found.count.rows >= 100
    lists.create("Rudeness", ["rude NOT manager"])
    settle()
    panel.rows.make_theme.click()
    settle()
    assert "Rudeness" in counts(panel)
    panel.undo.click()
    settle()
    assert ("Rudeness" in counts(panel), len(lists.all)) == (False, 2)
    panel.undo.click()
    assert len(lists.all) == 1


def test_the_map_names_themes_shows_text_and_lassoes_rows(panel, qtbot, monkeypatch, settle):
    monkeypatch.setattr(panel.window().studio.tasks, "fit", lambda _, start, *__: start)  # UMAP has tests of its own
    panel.show_map.click()
    settle()
    canvas = panel.map.canvas
    qtbot.waitUntil(lambda: not canvas.glide.is_under_way)
    names = list(counts(panel))[:4]
    assert {region.name for region in canvas.scene.regions if region.level == 0} == set(names)
    assert len(canvas.scene.regions) > 8

    def written():
        return [element.text for element in ElementTree.fromstring(canvas.picture().svg()).findall(".//{*}text")]

    assert len(written()) == 6  # with the title and the caption
    x, y = canvas.view.pixels[0].tolist()
    canvas._hover(canvas._dot_at(QPointF(x, y)))
    hovered = "".join(shape.text for shape in canvas._overlay() if isinstance(shape, Text))
    assert hovered == canvas.scene.text(int(canvas.view.shown[0]))
    canvas._zoom(3, QPointF(x, y))
    assert {region.name for region in canvas.scene.regions if region.level > 0} & set(written())

    points = np.flatnonzero(canvas.scene.colouring.codes == canvas.scene.colouring.codes[0])[:30]
    canvas.points_picked.emit(points)
    settle()
    assert {line.text for line in panel.rows.lines.table.lines} == {canvas.scene.text(point) for point in points}
    assert np.flatnonzero(canvas.scene.emphasis).tolist() == points.tolist()
    picked = panel.rows.found.records
    panel.rows.make_theme.click()
    settle()
    assert set(picked) <= set(panel.rows.found.records)
    assert panel.card.isVisible()
    panel.show_map.click()
    panel.map.colour.choose("shop")
    panel.map.colour.activated.emit(0)
    settle()
    assert set(canvas.scene.colouring.names) == {"north", "south", "east"}


def test_edits_outlast_a_crash_training_again_and_new_rows(panel, qtbot, write, monkeypatch, settle):
    window = panel.window()
    studio, state = window.studio, window.studio.state
    open_theme_of(panel, 0, settle)
    panel.card.name.selectAll()
    qtbot.keyClicks(panel.card.name, "Post\r")
    settle()
    before, kept = counts(panel), studio.files.keeper.recovery
    kept.keep(at_once=True)
    for pool in (kept._notes, kept._models._pool):
        pool.submit(int).result()
    with monkeypatch.context() as patched:
        patched.setattr(recovery, "_identity", lambda _: None)
        [work] = recovery.abandoned()
    assert {
        each.name: each.count for each in w2v.themes(w2v.Model(recovery.recover(work)), state.corpus)
    }.items() < before.items()

    window.sidebar.train.click()
    settle()
    assert counts(panel) == before
    studio.text.add_rows([write("april.csv", as_table([*answers(80, seed=1), *answers(30, ("food",))], 500))])
    settle()
    [new] = [name for name in counts(panel) if name.startswith("New: ")]
    assert counts(panel)["Post"] == before["Post"] + 20
    assert new.removeprefix("New: ") in state.message
    panel.navigator.themes.selectRow(panel.navigator.themes.cells().index(new))
    panel.card.keep.click()
    settle()
    assert new.removeprefix("New: ") in counts(panel)


def test_another_text_does_not_show_these_themes(panel, write, settle):
    studio = panel.window().studio
    kept = studio.state.lists.themes
    studio.text.read(Request((write("other.txt", "\n".join(text for _, text in answers(50, ("food",)))),)))
    settle()
    studio.state.set_tab("documents")
    settle()
    assert (counts(panel), studio.state.lists.themes) == ({}, kept)
    assert "Press Train" in panel.overview.note.text()


def test_cancelled_themes_wait_until_they_are_asked_for(trained, settle):
    studio = trained.studio
    studio.state.set_tab("documents")
    studio.jobs.cancel("themes")
    settle()
    studio.state.lists.create("fruit", ["fruit1"])
    settle()
    assert studio.themes.themed is None
    trained.documents.navigator.again.click()
    settle()
    assert len(counts(trained.documents)) == 5


def test_the_open_theme_is_open_tomorrow(panel, tmp_path, settle):
    studio = panel.window().studio
    open_theme_of(panel, 2, settle)
    subject, before = panel.subject, counts(panel)
    studio.files.save(tmp_path / "m.w2vs")
    settle()
    panel.open(AllThemes())
    studio.files.open_project(tmp_path / "m.w2vs")
    settle()
    assert (panel.subject, counts(panel), studio.state.project.has_unsaved_work) == (subject, before, False)


def test_a_text_that_is_replaced_by_one_with_no_themes_says_so(panel, write, settle):
    studio = panel.window().studio
    studio.text.take_changed([write("answers.csv", as_table([("", f"Only thing{n}") for n in range(9)]))])
    settle()
    assert "no themes" in panel.overview.note.text()
    assert counts(panel) == {"Other": 9}
