"""What chance alone does: resampled documents, and shuffled words."""

from PySide6.QtWidgets import QWidget

from w2v_studio.analysis.listing import Percent
from w2v_studio.analysis.text.collocations import REACH, collocations
from w2v_studio.embedding.neighbours import Neighbour, rank
from w2v_studio.embedding.space import Space
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.views.run_button import run_button
from w2v_studio.gui.views.words.query_box import QueryBox
from w2v_studio.gui.widgets.basics import Item, column, label, row, stretching, tooltip
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.gui.widgets.table_view import Cell, Faint, Table
from w2v_studio.quality.chance import AMONG
from w2v_studio.quality.control import describe_control, describe_control_scores
from w2v_studio.quality.stability import RUNS, Agreement
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.judging import evaluate, with_built_in

_WORDS = 20
_STABILITY = tr(
    "Neighbours change with the seed, and with a few documents. This trains {runs} more times, each on a "
    "random four fifths of them, and counts the runs in which a neighbour is still among the {among} nearest. "
    "It does the same with the words shuffled, since chance too looks steady in a small text. "
    "The result also shows in Explore, in word lists, and as a colour of the map.",
    runs=RUNS,
    among=AMONG,
)
_CHANCE_TIP = tr(
    "By chance: the share of shuffled words, about as common as this one, that have a neighbour which is as close "
    "and as steady. Over 5%, the row is grey."
)
_CONTROL = tr(
    "Even a text with its words shuffled gives confident neighbours. This trains on one with the same "
    "settings, to show what a cosine is worth. For a small text, plain counts of words that stand together "
    "often serve better."
)


def _percent(share: float | None) -> Cell:
    return "" if share is None else Percent(share)


def _stability_cells(neighbour: Neighbour, agreement: Agreement) -> tuple[Cell, ...]:
    found, runs, low, high = agreement
    return (
        neighbour.word if 2 * found > runs and not agreement.may_be_chance else Faint(neighbour.word),
        neighbour.similarity,
        tr("in {n} of {runs} runs", n=found, runs=runs),
        tr("{low:z.2f} to {high:z.2f}", low=low, high=high),
        _percent(agreement.chance),
    )


def _titled(title: str, table: Table) -> Item:
    return column(label(title.upper(), "heading"), table, spacing=4)


class _AboutQuery(QWidget):
    def __init__(self, studio: Studio, note: str, start: QWidget, *tables: tuple[str, Table]) -> None:
        super().__init__()
        self._studio, self._state = studio, studio.state
        self.note, self.box, self.start = label(note, wrap=True), QueryBox(studio), start
        self.box.setFixedWidth(340)
        top = stretching(row(self.note, 16, start), self.note)
        below = self._tables = row(*(_titled(*each) for each in tables), spacing=12)
        self.setLayout(stretching(column(top, self.box, below, spacing=10), below))
        for _, table in tables:
            if table.contents().titles[0] == tr("Word"):
                table.chosen.connect(self._state.look_up)


class StabilityView(_AboutQuery):
    def __init__(self, studio: Studio) -> None:
        self.words = Table(
            tr("Word"),
            tr("Similarity"),
            tr("Found"),
            tr("Over the runs"),
            tr("By chance"),
            numbers=4,
            name=tr("Stability"),
            width=112,
        )
        for number, width in ((1, 84), (2, 104), (4, 84)):
            self.words.fix_width(number, width)
        self.words.horizontalHeader().setToolTip(tooltip(_CHANCE_TIP))
        self.bands = Table(
            tr("Times seen"),
            tr("Words"),
            tr("Kept"),
            tr("By chance"),
            numbers=3,
            name=tr("Stability by count"),
            width=80,
        )
        self.bands.fix_width(1, 64)
        self.bands.fix_width(2, 64)
        start = run_button(studio, tr("Test stability"), studio.quality.test_stability)
        super().__init__(
            studio, _STABILITY, start, (tr("The query's neighbours"), self.words), (tr("All words"), self.bands)
        )
        self._tables.setStretch(0, 4)
        self._tables.setStretch(1, 3)
        state = self._state
        WhileShown(self, self._show_words, state.selection_changed)
        WhileShown(self, self._ask_bands, state.quality.evidence_changed, state.space_changed)

    def _show_words(self) -> None:
        selection = self._state.selection
        found = zip(selection.answer.neighbours, selection.agreements, strict=False) if selection else ()
        self.words.show_list([_stability_cells(*each) for each in found][:_WORDS])

    def _ask_bands(self) -> None:
        resamples, space = self._state.resamples, self._state.space
        self._studio.jobs.cancel("bands")
        self.bands.show_list([])
        if resamples and space:
            job = Job(
                lambda _: [
                    (*band[:2], Percent(band.kept), _percent(band.by_chance)) for band in resamples.by_count(space)
                ],
                self.bands.show_list,
            )
            self._studio.jobs.submit("bands", job)


class ControlView(_AboutQuery):
    def __init__(self, studio: Studio) -> None:
        self.real, self.shuffled = (
            Table(tr("Word"), tr("Cosine"), name=name) for name in (tr("In your text"), tr("Shuffled"))
        )
        self.counted = Table(
            tr("Word"), tr("Together"), tr("Times chance"), numbers=2, name=tr("Collocations"), width=112
        )
        start = run_button(studio, tr("Train on shuffled words"), studio.quality.run_control)
        near = tr("Within {reach} words, by count", reach=REACH)
        tables = (
            (tr("Neighbours in your text"), self.real),
            (tr("With the words shuffled"), self.shuffled),
            (near, self.counted),
        )
        super().__init__(studio, _CONTROL, start, *tables)
        state = self._state
        WhileShown(self, self._ask, state.selection_changed, state.quality.evidence_changed, state.corpus_changed)

    def _ask(self) -> None:
        state = self._state
        space, selection, control, corpus = state.space, state.selection, state.quality.control, state.corpus
        ranking, selection = state.ranking, None if selection and selection.answer.fills_gap else selection
        chosen = state.quality.chosen_sets()

        def work(job: Job) -> tuple[str, list[Neighbour], list[tuple[str, int, str]]]:
            note, by_chance = _CONTROL, []
            if space and control and control.embedding.vocabulary is space.vocabulary:
                note = describe_control(space, shuffled := Space(control.embedding, *space.view))
                sets = with_built_in(chosen, space.vocabulary)
                note += " " + describe_control_scores(*(evaluate(each, sets, job.report) for each in (space, shuffled)))
                by_chance = rank(shuffled, selection.answer.query, _WORDS, ranking).neighbours if selection else []
            counted = collocations(corpus, selection.asked, _WORDS, job.report) if corpus and selection else []
            return note, by_chance, [(word, together, f"{lift:,.1f}") for word, together, lift, _ in counted]

        def show(found: tuple[str, list[Neighbour], list[tuple[str, int, str]]]) -> None:
            self.note.setText(found[0])
            self.real.show_list(selection.answer.neighbours[:_WORDS] if selection else [])
            self.shuffled.show_list(found[1])
            self.counted.show_list(found[2])

        self._studio.jobs.submit("control", Job(work, show))
