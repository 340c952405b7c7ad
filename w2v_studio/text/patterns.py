"""What counts as a word, an emoji, a web address or noise."""

import html
import html.entities
import re
from functools import cache

import regex

# ASCII that no token, web address or entity ever holds. The reader cuts text at these before the rule runs,
# which leaves far fewer distinct pieces for the rule to look at.
BREAKS = '"()*<>[\\]^`{|}'
TYPED_APOSTROPHES = "´`‘"  # what some keyboards give in place of one
TATWEEL = "\u0640"  # the stroke that stretches an Arabic word

# Scripts that are written without spaces. A run of one is matched whole, and cut afterwards.
KANA = r"\p{Hiragana}\p{Katakana}\u30fc\uff70\uff9e\uff9f\u3099\u309a"
SOUTHEAST_ASIAN = r"\p{Line_Break=Complex_Context}"  # Thai, Lao, Khmer, Burmese
UNSPACED = rf"\p{{Han}}{KANA}{SOUTHEAST_ASIAN}"

SPACED_LETTER = rf"[a-zA-Z0-9[[\p{{L}}\p{{M}}\p{{Nd}}]--[{UNSPACED}]]]"
_INITIAL = r"[\p{Lu}\p{Ll}]"
_ABBREVIATION = rf"{_INITIAL}(?:\.{_INITIAL}(?!{SPACED_LETTER}))++\.?"  # U.S.
_JOINER = r"['’ʼ_\-‐‑\u200c\u200d]|(?<=\d)[.,．](?=\d)"  # didn't, COVID-19, 1,250
_MORE_JOINERS = r"[´‘״׳]|`(?=(?i:[dmst]|ll|[rv]e)\b)|(?<=[lL])·(?=[lL])"  # didn´t, ארה״ב, col·legi
_ELIDED = (  # the French and Italian words that lean on the next: l'hôtel, dell'anno
    r"(?i:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|(?:a|da|de|ne|su|que)ll|un|quest|nessun|senz)"
    rf"['’ʼ{TYPED_APOSTROPHES}](?=(?i:[aeiouyhàâäéèêëìîïòôöùûüæœ]))"
)
_TERM = (  # C++, C#, R&D and AT&T's
    r"(?:[cCgG]\+\+\d{0,2}|[cCfF]#|(?:[a-zA-Z]{1,2}&[a-zA-Z]|[a-zA-Z]&[a-zA-Z]{2})(?:['’]?s)?)"
    rf"(?!{SPACED_LETTER}|=)"
)
_PICTURE = r"\p{Extended_Pictographic}[\p{Emoji_Modifier}\U000E0020-\U000E007F]*+"
_EMOJI = rf"\p{{Regional_Indicator}}{{2}}|(?![©®™‼⁉ℹⓂ〰〽↔-↪▪-◾]){_PICTURE}(?:\u200d{_PICTURE})*+"
# A short cut for what most lines of English are: a plain word, which the others would leave as it is.
_PLAIN_LINES = r"[a-zA-Z]++(?:\n[a-zA-Z]++)*(?=[,;:.]?\n)"


def _token_pattern(word: str) -> regex.Pattern[str]:
    """Make the pattern of a token. A line break counts as one, so that a pass over many lines keeps them apart."""
    return regex.compile(rf"(?V1)\n|{_PLAIN_LINES}|{_ABBREVIATION}|{word}|[{UNSPACED}]++|{_EMOJI}")


def _word(joiner: str) -> str:
    return rf"(?!\p{{M}}){SPACED_LETTER}++(?:(?:{joiner}){SPACED_LETTER}++)*+"


@cache
def token_pattern(edition: int) -> regex.Pattern[str]:
    if edition == 1:
        return _token_pattern(_word(_JOINER))
    # The lookaheads spare most words the trial of each rare form.
    rare = rf"(?=[a-zA-Z]{{1,7}}+['’ʼ{TYPED_APOSTROPHES}&+#])(?:{_ELIDED}|{_TERM})"
    return _token_pattern(f"{rare}|" + _word(f"{_JOINER}|{_MORE_JOINERS}"))


_LETTER = regex.compile(f"(?V1){SPACED_LETTER}")
SURPLUS_MARKS = regex.compile(r"\p{M}{30}\K\p{M}+")
NUMBER = regex.compile(r"\d[\d.,_\-]*")

# These two use `re`, which finds a pattern's first character several times faster.
_WEB_ADDRESS = re.compile(
    r"[hHfFwW](?i:(?<=h)ttps?://|(?<=f)tp://|(?<=w)(?<![a-z0-9]w)ww\.)"
    rf"[^\s\x00-\x1f\x7f{re.escape(BREAKS)}\u2e80-\u9fff\uff00-\uffef]*+"
)
_ENTITY = re.compile(r"&(?:amp;)*(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});")
# Soft hyphens, direction marks, joiners and emoji styles: they change how a word looks, not which it is.
_INVISIBLE = "\u00ad\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff"
# The tags that scraped reviews and posts still hold, by name, so that "x <y and z> 3" loses nothing; and the
# colour codes of logs.
_TAG = re.compile(
    r"</?(?i:a|b|blockquote|br|code|div|em|font|h[1-6]|hr|i|img|li|ol|p|pre|span|strong|su[bp]|table|t[dhr]|u|ul)"
    r"(?: +[\w:-]+=[^<>\n]{0,2000})? */?>"
)
_QUOTE_IN_HEBREW = re.compile(r'"(?<=[א-ת]")(?=[א-ת])')
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


# The pieces of a text that may not keep their length when it is cleaned and normalised.
RESPELT = regex.compile(rf"{_ENTITY.pattern}|.[\p{{M}}\p{{NFKC_QC=M}}]++|[\p{{NFKC_QC=N}}İ{TATWEEL}{_INVISIBLE}]")


def without_markup(text: str) -> str:
    text = _TAG.sub(" ", text) if "<" in text else text
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text


def with_gershayim(text: str) -> str:
    """Put the proper mark in a Hebrew abbreviation that was typed with a quotation mark, which would cut it."""
    return _QUOTE_IN_HEBREW.sub("״", text) if not text.isascii() and '"' in text else text


def cleaned(text: str) -> str:
    """Decode a text's HTML entities, and remove its invisible marks and web addresses."""
    text = _ENTITY.sub(_decoded, text)
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    may_hold_address = "://" in text or "ww." in text.lower()
    return _WEB_ADDRESS.sub(" ", text) if may_hold_address else text


def _decoded(entity: re.Match[str]) -> str:
    """Decode an entity only if it is whole: `html.unescape` alone turns `this&nothing` into `this¬hing`."""
    name = entity[1]
    known = name.startswith("#") or f"{name};" in html.entities.html5
    return html.unescape(f"&{name};").replace("\n", " ") if known else f"&{name};"


def is_within_word(text: str, position: int) -> bool:
    """Say whether a position lies between two letters of a script that is written with spaces."""
    return position > 0 and all(_LETTER.match(text, at, concurrent=False) for at in (position - 1, position))
