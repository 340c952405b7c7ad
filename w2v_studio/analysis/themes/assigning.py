"""Giving rows their main theme, and their further ones."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from w2v_studio.analysis.documents.counts import some_rows
from w2v_studio.analysis.themes.theme_set import OTHER, THEMES_OF_A_ROW, Numbers
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.embedding.embedding import Matrix, Rows
from w2v_studio.embedding.space import unit_rows

_BLOCK = 50_000
_OF_MAIN, _OF_MEMBERS = 0.4, 0.55  # the evidence for a further theme, against the main one's and a median member's
_MARKER_LEAD = 0.25  # a word speaks of a theme if it is so much nearer to that one than to any other
_JUDGED_MEMBERS = 20_000


def nearest_themes(
    themed: ThemedText, entries: Rows, centres: Matrix, numbers: Sequence[int]
) -> tuple[Numbers, NDArray[np.float32]]:
    """Find the nearest of some themes for each entry, and its likeness. It never gets one that was rejected for it."""
    nearest, fits = np.full(len(entries), OTHER, np.int32), np.zeros(len(entries), np.float32)
    for start in range(0, len(entries) if len(numbers) else 0, _BLOCK):
        block = slice(start, start + _BLOCK)
        likeness = themed.space.vectors[themed.documents[entries[block]]] @ centres.T
        _forget_rejected(themed, entries[block], numbers, likeness)
        nearest[block], fits[block] = np.array(numbers)[likeness.argmax(axis=1)], likeness.max(axis=1)
    return nearest, fits


def moved(themed: ThemedText, entries: Rows, main: Numbers | int) -> ThemedText:
    """Give some entries, in rising order, another main theme. Their further themes are worked out anew."""
    numbers = themed.theme_set.numbers.copy()
    numbers[entries] = OTHER
    numbers[entries, 0] = main
    placed = themed.changed(numbers=numbers)
    with_theme = entries[(placed.main[entries] != OTHER) & (placed.documents[entries] >= 0)]
    if len(placed.themes) > 1 and len(with_theme):
        numbers[with_theme, 1:] = _further_themes(placed, with_theme)
    return placed


def _further_themes(themed: ThemedText, entries: Rows) -> Numbers:
    """Find the other themes that rows speak of.

    Each word is evidence for one theme at most, so a row has a further theme only if it has words of its own for that.
    """
    space, numbers = themed.space, np.array([theme.number for theme in themed.themes], np.int32)
    likeness = unit_rows(space.word_vectors) @ themed.centres.T
    second, best = np.partition(likeness, -2, axis=1)[:, -2:].T
    words = np.flatnonzero(best - np.maximum(second, 0) >= _MARKER_LEAD)
    places = likeness[words].argmax(axis=1)
    strengths = likeness[words, places] * np.linalg.norm(space.word_vectors[words], axis=1)
    markers = sparse.csr_array((strengths, (words, places)), shape=likeness.shape)

    members = np.flatnonzero((themed.main != OTHER) & (themed.documents >= 0))
    members = members[some_rows(len(members), _JUDGED_MEMBERS)]
    evidence, main = (space.rows[themed.documents[members]] @ markers).toarray(), themed.places(themed.main[members])
    usual = [np.median(own) if len(own := evidence[main == at, at]) else np.inf for at in range(len(numbers))]

    further = np.zeros((len(entries), THEMES_OF_A_ROW - 1), np.int32)
    for start in range(0, len(entries), _BLOCK):
        block = entries[start : start + _BLOCK]
        evidence = (space.rows[themed.documents[block]] @ markers).toarray()
        each, main = np.arange(len(block)), themed.places(themed.main[block])
        evidence *= evidence >= np.maximum(_OF_MAIN * evidence[each, main][:, None], _OF_MEMBERS * np.array(usual))
        evidence[each, main] = 0
        _forget_rejected(themed, block, numbers.tolist(), evidence)
        for column in range(THEMES_OF_A_ROW - 1):
            best = evidence.argmax(axis=1)
            further[start : start + _BLOCK, column] = np.where(evidence[each, best] > 0, numbers[best], OTHER)
            evidence[each, best] = 0
    return further


def _forget_rejected(themed: ThemedText, entries: Rows, numbers: Sequence[int], scores: Matrix) -> None:
    """Put -1 among the scores of entries by themes, wherever the user has rejected that theme for that entry."""
    for entry, number in themed.theme_set.rejections:
        at = int(np.searchsorted(entries, entry))
        if at < len(entries) and entries[at] == entry and number in numbers:
            scores[at, numbers.index(number)] = -1
