"""The workbook and the report."""

import re
import zipfile
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pytest
from selectolax.lexbor import LexborHTMLParser

import w2v_studio as w2v
from tests.answers import answers
from w2v_studio.embedding.scale import Scale
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.handover.quoting import masked
from w2v_studio.workflows.handover.results import usual_labels
from w2v_studio.workflows.sharing import personal_columns

HOSTILE = ["=1+1", "<r><t>x</t></r>", "'Rows'!A1", "<img src=x onerror=alert(1)>", "a/b:[c]*?" * 5]


@pytest.fixture
def worked(answered):
    model, corpus = answered
    model.word_lists["Couriers"] = ["courier", "parcel"]
    w2v.scale(model, "rude, ignored", "polite, friendly", name="Manners").keep()
    return model, corpus


def page_of(path):
    return LexborHTMLParser(path.read_text(encoding="utf-8"))


def test_a_workbook_has_the_summary_the_charts_and_every_row(worked, tmp_path):
    w2v.workbook(*worked, tmp_path / "w.xlsx", by="shop")
    book, themes = openpyxl.load_workbook(tmp_path / "w.xlsx"), w2v.themes(*worked)
    by_shop = ["Themes by shop", "Couriers, by shop", "Manners, by shop"]
    assert book.sheetnames == ["Summary", "Chart of the themes", *by_shop, "Typical of each group", "All rows"]
    assert [len(sheet._charts) for sheet in book] == [0, 1, 1, 1, 1, 0, 0]

    [first] = [row for row in book["Summary"].iter_rows() if row[0].value == themes[0].name]
    assert (first[1].value, first[2].number_format, first[5].value.splitlines()) == (
        themes[0].count,
        "0.0%",
        [f"“{each.text}”" for each in themes[0].quotations],
    )
    rows, source = pd.read_excel(tmp_path / "w.xlsx", "All rows", engine="openpyxl"), pd.read_csv(worked[1].paths[0])
    pd.testing.assert_frame_equal(rows[source.columns], source)
    assert rows["theme"].value_counts()[themes[0].name] == themes[0].count
    assert rows["Manners"].notna().sum() > 400

    sheet = book["Couriers, by shop"]
    [series] = sheet._charts[0].series
    names, shares = (
        [cell.value for [cell] in sheet[each.f.split("!")[1].replace("$", "")]]
        for each in (series.cat.strRef, series.val.numRef)
    )
    has_text = rows["theme"].notna()
    assert dict(zip(names, shares, strict=True)) == pytest.approx(
        rows[has_text].groupby("shop")["Couriers"].mean().to_dict()
    )
    assert series.errBars is not None


def test_hostile_names_stay_text_in_the_workbook_and_the_report(answered, tmp_path):
    frame = pd.DataFrame({"text": [text for _, text in answers(300)], HOSTILE[0]: HOSTILE * 60})
    model, corpus = answered[0], w2v.read_corpus(frame, text_column="text", as_is=True)
    for name in HOSTILE:
        model.word_lists[name] = ["parcel"]
    w2v.workbook(model, corpus, tmp_path / "w.xlsx", by=HOSTILE[0])
    book = openpyxl.load_workbook(tmp_path / "w.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]
    assert [cell.value for cell in book["All rows"]["B"][1:6]] == HOSTILE
    with zipfile.ZipFile(tmp_path / "w.xlsx") as archive:
        charts = [ElementTree.fromstring(archive.read(name)) for name in archive.namelist() if "charts/chart" in name]
    formulas = [element.text for chart in charts for element in chart.findall(".//{*}f")]
    assert len(charts) == 7
    assert all(re.fullmatch(r"('[^']+'|\w+)![$A-Z\d:]+", formula) for formula in formulas)

    w2v.report(model, tmp_path / "r.html", corpus=corpus, by=HOSTILE[0], title=HOSTILE[3])
    page = page_of(tmp_path / "r.html")
    assert not page.css("script, img, r, [src], [href]")
    assert all(name in page.body.text() for name in HOSTILE)


def test_a_report_gives_findings_then_trust_then_methods_and_says_what_it_quotes(worked, tmp_path):
    quoted = w2v.report(worked[0], tmp_path / "r.html", corpus=worked[1])
    page = page_of(tmp_path / "r.html")
    findings = ["Themes", "By group", "In their words", "What is typical of each group", "Word lists", "Scales"]
    assert [node.text() for node in page.css("h2")] == [*findings, "How far to trust it", "Methods"]
    assert [node.text(deep=False) for node in page.css("blockquote")] == quoted != []
    before_trust = page.body.text().split("How far to trust it")[0].lower()
    assert not re.search("learning rate|cosine|w2v-studio train|vector", before_trust)

    again = w2v.report(
        worked[0], tmp_path / "r.html", corpus=worked[1], unquoted=quoted[0], without=["charts", "methods"]
    )
    page = page_of(tmp_path / "r.html")
    assert again == quoted[1:]
    assert (quoted[0] in page.body.text(), page.css("svg"), "Mikolov" in page.body.text()) == (False, [], False)
    assert w2v.report(worked[0], tmp_path / "r.html", corpus=worked[1], without="quotations") == []
    assert not page_of(tmp_path / "r.html").css("blockquote")


def test_a_report_in_chinese_leaves_the_program_in_english(worked, tmp_path):
    w2v.report(
        worked[0],
        tmp_path / "r.html",
        corpus=worked[1],
        language="zh",
        charts=[w2v.shares_by(worked[1], "fee", "kind")],
    )
    page = page_of(tmp_path / "r.html")
    assert page.root.attributes["lang"] == "zh-CN"
    assert not [
        node.text()
        for node in page.css("h2, th, summary, li, p.note")
        if re.search("[a-z]+ [a-z]+ [a-z]+", node.text(deep=False))
    ]
    assert "含有“fee”的行" in page.css_first("svg").text()
    assert "(none)" not in page.body.text()
    assert (tr("Other"), w2v.themes(*worked).by("shop").series[-1]) == ("Other", "Other")


def test_a_filter_narrows_every_count(worked, tmp_path):
    w2v.workbook(*worked, tmp_path / "w.xlsx", where={"shop": "north"})
    w2v.report(worked[0], tmp_path / "r.html", corpus=worked[1], where={"shop": "north"})
    rows = pd.read_excel(tmp_path / "w.xlsx", "All rows", engine="openpyxl")
    assert set(rows["shop"]) == {"north"}
    assert f"of {rows['theme'].count()} rows" in page_of(tmp_path / "r.html").css_first(".lead").text()
    for sheet in openpyxl.load_workbook(tmp_path / "w.xlsx").worksheets[:-1]:
        assert "Only rows with shop north" in sheet["A2"].value


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Write to jo.b+x@mail.example.", "Write to […]."),
        ("Call +44 (20) 7946-0958 or @help_desk", "Call […] or […]"),
        ("电话13812345678，见https://x.example/a?b=1。", "电话[…]，见[…]。"),
        ("It cost $1,299 in 2024, 10 of 10", "It cost $1,299 in 2024, 10 of 10"),
    ],
)
def test_what_could_lead_to_a_person_is_hidden(text, shown):
    assert masked(text) == shown


