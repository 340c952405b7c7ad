"""Finding a text's themes, and carrying a set of them on to rows that it does not know."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.documents.space import DocumentSpace
from w2v_studio.analysis.themes.assigning import moved, nearest_themes
from w2v_studio.analysis.themes.groups import FEWEST_ROWS, Groups, find_groups, has_subjects, with_repeats
from w2v_studio.analysis.themes.naming import name_of_group, telling_words
from w2v_studio.analysis.themes.theme_set import MOST_THEMES, OTHER, THEMES_OF_A_ROW, Numbers, Standing, Theme, ThemeSet
from w2v_studio.analysis.themes.themed_text import ThemedText, floor_of
from w2v_studio.corpus.options import Where
from w2v_studio.corpus.text_hashes import Hashes, SealedHashes, hash_texts, key_of
from w2v_studio.embedding.embedding import Rows
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.progress import Report, ignore_progress, report_step
from w2v_studio.runtime.translation import tr

_PROPOSED_SHARE, _PROPOSED_LIMITS = 0.03, (5, 50)  # the fewest rows of a proposed theme: of the new ones, and in all
_CLEARLY_NEARER = 1.5  # times as near as to their old themes are the rows of a proposed one
_NEW_WORD_RATE, _WITH_NEW_WORDS = 5, 0.7  # most of its rows have a word that is so many times commoner than it was
_MOST_OLD = 0.25  # old rows that would fit a proposed theme better than their own, as a share of what is to be expected


def lay_over(space: DocumentSpace, theme_set: ThemeSet | None, report: Report = ignore_progress) -> ThemedText:
    """Lay a set of themes over a text, or with None an empty one. The rows that it knows keep their themes."""
    records, counted = space.corpus.records, space.corpus.records.counted()
    hashes = hash_texts(records, counted, report_step(report, 0, 2))
    key = key_of(hashes)
    if theme_set:
        theme_set.texts.offer_key(key)
    known = theme_set.texts.hashes if theme_set else None
    if theme_set is None or known is None or not np.isin(hashes, known).any():
        # No row ties the set to this text. Only themes that the user has worked on are worth carrying over.
        if not (theme_set and theme_set.is_edited):
            theme_set = _without_rows((), key)
        elif known is None:
            theme_set = _without_rows(theme_set.themes, key)
    known = theme_set.texts.hashes
    assert known is not None

    texts, places = _extended(known, hashes)
    entries, new = np.full(len(records), -1, np.intp), np.arange(len(known), len(texts))
    entries[counted] = places
    if len(new) or key != theme_set.texts.key:
        theme_set = theme_set.changed(
            texts=SealedHashes(texts, key),
            numbers=np.pad(theme_set.numbers, ((0, len(new)), (0, 0))),
            is_accepted=np.pad(theme_set.is_accepted, (0, len(new))),
        )
    themed = ThemedText(space, theme_set, entries)
    return _with_new_rows(themed, new, report_step(report, 1, 2)) if themed.themes and len(new) else themed


def _without_rows(themes: tuple[Theme, ...], key: str) -> ThemeSet:
    texts, numbers = SealedHashes(np.empty(0, np.uint64), key), np.zeros((0, THEMES_OF_A_ROW), np.int32)
    return ThemeSet(themes, texts, numbers, np.zeros(0, np.bool_), is_edited=bool(themes))


def _extended(known: Hashes, hashes: Hashes) -> tuple[Hashes, Rows]:
    """Add the hashes that are not yet known, as they come. Return them all, and the place of each of `hashes`."""
    distinct, firsts, inverse = np.unique(np.concatenate([known, hashes]), return_index=True, return_inverse=True)
    order = np.argsort(firsts)
    return distinct[order], np.argsort(order)[inverse[len(known) :]]


def find_themes(
    themed: ThemedText, count: int | None = None, report: Report = ignore_progress, where: Where = ()
) -> ThemedText:
    """Find themes afresh, so many in all. The user's own and the proposed ones stay, with their rows.

    With a filter, they are found among the rows that pass it, and the other rows are then sorted into them.
    """
    if count is not None and not 1 <= count <= MOST_THEMES:
        raise SettingsError(tr("Ask for 1 to {most} themes, not {count}.", most=MOST_THEMES, count=count))
    own = tuple(theme for theme in themed.themes if theme.standing != "found")
    if count is not None and count < len(own):
        raise SettingsError(
            tr("{own} of the themes are your own, and stay. To have fewer, merge or delete some.", own=len(own))
        )
    kept = np.where(np.isin(themed.theme_set.numbers, [theme.number for theme in own]), themed.theme_set.numbers, OTHER)
    is_free = (kept[:, 0] == OTHER) & ~themed.theme_set.is_accepted
    free = np.flatnonzero(is_free)
    bare = moved(themed.changed(themes=own, numbers=kept.astype(np.int32), is_chance=False), free, OTHER)

    passes = np.isin(free, themed.entries[themed.passing(where)])
    documents = with_repeats(themed.space, themed.documents_of(free[passes]))
    if len(documents) < (2 if count else FEWEST_ROWS) or count == len(own):
        return bare
    is_chance = not has_subjects(themed.space, documents)
    bare = bare.changed(is_chance=is_chance)
    if is_chance and count is None:
        return bare
    groups = find_groups(themed.space, documents, count and count - len(own), report)
    numbers = range(themed.theme_set.next_number, themed.theme_set.next_number + len(groups.centres))
    main, fits = nearest_themes(bare, free, groups.centres, numbers)
    return with_groups(bare, free, np.where(fits < floor_of(fits[passes]), OTHER, main), numbers, groups, "found")


def with_groups(
    themed: ThemedText, entries: Rows, main: Numbers, numbers: Sequence[int], groups: Groups, standing: Standing
) -> ThemedText:
    """Make a named theme of each group that is the main one of some of these entries."""
    themes = list(themed.themes)
    for number, steadiness in zip(numbers, groups.steadiness.tolist(), strict=True):
        if len(members := entries[main == number]):
            words = telling_words(themed.space, themed.documents_of(members))
            name = name_of_group(themed.space, themed.documents_of(members), words, [theme.name for theme in themes])
            themes.append(Theme(number, name, words, round(steadiness, 2), standing))
    return moved(themed.changed(themes=tuple(themes)), entries, main)


def _with_new_rows(themed: ThemedText, new: Rows, report: Report) -> ThemedText:
    """Give new rows the nearest of the themes, and propose more for those that are far nearer to each other."""
    numbers = [theme.number for theme in themed.themes]
    main, fits = nearest_themes(themed, new, themed.centres, numbers)
    knows_rows = bool(themed.fits.any())
    main[fits < (themed.floor if knows_rows else floor_of(fits))] = OTHER
    assigned = moved(themed, new, main)
    if not knows_rows:
        return replace(
            assigned, note=tr("The themes' own rows are not at hand, so these were assigned by the themes' words.")
        )

    assigned = _with_proposals(assigned, themed, new, fits, report)
    note = tr("The new rows were assigned to the themes.")
    if proposed := assigned.themes[len(numbers) :]:
        note += " " + tr("Proposed as new: {items}.", items="; ".join(theme.name for theme in proposed))
    return replace(assigned, note=note)


def _with_proposals(
    assigned: ThemedText, old: ThemedText, new: Rows, fits: NDArray[np.float32], report: Report
) -> ThemedText:
    is_old = (old.documents >= 0) & (np.arange(len(old.main)) < new[0])
    loose = new[fits < np.median(old.fits[old.fits > 0])]
    documents = with_repeats(old.space, old.documents_of(loose))
    room = min(MOST_THEMES - len(old.themes), 8)
    fewest = np.clip(_PROPOSED_SHARE * len(new), *_PROPOSED_LIMITS)
    if len(documents) < fewest or not room:
        return assigned
    groups = find_groups(old.space, documents, int(np.clip(round(len(documents) ** (1 / 3)), 1, room)), report)
    numbers = range(old.theme_set.next_number, old.theme_set.next_number + len(groups.centres))
    main, nearness = nearest_themes(old, new, groups.centres, numbers)
    main[nearness < np.maximum(_CLEARLY_NEARER * fits, 1.5 * old.floor)] = OTHER
    has_new_word = _has_new_word(old, np.flatnonzero(is_old), new)
    for number, centre in zip(numbers, groups.centres, strict=True):
        is_member = main == number
        drawn = is_old & (old.likeness(centre) > np.maximum(_CLEARLY_NEARER * old.fits, 1.5 * old.floor))
        was_there = drawn.sum() / is_old.sum() > _MOST_OLD * is_member.mean()
        is_few = np.isin(old.entries, new[is_member]).sum() < fewest
        if is_few or was_there or has_new_word[is_member].mean() < _WITH_NEW_WORDS:
            main[is_member] = OTHER
    return with_groups(assigned, new[main != OTHER], main[main != OTHER], numbers, groups, "proposed")


def _has_new_word(themed: ThemedText, old: Rows, new: Rows) -> NDArray[np.bool_]:
    """Say for each new entry whether it has a word that several of them have, and that was far rarer before."""
    rows = themed.space.rows
    before, now = (np.bincount(rows[themed.documents_of(each)].indices, minlength=rows.shape[1]) for each in (old, new))
    is_new = (now > 1) & (now / len(new) > _NEW_WORD_RATE * before / len(old))
    return np.append(rows @ is_new.astype(np.float32) > 0, False)[themed.documents[new]]
