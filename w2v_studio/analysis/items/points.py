"""Items as points for a map, and the names of their clusters."""

import re
from collections import Counter
from functools import cache, partial

import numpy as np

from w2v_studio.analysis.maps.clusters import Clusters, Part, find_clusters
from w2v_studio.analysis.maps.word_names import is_informative
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.item_table import Column, ItemTable
from w2v_studio.embedding.point_set import PointSet, in_fair_order
from w2v_studio.embedding.space import Space
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import tr
from w2v_studio.text.empty_words import empty_words

_TERM = re.compile(r"(?=([一-鿿]{2}))|([^\W\d_一-鿿]{2,})")  # a word, or two Chinese characters
_READ_CHARACTERS, _NAMING_TERMS, _FEWEST_ROWS = 400, 3, 3
_LEAST_LIFT = 1.5  # times as common in a cluster as around it
_NAMED_VALUES, _PLACING_ROWS, _SEARCHED_ROWS = 60, 24, 13_000


def table_of(space: Space) -> ItemTable:
    if space.embedding.table is None:
        raise QueryError(tr("These vectors have only words, and no table. Open them with their metadata."))
    return space.embedding.table


def item_points(space: Space) -> tuple[PointSet[ItemTable], Rows]:
    """Return the point set, and those of its rows that go on a map: all that have a vector."""
    table = table_of(space)
    return PointSet(table, "items", len(table), space.unit), in_fair_order(space.rows_with_vectors())


def item_clusters(points: PointSet[ItemTable], rows: Rows) -> Clusters:
    """Find clusters, each named after the words of its items' names that set it apart."""
    names = points.source.texts(points.source.names)

    @cache
    def words(row: int) -> set[str]:
        return {pair or word for pair, word in _TERM.findall(names[row][:_READ_CHARACTERS].lower())}

    commonest = [word for word, _ in Counter(word for row in rows[:1000].tolist() for word in words(row)).most_common()]
    is_telling = partial(is_informative, empty_words(commonest))

    def name(own_rows: Rows, among: Rows) -> str:
        own, around = (Counter(word for row in each.tolist() for word in words(row)) for each in (own_rows, among))
        lifts = {word: count / len(own_rows) / (around[word] / len(among)) for word, count in own.items()}
        telling = [
            word for word in own if own[word] >= _FEWEST_ROWS and lifts[word] >= _LEAST_LIFT and is_telling(word)
        ]
        telling.sort(key=lambda word: (-own[word] * np.log(lifts[word]), word))
        return ", ".join(telling[:_NAMING_TERMS])

    clusters = find_clusters(points, rows, name)
    numbered = [each or tr("Cluster {number}", number=number) for number, each in enumerate(clusters.names, 1)]
    return Clusters(clusters.members, numbered, clusters.parts)


def value_groups(column: Column, rows: Rows) -> Clusters:
    """Take a column's commonest values as groups, so that a map of these rows can name them where they stand."""
    codes = column.codes[rows[:_SEARCHED_ROWS]]
    members = {int(code): np.flatnonzero(codes == code) for code in np.argsort(-column.sizes)[:_NAMED_VALUES]}
    parts = [Part(column.values[code], 0, own[:_PLACING_ROWS]) for code, own in members.items() if len(own) > 2]
    return Clusters(np.empty(0, np.uint8), [], parts)
