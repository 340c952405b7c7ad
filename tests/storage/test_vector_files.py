import contextlib

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from w2v_studio.errors import StorageError
from w2v_studio.storage.vector_files import read_run

WORDS, VECTORS = ["12", "Café", "很快"], np.random.default_rng(0).normal(size=(3, 5)).astype(np.float32)


@pytest.mark.parametrize("options", [{"binary": True}, {}, {"write_header": False}])
def test_gensims_files_are_read(options, tmp_path):
    peer = KeyedVectors(5)
    peer.add_vectors(WORDS, VECTORS)
    peer.save_word2vec_format(str(tmp_path / "v"), **options)
    embedding = read_run(tmp_path / "v").embedding
    assert embedding.vocabulary.words == WORDS
    np.testing.assert_array_equal(embedding.input, VECTORS)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("999999999 2\na 1 2\n", "1 of the 999,999,999"),
        ("a 1 2\nb 1\n", "row 2"),
        ("a nan 1", "not numbers"),
    ],
)
def test_refusals(write, content, message):
    with pytest.raises(StorageError, match=message):
        read_run(write("v.txt", content))


@given(content=st.binary() | st.text("12 a.\n").map(str.encode), suffix=st.sampled_from([".bin", ".npz"]))
def test_any_file_is_read_or_refused(tmp_path_factory, content, suffix):
    path = tmp_path_factory.getbasetemp() / f"any{suffix}"
    path.write_bytes(content)
    with contextlib.suppress(StorageError):
        embedding = read_run(path).embedding
        assert len(embedding.input) == len(embedding.vocabulary) > 0
