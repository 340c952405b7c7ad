import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import w2v_studio as w2v
from tests.corpus.files import SAID, WISHED, read, table, tokens, values, zipped
from tests.helpers import counts, documents
from w2v_studio.analysis.groups.grouping import useful_labels
from w2v_studio.analysis.groups.label_shares import rows_by_entry
from w2v_studio.corpus.sources.tables import records, table_rows
from w2v_studio.runtime.errors import CorpusError
from w2v_studio.runtime.progress import ignore_progress

CITED = "; ".join(
    f"Writer A., Writer B., On tents and ferries {n} (2011) Camping Review, 4 (2), pp. 1-9" for n in range(9)
)
OPTIONS = [
    "It was close to the sea",
    "A friend had stayed here before",
    "The price was right for us",
    "Dogs were allowed",
]
ESSAY = "I have walked every coast path in the county and write about it whenever the weather keeps me in"


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("References", [f"{CITED} {n}" for n in range(4)]),
        ("C7", [f"{CITED} {n}" for n in range(4)]),
        ("user.description", [f"{ESSAY}, {word}" for word in ("sadly", "gladly", "often", "mostly")]),
        ("Why here?", [";".join(OPTIONS[:n] + OPTIONS[n + 1 :]) for n in range(4)]),
        ("Why here?", [", ".join(OPTIONS[:n] + OPTIONS[n + 1 :]) for n in range(4)]),
        (
            "C7",
            [
                f"Lakeside Camping And Caravan Park Number {n}, North Shore Road, Upper Valley County, Far Land"
                for n in range(4)
            ],
        ),
        ("cleaned", [text.lower().replace(" the ", " ") for text in SAID]),
    ],
)
def test_a_long_column_that_is_not_the_text_is_not_read(write, name, other):
    corpus, found = read(write("a.csv", table([["id", name, "Q4"], *zip(range(4), other, SAID, strict=True)])))
    assert (found, corpus.readings[0].text_columns) == (tokens(SAID), ["Q4"])


def two_questions(write):
    rows = zip(range(4), ["north", "south"] * 2, SAID, WISHED, strict=True)
    return write("a.csv", table([["id", "field", "What went wrong?", "What should change?"], *rows]))


def test_two_open_questions_are_both_read_and_label_their_answers(write):
    corpus, found = read(two_questions(write))
    assert (found[::2], found[1::2], corpus.rows.rows) == (tokens(SAID), tokens(WISHED), 4)
    assert values(corpus, "question")[:2] == ["What went wrong?", "What should change?"]
    shares = w2v.label_shares(corpus, ["the"], "question")
    assert [(each.value, each.documents, each.rate) for each in shares] == [
        ("What should change?", 3, 0.75),
        ("What went wrong?", 3, 0.75),
    ]
    in_three_rows = w2v.label_shares(corpus, ["tent", "field", "lake", "village"], "question")
    assert [each.share for each in in_three_rows] == [2 / 3, 2 / 3]  # the first row counts under both questions
    entries = rows_by_entry(corpus, ["the", '"the far"'], "question", "What should change?", ignore_progress)
    assert list(entries.values()) == [(3, 1.0), (1, 1.0)]
    assert read(two_questions(write), where={"field": "north"})[0].filtered_rows == 2
    assert read(two_questions(write), as_is=True)[1] == tokens(SAID)


def test_the_answers_to_one_question_are_saved_and_opened_again(write, tmp_path):
    path = two_questions(write)
    corpus, _ = read(path, where={"question": "what should change?"})
    w2v.train(corpus, epochs=1, sample=0, progress=False).save(tmp_path / "m.w2vs", text=corpus)
    path.unlink()
    again = w2v.load(tmp_path / "m.w2vs").read_text()
    assert (documents(again), set(values(again, "question"))) == (tokens(WISHED), {"What should change?"})


def test_files_of_one_shape_are_read_by_one_column(write, tmp_path):
    write("in/1.csv", table([["id", "pitch", "comment"], [1, "large pitch by the old oak", ""]]))
    write("in/2.csv", table([["id", "pitch", "comment"], *([2, "large pitch by the old oak", text] for text in SAID)]))
    assert read(tmp_path / "in")[1] == tokens(SAID)
    archive = zipped({path.name: path.read_bytes() for path in (tmp_path / "in").iterdir()})
    assert read(write("in.zip", archive))[1] == tokens(SAID)


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_a_column_that_fills_only_after_the_sample_is_found(write, monkeypatch, suffix):
    monkeypatch.setattr(table_rows, "SAMPLED_BLOCKS", 1)
    monkeypatch.setattr(records, "_SAMPLED_CHARACTERS", 1000)
    rows = [{"pitch": "large grass pitch"}] * 20_000 + [{"pitch": "large grass pitch", "note": text} for text in SAID]
    as_csv = table([["pitch", "note"], *([row["pitch"], row.get("note", "")] for row in rows)])
    path = write(f"a.{suffix}", as_csv if suffix == "csv" else "\n".join(map(json.dumps, rows)))
    assert read(path)[1] == read(path, text_column="note")[1] == tokens(SAID)


