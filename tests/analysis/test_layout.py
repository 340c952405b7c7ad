from dataclasses import replace

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import NearestNeighbors

from tests.helpers import random_embedding
from w2v_studio.analysis.maps import mapper as layouts
from w2v_studio.analysis.maps.mapper import Mapper
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.analysis.maps.word_names import word_clusters
from w2v_studio.analysis.nearest import nearest_rows
from w2v_studio.embedding.point_set import word_points
from w2v_studio.embedding.space import Space
from w2v_studio.runtime.errors import QueryError

ROWS = np.arange(200)


def mapper(embedding, method="pca", umap=None, rows=ROWS, **settings):
    """`umap` stands in for the library: it is given the starting points."""
    made = Mapper(word_points(Space(embedding)), rows, Projection(method, **settings))
    return replace(made, fit=lambda unit, start, *_: umap(start)) if umap else made


@pytest.mark.parametrize("components", [(1, 2), (5, 3)])
def test_pca_equals_scikit_learns(components):
    embedding, chosen = random_embedding(200), np.subtract(components, 1)
    layout, peer = mapper(embedding, components=components).whole(), PCA(5, svd_solver="full")
    expected = peer.fit_transform(Space(embedding).unit(ROWS))[:, chosen]
    np.testing.assert_allclose(np.abs(layout.points * layout.scale), np.abs(expected), atol=1e-4)
    for title, share in zip(layout.titles, peer.explained_variance_ratio_[chosen], strict=True):
        assert f"{share:.1%}" in title
    with pytest.raises(QueryError, match="only 16 principal"):
        mapper(embedding, components=(1, 17)).first()


def test_query_axes_are_cosines(model):
    drawn = model.map("axes", axes=("fruit1 - metal1", "river2"))
    for axis, query in enumerate(("fruit1 - metal1", "river2")):
        for word, cosine in model.neighbours(query, 50):
            assert drawn.points[drawn.words.index(word), axis] == pytest.approx(cosine, abs=1e-5)


def test_a_turned_and_mirrored_space_gives_the_same_map():
    embedding = random_embedding(200)
    first = mapper(embedding).first()
    for seed in range(5):
        turn = np.linalg.qr(np.random.default_rng(seed).normal(size=(16, 16)))[0].astype(np.float32)
        turned = replace(embedding, input=embedding.input @ turn)
        np.testing.assert_allclose(mapper(turned).first(first).points, first.points, atol=1e-3)


def test_a_flipped_umap_is_turned_back():
    embedding = random_embedding(200)
    first = mapper(embedding).first()
    second = mapper(embedding, "umap", lambda start: start[:, ::-1] * 7 + 3).first(first)
    assert second.method == "umap"
    np.testing.assert_allclose(second.points, first.points, atol=1e-4)


@pytest.mark.parametrize("method", ["pca", "umap"])
def test_the_rest_are_filled_in_beside_their_twins(monkeypatch, method):
    monkeypatch.setattr(layouts, "CORE_WORDS", 50)
    monkeypatch.setattr(layouts, "FIRST_WORDS", 80)
    own = random_embedding(200)
    stages = mapper(
        replace(own, input=own.input[np.where(np.isin(ROWS, [8, 9, 55, 150]), 7, ROWS)]), method, lambda start: start
    )
    first = stages.first()
    assert "the first 80 of 200 words" in first.describe()
    filled = stages.fill(first)
    np.testing.assert_array_equal(filled.points[:80], first.points)
    np.testing.assert_allclose(filled.points[[55, 150]], filled.points[[7, 7]], atol=0.05)


def test_faithfulness_is_the_share_of_neighbours_kept():
    embedding = random_embedding(200, dim=4)
    layout = mapper(embedding).whole()
    true = NearestNeighbors(n_neighbors=10, metric="cosine").fit(Space(embedding).vectors).kneighbors()[1]
    drawn = NearestNeighbors(n_neighbors=10).fit(layout.points).kneighbors()[1]
    kept = np.mean([len(set(one) & set(other)) for one, other in zip(true, drawn, strict=True)]) / 10
    assert 0.2 < kept < 0.9
    assert layout.preserved == pytest.approx(kept, abs=0.002)


@pytest.mark.parametrize(("words", "dim", "scale"), [(1, 16, 1), (2, 16, 1), (50, 1, 1), (50, 16, 0)])
def test_degenerate_spaces_fall_back_to_a_finite_pca(words, dim, scale):
    own = random_embedding(words, dim)
    embedding = replace(own, input=own.input * scale)
    layout = mapper(embedding, "umap", pytest.fail, ROWS[:words]).whole()
    assert (layout.method, layout.points.shape) == ("pca", (words, 2))
    assert np.isfinite(layout.points).all()
    assert layout.note
    assert len(word_clusters(Space(embedding), ROWS[:words]).members) == words


def test_tsne_keeps_topics_together_and_is_refused_for_many_words(model):
    points = model.map("tsne").points
    nearest = NearestNeighbors(n_neighbors=1).fit(points).kneighbors()[1][:, 0]
    assert all(model.words[row][:5] == model.words[other][:5] for row, other in enumerate(nearest))
    assert "isolate a selection" in mapper(random_embedding(3001), "tsne", rows=np.arange(3001)).first().note


@pytest.mark.parametrize("threads", [1, 2])
def test_nearest_rows_equal_a_full_sort(threads):
    vectors = np.random.default_rng(0).normal(size=(1300, 8)).astype(np.float32)
    rows, scores = nearest_rows(vectors[:900], vectors, 7, threads=threads)
    products = vectors[:900] @ vectors.T
    np.testing.assert_array_equal(rows, np.argsort(-products, axis=1)[:, :7])
    np.testing.assert_allclose(scores, np.take_along_axis(products, rows, 1), atol=1e-5)


def test_clusters_are_the_planted_topics(model):
    clusters = word_clusters(model.space(), np.arange(len(model)))
    assert adjusted_rand_score([word[:5] for word in model.words], clusters.members) == 1
    for word, member in zip(model.words, clusters.members, strict=True):
        assert clusters.names[member].count(word[:5]) == 3


@pytest.mark.parametrize(("count", "dim"), [(60, 16), (200, 100), (1000, 32), (1500, 200)])
def test_random_vectors_get_no_clusters(count, dim):
    for seed in range(3):
        random = np.random.default_rng(seed)
        vectors = (random.normal(size=(count, dim)) * np.linspace(0.3, 2, dim) + seed).astype(np.float32)
        space = Space(replace(random_embedding(count, dim), input=vectors))
        assert word_clusters(space, np.arange(count)).names == []


def test_clusters_of_real_text_are_named_by_informative_words_at_three_zooms(speeches_model):
    space, rows = speeches_model.space(), np.arange(len(speeches_model))
    clusters = word_clusters(space, rows)
    named = {word for part in clusters.parts for word in part.name.split(", ")}
    assert len(clusters.names) == 9
    assert {part.level for part in clusters.parts} == {0, 1, 2}
    assert not named & {"the", "as", "of", "we"}
    assert not any(word.isdigit() for word in named)


def test_pca_in_three_dimensions_equals_scikit_learns():
    embedding = random_embedding(200)
    layout = mapper(embedding, dimensions=3).whole()
    expected = PCA(3, svd_solver="full").fit_transform(Space(embedding).unit(ROWS))
    np.testing.assert_allclose(np.abs(layout.points * layout.scale), np.abs(expected), atol=1e-4)
    assert layout.preserved > mapper(embedding).whole().preserved
