"""The scores of each matrix, what failed, and the user's own checks."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QLineEdit, QWidget

from w2v_studio.embedding.embedding import VECTOR_NAMES
from w2v_studio.embedding.query_syntax import MAX_QUERY_LENGTH
from w2v_studio.gui.controllers.dialogs import Dialogs
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.widgets.basics import ElidedLabel, button, column, row, stretching, tooltip
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.table_view import Cell, Faint, Table
from w2v_studio.quality.answer_ranks import NEAR
from w2v_studio.quality.question_sets import standard_folder
from w2v_studio.quality.questions import OWN_CHECKS
from w2v_studio.quality.scores import FEWEST, TABLED, Miss, Score, score_matrices, tabled_for
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.judging import with_built_in

_TIP = tr(
    "A percentage is of the covered questions that passed: an analogy by its first answer, and a word of a "
    "group by having another among its {near} nearest. A decimal is Spearman's correlation with the ratings. "
    "Below each stands its 95% interval. A score on fewer than {fewest} different answers is grey. Chance is "
    "what random vectors would score.",
    near=NEAR,
    fewest=FEWEST,
)
_CHECK_HINT = tr("Your own check:  tea, coffee, juice   or   man : king :: woman : queen")


def score_cell(score: Score) -> str:
    return f"{score.spell(score.value)}\n{score.interval}".strip()


def name_cell(score: Score) -> str:
    name = f"     {score.name}" if score.section else score.questions.title.replace(" (", "\n(")
    return Faint(name) if score.is_thin else name


def _row_cells(scores: list[Score]) -> list[Cell]:
    first = scores[0]
    cells = _padded([score_cell(each) for each in scores])
    return [name_cell(first), first.coverage.replace(", ", "\n"), *cells, first.spell(first.chance)]


def _miss_cells(miss: Miss) -> tuple[Cell, Cell]:
    return miss.question if miss.word else Faint(miss.question), miss.result


def _padded(cells: list[str]) -> list[str]:
    """Fill the columns of the matrices that a model lacks, which are hidden."""
    return cells + [""] * (len(TABLED) - len(cells))


class ScoresView(QWidget):
    def __init__(self, studio: Studio, dialogs: Dialogs) -> None:
        super().__init__()
        self._studio, self._state, self._store, self._dialogs = studio, studio.state, studio.state.quality, dialogs
        self._sets: list[list[Score]] = []
        self._rows: list[list[Score]] = []
        self._chosen, self._missed = ("", "", 0), list[Miss]()  # a set, a section, and a matrix
        self.entry = QLineEdit(placeholderText=_CHECK_HINT, maxLength=MAX_QUERY_LENGTH)
        self.entry.setAccessibleName(tr("Add a check"))
        self.standard = button(tr("Add the standard sets"), studio.quality.open_questions)
        self.standard.setEnabled(standard_folder() is not None)
        self.standard.setToolTip(tooltip(tr("Google's analogies, WordSim-353 and SimLex-999. They need gensim.")))
        open_file = button(tr("Open questions…"), self._open, tip=tr("Four words a line, or two words and a rating."))
        self.table = Table(
            tr("Questions"),
            tr("Covered"),
            *TABLED.values(),
            tr("Chance"),
            numbers=len(TABLED) + 2,
            name=tr("Scores"),
            width=100,
        )
        self.table.fix_width(len(TABLED) + 2, 64)
        self.table.wrap_rows(2)
        self.table.fix_width(1, 108)
        self.table.horizontalHeader().setToolTip(tooltip(_TIP))
        self.heading, self.misses = ElidedLabel("small"), Table(tr("Question"), "", numbers=0, name=tr("What failed"))
        self.misses.horizontalHeader().hide()
        self.remove = button(tr("Remove"), self._remove, "link")
        failed = column(stretching(row(self.heading, self.remove), self.heading), self.misses, spacing=5)
        tables = column(self.table, failed, spacing=10)
        tables.setStretch(0, 3)
        tables.setStretch(1, 2)
        self.setLayout(column(row(self.entry, button(tr("Add"), self._add), 12, open_file, self.standard), tables))

        self.entry.returnPressed.connect(self._add)
        self.table.picked.connect(self._choose)
        self.misses.doubleClicked.connect(self._look_up)
        state = self._state
        WhileShown(self, self._ask, state.space_changed, state.phase_changed, self._store.questions_changed)
        self._show([])

    def _add(self) -> None:
        def added() -> None:
            self._chosen = OWN_CHECKS, "", self._chosen[2]
            self.entry.clear()

        if self.entry.text().strip():
            self._studio.quality.add_check(self.entry.text(), added)

    def _open(self) -> None:
        for path in self._dialogs.open_paths(tr("Choose files of analogies or rated pairs")):
            self._studio.quality.open_questions(path)

    def _remove(self) -> None:
        name, section, _ = self._chosen
        if name == OWN_CHECKS:
            project = self._state.project
            project.set_checks([check for check in project.checks if str(check) != section])
        else:
            self._store.set_opened([each for each in self._store.opened if each.name != name])

    def _ask(self) -> None:
        space, chosen = self._state.space, self._store.chosen_sets()
        if space is None or self._state.phase in ("preparing", "running"):
            self._studio.jobs.cancel("scores")
            self._show([])
            return

        def work(job: Job) -> list[list[Score]]:
            self._studio.load_kernels(job)
            found = score_matrices(space, with_built_in(chosen, space.vocabulary), job.report)
            for scores in found:  # here, off the GUI thread
                for score in scores:
                    _ = [each.estimate for each in (score, *score.sections)]
            return found

        self._studio.jobs.submit("scores", Job(work, self._show, title=tr("Scoring")), replace=True)

    def _choose(self, index: QModelIndex) -> None:
        score, matrix = self._rows[index.row()][0], index.column() - 2
        self._chosen = score.questions.name, score.section, matrix if 0 <= matrix < len(TABLED) else self._chosen[2]
        self._show(self._sets)

    def _show(self, sets: list[list[Score]]) -> None:
        (name, section, matrix), self._sets, self._rows = self._chosen, sets, []
        for scores in sets:
            is_open = scores[0].questions.name == name
            self._rows += (
                [scores, *map(list, zip(*(each.sections for each in scores), strict=True))] if is_open else [scores]
            )
        cells: list[list[Cell]] = [_row_cells(each) for each in self._rows]
        tabled = tabled_for(sets[0][0].space.embedding) if sets else TABLED
        matrix = min(matrix, len(tabled) - 1)
        for at, title in enumerate(_padded([*tabled.values()]), 2):
            self.table.set_title(at, title)
            self.table.setColumnHidden(at, not title)
        position = self.table.verticalScrollBar().value()
        self.table.show_list(cells)
        self.table.verticalScrollBar().setValue(position)
        places = [(each[0].questions.name, each[0].section) for each in self._rows]
        is_own = bool(section) if name == OWN_CHECKS else name in (each.name for each in self._store.opened)
        self.remove.setVisible(is_own and (name, section) in places)
        self._studio.jobs.cancel("misses")
        self._show_misses([])
        if (name, section) in places:
            self.table.selectRow(at := places.index((name, section)))
            self.heading.setText(tr("What failed, with {matrix} vectors", matrix=VECTOR_NAMES[list(tabled)[matrix]]))
            score = self._rows[at][matrix]
            self._studio.jobs.submit(
                "misses", Job(lambda job: score.misses(job.report), self._show_misses, title=tr("Listing"))
            )
        else:
            self.heading.setText(
                tr("Click a score to see what failed.") if sets else tr("A run is scored here once it has ended.")
            )

    def _show_misses(self, misses: list[Miss]) -> None:
        self._missed = misses
        self.misses.show_rows(len(misses), lambda at: _miss_cells(misses[at]))

    def _look_up(self, index: QModelIndex) -> None:
        if word := self._missed[index.row()].word:
            self._state.look_up(word)
            self._state.set_tab("explore")
