"""The rows that hold any entry of a word list. Counts, shares, concordances and exports all start from these."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import passes_filter
from w2v_studio.corpus.occurrences import Occurrences
from w2v_studio.corpus.options import Where
from w2v_studio.corpus.passages import NO_PASSAGES, Passages, find_passages
from w2v_studio.corpus.records import RecordNumbers, RowCount
from w2v_studio.embedding.entries import Rule, Wildcards, is_quoted, is_rule, is_wildcard
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.text.unspaced import needs_segmenter

MAX_SEARCH_LENGTH = 200
MOST_FOUND = 100_000  # a search for any string stops here


class Sought(NamedTuple):
    """How each entry of a list is to be found."""

    ids: dict[str, list[int]]  # as these tokens
    phrases: dict[str, str]  # or as this phrase, in the text as it was written


class SomeRows(Protocol):
    """Rows that were found in any way, which can be counted by a label."""

    @property
    def corpus(self) -> Corpus: ...

    @property
    def where(self) -> Where: ...

    @property
    def records(self) -> RecordNumbers: ...

    @property
    def count(self) -> RowCount: ...


@dataclass(frozen=True, eq=False)
class Matches:
    tokens: Occurrences
    where: Where = ()
    passages: Passages = field(default_factory=lambda: NO_PASSAGES)
    strings: Sequence[str] = ()  # that the passages are of
    is_whole: bool = True
    allowed: NDArray[np.bool_] | None = None  # the records that AND and NOT leave

    @classmethod
    def of(cls, corpus: Corpus, entries: Sequence[str], where: Where = (), report: Report = ignore_progress) -> Matches:
        """Find words, wildcards such as `install*`, phrases and rules, in the rows that pass a filter."""
        rules = [Rule.of(entry) for entry in entries if is_rule(entry)]
        plain = [entry for entry in entries if not is_rule(entry)]
        if not rules:
            return cls._of_terms(corpus, plain, where, report)

        def holding(terms: Sequence[str]) -> NDArray[np.bool_]:
            return cls._of_terms(corpus, terms, (), report).per_record > 0

        allowed = holding(plain)
        for rule in rules:
            if rule.wanted:
                allowed |= np.all([*(holding([term]) for term in rule.wanted), ~holding(rule.unwanted)], axis=0)
        allowed &= ~holding([term for rule in rules if not rule.wanted for term in rule.unwanted])
        terms = list(dict.fromkeys([*plain, *(term for rule in rules for term in rule.wanted)]))
        return replace(cls._of_terms(corpus, terms, where, report), allowed=allowed)

    @classmethod
    def _of_terms(cls, corpus: Corpus, terms: Sequence[str], where: Where, report: Report) -> Matches:
        sought = look_up(corpus, terms)
        tokens = Occurrences.of_ids(corpus, sorted({number for ids in sought.ids.values() for number in ids}), report)
        phrases = list(dict.fromkeys(sought.phrases.values()))
        return cls(tokens, where, find_passages(corpus.records, phrases, True, report), phrases)

    @classmethod
    def of_string(cls, corpus: Corpus, string: str, report: Report = ignore_progress) -> Matches:
        """Find any string, also within a word."""
        if not 0 < len(string.strip()) <= MAX_SEARCH_LENGTH:
            raise QueryError(tr("Search for 1 to {most} characters.", most=MAX_SEARCH_LENGTH))
        found = find_passages(corpus.records, [string], False, report, MOST_FOUND)
        return cls(Occurrences.of_ids(corpus, []), (), found[:MOST_FOUND], [string], len(found) <= MOST_FOUND)

    @property
    def corpus(self) -> Corpus:
        return self.tokens.corpus

    @cached_property
    def per_record(self) -> NDArray[np.intp]:
        """How many matches each record has. A repeat has those of its document."""
        records = self.corpus.records
        per_document = np.bincount(
            self.tokens.documents, minlength=self.corpus.document_count + 1
        )  # the last is for -1
        counts = per_document[records.documents]
        np.add.at(counts, self._own_passages[:, 2], 1)
        counts[~records_where(self.corpus, self.where)] = 0
        if self.allowed is not None:
            counts[~self.allowed] = 0
        return counts

    @cached_property
    def records(self) -> RecordNumbers:
        return np.flatnonzero(self.per_record)

    @cached_property
    def count(self) -> RowCount:
        return self.corpus.records.count(self.records)

    def in_record(self, record: int) -> tuple[NDArray[np.intp], Passages]:
        """Return the positions of a record's matching tokens, and its matching passages."""
        document = self.corpus.records.documents[record]
        first, last = np.searchsorted(self.tokens.documents, [document, document + 1])
        return self.tokens.positions[first:last], _in_record(self._own_passages, record)

    def words_by_row(self) -> Iterator[tuple[int, list[str]]]:
        """Yield the first matching record of each row, with what matched in all of that row's cells."""
        corpus = self.corpus
        spelled = {number: corpus.word(number) for number in np.unique(corpus.ids[self.tokens.positions]).tolist()}
        for _, cells in groupby(self.records.tolist(), corpus.records.row_numbers.__getitem__):
            records, words = list(cells), []
            for record in records:
                positions, passages = self.in_record(record)[0], _in_record(self.passages, record)
                words += [spelled[number] for number in corpus.ids[positions].tolist()]
                words += [f'"{self.strings[at]}"' for at in passages[:, 3] if self.strings[at] not in words]
            yield records[0], list(dict.fromkeys(words))

    @cached_property
    def _own_passages(self) -> Passages:
        """The passages that hold no matching word. `battery` and `"battery life"` in one place are one match."""
        if not (len(self.passages) and len(self.tokens.positions)):
            return self.passages
        words = [[*phrase.split(), "_".join(phrase.split())] for phrase in self.strings]
        ids = self.corpus.ids_by_word({word for own in words for word in own})
        holding = self.documents_holding([[ids[word] for word in own if word in ids] for own in words])
        return self.passages[holding[self.passages[:, 3], self.corpus.records.documents[self.passages[:, 2]]] == 0]

    def documents_holding(self, groups: Sequence[Sequence[int]]) -> Any:
        """Make a sparse matrix of some groups of ids by the documents, of how often a matching token is of each group.

        Its last column is for the document -1, and is empty.
        """
        from scipy import sparse  # slow to import

        corpus, found = self.corpus, self.tokens
        ids, ends = [number for group in groups for number in group], np.cumsum([0, *map(len, groups)])
        members = sparse.csr_array((np.ones(len(ids)), ids, ends), shape=(len(groups), len(corpus.counts)))
        places = np.ones(len(found.positions)), (corpus.ids[found.positions], found.documents)
        holding = members @ sparse.csr_array(places, shape=(len(corpus.counts), corpus.document_count + 1))
        holding.sum_duplicates()  # which sorts it, for looking up
        return holding


