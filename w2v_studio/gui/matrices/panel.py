"""The workspace that sets center vectors against context vectors."""

from PySide6.QtWidgets import QFrame

from w2v_studio.gui.matrices.neighbours import SideBySide
from w2v_studio.gui.matrices.overview import Overview
from w2v_studio.gui.matrices.pairs import PairedMap
from w2v_studio.gui.studio import Studio
from w2v_studio.gui.widgets.basics import column
from w2v_studio.gui.widgets.pages import Pages


class CenterContextPanel(QFrame):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.setProperty("role", "surface")
        self.neighbours, self.map, self.overview = SideBySide(studio), PairedMap(studio), Overview(studio)
        self.pages = Pages(
            {"A word's neighbours": self.neighbours, "Both on one map": self.map, "All words": self.overview}
        )
        self.setLayout(column(self.pages, margins=(12, 6)))
