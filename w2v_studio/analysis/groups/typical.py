"""The themes, words and phrases that set one group of rows apart from the rest.

They are ranked by their log-odds with an informative prior (Monroe, Colaresi and Quinn, 2008).
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.documents.counts import some_rows
from w2v_studio.analysis.documents.hits import RankedRows
from w2v_studio.analysis.documents.weights import word_weights
from w2v_studio.analysis.groups.cells import Values
from w2v_studio.analysis.intervals import least_clear_z
from w2v_studio.analysis.listing import Listing, Percent
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import describe_filter, passes_filter
from w2v_studio.corpus.matches import Matches, records_where
from w2v_studio.corpus.occurrences import Occurrences
from w2v_studio.corpus.options import Where
from w2v_studio.corpus.records import COUNTED
from w2v_studio.corpus.spill import chunks
from w2v_studio.embedding.knowledge import MOST_WORDS
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.text.empty_words import EXCESSES, NEGATIONS, empty_words
from w2v_studio.text.unspaced import needs_segmenter

Kind = Literal["theme", "word", "phrase"]

_PRIOR_SHARE = 0.1  # the prior is the whole text's counts, times this
_FEWEST_TEXTS = 3  # in the group: a rarer word may be one person's name
_LEAST_Z = 1.0
_JUDGED_TOKENS = 4_000_000  # of each side; the rows that are reported are counted in all the text


@dataclass(frozen=True)
class Trait:
    """Something that a group says more than the rest do."""

    kind: Kind
    name: str
    count: int  # of the group's rows that have it
    share: float  # of the group's rows
    share_elsewhere: float
    z: float  # the log-odds, in standard errors
    is_clear: bool  # it is unlikely to be chance, however many were tested
    find_rows: Callable[[], RankedRows] = field(repr=False, compare=False)


@dataclass(frozen=True, eq=False)
class Typical:
    group: str
    rows: int
    rows_elsewhere: int
    themes: list[Trait]
    words: list[Trait]
    phrases: list[Trait]

    @property
    def has_clear_traits(self) -> bool:
        return any(trait.is_clear for trait in (*self.themes, *self.words, *self.phrases))

    def describe(self) -> str:
        compared = tr(
            "{rows:,} rows with {group}, against the other {others:,}.",
            rows=self.rows,
            group=self.group,
            others=self.rows_elsewhere,
        )
        said = [compared]
        if not self.has_clear_traits:
            said.append(tr("Nothing sets them apart by more than chance would."))
        if any(needs_segmenter(trait.name) for trait in self.words):  # a word list would count those too
            said.append(tr("A word is not counted within a longer one."))
        return " ".join(said)

    def listing(self) -> Listing:
        kinds = {"theme": tr("theme"), "word": tr("word"), "phrase": tr("phrase")}
        rows = [
            [
                kinds[trait.kind],
                trait.name,
                trait.count,
                Percent(trait.share),
                Percent(trait.share_elsewhere),
                round(trait.z, 1),
                "" if trait.is_clear else tr("may be chance"),
            ]
            for trait in (*self.themes, *self.words, *self.phrases)
        ]
        return Listing([tr("kind"), tr("name"), tr("count"), tr("share"), tr("share elsewhere"), "z", tr("note")], rows)


def log_odds(own: Values, others: Values, own_total: float, other_total: float) -> Values:
    """Return each item's z-score: how much higher its odds are in the group than elsewhere, in standard errors."""
    prior, prior_total = _PRIOR_SHARE * (own + others), _PRIOR_SHARE * (own_total + other_total)
    with np.errstate(divide="ignore", invalid="ignore"):
        inside, outside = (
            np.log((counts + prior) / (total + prior_total - counts - prior))
            for counts, total in ((own, own_total), (others, other_total))
        )
        return np.nan_to_num((inside - outside) / np.sqrt(1 / (own + prior) + 1 / (others + prior)), posinf=0, neginf=0)


