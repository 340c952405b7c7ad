import pytest
from hypothesis import given
from hypothesis import strategies as st

from w2v_studio.text.rule import TokenRule

RULE = TokenRule()


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("The cat, the HAT!", "the cat the hat"),
        ("didn’t didn't 'quoted' dogs'", "didn't didn't quoted dogs"),
        ("cafe\u0301 café staﬀ re\u00adpaint ＡＢＣ１", "café café staff repaint abc1"),
        ("1,250 and 3.14. In the U.S., COVID-19 hit", "1,250 and 3.14 in the u.s. covid-19 hit"),
        ("all--not this—that end.Next", "all not this that end next"),
        ("see https://example.com/a?b=1&c=2 or WWW.example.org, [x](http://a.b)y", "see or x y"),
        ("awww.so cute", "awww so cute"),
        ("caf&eacute; R&amp;D &amp;amp; it&#39;s this&nothing a&#10;b", "café r d it's this nothing a b"),
        ("ok😷😷 👍🏽 ❤️ ❤ 👨‍👩‍👧 🇫🇷 Acme™ ©", "ok 😷 😷 👍🏽 ❤ ❤ 👨‍👩‍👧 🇫🇷 acme"),
        ("मुझे किताबें पसंद है।", "मुझे किताबें पसंद है"),
        ("İstanbul Привет", "istanbul привет"),
        ("_italic_ snake_case **bold**", "italic snake_case bold"),
    ],
)
def test_default_rule(text, tokens):
    assert RULE.tokens(text) == tokens.split()


def test_keep_case():
    assert TokenRule(keep_case=True).tokens("Apple apple") == ["Apple", "apple"]


@given(st.text())
def test_any_text_keeps_its_lines(text):
    assert RULE.segment(text).count("\n") == text.count("\n")
