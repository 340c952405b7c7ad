"""A typed query resolved against a vocabulary, with help for the words that it lacks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from w2v_studio.embedding.embedding import Embedding
from w2v_studio.embedding.query_syntax import Term, parse, spelled
from w2v_studio.embedding.subwords import Subwords
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr, trn
from w2v_studio.text.languages import with_turkish_i
from w2v_studio.text.rule import TokenRule
from w2v_studio.text.unspaced import needs_segmenter

Cut = Callable[[TokenRule, str], list[str]]
_MOST_NAMED, _MOST_RESPELT = 12, 3


class UnknownWordError(QueryError):
    def __init__(self, reason: str, typed: str, suggestions: list[str]) -> None:
        super().__init__(_with_spellings(reason, suggestions))
        self.reason = reason
        self.typed = typed
        self.suggestions = suggestions


@dataclass(frozen=True)
class Query:
    """A weighted sum of words."""

    rows: list[int]
    weights: list[float]
    text: str  # as it was understood
    guessed: tuple[Term, ...] = ()  # its other words, which have no row and take their vectors from subwords
    passed_over: tuple[str, ...] = ()  # the words of a sentence that have no vector at all
    near_spellings: tuple[str, ...] = ()  # of those

    @property
    def own_rows(self) -> list[int]:
        return list(dict.fromkeys(self.rows))

    @property
    def all_weights(self) -> list[float]:
        """The weights of its rows, and then of its guessed words."""
        return [*self.weights, *(term.weight for term in self.guessed)]

    @property
    def is_analogy(self) -> bool:
        """Whether it adds two words of the vocabulary and subtracts a third."""
        signs = np.sign(sorted(self.all_weights)).tolist()
        return len(self.own_rows) == 3 and signs == [-1, 1, 1]

    @property
    def subtracts(self) -> bool:
        return min(self.all_weights) < 0 < max(self.all_weights)

    @property
    def caveat(self) -> str:
        """What became of the words that the vocabulary lacks."""
        guessed = ", ".join(list(dict.fromkeys(term.text for term in self.guessed))[:_MOST_NAMED])
        notes = [tr("Not in the vocabulary, so guessed from the spelling: {items}.", items=guessed)] if guessed else []
        note = " ".join([*notes, describe_passed_over(self.passed_over)]).strip()
        return _with_spellings(note, self.near_spellings)


def _with_spellings(reason: str, spellings: Sequence[str]) -> str:
    return tr("{reason} Near spellings: {items}.", reason=reason, items=", ".join(spellings)) if spellings else reason


def describe_passed_over(words: Sequence[str]) -> str:
    items = ", ".join(words[:_MOST_NAMED])
    return tr("Passed over, since the model lacks them: {items}.", items=items) if words else ""


def resolve(query: str, vocabulary: Vocabulary, cut: Cut = TokenRule.tokens, subwords: Subwords | None = None) -> Query:
    """Look up a query's words. With `subwords`, those that the vocabulary lacks are guessed."""
    whole = query.strip()
    terms = [Term(1, whole)] if whole in vocabulary and not whole.startswith('"') else parse(query)
    words: list[Term] = []
    passed_over: list[str] = []
    for weight, text in terms:
        tokens = _tokens_of(text, vocabulary, cut)
        lacking = [word for word in tokens if word not in vocabulary and not _can_guess(word, subwords)]
        # A sentence keeps its sense without a word or two. A name or a phrase of two words does not.
        if 2 * len(lacking) >= len(tokens):
            raise _unknown(lacking[0], text if len(tokens) == 1 else lacking[0], vocabulary)
        words += [Term(weight, word) for word in tokens if word not in lacking]
        passed_over += lacking
    totals = dict.fromkeys((term.text for term in words), 0.0)
    for weight, word in words:
        totals[word] += weight
    if max(map(abs, totals.values())) < 1e-9:
        raise QueryError(tr("The words of this query cancel out."))
    known = [term for term in words if term.text in vocabulary]
    return Query(
        [vocabulary.rows[term.text] for term in known],
        [term.weight for term in known],
        spelled(words),
        tuple(term for term in words if term.text not in vocabulary),
        tuple(dict.fromkeys(passed_over)),
        tuple(near for word in passed_over[:_MOST_RESPELT] for near in _near_spellings(word, vocabulary)[:1]),
    )


def resolve_in(embedding: Embedding, query: str, cut: Cut = TokenRule.tokens) -> Query:
    return resolve(query, embedding.vocabulary, cut, embedding.subwords)


