"""A set of themes laid over a text: each theme's rows, its centre, and how well each row fits."""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from w2v_studio.analysis.documents.counts import PASSAGE_TOKENS
from w2v_studio.analysis.documents.hits import RankedRows, most_alike, telling_positions
from w2v_studio.analysis.documents.space import DocumentSpace
from w2v_studio.analysis.themes.theme_set import OTHER, Numbers, Theme, ThemeSet
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.matches import records_where
from w2v_studio.corpus.options import Where
from w2v_studio.embedding.embedding import Matrix, Rows
from w2v_studio.embedding.space import unit_rows
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import tr

_MARKED_LIKENESS = 0.35  # a word this near to a theme's centre is marked in its rows
_MOST_MARKED = 4  # different words of a row
_FLOOR, _FLOOR_LIMITS = 0.5, (0.1, 0.3)  # of the median fit, and as cosines; a row under it fits nowhere
_BORDERLINE = 40  # rows


@dataclass(frozen=True, eq=False)
class ThemedText:
    """An entry is a distinct text of the set. One with no word, or that this reading lacks, has the document -1."""

    space: DocumentSpace
    theme_set: ThemeSet
    entries: Rows = field(repr=False)  # of each record, or -1 if it does not count
    note: str = ""  # what became of the rows that the set did not know

    @property
    def corpus(self) -> Corpus:
        return self.space.corpus

    @property
    def themes(self) -> tuple[Theme, ...]:
        return self.theme_set.themes

    @property
    def main(self) -> Numbers:
        return self.theme_set.numbers[:, 0]

    def changed(self, **changes: Any) -> ThemedText:
        return replace(self, theme_set=self.theme_set.changed(**changes), note="")

    def theme(self, number: int) -> Theme:
        if found := self.theme_set.with_number(number):
            return found
        raise QueryError(tr("That theme is gone."))

    @property
    def names(self) -> dict[int, str]:
        """The name of each theme by its number, and that of OTHER."""
        return {OTHER: tr("Other")} | {theme.number: theme.name for theme in self.themes}

    def name_of(self, number: int) -> str:
        return self.names[OTHER] if number == OTHER else self.theme(number).name

    @cached_property
    def records(self) -> Rows:
        """The first record of each entry, or -1."""
        counted, firsts = np.flatnonzero(self.entries >= 0)[::-1], np.full(len(self.main), -1, np.intp)
        firsts[self.entries[counted]] = counted
        return firsts

    @cached_property
    def documents(self) -> Rows:
        """The document of each entry."""
        return np.where(self.records < 0, -1, self.space.documents[self.records])

    def documents_of(self, entries: Rows | NDArray[np.bool_]) -> Rows:
        is_wanted = np.zeros(self.corpus.document_count + 1, np.bool_)  # the last is for -1
        is_wanted[self.documents[entries]] = True
        return np.flatnonzero(is_wanted[:-1])

    def places(self, numbers: Numbers) -> Rows:
        """Return the place of each number's theme among the themes. OTHER comes after them all."""
        return (self.theme_set.places(numbers) - 1) % (len(self.themes) + 1)

    @cached_property
    def centres(self) -> Matrix:
        """Each theme's direction: that of its rows or, while it has none, that of its words."""
        present = np.flatnonzero(self.documents >= 0)
        members = np.ones(len(present), np.float32), (self.places(self.main[present]), self.documents[present])
        sums = sparse.coo_array(members, shape=(len(self.themes) + 1, len(self.space.vectors))) @ self.space.vectors
        for place, theme in enumerate(self.themes):
            if not sums[place].any():
                sums[place] = self.space.direction_of(self.tokens_of(theme))
        return unit_rows(sums[:-1])

    def tokens_of(self, theme: Theme) -> list[str]:
        return self.corpus.rule.normalise(" ".join(theme.words)).split()

    def centre(self, number: int) -> NDArray[np.float32]:
        return self.centres[self.themes.index(self.theme(number))]

    def likeness(self, direction: NDArray[np.float32]) -> NDArray[np.float32]:
        """Return each entry's likeness to a direction."""
        return (self.space.vectors @ direction)[self.documents]

    @cached_property
    def fits(self) -> NDArray[np.float32]:
        """Each entry's likeness to its main theme, which is zero for OTHER."""
        fits = np.zeros(len(self.main), np.float32)
        for theme, centre in zip(self.themes, self.centres, strict=True):
            own = np.flatnonzero(self.main == theme.number)
            fits[own] = self.space.vectors[self.documents[own]] @ centre
        return fits

    @cached_property
    def floor(self) -> float:
        return floor_of(self.fits)

    def rows(self, number: int, where: Where = ()) -> RankedRows:
        """List the rows that have a theme, the most typical first, and then those of which it is not the main one."""
        if number == OTHER:
            records = np.flatnonzero((self.main_of_rows(where) == OTHER) & self.passing(where))
            return self.listed(self.corpus.records.by_row(records)[0], where)
        has_it = (self.theme_set.numbers == number).any(axis=1)
        records = np.flatnonzero(has_it[self.entries] & self.passing(where))
        scores = self.likeness(self.centre(number))[self.entries[records]]
        return self._ranked(records, scores, -scores - 2 * (self.main_of_rows(where)[records] == number), number, where)

    def borderline(self, number: int, where: Where = ()) -> RankedRows:
        """List the rows that have barely got into a theme or stayed out of it, and that the user has not judged."""
        is_open = (self.documents >= 0) & ~self.theme_set.is_accepted & self.passing(where)[self.records]
        is_open[[entry for entry, theme in self.theme_set.rejections if theme == number]] = False
        likeness, is_member = self.likeness(self.centre(number)), self.main == number
        entries = np.flatnonzero(is_open & (is_member | (likeness > self.floor)))
        others = [place for place, theme in enumerate(self.themes) if theme.number != number]
        rivals = (self.space.vectors[self.documents[entries]] @ self.centres[others].T).max(axis=1, initial=self.floor)
        margins = np.abs(likeness[entries] - rivals)
        nearest = np.argsort(margins, kind="stable")[:_BORDERLINE]
        return self._ranked(self.records[entries[nearest]], likeness[entries[nearest]], margins[nearest], number, where)

    def listed(self, records: Rows, where: Where = ()) -> RankedRows:
        """List some records as they stand, with no word marked."""
        return RankedRows(self.corpus, records, np.zeros(len(records), np.float32), lambda _: records[:0], where)

    def main_of_rows(self, where: Where = ()) -> Numbers:
        """Give each record the main theme of its row. Of its cells that pass the filter, the most telling decides."""
        main = np.where(self.passing(where), self.main[self.entries], OTHER)
        rows = self.corpus.records.row_numbers
        if rows[-1] + 1 == len(rows):
            return main
        sizes = self.space.sizes[self.space.documents]
        strengths = np.where(self.theme_set.is_accepted[self.entries], np.inf, self.fits[self.entries] * np.sqrt(sizes))
        best_first = np.lexsort((-strengths, main == OTHER, rows))
        return main[best_first[np.flatnonzero(np.diff(rows, prepend=-1))]][rows]

    def passing(self, where: Where) -> NDArray[np.bool_]:
        """Say for each record whether it has text and passes a filter."""
        return (self.entries >= 0) & records_where(self.corpus, where)

    def _ranked(
        self, records: Rows, scores: NDArray[np.float32], keys: NDArray[Any], number: int, where: Where
    ) -> RankedRows:
        order = np.argsort(keys, kind="stable")
        return RankedRows(
            self.corpus, records[order], scores[order], partial(self._markers, self.centre(number)), where
        )

    def _markers(self, centre: NDArray[np.float32], document: int) -> Rows:
        """Find the words of a document that speak of a theme."""
        start, stop = self.corpus.boundaries[document] + 1, self.corpus.boundaries[document + 1]
        ids = self.corpus.ids[start : min(stop, start + 100 * PASSAGE_TOKENS)]
        known = np.where(ids < len(self.space.weights), ids, 0)
        likeness = (
            unit_rows(self.space.word_vectors[known]) @ centre * ((known == ids) & (self.space.weights[known] > 0))
        )
        return telling_positions(most_alike(likeness, _MARKED_LIKENESS, _MOST_MARKED), start, PASSAGE_TOKENS)


def floor_of(fits: NDArray[np.float32]) -> float:
    return float(np.clip(_FLOOR * np.median(fits[fits > 0]) if (fits > 0).any() else 0, *_FLOOR_LIMITS))
