"""The sentences and the settings of the step-through."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from w2v_studio.gui.state.remembered import remember_step_sentences, step_sentences
from w2v_studio.gui.widgets.basics import STRETCH, button, column, label, row, stretching
from w2v_studio.gui.widgets.fields import Choice, Form, NumberField, check_box
from w2v_studio.runtime.translation import tr
from w2v_studio.teaching.steps import MOST_CHARACTERS, toy_text
from w2v_studio.training.settings import NAMES, SETTINGS, TITLES, Settings

_SAMPLE = 0.02  # in a few sentences, this thins only a word as common as “the”


class StepSettings(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.arch = Choice(NAMES["arch"])
        self.arch.choose("skipgram")
        self.objective = Choice({name: title for name, title in NAMES["objective"].items() if name != "counts"})
        self.fields = {
            "dim": NumberField(2, 16),
            "window": NumberField(1, 5),
            "negative": NumberField(1, 7),
            "lr": NumberField(0.01, 2.0, 0.05),
        }
        self.thins = check_box(tr("Subsample common words"), SETTINGS["sample"].help)
        self.thins.setChecked(True)
        self.sentences = QPlainTextEdit(step_sentences() or toy_text().strip())
        self.sentences.setAccessibleName(tr("Sentences"))
        self.sentences.setTabChangesFocus(True)
        self._form = Form(96)
        for name, choice in (("arch", self.arch), ("objective", self.objective)):
            choice.setAccessibleName(TITLES[name])
            choice.activated.connect(self._announce)
            self._form.addRow(choice)
        for (name, field), start in zip(self.fields.items(), (2, 2, 3, 0.2), strict=True):
            field.setValue(start)
            field.valueChanged.connect(self._announce)
            self._form.add(TITLES[name], field, tr("The size of every step.") if name == "lr" else SETTINGS[name].help)
        self.thins.toggled.connect(self._announce)
        typing = QTimer(self, singleShot=True, interval=600)
        typing.timeout.connect(self.changed)
        self.sentences.textChanged.connect(typing.start)
        self.sentences.textChanged.connect(self._remember)
        self._credit = label(tr("A language model wrote the built-in sentences."), "small", wrap=True)
        toy = button(
            tr("Toy text"), self._put_toy_text, "link", tr("Put the built-in sentences back. Undo returns to yours.")
        )
        heading = row(label(tr("SENTENCES"), "heading"), STRETCH, toy)
        self.setLayout(
            stretching(column(heading, self.sentences, self._credit, self._form, self.thins, spacing=5), self.sentences)
        )
        self._credit.setVisible(not step_sentences())

    @property
    def settings(self) -> Settings:
        numbers = {name: field.number() for name, field in self.fields.items()}
        sample = _SAMPLE if self.thins.isChecked() else 0.0
        return Settings(
            self.arch.chosen(), objective=self.objective.chosen(), sample=sample, epochs=1, threads=1, **numbers
        )

    def _remember(self) -> None:
        text = self.sentences.toPlainText()
        is_toy = text == toy_text().strip()
        self._credit.setVisible(is_toy)
        if len(text) <= MOST_CHARACTERS:
            remember_step_sentences("" if is_toy else text)

    def _put_toy_text(self) -> None:
        self.sentences.selectAll()
        self.sentences.insertPlainText(toy_text().strip())

    def _announce(self) -> None:
        self._form.setRowVisible(self.fields["negative"], self.objective.chosen() == "negative")
        self.changed.emit()
