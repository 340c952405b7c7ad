"""The first documents beside their tokens, before the full read."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from w2v_studio.corpus.sources.discovery import Input, corpus_name
from w2v_studio.corpus.summary import remarks_on, repairs_in
from w2v_studio.gui.controllers import text_actions
from w2v_studio.gui.controllers.commands import Commands
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.shell.question import Question
from w2v_studio.gui.shell.reading_form import ReadOptionsForm, encoding_title
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import STRETCH, ElidedLabel, button, column, frame, label, row, scrolling
from w2v_studio.gui.widgets.chips import Chips
from w2v_studio.gui.widgets.table_view import Table
from w2v_studio.runtime.errors import StudioError
from w2v_studio.runtime.translation import tr

if TYPE_CHECKING:
    from w2v_studio.corpus.sources.preview import Preview  # the readers load in the helper process

_MOST_REMARKS = 4
_SAMPLE_WIDTH = 320  # pixels


class PreviewPanel(QWidget):
    def __init__(self, studio: Studio, commands: Commands) -> None:
        super().__init__()
        self._studio, self._state, self._commands = studio, studio.state, commands
        self._inputs: tuple[Input, ...] = ()
        self.form = ReadOptionsForm(studio.state)
        self.name = ElidedLabel("title")
        self.summary, self.remarks = label(role="muted", wrap=True), label(role="notice", wrap=True)
        self.question = Question()
        self.table = Table(tr("From"), tr("Your text"), tr("Its tokens"), numbers=0)
        self.table.setAccessibleName(tr("Preview"))
        self.table.wrap_rows(3, spare=22)
        self.table.setItemDelegateForColumn(2, Chips(self.table))
        self.table.setSelectionMode(Table.SelectionMode.NoSelection)
        self.table.fix_width(0, 130)
        self.read = button(
            tr("Read"), lambda: self._read(train=False), "large", tr("Read it all, and see what it holds.")
        )
        self.train = button(tr("Read and train"), lambda: self._read(train=True), "primary")
        self.train.setIcon(theme.icon("play", "on_accent"))
        self.cancel = button(tr("Cancel"), self._cancel, "large")

        adding = (
            button(tr("Add files…"), commands.add_files, "link"),
            8,
            button(tr("Add a folder…"), commands.add_folder, "link"),
        )
        heading = row(self.name, *adding)
        heading.setStretch(0, 1)
        buttons = row(STRETCH, self.cancel, self.read, self.train)
        main = column(heading, self.summary, self.remarks, self.question, self.table, 2, buttons, margins=(18, 14))
        main.setStretchFactor(self.table, 1)
        side = scrolling(column(self.form, margins=(14, 14)))
        side.setFixedWidth(340)
        self.setLayout(row(side, frame(main, "surface"), spacing=0))
        self._state.draft_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        draft = self._state.draft
        if draft is None:
            self._inputs = ()
            return
        if draft.inputs != self._inputs:
            self._inputs = draft.inputs
            self.form.show_options()
            self.name.setText(corpus_name(draft.inputs))
            self._show_nothing("")

        def work(job: Job) -> Preview:
            return self._studio.tasks.preview(draft, job.report)

        def show(outcome: Preview | StudioError) -> None:
            if self._state.draft is not draft:
                return
            if isinstance(outcome, StudioError):
                self._show_nothing(str(outcome))
            else:
                self._show(outcome)

        self._studio.jobs.submit("preview", Job(work, show, show, title=tr("Looking at the text")))

    def _show(self, preview: Preview) -> None:
        readable = [reading for reading in preview.readings if not reading.skipped]
        files = tr("{files:,} files, ", files=preview.files) if preview.files > 1 else ""
        size = f"{preview.size / 1e6:,.1f} MB" if preview.size >= 1e5 else f"{preview.size / 1e3:,.1f} kB"
        choices = "; ".join(list(dict.fromkeys(reading.describe() for reading in readable))[:3])
        read_as = tr("Read as {choices}.", choices=choices[:400]) if choices else ""
        repairs = "; ".join(repairs_in(readable))
        mended = tr("Mended so far: {items}.", items=repairs) if repairs else ""
        self.summary.setText(f"{files}{size}. {read_as} {mended}".strip())
        remarks = remarks_on([reading for reading in preview.readings if not reading.encoding_choices])
        more = [tr("and {count} more", count=len(remarks) - _MOST_REMARKS)] if len(remarks) > _MOST_REMARKS else []
        self._show_remarks("\n".join([remark[:300] for remark in remarks[:_MOST_REMARKS]] + more))
        several = len(readable) > 1
        self.table.show_list(
            [
                ((f"{source.rpartition('/')[2]}\n" if several else "") + f"{unit} {number:,}", text, " ".join(tokens))
                for source, unit, number, text, tokens in preview.excerpts
            ]
        )
        self.table.fix_width(0, 170 if several else 110)
        self.form.show_readings(preview.readings, has_doubtful_dates=bool(preview.doubtful_date))
        self._ask(preview)
        for action in (self.read, self.train):
            action.setEnabled(bool(readable) or not preview.is_complete)

    def _ask(self, preview: Preview) -> None:
        """Ask about the first thing that the files leave open."""
        assert self._state.draft
        form, undecided = self.form, [reading for reading in preview.readings if reading.encoding_choices]
        if undecided:
            self.question.ask(
                tr(
                    "The encoding of {name} is in doubt. Which reads right? The list on the left has more.",
                    name=undecided[0].name,
                ),
                {
                    f"{self._fitted(sample)}\n{encoding_title(encoding)}": partial(form.choose, "encoding", encoding)
                    for encoding, sample in undecided[0].encoding_choices
                },
            )
        elif preview.doubtful_date and self._state.draft.options.date_order == "auto":
            answers = text_actions.date_answers(preview.doubtful_date, partial(form.choose, "date_order"))
            self.question.ask(tr("Which day is {date}?", date=preview.doubtful_date), answers)
        else:
            self.question.ask("", {})

    def _fitted(self, sample: str) -> str:
        return self.fontMetrics().elidedText(sample, Qt.TextElideMode.ElideRight, _SAMPLE_WIDTH)

    def _show_nothing(self, problem: str) -> None:
        self.question.ask("", {})
        self.summary.setText("")
        self._show_remarks(problem)
        self.table.show_list([])
        for action in (self.read, self.train):
            action.setEnabled(not problem)

    def _show_remarks(self, text: str) -> None:
        self.remarks.setText(text)
        self.remarks.setVisible(bool(text))

    def _read(self, train: bool) -> None:
        if self.form.commit() and self._state.draft:
            self._studio.text.read(self._state.draft, self._commands.train if train else None)

    def _cancel(self) -> None:
        for lane in ("preview", text_actions.LANE):
            self._studio.jobs.cancel(lane)
        self._state.set_draft(None)