def find_typical(
    corpus: Corpus,
    group: Where,
    themed: ThemedText | None = None,
    where: Where = (),
    count: int = 30,
    report: Report = ignore_progress,
) -> Typical:
    """Compare the rows that pass the `group` filter with those that have other values of its labels."""
    sides = _Sides.of(corpus, group, where)
    words, phrases = _typical_terms(sides, count, report)
    themes = _typical_themes(sides, themed) if themed else []
    name = ", ".join(f"{label} = {' / '.join(values)}" for label, values in group)
    return Typical(name, *sides.sizes, themes, words, phrases)


class _Sides(NamedTuple):
    corpus: Corpus
    inside: NDArray[np.bool_]  # for each record
    outside: NDArray[np.bool_]
    sizes: tuple[int, int]  # in rows
    where: Where

    @classmethod
    def of(cls, corpus: Corpus, group: Where, where: Where) -> _Sides:
        if not group:
            raise QueryError(tr("Name the group by a label and its value."))
        counted = (corpus.records.states == COUNTED) & records_where(corpus, where)
        inside = counted & records_where(corpus, group)
        # A row with no rating is not known to be a happy customer's. An empty tick box does mean "no".
        no_value = np.any([passes_filter(name, [""], corpus.labels, corpus.records.sources) for name, _ in group], 0)
        outside = counted & ~inside
        if (outside & ~no_value).any():
            outside &= ~no_value
        own, others = (_count_rows(corpus, side) for side in (inside, outside))
        if not own:
            raise QueryError(tr("No row has {group}.", group=describe_filter(group)))
        if not others:
            raise QueryError(tr("Every row has {group}, so there are none to compare.", group=describe_filter(group)))
        return cls(corpus, inside, outside, (own, others), where)

    def trait(
        self, kind: Kind, name: str, has_it: NDArray[np.bool_], z: float, bar: float, rows: Callable[[], RankedRows]
    ) -> Trait:
        own, others = (_count_rows(self.corpus, side & has_it) for side in (self.inside, self.outside))
        return Trait(kind, name, own, own / self.sizes[0], others / self.sizes[1], float(z), bool(z >= bar), rows)


def _count_rows(corpus: Corpus, is_counted: NDArray[np.bool_]) -> int:
    return int(np.count_nonzero(np.diff(corpus.records.row_numbers[is_counted], prepend=-1)))


def _typical_themes(sides: _Sides, themed: ThemedText) -> list[Trait]:
    def has(number: int) -> NDArray[np.bool_]:
        return (themed.main[themed.entries] == number) & (themed.entries >= 0)

    def rows(number: int) -> RankedRows:
        return themed.rows(number, sides.where).only(sides.inside & has(number))

    own, others = (
        np.array([_count_rows(sides.corpus, side & has(theme.number)) for theme in themed.themes], np.float64)
        for side in (sides.inside, sides.outside)
    )
    scores, found = log_odds(own, others, *sides.sizes), []
    for at in np.argsort(-scores, kind="stable"):
        if scores[at] > 0:
            number, name = themed.themes[at].number, themed.themes[at].name
            found.append(
                sides.trait("theme", name, has(number), scores[at], least_clear_z(scores), partial(rows, number))
            )
    return found


class _Terms:
    """Numbers the words and the pairs of words that are worth listing. A pair's number comes after every word's."""

    def __init__(self, corpus: Corpus) -> None:
        self.words = words = corpus.words(0, min(len(corpus.counts), MOST_WORDS))
        weights = word_weights(words, np.zeros(len(words)), empty_words(words, corpus.rule.stop_words))
        leads = np.array([word.lower() in NEGATIONS or word.lower() in EXCESSES for word in words])
        # The last entry of each is for the end of a document, and for all the words that are too rare.
        self._starts, self._says_something = (np.append(marks, False) for marks in ((weights > 0) | leads, weights > 0))

    def in_tokens(self, ids: NDArray[np.int32]) -> list[tuple[NDArray[np.intp], NDArray[np.int64]]]:
        """Return the places and numbers of the words among these ids, and then of the pairs."""
        size = len(self.words)
        known = np.where((ids < 0) | (ids >= size), size, ids).astype(np.int64)
        words = np.flatnonzero(self._says_something[known])
        pairs = np.flatnonzero(self._starts[known[:-1]] & self._says_something[known[1:]] & (known[:-1] != known[1:]))
        return [(words, known[words]), (pairs, (known[pairs] + 1) * size + known[pairs + 1])]

    def name(self, term: int) -> str:
        first, last = divmod(term, len(self.words))
        parts = [*([self.words[first - 1]] if first else []), self.words[last]]
        return ("" if all(map(needs_segmenter, parts)) else " ").join(parts).replace("_", " ")

    def positions(self, corpus: Corpus, terms: list[int], report: Report) -> list[NDArray[np.intp]]:
        """Find the tokens of each of these terms, in one pass over the text."""
        pairs = [divmod(term, len(self.words)) for term in terms]
        lasts = Occurrences.of_ids(corpus, sorted({last for _, last in pairs}), report).positions
        ids, found = corpus.ids[lasts], []
        for first, last in pairs:
            own = lasts[ids == last]
            if first:
                own = own[corpus.ids[own - 1] == first - 1]
                own = np.sort(np.concatenate([own - 1, own]))
            found.append(own)
        return found


