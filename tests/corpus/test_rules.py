"""AND and NOT among a list's entries, and Chinese however it was cut."""

import random

import pytest

import w2v_studio as w2v
from w2v_studio.analysis.groups.label_shares import rows_by_entry
from w2v_studio.corpus import spill
from w2v_studio.embedding.entries import parse_entries
from w2v_studio.runtime.progress import ignore_progress

WORDS = ["red", "blue", "green", "greenish", "and", "not"]


@pytest.mark.parametrize("seed", range(3))
def test_rules_match_as_sets_do(seed):
    draw = random.Random(seed)
    texts = [" ".join(draw.choices(WORDS, k=draw.randint(1, 5))) for _ in range(300)]
    corpus, every = w2v.read_corpus(texts), set(range(1, 301))
    red, blue, green, greenish, word_and, red_blue = (
        {row for row in every if f" {term} " in f" {texts[row - 1]} "} for term in [*WORDS[:5], "red blue"]
    )
    expected = {
        "Red AND blue": red & blue,
        "red NOT blue": red - blue,
        "red AND NOT blue": red - blue,
        "green* AND red NOT greenish": green & red - greenish,
        'blue NOT "red blue"': blue - red_blue,
        "red blue AND green": red_blue & green,
        "red AND blue OR green": red & blue | green,
        "red, blue, NOT green": (red | blue) - green,
        "red AND blue, green NOT red": red & blue | green - red,
        "red and blue": red | word_and | blue,
        "red, AND": red | word_and,
        "NOT red": set(),
    }
    for typed, rows in expected.items():
        assert {line.row for line in w2v.concordance(corpus, typed, 10_000)} == rows, typed
        entries = parse_entries(typed, corpus.vocabulary)
        assert parse_entries(entries, corpus.vocabulary) == entries
        assert w2v.count_rows(corpus, entries).rows == len(rows)


@pytest.mark.parametrize("typed", ["red AND", "AND red", "(red OR blue) AND green", 'red AND "blue', "red NOT"])
def test_an_unfinished_rule_is_refused(typed):
    with pytest.raises(w2v.StudioError, match=r"both sides|not closed"):
        w2v.count_rows(w2v.read_corpus(["red blue"]), typed)


def test_chinese_is_found_however_it_was_cut():
    corpus = w2v.read_corpus(["送货很慢", "送货员态度很好", "我没收到送货", "一直没收到退款", "送货上门"], min_count=1)
    assert {"送货", "送货员", "送货上门"} <= set(corpus.vocabulary.words)

    def rows(typed):
        return sorted({line.row for line in w2v.concordance(corpus, typed)})

    assert rows("送货") == [1, 2, 3, 5]
    assert rows("送货AND没收到") == [3]
    assert rows("没收到 NOT 送货") == [4]
    assert rows("送货 NOT 送货员") == [1, 3, 5]


@pytest.mark.parametrize("seed", range(3))
def test_chinese_entries_match_as_substrings_do(seed, monkeypatch):
    monkeypatch.setattr(spill, "CHUNK", 500)
    draw = random.Random(seed)
    texts = ["".join(draw.choices("送货员很慢好，a", k=draw.randint(1, 12))) for _ in range(300)]
    entries = sorted({"".join(draw.choices("送货员很慢好", k=draw.randint(2, 4))) for _ in range(40)})
    corpus = w2v.read_corpus(texts)
    counted = rows_by_entry(corpus, entries, "", "", ignore_progress)
    assert {entry: each.rows for entry, each in counted.items()} == {
        entry: sum(entry in text for text in texts) for entry in entries
    }
    assert w2v.count_rows(corpus, entries).rows == sum(any(entry in text for entry in entries) for text in texts)
