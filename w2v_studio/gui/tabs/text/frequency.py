"""Count against rank, with what the cutoff and subsampling keep."""

import math
from dataclasses import replace

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from w2v_studio.analysis.text.frequencies import Frequencies, frequencies
from w2v_studio.corpus.options import CORPUS_OPTIONS
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import STRETCH, column, label, row
from w2v_studio.gui.widgets.fields import Choice, Form, number_field
from w2v_studio.gui.widgets.plots import LineChart
from w2v_studio.runtime.translation import tr
from w2v_studio.training.automatic import resolve
from w2v_studio.training.settings import SETTINGS


class FrequencyView(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state, self._jobs = studio.state, studio.jobs
        self.chart = LineChart(theme.colours.muted, tr("Count by rank"), (tr("Rank"), tr("Count")), is_logarithmic=True)
        self.chart.getAxis("left").setWidth(66)
        self.kept = self.chart.add_line(theme.colours.accent)
        self.chart.line.opts["name"], self.kept.opts["name"] = tr("In the text"), tr("In one epoch")
        self._cut = pg.InfiniteLine(pen=pg.mkPen(theme.colours.asked, style=Qt.PenStyle.DashLine))
        self.chart.addItem(self._cut)
        self.effect = label(wrap=True)
        cap, rare, sample = CORPUS_OPTIONS["max_vocab"], CORPUS_OPTIONS["rare"], SETTINGS["sample"]
        self.cap, self.rare, self.sample = number_field(cap), Choice(rare.choice_names), number_field(sample)
        form = Form()
        for declared, field in ((cap, self.cap), (rare, self.rare), (sample, self.sample)):
            form.add_declared(declared, field)
        self.effect.setAlignment(Qt.AlignmentFlag.AlignTop)
        side = column(form, 6, self.effect)
        side.setStretchFactor(self.effect, 1)
        legend = label(tr("Grey: in the text. Blue: what one epoch sees. Dashed: the last word kept."), "small")
        plot = column(row(label(tr("COUNT BY RANK"), "heading"), legend, STRETCH), self.chart, spacing=2)
        layout = row(plot, side, spacing=18)
        layout.setStretch(0, 5)
        layout.setStretch(1, 2)
        self.setLayout(layout)

        state = self._state
        self.cap.valueChanged.connect(lambda: state.set_cutoff(max_vocab=self.cap.number()))
        self.rare.activated.connect(lambda: state.set_cutoff(rare=self.rare.chosen()))
        self.sample.valueChanged.connect(
            lambda: state.set_settings(replace(state.settings, sample=self.sample.number()))
        )
        state.corpus_changed.connect(self._refresh)
        state.settings_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        corpus = self._state.corpus
        self.sample.show_number(self._state.settings.sample)
        self.cap.show_number(self._state.cutoff.max_vocab)
        self.rare.choose(self._state.cutoff.rare)
        if corpus and self.isVisible():
            sample = self.sample.automatic = resolve(self._state.settings, corpus.kept_counts).sample
            self._jobs.submit("frequencies", Job(lambda _: frequencies(corpus, sample), self._show))

    def _show(self, found: Frequencies) -> None:
        self.chart.line.setData(*found.in_text)
        self.kept.setData(*found.in_epoch)
        self._cut.setValue(math.log10(max(found.kept_words, 1)))
        right, top = max(found.in_text[0].max(), 0.3), max(found.in_text[1].max(), 0.3)
        self.chart.setRange(xRange=(0, right * 1.06), yRange=(-0.1, top * 1.04), padding=0)
        for side, most in (("bottom", right), ("left", top)):
            self.chart.getAxis(side).setTicks([[(power, f"{10**power:,}") for power in range(int(most) + 1)]])
        self.effect.setText(
            tr(
                "The vocabulary keeps {kept_words:,} words, which are {kept_share:.1%} of the tokens.\n\nAfter "
                "subsampling, an epoch sees about {tokens:,.0f} tokens: {share:.0%} of the text.",
                kept_words=found.kept_words,
                kept_share=found.kept_share,
                tokens=found.epoch_tokens,
                share=found.epoch_share,
            )
        )
