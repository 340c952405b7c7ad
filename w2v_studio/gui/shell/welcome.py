"""The first screen."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame

from w2v_studio.corpus.sample import SAMPLE_CREDIT
from w2v_studio.gui.controllers.commands import Commands
from w2v_studio.gui.controllers.dialogs import Button
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.state.remembered import recent_files
from w2v_studio.gui.widgets.basics import STRETCH, button, column, frame, label, row, stretching
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.recovery import Abandoned, abandoned, remove

_WAYS_IN = tr("Open, drop or paste text, tables, Word, PDF, web pages or vectors. Your text never leaves this machine.")


class WelcomePanel(QFrame):
    def __init__(self, studio: Studio, commands: Commands) -> None:
        super().__init__()
        self.setProperty("role", "surface")
        logo = label()
        logo.setPixmap(QApplication.windowIcon().pixmap(56, 56))
        self.sample = button(tr("Try the sample"), commands.try_sample, "primary")
        choices = row(
            self.sample,
            button(tr("Open your text…"), commands.open_files, "large"),
            button(tr("Open a folder…"), commands.open_folder, "large"),
            button(
                tr("Open a project…"),
                commands.open_model,
                "large",
                tr("A saved project, another tool's vectors, or a matrix with a table."),
            ),
        )
        recent = [
            button(path.name, partial(commands.open, [path]), "link", tip=str(path)) for path in recent_files()[:5]
        ]
        card = frame(
            column(
                row(logo, 8, label("W2V Studio", "hero"), STRETCH),
                6,
                label(tr("Train word vectors on your own text, and watch them form."), "title", True),
                label(
                    _WAYS_IN,
                    "muted",
                    True,
                ),
                16,
                choices,
                label(
                    tr(
                        "The sample is two million words of State of the Union addresses. {credit}",
                        credit=tr(SAMPLE_CREDIT),
                    ),
                    "small",
                    True,
                ),
                button(
                    tr("New to word vectors, or teaching them? Learn how they are trained"),
                    lambda: studio.state.set_tab("learn"),
                    "link",
                ),
                18,
                *(_recoverable(work, commands) for work in abandoned()),
                label(tr("RECENT") if recent else "", "heading"),
                *recent,
            )
        )
        card.setFixedWidth(620)
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), 60, STRETCH))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)


def _recoverable(work: Abandoned, commands: Commands) -> QFrame:
    def discard() -> None:
        question = tr("Discard your unsaved work on {name} for good?", name=work.name[:80])
        if commands.dialogs.ask(question, Button.Discard | Button.Cancel) == Button.Discard:
            remove(work)
            card.hide()

    text = label(tr("Your work on {name} was interrupted before it was saved.", name=work.name[:80]), wrap=True)
    restore = button(tr("Restore"), partial(commands.recover, work))
    card = frame(stretching(row(text, restore, button(tr("Discard"), discard), margins=(12, 8)), text), "finding")
    return card