def _typical_terms(sides: _Sides, count: int, report: Report) -> list[list[Trait]]:
    """Return the typical words, and then the phrases. A text counts once, however often it repeats or says one."""
    corpus, terms = sides.corpus, _Terms(sides.corpus)
    own, others = (_terms_by_text(corpus, terms, side, report) for side in (sides.inside, sides.outside))

    def rows(positions: NDArray[np.intp]) -> RankedRows:
        return RankedRows.of_matches(Matches(Occurrences(corpus, positions), sides.where)).only(sides.inside)

    kinds: tuple[Kind, ...] = ("word", "phrase")
    found = []
    for kind, own_terms, other_terms in zip(kinds, own, others, strict=True):
        numbers, places = np.unique(np.concatenate([own_terms, other_terms]), return_inverse=True)
        own_counts, other_counts = (
            np.bincount(part, minlength=len(numbers)).astype(np.float64) for part in np.split(places, [len(own_terms)])
        )
        scores = log_odds(own_counts, other_counts, len(own_terms), len(other_terms))
        bar = least_clear_z(scores[own_counts + other_counts >= 2 * _FEWEST_TEXTS])
        candidates = np.flatnonzero((own_counts >= _FEWEST_TEXTS) & (scores > _LEAST_Z))
        best = candidates[np.argsort(-scores[candidates], kind="stable")[:count]]
        traits = []
        for at, positions in zip(best, terms.positions(corpus, numbers[best].tolist(), report), strict=True):
            report(0, 0)
            has_it = Matches(Occurrences(corpus, positions)).per_record > 0
            name = terms.name(int(numbers[at]))
            traits.append(sides.trait(kind, name, has_it, scores[at], bar, partial(rows, positions)))
        found.append(traits)
    return found


def _terms_by_text(corpus: Corpus, terms: _Terms, side: NDArray[np.bool_], report: Report) -> list[NDArray[np.int64]]:
    """List the words of one side, and then its phrases, each once for every distinct text that holds it."""
    records = corpus.records
    with_words = np.flatnonzero(side & (records.documents >= 0))
    documents = np.sort(records.documents[with_words[np.unique(records.digests[with_words], return_index=True)[1]]])
    lengths = np.diff(corpus.boundaries)
    most = max(len(documents) * _JUDGED_TOKENS // max(int(lengths[documents].sum()), 1), 1)
    is_judged = np.zeros(corpus.document_count, np.bool_)
    is_judged[documents[some_rows(len(documents), most)]] = True

    is_own_token, parts = np.repeat(is_judged, lengths), []
    for part in chunks(len(corpus.ids)):
        report(part.start, len(corpus.ids))
        parts.append(corpus.ids[part][is_own_token[part]])
    ids = np.concatenate(parts)
    owners, span = np.cumsum(ids < 0), (len(terms.words) + 1) ** 2
    listed = []
    for places, numbers in terms.in_tokens(ids):
        keys = np.sort(owners[places] * span + numbers)
        listed.append(keys[np.diff(keys, prepend=-1) != 0] % span)
    return listed
