"""The map of the documents, coloured by theme or by a label."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Signal

from w2v_studio.analysis.documents.document_map import DOCUMENT_PROJECTION, DocumentLayout, document_points
from w2v_studio.analysis.documents.space import DocumentSpace
from w2v_studio.analysis.groups.grouping import useful_labels
from w2v_studio.analysis.maps.regions import Region
from w2v_studio.analysis.themes.regions import regions_of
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
from w2v_studio.gui.views.map.row_map import RowMap
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.runtime.translation import tr


class DocumentMap(RowMap):
    opened = Signal(object)  # a `Subject`

    def __init__(self, studio: Studio, outputs: Outputs) -> None:
        name, empty_text = tr("Map of the documents"), tr("The map comes with the themes.")
        super().__init__(studio, name, empty_text, DOCUMENT_PROJECTION)
        self._actions = studio.themes
        self._laid_out: DocumentSpace | None = None
        self._regions: tuple[ThemedText, DocumentLayout, list[Region]] | None = None
        self._emphasised: SomeRows | None = None
        self._where: Where = ()
        self._in_sight = WhileShown(self, self._refresh, self._actions.changed, self.scene_wanted)
        self.picked.connect(self._open_documents)
        self.save_wanted.connect(lambda: outputs.save_map(self.canvas))

    def emphasise(self, rows: SomeRows | None, where: Where) -> None:
        """Bring out some rows or, with none, those that pass a filter."""
        if rows is not self._emphasised or where != self._where:
            self._emphasised, self._where = rows, where
            self._in_sight.request()

    def _open_documents(self, documents: Rows | None) -> None:
        if documents is None or (space := self._laid_out) is None:
            self.opened.emit(AllThemes())
            return
        is_picked = np.zeros(len(space.vectors), np.bool_)  # the last is for -1
        is_picked[documents] = True
        self.opened.emit(Picked(tr("Picked on the map"), np.flatnonzero(is_picked[space.documents])))

    def _refresh(self) -> None:
        themed = self._actions.themed
        if themed and themed.space is self._laid_out:
            self._draw_themes(themed)
            return
        self._laid_out, self._regions = themed.space if themed else None, None
        self.lay_out(partial(document_points, themed.space) if themed else None)
        names = useful_labels(themed.corpus) if themed else []
        self.colour.offer({"": tr("Theme")} | {name: name for name in names}, self.colour.currentText())

    def _draw_themes(self, themed: ThemedText) -> None:
        rows, where, name, colours = self._emphasised, self._where, self.colour.chosen(), theme.colours

        def make(job: Job, layout: DocumentLayout) -> Scene:
            if (known := self._regions) is None or known[:2] != (themed, layout):
                known = self._regions = themed, layout, regions_of(themed, layout, job.report)
            scene = document_scene(themed, layout, known[2], name, colours)
            if rows is not None and rows.corpus.is_same_reading(themed.corpus):
                return replace(scene, emphasis=_are_among(layout, rows.records))
            return (
                replace(scene, emphasis=_are_among(layout, np.flatnonzero(themed.passing(where)))) if where else scene
            )

        self.draw(make)


def _are_among(layout: DocumentLayout, records: Rows) -> NDArray[np.bool_]:
    """Say for each point whether it is the document of one of these records."""
    is_among = np.zeros(len(layout.source.vectors), np.bool_)
    is_among[layout.source.documents[records]] = True
    return is_among[layout.rows]
