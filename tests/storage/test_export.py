import numpy as np
import pytest
from gensim.models import KeyedVectors

from tests.helpers import random_embedding
from w2v_studio.embedding.space import Space
from w2v_studio.errors import StorageError
from w2v_studio.storage.export import export_space

SPACE = Space(random_embedding(["café", "北京", "100%s", *map(str, range(1200))]), "concat")


@pytest.mark.parametrize(("name", "binary"), [("v.txt", False), ("v.BIN", True)])
def test_gensim_reads_the_same_bits(tmp_path, name, binary):
    export_space(SPACE, tmp_path / name)
    peer = KeyedVectors.load_word2vec_format(tmp_path / name, binary=binary)
    assert peer.index_to_key == SPACE.vocabulary.words
    np.testing.assert_array_equal(peer.vectors, SPACE.vectors)


def test_npz_needs_no_pickle_and_keeps_its_name(tmp_path):
    export_space(SPACE, tmp_path / "v", "npz")
    with np.load(tmp_path / "v", allow_pickle=False) as saved:
        assert saved["words"].tolist() == SPACE.vocabulary.words
        np.testing.assert_array_equal(saved["vectors"], SPACE.vectors)


def test_an_unknown_format_is_refused(tmp_path):
    with pytest.raises(StorageError, match="Say which format"):
        export_space(SPACE, tmp_path / "v.dat")
