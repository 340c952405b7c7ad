"""Themes through saving, sharing, training again and next month's rows."""

import json
import zipfile
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from xxhash import xxh3_64_intdigest

import w2v_studio as w2v
from tests.answers import answers, as_table
from tests.helpers import read_csv
from w2v_studio.workflows.tasks import HERE

ROWS = answers(400)
NEXT_MONTH = [*answers(120, seed=1), *answers(30, ("food",), 2)]


@pytest.fixture
def saved(write, new_user, tmp_path):
    """A saved project with edited themes, the path of its text, and each row's themes."""
    text = write("answers.csv", as_table(ROWS))
    corpus = w2v.read_corpus(text, text_column="answer")
    model = w2v.train(corpus, epochs=3)
    themes = w2v.themes(model, corpus)
    themes.rename(themes.by_row[0][0], "Post")
    themes.accept("Post", 3)  # a row about the battery, which no clustering would put there
    model.save(tmp_path / "m.w2vs")
    return tmp_path / "m.w2vs", text, themes.by_row


def reopened(path):
    model = w2v.load(path)
    return w2v.themes(model, model.read_text())


def test_themes_reopen_for_a_colleague_who_has_the_text(saved, new_user):
    path, _, by_row = saved
    new_user()
    model = w2v.load(path)
    assert w2v.themes(model, model.read_text()).by_row == by_row
    assert by_row[1][0] == "Post"
    assert not model.project.has_unsaved_work


def test_a_file_without_its_text_gives_no_row_away(saved):
    with zipfile.ZipFile(saved[0]) as archive:
        stored = json.loads(archive.read("themes.json"))["texts"]
    assert stored["key"] == ""
    assert xxh3_64_intdigest(ROWS[0][1].encode()).to_bytes(8, "little") not in b64decode(stored["sealed"])
    assert ROWS[0][1].encode() not in saved[0].read_bytes()


def test_themes_travel_with_the_saved_text(saved, new_user, tmp_path):
    path, text, by_row = saved
    w2v.load(path).save(tmp_path / "shared.w2vs", text=True)
    text.unlink()
    new_user()
    assert reopened(tmp_path / "shared.w2vs").by_row == by_row


def test_training_again_keeps_them(saved, run):
    path, _, by_row = saved
    assert run("train", path, "-o", path, "--seed=9", "--epochs=2", "--stop-words=en")[0] == 0
    assert reopened(path).by_row == by_row


def test_added_rows_are_assigned_and_a_new_subject_is_proposed(saved, write, run):
    path, _, by_row = saved
    code, _, told = run("add", path, write("april.csv", as_table(NEXT_MONTH, 400)))
    themes = reopened(path)
    [proposed] = [each for each in themes if each.standing == "proposed"]
    assert (code, themes.by_row[:400]) == (0, by_row)
    assert f"Proposed as new: {proposed.name}" in told
    assert [names[0] for names in themes.by_row[520:]].count(proposed.name) >= 27
    assert proposed.count <= 30
    assert [names[0] for names in themes.by_row[400:520:4]] == ["Post"] * 30
    model = w2v.load(path)
    assert w2v.themes(model, model.read_text(), 7)[proposed.name].count == proposed.count


def test_more_of_the_same_proposes_nothing(saved, write):
    model = w2v.load(saved[0])
    change = model.add_rows(write("april.csv", as_table(answers(200, seed=1), 400)))
    assert "assigned to the themes" in change.describe()
    assert len(w2v.themes(model, change.corpus)) == 4


def test_old_rows_keep_their_themes_in_an_export_that_was_overwritten_and_sorted(saved, run):
    path, text, by_row = saved
    text.write_text(as_table([*NEXT_MONTH, *ROWS[::-1]]))
    assert run("add", path, text)[0] == 0
    assert reopened(path).by_row[:149:-1] == by_row


def test_with_neither_the_text_nor_its_key_rows_go_by_the_themes_words(saved, new_user, write):
    new_user()
    themes = w2v.themes(
        w2v.load(saved[0]), w2v.read_corpus(write("b.csv", as_table(answers(80, seed=5))), text_column="answer")
    )
    assert "by the themes' words" in themes.note
    assert {names[0] for names in themes.by_row[::4]} == {"Post"}


