"""Lessons that a teacher writes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from w2v_studio.runtime.errors import SettingsError
from w2v_studio.teaching.exhibits.kinds import exhibits
from w2v_studio.teaching.lab import Lab
from w2v_studio.teaching.lessons import parse_lesson, read_lesson

KEPT = {}
OWN = """title = "Mine 我的"
[texts.t]
sentences = ["a b c", "a c b"]
min_count = 1
[runs.r]
text = "t"
[[pages]]
title = "One"
text = "Words."
show = [{ kind = "neighbours", runs = ["r"], query = "a" }]
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_teachers_own_lesson_runs(write, encoding):
    lesson = read_lesson(write("mine.toml", OWN.replace("\n", "\r\n"), encoding))
    assert lesson.title == "Mine 我的"
    assert {row[0].split()[-1] for row in next(exhibits(Lab(lesson, {}), lesson.pages[0])).content.rows} == {"b", "c"}


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"neighbours"', '"x"', "none of similarities"),
        ('["r"]', '["s"]', "no run named s"),
        ("query", "quer", "has the key “quer”, which is none of kind, title, query"),
        (', query = "a"', "", "needs the key “query”"),
        ('"a" }', "1 }", "cannot have query = 1"),
        ("min_count", "mincount", "The text “t” has the key “mincount”"),
        ('text = "t"', "size = 3", "The run “r” has the key “size”"),
        ('"a c b"]', '"{x}"]\ngenerate = 5', "slot “x”"),
        ('text = "t"', "dim = 0", "dim is 0"),
    ],
)
def test_a_mistake_in_an_experiment_is_named_in_its_place(old, new, reason):
    lesson = parse_lesson(OWN.replace(old, new))
    assert reason in next(exhibits(Lab(lesson, {}, KEPT), lesson.pages[0])).note


def test_a_file_that_is_no_lesson_is_refused(write):
    for content, reason in (
        (OWN.replace('title = "One"', ""), "page 1 has no title"),
        ("a = " + "[" * 10_000, "bad.toml"),
    ):
        with pytest.raises(SettingsError, match=reason):
            read_lesson(write("bad.toml", content))


@given(st.integers(0, len(OWN)), st.integers(0, 12), st.sampled_from(["", "1", "[]", "{}", '"', "\n", "=", "x = 1\n"]))
def test_a_damaged_lesson_is_whole_or_refused(at, cut, put):
    try:
        lesson = parse_lesson(OWN[:at] + put + OWN[at + cut :])
    except ValueError:
        return
    assert isinstance(lesson.title, str)
    assert lesson.pages[0].show


def test_a_lesson_gets_no_file_outside_its_folder(write, model_path):
    write("secret.txt", "a b c\n" * 9)
    for old, new in (("min_count = 1", 'file = "../secret.txt"'), ('text = "t"', f"model = '{model_path}'")):
        lesson = read_lesson(write("lesson/mine.toml", OWN.replace(old, new)))
        assert "in its own folder" in next(exhibits(Lab(lesson, {}), lesson.pages[0])).note
