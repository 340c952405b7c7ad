"""The words that moved, on two linked maps, and those that only one side has."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from w2v_studio.figures.colouring import plain
from w2v_studio.figures.scene import Mark, Scene
from w2v_studio.gui.controllers.jobs import Job, JobRunner
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.views.map.canvas import MapCanvas
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import ElidedLabel, column, row, stretching, tooltip
from w2v_studio.gui.widgets.table_view import Cell, Contents, Faint, Table
from w2v_studio.quality.comparison import Change, Comparison
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import tr

PAGE = 500  # rows whose neighbours are looked up at once
_MOST_MAPPED, _MARKED = 3000, 6
_TIP = tr("One less the cosine between a word's two vectors, once aligned; for a split, less that of a random split.")


class ChangesTable(Table):
    """Lists every word that was compared. Its neighbours take time, so they are found as their page is reached."""

    def __init__(self, jobs: JobRunner, lane: str) -> None:
        super().__init__(
            tr("Word"), tr("Change"), tr("Near in A"), tr("Near in B"), numbers=0, name=tr("Changed words")
        )
        self._jobs, self._lane = jobs, lane
        self._comparison: Comparison | None = None
        self._pages: dict[int, list[Change]] = {}

    def show_changes(self, comparison: Comparison | None, first_page: list[Change]) -> None:
        self._jobs.cancel(self._lane)
        self._comparison, self._pages = comparison, {0: first_page}
        self.show_rows(len(comparison.words) if comparison else 0, self._cells_at_hand)

    def contents(self) -> Contents:
        comparison, pages, (titles, length, _) = self._comparison, dict(self._pages), super().contents()

        def cells(number: int) -> Sequence[Cell]:
            assert comparison
            page, place = divmod(number, PAGE)
            if page not in pages:
                pages[page] = comparison.changes(PAGE, page * PAGE)
            return _cells(pages[page][place], comparison)

        return Contents(titles, length, cells)

    def _cells_at_hand(self, number: int) -> Sequence[Cell]:
        comparison, pages, (page, place) = self._comparison, self._pages, divmod(number, PAGE)
        assert comparison
        if page in pages:
            return _cells(pages[page][place], comparison)

        def keep(changes: list[Change]) -> None:
            pages[page] = changes
            self.viewport().update()

        if not self._jobs.is_busy(self._lane):
            self._jobs.submit(self._lane, Job(lambda _: comparison.changes(PAGE, page * PAGE), keep))
        return comparison.words[comparison.order[number]], "…", "", ""


def _cells(change: Change, comparison: Comparison) -> Sequence[Cell]:
    is_chance = comparison.against_chance is not None and not change.is_beyond_chance
    return Faint(change.word) if is_chance else change.word, change.change, change.near_first, change.near_second


class ChangesView(QWidget):
    def __init__(self, studio: Studio, name: str) -> None:
        super().__init__()
        self._studio, self._maps_lane = studio, f"maps of {name}"
        self._comparison: Comparison | None = None
        self._subject = object()
        self.table = ChangesTable(studio.jobs, f"changes of {name}")
        self.table.fix_width(0, 120)
        self.table.fix_width(1, 72)
        self.table.horizontalHeader().setToolTip(tooltip(_TIP))
        self.maps = [MapCanvas(tr("Map of {side}", side=side), "") for side in "AB"]
        self.titles = [ElidedLabel("small") for _ in "AB"]
        maps = row(
            *(stretching(column(*each, spacing=0), each[1]) for each in zip(self.titles, self.maps, strict=True))
        )
        self.search, self.answer = (
            QLineEdit(placeholderText=tr("Find a word"), clearButtonEnabled=True),
            ElidedLabel("small"),
        )
        self.search.setAccessibleName(tr("Find a word"))
        self.search.setFixedWidth(200)
        self.search.returnPressed.connect(self._find)
        finder = stretching(row(self.search, self.answer), self.answer)
        self.setLayout(stretching(column(finder, self.table, maps), self.table, maps))
        self.table.selectionModel().currentRowChanged.connect(lambda index: self.mark(self.table.word_at(index)))
        self.table.chosen.connect(self.mark)
        for canvas, other in zip(self.maps, self.maps[::-1], strict=True):
            canvas.setMinimumWidth(200)
            canvas.word_clicked.connect(self.mark)
            canvas.steered.connect(other.look_through)

    def show_changes(self, comparison: Comparison | None, changes: list[Change], names: list[str]) -> None:
        self._comparison, self._subject = comparison, object()
        self.table.show_changes(comparison, changes)
        self.search.setEnabled(bool(changes))
        self.answer.clear()
        for side, title, canvas, name in zip("AB", self.titles, self.maps, names, strict=True):
            caption = tr("{side}: {name}, in the plane that shows both best", side=side, name=name)
            title.setText(caption if changes else "")
            canvas.setVisible(bool(changes))
        if changes:
            self.table.selectRow(0)
            self.mark(changes[0].word)

    def _find(self) -> None:
        comparison, typed = self._comparison, self.search.text().strip()
        if not (comparison and typed):
            return
        try:
            rank = comparison.rank_of(typed)
        except QueryError as error:
            self.answer.setText(str(error))
            return
        self.table.selectRow(rank)
        self.answer.setText(
            tr("Number {rank:,} of {count:,}, by how far it moved", rank=rank + 1, count=len(comparison.words))
        )

    def mark(self, word: str) -> None:
        comparison, subject = self._comparison, self._subject

        def work(job: Job) -> list[Scene]:
            assert comparison
            self._studio.load_kernels(job)
            return [_scene(comparison, side, word, subject) for side in (0, 1)]

        def show(scenes: list[Scene]) -> None:
            is_new = self.maps[0].scene.subject is not subject
            for canvas, scene in zip(self.maps, scenes, strict=True):
                canvas.show_scene(scene)
            if is_new:
                self.maps[1].look_through(self.maps[0].glide.camera)

        if comparison and word:
            self._studio.jobs.submit(self._maps_lane, Job(work, show), replace=True)


def _scene(comparison: Comparison, side: int, word: str, subject: object) -> Scene:
    """Make the scene of the shared words, with one of them and its neighbours on this side marked."""
    words = comparison.words[:_MOST_MAPPED]
    space = comparison.first if side == 0 else comparison.second
    marked = [word, *comparison.neighbours(space, [word], _MARKED)[0]] if word in space.vocabulary else []
    places = comparison.points(marked)[side]
    marks = [
        Mark(each, "found" if at else "asked", words.index(each) if each in words else places[at])
        for at, each in enumerate(marked)
    ]
    return Scene(comparison.points(words)[side], words.__getitem__, plain(theme.colours), subject, marks=marks)


class OneSidedView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tables = [
            Table(tr("Only in {side}", side=side), tr("Count"), name=tr("Only in {side}", side=side)) for side in "AB"
        ]
        self.setLayout(row(*self.tables, spacing=12))
