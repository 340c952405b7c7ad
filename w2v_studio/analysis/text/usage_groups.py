"""A word's occurrences, grouped by the words around them. Any word gives groups, whether it has senses or not."""

from dataclasses import dataclass

import numpy as np

from w2v_studio.analysis.k_means import k_means
from w2v_studio.analysis.maps.clusters import MOST_CLUSTERS
from w2v_studio.analysis.text.concordance import Concordance, Line
from w2v_studio.analysis.text.context_vectors import ids_around
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.matches import Matches
from w2v_studio.corpus.occurrences import Occurrences
from w2v_studio.embedding.space import Space
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr, trn

MOST_GROUPED = 10_000  # occurrences, taken evenly
_REACH = 8
_HALF_WEIGHT = 1e-3  # the share of the text at which a word counts half (Arora, Liang and Ma, 2017)
_NAMING_WORDS = 5


@dataclass(frozen=True, eq=False)
class UsageGroup:
    words: list[str]  # that stand by these occurrences far more than by the others
    share: float
    found: Occurrences
    example: Line  # its most typical one


def usage_groups(
    space: Space, corpus: Corpus, word: str, count: int, report: Report = ignore_progress
) -> list[UsageGroup]:
    """Group a word's occurrences, the largest group first.

    An occurrence is the weighted sum of its context's unit vectors.
    """
    if not 2 <= count <= MOST_CLUSTERS:
        raise QueryError(tr("Ask for 2 to {most} groups, not {count}.", most=MOST_CLUSTERS, count=count))
    positions = Occurrences.of(corpus, [word], report).positions
    if len(positions) < 2 * count:
        raise QueryError(
            trn(
                "“{word}” stands {count:,} time in the text, too few for {groups} groups.",
                "“{word}” stands {count:,} times in the text, too few for {groups} groups.",
                len(positions),
                word=word,
                groups=count,
            )
        )
    positions = positions[:: 1 + (len(positions) - 1) // MOST_GROUPED]
    ids, places = np.unique(ids_around(corpus, positions, _REACH), return_inverse=True)
    words = [corpus.word(number) if number >= 0 else "" for number in ids.tolist()]
    rows = np.array([-1 if each == word else space.vocabulary.rows.get(each, -1) for each in words])
    weights = (rows >= 0) * _HALF_WEIGHT / (_HALF_WEIGHT + corpus.counts[ids] / corpus.token_count)
    weighted = space.unit(rows) * weights.astype(np.float32)[:, None]
    report(0, 0)
    members, typicality = k_means(np.add.reduce([weighted[column] for column in places.T]), count)
    groups, copies = [], Occurrences(corpus, positions).copies
    for group in np.unique(members):
        is_own = members == group
        own, others = (np.bincount(places[side].ravel(), minlength=len(ids)) for side in (is_own, ~is_own))
        expected = (own + others) * is_own.mean()
        telling = weights * (own - expected) / np.sqrt(expected + 1)
        names = [words[at] for at in np.argsort(-telling)[:_NAMING_WORDS] if telling[at] > 0]
        typical = Occurrences(corpus, positions[is_own][[typicality[is_own].argmax()]])
        example = Concordance(Matches(typical)).lines(0, 1)[0]
        groups.append(
            UsageGroup(
                names, float(copies[is_own].sum() / copies.sum()), Occurrences(corpus, positions[is_own]), example
            )
        )
    return sorted(groups, key=lambda group: -group.share)