def _can_guess(word: str, subwords: Subwords | None) -> bool:
    return subwords is not None and subwords.guess(word) is not None


def completions(prefix: str, vocabulary: Vocabulary, limit: int = 8) -> list[str]:
    """List the commonest words that start with what was typed."""
    starts = (prefix, vocabulary.rule.normalise(prefix), prefix.capitalize())
    found = []
    for word in vocabulary.words:
        if word.startswith(starts):
            found.append(word)
            if len(found) == limit:
                break
    return found


def words_of(text: str, vocabulary: Vocabulary, cut: Cut = TokenRule.tokens) -> list[str]:
    """Turn a text into vocabulary words, or refuse it if it holds any other."""
    words = _tokens_of(text, vocabulary, cut)
    for word in words:
        if word not in vocabulary:
            raise _unknown(word, text if len(words) == 1 else word, vocabulary)
    return words


def _tokens_of(text: str, vocabulary: Vocabulary, cut: Cut) -> list[str]:
    """Spell a text as the vocabulary would: itself, one phrase, or the words that the model's rule cuts it into."""
    if text in vocabulary:
        return [text]
    tokens = cut(vocabulary.rule, text)
    if whole := _as_one_word(text, tokens, vocabulary):
        return [whole]
    if not tokens:
        raise QueryError(
            tr("“{text}” holds no word that this model kept: only punctuation, stop words or the like.", text=text)
        )
    return [_as_one_word(token, [token], vocabulary) or token for token in tokens]


def word_for(text: str, vocabulary: Vocabulary, cut: Cut = TokenRule.tokens) -> str | None:
    """Return the one vocabulary word that a typed entry stands for, if there is one."""
    return text if text in vocabulary else _as_one_word(text, cut(vocabulary.rule, text), vocabulary)


def words_for(
    entries: Sequence[str], vocabulary: Vocabulary, cut: Cut = TokenRule.tokens, report: Report = ignore_progress
) -> Iterator[str]:
    """Yield the entries of a list as the vocabulary spells them.

    One that it lacks stays, for a later model may have it.
    """
    for number, entry in enumerate(entries):
        report(number, len(entries))
        whole = word_for(entry, vocabulary, cut)
        for part in [whole] if whole else entry.split():
            yield word_for(part, vocabulary, cut) or vocabulary.rule.normalise(part)


def _as_one_word(text: str, tokens: list[str], vocabulary: Vocabulary) -> str | None:
    normalise = vocabulary.rule.normalise
    for whole in (normalise(text), "_".join(tokens), "".join(tokens), normalise(with_turkish_i(text, "tr"))):
        if whole in vocabulary and (" " not in text or "_" in whole):
            return whole
    if vocabulary.rule.keep_case and not vocabulary.rare.count(text):
        return vocabulary.in_any_case(text) or vocabulary.in_any_case("_".join(tokens))
    return None


def _unknown(word: str, typed: str, vocabulary: Vocabulary) -> UnknownWordError:
    count = vocabulary.rare.count(word)
    seen = trn("“{word}” was seen once", "“{word}” was seen {count:,} times", count, word=word)
    if count >= vocabulary.min_count:
        reason = tr("{seen}, but is not among the {count:,} words that were kept.", seen=seen, count=len(vocabulary))
    elif count:
        reason = tr("{seen}, below the minimum count of {min_count:,}.", seen=seen, min_count=vocabulary.min_count)
    else:
        reason = tr("“{word}” is not in the vocabulary.", word=word)
    if "-" in word and all(part in vocabulary for part in word.split("-")):
        reason += tr(" To subtract, put spaces around the minus.")
    return UnknownWordError(reason, typed, _near_spellings(word, vocabulary))


def _near_spellings(word: str, vocabulary: Vocabulary) -> list[str]:
    from rapidfuzz import distance, process  # slow to import, and needed only here

    if needs_segmenter(word):  # any two single characters are one edit apart, so only those that share one count
        sharing = [each for each in vocabulary.words if not set(word).isdisjoint(each)]
        return sorted(sharing, key=lambda each: (word not in each, distance.OSA.distance(word, each)))[:5]
    # Ties keep the vocabulary's order, so the commoner word comes first.
    near = process.extract(
        word.lower(),
        vocabulary.words,
        scorer=distance.OSA.distance,
        processor=str.lower if vocabulary.rule.keep_case else None,
        score_cutoff=1 if len(word) < 5 else 2,
        limit=5,
    )
    return [match[0] for match in near]
