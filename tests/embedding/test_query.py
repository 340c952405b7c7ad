import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from w2v_studio.embedding.query import UnknownWordError, completions, resolve
from w2v_studio.embedding.query_syntax import parse, quote, replace_word, word_being_typed
from w2v_studio.embedding.vocabulary import RareWords, Vocabulary
from w2v_studio.runtime.errors import QueryError

WORDS = ["france", "french", "spanish", "covid-19", "didn't", "e", "mail", "c++", "united_states", "frances"]
VOCABULARY = Vocabulary(WORDS, np.ones(10, int), min_count=5, rare=RareWords.of(lambda: [b"gaul", b"rome"], [3, 7]))


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        (" France? ", None),
        ("FRANCE", "france"),
        ("france - french + spanish", "france - french + spanish"),
        ("France －french＋“spanish”", "france - french + spanish"),
        ("french : france :: spanish : ?", "france - french + spanish"),
        ("french:france::spanish", "france - french + spanish"),
        ("french：france：：spanish：？", "france - french + spanish"),
        ("COVID-19 - didn’t", "covid-19 - didn't"),
        ("c++", '"c++"'),
        ('-e + "c++"', '- e + "c++"'),
        ("United States - france", "united_states - france"),
        ("french mail", "french + mail"),
        ("0.5*france + french×2 - 1,5 * e", "0.5*france + 2*french - 1.5*e"),
        ("france - 0.5*(french - （e + mail）)", "france - 0.5*french + 0.5*e + 0.5*mail"),
    ],
)
def test_queries_as_people_type_them(typed, understood):
    if understood is None:
        with pytest.raises(QueryError, match="only ends an analogy"):
            resolve(typed, VOCABULARY)
    else:
        assert resolve(typed, VOCABULARY).text == understood


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "Type a word"),
        ("france +", "needs a word after it"),
        ('"france', "not closed"),
        ("france : french", "Write an analogy as"),
        ("france - france", "cancel out"),
        ("france * french", "needs a number"),
        ("(france + e", "not closed"),
        ("(" * 50 + "e" + ")" * 50, "more than 20 deep"),
        ("!!", "holds no word"),
        ("gaul", "seen 3 times, below the minimum count of 5"),
        ("rome", "seen 7 times, but is not among the 10 words"),
        ("e-mail", "To subtract, put spaces around the minus"),
        ("e+" * 10_000, "the limit is 10,000"),
    ],
)
def test_refusals_name_the_cause(typed, message):
    with pytest.raises(QueryError, match=message):
        resolve(typed, VOCABULARY)


def test_an_unknown_word_gets_near_spellings_that_mend_the_query():
    with pytest.raises(UnknownWordError) as caught:
        resolve("Frnace - french", VOCABULARY)
    assert caught.value.suggestions == ["france", "frances"]
    assert replace_word("Frnace - french", caught.value.typed, "france") == "france - french"


def test_a_chinese_character_is_near_only_the_words_that_hold_it():
    with pytest.raises(UnknownWordError) as caught:
        resolve("递", Vocabulary(["的", "了", "是", "快递", "快递员"], np.ones(5, int)))
    assert caught.value.suggestions == ["快递", "快递员"]


def test_completion_offers_the_commonest_first():
    assert word_being_typed("spanish + Fr") == (10, "Fr")
    assert word_being_typed('e + "fr') == (4, "fr")
    assert word_being_typed("spanish + ") == (10, "")
    assert completions("Fr", VOCABULARY) == ["france", "french", "frances"]


@given(st.lists(st.text("ab -+:?\"“”'－é", min_size=1) | st.text(min_size=1), min_size=2, max_size=2, unique=True))
def test_any_vocabulary_word_can_be_written(words):
    vocabulary = Vocabulary(words, np.ones(2, int))
    assert resolve(quote(words[0]), vocabulary).rows == [0]
    query = resolve(f"{quote(words[0])} - {quote(words[1])}", vocabulary)
    assert (query.rows, query.weights) == ([0, 1], [1, -1])


@given(st.text('ae -+:?"“”*(2).') | st.text())
def test_any_text_parses_or_is_refused(text):
    with contextlib.suppress(QueryError):
        assert all(np.isfinite(term.weight) for term in parse(text))
        assert resolve(text, VOCABULARY).rows
