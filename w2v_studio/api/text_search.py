"""From words back to the rows that they came from.

`words` are words, wildcards such as `install*`, and phrases. All of these count the same rows, repeats included.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from w2v_studio.analysis.groups.label_shares import Share, shares_by_label
from w2v_studio.analysis.text import usage_groups as grouping
from w2v_studio.analysis.text.concordance import Concordance, Line
from w2v_studio.api.frames import ResultList
from w2v_studio.api.model import Model
from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import as_where
from w2v_studio.corpus.records import RowCount
from w2v_studio.embedding.query import words_of
from w2v_studio.runtime.files import PathLike
from w2v_studio.workflows import outputs
from w2v_studio.workflows.rows import find_rows

Words = str | Iterable[str]
Filter = Mapping[str, Any] | None


def count_rows(corpus: Corpus, words: Words, *, where: Filter = None) -> RowCount:
    """Count the rows that hold any of the words, and the distinct texts among them."""
    return find_rows(corpus, words, as_where(where)).count


def concordance(corpus: Corpus, words: Words, n: int = 20, *, where: Filter = None) -> ResultList[Line]:
    """Return the first places where any of the words stands, in the text as it was written."""
    return ResultList(Concordance(find_rows(corpus, words, as_where(where))).lines(0, n))


def label_shares(corpus: Corpus, words: Words, label: str, *, where: Filter = None) -> ResultList[Share]:
    """Count the rows that hold any of the words, by each value of a label."""
    return ResultList(shares_by_label(find_rows(corpus, words, as_where(where)), label))


def usage_groups(model: Model, corpus: Corpus, word: str, n: int = 2, **view: Any) -> list[grouping.UsageGroup]:
    """Sort a word's occurrences into so many groups, by the words around them."""
    return grouping.usage_groups(model.space(**view), corpus, words_of(word, model.embedding.vocabulary)[0], n)


def export_rows(corpus: Corpus, words: Words, path: PathLike, *, where: Filter = None, progress: bool = True) -> int:
    """Write the original rows that hold any of the words, as CSV or .xlsx, and return their number."""
    with progress_bar("Exporting", progress) as bar:
        return outputs.export_rows(find_rows(corpus, words, as_where(where)), path, report=bar)
