"""Each finding is provoked by real training on real text, and its remedy cures it."""

import pytest

import w2v_studio as w2v
from tests.helpers import documents
from w2v_studio.quality.diagnosis import diagnose

FOOTER = " this message is meant only for the person named above and may hold private information"


def findings(model, corpus=None, measure="cosine", **view):
    return {each.name: each for each in diagnose(model.checkpoint, model.space(**view), corpus, measure)}


def train(corpus, **settings):
    try:
        return w2v.train(corpus, threads=1, **settings)
    except w2v.TrainingDiverged as error:
        return error.model


def test_a_healthy_run_raises_none(sample_model, sample):
    assert not findings(sample_model, sample)


def test_a_small_corpus_is_named_and_nothing_else(speeches_model, speeches):
    assert list(findings(speeches_model, speeches)) == ["small"]


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("diverged", {"lr": 3}),
        ("rebound", {"arch": "skipgram", "sample": 0, "window": 30, "lr": 0.07, "epochs": 20, "dim": 32}),
        ("collapsed", {"arch": "skipgram", "sample": 1e-3, "epochs": 1}),
        ("collapsed", {"sample": 1e-5}),
        ("undertrained", {"epochs": 4}),
        ("overtrained", {"epochs": 250}),
        ("negatives", {"negative": 60, "epochs": 15}),
        ("random start", {"min_count": 1, "epochs": 2}),
        ("out of vocabulary", {"min_count": 40}),
    ],
)
def test_bad_settings_are_found_and_remedied(speeches, name, settings):
    remedy = findings(train(speeches, **settings))[name].remedy
    assert name not in findings(train(speeches, **settings | remedy.changes))


def test_a_collapse_is_found_though_the_mean_is_subtracted(speeches):
    model = train(speeches, arch="skipgram", sample=1e-3, epochs=1)
    assert abs(model.space().unit(slice(None)).mean(axis=0)).max() < 0.1
    assert "collapsed" in findings(model, postprocess="demean")


def test_a_dominant_direction_is_found_and_removed(speeches):
    model, postprocess = train(speeches, epochs=3), "none"
    for expected in ("demean", "abtt"):
        postprocess = findings(model, postprocess=postprocess)["direction"].remedy.changes["postprocess"]
        assert postprocess == expected
    assert "direction" not in findings(model, postprocess=postprocess)


def test_frequent_words_crowd_the_dot_product(speeches):
    model = train(speeches, epochs=8)
    assert "crowding" not in findings(model, **findings(model, measure="dot")["crowding"].remedy.changes)


@pytest.mark.parametrize("name", ["duplicates", "boilerplate"])
def test_repeated_text_is_found_and_left_out(speeches, write, name):
    lines = [" ".join(tokens) for tokens in documents(speeches)[:600]]
    path = write("mail.txt", "\n".join(lines * 2 if name == "duplicates" else (line + FOOTER for line in lines)))
    options = {"keep_duplicates": name == "duplicates", "boundaries": "line"}
    corpus = w2v.read_corpus(path, **options)
    remedy = findings(train(corpus), corpus)[name].remedy
    mended = w2v.read_corpus(path, **options | remedy.changes)
    assert name not in findings(train(mended), mended)
    assert mended.token_count == pytest.approx(sum(len(line.split()) for line in lines), rel=0.03)
