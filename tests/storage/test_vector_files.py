import bz2
import contextlib
import gzip
import io
import lzma
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import w2v_studio as w2v
from tests.helpers import gensim, random_embedding
from w2v_studio.embedding.space import Space
from w2v_studio.runtime.errors import StorageError
from w2v_studio.storage.vectors import rows
from w2v_studio.storage.vectors.recognising import holds_vectors
from w2v_studio.storage.vectors.writing import export_space

WORDS = ["12", "Paris", "很快", *(f"w{n}" for n in range(40))]
VECTORS = np.random.default_rng(0).normal(1, size=(len(WORDS), 9)).astype(np.float32)


def zipped(content):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("wiki.vec", content)
    return packed.getvalue()


def saved_by(save, *arguments, **arrays):
    save(file := io.BytesIO(), *arguments, **arrays)
    return file.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress, zipped])
@pytest.mark.parametrize("options", [{"binary": True}, {}, {"write_header": False}])
def test_gensims_files_open_unchanged_whatever_their_name(options, pack, tmp_path, write, monkeypatch):
    monkeypatch.setattr(rows, "_BLOCK", 300)
    peer = gensim("models").KeyedVectors(9)
    peer.add_vectors(WORDS, VECTORS)
    peer.save_word2vec_format(str(tmp_path / "v"), **options)
    model = w2v.load(path := write("no ending", pack((tmp_path / "v").read_bytes())))
    assert (model.words, model.notes) == (WORDS, [])
    np.testing.assert_array_equal(model.space().vectors, VECTORS)
    assert [word for word, _ in model.neighbours("paris")] == [word for word, _ in peer.most_similar("Paris")]
    assert w2v.load(path, limit=5).words == WORDS[:5]
    assert holds_vectors(path)


@pytest.mark.parametrize(
    "content",
    [
        "word,x,y\ntea,0.5,-1\ncafé,2,1e-1\n",
        ",0,1\r\ntea,0.5,-1\r\n\r\ncafé,2,0.1\r\n",
        "My vectors\n\nWord;X;Y\ntea;0,5;-1\ncafé;2;0,1\n;;\n",
        "word\tx\ty\ntea\t0.5\t-1\ncafé\t2\t.1",
        '\ufeff"tea",0.5,-1\n"café",2,0.1',
        "tea\t0.5 -1\ncafé\t+2. 0.1E0\n\n",
        "tea  0.5  -1 \r\ncafé  2  0.1 \r\n",
        "word,x,y\ntea,0.5,-1\ncafé,2,0.1\n".encode("utf-16"),
        saved_by(np.savez_compressed, vocab=np.array(["tea", "café"]), embeddings=np.array([[0.5, -1], [2, 0.1]])),
    ],
    ids=range(9),
)
def test_tables_as_people_save_them(write, content):
    model = w2v.load(write("v", content))
    assert model.words == ["tea", "café"]
    np.testing.assert_array_equal(model.embedding.input, np.float32([[0.5, -1], [2, 0.1]]))


@pytest.mark.parametrize(
    ("tensor", "name", "metadata"),
    [
        ("x_tensor.tsv", "x_metadata.tsv", "a b\nc\n"),
        ("vecs.tsv", "meta.tsv", "id\tWord\n1\ta b\n2\tc"),
        ("t.tsv", "Metadata.tsv", "word\na b\nc"),
    ],
)
def test_the_projectors_files(write, tensor, name, metadata):
    path = write(tensor, "0.5\t1\n-2.0\t3\n")
    with pytest.raises(StorageError, match="metadata beside it"):
        w2v.load(path)
    write(name, metadata)
    assert w2v.load(path).words == ["a b", "c"]


