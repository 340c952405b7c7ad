"""The Groups tab: its pages on the left, and the rows behind whatever was clicked on the right."""

from PySide6.QtWidgets import QFrame

from w2v_studio.gui.controllers.dialogs import Dialogs
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.tabs.groups.chart_page import ChartPage
from w2v_studio.gui.tabs.groups.meaning_page import MeaningPage
from w2v_studio.gui.tabs.groups.rows import RowsBehind
from w2v_studio.gui.tabs.groups.scales_page import ScalesPage
from w2v_studio.gui.tabs.groups.split_page import SplitPage
from w2v_studio.gui.tabs.groups.typical_page import TypicalPage
from w2v_studio.gui.views.row_filter import LabelChoice
from w2v_studio.gui.widgets.basics import column, menu_button
from w2v_studio.gui.widgets.pages import Pages
from w2v_studio.runtime.translation import tr


class GroupsPanel(QFrame):
    def __init__(self, studio: Studio, dialogs: Dialogs, outputs: Outputs) -> None:
        super().__init__()
        self._state = studio.state
        self.setProperty("role", "surface")
        self.rows, self.filter = RowsBehind(studio, outputs), LabelChoice(studio.state)
        self.filter.setFixedWidth(300)
        self.chart, self.typical = ChartPage(studio, outputs, self.rows), TypicalPage(studio, outputs, self.rows)
        self.scales = ScalesPage(studio, dialogs, outputs, self.rows)
        self.meaning, self.split = MeaningPage(studio, outputs, self.rows), SplitPage(studio)
        pages = {
            tr("How common"): self.chart,
            tr("What is typical"): self.typical,
            tr("Scales"): self.scales,
            tr("A word's meaning"): self.meaning,
            tr("Split by a label"): self.split,
        }
        self.handover = menu_button(tr("Hand over"), outputs.handover_entries)
        self.pages = Pages(pages, self.filter, self.handover, spacing=10, beside_pages=self.rows)
        self.setLayout(column(self.pages, 4, margins=(14, 6), spacing=0))
        self.pages.tabs.currentChanged.connect(self._turn_page)
        studio.state.project_replaced.connect(self._restore_page)
        self._restore_page()
        studio.state.space_changed.connect(lambda: self.handover.setEnabled(studio.state.space is not None))
        self.handover.setEnabled(studio.state.space is not None)

    def _turn_page(self, page: int) -> None:
        self._state.choices["page"] = str(page)
        self.rows.close_rows()

    def _restore_page(self) -> None:
        pages = [str(page) for page in range(self.pages.tabs.count())]
        page = self._state.choices.get("page", "")
        self.pages.tabs.setCurrentIndex(pages.index(page) if page in pages else 0)
