"""Opening a matrix with its table, as people really save them."""

import csv
import gzip
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import w2v_studio as w2v
from tests.helpers import clustered, write_items
from w2v_studio.runtime.errors import QueryError, StorageError

VECTORS, KINDS = clustered(np.random.default_rng(0), 40, 9)
FRAME = pd.DataFrame({"kind": KINDS, "note": [f'第 {n} note, "quoted"; café' for n in range(40)], "stars": [1, 2] * 20})
CLEAN = FRAME.to_csv(index=False, lineterminator="\n")


def cells(model):
    return w2v.items(model).select().to_frame().drop(columns="row")


def assert_whole(model):
    np.testing.assert_array_equal(model.embedding.input, VECTORS)
    pd.testing.assert_frame_equal(cells(model)[list(FRAME)], FRAME.astype(str), check_dtype=False)
    assert model.words == FRAME["note"].tolist()


@pytest.fixture
def matrix(tmp_path):
    np.save(tmp_path / "m.npy", VECTORS)
    return tmp_path / "m.npy"


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("m.csv", lambda path: FRAME.to_csv(path, index=False)),
        ("m.csv", lambda path: FRAME.to_csv(path)),
        ("M_Metadata.CSV", lambda path: FRAME.to_csv(path, index=False, sep=";", encoding="utf-8-sig")),
        ("metadata.tsv", lambda path: FRAME.to_csv(path, index=False, sep="\t", encoding="utf-16")),
        ("m_labels.tsv", lambda path: FRAME.to_csv(path, index=False, sep="\t", quoting=csv.QUOTE_NONE)),
        ("m.csv", lambda path: path.write_text("My items\n\n" + CLEAN.replace("\n", "\n\n", 3) + ",,\n", "utf-8")),
        ("m.xlsx", lambda path: FRAME.to_excel(path, index=False, startrow=1)),
        ("m.parquet", FRAME.to_parquet),
        ("m.jsonl", lambda path: FRAME.to_json(path, orient="records", lines=True)),
    ],
    ids=range(9),
)
def test_a_table_beside_the_matrix_is_found_however_it_was_saved(matrix, name, save):
    save(matrix.with_name(name))
    assert_whole(w2v.load(matrix))


@pytest.mark.parametrize(
    "array", [VECTORS.astype(np.float64), np.asfortranarray(VECTORS), VECTORS.astype(">f4"), VECTORS[:, None]]
)
def test_a_matrix_of_any_layout_opens_packed_or_not(array, tmp_path, write):
    np.save(path := tmp_path / "a.npy", array)
    table = write("elsewhere/t.csv", CLEAN)
    assert_whole(w2v.load(path, metadata=table))
    assert_whole(w2v.load(write("packed.npy.gz", gzip.compress(path.read_bytes())), metadata=table))
    first = w2v.load(path, metadata=table, limit=7)
    np.testing.assert_array_equal(first.embedding.input, VECTORS[:7])
    assert first.words == FRAME["note"].tolist()[:7]


def test_each_kind_of_matrix_keeps_its_columns(tmp_path, write):
    FRAME.assign(embedding=list(VECTORS)).to_parquet(tmp_path / "a.parquet")
    np.savez(tmp_path / "b.npz", x=VECTORS, **{name: np.array(column.tolist()) for name, column in FRAME.items()})
    np.savetxt(tmp_path / "c_tensor.tsv", VECTORS, "%.9f", "\t")
    FRAME.to_csv(tmp_path / "c_metadata.tsv", sep="\t", index=False)
    for name in ("a.parquet", "b.npz"):
        assert_whole(w2v.load(tmp_path / name))
    assert cells(w2v.load(tmp_path / "c_tensor.tsv")).equals(cells(w2v.load(tmp_path / "b.npz")))
    assert_whole(w2v.from_vectors(VECTORS, FRAME))
    with_vectors = FRAME.assign(embedding=list(VECTORS))
    assert_whole(w2v.from_vectors(with_vectors["embedding"], with_vectors))


def test_no_row_is_dropped_for_its_name(matrix, write):
    table = write("kinds.txt", "\n".join(KINDS))
    as_csv = write(
        "v.csv", "\n".join(",".join([kind, *map(str, row)]) for kind, row in zip(KINDS, VECTORS, strict=True))
    )
    for model in (w2v.load(matrix, metadata=table), w2v.load(as_csv), w2v.from_vectors(VECTORS, FRAME, names="Kind")):
        assert len(set(model.words)) == len(model) == 40
        assert [name.partition(" #")[0] for name in model.words] == KINDS


