"""A typed query resolved against a vocabulary, with help for the words that it lacks."""

from collections.abc import Callable
from dataclasses import dataclass

from w2v_studio.embedding.query_syntax import Term, parse, quote
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.errors import QueryError
from w2v_studio.text.rule import TokenRule

Cut = Callable[[TokenRule, str], list[str]]


class UnknownWordError(QueryError):
    def __init__(self, reason: str, typed: str, suggestions: list[str]) -> None:
        super().__init__(f"{reason} Near spellings: {', '.join(suggestions)}." if suggestions else reason)
        self.reason = reason
        self.typed = typed
        self.suggestions = suggestions


@dataclass(frozen=True)
class Query:
    """A signed sum of words."""

    rows: list[int]
    signs: list[int]
    text: str  # as it was understood


def resolve(query: str, vocabulary: Vocabulary, cut: Cut = TokenRule.tokens) -> Query:
    whole = query.strip()
    terms = [Term(1, whole)] if whole in vocabulary and not whole.startswith('"') else parse(query)
    words = [Term(term.sign, word) for term in terms for word in _words_of(term.text, vocabulary, cut)]
    if not any(sum(sign for sign, other in words if other == word) for word in {term.text for term in words}):
        raise QueryError("The words of this query cancel out.")
    text = " ".join(f"{'+' if sign > 0 else '-'} {quote(word)}" for sign, word in words).removeprefix("+ ")
    return Query([vocabulary.rows[term.text] for term in words], [term.sign for term in words], text)


def completions(prefix: str, vocabulary: Vocabulary, limit: int = 8) -> list[str]:
    """The commonest words that start with what was typed."""
    starts = (prefix, vocabulary.rule.normalise(prefix))
    found = []
    for word in vocabulary.words:
        if word.startswith(starts):
            found.append(word)
            if len(found) == limit:
                break
    return found


def _words_of(text: str, vocabulary: Vocabulary, cut: Cut) -> list[str]:
    """The text as vocabulary words: itself, one phrase, or the words that the model's rule cuts it into."""
    if text in vocabulary:
        return [text]
    tokens = cut(vocabulary.rule, text)
    for whole in (vocabulary.rule.normalise(text), "_".join(tokens), "".join(tokens)):
        if whole in vocabulary and (" " not in text or "_" in whole):
            return [whole]
    if not tokens:
        raise QueryError(f"“{text}” holds no word that this model kept: only punctuation, stop words or the like.")
    for token in tokens:
        if token not in vocabulary:
            raise _unknown(token, text if len(tokens) == 1 else token, vocabulary)
    return tokens


def _unknown(word: str, typed: str, vocabulary: Vocabulary) -> UnknownWordError:
    from rapidfuzz import distance, process  # slow to import, and needed only here

    count = vocabulary.rare.count(word)
    seen = f"“{word}” was seen {'once' if count == 1 else f'{count:,} times'}"
    if count >= vocabulary.min_count:
        reason = f"{seen}, but is not among the {len(vocabulary):,} words that were kept."
    elif count:
        reason = f"{seen}, below the minimum count of {vocabulary.min_count:,}."
    else:
        reason = f"“{word}” is not in the vocabulary."
    if "-" in word and all(part in vocabulary for part in word.split("-")):
        reason += " To subtract, put spaces around the minus."
    # Ties keep the vocabulary's order, so the commoner word comes first.
    near = process.extract(
        word.lower(),
        vocabulary.words,
        scorer=distance.OSA.distance,
        processor=str.lower if vocabulary.rule.keep_case else None,
        score_cutoff=1 if len(word) < 5 else 2,
        limit=5,
    )
    return UnknownWordError(reason, typed, [match[0] for match in near])
