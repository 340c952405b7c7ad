"""What a notebook's user expects: DataFrames in and out, results that show, and the usual ways with vectors."""

import inspect
import pickle
import pkgutil
import pydoc
import sys
from importlib import import_module

import numpy as np
import pandas as pd
import pytest
from selectolax.lexbor import LexborHTMLParser
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

import w2v_studio as w2v
from tests.answers import answers
from tests.helpers import documents, gensim
from w2v_studio import api


@pytest.fixture
def frame():
    kinds, texts = zip(*answers(120), strict=True)
    frame = pd.DataFrame(
        {
            "kind": pd.Categorical(kinds),
            "answer": texts,
            "stars": [1, 2, None, 5] * 30,
            "day": pd.date_range("2024-01-01", periods=120),
        },
        index=range(500, 380, -1),
    )
    frame.loc[498, ["answer", "day"]] = None
    return frame


def test_a_dataframe_is_read_as_its_file_is(frame, tmp_path):
    frame.to_csv(tmp_path / "f.csv", index=False)
    before, given, read = frame.copy(), w2v.read_corpus(frame), w2v.read_corpus(tmp_path / "f.csv")
    assert documents(given) == documents(read)
    assert given.document(0)[2:4] == (1, {"kind": "delivery", "stars": "1", "day": "2024-01-01"})
    assert given.labels["stars"].values == ["1", "2", "5"]
    assert w2v.read_corpus(frame, where={"day": "2024-02"}).rows.rows == 29
    assert "kind" in w2v.read_corpus(frame.set_index("kind")).labels
    pd.testing.assert_frame_equal(frame, before)


def test_its_rows_line_up_with_results_and_exports(frame, tmp_path):
    corpus = w2v.read_corpus(frame)
    themes = w2v.themes(None, corpus)
    assert (len(themes.by_row), themes.by_row[2]) == (len(frame), [])
    themes.export(tmp_path / "rows.csv")
    written = pd.read_csv(tmp_path / "rows.csv")
    assert written["answer"].fillna("").tolist() == frame["answer"].fillna("").tolist()
    [hit] = w2v.search(None, corpus, "courier", 1)
    assert frame["answer"].iloc[hit.row - 1] == hit.text


def test_a_dataframes_text_is_saved_only_if_asked(frame, tmp_path):
    corpus = w2v.read_corpus(frame)
    model = w2v.train(corpus, epochs=1)
    model.save(tmp_path / "without.w2vs")
    model.save(tmp_path / "with.w2vs", text=corpus)
    assert not w2v.load(tmp_path / "without.w2vs").has_text
    assert documents(w2v.load(tmp_path / "with.w2vs").read_text()) == documents(corpus)


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [(pd.DataFrame(), {}, "empty"), (pd.DataFrame({"a": ["some text here"]}), {"text_column": "b"}, "column")],
)
def test_a_bad_dataframe_is_refused(table, options, message):
    with pytest.raises(w2v.StudioError, match=message):
        w2v.read_corpus(table, **options)


def test_results_turn_into_dataframes_and_show_as_text(answered):
    model, corpus = answered
    themes = w2v.themes(model, corpus)
    tables = {
        "similarity": model.neighbours("parcel"),
        "score": w2v.search(model, corpus, "1+1 the soup", 3),
        "match": w2v.concordance(corpus, "soup"),
        "rate": w2v.label_shares(corpus, "parcel", "shop"),
        "Quotation 1": themes,
        "z": w2v.typical(model, corpus, {"kind": "b"}),
        "nearest": w2v.meaning_by(model, corpus, "parcel", "shop"),
        "word": w2v.scale(model, "rude", "polite"),
    }
    themes.rename(themes[0], "<b>bold</b>")
    for column, result in tables.items():
        page = LexborHTMLParser(result._repr_html_())
        assert len(result.to_frame()[column]) > 0
        assert column in [node.text() for node in page.css("th")]
        assert not page.css("b")
    for picture in (themes.by("shop"), model.map("pca")):
        assert (picture._repr_html_(), picture._repr_svg_()[:4]) == (None, "<svg")
        assert len(picture.to_frame())


def test_pandas_is_needed_only_for_a_dataframe(answered, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "pandas", None)
    w2v.workbook(*answered, tmp_path / "w.xlsx")
    with pytest.raises(w2v.StudioError, match="pip install pandas"):
        w2v.themes(*answered).to_frame()


def test_vectors_are_looked_up_as_in_gensim(model):
    gensim("models")
    keyed = model.to_gensim()
    np.testing.assert_array_equal(model["fruit1"], keyed["fruit1"])
    np.testing.assert_array_equal(model[["fruit1", "metal2"]], keyed[["fruit1", "metal2"]])
    assert model.similarity("fruit1", "Metal2") == pytest.approx(keyed.similarity("fruit1", "metal2"), abs=1e-6)
    vector = model["fruit1"] - model["metal2"]
    found, expected = model.neighbours(vector.tolist(), 5), keyed.similar_by_vector(vector, 5)
    assert dict(found) == pytest.approx(dict(expected), abs=1e-5)
    assert list(model) == model.words
    for bad in (vector[1:], 0 * vector, vector * np.nan, None):
        with pytest.raises(w2v.StudioError, match="finite numbers"):
            model.neighbours(bad)


@pytest.mark.parametrize("word", ["fruit1", "FRUIT1", "Fruit1.", "fruit1 fruit2", "seldom", "nope", "", 3])
def test_in_and_vector_agree(model, word):
    try:
        has_vector = model[word].any()
    except w2v.StudioError:
        has_vector = False
    assert (word in model) == has_vector


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("vector_size", "it is dim"),
        ("sg", "skipgram"),
        ("windw", "mean window"),
        ("stop_words", "to read_corpus"),
        ("zzz", "dim"),
    ],
)
def test_a_wrong_setting_is_answered_with_the_right_one(name, answer):
    with pytest.raises(w2v.StudioError, match=answer):
        w2v.train("no such file", **{name: 1})


def test_help_lists_the_settings():
    text = pydoc.render_doc(w2v.train)
    assert all(f"{name}: " in text for name in ("dim", "window", "epochs", "subwords"))


def test_a_notebook_can_show_the_signature_of_every_function_and_method():
    modules = [import_module(f"w2v_studio.api.{each.name}") for each in pkgutil.iter_modules(api.__path__)]
    own = [each for module in modules for each in vars(module).values() if inspect.getmodule(each) is module]
    methods = [method for each in own if inspect.isclass(each) for method in vars(each).values()]
    public = [each for each in (*own, *methods) if inspect.isfunction(each) and not each.__name__.startswith("_")]
    assert len([inspect.signature(each) for each in public]) > 80


def test_the_transformer_works_in_pipelines(answered):
    kinds, texts = zip(*answers(160, seed=5), strict=True)
    for vectorizer in (w2v.TextVectorizer(answered[0]), w2v.TextVectorizer(settings={"epochs": 5, "threads": 1})):
        assert cross_val_score(make_pipeline(vectorizer, LogisticRegression()), texts, kinds, cv=2).min() > 0.9
    fitted = clone(w2v.TextVectorizer(answered[0])).fit(texts)
    expected = w2v.document_vectors(answered[0], [texts[0], ""])
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(fitted)).transform(pd.Series([texts[0], None])), expected)
    columns = make_column_transformer((fitted, ["text"])).set_output(transform="pandas")
    assert columns.fit_transform(pd.DataFrame({"text": texts})).shape == (160, expected.shape[1])
    with pytest.raises(w2v.StudioError, match="one column"):
        fitted.transform(pd.DataFrame({"a": texts, "b": texts}))
