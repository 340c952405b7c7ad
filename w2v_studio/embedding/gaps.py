"""Fill in the blank: the words that the model predicts for the gap in a sentence."""

import re
from dataclasses import dataclass

import numpy as np

from w2v_studio.embedding.embedding import Embedding
from w2v_studio.embedding.neighbours import Neighbour, best_words
from w2v_studio.embedding.query import Cut, Query
from w2v_studio.embedding.query_syntax import check_length
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import tr
from w2v_studio.text.rule import TokenRule

_GAP = re.compile(r"(?<![A-Za-z0-9_])[_＿]+(?![A-Za-z0-9_])")
Reach = tuple[list[float], list[float]]  # the `nearness` of the left side and of the right


@dataclass(frozen=True)
class Gap:
    context: Query  # each word weighs as often as training's window would reach it
    unknown: list[str]  # passed over, as they are in training


def has_gap(text: str, vocabulary: Vocabulary) -> bool:
    return '"' not in text and text.strip() not in vocabulary and bool(_GAP.search(text))


def nearness(width: int, is_fixed: bool = False) -> list[float]:
    """Return how often a window of this width reaches the word at each distance, from 1 on."""
    return [1.0 if is_fixed else 1 - passed / width for passed in range(width)]


def read_gap(sentence: str, vocabulary: Vocabulary, reach: Reach, cut: Cut = TokenRule.tokens) -> Gap:
    check_length(sentence)
    sides = _GAP.split(sentence)
    if len(sides) != 2:
        raise QueryError(tr("Write one gap as underscores, as in  a treaty of ___ was signed"))
    before, after = (vocabulary.with_phrases(cut(vocabulary.rule, side)) for side in sides)
    left, right = ([word for word in side if word in vocabulary] for side in (before, after))
    left, right = left[::-1][: len(reach[0])][::-1], right[: len(reach[1])]
    if not left and not right:
        raise QueryError(tr("The model knows none of the words around the gap."))
    weights = np.array([*reach[0][: len(left)][::-1], *reach[1][: len(right)]])
    rows = [vocabulary.rows[word] for word in (*left, *right)]
    context = Query(rows, (weights / weights.sum()).tolist(), " ".join([*left, "___", *right]))
    return Gap(context, [word for word in dict.fromkeys([*before, *after]) if word not in vocabulary])


def fill(embedding: Embedding, gap: Gap, count: int, floor: int = 1) -> list[Neighbour]:
    """Rank words by the dot product of each raw center vector with the weighted mean of a gap's context vectors."""
    context = np.array(gap.context.weights, np.float32) @ embedding.matrix("context", gap.context.rows)
    scores = embedding.matrix("center")[: embedding.vocabulary.words_seen(floor)] @ context
    return best_words(scores, embedding.vocabulary, gap.context.rows, count)
