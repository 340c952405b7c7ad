"""Exhibits of one word's occurrences: by the words around them, and by a contextual model."""

from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.k_means import k_means
from w2v_studio.analysis.maps.clusters import MOST_CLUSTERS
from w2v_studio.analysis.maps.word_names import informative_test
from w2v_studio.analysis.text.concordance import Concordance, Line
from w2v_studio.analysis.text.usage_groups import usage_groups
from w2v_studio.corpus.matches import Matches
from w2v_studio.corpus.occurrences import Occurrences
from w2v_studio.embedding.contextual import can_run
from w2v_studio.embedding.embedding import Matrix, Rows, evenly_spaced
from w2v_studio.embedding.query import words_of
from w2v_studio.embedding.space import principal_axes, standardised
from w2v_studio.figures.colouring import by_groups
from w2v_studio.figures.colours import Colours
from w2v_studio.figures.scene import Scene
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import tr, trn
from w2v_studio.storage.contextual_model import MEGABYTES, MODEL, model_folder
from w2v_studio.teaching.exhibits.exhibit import Exhibit, Listing, Map, MissingModel
from w2v_studio.teaching.lab import Lab
from w2v_studio.teaching.texts import LessonText

_MOST_OCCURRENCES, _NAMING_WORDS, _BESIDE = 200, 3, 4


def usage(lab: Lab, *, word: str, run: str, groups: int = 2) -> Exhibit:
    trial = lab.trial(run)
    known = _one_word(lab, word, trial.text)
    found = usage_groups(trial.space, trial.text.corpus, known, groups, lab.report)
    rows = [(f"{group.share:.0%}: {', '.join(group.words)}", _shown(group.example, 36)) for group in found]
    count = sum(len(group.found.positions) for group in found)
    note = trn("{count:,} occurrence in {name}.", "{count:,} occurrences in {name}.", count, name=trial.text.name)
    return Exhibit(
        tr("Usage groups of {known}", known=known), Listing((tr("Group"), tr("A typical line")), rows, 3), note
    )


def occurrences(lab: Lab, *, word: str, text: str = "sample", groups: int = 2) -> Exhibit:
    """Map some of a word's occurrences by a contextual model's vectors, in groups named by the words beside them."""
    title, folder = tr("A contextual model"), model_folder()
    if folder is None or not can_run():
        return Exhibit(title, MissingModel(), _how_to_get_it())
    chosen = lab.text(text)
    known = _one_word(lab, word, chosen)
    positions = Occurrences.of(chosen.corpus, [known], lab.report).positions
    if not 2 <= groups <= min(MOST_CLUSTERS, len(positions) // 2):
        raise QueryError(tr("“{word}” cannot be put into {count} groups.", word=known, count=groups))
    positions = positions[evenly_spaced(0, len(positions), _MOST_OCCURRENCES)]
    lines, unit = lab.once((folder, chosen.vocabulary, known), lambda: _embedded(lab, folder, chosen, positions))
    members = k_means(unit, groups)[0]
    points = unit @ principal_axes(unit, 2)
    names = [_name(lab, chosen, known, lines, members == group) for group in range(groups)]

    def scene(colours: Colours) -> Scene:
        colouring = by_groups((members + 1).astype(np.uint8), names, tr("The words beside it"), colours)
        return Scene(points * 3, None, colouring, lines, text=lambda at: _shown(lines[at], 90))

    note = tr("{count} occurrences, each with its own vector. Point at one to read it.", count=len(lines))
    return Exhibit(title, Map(scene), note)


def _embedded(lab: Lab, folder: Path, text: LessonText, positions: Rows) -> tuple[list[Line], Matrix]:
    found = Concordance(Matches(Occurrences(text.corpus, positions)))
    lines = found.lines(0, len(found), lab.report)
    return lines, standardised(lab.tasks.occurrence_vectors(folder, [line[:3] for line in lines], lab.report))


def _name(lab: Lab, text: LessonText, word: str, lines: list[Line], is_own: NDArray[np.bool_]) -> str:
    is_informative, rule, leads = informative_test(text.vocabulary), text.vocabulary.rule, Counter[str]()
    for line, own in zip(lines, is_own.tolist(), strict=True):
        beside = {*lab.cut(rule, line.before)[-_BESIDE:], *lab.cut(rule, line.after)[:_BESIDE]} - {word}
        leads.update(dict.fromkeys(filter(is_informative, sorted(beside)), 1 if own else -1))
    return ", ".join(each for each, _ in leads.most_common(_NAMING_WORDS))


def _how_to_get_it() -> str:
    shown = tr("Here each occurrence of the word would be a dot of its own, and its senses would stand apart.")
    if not can_run():
        return f"{shown} " + tr("That needs an extra:  uv run --extra contextual w2v-studio")
    return f"{shown} " + tr("That needs the model {name}, of {size} MB.", name=MODEL, size=MEGABYTES)


def _one_word(lab: Lab, typed: str, text: LessonText) -> str:
    if not (known := words_of(typed, text.vocabulary, lab.cut)):
        raise QueryError(tr("Type a word."))
    return known[0]


def _shown(line: Line, reach: int) -> str:
    return f"…{line.before[-reach:]}{line.match}{line.after[:reach]}…"
