"""The page that compares two runs or models."""

from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from w2v_studio.embedding.embedding import Vectors
from w2v_studio.gui.controllers.commands import Commands
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.quality.compare.measures import MeasuresView
from w2v_studio.gui.tabs.quality.compare.runs import RunList
from w2v_studio.gui.views.changes import PAGE, ChangesView, OneSidedView
from w2v_studio.gui.widgets.basics import column, label, row, stretching
from w2v_studio.gui.widgets.fields import Choice, check_box
from w2v_studio.gui.widgets.pages import Pages, WhileShown
from w2v_studio.quality.comparison import Change, Comparison
from w2v_studio.quality.runs import Run
from w2v_studio.quality.scores import Score
from w2v_studio.runtime.errors import StudioError
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.comparing import RunPair
from w2v_studio.workflows.judging import with_built_in

_EMPTY = tr("Train twice, or add a saved model or vectors. Then choose any two here.")


class _Result(NamedTuple):
    comparison: Comparison | None
    note: str
    changes: list[Change]
    one_sided: list[list[tuple[str, int]]]
    scores: list[tuple[Score, Score]]
    verdict: str = ""


class ComparePanel(QFrame):
    def __init__(self, studio: Studio, commands: Commands) -> None:
        super().__init__()
        self._studio, self._state, state = studio, studio.state, studio.state
        self.setProperty("role", "surface")
        self.runs = RunList(studio, commands)
        self.sides, self.note = [Choice({}), Choice({})], label(role="muted", wrap=True)
        self.verdict = label(wrap=True)
        self.unblended = check_box(
            tr("Without the blend"), tr("Compare the two runs that you watched, on equal terms.")
        )
        self.unblended.hide()
        self.unblended.clicked.connect(self._show_runs)
        self.changes, self.measures, self.one_sided = ChangesView(studio, "runs"), MeasuresView(), OneSidedView()
        self.pages = Pages(
            {
                tr("Words that moved"): self.changes,
                tr("Settings and scores"): self.measures,
                tr("On one side only"): self.one_sided,
            }
        )
        self.runs.setFixedWidth(230)
        sides = stretching(row(label("A", "title"), self.sides[0], 8, label("B", "title"), self.sides[1]), *self.sides)
        right = stretching(
            column(
                sides, stretching(row(self.verdict, self.unblended), self.verdict), self.note, self.pages, spacing=5
            ),
            self.pages,
        )
        self.setLayout(stretching(row(self.runs, right, spacing=16), right))
        for side, choice in zip("AB", self.sides, strict=True):
            choice.setAccessibleName(tr("Run {side}", side=side))
            choice.activated.connect(self._choose)
        WhileShown(self, self._show_runs, state.runs_changed, state.view_changed, state.quality.questions_changed)

    def _show_runs(self) -> None:
        """Show the two that were compared last. A new run becomes B, against the one before it."""
        runs = self._state.runs
        pair = runs.compared or runs.all[-2:]
        for choice, run in zip(self.sides, pair if len(pair) == 2 else (None, None), strict=True):
            choice.offer({each.id: each.name for each in runs.all}, run and run.id)
        if len(pair) == 2 and not runs.compared:
            runs.compare(*pair)  # which comes back here
        else:
            self._ask(pair)

    def _choose(self) -> None:
        first, second = (self._state.runs.with_id(choice.chosen()) for choice in self.sides)
        if first and second:
            self._state.runs.compare(first, second)

    def _ask(self, runs: list[Run]) -> None:
        state, chosen = self._state, self._state.quality.chosen_sets()
        self._studio.jobs.cancel("compare")
        if len(set(runs)) < 2:
            self.unblended.hide()
            self._show([], _Result(None, _EMPTY, [], [[], []], []))
            return
        vectors, caveat = _vectors_to_compare(runs, state.vectors)
        is_uneven = vectors == "default" and sum(run.embedding.offers("blend") for run in runs) == 1
        self.unblended.setVisible(is_uneven)
        if is_uneven and self.unblended.isChecked():
            vectors = "input"
        pair = RunPair((runs[0], runs[1]), state.runs.split_of(runs), vectors, state.chosen_postprocess)

        def work(job: Job) -> _Result:
            self._studio.load_kernels(job)
            scores = pair.scores(with_built_in(chosen, runs[0].embedding.vocabulary), job.report)
            try:
                found = pair.comparison
            except StudioError as error:
                return _Result(None, str(error), [], [[], []], scores)
            note = f"{found.describe()} {caveat}".strip()
            return _Result(
                found, note, found.changes(PAGE), [found.only_in(0), found.only_in(1)], scores, pair.verdict(scores)
            )

        job = Job(work, lambda result: self._show(runs, result), title=tr("Comparing"), valid_for="project")
        self._studio.jobs.submit("compare", job)

    def _show(self, runs: list[Run], result: _Result) -> None:
        self.note.setText(result.note)
        self.verdict.setText(result.verdict)
        self.verdict.setVisible(bool(result.verdict))
        self.changes.show_changes(result.comparison, result.changes, [run.name for run in runs] or ["", ""])
        self.measures.show_runs(runs, result.scores)
        for table, words in zip(self.one_sided.tables, result.one_sided, strict=True):
            table.show_list(words)


def _vectors_to_compare(runs: list[Run], shown: Vectors) -> tuple[Vectors, str]:
    """Take the vectors that are on show if they can tell the two runs apart, and say so where they are not taken."""
    if not all(run.embedding.offers(shown) for run in runs):
        return "default", tr("One side lacks the chosen vectors, so these are the usual ones of both.")
    if shown == "topic" and len({run.checkpoint.origin.digest for run in runs}) == 1:
        return "default", tr("Topic vectors depend only on the text, so these are the usual vectors of both.")
    return shown, ""
