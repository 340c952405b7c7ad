"""The boxes in which a student answers a page's questions."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from w2v_studio.gui.controllers.dialogs import Dialogs, file_name_for
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.widgets.basics import button, column, frame, label, row, stretching
from w2v_studio.runtime.translation import tr
from w2v_studio.teaching.answers import keep_answers, key_of, questions_of, recall_answers, write_answers
from w2v_studio.teaching.lessons import MOST_ASKED, Lesson, Page


class AnswersView(QWidget):
    def __init__(self, studio: Studio, dialogs: Dialogs) -> None:
        super().__init__()
        self._studio, self._dialogs = studio, dialogs
        self._open: tuple[Lesson, Page] | None = None
        self._answers: dict[str, dict[str, str]] = {}  # by their lesson's title
        self._asked: list[str] = []  # the questions that have a box
        self._questions = [label(role="question", wrap=True) for _ in range(MOST_ASKED + 1)]
        self.boxes = [QPlainTextEdit(placeholderText=tr("Your answer")) for _ in self._questions]
        self._parts = [frame(column(*pair, spacing=4)) for pair in zip(self._questions, self.boxes, strict=True)]
        for number, box in enumerate(self.boxes):
            box.setAccessibleName(tr("Your answer"))
            box.setTabChangesFocus(True)
            box.textChanged.connect(partial(self._keep, number))
        self.save = button(tr("Save my answers…"), self._save, tip=tr("All of this lesson's, in one file to hand in."))
        self.setLayout(stretching(row(*self._parts, self.save, spacing=12), *self._parts))
        self.hide()

    def show_page(self, lesson: Lesson, page: Page, wants_all: bool = False) -> bool:
        """Show a page's boxes, and say whether its closing question has one. It does if wanted, or once answered."""
        self._open = None  # so that filling the boxes is not taken for typing
        if lesson.title not in self._answers:
            self._answers[lesson.title] = recall_answers(lesson)
        answers = self._answers[lesson.title]
        self._asked = questions_of(page, answers, wants_all)
        self.setVisible(bool(self._asked))
        for number, part in enumerate(self._parts):
            part.setVisible(number < len(self._asked))
        for question, shown, box in zip(self._asked, self._questions, self.boxes, strict=False):
            shown.setText(question[:500])
            box.setPlainText(answers.get(key_of(page, question), ""))
        self._open = lesson, page
        return page.question in self._asked

    def resizeEvent(self, event: QResizeEvent) -> None:
        for box in self.boxes:  # two lines high, in the large type of presenting too
            box.setFixedHeight(2 * box.fontMetrics().lineSpacing() + 24)

    def _keep(self, number: int) -> None:
        if self._open:
            lesson, page = self._open
            answers = self._answers[lesson.title]
            answers[key_of(page, self._asked[number])] = self.boxes[number].toPlainText()
            self._studio.files.keep(f"answers to {lesson.title}", partial(keep_answers, lesson, dict(answers)))

    def _save(self) -> None:
        assert self._open
        lesson = self._open[0]
        name, answers = file_name_for(tr("{title} answers", title=lesson.title)), dict(self._answers[lesson.title])
        if path := self._dialogs.save_path(tr("Save"), name, {".txt": tr("Text")}):
            self._studio.files.write(path, lambda _: write_answers(path, lesson, answers))
