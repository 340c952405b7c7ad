"""The map with its controls."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QProgressBar

from w2v_studio.analysis.projection import FEWEST_FOR_UMAP
from w2v_studio.embedding.query_syntax import quote
from w2v_studio.gui import theme
from w2v_studio.gui.map.canvas import MapCanvas
from w2v_studio.gui.map.layouts import Layouts
from w2v_studio.gui.map.scene import Scene
from w2v_studio.gui.studio import Studio
from w2v_studio.gui.widgets.basics import ElidedLabel, button, column, row, tooltip
from w2v_studio.gui.widgets.fields import Choice

_METHOD_TIP = (
    "UMAP keeps each word beside its neighbours, but the distances between its groups mean little. "
    "PCA shows the two directions in which the vectors differ most. Either flattens many dimensions into two: "
    "trust the list of neighbours over the picture."
)


class MapPanel(QFrame):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state = studio.state
        self.setProperty("role", "surface")
        self.layouts = Layouts(studio)
        self.canvas = MapCanvas("The map of your words forms here once training starts.")
        self.method = Choice({"umap": "UMAP", "pca": "PCA"})
        self.method.setFixedWidth(84)
        self.method.setAccessibleName("Map method")
        self.method.setToolTip(tooltip(_METHOD_TIP))
        self.caption = ElidedLabel("small")
        self._busy = QProgressBar(maximum=0, textVisible=False)
        self._busy.setFixedWidth(44)
        fit = button("Fit", self.canvas.fit, tip="Show the whole map. Scroll to zoom, and drag to move.")
        fit.setIcon(theme.icon("fit-to-screen-outline"))
        controls = row(self.method, self._busy, self.caption, fit, margins=(12, 6))
        controls.setStretchFactor(self.caption, 1)
        layout = column(self.canvas, controls, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)

        self.method.activated.connect(lambda: self.layouts.set_method(self.method.chosen()))
        self.canvas.word_clicked.connect(lambda word: self._state.set_query(quote(word)))
        self.layouts.changed.connect(self._show_scene)
        self.layouts.method_changed.connect(self._show_caption)
        self._state.selection_changed.connect(self._show_scene)
        self._show_caption()

    def showEvent(self, event: QShowEvent) -> None:
        self.layouts.set_active(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.layouts.set_active(False)

    def _show_scene(self) -> None:
        if self.layouts.current:
            self.canvas.show_scene(Scene.of(self.layouts.current, self._state.selection))
            self._show_caption()

    def _show_caption(self) -> None:
        layouts, layout = self.layouts, self.layouts.current
        self.method.choose(layouts.method)
        self._busy.setVisible(layouts.is_warming)
        if layouts.is_warming:
            self.caption.setText("Showing PCA while UMAP gets ready: a minute or two on first use.")
        elif layout is None:
            self.caption.setText("")
        elif layouts.method == "umap" and len(layout.points) < FEWEST_FOR_UMAP:
            self.caption.setText(f"Showing PCA: UMAP needs {FEWEST_FOR_UMAP} words or more.")
        else:
            mapped, words = len(layout.points), len(layout.space.vocabulary)
            which = f"all {words:,} words" if mapped == words else f"the {mapped:,} commonest of {words:,} words"
            self.caption.setText(f"{layout.method.upper()} of {which}. Larger dots are commoner.")
