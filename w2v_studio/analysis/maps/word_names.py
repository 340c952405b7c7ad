"""Which words are worth a label on a map, and the names that they give to clusters."""

from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np

from w2v_studio.analysis.maps.clusters import LEVELS, Clusters, find_clusters
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.point_set import word_points
from w2v_studio.embedding.space import Space
from w2v_studio.embedding.vocabulary import UNKNOWN, Vocabulary
from w2v_studio.runtime.translation import tr
from w2v_studio.text.empty_words import empty_words

_NAMING_WORDS, _JUDGED_WORDS = 3, 30
_FAVOUR = 12  # places of typicality that a word gains for being e times as high in the vocabulary
_EMPTY: WeakKeyDictionary[Vocabulary, frozenset[str]] = WeakKeyDictionary()


def informative_test(vocabulary: Vocabulary) -> Callable[[str], bool]:
    """Return a test for the words that say something by themselves, unlike "the", "1" and "x"."""
    if vocabulary not in _EMPTY:
        _EMPTY[vocabulary] = empty_words(vocabulary.words) | {UNKNOWN}
    return partial(is_informative, _EMPTY[vocabulary])


def is_informative(empty: frozenset[str], word: str) -> bool:
    is_letter = len(word) == 1 and word.isascii()
    return not is_letter and not _is_number(word) and word.lower() not in empty and any(map(str.isalpha, word))


def word_clusters(space: Space, rows: Rows, previous: Clusters | None = None, levels: int = LEVELS) -> Clusters:
    return find_clusters(word_points(space), rows, partial(_name, space.vocabulary), previous, levels)


def _name(vocabulary: Vocabulary, typical: Rows, _: Rows) -> str:
    """Name a cluster after informative words that are typical and common, or as the kind that most of its words are."""
    test, words = informative_test(vocabulary), [vocabulary.words[row] for row in typical.tolist()]
    judged = words[:_JUDGED_WORDS]
    if 2 * sum(map(_is_number, judged)) > len(judged):
        return tr("numbers and dates")
    if 3 * sum(map(test, judged)) < len(judged):
        return tr("small words")
    order = np.argsort(np.arange(len(words)) + _FAVOUR * np.log(100 + typical), kind="stable")
    named: dict[str, str] = {}  # by their first letters, so that "tax" and "taxes" do not both stand in a name
    for word in filter(test, map(words.__getitem__, order.tolist())):
        if word.removesuffix("s").removesuffix("e")[:7] not in named and len(named) < _NAMING_WORDS:
            named[word.removesuffix("s").removesuffix("e")[:7]] = word
    return ", ".join(named.values())


def _is_number(word: str) -> bool:
    return word[:1].isdigit() and sum(map(str.isalpha, word)) <= 2  # with "3d" and "1920s"
