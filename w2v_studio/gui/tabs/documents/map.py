"""The map of the documents, with its tools."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from w2v_studio.analysis.documents.document_map import DocumentLayout, principal_layout, umap_layout
from w2v_studio.analysis.groups.grouping import useful_labels
from w2v_studio.analysis.themes.regions import Region, regions_of
from w2v_studio.analysis.themes.themed_text import ThemedText
from w2v_studio.corpus.matches import SomeRows
from w2v_studio.corpus.options import Where
from w2v_studio.embedding.embedding import Rows
from w2v_studio.figures.document_scene import document_scene
from w2v_studio.figures.scene import Scene
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.documents.subjects import AllThemes, Picked
from w2v_studio.gui.views.map.canvas import MapCanvas
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import STRETCH, ElidedLabel, column, label, row, stretching, tool
from w2v_studio.gui.widgets.fields import Choice
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.runtime.translation import tr

_LAYOUT, _SCENE = "document layout", "document scene"


class DocumentMap(QFrame):
    opened = Signal(object)  # a `Subject`

    def __init__(self, studio: Studio, outputs: Outputs) -> None:
        super().__init__()
        self._studio, self._actions = studio, studio.themes
        self.layout_shown: DocumentLayout | None = None
        self._laid_out: object = None  # the space whose layout was last asked for
        self._regions: tuple[ThemedText, DocumentLayout, list[Region]] | None = None
        self._emphasised: SomeRows | None = None
        self._where: Where = ()
        self.canvas = MapCanvas(tr("Map of the documents"), tr("The map comes with the themes."))
        self.colour, self.caption = Choice({}), ElidedLabel("small")
        self.colour.setAccessibleName(tr("Colour by"))
        self.colour.setFixedWidth(130)
        self.lasso = tool(
            "lasso", tr("Lasso. Draw around rows to read them, or drag with Shift."), self._arm, checkable=True
        )
        fit = tool(
            "fit-to-screen-outline", tr("Fit. Show the whole map; scroll to zoom, and drag to move."), self.canvas.fit
        )
        save = tool("tray-arrow-down", tr("Save the map. As a picture."), lambda: outputs.save_figure(self.canvas))
        tools = row(label(tr("Colour by"), "muted"), 6, self.colour, STRETCH, self.lasso, fit, save, spacing=1)
        self.setLayout(stretching(column(tools, self.canvas, self.caption, spacing=3), self.canvas))

        self.canvas.points_picked.connect(self._pick)
        self.canvas.point_clicked.connect(lambda point: self._pick(np.array([point])))
        self._in_sight = WhileShown(self, self._refresh, self._actions.changed)
        self.colour.activated.connect(self._in_sight.request)

    def emphasise(self, rows: SomeRows | None, where: Where) -> None:
        """Bring out some rows or, with none, those that pass a filter."""
        if rows is not self._emphasised or where != self._where:
            self._emphasised, self._where = rows, where
            self._in_sight.request()

    def _arm(self) -> None:
        self.canvas.is_lassoing = self.lasso.isChecked()

    def _pick(self, points: Rows | None) -> None:
        self.lasso.setChecked(False)
        self._arm()
        layout = self.layout_shown
        if layout is None or points is None or not len(points):
            self.opened.emit(AllThemes())
            return
        is_picked = np.zeros(len(layout.space.vectors), np.bool_)  # the last is for -1
        is_picked[layout.documents[points]] = True
        self.opened.emit(Picked(tr("Picked on the map"), np.flatnonzero(is_picked[layout.space.documents])))

    def _refresh(self) -> None:
        themed = self._actions.themed
        if themed is None or themed.space is not self._laid_out:
            for lane in (_LAYOUT, _SCENE):
                self._studio.jobs.cancel(lane)
            self.layout_shown = self._regions = self._laid_out = None
            self.canvas.clear()
            self.caption.setText("")
            if themed:
                self._lay_out(themed)
        elif self.layout_shown:
            self._draw(themed, self.layout_shown)

    def _lay_out(self, themed: ThemedText) -> None:
        """Show PCA at once, and UMAP when that is ready."""
        studio, self._laid_out = self._studio, themed.space
        names = useful_labels(themed.corpus)
        self.colour.offer({"": tr("Theme")} | {name: name for name in names}, self.colour.currentText())

        def work(job: Job) -> DocumentLayout:
            studio.load_kernels(job)
            first = principal_layout(themed.space)
            job.post(self._show_layout, first)
            return umap_layout(first, studio.tasks.fit, job.report)

        studio.jobs.submit(_LAYOUT, Job(work, self._show_layout, title=tr("Laying out the documents")))

    def _show_layout(self, layout: DocumentLayout) -> None:
        self.layout_shown = layout
        self._in_sight.request()

    def _draw(self, themed: ThemedText, layout: DocumentLayout) -> None:
        known, rows, name, colours = self._regions, self._emphasised, self.colour.chosen(), theme.colours
        where = self._where

        def work(job: Job) -> tuple[Scene, list[Region]]:
            regions = known[2] if known and known[:2] == (themed, layout) else regions_of(themed, layout, job.report)
            scene = document_scene(themed, layout, regions, name, colours)
            if rows is not None and rows.corpus.is_same_reading(themed.corpus):
                scene = replace(scene, emphasis=_are_among(layout, rows.records))
            elif where:
                scene = replace(scene, emphasis=_are_among(layout, np.flatnonzero(themed.passing(where))))
            return scene, regions

        def show(result: tuple[Scene, list[Region]]) -> None:
            self._regions = themed, layout, result[1]
            self.canvas.show_scene(result[0])
            is_waiting = layout.method == "pca" and self._studio.jobs.is_busy(_LAYOUT)
            waiting = tr("Showing PCA while UMAP gets ready: a minute or two on first use.")
            self.caption.setText(waiting if is_waiting else layout.describe())

        self._studio.jobs.submit(_SCENE, Job(work, show))


def _are_among(layout: DocumentLayout, records: Rows) -> NDArray[np.bool_]:
    """Say for each point whether it is the document of one of these records."""
    is_among = np.zeros(len(layout.space.vectors), np.bool_)
    is_among[layout.space.documents[records]] = True
    return is_among[layout.documents]
