"""Each use case gives the same result through the window, the command line and the API."""

import json
import re

import numpy as np
import openpyxl
import pytest
from PySide6.QtWidgets import QFileDialog

import w2v_studio as w2v
from tests.corpus.files import SAID, table
from tests.helpers import read_csv, survey_text
from w2v_studio.corpus.options import ReadOptions
from w2v_studio.corpus.request import Request
from w2v_studio.gui.controllers.contents_dialog import ContentsDialog
from w2v_studio.text.rule import TokenRule
from w2v_studio.training.settings import RequestedSettings

ENTRIES = 'fruit1, met*, "life river2"'
CHECK = "fruit1, fruit2, fruit3"


class Ways:
    """The same project, made in each of the three ways."""

    def __init__(self, window, run, settle, survey, answer_dialogs):
        self.window, self.studio, self.state = window, window.studio, window.studio.state
        self.folder, self.settle, self._run, self._answer = survey.parent, settle, run, answer_dialogs

        options = ReadOptions(TokenRule(stop_words=("the",)), where=(("stars", ("2..5",)),))
        self.state.set_cutoff(min_count=3)
        self.state.set_settings(RequestedSettings(dim=16, epochs=4, seed=5))
        self.studio.text.read(Request((survey,), options), window.commands.train)
        settle()
        window.documents.editor.entry.entry.setText(ENTRIES)
        window.documents.editor.entry.entry.returnPressed.emit()
        self.studio.quality.add_check(CHECK, lambda: None)
        settle()

        self.file = self.folder / "cli.w2vs"
        reading = "--stop-words=list:the", "--where=stars=2..5", "--min-count=3"
        self.cli("train", survey, "-o", self.file, *reading, "--dim=16", "--epochs=4", "--seed=5", "--check", CHECK)
        self.cli("lists", self.file, "fruit1", "--add", ENTRIES)

        self.corpus = w2v.read_corpus(survey, stop_words=["the"], where={"stars": "2..5"}, min_count=3)
        self.model = w2v.train(self.corpus, dim=16, epochs=4, seed=5)
        self.model.word_lists["fruit1"] = ["fruit1", "met*", '"life river2"']
        self.model.add_check(CHECK)

    def cli(self, *arguments):
        code, printed, self.told = self._run(*arguments)
        assert code == 0, self.told
        return json.loads(printed) if "--json" in arguments else printed

    def show(self, tab):
        self.state.set_tab(tab)
        self.settle()

    def save(self, act, name):
        """Do something in the window that asks for a file, and return the three ways' paths."""
        self._answer(self.folder / f"window-{name}")
        act()
        self.settle()
        return [self.folder / f"{way}-{name}" for way in ("window", "cli", "api")]


@pytest.fixture
def ways(window, run, settle, survey, answer_dialogs):
    survey.write_text(survey_text(1200))
    return Ways(window, run, settle, survey, answer_dialogs)


def column(rows, name):
    return [row[name] for row in rows]


def assert_same(first, *others):
    assert first
    assert others == (first,) * len(others)


def test_reading_training_and_hand_work(ways):
    projects = ways.state.project, w2v.load(ways.file).project, ways.model.project
    assert_same(*(each.model.embedding.input.tobytes() for each in projects))
    assert_same(*((each.lists.all, each.checks, each.text_record.options) for each in projects))


def test_neighbours_and_analogies(ways):
    for query in ("fruit1", "fruit1 : fruit2 :: metal1 : ?"):
        ways.state.set_query(query)
        ways.settle()
        table, printed = ways.window.query.table, ways.cli("neighbours", ways.file, query, "--json")
        words, similarities = zip(*ways.model.neighbours(query), strict=True)
        assert_same(list(words), table.cells()[:10], column(printed, "word"))
        np.testing.assert_allclose([table.cells(1)[:10], column(printed, "similarity")], [similarities] * 2, atol=1e-4)


def test_topic_vectors_on_demand(ways):
    ways.state.set_query("fruit1")
    ways.window.query.likeness.setCurrentIndex(1)
    ways.settle()
    assert ways.state.space.choice == "topic"
    assert [run.checkpoint for run in ways.state.runs.all] == [ways.state.project.model]
    assert_same(
        ways.window.query.table.cells()[:10],
        column(ways.cli("neighbours", ways.file, "fruit1", "--vectors=topic", "--json"), "word"),
        [word for word, _ in ways.model.neighbours("fruit1", vectors="topic")],
    )


