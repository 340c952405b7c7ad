"""The dialog in which the user sees and chooses what goes into a project's file."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QWidget

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.gui.controllers.dialogs import save_or_cancel
from w2v_studio.gui.widgets.basics import column, label
from w2v_studio.gui.widgets.fields import CheckList, check_box
from w2v_studio.runtime.translation import tr, trn
from w2v_studio.storage.content import TextChoice
from w2v_studio.workflows.project import Project
from w2v_studio.workflows.sharing import KIND_NAMES, Column, choose_text, unsaveable_columns

_WIDTH = 600


class ContentsDialog(QDialog):
    def __init__(
        self, window: QWidget, project: Project, corpus: Corpus, columns: Sequence[Column], choice: TextChoice
    ) -> None:
        super().__init__(window)
        self._corpus = corpus
        self.setWindowTitle(tr("What goes into the file"))
        always = tr(
            "The vectors and their words, your themes, lists, scales, checks and named runs, and the names of the "
            "text's files. Any name or number that reaches the minimum count is among those words."
        )
        has_home = project.text_has_home

        self.text = check_box(tr("The text: {rows}", rows=corpus.rows.describe()), "")
        self.text.setChecked(True)
        if has_home:
            warning = tr("Anyone who has the file can read it. You do not need it to reopen the project here.")
        else:
            warning = tr("It has no other home, so it is saved inside. Anyone who has the file can read it.")

        self._names = {_describe(each): each.name for each in columns}
        chosen = [text for text, name in self._names.items() if choice.columns is None or name in choice.columns]
        self.columns = CheckList()
        self.columns.setAccessibleName(tr("Other columns"))
        self.columns.offer(list(self._names), chosen)
        heading = label(tr("With these other columns. Only categories and dates are ticked for you."), "small", True)
        too_long = unsaveable_columns(corpus)
        unsaveable = label(
            tr("Too long or too varied to go in: {items}.", items=", ".join(too_long)[:300]), "small", True
        )

        filtered = trn(
            "Also the {count:,} row that the filter leaves out, and the filter's columns",
            "Also the {count:,} rows that the filter leaves out, and the filter's columns",
            corpus.filtered_rows,
        )
        self.filtered = check_box(filtered, "")
        self.filtered.setChecked(choice.with_filtered)
        size = project.timeline.nbytes / 4e6  # a saved checkpoint takes a byte for each number
        self.timeline = check_box(tr("Every step of the timeline, in about {size:,.0f} MB", size=max(size, 1)), "")
        self.timeline.setChecked(project.whole_timeline)

        buttons = save_or_cancel(self)
        of_text = column(
            label(warning, "muted", True), heading, self.columns, unsaveable, self.filtered, margins=(24, 0)
        )
        title = label(tr("ALWAYS"), "heading"), label(always, wrap=True), 6, label(tr("IF YOU CHOOSE"), "heading")
        self.setLayout(column(*title, self.text, of_text, self.timeline, 6, buttons, margins=(18, 16)))
        for widget, applies in (
            (heading, columns),
            (self.columns, columns),
            (unsaveable, too_long),
            (self.filtered, corpus.filtered_rows),
            (self.timeline, project.timeline.checkpoints[1:]),
        ):
            widget.setVisible(bool(applies))
        self.ensurePolished()  # the style sheet changes the heights
        self.columns.setFixedHeight(min(len(columns), 8) * max(self.columns.sizeHintForRow(0), 24) + 10)
        self.setFixedSize(_WIDTH, self.heightForWidth(_WIDTH))
        self.text.toggled.connect(self.columns.setEnabled)
        self.text.toggled.connect(self.filtered.setEnabled)

    def choice(self) -> TextChoice | None:
        if not self.text.isChecked():
            return None
        return choose_text(
            self._corpus, map(self._names.__getitem__, self.columns.checked()), self.filtered.isChecked()
        )


def _describe(column: Column) -> str:
    examples = ", ".join(value[:24] for value in column.examples)
    return f"{column.name}  ·  {KIND_NAMES[column.kind]}  ·  {examples}"
