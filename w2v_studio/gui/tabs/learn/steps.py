"""The step-through."""

from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.learn.mathematics import MathematicsView
from w2v_studio.gui.tabs.learn.step_settings import StepSettings
from w2v_studio.gui.tabs.learn.stepping import Stepping
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import ElidedLabel, column, frame, label, row, stretching, tool
from w2v_studio.gui.widgets.fields import Choice, check_box
from w2v_studio.gui.widgets.figure import Figure
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.table_view import Table
from w2v_studio.runtime.translation import tr
from w2v_studio.teaching import step_pictures as pictures
from w2v_studio.teaching.steps import Stepper

_SPEEDS = {1: tr("1 a second"), 5: tr("5 a second"), 50: tr("50 a second"), 1000: tr("Fast")}
_ORIGINS = {
    "negative": tr("Noise words are drawn by these chances"),
    "hierarchical": tr("The path through the Huffman tree"),
    "softmax": tr("The softmax over every word"),
}


class StepsView(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.stepping = stepping = Stepping(studio)
        self.settings = StepSettings()
        self.settings.setFixedWidth(204)
        self.back, self.next = (
            tool("step-backward", tr("One step back"), stepping.back),
            tool("step-forward", tr("One step on"), stepping.forward),
        )
        self.play = tool("play", tr("Play"), lambda: stepping.set_playing(not stepping.is_playing))
        self.speed, self.story, self.count = Choice(_SPEEDS), ElidedLabel("title"), label(role="muted")
        self.speed.setFixedWidth(110)
        self.speed.setAccessibleName(tr("Steps a second"))
        self.speed.activated.connect(lambda: stepping.set_speed(self.speed.chosen()))
        self.table = Table(
            tr("Output"),
            "y",
            tr("Dot"),
            "p",
            tr("Error"),
            tr("Loss"),
            numbers=5,
            name=tr("This step"),
            width=44,
        )
        self.table.fix_width(1, 28)
        self.sentence, self.outputs, self.matrices = (
            Figure(tr("Sentence")),
            Figure(tr("Outputs")),
            Figure(tr("Matrices")),
        )
        self.plane = Figure(tr("Plane"), tr("With 2 dimensions, the vectors are drawn here as they are."))
        self.sentence.fix_height(54)
        self.origin, self.moment = ElidedLabel("small"), ElidedLabel("small")
        self.after = check_box(tr("After the step"), tr("Show the matrices as the step left them."))
        self.shows_mathematics = check_box(tr("Mathematics"), tr("Show this step as formulas, and in NumPy."))
        self.mathematics = MathematicsView(studio, stepping)
        self._switches = frame(row(self.after, self.shows_mathematics, spacing=12))
        self._tools = frame(
            row(
                tool("restart", tr("Start again"), self.restart),
                self.back,
                self.play,
                self.next,
                4,
                self.speed,
                8,
                spacing=1,
            )
        )
        self._key = ElidedLabel("small")
        numbers = stretching(
            column(self._key, self.table, self.origin, self.outputs, spacing=4), self.table, self.outputs
        )
        views = row(
            numbers, stretching(column(self.moment, self.matrices, spacing=4), self.matrices), self.plane, spacing=12
        )
        for index, stretch in enumerate((41, 29, 30)):
            views.setStretch(index, stretch)
        self._views = QStackedWidget()
        for page in (frame(views), self.mathematics):
            self._views.addWidget(page)
        heading = stretching(row(self._tools, self.story, self.count), self.story)
        sentence = stretching(row(self.sentence, self._switches), self.sentence)
        stage = stretching(column(heading, sentence, self._views, spacing=6), self._views)
        self.after.toggled.connect(self._show)
        self.shows_mathematics.toggled.connect(self._switch_view)
        self.setLayout(stretching(row(self.settings, stage, spacing=16), stage))
        self.settings.changed.connect(self.restart)
        WhileShown(self, lambda: self._show() if stepping.stepper else self.restart())
        stepping.changed.connect(self._show)

    def restart(self) -> None:
        self.stepping.restart(self.settings.sentences.toPlainText(), self.settings.settings)

    def set_bare(self, is_bare: bool) -> None:
        self.settings.setVisible(not is_bare)
        self._tools.setVisible(not is_bare)
        self._switches.setVisible(not is_bare)

    def _switch_view(self, shows_mathematics: bool) -> None:
        self._views.setCurrentIndex(shows_mathematics)
        self.after.setEnabled(not shows_mathematics)

    def hideEvent(self, event: QHideEvent) -> None:
        self.stepping.set_playing(False)

    def _show(self) -> None:
        stepper = self.stepping.stepper
        self.play.setIcon(theme.icon("pause" if self.stepping.is_playing else "play"))
        self.back.setEnabled(stepper is not None and len(stepper.history) > 1)
        self.story.setText(self.stepping.problem or (_story(stepper) if stepper else ""))
        if stepper is None:
            return
        step, objective = stepper.step, stepper.settings.objective
        self.count.setText(
            tr(
                "loss {losses:.3f}  ·  step {number:,}  ·  epoch {epoch:,}",
                losses=step.losses.sum(),
                number=step.number,
                epoch=step.example.epoch,
            )
        )
        self.origin.setText(_ORIGINS[objective])
        function = "softmax" if objective == "softmax" else "sigmoid"
        self._key.setText(tr("Before the step. y is the label, p the {function}", function=function))
        names = (pictures.output_name(stepper, each) for each in step.example.outputs)
        numbers = ([f"{value:z.2f}" for value in each] for each in (step.dots, step.chances, -step.errors, step.losses))
        self.table.show_list(list(zip(names, step.example.labels, *numbers, strict=True)))
        for figure, draw in (
            (self.sentence, pictures.draw_sentence),
            (self.outputs, pictures.draw_outputs),
        ):
            figure.show_figure(partial(draw, stepper, theme.colours))
        is_after = self.after.isChecked()
        self.moment.setText(tr("The matrices after the step") if is_after else tr("The matrices before the step"))
        self.matrices.show_figure(partial(pictures.draw_matrices, stepper, is_after, theme.colours))
        self.plane.show_figure(
            partial(pictures.draw_plane, stepper, theme.colours) if stepper.settings.dim == 2 else None
        )


def _story(stepper: Stepper) -> str:
    example = stepper.step.example
    sources, target = ", ".join(stepper.words[row] for row in example.inputs), stepper.words[example.target]
    return (
        tr("The mean of “{sources}” predicts “{target}”", sources=sources, target=target)
        if len(example.inputs) > 1
        else tr("“{sources}” predicts “{target}”", sources=sources, target=target)
    )