def test_forms(ways):
    evidence = ways.window.query.evidence
    ways.show("explore")
    ways.state.set_query("fruit1")
    ways.settle()
    evidence.show_page(evidence.forms)
    ways.settle()
    assert_same(
        evidence.forms.table.cells(),
        column(ways.cli("forms", ways.file, "fruit1", "--json"), "word"),
        [form.word for form in ways.model.forms("fruit1", ways.corpus)],
    )


def test_search_by_meaning(ways):
    panel, query = ways.window.documents, "fruit1 and metal2"
    ways.show("documents")
    panel.search.setText(query)
    panel.search.returnPressed.emit()
    ways.settle()
    assert_same(
        [(hit.row, hit.words) for hit in panel.rows.lines.table.lines[:10]],
        [(hit["row"], hit["words"]) for hit in ways.cli("search", ways.file, query, "--json")],
        [(hit.row, hit.words) for hit in w2v.search(ways.model, ways.corpus, query)],
    )


def test_themes_their_edits_and_their_export(ways):
    panel, themes = ways.window.documents, w2v.themes(ways.model, ways.corpus)
    ways.show("documents")
    first, second = themes[0].name, themes[1].name
    panel.navigator.themes.selectRow(1)
    panel.card.merge_with(themes[1].number)
    panel.rows.add_theme("fruit1, fruit2", None, "Two fruits")
    ways.settle()
    ways.cli("themes", ways.file, first, "--merge", second)
    ways.cli("themes", ways.file, "Two fruits", "--add", "fruit1, fruit2")
    themes.merge(first, second)
    themes.add("fruit1, fruit2", name="Two fruits")

    paths = ways.save(panel.export_rows, "themes.csv")
    printed = ways.cli("themes", ways.file, "-o", paths[1], "--json")
    themes.export(paths[2])
    assert_same(*map(read_csv, paths))
    assert_same(
        [(each.name, each.count, each.quotations[0].text) for each in ways.studio.themes.summaries[:-1]],
        [(each["theme"], each["count"], each["quotations"][0]) for each in printed[:-1]],
        [(each.name, each.count, each.quotations[0].text) for each in themes],
    )


def test_suggestions(ways):
    ways.show("documents")
    assert_same(
        ways.window.documents.editor.suggestions.table.cells()[:10],
        column(ways.cli("lists", ways.file, "fruit1", "--suggest=10", "--json"), "word"),
        [word for word, _ in ways.model.suggest(ways.model.word_lists["fruit1"])],
    )


def test_counts_lines_shares_and_exported_rows(ways):
    panel, rows = ways.window.documents.rows, ("rows", ways.file, "--list=fruit1")
    ways.show("documents")
    lines = ways.cli(*rows, "--json")
    assert_same(
        panel.lines.summary.text().partition(" in ")[2],
        ways.told.strip(),
        w2v.count_rows(ways.corpus, ENTRIES).describe(),
    )
    assert_same(
        [line.row for line in panel.lines.table.lines[:20]],
        column(lines, "row"),
        [line.row for line in w2v.concordance(ways.corpus, ENTRIES)],
    )
    panel.pages.show_page(panel.shares)
    ways.settle()
    assert_same(
        panel.shares.table.cells(1),
        column(ways.cli(*rows, "--by=shop", "--json"), "rows"),
        [share.documents for share in w2v.label_shares(ways.corpus, ENTRIES, "shop")],
    )
    paths = ways.save(panel.save.click, "rows.csv")
    ways.cli(*rows, "-o", paths[1])
    w2v.export_rows(ways.corpus, ENTRIES, paths[2])
    assert_same(*map(read_csv, paths))


def test_exported_vectors(ways):
    paths = ways.save(ways.window.commands.export, "vectors.bin")
    ways.cli("export", ways.file, paths[1])
    ways.model.export(paths[2])
    assert_same(*(path.read_bytes() for path in paths))


def test_maps(ways):
    paths = ways.save(ways.window.map.save, "map.csv")
    ways.cli("map", ways.file, "-o", paths[1], "--method=pca")
    ways.model.map("pca").save(paths[2])
    window, *others = ([(row["x"], row["y"]) for row in read_csv(path)] for path in paths)
    assert_same(*others)
    # The window turns each map to match the one before it.
    np.testing.assert_allclose(*(distances(np.array(each, float)) for each in (window, others[0])), atol=1e-2)


def distances(points):
    between = np.linalg.norm(points[:, None] - points, axis=2)
    return between / between.max()


