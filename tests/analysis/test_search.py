from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from sklearn.linear_model import LogisticRegression

import w2v_studio as w2v
from tests.answers import CHINESE, answers, as_table
from tests.helpers import read_csv
from w2v_studio.analysis.documents.counts import PASSAGE_TOKENS, WordCounts
from w2v_studio.analysis.documents.meanings import WordMeanings
from w2v_studio.analysis.documents.search import SearchIndex, Sought
from w2v_studio.text.function_words import is_english


def kinds(corpus, hits):
    return {corpus.labels_of(hit.record).get("kind") for hit in hits}


def test_rows_that_share_no_word_with_the_query_are_found(answered):
    model, corpus = answered
    hits = w2v.search(model, corpus, "overpriced, unaffordable", 20)
    assert kinds(corpus, hits) == {"p"}
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    assert all(hit.marks for hit in hits)
    model.use_knowledge(False)
    assert w2v.search(model, corpus, "overpriced, unaffordable") == []
    assert not all("parcel" in hit.text.lower() for hit in w2v.search(model, corpus, "parcel", 80))
    assert kinds(corpus, w2v.search(model, corpus, "parcel", 80)) == {"d"}


@pytest.mark.parametrize(
    "query", ["zx-4410", "the parcel ZX-4410 arrived late", "my delivery was lost by Pemberton", "was mentioned by"]
)
def test_a_code_a_name_or_the_very_words_come_first(answered, query):
    first, second = w2v.search(*answered, query, 2)
    assert (first.row, first.source, first.text) == (406, "answers.csv", "Order ZX-4410 was mentioned by Pemberton.")
    assert first.score > 1 >= second.score


def test_the_marks_are_on_the_words_as_they_were_written(answered):
    assert "[ZX-4410]" in w2v.search(*answered, "zx-4410")[0].marked("[", "]")


def test_scores_agree_with_dense_cosines_and_bm25():
    corpus = w2v.read_corpus([text for _, text in answers(120)], keep_duplicates=True)
    meanings, query = WordMeanings(corpus, None, None), ["parcel", "charge", "rude"]
    found = SearchIndex(meanings).search(Sought(query), 1000)

    counts = np.array([[corpus.document(n).tokens.count(word) for word in meanings.words] for n in range(120)])
    ids, holding, lengths = [meanings.ids[word] for word in query], (counts > 0).sum(axis=0), counts.sum(axis=1)
    table = meanings.vectors * meanings.weights[:, None]
    rows = np.where(counts > 0, 1 + np.log(np.maximum(counts, 1)), 0) @ table
    cosines = np.maximum(rows @ (np.log(1 + 120 / (holding[ids] + 5)) @ table[ids]) / np.linalg.norm(rows, axis=1), 0)
    saturated = counts[:, ids] * 2.5 / (counts[:, ids] + 1.5 * (0.25 + 0.75 * lengths / lengths.mean())[:, None])
    bm25 = saturated @ np.log(1 + (120 - holding[ids] + 0.5) / (holding[ids] + 0.5))
    expected = (cosines / cosines.max() + bm25 / bm25.max()) / 2
    np.testing.assert_allclose(found.scores, expected[found.ranked], atol=1e-4)
    assert len(found) == 120


@pytest.mark.parametrize("seed", range(3))
def test_passages_divide_each_document_exactly(seed):
    random = np.random.default_rng(seed)
    texts = [" ".join(f"w{n}" for n in random.integers(40, size=size)) for size in random.integers(1, 300, 30)]
    corpus = w2v.read_corpus(texts)
    counts = WordCounts(corpus)
    passages, words = counts.by_passage.toarray(), corpus.words(0, len(corpus.counts))
    expected = [[corpus.document(n).tokens.count(word) for word in words] for n in range(corpus.document_count)]
    assert np.add.reduceat(passages, counts.first_passages[:-1]).tolist() == expected
    assert counts.by_document.toarray().tolist() == expected
    assert 0 < passages.sum(axis=1).min() <= passages.sum(axis=1).max() <= PASSAGE_TOKENS


def test_a_long_document_is_matched_and_shown_by_its_passage():
    filler = " ".join(text for _, text in answers(60, ("staff", "price")))
    texts = [text for _, text in answers(200)] + [f"{filler} The soup tasted bland and needed salt. {filler}"]
    hit = w2v.search(None, w2v.read_corpus(texts), "tasteless soup")[0]
    assert (hit.row, hit.text) == (201, texts[-1])
    assert "The [soup]" in hit.marked("[", "]")
    assert len(hit.excerpt) < 400


def test_a_filter_a_row_a_list_and_a_theme(answered):
    model, corpus = answered
    north = w2v.search(model, corpus, "battery", 1000, where={"shop": "north"})
    assert sorted(hit.row for hit in north) == list(range(2, 408, 3))
    like = w2v.search(model, corpus, 2, 20)
    assert 2 not in [hit.row for hit in like]
    assert kinds(corpus, like) == {"d"}
    assert kinds(corpus, w2v.search(model, corpus, ["subscri*", "bill NOT battery"], 20)) == {"p"}
    theme = next(each for each in w2v.themes(model, corpus) if "rude" in " ".join(each.words))
    assert kinds(corpus, w2v.search(model, corpus, theme, 20)) == {"s"}