def _in_record(passages: Passages, record: int) -> Passages:
    records = passages[:, 2]
    return passages[bisect_left(records, record) : bisect_right(records, record)]


def look_up(corpus: Corpus, entries: Sequence[str]) -> Sought:
    """Decide how to find each entry that is no rule.

    A word is also found within a joined phrase: `battery` in `battery_life`. Chinese is also found as it was written,
    since 送货 may have been cut as part of 送货员. A single character is not, being part of too many other words.
    """
    ids_by_word = defaultdict(list, {word: [number] for word, number in corpus.ids_by_word(entries).items()})
    for number in corpus.phrase_ids:
        for word in corpus.word(number).split("_"):
            ids_by_word[word].append(number)

    sought, wildcards = Sought({}, {}), None
    for entry in entries:
        if entry in ids_by_word:
            sought.ids[entry] = ids_by_word[entry]
            if len(entry) > 1 and needs_segmenter(entry) and "_" not in entry:
                sought.phrases[entry] = entry
        elif is_wildcard(entry):
            if wildcards is None:
                spellings = corpus.words(0, len(corpus.counts))
                wildcards = Wildcards([*spellings, *ids_by_word])
                numbers = {word: [number] for number, word in enumerate(spellings)}
            words = wildcards.matching(entry)
            sought.ids[entry] = [n for word in words for n in (*numbers.get(word, ()), *ids_by_word.get(word, ()))]
        elif is_quoted(entry) or needs_segmenter(entry) or "_" in entry or corpus.rule.tokens(entry) != [entry]:
            phrase = " ".join(entry.strip('"').replace("_", " ").split())
            if phrase.strip("* ") and len(phrase) <= MAX_SEARCH_LENGTH:
                sought.phrases[entry] = phrase
    return sought


def records_where(corpus: Corpus, where: Where) -> NDArray[np.bool_]:
    """Say for each record whether its labels pass a filter."""
    passes = np.ones(len(corpus.records), np.bool_)
    for name, values in where:
        passes &= passes_filter(name, values, corpus.labels, corpus.records.sources)
    return passes