def test_people_and_filters_are_not_charted_unasked(sample):
    rows = answers(200)
    columns = {"agent name": ["Ann Lee", "Bo Chen"] * 100, "email": [f"u{n % 9}@x.example" for n in range(200)]}
    frame = pd.DataFrame(
        {
            "text": [text for _, text in rows],
            "shop": ["north", "south", "east", "west"] * 50,
            "stars": [1, 2, 3, 4, 5] * 40,
            **columns,
        }
    )
    assert usual_labels(w2v.read_corpus(frame)) == ["shop", "stars"]
    assert usual_labels(w2v.read_corpus(frame, where={"shop": ["north", "east"]})) == ["stars"]
    assert usual_labels(sample) == ["party", "year:decade"]


def test_a_text_with_no_themes_and_a_scale_that_no_longer_fits_still_hand_over(model, tmp_path):
    model, corpus = w2v.Model(model.checkpoint), w2v.read_corpus(["fruit1 metal2", "fruit3"])
    w2v.scale(model, "fruit1", "metal1").keep()
    model.project.lists.keep_scale(Scale("Gone", ("zzz",), ("fruit1",)))
    w2v.workbook(model, corpus, tmp_path / "w.xlsx")
    w2v.report(model, tmp_path / "r.html", corpus=corpus)
    summary = " ".join(str(cell.value) for cell in openpyxl.load_workbook(tmp_path / "w.xlsx")["Summary"]["A"])
    for text in (summary, page_of(tmp_path / "r.html").body.text()):
        assert "no themes" in text
        assert "“Gone” is left out" in text


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda model, corpus, folder: w2v.workbook(model, corpus, folder / "w.csv"), "ends in .xlsx"),
        (lambda model, corpus, folder: w2v.workbook(model, corpus, folder / "w.xlsx", by="town"), "no label"),
        (lambda model, corpus, folder: w2v.report(model, folder / "r.html", without="maps"), "Choose one of"),
        (lambda model, corpus, folder: w2v.report(model, folder / "r.html", language="fr"), "en or zh"),
        (lambda model, corpus, folder: w2v.shares_by(corpus, "fee", "shop").save(corpus.paths[0]), "input"),
    ],
)
def test_bad_requests_write_nothing(answered, tmp_path, write, message):
    with pytest.raises(w2v.StudioError, match=message):
        write(*answered, tmp_path)
    assert not list(tmp_path.iterdir())


def test_dates_stay_dates_in_a_workbook(answered, tmp_path):
    days = ["2024-03-14", "2024-03-14 09:30:00", "2024-02-30", "1850-01-01"]
    frame = pd.DataFrame({"text": [text for _, text in answers(4)], "day": days})
    w2v.workbook(answered[0], w2v.read_corpus(frame, text_column="text"), tmp_path / "w.xlsx", by=[])
    written = [cell.value for cell in openpyxl.load_workbook(tmp_path / "w.xlsx")["All rows"]["B"][1:]]
    assert written == [*map(pd.Timestamp, days[:2]), *days[2:]]


def test_columns_that_could_identify_people_are_named(write):
    lines = [f"user{n}@example.org,{n % 5 + 1},the parcel came on day {n}" for n in range(60)]
    corpus = w2v.read_corpus(write("people.csv", "\n".join(["contact,stars,answer", *lines])))
    assert personal_columns(corpus) == ["contact"]
