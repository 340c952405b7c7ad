"""Exhibits of what a model says about some words."""

from functools import partial
from itertools import zip_longest

import numpy as np

from w2v_studio.analysis.words.analogy import parallelogram
from w2v_studio.analysis.words.answers import answer
from w2v_studio.analysis.words.suggestions import MOST_COMPARED, Coherence
from w2v_studio.embedding.neighbours import Neighbour, Ranking, center_to_context, nearest
from w2v_studio.embedding.query import UnknownWordError, resolve, words_of
from w2v_studio.embedding.query_syntax import quote
from w2v_studio.embedding.vocabulary import UNKNOWN
from w2v_studio.figures.charts import Bars
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import tr
from w2v_studio.teaching.exhibits.exhibit import Exhibit, Listing
from w2v_studio.teaching.lab import Lab, Trial, trained_on
from w2v_studio.training.sampling import reach_of

ONE_HOT = "one-hot"
_LISTED = 8
_MOST_SEEDS = 20


def similarities(lab: Lab, *, words: str, run: str, text: str = "recent") -> Exhibit:
    """Show the cosines among some words. One-hot vectors need no run, and have the length of the text's vocabulary."""
    if run == ONE_HOT:
        title, vocabulary = tr("One-hot"), lab.text(text).vocabulary
    else:
        trial = lab.trial(run)
        title, vocabulary = trial.title, trial.space.vocabulary
    known = list(dict.fromkeys(words_of(words, vocabulary, lab.cut)))[:MOST_COMPARED]
    if not known:
        raise QueryError(tr("Type a few words."))
    rows = vocabulary.rows_of(known)
    unit = (
        (rows[:, None] == np.arange(len(vocabulary))).astype(np.float32) if run == ONE_HOT else trial.space.unit(rows)
    )
    return Exhibit(title, Coherence({}, known, unit @ unit.T), tr("{dim:,} numbers a word.", dim=unit.shape[1]))


def neighbours(lab: Lab, *, query: str, runs: list[str], floor: int = 1) -> Exhibit:
    """Show a query's neighbours or, for a sentence with a gap, the words that are predicted."""
    trials, columns, notes = lab.trials(runs), [], []
    for trial in trials:
        ask = partial(answer, trial.space, count=_LISTED, ranking=Ranking(floor=floor), cut=lab.cut)
        reach = reach_of(trial.checkpoint.settings)
        try:
            found = ask(query, reach=reach)
            columns.append(found.neighbours)
            notes.append(found.note)
        except QueryError as error:
            is_mapped = isinstance(error, UnknownWordError) and trial.space.vocabulary.has_unknown
            columns.append(ask(quote(UNKNOWN), reach=reach).neighbours if is_mapped else [])
            notes.append("" if is_mapped else f"{trial.title} ({trial.source}): {error}")
    note = next(filter(None, notes), "") or trained_on(trials)
    return Exhibit(tr("Nearest to {query}", query=query), _side_by_side(trials, columns), note)


def company(lab: Lab, *, query: str, runs: list[str], floor: int = 1) -> Exhibit:
    trials = lab.trials(runs)
    queries = [resolve(query, trial.space.vocabulary, lab.cut) for trial in trials]
    columns = [
        center_to_context(t.checkpoint.embedding, q, _LISTED, floor) for t, q in zip(trials, queries, strict=True)
    ]
    measure = tr("By the dot product of center and context.")
    return Exhibit(
        tr("Expected near {query}", query=query),
        _side_by_side(trials, columns),
        f"{measure} {trained_on(trials)}",
    )


def analogy(lab: Lab, *, query: str, run: str) -> Exhibit:
    trial = lab.trial(run)
    resolved = resolve(query, trial.space.vocabulary, lab.cut)
    best = nearest(trial.space, resolved, 1)
    if not best or (found := parallelogram(trial.space, resolved, best[0].word)) is None:
        raise QueryError(tr("Write an analogy as  a - b + c"))
    return Exhibit(
        query,
        found,
        tr(
            "Trained on {name}. The cosine between the arrows is {parallel:.2f}.",
            name=trial.source,
            parallel=found.parallel,
        ),
    )


def answers(lab: Lab, *, query: str, run: str, seeds: int = 10) -> Exhibit:
    """Show the first answer of the same run under each of so many seeds."""
    spaces = [lab.trial(run, seed=lab.seed + seed).space for seed in range(min(max(seeds, 1), _MOST_SEEDS))]
    found = [word for space in spaces for word, _ in nearest(space, resolve(query, space.vocabulary, lab.cut), 1)]
    counted = {word: found.count(word) for word in sorted(dict.fromkeys(found), key=found.count, reverse=True)}
    return Exhibit(
        tr("The answer under {count} seeds", count=len(spaces)), Bars(counted, "{:.0f}".format) if counted else None
    )


def _side_by_side(trials: list[Trial], columns: list[list[Neighbour]]) -> Listing:
    cells = ([f"{score:z.2f}   {word}" for word, score in column] for column in columns)
    return Listing([trial.title for trial in trials], list(zip_longest(*cells, fillvalue="")))
