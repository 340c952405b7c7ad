import numpy as np
import pytest
from scipy.spatial import procrustes
from sklearn.decomposition import PCA

from tests.helpers import random_embedding
from w2v_studio.analysis import projection
from w2v_studio.analysis.projection import lay_out
from w2v_studio.embedding.embedding import Embedding
from w2v_studio.embedding.space import Space


def test_pca_equals_scikit_learns():
    space = Space(random_embedding(200))
    expected = PCA(2).fit_transform(space.unit(slice(None)))
    assert procrustes(expected, lay_out(space).points)[2] < 1e-8


def test_a_turned_and_mirrored_space_gives_the_same_map():
    embedding = random_embedding(200)
    first = lay_out(Space(embedding))
    for seed in range(5):
        turn = np.linalg.qr(np.random.default_rng(seed).normal(size=(16, 16)))[0].astype(np.float32)
        turned = Embedding(embedding.vocabulary, embedding.input @ turn, embedding.output, True)
        np.testing.assert_allclose(lay_out(Space(turned), first).points, first.points, atol=1e-3)


def test_a_flipped_umap_is_turned_back():
    space = Space(random_embedding(200))
    first = lay_out(space)
    second = lay_out(space, first, lambda unit, start, following: start[:, ::-1] * 7 + 3)
    assert second.method == "umap"
    np.testing.assert_allclose(second.points, first.points, atol=1e-4)


@pytest.mark.parametrize("umap", [None, lambda unit, start, following: start])
def test_a_word_off_the_map_stands_by_its_twin(monkeypatch, umap):
    monkeypatch.setattr(projection, "MAPPED_WORDS", 50)
    own = random_embedding(60)
    inputs = own.input.copy()
    inputs[[8, 9, 55]] = inputs[7]
    layout = lay_out(Space(Embedding(own.vocabulary, inputs, own.output, True)), umap=umap)
    np.testing.assert_allclose(layout.locate([55, 3]), layout.points[[7, 3]], atol=1e-5)


@pytest.mark.parametrize(("words", "dim", "scale"), [(2, 16, 1), (50, 1, 1), (50, 16, 0)])
def test_degenerate_spaces_fall_back_to_a_finite_pca(words, dim, scale):
    own = random_embedding(words, dim)
    layout = lay_out(Space(Embedding(own.vocabulary, own.input * scale, own.output, True)), umap=pytest.fail)
    assert (layout.method, layout.points.shape) == ("pca", (words, 2))
    assert np.isfinite(layout.points).all()
