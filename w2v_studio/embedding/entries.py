"""The entries of a word list: words, wildcards such as `install*`, phrases such as `"easy to use"`, and rules."""

import fnmatch
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from w2v_studio.embedding.query import Cut, word_for
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.text.rule import TokenRule

MOST_STARS = 3  # in one entry

_QUOTED = r'["“][^"“”\n]*["”]'
_BETWEEN_COMMAS = re.compile(rf"(?:{_QUOTED}|,(?=\d)|[^,，、;；\t\r\n])+")
_OPERATOR = re.compile(r"(?<![A-Za-z0-9_*'-])(?:AND|NOT|OR)(?![A-Za-z0-9_*'-])")
_BETWEEN_SPACES = re.compile(rf"{_QUOTED}|[^\s\"“”]+")


def is_quoted(entry: str) -> bool:
    return len(entry) > 2 and entry[0] == entry[-1] == '"'


def is_wildcard(entry: str) -> bool:
    return "*" in entry and not is_quoted(entry) and " " not in entry and bool(entry.strip("*"))


def is_rule(entry: str) -> bool:
    """Say whether an entry joins terms with AND or NOT. Only capitals make them operators."""
    return " " in entry and not {"AND", "NOT"}.isdisjoint(_BETWEEN_SPACES.findall(entry))


def is_pattern(entry: str) -> bool:
    """Say whether an entry is anything but a plain word."""
    return is_wildcard(entry) or is_quoted(entry) or is_rule(entry)


class Rule(NamedTuple):
    """It matches rows with every wanted term and no unwanted one. With none wanted, it keeps rows out of a list."""

    wanted: tuple[str, ...]
    unwanted: tuple[str, ...]

    @classmethod
    def of(cls, entry: str) -> Rule:
        """Parse a rule. Words with no operator between them are a phrase."""
        terms: dict[str, list[str]] = {"AND": [], "NOT": []}
        operator = "AND"
        for is_operator, group in groupby(_BETWEEN_SPACES.findall(entry), terms.__contains__):
            pieces = list(group)
            if is_operator:
                operator = pieces[-1]  # AND NOT is NOT
            else:
                terms[operator].append(pieces[0] if len(pieces) == 1 else '"' + " ".join(pieces).replace('"', "") + '"')
        return cls(tuple(terms["AND"]), tuple(terms["NOT"]))

    def __str__(self) -> str:
        return " NOT ".join([" AND ".join(self.wanted), *self.unwanted]).strip()


def wanted_terms(entries: Iterable[str]) -> list[str]:
    """List the words, wildcards and phrases that some entries ask for, without those that follow a NOT."""
    return [term for entry in entries for term in (Rule.of(entry).wanted if is_rule(entry) else [entry])]


def parse_entries(
    given: str | Iterable[str], vocabulary: Vocabulary, cut: Cut = TokenRule.tokens, report: Report = ignore_progress
) -> list[str]:
    """Spell typed entries as the vocabulary does. One that it lacks stays, for the text or a later model may have it.

    Where commas or lines separate the entries, one of several words is a phrase. Otherwise spaces separate them too.
    """
    parts = _BETWEEN_COMMAS.findall(given) if isinstance(given, str) else list(given)
    parts = [part.strip() for part in parts if part.strip()]
    entries = []
    for number, part in enumerate(parts):
        report(number, len(parts))
        has_signs = any(sign in part for sign in '"“*')
        if part in vocabulary:
            entries.append(part)
        elif _OPERATOR.search(_between_quotes(part)) and not _OPERATOR.fullmatch(part):  # alone, OR may be Oregon
            entries += _with_operators(part, vocabulary, cut)
        elif has_signs or (isinstance(given, str) and len(parts) == 1 and not word_for(part, vocabulary, cut)):
            if sum(map(part.count, '"“”')) % 2:
                raise QueryError(tr("A double quote is not closed."))
            entries += [_spelled(piece, vocabulary, cut) for piece in _BETWEEN_SPACES.findall(part)]
        else:
            entries.append(_spelled(part, vocabulary, cut))
    return list(dict.fromkeys(filter(None, entries)))


def _between_quotes(typed: str) -> str:
    return re.sub(_QUOTED, " _ ", typed)


def _with_operators(typed: str, vocabulary: Vocabulary, cut: Cut) -> Iterator[str]:
    """Yield the entries of a text with AND, NOT or OR. The last starts another entry."""
    if sum(map(typed.count, '"“”')) % 2:
        raise QueryError(tr("A double quote is not closed."))
    # Chinese is typed with no spaces around an operator.
    pieces = _BETWEEN_SPACES.findall(re.sub(rf"({_QUOTED})|{_OPERATOR.pattern}", lambda found: f" {found[0]} ", typed))
    if (
        pieces[-1] in ("AND", "NOT", "OR")
        or pieces[0] in ("AND", "OR")
        or re.search("[()（）]", _between_quotes(typed))
    ):
        raise QueryError(tr("Put words on both sides of AND, and no brackets, as in  battery AND charg* NOT phone"))
    for is_or, group in groupby(pieces, "OR".__eq__):
        if not is_or:
            sides = (
                tuple(filter(None, (_spelled(term, vocabulary, cut) for term in side)))
                for side in Rule.of(" ".join(group))
            )
            yield str(Rule(*sides))


def _spelled(entry: str, vocabulary: Vocabulary, cut: Cut) -> str:
    bare = " ".join(vocabulary.rule.normalise(entry.strip('"“”')).split())
    if bare.count("*") > MOST_STARS or (bare and not bare.strip("* ")):
        raise QueryError(tr("A wildcard is some letters and up to {most} stars, as in  install*", most=MOST_STARS))
    if entry[0] in '"“':
        return f'"{bare}"' if bare else ""
    if "*" in bare:
        return bare
    word = word_for(entry, vocabulary, cut)
    if " " in bare and (not word or len(cut(vocabulary.rule, entry)) < 2):  # stop words must not shrink it to one word
        return f'"{bare}"'
    return word or bare


class Wildcards:
    """Words in order, so that a wildcard need look only at those that start as it does."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted(set(words))

    def matching(self, wildcard: str) -> list[str]:
        prefix = wildcard.partition("*")[0]
        start, stop = bisect_left(self._words, prefix), bisect_left(self._words, prefix + "\U0010ffff")
        pattern = re.sub(r"[?\[]", r"[\g<0>]", wildcard)  # only the star is special
        return list(filter(re.compile(fnmatch.translate(pattern)).match, self._words[start:stop]))


def vocabulary_words(entries: Sequence[str], vocabulary: Vocabulary) -> Iterator[str]:
    """Yield the words with vectors that the entries stand for."""
    wildcards = None
    for entry in wanted_terms(entries):
        if entry in vocabulary:
            yield entry
        elif is_wildcard(entry):
            wildcards = wildcards or Wildcards(vocabulary.words)
            yield from wildcards.matching(entry)
        elif (joined := "_".join(entry.strip('"').split())) in vocabulary:
            yield joined