def test_scores_findings_stability_and_the_report(ways):
    ways.state.set_query("fruit1")
    ways.studio.quality.test_stability()
    ways.show("quality")
    printed = ways.cli("evaluate", ways.file, "--stability=fruit1", "--json")
    stable = w2v.stability(ways.model, ways.corpus)
    assert_same(
        [each.found for each in ways.state.selection.agreements[:10]],
        column(printed["stability"], "found"),
        [each.found for each in stable.neighbours("fruit1").values()],
    )
    assert_same(
        [each.title for each in ways.window.diagnosis.findings],
        column(printed["findings"], "finding"),
        [each.title for each in w2v.diagnose(ways.model, ways.corpus)],
    )
    assert [row["score"] for row in printed["scores"] if not row["section"]][-1] == pytest.approx(
        w2v.evaluate(ways.model)[-1].estimate.value
    )
    paths = ways.save(ways.window.outputs.handover.save_report, "report.html")
    ways.cli("report", ways.file, "-o", paths[1], "--word=fruit1", "--stability", "--method=pca")
    w2v.report(ways.model, paths[2], words="fruit1", corpus=ways.corpus, stable=stable, method="pca")
    assert_same(*map(words_of_report, paths))


def words_of_report(path):
    """Return a report's text, scores included, without its pictures and its timings."""
    text = re.sub(r"(?s)<svg.*?</svg>|<[^>]*>", " ", path.read_text("utf-8"))
    return re.sub(r"[\d.,]+ (?:m?s\b|million|words)", "", text).split()


def test_comparing_two_parts(ways):
    ways.studio.quality.split(([("shop", ["north"])], [("shop", ["south"])]))
    ways.settle()
    ways.show("groups")
    ways.window.groups.pages.show_page(split := ways.window.groups.split)
    ways.settle()
    reading = "--stop-words=list:the", "--where=stars=2..5", "--min-count=3", "--dim=16", "--epochs=4", "--seed=5"
    printed = ways.cli("compare", "shop=north", "shop=south", "--text", *ways.corpus.paths, *reading, "--json")
    compared = w2v.compare_usage(ways.corpus, {"shop": "north"}, {"shop": "south"}, dim=16, epochs=4, seed=5)
    assert_same(
        split.changes.table.cells()[:25],
        column(printed["changes"], "word"),
        [change.word for change in compared.changes()],
    )
    sought = compared.changes()[7]
    split.changes.search.setText(sought.word.upper())
    split.changes.search.returnPressed.emit()
    assert (split.changes.table.currentIndex().row(), compared.change_of(sought.word)) == (7, sought)
    split.changes.search.setText("nowhere")
    split.changes.search.returnPressed.emit()
    assert "lack it" in split.changes.answer.text()


def test_findings_by_label(ways):
    ways.show("groups")
    groups, page = ways.window.groups, ways.window.groups.chart
    page.by.label.choose("shop")
    page.by.label.activated.emit(0)
    ways.settle()
    page.view.as_table.click()
    paths = ways.save(page.view.save.click, "themes.csv")
    ways.cli("chart", ways.file, "--by=shop", "-o", paths[1])
    w2v.themes(ways.model, ways.corpus).by("shop").save(paths[2])
    assert_same(*map(read_csv, paths))

    page.view.as_table.click()
    for choice, value in ((page.subject, "list fruit1"), (page.by.series, "stars")):
        choice.choose(value)
        choice.activated.emit(0)
    ways.settle()
    paths = ways.save(page.view.save.click, "list.svg")
    ways.cli("chart", ways.file, "--list=fruit1", "--by=shop", "--series=stars", "-o", paths[1])
    w2v.shares_by(ways.corpus, ENTRIES, "shop", series="stars", name="fruit1").save(paths[2])
    assert_same(*(path.read_bytes() for path in paths))

    groups.pages.show_page(groups.typical)
    ways.settle()
    paths = ways.save(groups.typical.save.click, "typical.csv")
    group = groups.typical.value.currentText()
    ways.cli("typical", ways.file, f"stars={group}", "-o", paths[1])
    w2v.typical(ways.model, ways.corpus, {"stars": group}).save(paths[2])
    assert_same(*map(read_csv, paths))

    groups.meaning.word.setText("fruit1")
    groups.meaning.by.label.choose("shop")
    groups.pages.show_page(groups.meaning)
    ways.settle()
    printed = ways.cli("meaning", ways.file, "fruit1", "--by=shop", "--json")
    change = w2v.meaning_by(ways.model, ways.corpus, "fruit1", "shop")
    assert_same(groups.meaning.change.p, printed["test"][0]["p"], change.p)
    assert_same(
        groups.meaning.table.cells(1), column(printed["groups"], "nearest"), change.to_frame()["nearest"].tolist()
    )


