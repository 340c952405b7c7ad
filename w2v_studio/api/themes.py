"""The themes of a text, and the user's changes to them."""

from __future__ import annotations  # or `inspect.signature` would fail on the types that are imported late

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Unpack, overload
from weakref import WeakKeyDictionary

from w2v_studio.analysis.documents.hits import Hit
from w2v_studio.analysis.groups.label_shares import Share, shares_by_label
from w2v_studio.analysis.listing import Listing
from w2v_studio.analysis.themes import editing
from w2v_studio.analysis.themes.finding import find_themes, lay_over
from w2v_studio.analysis.themes.summary import ThemeSummary, summarise, summary_listing, verdict
from w2v_studio.analysis.themes.theme_set import ThemeSet
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.api.by_label import ByLabel
from w2v_studio.api.documents import Row, documents_of, place_of
from w2v_studio.api.frames import ResultList, Tabular
from w2v_studio.api.model import Model
from w2v_studio.api.pictures import PictureOptions
from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.api.text_search import Filter
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import Where, as_where
from w2v_studio.corpus.records import RecordNumbers
from w2v_studio.figures.svg import picture_format
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.files import PathLike
from w2v_studio.workflows import themes as workflow
from w2v_studio.workflows.documents import Documents, records_of_rows
from w2v_studio.workflows.groups import By, themes_breakdown
from w2v_studio.workflows.outputs import check_destination
from w2v_studio.workflows.project import Project
from w2v_studio.workflows.word_lists import WordLists

if TYPE_CHECKING:
    from w2v_studio.api.mapping import DocumentMap

Which = str | ThemeSummary  # a theme, or its name or the start of that

# A model's themes that only a `count` of this program made. A later call without one does not get those.
_COUNTED: WeakKeyDictionary[Model, ThemeSet] = WeakKeyDictionary()


