"""How words are used in two parts of one corpus, measured against random splits of the same documents."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import describe_filter
from w2v_studio.corpus.matches import records_where
from w2v_studio.corpus.options import Where
from w2v_studio.corpus.origin import Origin
from w2v_studio.corpus.pieces import Pieces, count_ids, with_own_vocabulary
from w2v_studio.corpus.sealed_filter import SealedFilter
from w2v_studio.embedding.space import Space
from w2v_studio.quality.comparison import FLOOR, AgainstChance, Comparison, Split
from w2v_studio.quality.runs import Run
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.progress import Report, ignore_progress, report_step
from w2v_studio.runtime.translation import tr, trn
from w2v_studio.training.automatic import resolve
from w2v_studio.training.events import Checkpoint
from w2v_studio.training.preflight import check_memory
from w2v_studio.training.retraining import retrain
from w2v_studio.training.settings import RequestedSettings, Settings

_RANDOM_SPLITS = 2  # their mean is the baseline, and their difference shows what chance can do
_FEWEST_TOKENS = 1000


def split_usage(
    corpus: Corpus,
    filters: tuple[Where, Where],
    requested: RequestedSettings,
    floor: int = FLOOR,
    report: Report = ignore_progress,
    prepare: Callable[[Settings], object] = lambda _: None,
) -> tuple[tuple[Run, Run], Split]:
    """Train on each side of a split, with the same settings. A document that passes both filters is refused."""
    pieces, random = Pieces(corpus), np.random.default_rng(requested.seed)
    of_documents = [records_where(corpus, where)[corpus.records.of_documents] for where in filters]
    if (both := int(np.count_nonzero(of_documents[0] & of_documents[1]))) > 0:
        raise SettingsError(
            trn(
                "{count:,} document is on both sides. Choose values that do not overlap.",
                "{count:,} documents are on both sides. Choose values that do not overlap.",
                both,
            )
        )
    parts = [each[pieces.documents] for each in of_documents]
    for where, part in zip(filters, parts, strict=True):
        if (tokens := int(np.diff(pieces.starts) @ part)) < _FEWEST_TOKENS:
            raise SettingsError(
                tr(
                    "The side “{where}” has about {tokens:,} tokens, too few to train on.",
                    where=describe_filter(where),
                    tokens=tokens,
                )
            )
    usual = count_ids(pieces.take(parts[0] | parts[1]), len(corpus.counts))[: corpus.kept_words] // 2
    settings = resolve(
        replace(requested, blend=False), np.sort(usual[usual >= min(corpus.cutoff.min_count, int(usual.max()))])[::-1]
    )
    check_memory(corpus.kept_words, settings.dim, 12)
    prepare(settings)
    steps = iter(range(total := 2 * (1 + _RANDOM_SPLITS)))

    def train(part: NDArray[np.bool_]) -> Checkpoint:
        ids, step = pieces.take(part), next(steps)
        vocabulary = with_own_vocabulary(ids, corpus)
        if len(vocabulary) < 2:
            raise SettingsError(tr("One side has fewer than two words that reach the minimum count. Lower it."))
        return retrain(ids, vocabulary, replace(settings, seed=settings.seed ^ step), report_step(report, step, total))

    first, second = (
        replace(train(part), settings=settings, origin=Origin.of(corpus).part(where, int(documents.sum())))
        for part, where, documents in zip(parts, filters, of_documents, strict=True)
    )
    comparison, distances = Comparison.of(Space(first.embedding), Space(second.embedding), floor), []
    for _ in range(_RANDOM_SPLITS):
        either, shuffled = parts[0] | parts[1], np.zeros(len(pieces), np.bool_)
        shuffled[either] = random.permutation(parts[0][either])
        distances.append(_distances(train(shuffled), train(either & ~shuffled), comparison.words))
    margin = float(np.percentile(np.abs(distances[0] - distances[1]), 99))
    chance = AgainstChance(_distances(first, second, comparison.words), np.mean(distances, axis=0), margin)
    one, other = (
        Run("", checkpoint, is_kept=True, side=SealedFilter(where, corpus.source_key))
        for checkpoint, where in zip((first, second), filters, strict=True)
    )
    return (one, other), Split((one.id, other.id), comparison.words, comparison.floor, chance)


def _distances(first: Checkpoint, second: Checkpoint, words: list[str]) -> NDArray[np.float32]:
    """Measure how far each word moved, as the mean over both matrices, which is steadier.

    A word that all fell to one side could be anywhere: it gets 1.
    """
    one, other = first.embedding, second.embedding
    is_shared = np.array([word in one.vocabulary and word in other.vocabulary for word in words])
    shared, distances = [words[at] for at in np.flatnonzero(is_shared)], np.ones(len(words), np.float32)
    each = [Comparison(Space(one, name), Space(other, name), shared, 1).distances for name in one.stored]
    distances[is_shared] = np.mean(each, axis=0)
    return distances
