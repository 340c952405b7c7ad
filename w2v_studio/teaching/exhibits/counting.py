"""The table of co-occurrences itself, by the trainer's own counting."""

from collections.abc import Generator
from typing import Literal

import numpy as np

from w2v_studio.embedding.query import words_of
from w2v_studio.figures.number_grid import NumberGrid
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import tr
from w2v_studio.teaching.exhibits.exhibit import Exhibit
from w2v_studio.teaching.lab import Lab
from w2v_studio.training.automatic import resolve
from w2v_studio.training.counting import Sparse, cooccurrences, ppmi
from w2v_studio.training.settings import RequestedSettings
from w2v_studio.training.text import TrainingText

_MOST_ROWS, _COMMON_COLUMNS, _FEWEST_PAIRS = 8, 3, 8


def cooccurrence(
    lab: Lab, *, words: str, weighting: Literal["counts", "ppmi"], window: int = 5, text: str = "recent"
) -> Exhibit:
    """Show some words' rows. The columns are the text's commonest words, and then each row's most telling one."""
    chosen = lab.text(text)
    vocabulary = chosen.vocabulary
    rows = vocabulary.rows_of(dict.fromkeys(words_of(words, vocabulary, lab.cut)))[:_MOST_ROWS]
    if not len(rows):
        raise QueryError(tr("Type a few words."))
    requested = RequestedSettings(objective="counts", window=window, fixed_window=True)
    counting = cooccurrences(TrainingText.of(chosen.ids, vocabulary), resolve(requested, vocabulary.counts))
    table = lab.once((vocabulary, window), lambda: _finished(counting, lab))
    counts, weights = table[rows].toarray(), ppmi(table.copy(), 1)[rows].toarray()
    telling = np.where(counts >= _FEWEST_PAIRS, weights, 0).argmax(axis=1).tolist()
    columns = list(dict.fromkeys([*range(min(_COMMON_COLUMNS, len(vocabulary))), *telling]))
    names = ([vocabulary.words[row] for row in side] for side in (rows, columns))
    note = tr("{name}: {shown} of {total:,} columns.", name=chosen.name, shown=len(columns), total=len(vocabulary))
    if weighting == "counts":
        title = tr("Times within {window} words", window=window)
        return Exhibit(title, NumberGrid(next(names), next(names), counts[:, columns], "{:.0f}".format), note)
    return Exhibit("PPMI", NumberGrid(next(names), next(names), weights[:, columns], "{:.1f}".format), note)


def _finished(counting: Generator[float, None, Sparse], lab: Lab) -> Sparse:
    try:
        while True:
            lab.report(round(100 * next(counting)), 100)
    except StopIteration as end:
        return end.value
