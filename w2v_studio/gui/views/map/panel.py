"""The map with its tools."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QProgressBar

from w2v_studio.analysis.maps.layout import Layout, Points
from w2v_studio.analysis.maps.projection import MAP_SETTINGS, METHOD_NAMES
from w2v_studio.embedding.embedding import Rows
from w2v_studio.figures.scene import Mark, analogy_arrows, marks_of, scene_of
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.views.map.canvas import MapCanvas
from w2v_studio.gui.views.map.colourings import Colourings, ColourMenu
from w2v_studio.gui.views.map.glide import GLIDE_SECONDS
from w2v_studio.gui.views.map.picking import Finder, PickedBar
from w2v_studio.gui.views.map.scheduler import LayoutScheduler
from w2v_studio.gui.views.map.settings import MapSettings, depth_button
from w2v_studio.gui.widgets.basics import ElidedLabel, column, frame, row, stretching, tool, tooltip
from w2v_studio.gui.widgets.fields import Choice
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.map_file import write_map_table

_FAITHFUL_TIP = tr(
    "For a sample of words: how many of their ten nearest by cosine are also their ten nearest on this map. No "
    "flat picture of many words keeps most of them. Isolating fewer words gives a truer map."
)


_SETTLING_SECONDS = 2.0


class MapPanel(QFrame):
    def __init__(self, studio: Studio, outputs: Outputs) -> None:
        super().__init__()
        self._state, self._outputs = studio.state, outputs
        state = self._state
        self.setProperty("role", "surface")
        self._was_rough = False
        self._drawn_picks: Rows | None = None
        self.layouts = LayoutScheduler(studio)
        studio.files.shown_map = lambda: (self.layouts.projection, self.layouts.of_whole_model())
        self.colourings = Colourings(studio, self.layouts)
        self.canvas = MapCanvas(tr("Map"), tr("The map of your words forms here once training starts."))
        self.method = Choice(METHOD_NAMES)
        self.method.setFixedWidth(108)
        self.method.setAccessibleName(MAP_SETTINGS["method"].title)
        self.method.setToolTip(tooltip(MAP_SETTINGS["method"].help))
        self.settings, self.picked, self.finder = MapSettings(self.layouts), PickedBar(state), Finder(studio)
        self.colour = ColourMenu(state, self.colourings)
        self.back = tool("arrow-left", tr("Back"), lambda: state.step(-1))
        self.forward = tool("arrow-right", tr("Forward"), lambda: state.step(1))
        self.tune = tool("tune-variant", tr("Settings of this method"), self._show_status, checkable=True)
        self.deep = depth_button(lambda: self.layouts.set_projection(dimensions=3 if self.deep.isChecked() else 2))
        self.lasso = tool(
            "lasso", tr("Lasso. Draw around words to pick them, or drag with Shift."), self._arm, checkable=True
        )
        fit = tool(
            "fit-to-screen-outline", tr("Fit. Show the whole map; scroll to zoom, and drag to move."), self.canvas.fit
        )
        save = tool("tray-arrow-down", tr("Save the map. As a picture or a table."), self.save)
        self.caption = ElidedLabel("small")
        self._busy = QProgressBar(maximum=0, textVisible=False)
        self._busy.setFixedWidth(44)
        tools = row(
            self.back,
            self.forward,
            4,
            self.method,
            self.tune,
            self.deep,
            4,
            self.colour,
            6,
            self.finder,
            4,
            margins=(6, 5),
            spacing=1,
        )
        for each in (self.lasso, fit, save):
            tools.addWidget(each)
        self._tools = frame(tools)
        footer = stretching(row(self._busy, self.caption, margins=(12, 3)), self.caption)
        self.setLayout(
            stretching(column(self._tools, self.settings, self.picked, self.canvas, footer, spacing=0), self.canvas)
        )

        self.method.activated.connect(self._choose_method)
        self.canvas.word_clicked.connect(state.look_up)
        self.canvas.points_picked.connect(self._pick)
        for signal in (
            self.layouts.changed,
            self.colourings.changed,
            state.selection_changed,
            state.pins_changed,
        ):
            signal.connect(self._show_scene)
        state.place_changed.connect(self._show_place)
        self.layouts.status_changed.connect(self._show_status)
        self._show_status()

    def save(self) -> None:
        if layout := self.layouts.current:
            colouring = self.canvas.scene.colouring
            self._outputs.save_map(self.canvas, lambda path, report: write_map_table(path, layout, colouring, report))

    def save_timeline(self) -> None:
        if layout := self.layouts.current:
            known = [self.layouts.of_checkpoints.get(checkpoint) for checkpoint in self._state.timeline.checkpoints]
            self._outputs.save_timeline(layout, known, self.colourings.of(layout), self.layouts.usable)

    def set_bare(self, is_bare: bool) -> None:
        self._tools.setVisible(not is_bare)
        self.tune.setChecked(self.tune.isChecked() and not is_bare)
        self._show_status()

    def showEvent(self, event: QShowEvent) -> None:
        self.layouts.set_active(True)
        self._show_scene()

    def hideEvent(self, event: QHideEvent) -> None:
        self.layouts.set_active(False)

    def _choose_method(self) -> None:
        if self.method.chosen() == "axes":
            self.tune.setChecked(True)
        self.layouts.set_projection(method=self.method.chosen())

    def _arm(self) -> None:
        self.canvas.is_lassoing = self.lasso.isChecked()

    def _pick(self, points: Rows | None) -> None:
        layout = self.layouts.current
        self.lasso.setChecked(False)
        self._arm()
        if layout:
            self._state.pick(layout.rows[points] if points is not None and len(points) else None)

    def _show_place(self) -> None:
        """Show what is picked or isolated.

        A new query alone is no reason to paint: that would only hold its answer up.
        """
        if self._state.place.picked is self._drawn_picks:
            self._show_status()
        else:
            self._show_scene()

    def _show_scene(self) -> None:
        state, layout = self._state, self.layouts.current
        self._show_status()
        if layout is None:
            self.canvas.clear()
        if layout is None or not self.isVisible():
            return
        self._drawn_picks = state.place.picked
        scene = scene_of(layout, self.colourings.of(layout), state.trained_on)
        if state.space and state.space.vocabulary is layout.source:
            pins = layout.index_of(layout.source.rows_of(state.pins)).tolist() if state.pins else []
            pins = [at for at in pins if 0 <= at < len(layout.points)]
            trails = [trail for at in pins if len(trail := self._trail(layout, at)) > 1]
            marks, selection = self._marks(layout, pins), state.selection
            is_own = selection is not None and selection.space.vocabulary is layout.source
            arrows = analogy_arrows(layout.source, selection.answer.query, marks) if selection and is_own else []
            scene = replace(scene, emphasis=self._emphasis(layout), marks=marks, trails=trails, arrows=arrows)
        is_live = state.phase == "running" and state.shown is state.checkpoint
        self.canvas.glide.set_frame_rate(14 if is_live else 60)  # each frame takes time from training
        seconds = GLIDE_SECONDS if is_live else GLIDE_SECONDS * 0.7
        if self._was_rough and not layout.is_rough:
            seconds = _SETTLING_SECONDS  # this comes unasked, so the words move slowly enough to be followed
        self._was_rough = layout.is_rough
        self.canvas.show_scene(scene, seconds)

    def _emphasis(self, layout: Layout) -> np.typing.NDArray[np.bool_] | None:
        if (picked := self._state.place.picked) is None:
            return None
        emphasis = np.zeros(len(layout.source), np.bool_)
        emphasis[picked] = True
        return emphasis if len(layout.rows) == len(emphasis) else emphasis[layout.rows]

    def _marks(self, layout: Layout, pins: list[int]) -> list[Mark]:
        selection, marks = self._state.selection, []
        if selection and selection.space.vocabulary is layout.source:
            marks = marks_of(layout, selection.answer.query, selection.marked, selection.unit)
        pinned = (Mark(layout.source.words[layout.rows[at]], "pinned", at) for at in pins)
        return marks + [pin for pin in pinned if pin.word not in {mark.word for mark in marks}]

    def _trail(self, layout: Layout, at: int) -> Points:
        """Return the places where a point has stood, up to this layout's checkpoint."""
        earlier = [
            each
            for checkpoint in self._state.timeline.checkpoints
            if (each := self.layouts.of_checkpoints.get(checkpoint))
        ]
        earlier = earlier[: earlier.index(layout) + 1] if layout in earlier else []
        return np.array([each.points[at] for each in earlier if at < len(each.points)])

    def _show_status(self) -> None:
        layouts, history = self.layouts, self._state.history
        self.method.choose(layouts.projection.method)
        self.deep.setChecked(layouts.projection.drawn_dimensions == 3)
        self.deep.setEnabled(layouts.projection.method != "axes")
        self.settings.setVisible(self.tune.isChecked())
        self.back.setEnabled(history.can_step(-1))
        self.forward.setEnabled(history.can_step(1))
        self._busy.setVisible(layouts.is_warming)
        described = layouts.current.describe() if layouts.current else ""
        warming = ""
        if layouts.is_warming and not (layouts.current and layouts.current.method == "umap"):
            warming = tr("Showing PCA while UMAP gets ready: a minute or two on first use.")
        self.caption.setText(layouts.problem or warming or described)
        self.caption.setToolTip(tooltip(layouts.problem or f"{described} {_FAITHFUL_TIP}"))