@given(st.lists(st.sampled_from(["", "a", "a #2", "a #3", "#1", "b", "\ud800"]), min_size=1, max_size=8))
def test_any_names_become_distinct(names):
    model = w2v.from_vectors(np.ones((len(names), 2)), {"name": names, "other": names})
    assert len(set(model.words)) == len(names)


def test_a_row_with_no_vector_keeps_its_place_and_is_on_no_map():
    vectors = VECTORS.copy()
    vectors[3, 0], vectors[5] = np.nan, 0
    model = w2v.from_vectors(vectors, FRAME)
    assert "2 in all, such as row 4." in model.notes[0]
    assert np.flatnonzero(np.isnan(model.map("pca").points[:, 0])).tolist() == [3, 5]
    assert len(w2v.items(model).neighbours(4)) == 0


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (CLEAN + "fruit,one more,1\n", "41 rows, for 40 vectors"),
        (CLEAN.rsplit("\n", 2)[0], "39 rows, for 40 vectors"),
        (CLEAN.partition("\n")[2] + "fruit,one more,1\n", "41 rows, for 40 vectors"),
        ("", "no table"),
    ],
    ids=range(4),
)
def test_a_table_that_is_a_row_off_is_refused(matrix, write, content, reason):
    with pytest.raises(StorageError, match=reason):
        w2v.load(matrix, metadata=write("t.csv", content))


def test_what_is_no_matrix_is_refused(tmp_path, write):
    for array, reason in ((np.arange(5.0), "shape"), (np.array([[{}]]), "not numbers"), (np.zeros((0, 3)), "shape")):
        np.save(tmp_path / "bad.npy", array)
        with pytest.raises(StorageError, match=reason):
            w2v.load(tmp_path / "bad.npy")
    pd.DataFrame({"v": [[1.0, 2.0], [1.0]]}).to_parquet(tmp_path / "ragged.parquet")
    with pytest.raises(StorageError, match="row 2 does not hold 2"):
        w2v.load(tmp_path / "ragged.parquet")


@given(st.integers(0, 1600), st.integers(0, 255), st.booleans())
def test_a_damaged_matrix_opens_or_is_refused(tmp_path_factory, at, byte, is_cut):
    np.save(path := tmp_path_factory.mktemp("damaged") / "m.npy", VECTORS)
    whole = path.read_bytes()
    at = at % 128 if at % 2 else at  # half of the time in the header
    path.write_bytes(whole[:at] if is_cut else whole[:at] + bytes([byte]) + whole[at + 1 :])
    try:
        assert np.isfinite(w2v.load(path).embedding.input).all()
    except StorageError as error:
        assert "m.npy" in str(error)  # noqa: PT017 (either outcome is right)


def test_a_project_keeps_the_table_and_no_output_replaces_it(tmp_path, run):
    matrix, table = write_items(tmp_path, np.random.default_rng(0), 60)
    model = w2v.load(matrix)
    model.save(tmp_path / "p.w2vs")
    assert cells(w2v.load(tmp_path / "p.w2vs")).equals(cells(model))
    before = table.read_bytes()
    for command in (("items", matrix, "-o", table), ("map", matrix, "--method=pca", "-o", table)):
        assert run(*command)[0] == 1
    assert table.read_bytes() == before
    code, out, _ = run("items", matrix, "no. 12", "--where", "stars=..3", "--json")
    assert (code, [each["row"] for each in json.loads(out)]) == (0, [12])


def test_a_range_reads_decimal_commas_and_names_what_is_no_number():
    columns = {"price": ["10,5", "9", "20,125"], "weight": ["10 kg", "9 kg", "3 kg"], "sold": ["1,200", "3,400", "7"]}
    items = w2v.items(w2v.from_vectors(np.eye(3), pd.DataFrame(columns)))
    assert list(items.select(where={"price": "10..21"}).indices) == [0, 2]
    found = [list(items.select(where={"price": typed}).indices) for typed in (">9", ">= 9", "<10.5", "<=10.5")]
    assert found == [[0, 2], [0, 1, 2], [1], [0, 1]]
    assert list(items.select(where={"price": "30..40"}).indices) == []
    for title in ("weight", "sold"):
        with pytest.raises(QueryError, match="not plain numbers"):
            items.select(where={title: "1..5"})
