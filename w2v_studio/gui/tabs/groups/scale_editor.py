"""Choosing a scale, and the words at its two ends."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from w2v_studio.analysis.scales.axis import End
from w2v_studio.embedding.scale import Scale
from w2v_studio.gui.controllers.dialogs import Dialogs
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.groups.page import word_box
from w2v_studio.gui.widgets.basics import STRETCH, button, column, label, row, stretching, tool
from w2v_studio.gui.widgets.fields import Choice
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.scales import typed_scale, usual_name

SUGGESTIONS = 5
_TIP = tr("A few words, with commas between. Give them in pairs: the first of each end, then the second, and so on.")


class _EndEditor(QWidget):
    edited = Signal()

    def __init__(self, name: str, hint: str) -> None:
        super().__init__()
        self.box, self._words = word_box(name, hint, _TIP), list[str]()
        self.links = [button("", partial(self._accept, at), "link", tr("Add this word")) for at in range(SUGGESTIONS)]
        suggestions = QWidget(minimumWidth=1, minimumHeight=22)  # long words must not widen the window
        suggestions.setLayout(row(*self.links, STRETCH, spacing=10))
        self.setLayout(column(self.box, suggestions, spacing=1))
        self.box.editingFinished.connect(self.edited)
        self.suggest([])

    def suggest(self, words: list[str]) -> None:
        self._words = words
        for at, link in enumerate(self.links):
            link.setVisible(at < len(words))
            link.setText(f"+ {words[at][:20]}".replace("&", "&&") if at < len(words) else "+")

    def _accept(self, at: int) -> None:
        self.box.setText(", ".join(filter(None, [self.box.text().strip(" ,"), self._words[at]])))
        self.edited.emit()


class ScaleEditor(QWidget):
    """Each change goes into the project at once, where it can be undone."""

    changed = Signal()

    def __init__(self, studio: Studio, dialogs: Dialogs) -> None:
        super().__init__()
        self._studio, self._state, self._dialogs = studio, studio.state, dialogs
        self._name: str | None = None  # of the open scale; None is a new one
        self._shown: Scale | None = None
        self._typed = "", ""
        self.choice = Choice({})
        self.choice.setAccessibleName(tr("Scale"))
        self.choice.setFixedWidth(220)
        self.ends: dict[End, _EndEditor] = {
            "low": _EndEditor(tr("Low end"), tr("One end: cheap, affordable")),
            "high": _EndEditor(tr("High end"), tr("The other: expensive, pricey")),
        }
        self.rename, self.delete = (
            tool("rename-outline", tr("Rename this scale"), self._rename),
            tool("delete-outline", tr("Delete this scale"), self._delete),
        )
        self.heading = row(self.choice, self.rename, self.delete, STRETCH, spacing=3)
        low, high = self.ends.values()
        self.setLayout(
            column(
                self.heading, stretching(row(low, column(4, label("↔", "muted"), STRETCH), high), low, high), spacing=6
            )
        )
        self.choice.activated.connect(lambda: self._open(self.choice.chosen()))
        for end in self.ends.values():
            end.edited.connect(self._keep)
        self._state.lists_changed.connect(self._follow)
        self._state.project_replaced.connect(self._open_first)
        self._open_first()

    @property
    def scale(self) -> Scale | None:
        return next((each for each in self._state.lists.scales if each.name == self._name), None)

    def _open_first(self) -> None:
        self._open(next((each.name for each in self._state.lists.scales), None))

    def _follow(self) -> None:
        """Follow an undo, which may have changed, renamed or removed the open scale."""
        scales = self._state.lists.scales
        has_come_back = self._name is None and len(scales) >= self.choice.count()
        if has_come_back or (self._name is not None and self.scale is None):
            self._open(scales[-1].name if scales else None)
        elif self.scale != self._shown or len(scales) + 1 != self.choice.count():
            self._open(self._name)

    def _open(self, name: str | None) -> None:
        self._name = name
        scale = self._shown = self.scale
        self.choice.offer({each.name: each.name for each in self._state.lists.scales} | {None: tr("A new scale")}, name)
        typed = (", ".join(scale.low), ", ".join(scale.high)) if scale else ("", "")
        for end, text, before in zip(self.ends.values(), typed, self._typed, strict=True):
            if end.box.text() == before or not end.box.hasFocus():  # what is being typed stays
                end.box.setText(text)
        self._typed = typed
        self.rename.setEnabled(scale is not None)
        self.delete.setEnabled(scale is not None)
        self.changed.emit()

    def _keep(self) -> None:
        space, (low, high) = self._state.space, (end.box.text() for end in self.ends.values())
        if space is None or (low, high) == self._typed or not (low.strip() or high.strip()):
            return
        self._typed = low, high

        def keep(typed: Scale) -> None:
            before = self.scale
            has_own_name = before and not before.name.startswith(usual_name(before.low, before.high))
            self._store(Scale(before.name if before and has_own_name else typed.name, typed.low, typed.high))

        job = Job(lambda _: typed_scale(low, high, space.vocabulary, "", self._studio.tasks), keep, valid_for="project")
        self._studio.jobs.submit("scale words", job)

    def _store(self, scale: Scale) -> None:
        lists = self._state.lists
        # The open scale may get another name. The signal that follows must not be taken for its loss.
        self._state.lists_changed.disconnect(self._follow)
        kept = lists.keep_scale(scale, self._name)
        self._state.lists_changed.connect(self._follow)
        self._open(kept.name)

    def _rename(self) -> None:
        if (scale := self.scale) and (name := self._dialogs.ask_text(tr("Rename this scale"), tr("Its name:"))):
            self._store(Scale(name, scale.low, scale.high))

    def _delete(self) -> None:
        lists = self._state.lists
        lists.set_scales(each for each in lists.scales if each.name != self._name)
