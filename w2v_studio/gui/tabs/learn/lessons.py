"""The lessons: their list, and the page that is open."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from w2v_studio.gui.controllers.dialogs import Button, Dialogs
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.learn.answers import AnswersView
from w2v_studio.gui.tabs.learn.exhibits import ControlView, ExhibitView
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import STRETCH, ElidedLabel, button, column, frame, label, row, stretching, tool
from w2v_studio.gui.widgets.formulas import Formulas
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.table_view import Table
from w2v_studio.runtime.errors import StudioError
from w2v_studio.runtime.folders import own_folder
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.contextual_model import MEGABYTES, MODEL, use_folder
from w2v_studio.teaching.exhibits.exhibit import Exhibit
from w2v_studio.teaching.exhibits.kinds import exhibits
from w2v_studio.teaching.lab import Lab
from w2v_studio.teaching.lessons import (
    MOST_CONTROLS,
    MOST_EXHIBITS,
    Lesson,
    Page,
    lesson_paths,
    read_lesson,
)

LANE = "lesson"


class LessonsView(QWidget):
    def __init__(self, studio: Studio, dialogs: Dialogs) -> None:
        super().__init__()
        self._studio, self._dialogs = studio, dialogs
        self.lessons: dict[Path, Lesson] = {}
        self.at = 0  # among the pages of all the lessons
        self._kept: dict[Any, Any] = {}
        self._asked: object = None
        self.list = Table(tr("Lesson"), numbers=0, name=tr("Lessons"))
        self.list.horizontalHeader().hide()
        self.list.wrap_rows(2, 4)
        self.heading, self.place = ElidedLabel("figure"), label(role="muted")
        self.text, self.question = label(role="prose", wrap=True), label(role="question", wrap=True)
        self.controls = [ControlView() for _ in range(MOST_CONTROLS)]
        self.exhibits = [ExhibitView() for _ in range(MOST_EXHIBITS)]
        self.formulas, self.answers = Formulas(tr("Formulas"), hugs=True), AnswersView(studio, dialogs)
        self.answer = button(tr("Write an answer"), self._answer, "link")
        self._closing = frame(stretching(row(self.question, self.answer, spacing=12), self.question))
        self.previous, self.next = (
            tool(icon, tip, partial(self.turn, step))
            for icon, tip, step in (
                ("chevron-left", tr("The page before"), -1),
                ("chevron-right", tr("The next page"), 1),
            )
        )
        folder = button(
            tr("My lessons"), self._show_folder, "link", tr("The folder whose lessons are listed here at each start.")
        )
        links = row(button(tr("Open a lesson…"), self._choose, "link"), STRETCH, folder)
        self._side, self._turning = (
            frame(column(self.list, links, spacing=5)),
            frame(row(self.previous, self.next, spacing=1)),
        )
        self._side.setFixedWidth(204)
        shown = stretching(row(*self.exhibits, spacing=20), *self.exhibits)
        heading = stretching(row(self.heading, self.place, self._turning), self.heading)
        controls = row(*self.controls, spacing=24)
        page = stretching(
            column(heading, self.text, self.formulas, controls, 2, shown, self._closing, self.answers), shown
        )
        self.setLayout(stretching(row(self._side, page, spacing=20), page))

        self.list.picked.connect(lambda index: self.open_lesson(list(self.lessons.values())[index.row()]))
        self.list.selectionModel().selectionChanged.connect(self._follow_list)
        for control in self.controls:
            control.changed.connect(self._run)
            control.offer(None)
        for view in self.exhibits:
            view.fetch_wanted.connect(self._fetch_model)
            view.folder_wanted.connect(self._choose_model)
        self._has_listed = False
        WhileShown(self, self._refresh, studio.state.corpus_changed)

    @property
    def pages(self) -> list[tuple[Lesson, Page]]:
        return [(lesson, page) for lesson in self.lessons.values() for page in lesson.pages]

    def _refresh(self) -> None:
        if self.lessons:
            self._typeset()
            self._run()
        elif not self._has_listed:
            self.add(list, False)

    def add(self, find: Callable[[], list[Path]], opens_last: bool = True) -> None:
        """Add lessons to the list.

        One that is listed already is read again, and one that cannot be read keeps no other out.
        """

        self._has_listed, is_first = True, not self.lessons

        def work(_: Job) -> tuple[dict[Path, Lesson], list[str]]:
            found, problems = {}, []
            for path in [*(lesson_paths() if is_first else ()), *find()]:
                try:
                    found[path] = read_lesson(path)
                except StudioError as error:
                    problems.append(str(error))
            return found, problems

        def show(result: tuple[dict[Path, Lesson], list[str]]) -> None:
            found, problems = result
            self.lessons |= found
            self.list.show_list([(f"{n}.  {lesson.title}",) for n, lesson in enumerate(self.lessons.values(), 1)])
            if problems:
                self._studio.state.set_message(" ".join(problems))
            if found:
                self.open_lesson(list(found.values())[-1 if opens_last and not problems else 0])

        self._studio.jobs.submit("lesson files", Job(work, show))

    def open_lesson(self, lesson: Lesson) -> None:
        self._open_page(self.pages.index((lesson, lesson.pages[0])))

    def turn(self, step: int) -> None:
        if 0 <= self.at + step < len(self.pages):
            self._open_page(self.at + step)

    def set_bare(self, is_bare: bool) -> None:
        self._side.setVisible(not is_bare)
        self._turning.setVisible(not is_bare)
        self.answer.setVisible(not is_bare)

    def _follow_list(self) -> None:
        """Open the lesson that the arrow keys have reached."""
        for index in self.list.selectionModel().selectedRows():
            if (lesson := list(self.lessons.values())[index.row()]) is not self.pages[self.at][0]:
                self.open_lesson(lesson)

    def _answer(self) -> None:
        self.answers.show_page(*self.pages[self.at], wants_all=True)
        self._closing.hide()
        self.answers.boxes[0].setFocus()

    def _choose(self) -> None:
        if paths := self._dialogs.open_paths(tr("Choose lessons")):
            self.add(lambda: paths)

    def _show_folder(self) -> None:
        own_folder("lessons").mkdir(parents=True, exist_ok=True)
        QDesktopServices.openUrl(QUrl.fromLocalFile(own_folder("lessons")))

    def _fetch_model(self) -> None:
        question = tr(
            "Download {name}, of {size} MB, from huggingface.co? Nothing of yours is sent.", name=MODEL, size=MEGABYTES
        )
        if self._dialogs.ask(question, Button.Yes | Button.No) == Button.Yes:
            job = Job(lambda job: self._studio.tasks.fetch_contextual_model(job.report), self._run_again)
            job.title = tr("Downloading {name}", name=MODEL)
            self._studio.jobs.submit("download", job, replace=True)

    def _choose_model(self) -> None:
        if folders := self._dialogs.open_folder(tr("Choose the folder with tokenizer.json and model.onnx")):
            self._studio.jobs.submit("contextual model", Job(lambda _: use_folder(folders[0]), self._run_again))

    def _run_again(self, _: None) -> None:
        self._asked = None
        self._run()

    def _typeset(self) -> None:
        formulas, ink, jobs = self.pages[self.at][1].formulas, theme.colours.text, self._studio.jobs
        jobs.cancel("lesson formulas")
        self.formulas.show_formulas([])
        self.formulas.setVisible(bool(formulas))
        if formulas:
            jobs.submit(
                "lesson formulas", Job(lambda _: self._studio.tasks.typeset(formulas, ink), self.formulas.show_formulas)
            )

    def _open_page(self, at: int) -> None:
        self.at, (lesson, page) = at, self.pages[at]
        self.list.selectRow(number := list(self.lessons.values()).index(lesson))
        self.heading.setText(page.title)
        place = tr("Lesson {number}", number=number + 1)
        if len(lesson.pages) > 1:
            place += tr(", {page} of {count}", page=lesson.pages.index(page) + 1, count=len(lesson.pages))
        self.place.setText(place)
        self.text.setText(page.text[:2000])
        self.question.setText(page.question[:500])
        self.previous.setEnabled(at > 0)
        self.next.setEnabled(at + 1 < len(self.pages))
        for view, control in zip_longest(self.controls, page.controls):
            view.offer(control)
        for number, shown in enumerate(self.exhibits):
            shown.show_exhibit(Exhibit("", None, tr("Running…")))
            shown.setVisible(number < len(page.show))
        has_box = self.answers.show_page(lesson, page)
        self._closing.setVisible(bool(page.question) and not has_box)
        self._typeset()
        self._run_again(None)

    def _run(self) -> None:
        studio, (lesson, page) = self._studio, self.pages[self.at]
        values, corpus = {each.control.name: each.value for each in self.controls if each.control}, studio.state.corpus
        if self._asked == (page, values, corpus):
            return
        self._asked = asked = page, values, corpus

        def work(job: Job) -> None:
            studio.load_kernels(job)
            lab = Lab(lesson, values, self._kept, corpus, partial(studio.text.read_now, job), studio.tasks, job.report)
            found = exhibits(lab, page)
            for view, exhibit in zip(self.exhibits, found, strict=False):
                job.post(view.show_exhibit, exhibit)

        def ended() -> None:
            if job.cancelled and self._asked is asked:
                self._asked = None
                for view in self.exhibits:
                    view.show_exhibit(Exhibit("", None, tr("Cancelled. Open the lesson again to run it.")))

        job = Job(work, title=tr("Running the experiment"), ended=ended)
        studio.jobs.submit(LANE, job, replace=True)
