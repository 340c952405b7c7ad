"""The Learn workspace."""

from pathlib import Path

from PySide6.QtWidgets import QFrame

from w2v_studio.gui.controllers.dialogs import Dialogs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.learn.lessons import LessonsView
from w2v_studio.gui.tabs.learn.steps import StepsView
from w2v_studio.gui.widgets.basics import button, column, frame
from w2v_studio.gui.widgets.pages import Pages
from w2v_studio.runtime.translation import tr


class LearnPanel(QFrame):
    def __init__(self, studio: Studio, dialogs: Dialogs) -> None:
        super().__init__()
        self.setProperty("role", "surface")
        self.steps, self.lessons = StepsView(studio), LessonsView(studio, dialogs)
        self.lessons_page = frame(column(self.lessons))  # a frame keeps the place while the presenter has the view
        present = button(
            tr("Present  (F5)"), lambda: studio.state.set_presenting(True), "link", tr("Large type, for a projector.")
        )
        self.pages = Pages(
            {tr("Step through"): frame(column(self.steps)), tr("Lessons"): self.lessons_page}, present, spacing=10
        )
        self.setLayout(column(self.pages, 6, margins=(14, 6), spacing=0))
        studio.state.lesson_sought.connect(self._open_lesson)

    def _open_lesson(self, path: Path) -> None:
        self.lessons.add(lambda: [path])
        self.pages.show_page(self.lessons_page)
