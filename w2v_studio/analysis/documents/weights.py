"""How much each word counts towards what a row is about."""

import re
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import PLACE_LABELS
from w2v_studio.text.empty_words import VAGUE_WORDS
from w2v_studio.text.unspaced import needs_segmenter

Weights = NDArray[np.float32]

HALF_WEIGHT = 0.01  # the share of the text at which a word counts half (Arora, Liang and Ma, 2017)
_VAGUE_WEIGHT, _ONE_CHARACTER_WEIGHT = 0.4, 0.4
_MOST_NAMES = 500  # values of a label
_JUDGED_BYTES = 1 << 20
_LETTER = re.compile(r"[^\W\d_]")
_NAMES_THINGS = re.compile(
    r"(?i)product|brand|model|item|sku|device|vendor|company|manufacturer|store|shop|hotel|\bapp\b"
    r"|产品|產品|商品|品牌|型号|型號|店|公司"
)


def word_weights(words: Sequence[str], shares: NDArray[np.floating], empty: Collection[str]) -> Weights:
    """Weigh words that have these shares of the text. Empty words and numbers get nothing."""
    kinds = np.array([_weight_of_kind(word.lower(), empty) for word in words])
    return (kinds * HALF_WEIGHT / (HALF_WEIGHT + shares)).astype(np.float32)


def _weight_of_kind(word: str, empty: Collection[str]) -> float:
    if "_" in word.strip("_"):  # a joined phrase
        return max(_weight_of_kind(part, empty) for part in word.split("_"))
    if word in empty or not _LETTER.search(word):
        return 0.0
    if len(word) == 1:  # most of Chinese's are ambiguous, and a lone letter is no word
        return _ONE_CHARACTER_WEIGHT if needs_segmenter(word) else 0.0
    return _VAGUE_WEIGHT if word in VAGUE_WORDS else 1.0


def names_in_labels(corpus: Corpus, words: Sequence[str]) -> list[str]:
    """Find, among these words, the names that a label holds already, such as a product's.

    A label may also hold subjects, such as "battery", which themes need. So a value's word is taken for a name only if
    its column is one of products or the like, or if the text writes it with a capital.
    """
    named, in_doubt = set[str](), set[str]()
    for title, label in corpus.labels.items():
        if title not in PLACE_LABELS and label.variety <= _MOST_NAMES:
            (named if _NAMES_THINGS.search(title) else in_doubt).update(_words_of_values(label.values))
            in_doubt.update(part.lower() for value in label.values for part in re.findall(r"[A-Z][a-z]{2,}", value))
    in_doubt.intersection_update(word.lower() for word in words)
    if in_doubt:
        named |= _written_with_capitals(in_doubt, corpus.records.between(0, _JUDGED_BYTES))
    return [word for word in words if _stem(word.lower()) in named or word.lower() in named]


def _words_of_values(values: Sequence[str]) -> set[str]:
    found = set()
    for value in values:
        parts = re.split(r"[\W_]+", value[:60])
        found |= {part.lower() for part in parts}
        for part in filter(needs_segmenter, parts):  # any few of its characters may be a word
            found |= {part[start : start + size].lower() for size in (2, 3, 4) for start in range(len(part) - size + 1)}
    return found - {""}


def _written_with_capitals(words: set[str], text: str) -> set[str]:
    """Keep the words that mostly have a capital within a sentence."""
    balance = dict.fromkeys(words, 0)
    for written in re.findall(r"(?<=[a-z,] )[^\W_]+", text):
        if written.lower() in balance:
            balance[written.lower()] += -1 if written.islower() else 1
    return {word for word, capitals_ahead in balance.items() if capitals_ahead > 0}


def _stem(word: str) -> str:
    return word.removesuffix("'s").removesuffix("s")
