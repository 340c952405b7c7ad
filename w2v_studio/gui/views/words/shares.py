"""Some rows, such as those that hold some words, by the values of a label."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from w2v_studio.analysis.groups.grouping import has_order, useful_labels
from w2v_studio.analysis.groups.label_shares import Share, shares_by_label
from w2v_studio.analysis.listing import Percent
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.matches import Matches, SomeRows
from w2v_studio.corpus.options import Where
from w2v_studio.corpus.records import RowCount
from w2v_studio.gui.controllers.jobs import Job, JobRunner
from w2v_studio.gui.widgets.basics import ElidedLabel, column, row, stretching, tooltip
from w2v_studio.gui.widgets.fields import Choice
from w2v_studio.gui.widgets.table_view import Table
from w2v_studio.runtime.translation import tr

_TIP = tr(
    "Rows: those with this value that were found, repeats included. Distinct: the different texts among them. "
    "Share: their part of all the rows that were found. Rate: their part of all the rows with this value, which "
    "is the fairer one where values differ in size. A row counts under each question under which it was found."
)
_MOST_UNSORTED = 4  # more values than are in view stand commonest first


class SharesView(QWidget):
    def __init__(self, jobs: JobRunner, lane: str) -> None:
        super().__init__()
        self._jobs, self._lane = jobs, lane
        self._corpus: Corpus | None = None
        self._find: Callable[[Job], SomeRows] | None = None
        self.label, self.summary = Choice({}), ElidedLabel("small")
        self.label.setAccessibleName(tr("Label"))
        self.label.setFixedWidth(160)
        titles = tr("Value"), tr("Rows"), tr("Distinct"), tr("Share"), tr("Rate")
        self.table = Table(*titles, numbers=4, name=tr("Rows by label"), width=54)
        self.table.fix_width(2, 66)
        self.table.horizontalHeader().setToolTip(tooltip(_TIP))
        self.setLayout(column(stretching(row(self.summary, self.label), self.summary), self.table, spacing=5))
        self.label.activated.connect(self._ask)

    def show_words(self, corpus: Corpus | None, words: list[str], where: Where = ()) -> None:
        self.show_rows(corpus, (lambda job: Matches.of(corpus, words, where, job.report)) if corpus and words else None)

    def show_rows(self, corpus: Corpus | None, find: Callable[[Job], SomeRows] | None) -> None:
        if corpus is not self._corpus:
            names = useful_labels(corpus) if corpus else []
            self.label.offer({name: name for name in names}, self.label.currentText())
        self._corpus, self._find = corpus, find
        self.label.setVisible(self.label.count() > 0)
        self._ask()

    def _ask(self) -> None:
        corpus, find = self._corpus, self._find
        if not corpus or not find or not self.label.count():
            self._jobs.cancel(self._lane)
            self.summary.setText(tr("This text has no labels, such as a rating or a year.") if corpus and find else "")
            self.table.show_list([])
            return
        name = self.label.chosen()

        def work(job: Job) -> tuple[RowCount, list[Share]]:
            matches = find(job)
            shares = shares_by_label(matches, name)
            if len(shares) > _MOST_UNSORTED and not has_order(corpus, name):
                shares.sort(key=lambda each: -each.documents)
            return matches.count, shares

        self._jobs.submit(self._lane, Job(work, lambda found: self._show(*found)), replace=True)

    def _show(self, count: RowCount, shares: list[Share]) -> None:
        self.summary.setText(tr("{rows}, by", rows=count.describe()))
        self.table.setColumnHidden(2, all(each.distinct == each.documents for each in shares))  # values need the room
        self.table.show_list(
            [
                (each.value or tr("(none)"), each.documents, each.distinct, Percent(each.share), Percent(each.rate))
                for each in shares
            ]
        )
