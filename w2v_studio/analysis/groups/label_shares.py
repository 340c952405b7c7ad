"""Words by the labels of their documents. Vectors find a topic; the labels say who spoke of it, and how."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.groups.grouping import group_codes
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import as_number, label_named, value_test
from w2v_studio.corpus.matches import Matches, SomeRows, Sought, look_up, records_where
from w2v_studio.corpus.records import COUNTED, RecordNumbers
from w2v_studio.embedding.entries import Rule, is_rule
from w2v_studio.runtime.progress import Report


class _ShareFields(NamedTuple):
    value: str  # or a range, as a filter takes it
    documents: int  # the rows with this value that hold the words
    share: float  # of all the rows that hold the words
    rate: float  # of all the rows with this value


class Share(_ShareFields):
    """The matching rows that have one value of a label. It unpacks into its four fields."""

    distinct: int  # texts among those rows


def shares_by_label(matches: SomeRows, name: str) -> list[Share]:
    """Count the matching rows by each value of a label. Both they and the totals are under the matches' filter."""
    corpus = matches.corpus
    names, codes = group_codes(corpus, name)
    counted = np.flatnonzero((corpus.records.states == COUNTED) & records_where(corpus, matches.where))
    every_row, _ = corpus.records.by_row(counted, codes)
    matching, digests = corpus.records.by_row(matches.records, codes)
    _, distinct = np.unique(digests + codes[matching].astype(np.uint64), return_index=True)
    totals, holding, texts = (
        np.bincount(codes[records], minlength=len(names)).tolist()
        for records in (every_row, matching, matching[distinct])
    )
    shares, all_holding = [], matches.count.rows
    for at, group in enumerate(names):
        if totals[at]:
            shares.append(Share(group, holding[at], holding[at] / max(all_holding, 1), holding[at] / totals[at]))
            shares[-1].distinct = texts[at]
    return shares


class EntryRows(NamedTuple):
    rows: int  # that hold one entry of a list
    share: float | None  # of those, the part that has a label's value


def rows_by_entry(
    corpus: Corpus, entries: Sequence[str], name: str, value: str, report: Report
) -> dict[str, EntryRows]:
    """Count the rows of each entry of a list and, if a label is named, the share of them that have its value."""
    rules, found = set(filter(is_rule, entries)), dict.fromkeys(entries, EntryRows(0, None))
    sought = look_up(corpus, [entry for entry in entries if entry not in rules])
    plain = {entry: ids[0] for entry, ids in sought.ids.items() if len(ids) == 1 and entry not in sought.phrases}
    means = word_means(corpus, name, value)[0] if name else None
    for entry, number in plain.items():  # these need no search
        found[entry] = EntryRows(int(corpus.row_counts[number]), None if means is None else float(means[number]))

    has_value = records_where(corpus, [(name, [value])]) if name else None
    others = sorted({*sought.ids, *sought.phrases} - {*plain})
    for entry, records in chain(
        _records_by_term(corpus, others, sought, report), _records_by_rule(corpus, rules, report)
    ):
        if rows := corpus.records.count(records).rows:
            share = None if has_value is None else corpus.records.count(records[has_value[records]]).rows / rows
            found[entry] = EntryRows(rows, share)
    return found


def _records_by_term(
    corpus: Corpus, terms: list[str], sought: Sought, report: Report
) -> Iterator[tuple[str, RecordNumbers]]:
    """Yield the records of each term, from one search for them all."""
    if not terms:
        return
    matches = Matches.of(corpus, terms, (), report)
    by_record = matches.documents_holding([sought.ids.get(term, []) for term in terms])[:, corpus.records.documents]
    passages = matches.passages[np.argsort(matches.passages[:, 3], kind="stable")]
    edges = np.searchsorted(passages[:, 3], np.arange(len(matches.strings) + 1))
    by_phrase = dict(zip(matches.strings, np.split(passages[:, 2], edges[1:]), strict=False))
    for at, term in enumerate(terms):
        report(at, len(terms))
        of_tokens = by_record.indices[by_record.indptr[at] : by_record.indptr[at + 1]]
        yield term, np.union1d(of_tokens, by_phrase.get(sought.phrases.get(term, ""), passages[:0, 2]))


def _records_by_rule(corpus: Corpus, rules: Iterable[str], report: Report) -> Iterator[tuple[str, RecordNumbers]]:
    """Yield the records of each rule. One that only keeps rows out has those."""
    for entry in rules:
        rule = Rule.of(entry)
        yield entry, Matches.of(corpus, [entry] if rule.wanted else rule.unwanted, (), report).records


def word_means(corpus: Corpus, name: str, value: str | None) -> tuple[NDArray[np.float64], float]:
    """Give, for each id, the share of its rows that have this value or, with none, the mean of their numbers.

    It comes with the same for the average word. That is not the share of all rows, if some labels' rows are longer.
    """
    from w2v_studio.corpus.build.kernels.passes import sum_over_rows  # Numba is slow to import

    weights = _by_record(corpus, name, as_number if value is None else value_test([value])).astype(np.float64)
    known, words = ~np.isnan(weights), len(corpus.counts)
    origin = weights[known].min() if known.any() else 0.0  # the kernel's weights are single precision
    add_up = partial(sum_over_rows, corpus.ids, corpus.records.documents, corpus.records.row_numbers)
    sums = add_up(np.where(known, weights - origin, 0), words)
    rows = corpus.row_counts if known.all() else add_up(known, words)
    means = np.divide(sums, rows, out=np.full(words, np.nan), where=rows > 0)
    return origin + means, float(origin + sums.sum() / max(rows.sum(), 1))


def _by_record(corpus: Corpus, name: str, function: Callable[[str], float]) -> NDArray[np.int64]:
    return label_named(name, corpus.labels).mapped(function, corpus.records.sources)