def test_odd_words_are_kept_and_odd_rows_reported(write):
    lines = [
        "route 66 1.0 2",
        "10\xa0km 1 3",
        "a\x85b 2 1",
        "Same 1 1",
        "Same 2 2",
        "same 3 1",
        "void 0 0",
        "bad NaN 1",
        "big 1e99 1",
    ]
    model = w2v.load(write("v.vec", "\n".join(["11 2", *lines, ""]).encode() + "咖啡".encode()[:4] + b" 5 1"))
    assert model.words == ["route 66", "10\xa0km", "a\x85b", "Same", "same", "void", "咖\ufffd"]
    assert [model.vector(word).tolist() for word in ("Same", "same", "SAME", "10 KM")] == [
        [1, 1],
        [3, 1],
        [1, 1],
        [1, 3],
    ]
    for note, said in zip(model.notes, ("claims 11", "咖", "“bad”, “big”", "“Same”", "“void”"), strict=True):
        assert said in note
    assert all(np.isfinite(similarity) for _, similarity in model.neighbours("Route 66 - same"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("1000000000 300\na 1 2\n", "claims 1,000,000,000"),
        ("9000000 300\na 1 2\n", "far more than"),
        ("5 1\na 1.25\nb 2.25\n", "2 rows, and its header claims 5"),
        ("a 1 2\nc 1 2\nb 1\n", "line 3"),
        ("a 1 2\nc 1 2\nb 0.1 0.2 0.3\n", "line 3"),
        ("2 2\na 1 2\nb 1 x\n", "line 3"),
        ("a nan 1", "not numbers"),
        (b"2 1\na \0\0\0\0b \0", "cut short"),
        ("2 9\na 1:0.5 4:1\nb 2:1\n", "sparse"),
        (saved_by(sparse.save_npz, sparse.eye_array(3).tocsr()), "sparse"),
        (saved_by(np.savez, words=np.array(["a"], object), vectors=np.ones((1, 2))), "pickled"),
        ((793712314).to_bytes(4, "little") + bytes(99), r"fastText.*\.vec"),
        ("咖啡 1 2\n很快 1 2\n好吃 2 1".encode("gbk"), "not in UTF-8"),
        ("Just some prose.\nAnd more of it.", "not each a word and then numbers"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_refusals_name_the_file_and_the_cause(write, content, message):
    with pytest.raises(StorageError, match=rf"v\.txt.*{message}"):
        w2v.load(write("v.txt", content))


def test_text_that_ends_in_numbers_is_not_taken_for_vectors(write, topics_path):
    survey = "\n".join(f"the answer of number {n},1,2,3,4,5,4,3,2,1,0.5" for n in range(30))
    for path in (topics_path, write("s.csv", survey), write("y.txt", "born in 1900\ndied in 1980"), topics_path.parent):
        assert not holds_vectors(path)


@given(st.lists(st.floats(width=32, allow_nan=False, allow_infinity=False), min_size=1, max_size=30))
def test_numbers_are_spelt_and_read_as_python_does(numbers):
    from w2v_studio.storage.vectors.writing import _spelled

    vectors = np.float32([numbers])
    [line] = _spelled(vectors, b" ")
    np.testing.assert_array_equal(np.float32([float(each) for each in line.split()]), vectors[0])
    for spelling in (repr, "{:.8e}".format, "{:.60f}".format):
        [(_, read)] = rows.text_blocks(io.BytesIO(" ".join(["w", *map(spelling, numbers)]).encode()), len(numbers), 1)
        np.testing.assert_array_equal(read, vectors)


@given(
    words=st.lists(
        st.text(st.characters(codec="utf-8", exclude_characters="\ufffd\ufeff"), max_size=5),
        min_size=1,
        max_size=6,
        unique=True,
    ),
    name=st.sampled_from(["v.txt", "v.bin", "v.npz"]),
)
def test_any_words_come_back_or_are_reported(tmp_path_factory, words, name):
    space, path = Space(random_embedding(words, 3), "input", "none"), tmp_path_factory.getbasetemp() / name
    notes, model = export_space(space, path), w2v.load(path)
    assert (model.words != words) == bool(notes)
    np.testing.assert_array_equal(model.embedding.input, space.vectors)


@given(
    st.sampled_from([b"", b"2 2\n", b"PK\3\4", b"\x1f\x8b"]), st.binary() | st.text('12 a.e-,;"\t\r\n').map(str.encode)
)
def test_any_file_is_read_or_refused(tmp_path_factory, start, content):
    path = tmp_path_factory.getbasetemp() / "any"
    path.write_bytes(start + content)
    holds_vectors(path)
    with contextlib.suppress(StorageError):
        model = w2v.load(path)
        assert len(model.embedding.input) == len(set(model.words)) > 0
        assert np.isfinite(model.embedding.input).all()


@pytest.mark.parametrize(
    "content",
    ["2 2\ra 1.5 2\rb 0.5 -1\r", "a 1.5 2\rb 0.5 -1", "word, x, y\na, 1.5, 2\nb, 0.5, -1\n", "a; 1,5; 2\nb; 0,5; -1"],
)
def test_bare_returns_and_spaces_after_separators_change_nothing(content, tmp_path):
    (path := tmp_path / "vectors").write_bytes(content.encode())
    model = w2v.load(path)
    assert (model.words, model.embedding.input.tolist()) == (["a", "b"], [[1.5, 2], [0.5, -1]])


def test_a_table_may_have_typeset_minuses_and_says_why_its_words_cannot_come_last(write):
    opened = w2v.load(write("v.csv", "word,d1,d2\ncat,−0.5,0.25\ndog,0.5,−1.5e−1\n"))
    np.testing.assert_allclose(opened.embedding.input, [[-0.5, 0.25], [0.5, -0.15]])
    with pytest.raises(StorageError, match="text stands after its numbers"):
        w2v.load(write("w.csv", "d1,d2,word\n0.5,0.25,cat\n0.5,1.5,dog\n"))


def test_a_gensim_pickle_is_refused_with_the_way_to_convert_it(tmp_path):
    gensim("models").KeyedVectors(2).save(str(tmp_path / "v.txt"))
    with pytest.raises(StorageError, match=r"v\.txt.*gensim pickle.*save_word2vec_format"):
        w2v.load(tmp_path / "v.txt")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('"V1" "V2"\n"king" 0.1 0.2\n"new york" 0.3 0.4\n"a\\"b" 0.5 0.6\n', ["king", "new york", 'a"b']),
        ('"king" 0.1 0.2\n"it" 0.3 0.4\n"so" 0.5 0.6\n', ["king", "it", "so"]),
        ('"V1"\t"V2"\n"king"\t0.1\t0.2\n"it"\t0.3\t0.4\n""""\t0.5\t0.6\n', ["king", "it", '"']),
        ('"\t0.1\t0.2\nthe\t0.3\t0.4\n"a\t0.5\t0.6\n', ['"', "the", '"a']),
        ('" 0.1 0.2\n"hi" 0.3 0.4\nthe 0.5 0.6\n', ['"', '"hi"', "the"]),
    ],
)
def test_quotation_marks_go_only_where_they_are_the_formats(write, content, words):
    model = w2v.load(write("a.txt", content))
    assert model.words == words
    np.testing.assert_allclose(model.embedding.input, [[0.1, 0.2], [0.3, 0.4], [0.5, 0.6]], rtol=1e-6)
