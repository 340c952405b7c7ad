"""Keeps a layout of the current space, and gets UMAP ready in the background."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from w2v_studio.analysis.projection import Layout, Method, lay_out
from w2v_studio.errors import StudioError
from w2v_studio.gui.jobs import Job
from w2v_studio.gui.studio import Studio

_UMAP = "w2v_studio.analysis.umap_layout"


class Layouts(QObject):
    changed = Signal()  # a new layout
    method_changed = Signal()  # the method, or how ready it is

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state, self._jobs, self._process = studio.state, studio.jobs, studio.layout_process
        self.method: Method = "umap"
        self.current: Layout | None = None
        self.is_warming = False
        self._umap_is_ready = False
        self._active = False
        self._state.space_changed.connect(self._refresh)

    def set_method(self, method: Method) -> None:
        self.method = method
        if method == "pca" and self.is_warming:
            self._jobs.cancel("umap")
            self.is_warming = False
        self._refresh()
        self.method_changed.emit()

    def set_active(self, active: bool) -> None:
        """A map that is out of sight takes no time from training."""
        self._active = active
        self._refresh()

    def _refresh(self) -> None:
        space = self._state.space
        if space is None or not self._active:
            return
        if self.method == "umap" and not self._umap_is_ready:
            self._warm_up()
        method = self.method if self._umap_is_ready else "pca"
        if (
            self.current
            and (self.current.space, self.current.method) == (space, method)
            and not self._jobs.is_busy("map")
        ):
            return
        umap = partial(self._process.call, f"{_UMAP}:umap_points") if method == "umap" else None
        # `current` is read when the job starts, which is after the one before it has delivered.
        self._jobs.submit("map", Job(lambda _: lay_out(space, self.current, umap), self._show, self._umap_failed))

    def _show(self, layout: Layout) -> None:
        self.current = layout
        self.changed.emit()

    def _warm_up(self) -> None:
        if self.is_warming:
            return
        self.is_warming = True
        job = Job(
            lambda job: self._process.call(f"{_UMAP}:warm_up", report=job.report), self._warmed, self._umap_failed
        )
        self._jobs.submit("umap", job)
        self.method_changed.emit()

    def _warmed(self, _: None) -> None:
        self.is_warming, self._umap_is_ready = False, True
        self.set_method(self.method)

    def _umap_failed(self, error: StudioError) -> None:
        self.is_warming = self._umap_is_ready = False
        self._state.set_message(f"UMAP failed, so the map shows PCA. {error}")
        self.set_method("pca")
