"""Lines of the user's own text, each with what matched picked out and its source below."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from w2v_studio.analysis.documents.hits import Hit, RankedRows
from w2v_studio.analysis.groups.grouping import useful_labels
from w2v_studio.analysis.text.concordance import Concordance, Line
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import PLACE_LABELS
from w2v_studio.corpus.matches import Matches
from w2v_studio.gui.controllers.jobs import Job, JobRunner
from w2v_studio.gui.widgets.basics import ElidedLabel, Item, column, label, row, stretching
from w2v_studio.gui.widgets.marked_text import MarkedText, MarkedTextDelegate
from w2v_studio.gui.widgets.table_view import NO, YES, Cell, Contents, Table
from w2v_studio.runtime.errors import StudioError
from w2v_studio.runtime.translation import tr

Found = Concordance | RankedRows
AnyLine = Line | Hit

PAGE = 60  # lines made at once
_LONGEST_SHOWN = 100_000  # bytes of a document that is opened whole


class LinesTable(Table):
    """While it `is_judging`, each line ends in a tick and a cross, for which Y and Delete stand."""

    judged = Signal(int, bool)  # a record, and whether it was accepted

    def __init__(self, text_lines: int) -> None:
        super().__init__(tr("Text"), "", "", numbers=2, name=tr("Concordance"), width=28)
        self.concordance: Found | None = None
        self.lines: Sequence[AnyLine] = []
        self.remark_on: Callable[[int], str] = lambda _: ""  # what stands before a record's source
        self._labels: list[str] = []
        self.horizontalHeader().hide()
        self.wrap_rows(text_lines + 1, spare=6)
        self._delegate = MarkedTextDelegate(self, self._marked, text_lines)
        self.setItemDelegateForColumn(0, self._delegate)
        self.horizontalHeader().sectionResized.connect(self._fit_rows)
        self.set_judging(False)
        self.doubleClicked.connect(lambda index: self._open(index) if index.column() == 0 else None)
        self.clicked.connect(lambda index: self._judge(index, index.column() == 1) if index.column() else None)

    @property
    def current(self) -> AnyLine | None:
        rows = self.selectionModel().selectedRows()
        return self.lines[rows[0].row()] if rows else None

    def set_judging(self, is_judging: bool) -> None:
        for number in (1, 2):
            self.setColumnHidden(number, not is_judging)

    def show_lines(self, concordance: Found | None, lines: Sequence[AnyLine], labels: list[str]) -> None:
        self.concordance, self.lines, self._labels = concordance, lines, labels
        self.show_list([(_text_of(line), YES, NO) for line in lines])
        self._fit_rows()

    def _fit_rows(self) -> None:
        metrics, width = self.fontMetrics(), self.columnWidth(0)
        for number, line in enumerate(self.lines):
            self.setRowHeight(number, self._delegate.height_for(_text_of(line), metrics, width))

    def source_of(self, line: AnyLine) -> str:
        assert self.concordance
        corpus = self.concordance.corpus
        reading, labels = corpus.readings[corpus.records.sources[line.record]], corpus.labels_of(line.record)
        name = corpus.labels["file"].source_values[corpus.records.sources[line.record]] if "file" in labels else ""
        place = f"{name or line.source}, {reading.unit} {line.row:,}"
        repeats = f"× {line.repeats:,}" if isinstance(line, Hit) and line.repeats > 1 else ""
        parts = [
            repeats,
            self.remark_on(line.record),
            place,
            *(labels[name] for name in self._labels if name in labels),
        ]
        return "  ·  ".join(filter(None, parts))

    def contents(self) -> Contents:
        """Return all the lines, not only those made so far."""
        concordance, labels = self.concordance, self._labels
        if concordance is None:
            return Contents([tr("Text")], 0, lambda _: ())

        def cells(number: int) -> list[Cell]:
            line = concordance.lines(number, number + 1)[0]
            own = line[:5] if isinstance(line, Line) else (line.excerpt, line.score, line.source, line.row)
            return [*own, *(concordance.corpus.labels_of(line.record).get(name, "") for name in labels)]

        titles = ["before", "match", "after"] if isinstance(concordance, Concordance) else ["text", "score"]
        return Contents([*titles, "source", "row", *labels], len(concordance), cells)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, key = self.currentIndex(), event.key()
        if index.isValid() and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open(index)
        elif (
            index.isValid()
            and not self.isColumnHidden(1)
            and key in (Qt.Key.Key_Y, Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
        ):
            self._judge(index, key == Qt.Key.Key_Y)
        else:
            super().keyPressEvent(event)

    def _judge(self, index: QModelIndex, is_accepted: bool) -> None:
        self.judged.emit(self.lines[index.row()].record, is_accepted)

    def _marked(self, number: int) -> MarkedText:
        line = self.lines[number]
        marks = line.marks if isinstance(line, Hit) else [(len(line.before), len(line.before + line.match))]
        return MarkedText(_text_of(line), marks, self.source_of(line))

    def _open(self, index: QModelIndex) -> None:
        assert self.concordance
        line, records = self.lines[index.row()], self.concordance.corpus.records
        (start, stop), marked = records.span(line.record), self._marked(index.row())
        dialog, page = QDialog(self), QPlainTextEdit(readOnly=True)
        page.setPlainText(records.text(line.record) if stop - start <= _LONGEST_SHOWN else f"… {marked.text} …")
        if marked.marks:
            page.find(marked.text[slice(*marked.marks[0])])
        dialog.setWindowTitle(tr("The document"))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setLayout(column(label(marked.footnote, "muted", wrap=True), page, margins=(12, 12)))
        dialog.resize(600, 360)
        dialog.show()


def _text_of(line: AnyLine) -> str:
    return line.excerpt if isinstance(line, Hit) else line.before + line.match + line.after


class ConcordanceView(QWidget):
    """A concordance, or a list of rows, that makes more lines as it is scrolled."""

    shown = Signal()  # other lines, or none

    def __init__(self, jobs: JobRunner, lane: str, *beside_summary: Item, text_lines: int = 2) -> None:
        super().__init__()
        self._jobs, self._lane = jobs, lane
        self._labels: list[str] = []
        self.summary, self.table = ElidedLabel("small"), LinesTable(text_lines)
        self.setLayout(column(stretching(row(self.summary, *beside_summary), self.summary), self.table, spacing=5))
        self.table.verticalScrollBar().valueChanged.connect(self._load_more)

    def search(self, find: Callable[[Job], Matches], title: str = "") -> None:
        self.show_found(lambda job: Concordance(find(job)), title)

    def show_found(self, find: Callable[[Job], Found], title: str = "", keeps_place: bool = False) -> None:
        """Find some lines, and show them from the top or, if it `keeps_place`, from where the last were."""
        count = max(len(self.table.lines), PAGE) if keeps_place else PAGE

        def work(job: Job) -> tuple[Found, Sequence[AnyLine], list[str], str]:
            found = find(job)
            return found, found.lines(0, count, job.report), _shown_labels(found.corpus), found.describe()

        job = Job(work, lambda result: self._show(*result, keeps_place=keeps_place), self._refuse, title)
        self._jobs.submit(self._lane, job, replace=True)

    def show_nothing(self, why: str) -> None:
        self._jobs.cancel(self._lane)
        self.summary.setText(why)
        self.table.show_lines(None, [], [])
        self.shown.emit()

    def _refuse(self, error: StudioError) -> None:
        self.show_nothing(str(error))

    def _show(
        self, found: Found, lines: Sequence[AnyLine], labels: list[str], summary: str, *, keeps_place: bool
    ) -> None:
        at, position = self.table.currentIndex().row(), self.table.verticalScrollBar().value()
        self._labels = labels
        self.summary.setText(summary)
        self.table.show_lines(found, lines, labels)
        if keeps_place and at >= 0 and self.table.hasFocus():
            self.table.selectRow(min(at, len(lines) - 1))
        self.table.verticalScrollBar().setValue(position if keeps_place else 0)
        self.shown.emit()

    def _load_more(self) -> None:
        concordance, lines, bar = self.table.concordance, self.table.lines, self.table.verticalScrollBar()
        is_near_end = bar.value() >= bar.maximum() - 2 * bar.pageStep()
        if concordance and len(lines) < len(concordance) and is_near_end and not self._jobs.is_busy(self._lane):
            job = Job(lambda job: concordance.lines(len(lines), len(lines) + PAGE, job.report), self._append)
            self._jobs.submit(self._lane, job)

    def _append(self, more: Sequence[AnyLine]) -> None:
        position = self.table.verticalScrollBar().value()
        self.table.show_lines(self.table.concordance, [*self.table.lines, *more], self._labels)
        self.table.verticalScrollBar().setValue(position)


def _shown_labels(corpus: Corpus) -> list[str]:
    return [name for name in useful_labels(corpus) if name not in PLACE_LABELS]