def test_scales_and_the_workbook(ways):
    ways.show("groups")
    page, ends, sets = (
        ways.window.groups.scales,
        ("fruit1, fruit2", "metal1, metal2"),
        ("metal3 metal4", "fruit3 fruit4"),
    )
    ways.window.groups.pages.show_page(page)
    for box, text in zip(
        [*(end.box for end in page.editor.ends.values()), page.test.first, page.test.second], ends + sets, strict=True
    ):
        box.setText(text)
    page.editor.ends["high"].edited.emit()
    page.pages.show_page(page.test)
    ways.settle()
    paths = ways.save(page._exports()[0][1], "scores.csv")
    ways.cli("scale", ways.file, "--low", ends[0], "--high", ends[1], "--save", "-o", paths[1], "--test", *sets)
    scale = w2v.scale(ways.model, *ends, corpus=ways.corpus)
    scale.keep()
    scale.export(paths[2])
    assert_same(*map(read_csv, paths))
    assert_same(page.test.result.text(), ways.told.splitlines()[-1], scale.test(*sets).describe())

    paths = ways.save(ways.window.outputs.handover.save_workbook, "all.xlsx")
    ways.cli("workbook", ways.file, "-o", paths[1])
    w2v.workbook(ways.model, ways.corpus, paths[2])
    assert_same(*({sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(path)} for path in paths))


def test_adding_rows_and_continuing(ways, write, monkeypatch):
    more = write("april.csv", survey_text(200, start=1200))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(more)], ""))
    ways.window.commands.add_rows()
    ways.settle()
    ways.cli("add", ways.file, more)
    change = ways.model.add_rows(more)
    assert_same(ways.state.message, ways.told.strip(), change.describe())

    ways.window.commands.continue_model()
    ways.settle()
    schedule = "--epochs=4", "--seed=5", "--where=stars=2..5", "--min-count=3"
    ways.cli("train", *change.corpus.paths, "--continue-from", ways.file, "-o", ways.folder / "next.w2vs", *schedule)
    continued = w2v.train(change.corpus, continue_from=ways.model, epochs=4, seed=5)
    projects = ways.state.project, w2v.load(ways.folder / "next.w2vs").project, continued.project
    assert_same(*((each.model.embedding.input.tobytes(), each.lists.all) for each in projects))


def test_saving_with_the_text(ways, monkeypatch):
    monkeypatch.setattr(ContentsDialog, "exec", lambda _: True)
    paths = ways.save(ways.window.commands.saving.save_with_text, "shared.w2vs")
    ways.cli("save", ways.file, "-o", paths[1], "--with-text")
    notes = ways.model.save(paths[2], text=True)
    assert_same(ways.state.message.partition(": ")[2], ways.told.splitlines()[0], notes[0])
    assert_same(*(np.load(path)["text.jsonl"] for path in paths))


def test_an_export_is_mended_and_counted_by_period(window, run, settle, write):
    days = (f"{day:02}/{month:02}/2026" for month in range(1, 13) for day in (1, 2))
    path = write("a.csv", table([["day", "Why?"], *((day, f"<p>{SAID[n % 4]}</p>") for n, day in enumerate(days))]))
    state, model = window.studio.state, path.with_name("m.w2vs")
    state.set_cutoff(min_count=1)
    window.studio.text.read(
        Request((path,), ReadOptions(TokenRule(fold_forms=True), date_order="day-first")), window.commands.train
    )
    settle()
    state.lists.create("tents", ["tent"])
    state.set_tab("documents")
    shares = window.documents.rows.shares
    window.documents.rows.pages.show_page(shares)
    settle()
    shares.label.choose("day:quarter")
    shares.label.activated.emit(0)
    settle()

    _, _, told = run("train", path, "-o", model, "--fold-forms", "--date-order=day-first", "--min-count=1")
    printed = json.loads(run("rows", model, "tents", "--by=day:quarter", "--json")[1])
    corpus = w2v.read_corpus(path, fold_forms=True, date_order="day-first")
    assert_same(
        [("2026-Q1", 2), ("2026-Q2", 1), ("2026-Q3", 2), ("2026-Q4", 1)],
        list(zip(shares.table.cells(), shares.table.cells(1), strict=True)),
        [tuple(row.values())[:2] for row in printed],
        [(each.value, each.documents) for each in w2v.label_shares(corpus, "tents", "day:quarter")],
    )
    assert all("texts cleared of markup: 24" in said for said in (state.message, told, corpus.summary()))
