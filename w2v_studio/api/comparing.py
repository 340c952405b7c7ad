"""Two models, or two parts of one corpus, side by side."""

from __future__ import annotations  # or `inspect.signature` would fail on the types that are imported late

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from w2v_studio.api.frames import ResultList
from w2v_studio.api.model import Model
from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.api.quality import as_model
from w2v_studio.api.signatures import takes
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import as_where
from w2v_studio.embedding.embedding import Vectors
from w2v_studio.embedding.space import Postprocess
from w2v_studio.quality.comparison import FLOOR, Change
from w2v_studio.quality.questions import Check
from w2v_studio.quality.runs import Run, differences
from w2v_studio.quality.scores import Score
from w2v_studio.quality.verdict import Gap, paired_gaps
from w2v_studio.runtime.errors import StorageError
from w2v_studio.runtime.files import PathLike
from w2v_studio.training.settings import SETTINGS, RequestedSettings
from w2v_studio.workflows.comparing import RunPair, keep_comparison, last_comparison, split_by_label
from w2v_studio.workflows.judging import question_sets

if TYPE_CHECKING:
    from w2v_studio.api.item_quality import ComparedItems


class Compared:
    def __init__(self, pair: RunPair, checks: Iterable[Check] = ()) -> None:
        self._pair, self._comparison, self._checks = pair, pair.comparison, dict.fromkeys(checks)
        self.names = tuple(run.name for run in pair.runs)
        self.differences = differences(*pair.runs)
        self._scored: dict[bool, list[tuple[Score, Score]]] = {}  # on the built-in sets, with the standard or without

    def __repr__(self) -> str:
        return f"<Compared: {self.describe()}>"

    def describe(self) -> str:
        return self._comparison.describe()

    def changes(self, n: int = 25) -> ResultList[Change]:
        """List the words that moved most, each with its nearest words on either side."""
        return ResultList(self._comparison.changes(n))

    def change_of(self, word: str) -> Change:
        """Say how far one word moved."""
        return self._comparison.changes(1, self._comparison.rank_of(word))[0]

    @property
    def only_first(self) -> list[tuple[str, int]]:
        return self._comparison.only_in(0)

    @property
    def only_second(self) -> list[tuple[str, int]]:
        return self._comparison.only_in(1)

    def scores(self, *files: PathLike, standard: bool = False) -> list[tuple[Score, Score]]:
        """Score both sides as `evaluate` does, with the checks of both."""
        sets = question_sets(self._comparison.first.vocabulary, self._checks, files, standard)
        if files:  # they may have been edited since the last call
            return self._pair.scores(sets)
        if standard not in self._scored:  # the gaps and the verdict need them again
            self._scored[standard] = self._pair.scores(sets)
        return self._scored[standard]

    def gaps(self, *files: PathLike, standard: bool = False) -> list[Gap]:
        """Test each set's scores against each other, on the questions that both sides cover."""
        return paired_gaps(self.scores(*files, standard=standard))

    def verdict(self, *files: PathLike, standard: bool = False) -> str:
        """Say which side is better by those tests, and whether settings and not methods may be the cause."""
        return self._pair.verdict(self.scores(*files, standard=standard))

    def keep_in(self, model: Model) -> None:
        """Add both sides to a model's project, so that saving the model saves this comparison."""
        keep_comparison(model.project, self._pair)


def compare(
    first: Model | PathLike,
    second: Model | PathLike | None = None,
    *,
    floor: int = FLOOR,
    vectors: Vectors = "default",
    postprocess: Postprocess | None = None,
    label: str | None = None,
) -> Compared | ComparedItems:
    """Compare two models, or the files of two. With one alone, return the comparison that is kept in it.

    Two embeddings of the same items are compared by their neighbours, and by a column of the first, the `label`.
    """
    one = as_model(first)
    if second is None:
        if (kept := last_comparison(one.project)) is None:
            raise StorageError("This model holds no comparison. Give a second one to compare it with.")
        return Compared(RunPair(kept.runs, kept.split, vectors, postprocess, floor), one.checks)
    other = as_model(second)
    if one.embedding.is_of_items or label is not None:
        return _compare_items(one, other, label, postprocess)
    for model in (one, other):
        model.space(vectors)  # which learns topic vectors, if those are asked for
    return Compared(
        RunPair((_as_run(one), _as_run(other)), None, vectors, postprocess, floor), one.checks + other.checks
    )


@takes(SETTINGS)
def compare_usage(
    corpus: Corpus,
    first: Mapping[str, Any],
    second: Mapping[str, Any],
    *,
    floor: int = FLOOR,
    progress: bool = True,
    **settings: Any,
) -> Compared:
    """Train on the documents that pass each filter, such as `{"year": "..1899"}`, and on random splits of them."""
    with progress_bar("Training each side", progress) as bar:
        filters = as_where(first), as_where(second)
        return Compared(split_by_label(corpus, filters, RequestedSettings(**settings), floor, report=bar))


def _compare_items(one: Model, other: Model, label: str | None, postprocess: Postprocess | None) -> ComparedItems:
    from w2v_studio.api.item_quality import ComparedItems  # Arrow is slow to import
    from w2v_studio.workflows.items import compare_items

    names = _as_run(one).name, _as_run(other).name
    with progress_bar("Finding neighbours") as bar:
        return ComparedItems(compare_items(one.space(postprocess=postprocess), other.embedding, names, label, bar))


def _as_run(model: Model) -> Run:
    return Run.of(model.checkpoint, model.path.name if model.path else "")
