"""What lies behind a query's answer, in the text and in the vectors."""

from functools import partial

from PySide6.QtWidgets import QFrame

from w2v_studio.analysis.words.analogy import Parallelogram, parallelogram
from w2v_studio.corpus.matches import Matches
from w2v_studio.figures.parallelogram import draw_parallelogram
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.views.words.concordance import ConcordanceView
from w2v_studio.gui.views.words.forms import FormsView
from w2v_studio.gui.views.words.in_common import InCommonView
from w2v_studio.gui.views.words.shares import SharesView
from w2v_studio.gui.views.words.usage import UsageView
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import column, label, stretching
from w2v_studio.gui.widgets.figure import Figure
from w2v_studio.gui.widgets.pages import Pages, WhileShown
from w2v_studio.runtime.translation import tr

NO_TEXT = tr("Open the model's text to read its words there.")


class AnalogyView(QFrame):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state, self._jobs = studio.state, studio.jobs
        self.figure, self.note = Figure(tr("Analogy")), label(role="small", wrap=True)
        self.setLayout(stretching(column(self.figure, self.note, spacing=5), self.figure))
        WhileShown(self, self._ask, self._state.selection_changed)

    def _ask(self) -> None:
        if (selection := self._state.selection) and selection.answer.neighbours:
            found = selection.answer
            job = Job(lambda _: parallelogram(selection.space, found.query, found.neighbours[0].word), self._show)
            self._jobs.submit("analogy", job)

    def _show(self, found: Parallelogram | None) -> None:
        if found:
            self.figure.show_figure(partial(draw_parallelogram, found, theme.colours))
            self.note.setText(
                tr(
                    "The arrows have their true lengths and angle. The cosine between them is {parallel:.2f}.",
                    parallel=found.parallel,
                )
            )


class Evidence(Pages):
    def __init__(self, studio: Studio) -> None:
        lines, shares = ConcordanceView(studio.jobs, "concordance"), SharesView(studio.jobs, "shares")
        in_common, analogy = InCommonView(studio), AnalogyView(studio)
        usage, forms = UsageView(studio), FormsView(studio)
        super().__init__(
            {
                tr("In the text"): lines,
                tr("In common"): in_common,
                tr("By label"): shares,
                tr("Usage"): usage,
                tr("Forms"): forms,
                tr("Analogy"): analogy,
            }
        )
        self.usage, self.forms = usage, forms
        self._state = state = studio.state
        self.lines, self.in_common, self.shares, self.analogy = lines, in_common, shares, analogy
        self._lines_of: object = None
        self._shares_of: object = None
        self._was_analogy = False
        WhileShown(lines, self._find_lines, state.selection_changed, state.corpus_changed)
        WhileShown(shares, self._count_shares, state.selection_changed, state.corpus_changed)
        state.selection_changed.connect(self._offer)
        state.corpus_changed.connect(self._offer)
        self._offer()

    def _offer(self) -> None:
        selection, has_text = self._state.selection, self._state.corpus is not None
        is_analogy = bool(selection and selection.answer.neighbours and selection.answer.query.is_analogy)
        self.setVisible(selection is not None and not selection.answer.fills_gap)
        self.offer_page(self.in_common, has_text)
        self.offer_page(self.shares, has_text)
        self.offer_page(self.usage, has_text and len(self._words) == 1 and bool(selection and selection.words))
        self.offer_page(self.forms, len(self._words) == 1)
        self.offer_page(self.analogy, is_analogy)
        if is_analogy and not self._was_analogy:
            self.show_page(self.analogy)
        self._was_analogy = is_analogy

    @property
    def _words(self) -> list[str]:
        return self._state.selection.asked if self._state.selection else []

    def _find_lines(self) -> None:
        corpus, words = self._state.corpus, self._words
        if self._lines_of != (corpus, words):  # a new checkpoint changes neither
            self._lines_of = corpus, words
            if corpus:
                self.lines.search(lambda job: Matches.of(corpus, words, (), job.report))
            else:
                self.lines.show_nothing(NO_TEXT)

    def _count_shares(self) -> None:
        if self._shares_of != (self._state.corpus, self._words):
            self._shares_of = self._state.corpus, self._words
            self.shares.show_words(self._state.corpus, self._words)
