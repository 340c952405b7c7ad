"""What is said of each theme: how many rows it has, how steady it is, and in whose words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from w2v_studio.analysis.listing import Listing, Percent
from w2v_studio.analysis.themes.groups import FEWEST_ROWS
from w2v_studio.analysis.themes.quotations import QUOTATIONS, Quotation, quotations
from w2v_studio.analysis.themes.theme_set import OTHER, Standing, Theme
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.corpus.options import Where
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr, trn

STEADY, FAIRLY_STEADY = 0.75, 0.5  # Hennig's marks for a valid cluster, and for one that dissolves


@dataclass(frozen=True)
class ThemeSummary:
    """A theme, or Other, among the rows that pass a filter."""

    name: str
    count: int  # of the rows whose main theme it is
    share: float  # of all the rows
    mentions: int  # rows that have it at all
    steadiness: float | None
    words: tuple[str, ...]
    quotations: list[Quotation] = field(repr=False)
    standing: Standing = field(repr=False)
    number: int = field(repr=False)
    is_chance: bool = field(repr=False)  # the text has no themes; a common word makes a steady group even then
    empty_rows: int = field(default=0, repr=False)  # of Other: those that say nothing to go by, such as "none"

    def describe_steadiness(self) -> str:
        """Say in a word or two how far to trust it."""
        if self.standing == "proposed":
            return tr("new")
        if self.number == OTHER:
            return trn("{count:,} says nothing", "{count:,} say nothing", self.empty_rows) if self.empty_rows else ""
        if self.steadiness is None:
            return tr("yours")
        if self.is_chance:
            return tr("chance")
        if self.steadiness >= STEADY:
            return tr("steady")
        return tr("fairly steady") if self.steadiness >= FAIRLY_STEADY else tr("unsteady")


def summarise(themed: ThemedText, where: Where = (), report: Report = ignore_progress) -> list[ThemeSummary]:
    """Sum up each theme, the largest first, and then Other. Their counts add up to the rows that have text."""
    records, slots = themed.corpus.records, len(themed.themes) + 1
    passing = np.flatnonzero(themed.passing(where))
    firsts, _ = records.by_row(passing)
    main_of_rows = themed.main_of_rows(where)[firsts]
    counts = np.bincount(themed.places(main_of_rows), minlength=slots).tolist()
    has_theme = np.zeros((slots, int(records.row_numbers[-1]) + 1), np.bool_)
    for numbers in themed.theme_set.numbers[themed.entries[passing]].T:
        has_theme[themed.places(numbers), records.row_numbers[passing]] = True

    distinct = passing[np.unique(themed.entries[passing], return_index=True)[1]]
    main, summaries = themed.main[themed.entries[distinct]], []
    for place, theme in enumerate([*themed.themes, Theme(OTHER, tr("Other"), ())]):
        report(place, slots)
        own = distinct[main == theme.number]
        quoted = quotations(themed.space, own, themed.fits[themed.entries[own]], theme.words)
        count, share = counts[place], counts[place] / max(sum(counts), 1)
        mentions = count if theme.number == OTHER else int(np.count_nonzero(has_theme[place]))
        facts = theme.steadiness, theme.words, quoted, theme.standing, theme.number, themed.theme_set.is_chance
        summaries.append(ThemeSummary(theme.name, count, share, mentions, *facts))
    has_content = themed.space.sizes[themed.space.documents[passing]] > 0
    is_empty = ~np.isin(records.row_numbers[firsts], records.row_numbers[passing[has_content]])
    summaries[-1] = replace(summaries[-1], empty_rows=int(np.count_nonzero(is_empty & (main_of_rows == OTHER))))
    return sorted(summaries, key=lambda each: (each.number == OTHER, -each.count))


def summary_listing(summaries: Sequence[ThemeSummary], filtered_by: str = "") -> Listing:
    """Put the themes in a table, each with its words and its quotations."""
    rows = []
    for each in summaries:
        quoted = [*(quotation.text for quotation in each.quotations), *[""] * QUOTATIONS][:QUOTATIONS]
        steadiness = "" if each.steadiness is None else Percent(each.steadiness)
        words = ", ".join(each.words) or each.describe_steadiness()
        rows.append([each.name, each.count, Percent(round(each.share, 3)), each.mentions, steadiness, words, *quoted])
    counted = tr("Rows with {filter}", filter=filtered_by) if filtered_by else tr("Rows")
    titles = tr("Theme"), counted, tr("Share"), tr("Rows that mention it"), tr("Steadiness"), tr("Words")
    return Listing([*titles, *(tr("Quotation {number}", number=at + 1) for at in range(QUOTATIONS))], rows)


def verdict(themed: ThemedText) -> str:
    """Say how far the themes can be trusted, or why there are none."""
    if themed.theme_set.is_chance:
        why = tr("This text has no themes: its words go together no more than they would if they were shuffled.")
        return why + " " + tr("These groups are chance.") if themed.themes else why
    if not themed.themes:
        if themed.theme_set.is_edited:
            return tr("There are no themes now.")
        return tr("This text has no themes: fewer than {fewest} of its rows say anything to go by.", fewest=FEWEST_ROWS)
    tested = [theme.steadiness for theme in themed.themes if theme.steadiness is not None]
    if unsteady := sum(steadiness < FAIRLY_STEADY for steadiness in tested):
        return trn(
            "{count:,} of the {all} themes is unsteady: with other rows like these, it might not be found.",
            "{count:,} of the {all} themes are unsteady: with other rows like these, they might not be found.",
            unsteady,
            all=len(themed.themes),
        )
    return tr("The themes came back when the rows were resampled.") if tested else ""
