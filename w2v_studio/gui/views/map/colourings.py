"""Keeps the map's colours, and the menu that chooses what they stand for."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QPushButton

from w2v_studio.analysis.groups.grouping import group_names, is_numeric, useful_labels
from w2v_studio.analysis.maps.clusters import LEVELS, Clusters
from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.analysis.maps.mapper import FIRST_WORDS
from w2v_studio.analysis.maps.word_names import word_clusters
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.space import Space
from w2v_studio.figures import colouring
from w2v_studio.figures.colouring import Colouring
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.state.window_state import State
from w2v_studio.gui.views.map.scheduler import LayoutScheduler
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import menu_text
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.maps import ColourBy, ColourKind, ColourSources

_NAMES: dict[ColourKind, str] = {
    "cluster": tr("cluster"),
    "frequency": tr("frequency"),
    "similarity": tr("similarity to the query"),
    "lists": tr("word list"),
    "stability": tr("stability"),
}
_MOST_IN_MENU = 60


class Colourings(QObject):
    changed = Signal()

    def __init__(self, studio: Studio, layouts: LayoutScheduler) -> None:
        super().__init__()
        self._state, self._jobs, self._layouts = studio.state, studio.jobs, layouts
        self._rows: Rows | None = None  # that `_colouring` is of
        self._colouring = colouring.plain(theme.colours)
        self._clusters: tuple[object, Clusters | None] = None, None  # the last ones during training, and of what
        self._asked_by: ColourBy | None = None
        self._inputs: list[object] = []
        state = self._state
        for signal in (
            layouts.changed,
            state.colour_changed,
            state.selection_changed,
            state.lists_changed,
            state.corpus_changed,
            state.phase_changed,
            state.quality.evidence_changed,
            theme.announcer.changed,
        ):
            signal.connect(self._refresh)

    @property
    def by(self) -> ColourBy:
        return self._state.colour_by

    def choose(self, by: ColourBy) -> None:
        self._state.set_colour(by)

    def of(self, layout: Layout) -> Colouring:
        return self._colouring if layout.rows is self._rows else colouring.plain(theme.colours)

    def _refresh(self) -> None:
        state, layout = self._state, self._layouts.current
        if layout is None or state.space is None or layout.source is not state.space.vocabulary:
            return
        is_live = state.phase == "running"
        depends_on: dict[ColourKind, list[object]] = {
            "cluster": [layout if is_live else state.checkpoint, state.vectors, state.postprocess],
            "similarity": [state.selection],
            "lists": [state.lists.all],
            "label": [state.corpus],
            "stability": [state.quality.resamples, state.vectors, state.postprocess],
        }
        inputs = [theme.colours, layout.rows, is_live, *depends_on.get(self.by.kind, [])]
        if self._asked_by == self.by and all(new is old for new, old in zip(inputs, self._inputs, strict=True)):
            return
        self._asked_by, self._inputs = self.by, inputs
        work = self._work(layout, is_live)
        self._jobs.submit("colours", Job(lambda _: work(), partial(self._show, layout.rows)))

    def _work(self, layout: Layout, is_live: bool) -> Callable[[], Colouring]:
        state, by, selection = self._state, self.by, self._state.selection
        assert state.checkpoint
        # Of the latest checkpoint, so that going back in time shows its groups drawing apart.
        space = Space(state.checkpoint.embedding, state.vectors, state.postprocess)
        is_quick = by.kind in ("frequency", "lists", "label")
        rows = layout.rows[:FIRST_WORDS] if is_live and not is_quick else layout.rows
        if by.kind == "cluster":
            return partial(self._cluster, space, rows, layout.rows if is_live else None)
        if by.kind == "similarity" and selection:
            space = selection.space
        query = selection.answer.query if selection else None
        sources = ColourSources(space, state.lists.all, query, state.corpus, state.quality.resamples)
        return partial(sources.colouring, by, rows, theme.colours)

    def _cluster(self, space: Space, rows: Rows, live_rows: Rows | None) -> Colouring:
        """Colour by cluster, on the job's thread.

        During training each set goes on from the last, so that colours stay put.
        """
        of_rows, previous = self._clusters
        previous = previous if live_rows is not None and of_rows is live_rows else None
        clusters = word_clusters(space, rows, previous, LEVELS if live_rows is None else 1)
        self._clusters = live_rows, clusters
        return colouring.by_cluster(clusters, theme.colours)

    def _show(self, rows: Rows, found: Colouring) -> None:
        self._rows, self._colouring = rows, found
        self.changed.emit()


class ColourMenu(QPushButton):
    def __init__(self, state: State, colourings: Colourings) -> None:
        super().__init__()
        self._state, self._colourings = state, colourings
        self.setProperty("role", "menu")
        self.setAccessibleName(tr("Colour by"))
        self.setFixedWidth(150)
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill)
        state.colour_changed.connect(self._show)
        self._show()

    def _fill(self) -> None:
        menu, corpus = self.menu(), self._state.corpus
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        menu.clear()
        for kind, name in _NAMES.items():
            self._offer(menu, tr("By {name}", name=name), ColourBy(kind))
        menu.addSeparator()
        for name in useful_labels(corpus)[:_MOST_IN_MENU] if corpus else ():
            assert corpus
            inner = menu.addMenu(tr("By {name}", name=menu_text(name)))
            if is_numeric(corpus, name):
                self._offer(inner, tr("Its mean"), ColourBy("label", name))
            for group in group_names(corpus, name)[:_MOST_IN_MENU]:
                self._offer(inner, tr("Share with {group}", group=menu_text(group)), ColourBy("label", name, group))

    def _offer(self, menu: QMenu, text: str, by: ColourBy) -> None:
        action = menu.addAction(text)
        action.setCheckable(True)
        action.setChecked(by == self._colourings.by)
        action.triggered.connect(lambda: self._colourings.choose(by))

    def _show(self) -> None:
        by = self._colourings.by
        self.setText(
            tr(" Colour: {label}", label=menu_text(by.label or _NAMES.get(by.kind, "…")).partition(" to ")[0][:10])
        )