def test_another_text_is_sorted_into_the_themes_and_leaves_them_alone(saved, write, run, tmp_path):
    path, other = saved[0], write("other.csv", as_table(answers(80, seed=5)))
    before = path.read_bytes()
    assert run("themes", path, "--text", other, "-o", tmp_path / "out.csv")[0] == 0
    assert {row["theme"] for row in read_csv(tmp_path / "out.csv")[::4]} == {"Post"}
    assert "not this project's text" in run("themes", path, "--text", other, "--save")[2]
    assert path.read_bytes() == before


def test_edited_themes_are_not_saved_over(saved, write):
    path, text, _ = saved
    with pytest.raises(w2v.StudioError, match="another text"):
        w2v.train(w2v.read_corpus(write("other.csv", as_table(NEXT_MONTH))), epochs=1).save(path)
    corpus = w2v.read_corpus(text, text_column="answer")
    rival = w2v.train(corpus, epochs=1)
    w2v.themes(rival, corpus).add("rude")
    with pytest.raises(w2v.StudioError, match="other themes of yours"):
        rival.save(path)

    one, other = w2v.load(path), w2v.load(path)
    w2v.themes(one, corpus).rename("Post", "Mail")
    one.save(path)
    with pytest.raises(w2v.StudioError, match="Another program"):
        other.save(path)


@pytest.mark.parametrize(
    "damage",
    [
        {"places": "AAAA"},
        {"places": "not base64"},
        {"themes": []},
        {"accepted": [10**6]},
        {"rejections": [[0, 99]]},
        {"texts": {"sealed": "AAAA", "key_id": "a"}},
    ],
)
def test_damaged_themes_are_refused(saved, tmp_path, damage):
    with zipfile.ZipFile(saved[0]) as whole, zipfile.ZipFile(tmp_path / "bad.w2vs", "w") as bad:
        for name in whole.namelist():
            content = whole.read(name)
            bad.writestr(name, json.dumps(json.loads(content) | damage) if name == "themes.json" else content)
    with pytest.raises(w2v.StudioError, match="damaged"):
        w2v.load(tmp_path / "bad.w2vs")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["themes", "--rename=x"], "Name the theme"),
        (["themes", "nothing", "--delete"], "names no one theme"),
        (["themes", "Post", "--accept=x"], "A row is its number"),
        (["themes", "Post", "--merge=Post"], "two different themes"),
        (["themes", "--where=colour=red"], "colour"),
        (["themes", "--map=m.jpg"], ".png, .svg or .pdf"),
        (["search"], "one thing to search by"),
        (["search", "--like=9999"], "no row 9999"),
    ],
)
def test_the_commands_say_what_is_wrong(saved, run, arguments, told):
    code, _, message = run(arguments[0], saved[0], *arguments[1:])
    assert code == 1
    assert told in message


def test_themes_need_no_training(write, run):
    code, printed, _ = run("themes", write("answers.csv", as_table(ROWS)), "--untrained", "--json")
    assert (code, [each["count"] for each in json.loads(printed)]) == (0, [100, 100, 100, 100, 0])


def test_the_map_is_drawn_by_theme_or_by_a_label(saved, run, tmp_path, monkeypatch):
    monkeypatch.setattr(HERE, "fit", lambda _, start, *__: start)  # UMAP is slow to load, and has tests of its own
    assert run("themes", saved[0], "Post", "--rename", "<Post> & mail")[0] == 0
    for options, shown in (((), {"<Post> & mail"}), (("--by=shop",), {"north", "south", "east"})):
        assert run("themes", saved[0], "--map", tmp_path / "map.svg", *options)[0] == 0
        assert shown <= {element.text for element in ElementTree.parse(tmp_path / "map.svg").findall(".//{*}text")}


def test_another_tools_vectors_give_themes_and_search(saved, run, tmp_path):
    path, text, _ = saved
    w2v.load(path).export(tmp_path / "other.vec")
    assert len(json.loads(run("themes", tmp_path / "other.vec", "--text", text, "--json")[1])) == 5
    assert "[rude]" in run("search", tmp_path / "other.vec", "rude", "--text", text)[1]
    assert "train first" in run("themes", text)[2]
