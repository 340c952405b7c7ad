"""The list of runs: naming, cloning and deleting them, and adding models and vectors from files."""

from PySide6.QtWidgets import QLineEdit, QWidget

from w2v_studio.gui.controllers.commands import Commands
from w2v_studio.gui.controllers.dialogs import Button
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.widgets.basics import STRETCH, button, column, label, row, tool, tooltip
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.table_view import Table
from w2v_studio.quality.runs import Run
from w2v_studio.runtime.translation import tr, trn
from w2v_studio.workflows.runs import Runs


class RunList(QWidget):
    def __init__(self, studio: Studio, commands: Commands) -> None:
        super().__init__()
        self._state, self._files, self._commands = studio.state, studio.files, commands
        self.table, self.name = Table(tr("Run"), numbers=0, name=tr("Runs")), QLineEdit(placeholderText=tr("Its name"))
        self.table.horizontalHeader().hide()
        self.table.wrap_rows(3)
        self.name.setToolTip(tooltip(tr("A run that you name is saved with the project.")))
        self.name.setAccessibleName(tr("The run's name"))
        self.explore = button(tr("Explore"), self._explore, tip=tr("Show this run in every other view."))
        self.clone = button(
            tr("Clone"), self._clone, tip=tr("Take its settings for the next run, to change and train.")
        )
        self.delete = tool("trash-can-outline", tr("Delete this run"), self._delete)
        self.add = button(tr("Add a file…"), self._add, "link", tr("A saved model, or another tool's vectors."))
        heading, tools = (
            row(label(tr("RUNS"), "heading"), STRETCH, self.add),
            row(self.explore, self.clone, STRETCH, self.delete),
        )
        self.setLayout(column(heading, self.table, self.name, tools, spacing=5))
        self.table.selectionModel().currentRowChanged.connect(self._show_chosen)
        self.name.editingFinished.connect(self._rename)
        WhileShown(self, self._show, self._state.runs_changed)
        self._state.phase_changed.connect(self._show_chosen)

    @property
    def _runs(self) -> Runs:
        return self._state.runs

    @property
    def chosen(self) -> Run | None:
        at = self.table.currentIndex().row()
        return self._runs.all[at] if 0 <= at < len(self._runs.all) else None

    def _show(self) -> None:
        runs, at = self._runs.all, self.table.currentIndex().row()
        is_same_length = len(runs) == self.table.contents().length
        self.table.show_list([(f"{run.name}\n{_summary(run)}",) for run in runs])
        self.table.selectRow(at if is_same_length else len(runs) - 1)
        self._show_chosen()

    def _show_chosen(self) -> None:
        run = self.chosen
        self.name.setText(run.name if run else "")
        for widget in (self.name, self.delete):
            widget.setEnabled(run is not None)
        self.clone.setEnabled(bool(run and run.checkpoint.settings))
        self.add.setEnabled(self._state.project.model is not None)
        self.explore.setEnabled(run is not None and self._state.phase == "idle")

    def _rename(self) -> None:
        if run := self.chosen:
            self._runs.rename(run, self.name.text())

    def _add(self) -> None:
        for path in self._commands.dialogs.open_paths(tr("Choose models or vectors")):
            self._files.add_run(path)

    def _explore(self) -> None:
        if run := self.chosen:
            self._state.explore(run)
            self._state.set_tab("explore")

    def _clone(self) -> None:
        if (run := self.chosen) and run.checkpoint.settings:
            self._state.set_settings(run.checkpoint.settings)
            self._state.set_cutoff(min_count=run.embedding.vocabulary.min_count)
            self._state.noticed.emit(tr("The next run has the settings of {name}", name=run.name))

    def _delete(self) -> None:
        if run := self.chosen:
            is_safe = not run.is_kept or run.checkpoint.settings is None  # imported vectors have their file
            if (
                is_safe
                or self._commands.dialogs.ask(tr("Delete “{name}”?", name=run.name), Button.Yes | Button.No)
                == Button.Yes
            ):
                self._runs.delete(run)


def _summary(run: Run) -> str:
    if run.checkpoint.settings is None:
        return trn("{count:,} imported vector", "{count:,} imported vectors", len(run.embedding.vocabulary))
    settings = run.checkpoint.settings
    method = settings.method if run.embedding.blend is None else tr("{method} and blend", method=settings.method)
    return trn(
        "{method}, {dim} dim., {count} epoch",
        "{method}, {dim} dim., {count} epochs",
        settings.epochs,
        method=method,
        dim=settings.dim,
    )
