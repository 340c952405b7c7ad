from dataclasses import replace

import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes

import w2v_studio as w2v
from tests.helpers import random_embedding
from w2v_studio.embedding.space import Space
from w2v_studio.quality.comparison import Comparison


def test_a_turned_space_shows_only_the_words_that_moved():
    own = random_embedding(300)
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(24, 24)))[0][:16].astype(np.float32)
    swapped = np.r_[0:5, 9, 6:9, 5, 10:300]
    found = Comparison.of(Space(own), Space(replace(own, input=own.input[swapped] @ turn)))
    first, second, third = found.changes(3)
    assert ({first.word, second.word}, third.distance < 0.01) == ({"w5", "w9"}, True)
    assert (first.near_first, first.near_second) == (second.near_second, second.near_first)


def test_distances_equal_scipys_procrustes():
    one, other = (Space(random_embedding(100, seed=seed)).unit(slice(71)) for seed in (1, 2))
    found = Comparison.of(*(Space(random_embedding(100, seed=seed)) for seed in (1, 2)))
    expected = 1 - (one * (other @ orthogonal_procrustes(other, one)[0])).sum(axis=1)
    np.testing.assert_allclose(found.distances, expected, atol=1e-4)


def test_models_and_imported_vectors_are_compared(model, topics, model_path, tmp_path):
    other = w2v.train(topics, min_count=1, epochs=2, threads=1, sample=0)
    compared = w2v.compare(model_path, other)
    assert {"Epochs", "Minimum count", "Words"} == {row[0] for row in compared.differences}
    assert (compared.only_first, compared.only_second) == ([], [("seldom", 3)])
    model.export(tmp_path / "v.bin")
    assert w2v.compare(model, tmp_path / "v.bin").changes(1)[0].distance < 1e-5


def test_usage_changed_between_the_centuries(sample):
    compared = w2v.compare_usage(sample, {"year": "..1899"}, {"year": "1946.."}, threads=1)  # so that it repeats
    changes = {each.word: (rank, each) for rank, each in enumerate(compared.changes(10_000))}
    assert len(changes) > 1200
    ranks = sorted(changes[word][0] for word in ("economy", "energy", "union"))
    assert ranks[0] < 25
    assert ranks[-1] < len(changes) / 10  # over eight seeds, energy stood from 5th to 66th, and union from 7th to 69th
    assert all(changes[word][1].is_beyond_chance for word in ("economy", "energy", "union"))
    energy = changes["energy"][1]
    assert {"vigor", "courage", "zeal"} & set(energy.near_first.split(", "))
    assert {"renewable", "solar", "fuels"} & set(energy.near_second.split(", "))
    assert "internet" in dict(compared.only_second)


def test_a_random_split_reports_almost_nothing(sample, write):
    coins = np.random.default_rng(0).integers(2, size=6000)
    rows = (f"{coin}\t{' '.join(sample.document(-1 - at).tokens)}" for at, coin in enumerate(coins))
    corpus = w2v.read_corpus(write("coins.tsv", "\n".join(["coin\ttext", *rows])))
    changes = w2v.compare_usage(corpus, {"coin": 0}, {"coin": 1}).changes(10_000)
    assert sum(each.is_beyond_chance for each in changes) < 0.015 * len(changes) > 5


@pytest.mark.parametrize(("second", "message"), [("1850..", "on both sides"), ("3000", "too few to train")])
def test_bad_splits_are_refused(sample, second, message):
    with pytest.raises(w2v.StudioError, match=message):
        w2v.compare_usage(sample, {"year": "..1899"}, {"year": second})