def test_records_within_records_are_documents_with_their_parents_labels(write):
    posts = [
        {"board": "tents", "body": SAID[0], "comments": [{"body": SAID[1], "comments": [{"body": SAID[2]}]}]},
        {"board": "lakes", "body": SAID[3], "tags": [{"name": "lake"}, {"name": "quiet"}], "comments": []},
    ]
    corpus, found = read(write("a.json", json.dumps(posts)))
    assert found == tokens(SAID)
    assert (values(corpus, "board")[:2], corpus.rows.rows) == (["tents", "tents"], 4)


def test_qualtrics_has_three_header_rows(write):
    head = [
        ["StartDate", "Q1", "Q2"],
        ["Start Date", "Stars", "Tell us about your stay."],
        ['{"ImportId":"startDate"}', '{"ImportId":"QID1"}', '{"ImportId":"QID2_TEXT"}'],
    ]
    body = [["2026-07-01 09:00:00", stars, text] for stars, text in enumerate(SAID)]
    for rows in (head, head[:2], [head[0], [], head[1], [], head[2]]):
        path = write("a.csv", table([*rows, *body]))
        corpus, found = read(path)
        assert (found, corpus.readings[0].columns) == (
            tokens(SAID),
            ["StartDate", "Q1: Stars", "Q2: Tell us about your stay."],
        )
        assert corpus.document(0).row == len(rows) + 1
        assert (
            read(path, text_column="q2", where={"Q1": 1})[1] == read(path, where={"stars": 1})[1] == tokens(SAID[1:2])
        )


def test_survey_monkey_has_two(write):
    head = [
        ["Respondent ID", "What did you use?", "", "Anything else?"],
        ["", "Showers", "Shop", "Open-Ended Response"],
    ]
    corpus, found = read(write("a.csv", table([*head, *([n, "Showers", "", text] for n, text in enumerate(SAID))])))
    assert found == tokens(SAID)
    assert corpus.readings[0].columns[1:] == ["What did you use?: Showers", "What did you use?: Shop", "Anything else?"]


def test_a_tick_box_tells_rows_apart_and_rows_with_no_answer_are_counted(write):
    corpus, _ = read(
        write(
            "a.csv",
            table([["dog", "cat", "Why?"], ["yes", "yes", ""], *zip(["yes", ""] * 2, ["yes"] * 4, SAID, strict=True)]),
        )
    )
    assert (useful_labels(corpus), corpus.remarks()) == (["dog"], ["1 row has no text"])


LOSSLESS = {
    "unrated-first.csv": table([["comment", "stars"], [SAID[0], "unrated"], *([text, 4] for text in SAID[1:])]),
    "late-last-column.csv": table([[0, SAID[0], ""], *([1, text, "seen"] for text in SAID[1:])]),
    "wider-export.csv": table(
        [["id", "text"], [0, SAID[0]], ["id", "site", "text"], *([1, "far", t] for t in SAID[1:])]
    ),
    "two-quotes.tsv": f'id\ttext\n1\t"{SAID[0]}\n2\t{SAID[1]}\n3\t{SAID[2]}"\n4\t{SAID[3]}',
    "run-on.txt": f"Q:\t{SAID[0]}\nA:\t{SAID[1]}\n{SAID[2]}\nA:\t{SAID[3]}",
    "semicolons.txt": table([["id", "site", "comment"], *([n, "far", t] for n, t in enumerate(SAID))], delimiter=";"),
    "form.csv": table(
        [["Timestamp", "Describe your stay with us (briefly)."], *(["7/1/2026 9:00:00", t] for t in SAID)]
    ),
    "placeholders.csv": table([["id", "text"], *enumerate(["(空)", "[deleted]", *SAID, " N/A ", "<Media omitted>"])]),
}


@pytest.mark.parametrize("name", LOSSLESS)
def test_no_row_is_lost_and_none_is_added(write, name):
    corpus, found = read(write(name, LOSSLESS[name]))
    assert (found, corpus.rows.rows) == (tokens(SAID), 4)


