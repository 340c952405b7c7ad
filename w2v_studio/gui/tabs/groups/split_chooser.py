"""Choosing two parts of the corpus by a label."""

from PySide6.QtWidgets import QComboBox, QWidget

from w2v_studio.analysis.groups.grouping import group_names, is_numeric, numbers_among, useful_labels
from w2v_studio.corpus.labels import label_named
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.views.run_button import run_button
from w2v_studio.gui.widgets.basics import label, row, set_shown, stretching, tooltip
from w2v_studio.gui.widgets.fields import Choice
from w2v_studio.runtime.translation import tr

_VALUE_TIP = tr("A value, or a range of numbers such as 1900..1945, ..1899 or 1946..")
_SPLIT_TIP = tr("Trains on each side, and on two random splits of the same documents, to tell change from chance.")
_MOST_OFFERED = 500


class SplitChooser(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.name, self.values = Choice({}), [QComboBox(editable=True) for _ in range(2)]
        self.name.setAccessibleName(tr("Split by"))
        for side, box in zip("AB", self.values, strict=True):
            box.setAccessibleName(tr("Side {side}", side=side))
            box.setToolTip(tooltip(_VALUE_TIP))
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.start = run_button(studio, tr("Compare their usage"), self._split, "primary", _SPLIT_TIP)
        first, second = self.values
        boxes = row(label(tr("Split by"), "muted"), self.name, first, label(tr("against"), "muted"), second, self.start)
        self.setLayout(stretching(boxes, self.name, first, second))
        self.name.activated.connect(self._offer_values)
        studio.state.corpus_changed.connect(self._offer_names)
        self._offer_names()

    def _offer_names(self) -> None:
        corpus, before = self._studio.state.corpus, self.name.currentText()
        names = useful_labels(corpus) if corpus else []
        self.name.offer({name: name for name in names}, before)
        set_shown(self, bool(names))
        if names:
            self._offer_values()

    def _offer_values(self) -> None:
        corpus, name = self._studio.state.corpus, self.name.chosen()
        assert corpus
        groups, values = group_names(corpus, name), numbers_among(label_named(name, corpus.labels).values)
        is_range, middle = len(values) > 2 and is_numeric(corpus, name), len(values) // 2
        firsts = (f"..{values[middle - 1]}", f"{values[middle]}..") if is_range else (groups[0], groups[-1])
        for box, first in zip(self.values, firsts, strict=True):
            box.clear()
            box.addItems(groups[:_MOST_OFFERED])
            box.setEditText(first)

    def _split(self) -> None:
        first, second = ([(self.name.chosen(), [box.currentText()])] for box in self.values)
        self._studio.quality.split((first, second))