class Themes(Sequence[ThemeSummary], Tabular):
    """The themes, the largest first. `other` is the rows that fit none, and `note` says how far to trust them.

    Each change goes into the model's project, which `Model.save` saves.
    """

    def __init__(self, documents: Documents, themed: ThemedText, project: Project | None, where: Where) -> None:
        self._documents, self._where, self._project = documents, where, project
        self._history = project.lists if project else WordLists((), lambda: None)
        self._history.settle_themes(themed.theme_set)
        self._show(themed)

    def _show(self, themed: ThemedText) -> None:
        self.themed = themed
        *self._summaries, self.other = summarise(themed, self._where)
        self.note = f"{themed.note} {verdict(themed)}".strip()

    def __len__(self) -> int:
        return len(self._summaries)

    @overload
    def __getitem__(self, which: int | str) -> ThemeSummary: ...

    @overload
    def __getitem__(self, which: slice) -> list[ThemeSummary]: ...

    def __getitem__(self, which: int | str | slice) -> ThemeSummary | list[ThemeSummary]:
        if isinstance(which, str):
            return next(each for each in (*self, self.other) if each.number == self._number(which))
        return self._summaries[which]

    def __repr__(self) -> str:
        lines = (f"{each.count:>7,} {each.share:>4.0%}  {each.name}" for each in (*self, self.other))
        return "\n".join([*lines, self.note]).rstrip()

    def listing(self) -> Listing:
        return summary_listing([*self, self.other])

    def _note(self) -> str:
        return self.note

    @property
    def by_row(self) -> list[list[str]]:
        """The names of each row's themes, its main one first. The rows are those of `export` and `document_vectors`."""
        return list(workflow.themes_by_row(self.themed, self.themed.corpus.source_rows))

    def rows(self, theme: Which, n: int = 20) -> ResultList[Hit]:
        """Return a theme's rows, the most typical first."""
        return ResultList(self.themed.rows(self._number(theme), self._where).lines(0, n))

    def borderline(self, theme: Which, n: int = 10) -> ResultList[Hit]:
        """Return the rows that barely got into a theme or stayed out of it, for you to `accept` or `reject`."""
        return ResultList(self.themed.borderline(self._number(theme), self._where).lines(0, n))

    def label_shares(self, theme: Which, label: str) -> ResultList[Share]:
        """Count the rows that have a theme, as their main one or not, by each value of a label."""
        return ResultList(shares_by_label(self.themed.rows(self._number(theme), self._where), label))

    def by(self, label: str, theme: Which | None = None, *, series: str = "", with_further: bool = False) -> ByLabel:
        """Give each theme's share of the rows in each group of a label, or one theme's, with intervals.

        series: for one theme, a second label.
        with_further: count a row for each of its themes, and not only for its main one.
        """
        number = None if theme is None else self._number(theme)
        return ByLabel(
            partial(themes_breakdown, self.themed, number, By(label, series, self._where), with_further), self._inputs
        )

    def rename(self, theme: Which, name: str) -> None:
        self._edit(editing.rename(self._current(), self._number(theme), name))

    def merge(self, theme: Which, *others: Which) -> None:
        self._edit(editing.merge(self._current(), self._number(theme), list(map(self._number, others))))

    def split(self, theme: Which, parts: int = 2) -> None:
        self._edit(editing.split(self._current(), self._number(theme), parts))

    def delete(self, theme: Which) -> None:
        self._edit(editing.delete(self._current(), self._number(theme)))

    def add(self, words: str | Sequence[str] = (), *, rows: Iterable[Row] = (), name: str = "") -> ThemeSummary:
        """Add a theme from a few words, from example rows or from both, and return it."""
        self._edit(workflow.add_theme(self._documents, self._current(), words, self._records(rows), name))
        return self[self.themed.themes[-1].name]

    def accept(self, theme: Which, *rows: Row) -> None:
        """Make a theme the main one of these rows. Rows that are much like them follow."""
        self._edit(editing.accept(self._current(), self._number(theme), self._records(rows)))

    def reject(self, theme: Which, *rows: Row) -> None:
        """Take a theme from these rows. Those of its rows that are much like them leave too."""
        self._edit(editing.reject(self._current(), self._number(theme), self._records(rows)))

    def undo(self) -> None:
        self._history.undo()
        self._show(self._current())

    def redo(self) -> None:
        self._history.redo()
        self._show(self._current())

    def export(self, path: PathLike, *, progress: bool = True) -> int:
        """Write every row with all its columns and its themes, as CSV or .xlsx, and return their number."""
        with progress_bar("Exporting", progress) as bar:
            return workflow.export_themes(self.themed, path, self._where, None, self._inputs, report=bar)

    def map(self, label: str = "", *, dimensions: int = 2, progress: bool = True) -> DocumentMap:
        """Lay out the map of the documents, coloured by theme or by a label."""
        from w2v_studio.api.mapping import DocumentMap  # slow to import
        from w2v_studio.workflows.maps import document_map

        with progress_bar("Laying out", progress) as bar:
            return DocumentMap(document_map(self.themed, label, dimensions, bar), self._inputs)

    def save_map(
        self, path: PathLike, *, label: str = "", progress: bool = True, **options: Unpack[PictureOptions]
    ) -> None:
        """Draw that map as .png, .svg or .pdf."""
        picture_format(path)  # refused now, and not after the layout
        check_destination(path, self._inputs)
        self.map(label, progress=progress).save(path, **options)

    @property
    def _inputs(self) -> list[Path]:
        return [*self._documents.corpus.paths, *(self._project.input_paths if self._project else ())]

    def _current(self) -> ThemedText:
        """Return the project's themes, which another of these objects may have changed."""
        return workflow.themes_of(self._documents, self._history.themes, self.themed)

    def _edit(self, themed: ThemedText) -> None:
        self._history.edit_themes(themed.theme_set)
        self._show(themed)

    def _number(self, theme: Which) -> int:
        if isinstance(theme, ThemeSummary):
            return theme.number
        if not isinstance(theme, str):
            raise QueryError("Give a theme, or its name.")
        return workflow.theme_named(self.themed, theme)

    def _records(self, rows: Iterable[Row]) -> RecordNumbers:
        return records_of_rows(self._documents.corpus, map(place_of, rows))


def themes(
    model: Model | None, corpus: Corpus, count: int | None = None, *, where: Filter = None, progress: bool = True
) -> Themes:
    """Return the themes of a text: those of the model's project, or else new ones.

    model: with None they come from the text alone, which needs no training.
    count: how many to find afresh. Those that you have changed stay among them.
    where: labels that the rows must have to be counted, quoted and exported. A count finds themes among those.
    """
    documents, project = documents_of(model, corpus), model.project if model else None
    kept = project.lists.themes if project else None
    if project and not project.is_about(corpus):
        project = None  # another text is sorted into the project's themes, and does not change them
    if model and kept and not kept.is_edited and kept == _COUNTED.get(model):
        kept = None
    with progress_bar("Finding themes", progress) as bar:
        if count is None:
            themed = workflow.themes_of(documents, kept, None, bar)
        else:
            themed = lay_over(documents.space(bar), kept, bar)
            if len(themed.themes) != count or project is None or where:
                themed = find_themes(themed, count, bar, as_where(where))
    if model and project and count is not None and themed.theme_set != kept:
        project.lists.edit_themes(themed.theme_set)
        _COUNTED[model] = themed.theme_set
    return Themes(documents, themed, project, as_where(where))