@given(
    st.lists(st.tuples(st.sampled_from(["", "3", "far"]), st.sampled_from(["", "", '"']), st.booleans()), min_size=3)
)
def test_every_answer_of_a_ragged_table_is_read(write, rows):
    lines = [
        f"{number},{quote}we slept in tent number{number} that night" + ("" if is_short else f",{last}")
        for number, (last, quote, is_short) in enumerate(rows)
    ]
    words = counts(read(write("a.csv", "\n".join(["id,comment,site", *lines])))[0])
    assert {f"number{number}" for number in range(len(rows))} <= words.keys()


def test_an_unquoted_comma_in_a_label_shifts_nothing(write):
    lines = [
        "town,comment,stars",
        *(f"Oslo,{text},5" for text in WISHED[:2]),
        f"Bath, UK,{WISHED[2]},2",
        f"Bath,UK,{WISHED[3]},1",
    ]
    corpus, found = read(write("a.csv", "\n".join(lines)))
    assert (found, values(corpus, "town")[2:], values(corpus, "stars")) == (
        tokens(WISHED),
        ["Bath, UK", "Bath,UK"],
        list("5521"),
    )


@pytest.mark.parametrize("header", [[], ["评论"]])
def test_one_column_of_chinese_keeps_what_follows_its_commas(write, header):
    reviews = [
        "房间很干净,早餐不错,下次还来",
        "位置很好,就是太吵",
        "服务一般,价格偏高,停车不便,不推荐",
        "前台热情,床很舒服",
    ]
    assert read(write("a.csv", "\n".join([*header, *reviews])))[1] == tokens(reviews)


def test_a_label_may_have_ten_thousand_values_and_a_table_twenty_thousand_columns(write):
    corpus, _ = read(write("a.csv", table([["code", "text"], *([f"c{n}", SAID[n % 4]] for n in range(10_000))])))
    assert corpus.labels["code"].variety == 10_000
    with pytest.raises(CorpusError, match="more than 20,000 columns"):
        read(write("b.csv", table([range(20_001)] * 3)))


def saved(book):
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_a_sheet_is_read_as_it_is_shown(write):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in [[None, "site", "comment", "share", "zip"], *([None, None, text, 0.07, 501] for text in SAID)]:
        sheet.append(row)
    sheet["B2"], sheet["B5"] = "north", "south"
    sheet.merge_cells("B2:B4")
    for row in range(2, 6):
        sheet.cell(row, 4).number_format, sheet.cell(row, 5).number_format = "0%", "00000"
    far = book.create_sheet("Scratch")
    far["A1"] = far["XFD1048576"] = "stray"
    far.sheet_state = "hidden"
    corpus, found = read(write("a.xlsx", saved(book)), text_column=3, where={"site": "north"})
    assert (found, corpus.document(2).labels) == (
        tokens(SAID[:3]),
        {"site": "north", "share": "7%", "zip": "00501", "file": "a.xlsx"},
    )


def test_a_far_cell_is_named_before_the_sheet_is_loaded(write):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD5000"] = SAID[0]
    with pytest.raises(CorpusError, match="as far out as XFD5000"):
        read(write("a.xlsx", saved(book)))


def test_a_closed_question_is_a_label_even_in_a_few_rows(write):
    head = [
        ["id", "How often?", "Why?", "What helps?", "Else?"],
        ["", "Response", "Open-Ended Response", "More hot water", ""],
    ]
    often = ["Once a year at most", "A few times a year", "Only in the summer", "Not for many years"]
    rows = [[n, often[n], text, "More hot water" * (n == 1), often[n % 3]] for n, text in enumerate(SAID)]
    assert read(write("a.csv", table([*head, *rows])))[1] == tokens(SAID)


def test_a_title_stands_in_for_a_missing_text(write):
    rows = [["title", "body"], [SAID[0], ""], [SAID[1], "[removed]"], [WISHED[2], SAID[2]], ["Comment", SAID[3]]]
    corpus, found = read(write("a.csv", table(rows)))
    assert (found, corpus.readings[0].repairs) == (tokens(SAID), {"title": 2})


def test_a_table_with_no_free_text_is_not_read_in_silence(write):
    rows = [["session", "stars"], *([name, 4] for name in ["Pitching A Tent", "Lighting The Stove"] * 9)]
    assert "no column looks like free text" in read(write("a.csv", table(rows)))[0].remarks()[0]
    with pytest.raises(CorpusError, match="none of its columns holds words"):
        read(write("b.csv", "page,views\n/blog/tents/,7\n/blog/,9"))


def test_a_hidden_column_is_not_read_unasked(write):
    book = openpyxl.Workbook()
    for row in [["Why?", "Staff notes"], *zip(SAID, WISHED, strict=True)]:
        book.active.append(row)
    book.active.column_dimensions["B"].hidden = True
    assert read(write("a.xlsx", saved(book)))[1] == tokens(SAID)
