import gc
import pickle
from collections import Counter
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

import w2v_studio as w2v
from tests.helpers import counts, documents
from w2v_studio.analysis.text.frequencies import frequencies
from w2v_studio.corpus import spill
from w2v_studio.corpus.build import phrases
from w2v_studio.corpus.build.cache import cache_folder
from w2v_studio.corpus.options import ReadOptions
from w2v_studio.corpus.sources.discovery import Pasted
from w2v_studio.corpus.sources.preview import preview
from w2v_studio.corpus.word_lists import load_stop_words, parse_word_list
from w2v_studio.runtime.errors import CorpusError, QueryError


def test_phrases_are_joined_listed_and_found_by_queries(sample, tmp_path):
    corpus = w2v.read_corpus(w2v.sample_path(), phrases=True)
    found = dict(corpus.phrases)
    assert corpus.phrases[0][0] == "united_states"
    assert {"great_britain", "social_security"} <= found.keys()
    assert not {"of_the", "has_been", "it_is"} & found.keys()
    assert corpus.token_count + sum(found.values()) == sample.token_count
    np.testing.assert_array_equal(np.bincount(corpus.ids[corpus.ids >= 0]), corpus.counts)
    w2v.train(corpus, epochs=1).save(tmp_path / "m.w2vs")
    model = w2v.load(tmp_path / "m.w2vs")
    assert model.neighbours("United States") == model.neighbours("united_states")


def test_pairs_are_counted_across_chunks_and_not_across_documents(monkeypatch):
    monkeypatch.setattr(spill, "CHUNK", 97)
    ids = np.append(np.random.default_rng(0).integers(-1, 20, 3000), -1).astype(np.int32)
    pairs, seen = phrases._count_pairs(ids, np.bincount(ids[ids >= 0]), lambda: None)
    expected = Counter(a << 32 | b for a, b in pairwise(ids.tolist()) if min(a, b) >= 0)
    assert dict(zip(pairs.tolist(), seen.tolist(), strict=True)) == {k: n for k, n in expected.items() if n >= 5}


@pytest.mark.parametrize("text", ["a", "a b " * 9, "a a a a a a a"])
def test_phrases_in_tiny_texts(text):
    assert "_".join(w2v.read_corpus([text], phrases=True).document(0).tokens) == "_".join(text.split())


def test_rare_words_are_dropped_or_mapped_to_unk(topics):
    capped = topics.with_cutoff(max_vocab=10)
    assert capped.vocabulary.words == topics.vocabulary.words[:10]
    model = w2v.train(capped.with_cutoff(rare="unk"), sample=0, epochs=1, threads=1)
    assert (model.words[-1], model.counts.sum()) == ("<unk>", topics.token_count)
    assert model.embedding.output[-1].any()
    assert len(model.neighbours("<unk>")) == 10
    with pytest.raises(QueryError, match="not among the 11 words"):
        model.neighbours(topics.word(20))


def test_a_texts_own_unk_stays_a_word_of_its_own():
    corpus = w2v.read_corpus([["<unk>", "<unk>", "a"]], min_count=2, rare="unk")
    assert corpus.vocabulary.words == ["<unk>", "<<unk>>"]


def test_what_the_cutoff_and_subsampling_keep():
    found = frequencies(w2v.read_corpus(["a " * 90 + "b " * 10 + "c"]), 0.1)
    kept = 90 * (np.sqrt(0.9 / 0.1) + 1) * 0.1 / 0.9 + 10
    assert (found.kept_words, found.kept_share, found.epoch_tokens) == pytest.approx((2, 100 / 101, kept))
    np.testing.assert_allclose(10**found.in_text, [[1, 2, 3], [90, 10, 1]])


