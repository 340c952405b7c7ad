import csv
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import w2v_studio as w2v
from tests.helpers import documents
from w2v_studio.analysis.groups.grouping import groups_of
from w2v_studio.analysis.groups.label_shares import word_means
from w2v_studio.analysis.text.concordance import Concordance
from w2v_studio.analysis.text.contexts import context_counts, shared_contexts
from w2v_studio.corpus.matches import Matches
from w2v_studio.corpus.occurrences import Occurrences

LONG = "The parcel came late and the box was wet inside"
REVIEWS = [
    ["id", "rating", "review"],
    ["a1", "1", LONG],
    ["a2", "5", "FAST parcel, fast\nand =cheap"],
    ["a3", "5", "快递很快，快！"],
    ["a4", "2", LONG],
    ["a5", "1", "Breakfast was cold"],
]


@pytest.fixture
def reviews_path(tmp_path):
    with (tmp_path / "reviews.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(REVIEWS)
    return tmp_path / "reviews.csv"


@pytest.fixture
def reviews(reviews_path):
    return w2v.read_corpus(reviews_path, min_count=1)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_a_concordance_shows_the_text_as_written_with_its_source(reviews):
    assert [line[:5] for line in w2v.concordance(reviews, "Fast")] == [
        ("", "FAST", " parcel, fast and =cheap", "reviews.csv", 3),
        ("FAST parcel, ", "fast", " and =cheap", "reviews.csv", 3),
    ]
    assert [line[:3] for line in w2v.concordance(reviews, "快")] == [("快递很快，", "快", "！")]
    assert [line.row for line in w2v.concordance(reviews, ["parcel", "cold"], where={"rating": "..2"})] == [2, 5, 6]
    assert w2v.concordance(reviews, "absent") == []


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(["a", "A", "ab", "ba", "É", "a-b"]), st.sampled_from([" ", ", ", "! ("]))))
def test_each_token_is_found_at_its_own_place(parts):
    parts = [("a", " "), *parts]
    corpus = w2v.read_corpus(["".join(word + gap for word, gap in parts) + "end"], min_count=1, progress=False)
    expected = ["".join(map("".join, parts[:at])) for at, (word, _) in enumerate(parts) if word.lower() == "a"]
    assert [line.before for line in w2v.concordance(corpus, "a", 999)] == expected


def test_concordances_of_the_sample_agree_with_its_tokens(sample):
    lines = w2v.concordance(sample, "france", 10_000)
    every_row = w2v.read_corpus(w2v.sample_path(), keep_duplicates=True).vocabulary
    row = every_row.rows["france"]
    assert len(lines) == every_row.counts[row]
    assert len({line.record for line in lines}) == every_row.documents[row]
    assert len(set(lines)) == len(lines)
    assert {line.match for line in lines} <= {"France", "FRANCE"}


def test_the_raw_text_is_searched_however_it_was_cut(reviews):
    assert [line.match for line in Concordance(Matches.of_string(reviews, "fast")).lines(0, 9)] == [
        "FAST",
        "fast",
        "fast",
    ]
    assert Concordance(Matches.of_string(reviews, "递很")).describe() == "Once in 1 row, 1 distinct"
    assert (
        Concordance(Matches.of_string(reviews, "inside FAST")).describe() == "Not in the text"
    )  # never across two documents


def test_counts_of_documents_and_contexts_equal_a_plain_count(topics):
    texts = documents(topics)
    holding = Counter(word for text in texts for word in set(text))
    assert topics.vocabulary.documents.tolist() == [holding[word] for word in topics.vocabulary.words]
    near = Counter()
    for text in texts:
        for at in (at for at, word in enumerate(text) if word == "fruit1"):
            near.update(text[max(at - 3, 0) : at] + text[at + 1 : at + 4])
    counted = context_counts(Occurrences.of(topics, ["fruit1"]), 3)
    assert {topics.word(number): counted[number] for number in np.flatnonzero(counted)} == near


def test_shared_contexts_are_the_telling_ones():
    lines = ["the tea hot", "the coffee hot", "the tea green", *(f"the other{n} the" for n in range(30))]
    assert shared_contexts(w2v.read_corpus(lines), "tea", "coffee", 2, 5) == [("hot", 1, 1)]


def test_shares_by_label(reviews):
    assert w2v.label_shares(reviews, "parcel", "Rating") == [
        ("1", 1, 1 / 3, 0.5),
        ("2", 1, 1 / 3, 1),
        ("5", 1, 1 / 3, 0.5),
    ]
    [parcel], [cold] = reviews.ids_of(["parcel"]), reviews.ids_of(["cold"])
    assert word_means(reviews, "rating", None)[0][[parcel, cold]].tolist() == pytest.approx([8 / 3, 1])
    assert word_means(reviews, "rating", "5")[0][[parcel, cold]].tolist() == [1 / 3, 0]


def test_years_are_grouped_into_ranges_that_a_filter_takes(sample):
    group = groups_of(sample, "year")["1905"]
    share = next(share for share in w2v.label_shares(sample, "canal", "year") if share.value == group)
    assert group == "1900..1919"
    assert share.documents == len(
        {line.record for line in w2v.concordance(sample, "canal", 999, where={"year": group})}
    )


def test_the_original_rows_come_whole_with_their_repeats(reviews, tmp_path):
    assert w2v.export_rows(reviews, ["parcel", "fast"], tmp_path / "out.csv") == 3
    assert read_csv(tmp_path / "out.csv") == [
        [*REVIEWS[0], "matched words", "source", "row"],
        [*REVIEWS[1], "parcel", "reviews.csv", "2"],
        [*REVIEWS[2], "fast parcel", "reviews.csv", "3"],
        [*REVIEWS[4], "parcel", "reviews.csv", "5"],
    ]
    w2v.export_rows(reviews, "parcel", tmp_path / "out.csv", where={"rating": 2})
    assert [row[0] for row in read_csv(tmp_path / "out.csv")] == ["id", "a4"]


def test_rows_of_a_text_file_are_its_lines(write, tmp_path):
    w2v.export_rows(w2v.read_corpus(write("a.txt", "One, two\n\nthree\nTwo!")), "two", tmp_path / "out.csv")
    assert read_csv(tmp_path / "out.csv")[1:] == [["One, two", "two", "a.txt", "1"], ["Two!", "two", "a.txt", "4"]]


def test_rows_are_refused_once_the_file_has_changed_and_never_replace_it(reviews, reviews_path, tmp_path):
    with pytest.raises(w2v.StudioError, match="input"):
        w2v.export_rows(reviews, "parcel", reviews_path)
    reviews_path.write_text("id,rating,review\nb,1,other words here\n")
    with pytest.raises(w2v.StudioError, match="has changed"):
        w2v.export_rows(reviews, "parcel", tmp_path / "out.csv")
    assert not (tmp_path / "out.csv").exists()
