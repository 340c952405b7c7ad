"""The map of a text's documents or of imported items, with its tools."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.analysis.maps.mapper import Mapper, can_refine
from w2v_studio.analysis.maps.projection import MAP_SETTINGS, METHOD_NAMES, Projection
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.point_set import PointSet
from w2v_studio.figures.scene import Scene
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.views.map.canvas import MapCanvas
from w2v_studio.gui.views.map.settings import depth_button
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import STRETCH, ElidedLabel, column, frame, label, row, stretching, tool, tooltip
from w2v_studio.gui.widgets.fields import Choice
from w2v_studio.runtime.translation import tr

FindPoints = Callable[[], tuple[PointSet[Any], Rows]]  # it is called on a job's thread


class RowMap(QFrame):
    """It lays the rows out. Its owner makes each scene, since only that knows what the rows are."""

    picked = Signal(object)  # rows of the point set, by lasso, legend or click; None clears
    scene_wanted = Signal()  # for another layout, or other colours
    save_wanted = Signal()

    def __init__(self, studio: Studio, name: str, empty_text: str, projection: Projection) -> None:
        super().__init__()
        self._studio, self._projection = studio, projection
        self._layout_lane, self._scene_lane = f"layout of {name}", f"scene of {name}"
        self._find: FindPoints | None = None
        self.layout_shown: Layout[Any] | None = None
        self._drawn_rows: Rows | None = None
        self.canvas, self.caption = MapCanvas(name, empty_text), ElidedLabel("small")
        self.colour, self.method = Choice({}), Choice({each: METHOD_NAMES[each] for each in ("umap", "pca")})
        self.colour.setAccessibleName(tr("Colour by"))
        self.colour.setToolTip(tooltip(tr("Colour by")))
        self.colour.setMinimumWidth(90)
        self.colour.setMaximumWidth(170)
        self.method.setAccessibleName(MAP_SETTINGS["method"].title)
        self.method.setFixedWidth(84)
        self.deep = depth_button(self._lay_out_again)
        self.lasso = tool(
            "lasso", tr("Lasso. Draw around rows to read them, or drag with Shift."), self._arm, checkable=True
        )
        fit = tool(
            "fit-to-screen-outline", tr("Fit. Show the whole map; scroll to zoom, and drag to move."), self.canvas.fit
        )
        save = tool("tray-arrow-down", tr("Save the map. As a picture."), self.save_wanted.emit)
        palette = label()
        palette.setPixmap(theme.icon("palette-outline", "muted").pixmap(18, 18))
        tools = row(palette, 3, self.colour, STRETCH, self.method, self.deep, self.lasso, fit, save, spacing=1)
        tools.setStretchFactor(self.colour, 4)
        self._tools = frame(tools)
        self.setLayout(stretching(column(self._tools, self.canvas, self.caption, spacing=3), self.canvas))

        self.canvas.points_picked.connect(self._pick)
        self.canvas.point_clicked.connect(lambda point: self._pick(np.array([point])))
        self.colour.activated.connect(self.scene_wanted)
        self.method.activated.connect(self._lay_out_again)

    def set_bare(self, is_bare: bool) -> None:
        self._tools.setVisible(not is_bare)

    def lay_out(self, find: FindPoints | None) -> None:
        """Map other rows, or none."""
        self._find, self.layout_shown = find, None
        self._studio.jobs.cancel(self._scene_lane)
        self.canvas.clear()
        self.caption.setText("")
        self._lay_out_again()

    def draw(self, make: Callable[[Job, Layout[Any]], Scene]) -> None:
        """Show the scene that `make` gives for the layout, if there is one yet."""
        if (layout := self.layout_shown) is None:
            return

        def show(scene: Scene) -> None:
            self._drawn_rows = layout.rows
            self.canvas.show_scene(scene)
            is_waiting = layout.method != self.method.chosen() and self._studio.jobs.is_busy(self._layout_lane)
            waiting = tr("Showing PCA while UMAP gets ready: a minute or two on first use.")
            self.caption.setText(waiting if is_waiting and not layout.note else layout.describe())
            self.caption.setToolTip(tooltip(layout.describe()))

        self._studio.jobs.submit(self._scene_lane, Job(lambda job: make(job, layout), show))

    def _lay_out_again(self) -> None:
        """Show PCA at once, and UMAP when that is ready."""
        studio, find, before = self._studio, self._find, self.layout_shown
        wanted = replace(self._projection, method=self.method.chosen(), dimensions=3 if self.deep.isChecked() else 2)
        studio.jobs.cancel(self._layout_lane)
        if find is None:
            return

        def work(job: Job) -> Layout[Any]:
            studio.load_kernels(job)
            points, rows = find()
            mapper = Mapper(points, before.rows if before else rows, replace(wanted, method="pca"), job.report)
            if not len(rows):
                return mapper.whole()
            job.post(self._show_layout, layout := mapper.first(before))
            job.post(self._show_layout, layout := mapper.fill(layout))
            if wanted.method == "pca":
                return layout
            mapper = replace(mapper, projection=wanted, fit=studio.tasks.fit)
            job.post(self._show_layout, layout := mapper.fill(mapper.first(layout)))
            return mapper.refine(layout) if can_refine(layout) else layout

        job = Job(work, self._show_layout, title=tr("Laying out the map"), ended=self.scene_wanted.emit)
        studio.jobs.submit(self._layout_lane, job)

    def _show_layout(self, layout: Layout[Any]) -> None:
        if layout is not self.layout_shown:
            self.layout_shown = layout
            self.scene_wanted.emit()

    def _arm(self) -> None:
        self.canvas.is_lassoing = self.lasso.isChecked()

    def _pick(self, points: Rows | None) -> None:
        self.lasso.setChecked(False)
        self._arm()
        rows = self._drawn_rows
        self.picked.emit(rows[points] if rows is not None and points is not None and len(points) else None)
