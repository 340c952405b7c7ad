"""Keeps a layout of the moment that is shown and, as time allows, of every other moment of the timeline."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal
from weakref import WeakKeyDictionary, WeakSet

import numpy as np
from PySide6.QtCore import QObject, Signal

from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.analysis.maps.mapper import MOST_REFINED, Mapper, can_refine
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.analysis.maps.word_names import informative_test
from w2v_studio.embedding.embedding import Rows, Vectors
from w2v_studio.embedding.space import Postprocess, Space
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.runtime.errors import QueryError, StudioError, WorkerError
from w2v_studio.runtime.translation import tr, trn
from w2v_studio.storage.content import SavedView
from w2v_studio.training.events import Checkpoint
from w2v_studio.workflows.maps import mapper_for

Stage = Literal["first", "fill", "refine"]
_MOST_RESTARTS = 2  # of the layout process, in a row
_LANE, _WARMING = "map", "umap"


class LayoutScheduler(QObject):
    changed = Signal()  # a layout, of any moment
    status_changed = Signal()  # the projection, or how ready it is

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._state, self._jobs = studio, studio.state, studio.jobs
        self.projection = Projection()
        self.current: Layout | None = None
        self.of_checkpoints: WeakKeyDictionary[Checkpoint, Layout] = WeakKeyDictionary()
        self._refusal = ""
        self._refused: tuple[Vocabulary, Projection] | None = None  # that cannot be drawn, so PCA stands in
        self.is_warming = False
        self._umap_is_ready = self._active = False
        self._every_row: tuple[object, Rows] = None, np.arange(0)
        self._asked: tuple[Rows, object, Projection] | None = None  # what the layouts are of
        self._begun: dict[Stage, WeakSet[Checkpoint]] = {}  # so that one that failed or was cancelled is left alone
        self._task: tuple[Stage, Checkpoint] | None = None
        for signal in (self._state.space_changed, self._state.place_changed, self._state.phase_changed):
            signal.connect(self._refresh)
        self._restored: SavedView | None = None
        self._state.view_restored.connect(self._restore)
        self._restarts = 0
        self._state.outdated.connect(self._forget_task)

    def _forget_task(self, subject: str) -> None:
        """Let the layout that the runner has just dropped be made again, should its checkpoint be shown again."""
        if self._task and subject != "text":
            self._begun[self._task[0]].discard(self._task[1])

    def _restore(self, view: SavedView) -> None:
        self._restored, self.projection = view, view.projection
        self.status_changed.emit()

    def _saved_layout(self) -> Layout | None:
        """Return the layout that the model was opened with, while that is what is asked for."""
        saved, space = self._restored, self._state.space
        if self._state.phase != "idle":  # a run that resumes has the same words, and other vectors
            saved = self._restored = None
        if not (saved and saved.layout and space and saved.layout.source is space.vocabulary):
            return None
        view = space.embedding.stored_name(saved.vectors), saved.postprocess
        is_asked = view == space.view and saved.projection == self.projection
        return saved.layout if is_asked else None

    def set_projection(self, **changes: object) -> None:
        self.projection = replace(self.projection, **changes)  # type: ignore[arg-type]
        if self.projection.method != "umap" and self.is_warming:
            self._jobs.cancel(_WARMING)
            self.is_warming = False
        self._refresh()
        self.status_changed.emit()

    def set_active(self, active: bool) -> None:
        """Start or stop laying out, so that a map that is out of sight takes no time from training."""
        self._active = active
        self._refresh()

    def of_whole_model(self) -> Layout | None:
        """Return the latest checkpoint's layout of every word, if there is one of the vectors that are chosen now."""
        state = self._state
        is_current = state.space and self._asked and self._asked[1:] == (self._view, self.usable)
        layout = self.of_checkpoints.get(state.checkpoint) if state.checkpoint and is_current else None
        return layout if layout and len(layout.points) == len(layout.source) else self._saved_layout()

    @property
    def _view(self) -> tuple[Vectors, Postprocess]:
        """The vectors as they were chosen. That stays the same when the blend arrives, so the map moves on to it."""
        return self._state.vectors, self._state.postprocess

    @property
    def _rows(self) -> Rows:
        assert self._state.space
        if self._every_row[0] is not (vocabulary := self._state.space.vocabulary):
            self._every_row = vocabulary, np.arange(len(vocabulary))
        return self._every_row[1] if self._state.place.isolated is None else self._state.place.isolated

    @property
    def usable(self) -> Projection:
        """The projection that was asked for or, while that cannot be had, PCA."""
        is_waiting = self.projection.method == "umap" and not self._umap_is_ready
        return Projection("pca") if is_waiting or self._is_refused else self.projection

    @property
    def _is_refused(self) -> bool:
        return self._state.space is not None and self._refused == (self._state.space.vocabulary, self.projection)

    @property
    def problem(self) -> str:
        """Why the map is not what the user asked for."""
        return self._refusal if self._is_refused else ""

    def _refresh(self) -> None:
        space, shown = self._state.space, self._state.shown
        if space and self.current and self.current.source is not space.vocabulary:
            self.current, self._asked = None, None  # another model's map must not stay under this one's name
            self.changed.emit()
        if space is None or shown is None or not self._active:
            return
        if self._asked is None or self._asked[0] is not self._rows or self._asked[1:] != (self._view, self.usable):
            self._asked, self._task = (self._rows, self._view, self.usable), None
            self._begun = {"first": WeakSet(), "fill": WeakSet(), "refine": WeakSet()}
            self.of_checkpoints.clear()
            if (saved := self._saved_layout()) and self._state.checkpoint and self._state.place.isolated is None:
                self.of_checkpoints[self._state.checkpoint] = replace(saved, rows=self._rows)
            self._jobs.cancel(_LANE)
        if self.current:  # the first map does not wait for UMAP
            self._warm_up()
        if (layout := self.of_checkpoints.get(shown)) and layout is not self.current:
            self.current = layout
            self.changed.emit()
        if self._task and self._task[0] != "first" and (layout is None or self._is_training):
            self._begun[self._task[0]].discard(self._task[1])  # it gives way, and is done later
            self._task = None
            self._jobs.cancel(_LANE)
        tasks = ((stage, checkpoint) for stage, checkpoint in self._tasks() if checkpoint not in self._begun[stage])
        if not self._jobs.is_busy(_LANE) and (task := next(tasks, None)):
            self._start(*task)

    @property
    def _is_training(self) -> bool:
        return self._state.phase in ("preparing", "running")

    def _tasks(self) -> Iterator[tuple[Stage, Checkpoint]]:
        """Yield what is left to do, the most urgent first."""
        state, known = self._state, self.of_checkpoints
        assert state.shown
        if state.shown not in known:
            yield "first", state.shown
        if self._is_training or state.shown not in known:
            return
        if not known[state.shown].is_filled:
            yield "fill", state.shown
        elif state.shown is state.checkpoint and can_refine(known[state.shown]):
            yield "refine", state.shown
        if self.projection.method != "tsne" and not self.is_warming:  # too slow to do unasked, or soon outdated
            checkpoints = state.timeline.checkpoints[::-1]
            yield from (("first", checkpoint) for checkpoint in checkpoints if checkpoint not in known)
            if len(self._rows) <= MOST_REFINED:
                yield from (
                    ("fill", checkpoint)
                    for checkpoint in checkpoints
                    if checkpoint in known and not known[checkpoint].is_filled
                )

    def _start(self, stage: Stage, checkpoint: Checkpoint) -> None:
        state, studio, rows, projection = self._state, self._studio, self._rows, self.usable
        space = state.space if checkpoint is state.shown else Space.or_default(checkpoint.embedding, *self._view)
        assert space
        step = self._step(stage, checkpoint)
        is_awaited = stage == "first" and checkpoint is state.shown  # it is shown even if training has moved on

        def work(job: Job) -> Layout:
            studio.load_kernels(job)
            informative_test(space.vocabulary)  # its lists of words are read now, and not on the GUI thread
            return step(mapper_for(space, rows, projection, studio.tasks, job.report))

        def keep(layout: Layout) -> None:
            self.of_checkpoints[checkpoint] = layout
            if layout.method != "pca":
                self._restarts = 0
            if checkpoint is state.shown or is_awaited:
                self.current = layout
            self.changed.emit()

        is_long = stage == "refine" or projection.method == "tsne" or (stage == "fill" and len(rows) > MOST_REFINED)
        self._task = stage, checkpoint
        self._begun[stage].add(checkpoint)
        title = trn("Laying out {count:,} word", "Laying out {count:,} words", len(rows)) if is_long else ""
        self._jobs.submit(_LANE, Job(work, keep, self._failed, title, ended=self._ended, valid_for="model"))

    def _step(self, stage: Stage, checkpoint: Checkpoint) -> Callable[[Mapper], Layout]:
        if stage != "first":
            layout = self.of_checkpoints[checkpoint]
            return lambda mapper: mapper.fill(layout) if stage == "fill" else mapper.refine(layout)
        closest = min(
            self.of_checkpoints, key=lambda other: abs(other.progress.epoch - checkpoint.progress.epoch), default=None
        )
        previous = self.of_checkpoints[closest] if closest else self.current
        return lambda mapper: mapper.first(previous, following=closest is not None)

    def _ended(self) -> None:
        self._task = None
        self._refresh()

    def _failed(self, error: StudioError) -> None:
        if isinstance(error, QueryError):
            assert self._state.space
            self._refused = self._state.space.vocabulary, self.projection
            self._refusal = tr("Showing PCA. {error}", error=error)
            self.status_changed.emit()
        elif isinstance(error, WorkerError) and self._restarts < _MOST_RESTARTS:
            self._restarts += 1
            self.is_warming, self._umap_is_ready, self._asked = False, False, None
            self._refresh()
        elif self.projection.method != "pca":
            self.is_warming = self._umap_is_ready = False
            self._state.set_message(tr("The layout failed, so the map shows PCA. {error}", error=error))
            self.set_projection(method="pca")
        else:
            self._state.set_message(str(error))

    def _warm_up(self) -> None:
        if self.projection.method == "umap" and not self._umap_is_ready and not self.is_warming:
            self.is_warming = True
            job = Job(lambda job: self._studio.tasks.warm_up_umap(job.report), self._warmed, self._failed)
            self._jobs.submit(_WARMING, job)
            self.status_changed.emit()

    def _warmed(self, _: None) -> None:
        self.is_warming, self._umap_is_ready = False, True
        self.set_projection()