def test_the_sample_filters_by_party_and_year(sample):
    corpus = w2v.read_corpus(w2v.sample_path(), where={"party": ["whig", "Federalist"], "year": "..1849"})
    labels = [corpus.document(number).labels for number in range(corpus.document_count)]
    assert {each["party"] for each in labels} == {"Whig", "Federalist"}
    assert max(each["year"] for each in labels) == "1849"
    assert corpus.filtered > 20_000
    for where, message in (({"colour": "red"}, "labels are: .*party"), ({"party": "Green"}, "values are: .*Whig")):
        with pytest.raises(CorpusError, match=message):
            w2v.read_corpus(w2v.sample_path(), where=where)


def test_word_lists(write):
    assert parse_word_list("收到 5 v\n云计算 3\nC++\n1,250, a；b") == ["收到", "云计算", "C++", "1,250", "a", "b"]
    assert load_stop_words(write("stop.txt", "the a\r\nof", "utf-16")) == ("the", "a", "of")
    assert documents(w2v.read_corpus(["the zebra的快递"], stop_words="en,zh")) == [["zebra", "快递"]]


def test_the_models_rule_is_saved_and_cuts_queries(tmp_path):
    corpus = w2v.read_corpus(["我没收到 Parcel"] * 9, user_dict=["收到"], keep_case=True)
    w2v.train(corpus, sample=0).save(tmp_path / "m.w2vs")
    model = w2v.load(tmp_path / "m.w2vs")
    assert model.embedding.vocabulary.rule == corpus.rule
    assert {word for word, _ in model.neighbours("没收到")} == {"我", "Parcel"}


def test_iterables_of_strings_and_of_token_lists():
    series = pd.Series([None, "One\ntwo.", float("nan"), "three"])
    corpus = w2v.read_corpus(series)
    assert (documents(corpus), corpus.document(1).row) == ([["one", "two"], ["three"]], 4)
    tokens = w2v.read_corpus(line for line in ([], ["New York", "U.S.", "①"], (7, "a")))
    assert documents(tokens) == [["New_York", "U.S.", "①"], ["7", "a"]]
    assert "1 token held white space" in tokens.remarks()[0]


def test_names_of_files_are_files_and_wrong_kinds_are_refused(write):
    assert counts(w2v.read_corpus([str(write("a.txt", "one")), write("b.txt", "two")])) == {"one": 1, "two": 1}
    for source, message in (
        (["missing.txt"], "no file or folder"),
        ({"text": ["a"]}, "Cannot read a dict"),
        (["a b", ["c"]], "Document 2 is list"),
        ([], "no words"),
    ):
        with pytest.raises(CorpusError, match=message):
            w2v.read_corpus(source)


def test_documents_from_memory_leave_nothing_in_the_cache():
    before = set(cache_folder().glob("*"))
    model = w2v.train(["a b c"] * 9 + ["d"], sample=0)
    gc.collect()
    assert set(cache_folder().glob("*")) <= before
    with pytest.raises(QueryError, match="seen once"):
        pickle.loads(pickle.dumps(model)).neighbours("d")


def test_the_preview_shows_what_the_read_gives(sample):
    first = preview([w2v.sample_path()], ReadOptions()).excerpts[0]
    assert (first.tokens, first.source, first.row) == sample.document(0)[:3]
    pasted = preview([Pasted("n\tcomment\n1\tVery good\n2\tNot so good")], ReadOptions())
    assert [(each.row, each.text) for each in pasted.excerpts] == [(2, "Very good"), (3, "Not so good")]


def test_stop_lists_keep_negation_and_content(write):
    corpus = w2v.read_corpus(
        write("a.txt", "The problem is that it did not work\n房间的空调不是很好"), stop_words="en,zh"
    )
    assert documents(corpus) == [["problem", "not", "work"], ["房间", "空调", "不是", "很", "好"]]


def test_folded_forms_are_asked_for_and_shown_as_they_were_written(write):
    corpus = w2v.read_corpus(write("a.txt", "Both Batteries died\nthe battery lasts"), fold_forms=True, min_count=1)
    model = w2v.train(corpus, epochs=1, sample=0, progress=False)
    assert model.neighbours("batteries") == model.neighbours("battery")
    assert [line.match for line in w2v.concordance(corpus, "batteries")] == ["Batteries", "battery"]
