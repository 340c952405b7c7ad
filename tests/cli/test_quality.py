import json
import shlex

import pytest
from selectolax.lexbor import LexborHTMLParser

import w2v_studio as w2v
from tests.helpers import topic_text

HOSTILE = "<script>alert(1)</script>"


def test_train_explains_its_settings_and_its_findings(run, topics_path, tmp_path):
    options = ("--window", 2, "--find-better", 60, "--check", "fruit1, fruit2")
    assert "ranked on held-out text" in run("train", topics_path, "-o", tmp_path / "m.w2vs", *options)[2]
    assert [str(check) for check in w2v.load(tmp_path / "m.w2vs").checks] == ["fruit1, fruit2"]
    code, _, errors = run("train", topics_path, "-o", tmp_path / "m.w2vs", "--window", 2)
    assert (code, "--dim 32: " in errors, "--window 2: " in errors) == (0, True, False)
    assert "The corpus is small" in errors


def test_evaluate(run, model_path, topics_path, write):
    pairs = write("p.csv", "a,b,score\nfruit1,fruit2,9\nfruit1,metal1,1\nfruit1,absent,5\n")
    more = ("--text", topics_path, "--stability", "fruit1", "--control", "--collocations", "fruit1", "--misses")
    found = json.loads(run("evaluate", model_path, pairs, "--json", *more)[1])
    expected = {"set": "p.csv", "score": pytest.approx(1), "covered": 2, "total": 3, "too few": True}
    assert {key: found["scores"][0][key] for key in expected} == expected
    assert found["misses"][-1]["question"] == "fruit1 with absent"
    assert (found["stability"][0]["found"], found["collocations"][0]["word"][:5]) == (5, "fruit")
    assert "The corpus is small" in [row["finding"] for row in found["findings"]]
    assert json.loads(run("evaluate", model_path, "--json")[1])["scores"][0]["score"] is None


def test_a_control_needs_the_text(run, write, tmp_path):
    path = write("t.txt", topic_text(300))
    w2v.train(path).save(tmp_path / "m.w2vs")
    assert run("evaluate", tmp_path / "m.w2vs", "--control")[0] == 0
    path.unlink()
    code, _, error = run("evaluate", tmp_path / "m.w2vs", "--control")
    assert (code, "t.txt" in error) == (1, True)


def test_compare_splits_a_text(run, write):
    lines = topic_text().splitlines()
    rows = [f"old,{line}" for line in lines] + [
        "new," + line.replace("fruit0", "@").replace("metal0", "fruit0").replace("@", "metal0") + " fresh"
        for line in lines
    ]
    path = write("t.csv", "\n".join(["age,text", *rows]))
    found = json.loads(run("compare", "age=old", "age=new", "--text", path, "--json")[1])
    assert {row["word"] for row in found["changes"][:2]} == {"fruit0", "metal0"}
    assert [row["only in B"] for row in found["only in B"]] == ["fresh"]


def test_a_report_stands_alone_keeps_text_as_text_and_reproduces_its_run(run, write, tmp_path, monkeypatch):
    rows = (f"{number % 3};{line} {HOSTILE}" for number, line in enumerate(topic_text(600).splitlines()))
    path, stop = write("it's <b>.csv", "\n".join(["kind;my text", *rows])), write("stop-words.txt", "fruit3")
    options = {"tokenizer": "whitespace", "where": {"kind": [0, 1]}, "text_column": "my text", "stop_words": stop}
    model = w2v.train(w2v.read_corpus(path, **options, max_vocab=50), threads=1, seed=4)
    model.word_lists[HOSTILE] = [HOSTILE]
    model.save(tmp_path / "m.w2vs")
    asked = ("--word", HOSTILE, "--text", path, "--stability", "--method", "pca")
    assert run("report", tmp_path / "m.w2vs", "-o", tmp_path / "r.html", *asked)[0] == 0

    source = (tmp_path / "r.html").read_text(encoding="utf-8")
    page = LexborHTMLParser(source)
    assert not page.css("script, b, [src], [href]")
    assert str(tmp_path) not in source
    assert (len(page.css("svg")), HOSTILE in page.body.text(), " of 5 runs" in source) == (2, True, True)
    monkeypatch.chdir(tmp_path)
    command = page.css_first("pre").text().replace("kind=VALUE", "kind=0..1")  # which the report does not give away
    assert run(*shlex.split(command)[1:])[0] == 0
    assert w2v.load("model.w2vs").embedding.input.tobytes() == model.embedding.input.tobytes()
