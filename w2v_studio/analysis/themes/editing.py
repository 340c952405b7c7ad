"""The user's changes to the themes. Each returns a new `ThemedText`, and moves only the rows that it is about."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.themes.assigning import moved, nearest_themes
from w2v_studio.analysis.themes.finding import with_groups
from w2v_studio.analysis.themes.groups import find_groups, with_repeats
from w2v_studio.analysis.themes.naming import KEPT_WORDS, is_named_after, name_from, telling_words, unused_name
from w2v_studio.analysis.themes.theme_set import MOST_THEMES, OTHER, Theme
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.space import unit_rows
from w2v_studio.embedding.word_list import tidy_name
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr

_FOLLOWING_LIKENESS = 0.6  # a row follows one that was judged if it is this like it, and more than like its own theme
_CORE_LIKENESS = 0.5  # of a word to its theme's centre
_CLEAR_FIT = 1.5  # times the floor, which a row must reach to go unasked to another theme
_GROWING_ROUNDS = 3
_RELATED_LIKENESS, _MOST_SEED_WORDS = 0.35, 200
_KEEPS_NAME = 0.7  # the share of its rows that a theme must keep
_HOLDER_BONUS = 0.3  # to the likeness of a row that holds one of a new theme's words


def rename(themed: ThemedText, number: int, name: str) -> ThemedText:
    others = [theme.name for theme in themed.themes if theme.number != number]
    return _made_own(themed, number, name=unused_name(tidy_name(name) or themed.theme(number).name, others))


def merge(themed: ThemedText, number: int, others: Collection[int]) -> ThemedText:
    """Join other themes to one. It has the first of their names that the user gave, or else a new one."""
    kept, gone = themed.theme(number), [themed.theme(other).number for other in others if other != number]
    if not gone:
        raise QueryError(tr("Choose two different themes to merge."))
    merged = _renumbered(themed, gone, number)
    words = telling_words(themed.space, merged.documents_of(merged.main == number)) or kept.words
    given = [each.name for each in (kept, *map(themed.theme, gone)) if not is_named_after(each.name, each.words)]
    name = given[0] if given else name_from(words, [each.name for each in merged.themes if each.number != number])
    return _made_own(merged, number, name=name, words=words, steadiness=None)


def delete(themed: ThemedText, number: int) -> ThemedText:
    """Drop a theme. Each of its rows goes to its next theme, to another that it clearly fits, or else to Other."""
    members = np.flatnonzero(themed.main == themed.theme(number).number)
    is_accepted = themed.theme_set.is_accepted & (themed.main != number)
    return _rehomed(_renumbered(themed, [number], OTHER).changed(is_accepted=is_accepted), members, OTHER)


def split(themed: ThemedText, number: int, parts: int = 2, report: Report = ignore_progress) -> ThemedText:
    members = np.flatnonzero(themed.main == themed.theme(number).number)
    documents = with_repeats(themed.space, themed.documents_of(members))
    _require_room(themed, parts - 1)
    groups = find_groups(themed.space, documents, parts, report) if len(documents) >= parts > 1 else None
    if groups is None or len(groups.centres) < 2:
        raise QueryError(tr("“{name}” has too few different rows to split.", name=themed.theme(number).name))
    numbers = range(themed.theme_set.next_number, themed.theme_set.next_number + len(groups.centres))
    main, _ = nearest_themes(themed, members, groups.centres, numbers)
    # What was rejected for the whole is so for each part.
    rejections = {(entry, new) for entry, old in themed.theme_set.rejections if old == number for new in numbers}
    also = np.flatnonzero((themed.theme_set.numbers[:, 1:] == number).any(axis=1))
    without = _renumbered(themed, [number], OTHER)
    without = without.changed(rejections=without.theme_set.rejections | rejections)
    parted = with_groups(without, members, main, numbers, groups, "own")
    return moved(parted, also, parted.main[also])


class Seed(NamedTuple):
    """What a theme is made from: words, example rows, or both."""

    terms: Sequence[str]  # as they are shown
    tokens: Sequence[str]
    holding: Rows  # the records that hold those words
    examples: Rows  # records too


def add(themed: ThemedText, seed: Seed, name: str = "") -> ThemedText:
    """Make a theme. It takes in the rows that are nearer to it than to their own themes."""
    _require_room(themed, 1)
    holders, chosen = _entries(themed, seed.holding), _entries(themed, seed.examples)
    empty = [token for token in seed.tokens if token.lower() in themed.space.meanings.empty]
    if 2 * len(empty) > len(seed.tokens):
        # As with "none, no comment". Such a theme is of the answers that say nothing else.
        holders = holders[_say_no_more_than(themed, holders, seed.tokens)]
        members = np.union1d(holders[~themed.theme_set.is_accepted[holders]], chosen)
    else:
        members = _gathered(themed, list(seed.tokens), holders, chosen)

    number, names = themed.theme_set.next_number, [theme.name for theme in themed.themes]
    terms = {
        term.casefold(): term for term in (*seed.terms, *telling_words(themed.space, themed.documents_of(members)))
    }
    words = tuple(terms.values())[:KEPT_WORDS]
    name = unused_name(tidy_name(name), names) if name.strip() else name_from(seed.terms or words, names)
    themes = (*themed.themes, Theme(number, name, words, None, "own"))
    is_accepted = themed.theme_set.is_accepted.copy()
    is_accepted[chosen] = True
    added = moved(themed.changed(themes=themes, is_accepted=is_accepted, is_edited=True), members, number)
    # A row that holds one of its words but is mainly about something else has it as a further theme.
    numbers, others = added.theme_set.numbers.copy(), holders[~np.isin(added.main[holders], [number, OTHER])]
    numbers[others, np.where(numbers[others, 1] == OTHER, 1, 2)] = number
    return _renamed_after_losses(themed, added.changed(numbers=numbers))


def _gathered(themed: ThemedText, tokens: list[str], holders: Rows, chosen: Rows) -> Rows:
    """Find a new theme's entries. Its first ones draw in others, while its start keeps it from drifting."""
    start = direction = unit_rows(
        (themed.space.direction_of(tokens) + _direction(themed, np.union1d(holders, chosen)))[None]
    )[0]
    if not (start.any() or len(chosen) or len(holders)):
        raise QueryError(tr("No row holds any of these words, and nothing is known of what they mean."))
    is_related = _has_related_word(themed, tokens or _words_of(themed, chosen))
    for _ in range(_GROWING_ROUNDS):
        likeness = themed.likeness(direction)
        is_taken = is_related & (likeness > np.maximum(themed.fits, _CLEAR_FIT * themed.floor))
        is_taken[holders] = likeness[holders] + _HOLDER_BONUS > themed.fits[holders]
        is_taken &= ~themed.theme_set.is_accepted
        is_taken[chosen] = True
        direction = unit_rows((start + _direction(themed, np.flatnonzero(is_taken)))[None])[0]
    return np.flatnonzero(is_taken)


