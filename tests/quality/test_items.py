"""The quality of an embedding of items, against scikit-learn and against what was planted."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import NearestNeighbors

import w2v_studio as w2v
from tests.helpers import clustered, write_items
from w2v_studio.analysis.items import neighbours
from w2v_studio.embedding.space import unit_rows
from w2v_studio.runtime.errors import QueryError


def model_of(vectors, kinds):
    return w2v.from_vectors(vectors, {"kind": kinds, "name": [f"item {row}" for row in range(1, len(kinds) + 1)]})


def peers_neighbours(vectors, count=10):
    return NearestNeighbors(n_neighbors=count, metric="cosine").fit(vectors).kneighbors()[1]


def test_neighbours_and_agreement_equal_scikit_learns():
    vectors, kinds = clustered(np.random.default_rng(0), spread=2)
    items, near, kinds = w2v.items(model_of(vectors, kinds)), peers_neighbours(vectors), np.array(kinds)
    assert items.neighbours(5).indices.tolist() == near[4].tolist()
    judged, alike = items.quality(), kinds[near] == kinds[:, None]
    assert judged.agreement.value == pytest.approx(alike.mean(), abs=1e-3)
    assert judged.chance == pytest.approx(((kinds[:, None] == kinds).sum() - 600) / (600 * 599))
    for label, size, share, _ in judged.listing().rows:
        assert (size, share) == pytest.approx(((kinds == label).sum(), alike[kinds == label].mean()), abs=2e-3)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("lean", [0, 20])  # as with some models, under which any two items have a high cosine
def test_planted_faults_are_found_and_nothing_else(seed, lean):
    random = np.random.default_rng(seed)
    vectors, kinds = clustered(random, dim=64)
    vectors[10] = vectors[3] + 0.02 * random.normal(size=64)
    kinds[10] = kinds[3]
    vectors[20] = random.normal(size=64)
    kinds[20], kinds[30] = "", "fruit" if kinds[30] != "fruit" else "metal"
    judged = w2v.items(model_of(vectors + lean, kinds)).quality("kind")
    assert [(row[0], row[2]) for row in judged.duplicates()] == [(11, 4)]
    assert judged.outliers()[0][0] == 21
    assert len(judged.outliers()) <= 4
    assert [row[0] for row in judged.mislabelled()] == [31]
    assert not len(judged.confusions())


def test_two_labels_of_one_cluster_are_confused_and_random_labels_are_not_mislabelled():
    random = np.random.default_rng(0)
    vectors, kinds = clustered(random)
    halved = [random.choice(["apple", "pear"]) if kind == "fruit" else kind for kind in kinds]
    judged = w2v.items(model_of(vectors, halved)).quality()
    assert {row[:2] for row in judged.confusions()} == {("apple", "pear"), ("pear", "apple")}
    judged = w2v.items(model_of(vectors, random.choice(["usual", "rare"], 600, p=[0.9, 0.1]))).quality()
    assert "next to nothing" in judged.describe()
    assert not len(judged.mislabelled())


def test_the_search_by_cells_finds_nearly_all_the_neighbours(monkeypatch):
    random = np.random.default_rng(0)
    vectors = unit_rows((random.normal(size=(4000, 8)) @ random.normal(size=(8, 40))).astype(np.float32))
    monkeypatch.setattr(neighbours, "_ROWS_OF_A_CELL", 200)
    found, cosines = neighbours.nearest_by_cells(vectors, 11, lambda *_: None)
    np.testing.assert_allclose(cosines, np.einsum("nd,nkd->nk", vectors, vectors[found]), atol=1e-5)
    assert (
        np.mean([len(set(own) & set(true)) for own, true in zip(found, peers_neighbours(vectors), strict=True)]) > 9.5
    )


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_few_items_are_judged_without_error(count):
    model = model_of(np.eye(5)[:count] + 1, ["a", "a", "b", "b", "b"][:count])
    judged = w2v.items(model).quality("kind")
    assert not any(map(len, (judged.duplicates(), judged.outliers(), judged.mislabelled())))
    assert len(model.map().points) == count


def test_two_embeddings_are_matched_by_their_tables_and_the_better_is_named():
    random = np.random.default_rng(0)
    vectors, kinds = clustered(random, spread=1.5)
    good, order = model_of(vectors, kinds), random.permutation(600)
    frame = w2v.items(good).select().to_frame()
    turned = vectors @ np.linalg.qr(random.normal(size=(40, 24)))[0].T
    same = w2v.compare(good, w2v.from_vectors(turned[order], frame.iloc[order]))
    assert same.shared > 0.995
    assert "could be chance" in same.describe()
    worse = w2v.compare(good, w2v.from_vectors(vectors[:, :4]))
    both = zip(peers_neighbours(vectors), peers_neighbours(vectors[:, :4]), strict=True)
    assert worse.shared == pytest.approx(np.mean([len(set(one) & set(other)) for one, other in both]) / 10, abs=1e-3)
    assert "A is the better" in worse.describe()
    with pytest.raises(QueryError, match="not of the same items"):
        w2v.compare(good, w2v.from_vectors(vectors, frame.assign(name=frame["name"] + "!")))


def test_the_commands_give_what_the_api_gives(tmp_path, run):
    (folder := tmp_path / "t").mkdir()
    matrix, table = write_items(folder, np.random.default_rng(0))
    table = table.rename(tmp_path / "about.csv")
    model, given = w2v.load(matrix, metadata=table), (matrix, "--metadata", table)
    judged = json.loads(run("evaluate", *given, "--by", "stars", "--json")[1])
    assert judged["agreement"][0]["neighbours alike"] == w2v.items(model).quality("stars").agreement.value
    assert json.loads(run("compare", matrix, *given, "--json")[1])["agreement"][0]["neighbours in common"] == 1
    nearest = json.loads(run("items", *given, "--near", 3, "--json")[1])
    assert [each["row"] - 1 for each in nearest] == w2v.items(model).neighbours(3).indices.tolist()
    assert run("map", *given, "--method=pca", "--dimensions=3", "-o", tmp_path / "map.csv")[0] == 0
    drawn = pd.read_csv(tmp_path / "map.csv")
    assert list(drawn) == ["kind", "note", "stars", "x", "y", "z", "row"]
    assert drawn[["kind", "note", "stars"]].equals(pd.read_csv(table))
    np.testing.assert_allclose(drawn[["x", "y", "z"]], model.map("pca", dimensions=3).points, atol=1e-5)
    assert "The columns are: kind, note, stars" in run("map", *given, "--colour=size", "-o", tmp_path / "m.png")[2]


def test_two_embeddings_are_compared_on_the_items_that_both_have():
    vectors, kinds = clustered(np.random.default_rng(0), spread=3)
    first, second = vectors.copy(), vectors.copy()
    first[:100], second[-100:] = 0, 0
    compared = w2v.compare(model_of(first, kinds), model_of(second, kinds))
    assert compared.shared == 1
    assert "Only the 400 items" in compared.describe()
    table = compared.to_frame()
    assert (table["items"].sum(), list(table["A"])) == (400, list(table["B"]))


def test_a_real_confusion_comes_before_the_pull_of_the_largest_label():
    random = np.random.default_rng(0)
    kinds = np.repeat(["common", "vague", "yes", "accept"], [700, 100, 50, 50])
    vectors = random.normal(size=(900, 20))
    vectors[800:, 0] += 4
    pairs = [row[:2] for row in w2v.items(model_of(vectors, kinds)).quality().confusions()]
    assert set(pairs[:2]) == {("yes", "accept"), ("accept", "yes")}
    assert ("vague", "common") in pairs