def test_the_hits_are_exported_in_order_with_their_columns(answered, tmp_path):
    hits = w2v.search(*answered, "rude staff", 5, output=tmp_path / "hits.csv")
    assert [(int(row["id"]) + 2, row["answer"]) for row in read_csv(tmp_path / "hits.csv")] == [
        (hit.row, hit.text) for hit in hits
    ]


def test_a_row_of_several_cells_is_one_hit(write):
    rows = zip(answers(80, ("battery",)), answers(80, ("battery", "staff"), 1), strict=True)
    path = write("two.csv", "likes\tdislikes\n" + "".join(f"{one[1]}\t{other[1]}\n" for one, other in rows))
    corpus = w2v.read_corpus(path, text_column=["likes", "dislikes"])
    assert sorted(hit.row for hit in w2v.search(None, corpus, "battery", 500)) == list(range(2, 82))
    assert all("rude" in hit.text for hit in w2v.search(None, corpus, "rude", 5))


def test_a_word_is_found_within_a_joined_phrase():
    texts = [text for _, text in answers(400)]
    corpus = w2v.read_corpus(texts, phrases=True)
    assert "monthly_fee" in dict(corpus.phrases)
    assert all("monthly fee" in hit.text for hit in w2v.search(None, corpus, "fee"))


def test_chinese_is_searched_with_no_general_knowledge(write):
    corpus = w2v.read_corpus(
        write("zh.csv", as_table(answers(300, list(CHINESE), parts=CHINESE))), text_column="answer"
    )
    assert all("没收到" in hit.text for hit in w2v.search(None, corpus, "没收到"))
    by_meaning = w2v.search(None, corpus, "包裹", 90)
    assert kinds(corpus, by_meaning) == {"d"}
    assert "包裹" not in by_meaning[-1].text


@pytest.mark.parametrize(("query", "n"), [("", 5), ("?!", 5), ("a " * 3000, 5), ("price", 0), (9999, 5)])
def test_a_bad_search_is_refused(answered, query, n):
    with pytest.raises(w2v.StudioError):
        w2v.search(*answered, query, n)


def test_vectors_of_rows_and_of_new_strings_are_alike_and_feed_a_classifier(answered):
    model, corpus = answered
    rows, matrix = answers(400), w2v.document_vectors(model, corpus)
    assert len(matrix) == 406
    assert not matrix[400].any()
    np.testing.assert_allclose(w2v.document_vectors(model, [text for _, text in rows]), matrix[:400], atol=1e-5)
    np.testing.assert_allclose(w2v.document_vectors(model, [rows[7][1]])[0], matrix[7], atol=1e-5)
    classifier = LogisticRegression().fit(matrix[:400], [subject for subject, _ in rows])
    new = ["Shipment never came", "Far too costly", "Impolite workers", "Recharging takes ages"]
    assert classifier.predict(w2v.document_vectors(model, new)).tolist() == ["delivery", "price", "staff", "battery"]
    assert w2v.document_vectors(model, []).shape == (0, matrix.shape[1])
    assert not w2v.document_vectors(model, ["", "!"]).any()


def test_brief_english_answers_count_as_english():
    brief = [f"word{n}" for n in range(100)]
    assert is_english(["too", *brief, "not", "very"], ())
    assert not is_english(["de", "het", "een", "is", "in", "of", "was", *brief], ())
    assert not is_english(["der", "die", "und", "ist", *brief, "the", "and", "with"], ())


def test_a_row_is_found_by_its_id(write):
    lines = "".join(f"R{n:04}\t{text}\n" for n, (_, text) in enumerate(answers(100)))
    corpus = w2v.read_corpus(write("t.tsv", f"id\tanswer\n{lines}"))
    assert [hit.row for hit in w2v.search(None, corpus, "r0050")] == [52]


def test_repeats_can_be_listed_once_and_still_count():
    corpus = w2v.read_corpus(["Too dear", "slow post", "too dear!", "Too dear", "dear me"], min_count=1)
    found = replace(SearchIndex(WordMeanings(corpus, None, None)).search(Sought(["dear"]), 5), lists_repeats=False)
    assert sorted((hit.row, hit.repeats) for hit in found.lines(0, 9)) == [(1, 3), (2, 1), (5, 1)]
    assert found.count.rows == 5


def test_a_text_that_would_not_fit_in_memory_is_refused(monkeypatch):
    corpus = w2v.read_corpus([text for _, text in answers(100)])
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=100_000))
    with pytest.raises(w2v.StudioError, match="GB of memory"):
        w2v.search(None, corpus, "price")


def test_every_row_of_a_code_that_several_have_comes_first():
    texts = [f"{text} {'E404' if n % 33 == 1 else ''}" for n, (_, text) in enumerate(answers(400))]
    hits = w2v.search(None, w2v.read_corpus(texts), "the battery drains overnight with e404", 13)
    assert all("E404" in hit.text for hit in hits)
