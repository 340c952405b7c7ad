"""What counts as a word, an emoji, a web address or noise."""

import html
import html.entities

import regex

# ASCII that no token, web address or entity ever holds. The reader cuts text at these before the rule runs,
# which leaves far fewer distinct pieces for the rule to look at.
BREAKS = '"()*<>[\\]^`{|}'

_LETTER = r"[a-zA-Z0-9\p{L}\p{M}\p{Nd}]"
_ABBREVIATION = rf"\p{{L}}(?:\.\p{{L}})++(?!{_LETTER})\.?"  # U.S.
_JOINER = r"['’ʼ_\-‐‑\u200c\u200d]|(?<=\d)[.,．](?=\d)"  # didn't, COVID-19, 1,250
_WORD = rf"(?=[^\p{{M}}]){_LETTER}++(?:(?:{_JOINER}){_LETTER}++)*+"
_PICTURE = r"\p{Extended_Pictographic}[\p{Emoji_Modifier}\U000E0020-\U000E007F]*+"
_EMOJI = rf"\p{{Regional_Indicator}}{{2}}|(?![©®™‼⁉ℹⓂ〰〽↔-↪▪-◾]){_PICTURE}(?:\u200d{_PICTURE})*+"

# A line break counts as a token, so that one pass over many lines keeps them apart.
TOKEN = regex.compile(rf"\n|{_ABBREVIATION}|{_WORD}|{_EMOJI}")

WEB_ADDRESS = regex.compile(
    rf"(?i)(?:https?://|ftp://|(?<![a-z0-9])www\.)[^\s\x00-\x1f{regex.escape(BREAKS)}\u2e80-\u9fff\uff00-\uffef]*+"
)
# Soft hyphens, direction marks, joiners and emoji styles: they change how a word looks, not which it is.
INVISIBLE = regex.compile(r"[\u00ad\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]")
_ENTITY = regex.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});")


def decode_entities(text: str) -> str:
    """Only whole entities: `html.unescape` alone turns `this&nothing` into `this¬hing`."""

    def decoded(entity: regex.Match[str]) -> str:
        name = entity[1]
        known = name.startswith("#") or f"{name};" in html.entities.html5
        return html.unescape(f"&{name};").replace("\n", " ") if known else f"&{name};"

    return _ENTITY.sub(decoded, text)
