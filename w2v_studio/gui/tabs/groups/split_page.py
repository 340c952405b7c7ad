"""Which words two parts of the text use differently, by training on each."""

from PySide6.QtWidgets import QWidget

from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.groups.page import Lane
from w2v_studio.gui.tabs.groups.split_chooser import SplitChooser
from w2v_studio.gui.views.changes import PAGE, ChangesView
from w2v_studio.gui.widgets.basics import column, label, stretching
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.quality.comparison import Change, Comparison
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.comparing import last_split

_EMPTY = tr("Which words do two groups use differently? This trains on each side, and so needs a large text.")
_CHANCE = tr("About one word in a hundred passes that by chance, and each run names others. Grey words did not.")


class SplitPage(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.chooser, self.note, self.changes = (
            SplitChooser(studio),
            label(role="muted", wrap=True),
            ChangesView(studio, "split"),
        )
        self._lane = Lane(studio, "split", self._show_nothing)
        self.setLayout(stretching(column(self.chooser, self.note, self.changes), self.changes))
        WhileShown(self, self._ask, studio.state.runs_changed, studio.state.corpus_changed)

    def _ask(self) -> None:
        pair = last_split(self._studio.state.project)
        if pair is None:
            self._lane.refuse(_EMPTY)
            return
        names = [run.name for run in pair.runs]

        def work(job: Job) -> tuple[Comparison, list[Change], str]:
            self._studio.load_kernels(job)
            return pair.comparison, pair.comparison.changes(PAGE), pair.comparison.describe()

        def show(found: tuple[Comparison, list[Change], str]) -> None:
            self.note.setText(f"{found[2]} {_CHANCE}")
            self.changes.show_changes(found[0], found[1], names)

        self._lane.ask([(run.id, run.name) for run in pair.runs], tr("Comparing"), work, show)

    def _show_nothing(self, why: str) -> None:
        self.note.setText(why)
        self.changes.show_changes(None, [], ["", ""])
