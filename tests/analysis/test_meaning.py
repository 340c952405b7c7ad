"""A word's meaning across groups: planted changes are found, and random labels find nothing."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.stats import permutation_test
from sklearn.linear_model import Ridge

import w2v_studio as w2v
from w2v_studio.analysis.groups.differences import permutation_p, squared_distance
from w2v_studio.analysis.text.context_vectors import ContextVectors
from w2v_studio.corpus.occurrences import Occurrences

WORDS = "security jobs tax war health energy children freedom budget iraq".split()


@pytest.fixture(scope="module")
def paragraphs(speeches):
    return [speeches.document(number).text for number in range(speeches.document_count)]


def test_random_labels_differ_about_one_time_in_twenty(speeches_model, paragraphs):
    random = np.random.default_rng(0)
    shapes = [[0.5, 0.5], [0.85, 0.15], [0.4, 0.3, 0.2, 0.1]]
    labels = {
        f"coin{n}": random.choice(list("abcd")[: len(shapes[n % 3])], len(paragraphs), p=shapes[n % 3])
        for n in range(24)
    }
    corpus = w2v.read_corpus(pd.DataFrame({"text": paragraphs, **labels}), text_column="text")
    found = [w2v.meaning_by(speeches_model, corpus, word, label) for word in WORDS for label in labels]
    p, distances = np.array([(each.p, each.distance) for each in found]).T
    assert 0.02 < np.mean(p < 0.05) < 0.09
    assert 0.4 < np.mean(p < 0.5) < 0.6
    assert abs(distances.mean()) < 3 * distances.std() / np.sqrt(len(distances))


@pytest.mark.parametrize(
    ("word", "other", "sign"), [("tax", "iraq", "iraqi"), ("war", "health", "care"), ("children", "nuclear", "weapons")]
)
def test_a_planted_change_is_found_and_explained(speeches_model, paragraphs, word, other, sign):
    is_late = np.arange(len(paragraphs)) % 2 == 1
    texts = [
        re.sub(rf"(?i)\b{other}\b", word, text) if late else text
        for text, late in zip(paragraphs, is_late, strict=True)
    ]
    corpus = w2v.read_corpus(pd.DataFrame({"text": texts, "period": np.where(is_late, "late", "early")}))
    change = w2v.meaning_by(speeches_model, corpus, word, "period")
    assert change.p < 0.05
    assert change.words
    early, late = change.likeness(sign).values[0]
    assert late > early
    assert word in change.rows("late", 1)[0].words


def test_security_turns_social(sample_model, sample):
    change = w2v.meaning_by(sample_model, sample, "Security", "year:decade")
    nearest = {each.group: each.nearest for each in change.groups}
    assert change.p == 0.001
    assert "social" in nearest["1990s"]
    assert "social" not in nearest["1850s"]
    assert "files" in change.describe()
    assert not any("medicare" in words for decade, words in nearest.items() if decade < "1960s")


def test_whole_files_are_permuted(speeches_model, paragraphs, tmp_path):
    """Each file speaks of its own things, so its paragraphs alone would make any two sets of files differ."""
    random, found = np.random.default_rng(0), []
    for trial in range(12):
        for number, side in enumerate(random.permutation(["a", "b"] * 10)):
            (folder := tmp_path / str(trial) / side).mkdir(parents=True, exist_ok=True)
            own = paragraphs[number * len(paragraphs) // 20 : (number + 1) * len(paragraphs) // 20]
            (folder / f"{number}.txt").write_text("\n\n".join(own), encoding="utf-8")
        corpus = w2v.read_corpus(tmp_path / str(trial))
        found += [w2v.meaning_by(speeches_model, corpus, word, "folder") for word in ("america", "people", "security")]
    assert all(sum(group.documents for group in each.groups) <= 20 for each in found)
    assert np.mean([each.p < 0.05 for each in found]) < 0.17


@pytest.mark.parametrize("size", [3, 10, 100])
def test_the_distance_has_no_bias_in_small_groups(size):
    random, shift = np.random.default_rng(size), np.full(50, 0.1)
    pairs = [(random.normal(size=(size, 50)) + shift, random.normal(size=(200, 50))) for _ in range(1500)]
    corrected = [squared_distance(*pair) for pair in pairs]
    plain = [np.square(one.mean(axis=0) - other.mean(axis=0)).sum() for one, other in pairs]
    assert np.mean(corrected) == pytest.approx(0.5, abs=3 * np.std(corrected) / np.sqrt(len(pairs)))
    assert np.mean(plain) > 1.2


def test_the_p_value_is_that_of_scipys_exact_test():
    vectors = np.random.default_rng(0).normal(size=(12, 4)).astype(np.float32)
    vectors[:6] += 0.5

    def statistic(one, other):
        return squared_distance(vectors[one.astype(int)], vectors[other.astype(int)])

    exact = permutation_test((np.arange(6), np.arange(6, 12)), statistic, alternative="greater").pvalue
    assert permutation_p([vectors[:6], vectors[6:]]) == pytest.approx(exact, abs=0.04)


def test_the_transform_is_a_ridge_regression_on_each_words_contexts(model, topics, monkeypatch):
    monkeypatch.setattr("w2v_studio.analysis.text.context_vectors._FITTED_OCCURRENCES", 10**9)
    fitted = ContextVectors(model.space(), topics)
    unit, ids = fitted.unit, {word: at for at, word in enumerate(fitted.words)}
    weights = unit.any(axis=1) * 1e-3 / (1e-3 + topics.counts / topics.token_count)
    sums, uses = np.zeros(unit.shape), np.zeros(len(unit))
    for number in range(topics.document_count):
        tokens = [ids[token] for token in topics.document(number).tokens]
        for at, own in enumerate(tokens):
            around = [each for each in tokens[max(at - 6, 0) : at + 7] if each != own]
            sums[own] += weights[around] @ unit[around] / max(weights[around].sum(), 1e-12)
            uses[own] += 1
    known = unit.any(axis=1)
    means, trust = sums[known] / uses[known, None], np.log1p(topics.counts[known])
    centred = means - np.average(means, axis=0, weights=trust)
    alpha = 0.01 * (trust @ centred**2).mean()
    expected = Ridge(alpha, fit_intercept=False).fit(centred, unit[known], trust).coef_.T
    np.testing.assert_allclose(fitted.transform, expected, atol=2e-2)
    own = fitted.at(Occurrences.of(topics, ["fruit1"]).positions).mean(axis=0)
    assert model.neighbours(own, 1)[0].word.startswith("fruit")


@pytest.mark.parametrize(
    ("word", "message"),
    [("qwertyuiop", "does not stand"), ("social security", "one word"), ("kyiv, sputnik", "too rare")],
)
def test_what_cannot_be_compared_is_refused(speeches_model, speeches, word, message):
    with pytest.raises(w2v.StudioError, match=message):
        w2v.meaning_by(speeches_model, speeches, word, "party")
