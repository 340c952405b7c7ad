"""The Items tab: the map on the left, and the table of the items that are picked on the right."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QLineEdit

from w2v_studio.analysis.items.points import item_points
from w2v_studio.analysis.items.selecting import select
from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.item_table import ItemTable
from w2v_studio.embedding.space import Space
from w2v_studio.figures.colouring import Colouring
from w2v_studio.figures.item_scene import item_colouring, item_scene
from w2v_studio.figures.scene import Mark, Scene
from w2v_studio.gui.controllers.commands import Commands
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.items.filter import ColumnFilter
from w2v_studio.gui.tabs.items.rows import ItemRows
from w2v_studio.gui.views.map.row_map import RowMap
from w2v_studio.gui.views.words.query_box import TYPING_PAUSE_MS
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import button, column, frame, label, row, stretching
from w2v_studio.gui.widgets.fields import Choice
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.items import map_columns, usual_label, write_items

_PROJECTION = Projection("umap", neighbours=20, min_dist=0.3)
_NAMES, _COLOUR = "item names", "item colour"  # among the project's choices


class ItemsPanel(QFrame):
    def __init__(self, studio: Studio, commands: Commands, outputs: Outputs) -> None:
        super().__init__()
        self._studio, self._state, self._outputs = studio, studio.state, outputs
        self.setProperty("role", "surface")
        self._space: Space | None = None
        self._picked: Rows | None = None  # on the map
        self._colouring: tuple[object, Colouring] | None = None  # and what it is of
        self.search = QLineEdit(placeholderText=tr("Search the items"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search the items"))
        self.search.addAction(theme.icon("magnify", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self.filter, self.names = ColumnFilter(studio.jobs), Choice({})
        self.names.setAccessibleName(tr("Label the dots by"))
        self.names.setFixedWidth(130)
        self.table_file = button(
            tr("Table…"), commands.choose_metadata, tip=tr("Open these vectors with another table.")
        )
        self.export = button(
            tr("Export…"), self._export, tip=tr("Save the items in the table, with all their columns.")
        )
        self.map = RowMap(studio, tr("Map of the items"), tr("The map is being laid out."), _PROJECTION)
        self.rows = ItemRows(studio.jobs, partial(self._pick, None))
        names = label(tr("Dot labels"), "muted"), self.names
        top = stretching(row(self.search, 6, self.filter, 6, *names, 6, self.table_file, self.export), self.search)
        body = row(frame(column(self.map)), self.rows, spacing=14)  # presenting borrows the map from its frame
        body.setStretch(0, 11)
        body.setStretch(1, 9)
        self.setLayout(stretching(column(top, body, margins=(14, 10)), body))

        pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        pause.timeout.connect(self._select)
        self.search.textChanged.connect(lambda: pause.start())
        self.search.returnPressed.connect(self._select)
        self.filter.changed.connect(self._select)
        self.map.picked.connect(self._pick)
        self.map.save_wanted.connect(self._save_map)
        self.names.activated.connect(self._show_names)
        WhileShown(self.map, self._start, self._state.space_changed)
        self._drawing = WhileShown(self.map, self._draw, self.map.scene_wanted, self.rows.changed)

    def show_item(self, row_number: int) -> None:
        """Pick one item, whatever was searched for."""
        self.search.clear()
        self.filter.clear()
        self._pick(np.array([row_number]))

    @property
    def _table(self) -> ItemTable | None:
        return self._space.embedding.table if self._space else None

    def _start(self) -> None:
        space = self._state.space if self._state.space and self._state.space.embedding.table else None
        if space is self._space:
            return
        before, self._space = self._table, space
        self.map.lay_out(partial(item_points, space) if space else None)
        self.table_file.setVisible(self._state.project.vector_file is not None)
        if (table := self._table) is not before:
            titles, choices = {title: title for title in table.titles} if table else {}, self._state.choices
            self._picked = self._colouring = None
            self.search.clear()
            self.filter.show_table(table)
            self.names.offer(
                {"": tr("None")} | titles, choices.get(_NAMES, table.names if table and table.has_short_names else "")
            )
            self.map.colour.offer(
                {"": tr("Cluster")} | titles, choices.get(_COLOUR, usual_label(table) if table else "")
            )
        self._show_names()
        self._select()

    def _show_names(self) -> None:
        self.rows.show_space(self._space, self.names.chosen())

    def _pick(self, rows: Rows | None) -> None:
        self._picked = None if rows is None else np.sort(rows)
        self._select()

    def _select(self) -> None:
        table, search, where, picked = self._table, self.search.text(), self.filter.where, self._picked
        if table is None:
            self._studio.jobs.cancel("items")
            return
        show = partial(self.rows.show_rows, is_picked=picked is not None)
        self._studio.jobs.submit("items", Job(lambda _: select(table, search, where, picked), show), replace=True)

    def _draw(self) -> None:
        space, title, colours = self._space, self._state.trained_on, theme.colours
        if space is None or space is not self._state.space:
            return
        names, colour, shown, near = self.names.chosen(), self.map.colour.chosen(), self.rows.shown, self.rows.near
        self._state.choices |= {_NAMES: names, _COLOUR: colour}

        def make(_: Job, layout: Layout[Any]) -> Scene:
            subject = space, id(layout.rows), colour, colours
            if (known := self._colouring) is None or known[0] != subject:
                known = self._colouring = subject, item_colouring(item_points(space)[0], layout.rows, colour, colours)
            scene = item_scene(layout, known[1], names, title)
            if len(shown) < len(layout.source):
                is_shown = np.zeros(len(layout.source), np.bool_)
                is_shown[shown] = True
                is_shown[near] = True
                scene = replace(scene, emphasis=is_shown[layout.rows])
            return replace(scene, marks=_marks(layout, scene, near))

        self.map.draw(make)

    def _export(self) -> None:
        table, rows, layout = self._table, self.rows.shown, self.map.layout_shown

        def write(path: Any, report: Report) -> None:
            assert table
            write_items(path, table, rows, map_columns(layout, rows) if layout else {}, report)

        self._outputs.save_written(tr("Items"), write)

    def _save_map(self) -> None:
        if layout := self.map.layout_shown:
            rows = np.arange(len(layout.source))
            self._outputs.save_map(
                self.map.canvas,
                lambda path, report: write_items(path, layout.source, rows, map_columns(layout, rows), report),
            )


def _marks(layout: Layout[Any], scene: Scene, near: Rows) -> list[Mark]:
    """Mark the open item, which comes first, and its neighbours."""
    drawn = layout.rows[: len(layout.points)]
    points = {int(drawn[at]): int(at) for at in np.flatnonzero(np.isin(drawn, near))}
    return [
        Mark(scene.word(points[row]) if scene.word and number == 0 else "", "found" if number else "asked", points[row])
        for number, row in enumerate(near.tolist())
        if row in points
    ]
