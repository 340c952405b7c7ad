from dataclasses import replace

import numpy as np
import pytest

from tests.helpers import gensim, random_embedding
from w2v_studio.analysis.words.analogy import parallelogram
from w2v_studio.analysis.words.spelling_search import search_words
from w2v_studio.analysis.words.suggestions import coherence, suggest
from w2v_studio.analysis.words.two_matrices import compare_matrices, paired_points
from w2v_studio.embedding.query import resolve
from w2v_studio.embedding.space import Space
from w2v_studio.embedding.word_list import WordList
from w2v_studio.runtime.errors import QueryError


def test_a_list_grows_within_its_topic_and_never_offers_a_rejected_word(model):
    found = [word for word, _ in model.suggest(["fruit1", "Fruit2"], 12, rejected=["fruit3"])]
    assert set(found) == {f"fruit{number}" for number in (0, *range(4, 15))}


def test_suggestions_and_the_odd_one_out_equal_gensims():
    space = Space(random_embedding(300))
    peer = gensim("models").KeyedVectors(16)
    peer.add_vectors(space.vocabulary.words, space.vectors)
    for start in range(0, 100, 5):
        words = space.vocabulary.words[start : start + 5]
        assert coherence(space, WordList("", (*words, "unknown"))).odd_one_out == peer.doesnt_match(words)
        assert [w for w, _ in suggest(space, WordList("", words), 10).neighbours] == [
            w for w, _ in peer.most_similar(words)
        ]
    found = coherence(space, WordList("", words))
    assert found.similarities[1, 3] == pytest.approx(peer.similarity(found.compared[1], found.compared[3]), abs=1e-6)


def test_a_true_parallelogram_is_drawn_true():
    corners = np.array([[1, 1, 2, 0], [-1, 1, 2, 0], [1, -1, 2, 0], [-1, -1, 2, 0]], np.float32)
    embedding = replace(random_embedding(["man", "king", "woman", "queen"], dim=4), input=corners)
    space = Space(embedding, postprocess="none")
    found = parallelogram(space, resolve("man : king :: woman : ?", space.vocabulary), "queen")
    assert found.words == ["man", "king", "woman", "queen"]
    assert found.parallel == pytest.approx(1)
    np.testing.assert_allclose(found.points * 6**0.5, [[-1, 1], [1, 1], [-1, -1], [1, -1], [1, -1]], atol=1e-5)
    assert parallelogram(space, resolve("man + king", space.vocabulary), "queen") is None


def test_a_false_parallelogram_is_drawn_with_its_true_angle_and_miss():
    space = Space(random_embedding(4))
    found = parallelogram(space, resolve("w1 - w0 + w2", space.vocabulary), "w3")
    (a, b, c, answer, target), true = found.points, space.unit([0, 1, 2, 3])
    drawn = (b - a) @ (answer - c) / np.linalg.norm(b - a) / np.linalg.norm(answer - c)
    assert drawn == pytest.approx(found.parallel, abs=1e-5)
    assert np.linalg.norm(answer - target) == pytest.approx(np.linalg.norm(true[3] - true[2] - true[1] + true[0]), 1e-4)


def test_the_two_matrices_are_compared():
    own = random_embedding(300)
    outputs = 2 * own.input
    outputs[7] = -outputs[7]
    space = Space(replace(own, output=outputs), postprocess="none")
    found = compare_matrices(space)
    np.testing.assert_allclose(found.own_cosines, np.where(np.arange(300) == 7, -1, 1), atol=1e-5)
    np.testing.assert_allclose(found.lengths[1], 2 * found.lengths[0], rtol=1e-5)
    assert found.disagreements[0][:2] == ("w7", 0)
    assert found.pair_cosines["none"].mean() == pytest.approx(0.2, abs=0.03)  # each number has mean 0.5 and spread 1
    assert found.pair_cosines["demean"].mean() == pytest.approx(0, abs=0.02)
    gaps = np.linalg.norm(np.diff(paired_points(space, np.arange(20))[0].reshape(-1, 2, 2), axis=1), axis=2)
    assert np.flatnonzero(gaps > 1e-4).tolist() == [7]


def test_words_are_found_by_a_part_or_a_pattern():
    vocabulary = random_embedding(["tax", "syntax", "t.x", "united_states", "快递员", "a" * 60]).vocabulary
    for text, as_pattern, rows in [("TAX", False, [0, 1]), ("t.x", False, [2]), ("^t.x$", True, [0, 2])]:
        assert search_words(vocabulary, text, as_pattern).tolist() == rows
    assert [search_words(vocabulary, text).tolist() for text in ("United St", "快递")] == [[3], [4]]
    for pattern, message in [
        ("(", "no pattern"),
        ("a{99999}", "counted repeats"),
        ("(?x)a{9 9 9 9}", "counted repeats"),
        ("((a{99}){99}){9}", "counted repeats"),
        ("(a|aa)+\\1[bc]", "too long"),
    ]:
        with pytest.raises(QueryError, match=message):
            search_words(vocabulary, pattern, True)
