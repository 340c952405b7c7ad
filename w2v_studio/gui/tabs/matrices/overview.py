"""How the two matrices differ over the whole vocabulary, and what post-processing does."""

from PySide6.QtWidgets import QGridLayout, QWidget

from w2v_studio.analysis.maps.layout import JUDGED_NEIGHBOURS
from w2v_studio.analysis.words.two_matrices import TwoMatrices, compare_matrices
from w2v_studio.embedding.space import POSTPROCESS_NAMES
from w2v_studio.figures.charts import histogram
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import ElidedLabel, column, stretching, tooltip
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.plots import LineChart
from w2v_studio.gui.widgets.table_view import Table
from w2v_studio.runtime.translation import tr

_TIPS = (
    tr("How many words have each cosine between their own two vectors. It is high for a word that occurs near itself."),
    tr(
        "The median length of the raw vectors, by how often a word was seen. Cosines ignore length; dot "
        "products do not."
    ),
    tr("How many random pairs have each cosine. Unrelated words should stand near 0; raw vectors all lean one way."),
    tr(
        "Common words whose {neighbours} neighbours in the two matrices overlap least, and the first of each.",
        neighbours=JUDGED_NEIGHBOURS,
    ),
)


class Overview(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        titles = (tr("Cosine of a word's own two vectors"), tr("Length, by times seen"), tr("Cosine of random pairs"))
        axes = (
            (tr("Cosine"), tr("Words")),
            (tr("Times seen, as a power of ten"), tr("Length")),
            (tr("Cosine"), tr("Pairs")),
        )
        charts = [LineChart(theme.colours.accent, title, names) for title, names in zip(titles, axes, strict=True)]
        self.own, self.lengths, self.pairs = charts
        self.table = Table(
            tr("Word"), tr("Center"), tr("Context"), tr("Both"), name=tr("Where the two disagree most"), width=48
        )
        self.table.fix_width(0, 76)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        widgets: list[QWidget] = [*charts, self.table]
        for number, (widget, tip) in enumerate(zip(widgets, _TIPS, strict=True)):
            title = ElidedLabel("heading")
            title.setText(widget.accessibleName().upper())
            for each in (title, widget):
                each.setToolTip(tooltip(tip))
            grid.addLayout(stretching(column(title, widget, spacing=3), widget), *divmod(number, 2))
            grid.setColumnStretch(number % 2, 1)
            grid.setRowStretch(number // 2, 1)
        self.table.chosen.connect(studio.state.look_up)
        WhileShown(self, self._ask, studio.state.space_changed)

    def _ask(self) -> None:
        def work(job: Job) -> TwoMatrices:
            self._studio.load_kernels(job)
            return compare_matrices(space)

        if (shown := self._studio.state.space) is not None and shown.embedding.has_output:
            space = shown
            self._studio.jobs.submit("two matrices", Job(work, self._show))

    def _show(self, found: TwoMatrices) -> None:
        self.own.line.setData(*histogram(found.own_cosines))
        self.lengths.show_series(
            {name: (found.log_counts, y) for name, y in zip((tr("Center"), tr("Context")), found.lengths, strict=True)}
        )
        self.lengths.getAxis("bottom").setTicks([[(power, f"{10**power:,}") for power in range(12)]])
        self.lengths.setYRange(0, 1.45 * found.lengths.max() or 1, padding=0)
        pairs = {POSTPROCESS_NAMES[name]: histogram(each) for name, each in found.pair_cosines.items()}
        self.pairs.show_series(pairs)
        self.pairs.setYRange(0, 1.6 * max(heights.max() for _, heights in pairs.values()), padding=0)  # for the legend
        self.table.show_list(
            [(word, by_center, by_context, shared) for word, shared, by_center, by_context in found.disagreements]
        )
