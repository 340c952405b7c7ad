"""Who says what, and when. See docs/groups.md."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from w2v_studio.analysis.documents.hits import Hit
from w2v_studio.analysis.groups.meaning import MeaningChange
from w2v_studio.analysis.groups.typical import Typical
from w2v_studio.analysis.listing import Listing
from w2v_studio.api.by_label import ByLabel, first_rows, place_among
from w2v_studio.api.documents import inputs_of, require_corpus
from w2v_studio.api.frames import ResultList, Tabular
from w2v_studio.api.model import Model
from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.api.text_search import Filter, Words
from w2v_studio.api.themes import themes
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import as_where
from w2v_studio.runtime.files import PathLike
from w2v_studio.storage.tables import write_table
from w2v_studio.workflows import groups as workflow
from w2v_studio.workflows.groups import By
from w2v_studio.workflows.outputs import check_destination


class TypicalOfGroup(Tabular):
    """The `themes`, `words` and `phrases` that set a group apart, each list with the most telling first."""

    def __init__(self, found: Typical, inputs: Sequence[PathLike]) -> None:
        self._found, self._inputs = found, inputs
        self.themes, self.words, self.phrases = map(ResultList, (found.themes, found.words, found.phrases))

    def __repr__(self) -> str:
        lists = {"Themes": self.themes, "Words": self.words, "Phrases": self.phrases}
        clear = {title: [trait.name for trait in traits if trait.is_clear] for title, traits in lists.items()}
        return "\n".join(
            [self.describe(), *(f"{title}: {'; '.join(names)}" for title, names in clear.items() if names)]
        )

    def describe(self) -> str:
        return self._found.describe()

    _note = describe

    def listing(self) -> Listing:
        return self._found.listing()

    def save(self, path: PathLike) -> None:
        """Write its table, as CSV or .xlsx."""
        check_destination(path, self._inputs)
        write_table(path, *self.listing())

    def rows(self, name: str, n: int = 20, *, output: PathLike | None = None) -> ResultList[Hit]:
        """Return the group's first `n` rows with a theme, word or phrase. `output` is a file for all of them."""
        traits = [*self.words, *self.phrases, *self.themes]
        trait = traits[place_among(name, [each.name for each in traits])]
        return first_rows(trait.find_rows(), n, output, self._inputs)


class Meaning(Tabular):
    """How a word's use differs between groups.

    p: the chance of so large a difference, if whole documents had been dealt to the groups at random.
    distance: the mean squared distance of a group's meaning from the others', without the bias of small groups.
    words: those that explain the difference.
    groups: each with its `uses`, `documents`, `distance`, and its `nearest` and `distinctive` words.
    """

    def __init__(self, change: MeaningChange, remake: Callable[[], MeaningChange], inputs: Sequence[PathLike]) -> None:
        self._change, self._remake, self._inputs = change, remake, inputs
        self.p, self.distance, self.words, self.groups = (
            change.p,
            change.distance,
            change.words,
            ResultList(change.groups),
        )

    def __repr__(self) -> str:
        return "\n".join([self.describe(), *(f"{each.group}: {', '.join(each.nearest)}" for each in self.groups)])

    def describe(self) -> str:
        return self._change.describe()

    _note = describe

    def listing(self) -> Listing:
        return self._change.listing()

    def likeness(self, words: str | Sequence[str] = ()) -> ByLabel:
        """Chart its likeness to up to six words, by group. With none, those that tell the groups apart are taken."""
        return ByLabel(lambda: workflow.likeness_to(self._remake(), words), self._inputs)

    def rows(self, group: Any, n: int = 5, *, output: PathLike | None = None) -> ResultList[Hit]:
        """Return a group's `n` most typical rows with the word. `output` is a file for all of them."""
        place = place_among(group, [each.group for each in self.groups])
        return first_rows(self._change.typical_rows(place), n, output, self._inputs)


def shares_by(
    corpus: Corpus, words: Words, label: str, *, series: str = "", where: Filter = None, name: str = ""
) -> ByLabel:
    """Give the share of rows that hold any of some words, in each group of a label.

    label: a column, or a period of one, such as "date:month" or "year:decade".
    series: a second label, whose groups become bars side by side, or lines.
    name: what the chart calls the words.
    """
    by, entries = By(label, series, as_where(where)), words if isinstance(words, str) else list(words)
    return ByLabel(partial(workflow.words_breakdown, require_corpus(corpus), entries, by, name), corpus.paths)


def typical(
    model: Model | None,
    corpus: Corpus,
    group: Mapping[str, Any],
    n: int = 30,
    *,
    where: Filter = None,
    progress: bool = True,
) -> TypicalOfGroup:
    """Rank the themes, and the first `n` words and phrases, that set a group such as {"stars": "1..2"} apart."""
    themed = themes(model, corpus, progress=progress).themed
    with progress_bar("Comparing", progress) as bar:
        found = workflow.typical_of(corpus, as_where(group), themed, as_where(where), n, bar)
    return TypicalOfGroup(found, inputs_of(model, corpus))


def meaning_by(
    model: Model, corpus: Corpus, word: str, label: str, *, where: Filter = None, progress: bool = True, **view: Any
) -> Meaning:
    """Compare a word's meaning between the groups of a label, with no retraining.

    The word may be a wildcard, or several forms with commas between. It needs no vector of its own.
    """
    by = By(label, "", as_where(where))
    make = partial(workflow.meaning_of, model.space(**view), require_corpus(corpus), word, by)
    with progress_bar("Comparing", progress) as bar:
        return Meaning(make(report=bar), make, inputs_of(model, corpus))