def _has_related_word(themed: ThemedText, tokens: list[str]) -> NDArray[np.bool_]:
    """Say which entries have a word that is much like one of these.

    The few dimensions of the themes place a rare word badly, so this goes by the words' whole vectors.
    """
    meanings = themed.space.meanings
    likeness = meanings.vectors @ unit_rows(meanings.weighted_vectors(tokens[:_MOST_SEED_WORDS])).T
    is_related = likeness.max(axis=1, initial=0) > _RELATED_LIKENESS * np.linalg.norm(meanings.vectors, axis=1)
    return np.append(themed.space.rows @ is_related.astype(np.float32) > 0, False)[themed.documents]


def _words_of(themed: ThemedText, entries: Rows) -> list[str]:
    """List the commonest words of some entries, among those that themes are made of."""
    weights = themed.space.rows[themed.documents_of(entries)].sum(axis=0)
    return [themed.space.meanings.words[at] for at in np.argsort(-weights)[:KEPT_WORDS] if weights[at]]


def _renamed_after_losses(before: ThemedText, after: ThemedText) -> ThemedText:
    """Name anew the themes that have lost many rows and that the user has not touched."""
    themes = list(after.themes)
    for place, theme in enumerate(themes):
        is_member = after.main == theme.number
        if theme.standing == "found" and 0 < is_member.sum() < _KEEPS_NAME * (before.main == theme.number).sum():
            words = telling_words(after.space, after.documents_of(is_member))
            themes[place] = replace(
                theme, words=words, name=name_from(words, [each.name for each in themes if each != theme])
            )
    return after.changed(themes=tuple(themes))


def _say_no_more_than(themed: ThemedText, entries: Rows, tokens: Sequence[str]) -> NDArray[np.bool_]:
    is_other, ids = np.ones(len(themed.space.weights), np.float32), themed.space.meanings.ids
    is_other[[ids[token] for token in tokens if token in ids]] = 0
    return np.append(themed.space.rows @ is_other == 0, True)[themed.documents[entries]]


def accept(themed: ThemedText, number: int, records: Rows) -> ThemedText:
    """Make a theme the main one of these records for good. Rows that are much like them follow."""
    entries = _entries(themed, records)
    is_accepted, rejections = themed.theme_set.is_accepted.copy(), themed.theme_set.rejections
    is_following = _following(themed, entries) & (themed.main != number)
    is_following[[entry for entry, theme in rejections if theme == number]] = False
    is_following[entries] = is_accepted[entries] = True
    judged = themed.changed(
        is_accepted=is_accepted, rejections=rejections - {(each, number) for each in entries.tolist()}
    )
    return moved(_made_own(judged, number), np.flatnonzero(is_following), number)


