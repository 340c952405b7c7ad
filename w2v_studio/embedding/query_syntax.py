"""The query language: `france`, `france - french + spanish`, and `french : france :: spanish : ?`."""

import re
from typing import NamedTuple

from w2v_studio.errors import QueryError

MAX_QUERY_LENGTH = 10_000

# Operators as Chinese input methods and word processors type them.
_OPERATORS = {"+": "+", "＋": "+", "-": "-", "－": "-", "−": "-", "–": "-", ":": ":", "：": ":", "?": "?", "？": "?"}
_MINUSES = "".join(re.escape(sign) for sign, meaning in _OPERATORS.items() if meaning == "-")
_BREAKS = "".join(re.escape(sign) for sign, meaning in _OPERATORS.items() if meaning != "-")
# A hyphen inside a word belongs to the word, so `e-mail` is never taken for a subtraction.
_BARE = rf'[^\s"“”{_BREAKS}{_MINUSES}][^\s"“”{_BREAKS}]*'
_TOKEN = re.compile(rf'"(?P<quoted>(?:[^"]|"")*)"|“(?P<curly>[^”]*)”|(?P<bare>{_BARE})|(?P<symbol>\S)')
_ANALOGY_HELP = "Write an analogy as  a : b :: c : ?"


class Term(NamedTuple):
    sign: int
    text: str  # one word, or several that were typed with no operator between them


def parse(query: str) -> list[Term]:
    if len(query) > MAX_QUERY_LENGTH:
        raise QueryError(f"The query has {len(query):,} characters; the limit is {MAX_QUERY_LENGTH:,}.")
    pattern, texts = _scan(query)
    if not pattern:
        raise QueryError("Type a word, or an expression such as  france - french + spanish")
    if ":" in pattern:
        if not re.fullmatch(r"w:w::w(:\??)?", pattern):
            raise QueryError(f"{_ANALOGY_HELP}  Put a word that holds a colon in double quotes.")
        first, second, third = texts
        return [Term(1, second), Term(-1, first), Term(1, third)]
    if "?" in pattern:
        raise QueryError(f"A question mark only ends an analogy. {_ANALOGY_HELP}")
    if not re.fullmatch(r"[+-]?w([+-]?w)*", pattern):
        raise QueryError("Each + or - needs a word after it. Put a word that holds one in double quotes.")
    signs = [-1 if sign == "-" else 1 for sign in pattern.split("w")[:-1]]
    return [Term(sign, text) for sign, text in zip(signs, texts, strict=True)]


def quote(word: str) -> str:
    """The word as a query: as it is where that parses, and otherwise in double quotes."""
    return word if re.fullmatch(_BARE, word) else '"' + word.replace('"', '""') + '"'


def replace_word(query: str, old: str, new: str) -> str:
    """The query with a misspelt word mended. If that is no whole term of it, the new word alone."""

    def mended(token: re.Match[str]) -> str:
        text = token["bare"] or token["quoted"] or token["curly"] or ""
        return quote(new) if text.lower() == old.lower() else token[0]

    result = _TOKEN.sub(mended, query)
    return quote(new) if result == query else result


def word_being_typed(query: str) -> tuple[int, str]:
    """Where the word at the end of an unfinished query starts, and its letters so far."""
    tokens = list(_TOKEN.finditer(query))
    if not tokens or not tokens[-1]["bare"] or tokens[-1].end() < len(query):
        return len(query), ""
    opened = len(tokens) > 1 and tokens[-2]["symbol"] in ('"', "“") and tokens[-2].end() == tokens[-1].start()
    return tokens[-1].start() - opened, tokens[-1]["bare"]


def _scan(query: str) -> tuple[str, list[str]]:
    """The query's operators with a `w` for each term, as in `w-w+w`, and the terms' texts."""
    pattern, texts, after_bare = "", list[str](), False
    for token in _TOKEN.finditer(query):
        if symbol := token["symbol"]:
            if symbol not in _OPERATORS:
                raise QueryError("A double quote is not closed.")
            pattern += _OPERATORS[symbol]
        elif token["bare"] and after_bare:
            texts[-1] += " " + token["bare"]
        else:
            pattern += "w"
            texts.append(token["bare"] or token["curly"] or (token["quoted"] or "").replace('""', '"'))
        after_bare = bool(token["bare"])
    return pattern, texts
