"""The Groups tab, and handing over from the window."""

import zipfile
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt

import w2v_studio as w2v
from tests.answers import answers
from w2v_studio.analysis.themes import editing
from w2v_studio.corpus.request import Request
from w2v_studio.embedding.scale import Scale
from w2v_studio.gui.controllers.handover_dialogs import PageDialog, ReportDialog
from w2v_studio.gui.controllers.picture_dialog import PictureDialog
from w2v_studio.workflows import recovery


@pytest.fixture
def frame():
    kinds, texts = zip(*answers(400), strict=True)
    stars = [1 + n // 4 % 2 if kind == "delivery" else 3 + n % 3 for n, kind in enumerate(kinds)]
    days = pd.date_range("2024-01-01", periods=400)
    return pd.DataFrame(
        {"shop": ["north", "south", "east", "west", "<b>"] * 80, "stars": stars, "day": days, "answer": texts}
    )


@pytest.fixture
def groups(window, frame, tmp_path, settle):
    frame.to_csv(tmp_path / "answers.csv", index=False)
    window.studio.text.read(Request((tmp_path / "answers.csv",)), window.commands.train)
    settle()
    window.studio.state.set_tab("groups")
    settle()
    return window.groups


@pytest.fixture
def enter(settle):
    def enter(box, text):
        box.setText(text)
        box.returnPressed.emit()
        box.editingFinished.emit()
        settle()

    return enter


@pytest.fixture
def pick(settle):
    def pick(choice, value):
        choice.choose(value)
        assert choice.chosen() == value
        choice.activated.emit(choice.currentIndex())
        settle()

    return pick


def click_row(table, row, settle):
    table.picked.emit(table.model().index(row, 0))
    settle()


def test_a_click_on_a_bar_gives_its_rows_and_they_can_be_saved(
    groups, frame, enter, pick, qtbot, settle, answer_dialogs, tmp_path
):
    page = groups.chart
    assert page.view.title.text() == "Themes by day"
    pick(page.by.label, "shop")
    enter(page.words, "parcel, courier")
    figure = page.view.figure
    figure.grab()
    left, top, width, height = figure.drawing.areas[0, figure.chart.shown.groups.names.index("north")]
    qtbot.mouseClick(figure, Qt.MouseButton.LeftButton, pos=QPoint(round(left + width / 2), round(top + height / 2)))
    settle()
    answer_dialogs(tmp_path / "rows.csv")
    groups.rows.save.click()
    settle()
    expected = frame[(frame["shop"] == "north") & frame["answer"].str.contains("parcel|courier")]
    assert (groups.rows.isVisible(), groups.rows.title.text()) == (True, "north")
    assert pd.read_csv(tmp_path / "rows.csv")["answer"].tolist() == expected["answer"].tolist()

    page.view.as_table.click()
    click_row(page.view.table, page.view.table.cells().index("north"), settle)
    assert groups.rows.lines.table.concordance.count.rows == len(expected)
    pick(page.by.series, "stars")
    assert not groups.rows.isVisible()


def test_the_chart_follows_the_themes_and_the_filter(groups, window, pick, settle):
    pick(groups.chart.by.label, "shop")
    number = window.studio.themes.summaries[0].number
    window.studio.themes.edit(lambda themed, _: editing.rename(themed, number, "Renamed"))
    settle()
    assert "Renamed" in groups.chart.view.breakdown.series.names
    pick(groups.filter.name, "stars")
    pick(groups.filter.value, "1")
    assert groups.chart.view.breakdown.estimates.totals[0].sum() == 50
    assert window.documents.filter.where == [("stars", ["1"])]


def test_what_the_unhappy_say_is_one_step(groups, settle):
    page = groups.typical
    groups.pages.show_page(page)
    settle()
    assert (page.label.chosen(), page.value.currentText()) == ("stars", "1..2")
    assert page.themes.cells(1)[0] > 95
    click_row(page.phrases, 0, settle)
    assert all(page.phrases.cells()[0] in line.text.lower() for line in groups.rows.lines.table.lines)
    assert groups.rows.lines.table.concordance.count.rows == page.phrases.cells(1)[0]


def test_a_scale_is_grown_renamed_undone_and_recovered(groups, window, enter, settle, monkeypatch, wait):
    page, lists = groups.scales, window.studio.state.lists
    groups.pages.show_page(page)
    low, high = page.editor.ends.values()
    enter(low.box, "Late, lost")
    enter(high.box, "polite friendly")
    assert lists.scales == (Scale("late – polite", ("late", "lost"), ("polite", "friendly")),)
    assert "with stars" in page.note.text()
    assert page.view.breakdown.kind == "score"
    suggested = low.links[0].text().removeprefix("+ ")
    low.links[0].click()
    settle()
    monkeypatch.setattr(window.commands.dialogs, "ask_text", lambda *_: "Mood")
    page.editor.rename.click()
    enter(high.box, "friendly, polite")
    kept = (Scale("Mood", ("late", "lost", suggested), ("friendly", "polite")),)
    assert lists.scales == kept

    page.editor.delete.click()
    settle()
    assert (lists.scales, low.box.text(), page.scored) == ((), "", None)
    lists.undo()
    settle()
    assert (lists.scales, page.editor.choice.chosen(), high.box.text()) == (kept, "Mood", "friendly, polite")

    monkeypatch.setattr(recovery, "_identity", lambda _: ["another program"])
    wait(
        lambda: any(
            work.note.get("scales", [{}])[-1:]
            == [{"name": "Mood", "low": ["late", "lost", suggested], "high": ["friendly", "polite"]}]
            for work in recovery.abandoned()
        )
    )


def test_the_association_test_gains_its_range_from_further_runs(groups, window, enter, settle):
    page = groups.scales
    groups.pages.show_page(page)
    for end, words in zip(page.editor.ends.values(), ("parcel, courier", "battery, charger"), strict=True):
        enter(end.box, words)
    page.pages.show_page(page.test)
    enter(page.test.first, "drains overnight cable charging")
    enter(page.test.second, "depot tracking transit box")
    assert "first set lies nearer to “battery”" in page.test.result.text()
    page.test.retrain.click()
    settle()
    assert "Further runs give" in page.test.result.text()


def test_meaning_tells_why_it_has_nothing_and_gives_typical_rows(groups, enter, pick, settle):
    page = groups.meaning
    groups.pages.show_page(page)
    pick(page.by.label, "shop")
    enter(page.word, "zebra")
    assert "does not stand" in page.view.note.text()
    enter(page.word, "parcel")
    enter(page.like, "courier, battery")
    assert page.view.breakdown.series.names == ("courier", "battery")
    click_row(page.table, 1, settle)
    assert {line.words[0] for line in groups.rows.lines.table.lines} == {"parcel"}


def test_words_are_charted_before_training_and_a_text_with_no_labels_says_so(window, frame, write, settle, enter):
    window.studio.text.read(Request((write("a.csv", frame.to_csv(index=False)),)))
    settle()
    window.studio.state.set_tab("groups")
    settle()
    page = window.groups.chart
    assert "Press Train" in page.view.note.text()
    enter(page.words, "parcel")
    assert page.view.breakdown.counts.sum() == frame["answer"].str.contains("parcel").sum()
    window.studio.text.read(Request((write("b.txt", "\n".join(frame["answer"])),)))
    settle()
    assert (page.view.breakdown, "no labels" in page.view.note.text()) == (None, True)
    assert not window.studio.state.shown_charts


def test_a_picture_is_saved_as_its_dialog_shows_it(
    groups, window, model_path, pick, settle, wait, monkeypatch, answer_dialogs, tmp_path
):
    def adjust(dialog):
        dialog.title.setText("What each shop hears")
        dialog.sides[0].setValue(25.4)
        dialog.labels.findItems("north", Qt.MatchFlag.MatchExactly)[0].setText("The North")
        dialog.labels.findItems("west", Qt.MatchFlag.MatchExactly)[0].setCheckState(Qt.CheckState.Unchecked)
        wait(lambda: not dialog.preview.pixmap().isNull())
        dialog.accept()
        return True

    pick(groups.chart.by.label, "shop")
    monkeypatch.setattr(PictureDialog, "exec", adjust)
    answer_dialogs(tmp_path / "figure.svg")
    groups.chart.view.adjust.click()
    settle()
    answer_dialogs(tmp_path / "p.w2vs")
    window.commands.saving.save()
    settle()
    assert b"The North" not in zipfile.ZipFile(tmp_path / "p.w2vs").read("manifest.json")
    for path in (model_path, tmp_path / "p.w2vs"):
        window.commands.open([path])
        settle()
    answer_dialogs(tmp_path / "again.svg")
    groups.chart.view.save.click()
    settle()
    assert (tmp_path / "again.svg").read_bytes() == (tmp_path / "figure.svg").read_bytes()
    svg = ElementTree.parse(tmp_path / "figure.svg").getroot()
    texts = {element.text for element in svg.findall(".//{*}text")}
    assert ({"What each shop hears", "The North", "<b>"} <= texts, "west" in texts, svg.get("width")) == (
        True,
        False,
        "960",
    )


def test_the_report_quotes_just_what_its_dialog_ticks(
    groups, window, enter, settle, monkeypatch, answer_dialogs, tmp_path
):
    def choose(dialog):
        offered.extend(dialog.quotations.checked())
        dialog.quotations.item(0).setCheckState(Qt.CheckState.Unchecked)
        dialog.language.choose("zh_CN")
        return True

    offered = []
    enter(groups.chart.words, "parcel")
    answer_dialogs(tmp_path / "r.html")
    monkeypatch.setattr(ReportDialog, "exec", choose)
    window.outputs.handover.save_report()
    settle()
    page = (tmp_path / "r.html").read_text("utf-8")
    assert [text in page for text in offered] == [False] + [True] * (len(offered) - 1)
    assert page.count("<blockquote>") == len(offered) - 1 > 5
    assert ("含有“parcel”的行" in page, "结果有多可靠" in page) == (True, True)

    # It stays out of the next report, and of all that is made from the saved project, which does not hold it either.
    answer_dialogs(tmp_path / "again.html")
    monkeypatch.delattr(ReportDialog, "exec")
    window.outputs.handover.save_report()
    settle()
    answer_dialogs(tmp_path / "p.w2vs")
    window.commands.saving.save()
    settle()
    model = w2v.load(tmp_path / "p.w2vs")
    assert w2v.report(model, tmp_path / "api.html", corpus=model.read_text()) == offered[1:]
    w2v.workbook(model, model.read_text(), tmp_path / "w.xlsx", with_rows=False)
    assert [
        text in str(list(openpyxl.load_workbook(tmp_path / "w.xlsx")["Summary"].values)) for text in offered[:2]
    ] == [False, True]
    w2v.interactive_page(model, tmp_path / "page.html", documents=model.read_text(), method="pca")
    assert offered[1] in (tmp_path / "page.html").read_text("utf-8")
    for name in ("again.html", "p.w2vs", "page.html"):
        assert offered[0].encode() not in (tmp_path / name).read_bytes()


def test_a_reopened_project_shows_the_same_charts(
    groups, window, enter, pick, settle, answer_dialogs, tmp_path, model_path
):
    enter(groups.chart.words, "parcel")
    pick(groups.chart.by.label, "day:quarter")
    pick(groups.chart.by.series, "shop")
    title = groups.chart.view.title.text()
    groups.pages.show_page(groups.meaning)
    enter(groups.meaning.word, "battery")
    answer_dialogs(tmp_path / "p.w2vs")
    window.commands.saving.save()
    settle()
    window.commands.open([model_path])
    settle()
    assert groups.meaning.word.text() == groups.chart.words.text() == ""
    window.commands.open([tmp_path / "p.w2vs"])
    settle()
    assert groups.meaning.change.word == "battery"
    groups.pages.show_page(groups.chart)
    settle()
    assert groups.chart.view.title.text() == title == "Rows with parcel, by quarter and shop"


def test_a_workbook_and_a_page_need_no_visit_to_the_themes(
    window, frame, write, settle, answer_dialogs, monkeypatch, tmp_path
):
    window.studio.text.read(Request((write("a.csv", frame.to_csv(index=False)),)), window.commands.train)
    settle()
    answer_dialogs(tmp_path / "w.xlsx")
    window.outputs.handover.save_workbook()
    settle()
    names = set(pd.read_excel(tmp_path / "w.xlsx", "All rows", engine="openpyxl")["theme"]) - {"Other"}
    assert names == {theme.name for theme in window.studio.state.lists.themes.themes}
    assert "Themes by shop" in openpyxl.load_workbook(tmp_path / "w.xlsx").sheetnames
    for has_rows in (False, True):
        answer_dialogs(tmp_path / "p.html")
        monkeypatch.setattr(
            PageDialog, "exec", lambda dialog, ticked=has_rows: dialog.documents.setChecked(ticked) or True
        )
        window.outputs.handover.save_page()
        settle()
        assert (frame["answer"][0] in (tmp_path / "p.html").read_text("utf-8")) == has_rows


def test_every_page_fits_a_small_screen_beside_its_rows(groups, window, settle):
    for at in range(groups.pages.tabs.count()):
        groups.pages.tabs.setCurrentIndex(at)
        groups.rows.show()
        settle()
        assert (window.width(), window.height()) == (1280, 720)
        assert groups.minimumSizeHint().width() <= groups.width()
