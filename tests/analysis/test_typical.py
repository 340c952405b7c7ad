"""What is typical of a group."""

import math

import numpy as np
import pandas as pd
import pytest

import w2v_studio as w2v
from tests.answers import CHINESE, answers
from w2v_studio.analysis.groups.typical import log_odds


def rated(seed=0):
    rows, stars = answers(600, seed=seed), np.random.default_rng(seed).integers(1, 6, 600)
    return pd.DataFrame({"text": [text for _, text in rows], "stars": stars, "subject": [kind[0] for kind, _ in rows]})


def test_the_score_is_monroes():
    own, others, own_total, other_total = 30, 20, 1000, 4000
    prior, prior_total = 5, 500
    delta = math.log((own + prior) / (own_total + prior_total - own - prior))
    delta -= math.log((others + prior) / (other_total + prior_total - others - prior))
    expected = delta / math.sqrt(1 / (own + prior) + 1 / (others + prior))
    assert log_odds(np.array([30.0]), np.array([20.0]), own_total, other_total)[0] == pytest.approx(expected)


def test_a_planted_complaint_comes_first_with_its_rows(tmp_path):
    frame = rated()
    complains = (frame["stars"] < 3) & (frame.index % 2 == 0)
    frame.loc[complains, "text"] += " Terrible, the tent was not waterproof."
    frame.loc[(frame["stars"] < 3) & (frame["subject"] == "p"), "stars"] = 1
    found = w2v.typical(None, w2v.read_corpus(frame), {"stars": "1..2"})
    assert {trait.name for trait in found.words[:3]} == {"terrible", "tent", "waterproof"}
    [phrase] = [trait for trait in found.phrases if trait.name == "not waterproof"]
    assert (phrase.is_clear, phrase.count, phrase.share_elsewhere) == (True, complains.sum(), 0)
    assert phrase.share == pytest.approx(complains.sum() / (frame["stars"] < 3).sum())
    assert "[not] [waterproof]" in found.rows("not waterproof", output=tmp_path / "r.csv")[0].marked("[", "]")
    assert pd.read_csv(tmp_path / "r.csv")["text"].tolist() == frame["text"][complains].tolist()


def test_a_groups_own_subject_is_its_first_theme(answered):
    found = w2v.typical(*answered, {"kind": "b"})
    assert "batter" in " ".join(w2v.themes(*answered)[found.themes[0].name].words).lower()
    assert found.themes[0].share > 0.9
    assert "against the other 300" in found.describe()  # and not the rows with no kind


def test_random_groups_have_next_to_nothing_clear():
    found = [w2v.typical(None, w2v.read_corpus(rated(seed)), {"stars": 1}) for seed in range(10)]
    assert sum("Nothing sets them apart" in each.describe() for each in found) >= 9


def test_one_text_that_repeats_does_not_make_its_words_typical():
    frame = rated()
    spam = pd.DataFrame({"text": ["Visit my casino casino casino website today"] * 80, "stars": 1, "subject": "x"})
    found = w2v.typical(None, w2v.read_corpus(pd.concat([frame, spam])), {"stars": 1})
    assert found.words
    assert "casino" not in [trait.name for trait in found.words]


def test_chinese_phrases_are_written_without_spaces():
    rows = answers(300, tuple(CHINESE), parts=CHINESE)
    frame = pd.DataFrame(
        {"评论": [text for _, text in rows], "评价": ["差评" if kind == "staff" else "好评" for kind, _ in rows]}
    )
    found = w2v.typical(None, w2v.read_corpus(frame), {"评价": "差评"})
    assert "微笑接待" in [trait.name for trait in found.phrases]


@pytest.mark.parametrize(
    ("group", "message"), [({"stars": 9}, "No row has"), ({"stars": "1.."}, "Every row"), ({}, "Name")]
)
def test_a_group_with_nothing_to_compare_is_refused(group, message):
    with pytest.raises(w2v.StudioError, match=message):
        w2v.typical(None, w2v.read_corpus(rated()), group)
