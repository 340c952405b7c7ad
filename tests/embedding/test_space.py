import numpy as np
import pytest

from tests.helpers import random_embedding
from w2v_studio.embedding.embedding import Embedding
from w2v_studio.embedding.neighbours import center_to_context, nearest
from w2v_studio.embedding.query import resolve
from w2v_studio.embedding.space import Space


@pytest.mark.parametrize("center_is_input", [True, False])
def test_matrix_choices(center_is_input):
    embedding = random_embedding(9, center_is_input=center_is_input)
    inputs, outputs = embedding.input, embedding.output
    center, context = (inputs, outputs) if center_is_input else (outputs, inputs)
    expected = {"center": center, "context": context, "mean": (inputs + outputs) / 2, "concat": np.c_[inputs, outputs]}
    for choice, matrix in expected.items():
        np.testing.assert_array_equal(Space(embedding, choice, "none").vectors, matrix)

    scores = context @ center[4]
    found = center_to_context(embedding, resolve("w4", embedding.vocabulary), 20)
    assert [word for word, _ in found] == [f"w{row}" for row in np.argsort(-scores) if row != 4]
    assert found[0].similarity == pytest.approx(np.delete(scores, 4).max())


def test_post_processing():
    embedding = random_embedding(9000)
    centred = embedding.input - embedding.input.mean(axis=0, dtype=float)
    np.testing.assert_allclose(Space(embedding).vectors, centred, atol=1e-5)
    top = np.linalg.svd(centred, full_matrices=False)[2][:1]
    np.testing.assert_allclose(Space(embedding, postprocess="abtt").vectors, centred - centred @ top.T @ top, atol=2e-3)


def test_zero_vectors_have_zero_cosines():
    own = random_embedding(4)
    space = Space(Embedding(own.vocabulary, own.input, np.zeros_like(own.output), True), "output")
    assert [similarity for _, similarity in nearest(space, resolve("w0", own.vocabulary), 9)] == [0, 0, 0]
