"""Presenting: the map, the step-through or a lesson on the whole screen, in large type, driven from the keyboard."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QApplication, QFrame, QLayout, QLineEdit, QStackedWidget, QWidget

from w2v_studio.gui.controllers.commands import Commands
from w2v_studio.gui.controllers.diagnosis import Diagnosis
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.shell.job_progress import JobProgress
from w2v_studio.gui.state.tabs import has_use
from w2v_studio.gui.tabs.learn.lessons import LessonsView
from w2v_studio.gui.tabs.learn.panel import LearnPanel
from w2v_studio.gui.tabs.learn.stage import MapStage
from w2v_studio.gui.tabs.learn.steps import StepsView
from w2v_studio.gui.views.map.panel import MapPanel
from w2v_studio.gui.views.map.row_map import RowMap
from w2v_studio.gui.views.timeline.slider import TimelineBar
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import ElidedLabel, column, frame, row, stretching
from w2v_studio.gui.widgets.fields import Choice
from w2v_studio.gui.widgets.figure import Figure
from w2v_studio.gui.widgets.formulas import Formulas
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.table_view import Table
from w2v_studio.runtime.translation import tr
from w2v_studio.training.settings import RARE, Architecture, RequestedSettings, applies

_ZOOM, _SCREEN = 1.5, (1280, 720)  # the type is so much larger on such a screen, and grows with a larger one
_MAP, _STEPS, _LESSONS, _ITEMS = range(4)
_HINTS = (
    tr("T train  ·  A architecture  ·  Space play or pause  ·  ← → time  ·  D 3D  ·  / query"),
    tr("← → step  ·  Space play  ·  ↑ ↓ speed  ·  A, O method  ·  B after  ·  M maths  ·  R restart"),
    tr("← → page  ·  ↑ ↓ slider  ·  / type"),
    tr("D 3D  ·  Point at a dot to read it"),
)
_ALWAYS = tr("1, 2, 3 view  ·  Esc leave")
Act = Callable[[], object]


class Presenter(QFrame):
    """The full-screen page. It borrows the window's own views, so each stands where it stood."""

    def __init__(
        self,
        studio: Studio,
        commands: Commands,
        diagnosis: Diagnosis,
        shown_map: MapPanel,
        items_map: Callable[[], RowMap],
        timeline: TimelineBar,
        learn: LearnPanel,
    ) -> None:
        super().__init__()
        self._studio, self._commands, self._timeline, self._learn = studio, commands, timeline, learn
        self._lent_map, self._items_map = shown_map, items_map  # the second is built only if there are items
        self.setProperty("role", "surface")
        self.setAccessibleName(tr("Presenting"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.stage, self.views, self.hint = MapStage(studio, diagnosis), QStackedWidget(), ElidedLabel("heading")
        self._places: list[QLayout] = [self.stage.place, column(), column(), column()]
        for page in (self.stage, *map(frame, self._places[1:])):
            self.views.addWidget(page)
        self._lent: list[MapPanel | StepsView | LessonsView | RowMap] = [shown_map, learn.steps, learn.lessons]
        self._homes = [_holder(view) for view in self._lent]
        self.setLayout(
            stretching(
                column(
                    self.views,
                    stretching(row(self.hint, JobProgress(studio.jobs, False)), self.hint),
                    margins=(20, 10),
                    spacing=6,
                ),
                self.views,
            )
        )
        self.zoom, self._is_active = _ZOOM, False
        WhileShown(self, lambda: self.setStyleSheet(theme.style_sheet(self.zoom)))
        for keys, act in self._keys().items():
            for key in keys.split():
                QShortcut(QKeySequence(key), self, act)

    @property
    def _has_items(self) -> bool:
        return not has_use("explore", self._studio.state.tabs_model)

    def set_active(self, is_active: bool) -> None:
        start = _MAP if self._studio.state.tab != "learn" else _STEPS + self._learn.pages.tabs.currentIndex()
        if self._has_items and len(self._lent) == _ITEMS:
            self._lent.append(self._items_map())
            self._homes.append(_holder(self._lent[_ITEMS]))
        for view, place in zip(self._lent, self._places if is_active else self._homes, strict=False):
            place.addWidget(view)
            view.set_bare(is_active)
            view.show()
        self._is_active = is_active
        self._apply_zoom()
        self._show_view(start)

    def resizeEvent(self, event: QResizeEvent) -> None:
        screen = self.window().size()
        zoom = _ZOOM * max(math.floor(10 * min(screen.width() / _SCREEN[0], screen.height() / _SCREEN[1])) / 10, 1)
        if zoom != self.zoom:
            self.zoom = zoom
            self.setStyleSheet(theme.style_sheet(zoom))
            self._apply_zoom()

    def _apply_zoom(self) -> None:
        for owner in (self.stage, *self._lent):
            zoomed: list[Figure | Table | Formulas] = [*owner.findChildren(Figure), *owner.findChildren(Table)]
            zoomed += owner.findChildren(Formulas)
            for each in zoomed:
                each.set_zoom(self.zoom if self._is_active else 1)

    def _keys(self) -> dict[str, Act]:
        steps, lessons, slider = self._learn.steps, self._learn.lessons, self._timeline.slider

        def by_view(*acts: Act | None) -> Act:
            return lambda: (act := dict(enumerate(acts)).get(self.views.currentIndex())) and act()

        def onward(step: int) -> Act:
            one_step = steps.stepping.forward if step > 0 else steps.stepping.back
            return by_view(lambda: slider.setValue(slider.value() + step), one_step, partial(lessons.turn, step))

        def more(step: int) -> Act:
            return by_view(None, partial(_step_choice, steps.speed, step, False), partial(self._slide, step))

        return {
            **{str(view + 1): partial(self._show_view, view) for view in (_MAP, _STEPS, _LESSONS)},
            "Right PgDown": onward(1),
            "Left PgUp": onward(-1),
            "Up": more(1),
            "Down": more(-1),
            "Space": by_view(self._play_or_pause, steps.play.click, partial(lessons.turn, 1)),
            "T": by_view(self._train, None, None),
            "A": by_view(self._train_other_architecture, partial(_step_choice, steps.settings.arch, 1, True), None),
            "O": by_view(None, partial(_step_choice, steps.settings.objective, 1, True), None),
            "B": by_view(None, steps.after.toggle, None),
            "M": by_view(None, steps.shows_mathematics.toggle, None),
            "D": by_view(self._lent_map.deep.click, None, None, lambda: self._items_map().deep.click()),
            "R": by_view(None, steps.restart, None),
            "/": self._type,
            "Esc": self._escape,
        }

    def _show_view(self, view: int) -> None:
        if view == _MAP and self._has_items and len(self._lent) > _ITEMS:
            view = _ITEMS
        self.views.setCurrentIndex(view)
        self.hint.setText(f"{_HINTS[view]}  ·  {_ALWAYS}")
        self.setFocus()

    def _train(self) -> None:
        if self._studio.state.corpus:
            self._commands.train()
        else:
            self._commands.saving.after_saving(self._commands.try_sample)

    def _train_other_architecture(self) -> None:
        state = self._studio.state
        other: Architecture = "skipgram" if state.settings.arch == "cbow" else "cbow"
        unused = {
            name: getattr(RequestedSettings, name)
            for name in RARE
            if not applies(name, other, state.settings.objective)
        }
        state.set_settings(replace(state.settings, arch=other, **unused))
        self._train()

    def _play_or_pause(self) -> None:
        if self._studio.state.phase == "idle":
            self._timeline.play.click()
        else:
            self._studio.training.pause_or_resume()

    def _slide(self, step: int) -> None:
        for control in [each for each in self._learn.lessons.controls if each.slider.isVisible()][:1]:
            control.slider.setValue(control.slider.value() + step)

    def _type(self) -> None:
        """Let the user type in the first box. Enter gives the keys back."""
        for box in [each for each in self.findChildren(QLineEdit) if each.isVisible()][:1]:
            box.setFocus()
            box.selectAll()
            box.returnPressed.connect(self.setFocus, Qt.ConnectionType.SingleShotConnection)

    def _escape(self) -> None:
        if isinstance(QApplication.focusWidget(), QLineEdit):
            self.setFocus()
        else:
            self._studio.state.set_presenting(False)


def _holder(view: QWidget) -> QLayout:
    parent = view.parentWidget()
    layout = parent.layout() if parent else None
    assert layout
    return layout


def _step_choice(choice: Choice, step: int, wraps: bool) -> None:
    at = choice.currentIndex() + step
    choice.setCurrentIndex(at % choice.count() if wraps else min(max(at, 0), choice.count() - 1))
    choice.activated.emit(choice.currentIndex())