def reject(themed: ThemedText, number: int, records: Rows) -> ThemedText:
    """Take a theme from these records for good. Those of its rows that are much like them leave too."""
    entries = _entries(themed, records)
    is_leaving = _following(themed, entries)
    is_leaving[entries] = True
    is_leaving &= themed.main == number
    rejections = themed.theme_set.rejections | {(entry, number) for entry in entries.tolist()}
    judged = themed.changed(is_accepted=themed.theme_set.is_accepted & ~is_leaving, rejections=rejections)
    judged, staying = _made_own(judged, number), entries[~is_leaving[entries]]
    return _rehomed(moved(judged, staying, judged.main[staying]), np.flatnonzero(is_leaving), number)


def _following(themed: ThemedText, entries: Rows) -> NDArray[np.bool_]:
    """Say which entries are more like one of these than like their own theme, and were not placed by the user.

    The more typical half of a theme stays, so that one slip cannot take its heart out. So does a row that has a core
    word of its theme which these lack: "batteries die fast" does not follow "not fast".
    """
    space, judged = themed.space, themed.documents_of(entries)
    likeness = np.zeros(len(themed.main), np.float32)
    for direction in unit_rows(space.vectors[judged]):
        np.maximum(likeness, themed.likeness(direction), out=likeness)
    is_following = (likeness > np.maximum(themed.fits, _FOLLOWING_LIKENESS)) & ~themed.theme_set.is_accepted
    for theme in themed.themes:
        if (is_member := (themed.main == theme.number) & (themed.documents >= 0)).any():
            is_following &= ~(is_member & (themed.fits > np.median(themed.fits[is_member])))
    is_core = unit_rows(space.word_vectors) @ themed.centres.T > _CORE_LIKENESS
    is_core[space.rows[judged].indices] = False
    members = np.flatnonzero(is_following & (themed.main != OTHER))
    core_words = space.rows[themed.documents[members]] @ is_core.astype(np.float32)
    is_following[members] = core_words[np.arange(len(members)), themed.places(themed.main[members])] == 0
    return is_following


def _rehomed(themed: ThemedText, entries: Rows, avoided: int) -> ThemedText:
    """Give entries that have lost their main theme their next one or, with none, the nearest that they clearly fit."""
    places = [place for place, theme in enumerate(themed.themes) if theme.number != avoided]
    nearest, fits = nearest_themes(themed, entries, themed.centres[places], [themed.themes[at].number for at in places])
    numbers = themed.theme_set.numbers.copy()
    further = numbers[entries, 1:]
    further = np.take_along_axis(further, np.argsort(further == OTHER, axis=1, kind="stable"), 1)
    numbers[entries] = np.pad(further, ((0, 0), (0, 1)))
    is_taken_in = (further[:, 0] == OTHER) & (fits >= _CLEAR_FIT * themed.floor)
    numbers[entries[is_taken_in], 0] = nearest[is_taken_in]
    return themed.changed(numbers=numbers)


def _renumbered(themed: ThemedText, gone: Sequence[int], number: int) -> ThemedText:
    """Drop some themes, and give their rows another number in their place."""
    numbers = np.where(np.isin(themed.theme_set.numbers, gone), number, themed.theme_set.numbers).astype(np.int32)
    for column in range(1, numbers.shape[1]):
        numbers[(numbers[:, :column] == numbers[:, column, None]).any(axis=1), column] = OTHER
    themes = tuple(theme for theme in themed.themes if theme.number not in gone)
    rejections = frozenset(
        (entry, theme)
        for entry, theme in themed.theme_set.rejections
        if theme not in gone and theme not in numbers[entry]
    )
    return themed.changed(themes=themes, numbers=numbers, rejections=rejections, is_edited=True)


def _made_own(themed: ThemedText, number: int, **changes: Any) -> ThemedText:
    own = replace(themed.theme(number), standing="own", **changes)
    return themed.changed(
        themes=tuple(own if each.number == number else each for each in themed.themes), is_edited=True
    )


def _entries(themed: ThemedText, records: Rows) -> Rows:
    entries = np.unique(themed.entries[records])
    return entries[entries >= 0]


def _direction(themed: ThemedText, entries: Rows) -> NDArray[np.float32]:
    return unit_rows(themed.space.vectors[themed.documents[entries]].sum(axis=0, keepdims=True))[0]


def _require_room(themed: ThemedText, more: int) -> None:
    if len(themed.themes) + more > MOST_THEMES:
        raise QueryError(tr("A project has at most {most} themes.", most=MOST_THEMES))
