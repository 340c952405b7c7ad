"""Scales between two sets of words. See docs/groups.md."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.documents.hits import Hit
from w2v_studio.analysis.listing import Listing
from w2v_studio.analysis.scales.association import Association
from w2v_studio.analysis.scales.axis import End
from w2v_studio.analysis.scales.row_scores import RatingAgreement, RowScores
from w2v_studio.api.by_label import ByLabel
from w2v_studio.api.documents import inputs_of
from w2v_studio.api.frames import ResultList, Tabular
from w2v_studio.api.model import Model
from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.api.quality import Stability
from w2v_studio.api.text_search import Filter
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import as_where
from w2v_studio.embedding.query import words_for
from w2v_studio.embedding.scale import Scale
from w2v_studio.runtime.errors import QueryError, require_choice
from w2v_studio.runtime.files import PathLike
from w2v_studio.storage.tables import write_table
from w2v_studio.workflows import scales as workflow
from w2v_studio.workflows.groups import By
from w2v_studio.workflows.outputs import check_destination
from w2v_studio.workflows.scales import Words


class Scored(Tabular):
    """A scale, laid over a model and perhaps its text. Its table is every word with its score.

    agreement: the mean cosine between its pairs' directions, to be held against `agreement_by_chance`.
    """

    def __init__(self, scale: Scale, model: Model, corpus: Corpus | None, view: dict[str, Any]) -> None:
        self._scale, self._model, self._corpus, self._space = scale, model, corpus, model.space(**view)
        self._axis = axis = workflow.axis_of(scale, self._space, model.project.knowledge, corpus)
        self.name, self.low, self.high = scale.name, scale.low, scale.high
        self.pairs, self.agreement, self.agreement_by_chance = (
            ResultList(axis.pairs),
            axis.agreement,
            axis.agreement_by_chance,
        )

    def __repr__(self) -> str:
        return f"<Scale {self.name!r}: {self.describe()}>"

    def __getitem__(self, word: str) -> float:
        """Return a word's score."""
        spelled = list(words_for([word], self._space.vocabulary))
        if len(spelled) != 1 or spelled[0] not in self._axis.rows:
            raise QueryError(f"“{word}” has no score, since the model lacks it.")
        return float(self._axis.scores[self._axis.rows[spelled[0]]])

    def describe(self) -> str:
        return self._axis.describe()

    _note = describe

    def listing(self) -> Listing:
        return self._axis.listing()

    def extremes(self, end: End, n: int = 10) -> list[tuple[str, float]]:
        """List the words that lie furthest towards the "low" or the "high" end, with their scores."""
        require_choice("end", end, End)
        return self._axis.extremes(end, n)

    def suggest(self, end: End, n: int = 10) -> list[str]:
        """Suggest more words for the "low" or the "high" end."""
        require_choice("end", end, End)
        return self._axis.suggestions(end, n)

    def keep(self) -> None:
        """Keep it in the model's project, in place of any of the same name. `Model.save` saves it."""
        self._model.project.lists.keep_scale(self._scale, self.name)

    def delete(self) -> None:
        """Take it out of the model's project."""
        lists = self._model.project.lists
        lists.set_scales(each for each in lists.scales if each.name != self.name)

    @property
    def by_row(self) -> NDArray[np.float64]:
        """Each row's score, in the order of `document_vectors`. A row with no word to go by has NaN."""
        return self._scores.by_row()[self._scores.corpus.source_rows]

    def rows(self, end: End = "high", n: int = 20, *, where: Filter = None) -> ResultList[Hit]:
        """Return the `n` rows that lie furthest towards one end."""
        require_choice("end", end, End)
        return ResultList(self._scores.ranked(end, as_where(where)).lines(0, n))

    def by(self, label: str, *, series: str = "", where: Filter = None) -> ByLabel:
        """Give the mean score in each group of a label, with its interval."""
        scores, by = self._scores, By(label, series, as_where(where))
        return ByLabel(lambda: scores.by_label(by.cells(scores.corpus)), inputs_of(self._model, self._corpus))

    def ratings(self, label: str | None = None, *, where: Filter = None) -> ResultList[RatingAgreement]:
        """Say how well the rows' scores agree with a label, or with each that could be a rating."""
        scores, passing = self._scores, as_where(where)
        return ResultList([scores.agreement_with(label, passing)] if label else scores.agreements(passing))

    def test(self, first: Words, second: Words, *, stable: Stability | None = None) -> Association:
        """Test whether two sets of words differ on it (WEAT). `stable` gives the effect's range over further runs."""
        return workflow.association_of(self._scale, first, second, self._space, stable.resamples if stable else None)

    def export(self, path: PathLike, *, where: Filter = None, progress: bool = True) -> int:
        """Write every row with all its columns and its score, as CSV or .xlsx, and return their number."""
        with progress_bar("Exporting", progress) as bar:
            inputs = inputs_of(self._model, self._corpus)
            return workflow.export_scores(self._scores, path, as_where(where), inputs, report=bar)

    def export_words(self, path: PathLike) -> None:
        """Write every word with its score, as CSV or .xlsx."""
        check_destination(path, inputs_of(self._model, self._corpus))
        write_table(path, *self.listing())

    @cached_property
    def _scores(self) -> RowScores:
        if self._corpus is None:
            raise QueryError("Scoring rows needs the text: pass corpus= to `scale`.")
        return RowScores(self._axis, self._corpus)


def scale(
    model: Model, low: Words = (), high: Words = (), *, corpus: Corpus | None = None, name: str = "", **view: Any
) -> Scored:
    """Make a scale from the words at its two ends, or with a `name` alone take one that the project keeps.

    corpus: the text whose rows are to be scored. Words can be scored without it.
    """
    if name and not (low or high):
        return Scored(workflow.scale_named(model.project.lists.scales, name), model, corpus, view)
    return Scored(workflow.typed_scale(low, high, model.embedding.vocabulary, name), model, corpus, view)
