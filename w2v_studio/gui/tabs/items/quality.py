"""The Quality tab of imported items."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QFrame, QWidget

from w2v_studio.analysis.listing import Listing
from w2v_studio.embedding.space import Space
from w2v_studio.gui.controllers.dialogs import Dialogs
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.widgets.basics import STRETCH, button, column, label, row, stretching
from w2v_studio.gui.widgets.fields import Choice
from w2v_studio.gui.widgets.pages import Pages, WhileShown
from w2v_studio.gui.widgets.table_view import Table
from w2v_studio.quality.items import MOST_LISTED
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.items import compare_items, judge_items, usual_label
from w2v_studio.workflows.opening import open_run

_LANE = "item quality"


class _Kind(NamedTuple):
    title: str
    meaning: str
    columns: str  # a letter for each: t is wide text, s is short text, and n is a number
    is_counted: bool = True  # in its tab


_JUDGED = (
    _Kind(
        tr("Labels"),
        tr("How often the neighbours of a label's items have that label too, the worst first."),
        "tnnn",
        False,
    ),
    _Kind(tr("Confused"), tr("Labels whose items stand among those of another."), "ttnn", False),
    _Kind(
        tr("Near-duplicates"), tr("Items that are ten times nearer to another than neighbours usually are."), "ntntsn"
    ),
    _Kind(tr("Outliers"), tr("Items whose nearest neighbours are unusually far."), "ntsn"),
    _Kind(
        tr("Mislabelled?"),
        tr("At least 8 of each one's 10 neighbours have one other label. Read them: the vectors may be wrong."),
        "ntssn",
    ),
)
_COMPARED = (
    _Kind(
        tr("A against B"),
        tr("How often neighbours share each label on either side, the greatest difference first."),
        "tnnn",
        False,
    ),
    _Kind(tr("Changed most"), tr("The items whose neighbours differ most between the two."), "ntttn", False),
)


class _Page(QWidget):
    def __init__(self, kind: _Kind, show_item: Callable[[int], object]) -> None:
        super().__init__()
        self.kind, self._show_item = kind, show_item
        self.table = Table(*[""] * len(kind.columns), name=kind.title, width=124)
        for at, letter in enumerate(kind.columns):
            if letter != "t":
                self.table.fix_width(at, 150 if letter == "s" else 124 if at else 76)
        self.table.set_number_columns(len(kind.columns.rstrip("n")))
        self.note = label(kind.meaning, "muted", wrap=True)
        self.setLayout(stretching(column(self.note, self.table), self.table))
        self.table.doubleClicked.connect(self._open)

    def show_listing(self, listing: Listing) -> None:
        for at, title in enumerate(listing.titles):
            self.table.set_title(at, title)
        self.table.show_list(listing.rows)
        hint = tr("Double-click one to see it on the map.") if self.kind.columns[0] == "n" else ""
        more = tr("Only the first {count:,} are listed.", count=MOST_LISTED) if len(listing.rows) == MOST_LISTED else ""
        self.note.setText(" ".join([self.kind.meaning, hint if listing.rows else tr("There are none."), more]))

    def _open(self, index: QModelIndex) -> None:
        if self.kind.columns[0] == "n":
            self._show_item(int(self.table.contents().row(index.row())[0]) - 1)


class ItemQualityPanel(QFrame):
    def __init__(self, studio: Studio, dialogs: Dialogs, outputs: Outputs, show_item: Callable[[int], object]) -> None:
        super().__init__()
        self._studio, self._state, self._dialogs = studio, studio.state, dialogs
        self.setProperty("role", "surface")
        self._space: Space | None = None
        self._other: Path | None = None  # the embedding that it is compared with
        self._is_judged = False
        self.label, self.verdict = Choice({}), label(role="title", wrap=True)
        self.label.setAccessibleName(tr("Judge by"))
        self.label.setFixedWidth(170)
        self.tables = [_Page(kind, show_item) for kind in (*_JUDGED, *_COMPARED)]
        self.save = button(tr("Save this table…"), lambda: self._save(outputs), "link")
        self.pages = Pages({page.kind.title: page for page in self.tables}, self.save, spacing=8)
        self.compare = button(tr("Compare with another embedding…"), self._choose_other)
        self.comparison = label(role="prose", wrap=True)
        top = row(label(tr("Judge by"), "muted"), self.label, STRETCH, self.compare)
        self.setLayout(stretching(column(top, self.verdict, self.comparison, self.pages, margins=(14, 10)), self.pages))
        self.label.activated.connect(self._judge)
        self._in_sight = WhileShown(self, self._start, self._state.space_changed)

    def _start(self) -> None:
        space = self._state.space
        if space is None or (table := space.embedding.table) is None:
            self._studio.jobs.cancel(_LANE)
        elif space is not self._space:
            if self._space is None or self._space.embedding.table is not table:
                self._other = None
                titles = dict.fromkeys([*table.categories, *table.titles])
                self.label.offer({"": tr("No labels")} | {title: title for title in titles}, usual_label(table))
            self._space = space
            self._judge()

    def _choose_other(self) -> None:
        for path in self._dialogs.open_path(tr("Choose another embedding of the same items")):
            self._other = path
            self._judge(shows_comparison=True)

    def _judge(self, *_: object, shows_comparison: bool = False) -> None:
        studio, space, other, title = self._studio, self._space, self._other, self.label.chosen()
        name = self._state.project.name
        assert space
        self._is_judged, self._other = False, None  # a file that cannot be compared is not tried again
        self.verdict.setText(tr("Finding each item's neighbours…"))
        self.comparison.hide()
        for page in self.tables:
            page.table.show_list([])
            self.pages.offer_page(page, page.kind in _JUDGED)

        def work(job: Job) -> tuple[str, list[Listing]] | None:
            studio.load_kernels(job)
            judged = judge_items(space, title, job.report)
            listings = [
                judged.labels(),
                judged.confusions(),
                judged.duplicates(),
                judged.outliers(),
                judged.mislabelled(),
            ]
            job.post(self._show_judged, (judged.describe(), listings))
            if other is None:
                return None
            second = open_run(other, studio.tasks, job.report).embedding
            compared = compare_items(space, second, (name, other.name), title, job.report)
            sides = tr("A is {first}, and B is {second}.", first=name, second=other.name)
            return f"{sides} {compared.describe()}", [compared.labels(), compared.changes()]

        def show_compared(found: tuple[str, list[Listing]] | None) -> None:
            if found:
                self._other = other
                self.comparison.setText(found[0])
                self.comparison.show()
                for page, listing in zip(self.tables[len(_JUDGED) :], found[1], strict=True):
                    page.show_listing(listing)
                    self.pages.offer_page(page, True)
                if shows_comparison:
                    self.pages.show_page(self.tables[len(_JUDGED) + (not found[1][0].rows)])

        def ended() -> None:
            if not (self._is_judged or studio.jobs.is_busy(_LANE)):
                self.verdict.setText(tr("Stopped. Choose a column to start again."))

        studio.jobs.submit(_LANE, Job(work, show_compared, title=tr("Finding neighbours"), ended=ended), replace=True)

    def _show_judged(self, found: tuple[str, list[Listing]]) -> None:
        self._is_judged = True
        self.verdict.setText(found[0])
        for at, (page, listing) in enumerate(zip(self.tables, found[1], strict=False)):
            page.show_listing(listing)
            count = f" ({len(listing.rows):,})" if page.kind.is_counted else ""
            self.pages.tabs.setTabText(at, page.kind.title + count)

    def _save(self, outputs: Outputs) -> None:
        page = self.tables[self.pages.tabs.currentIndex()]
        outputs.save_table(page.kind.title, page.table.contents())
