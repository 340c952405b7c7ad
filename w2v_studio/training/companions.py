"""The runs that are blended with the one that the user watches. Unlike methods gain more than unlike seeds do.

docs/training.md gives the recipe, and docs/performance.md what it gains.
"""

from typing import Any, NamedTuple

import numpy as np

from w2v_studio.embedding.embedding import Embedding, Vectors
from w2v_studio.training.automatic import Counts, estimated_seconds, resolve
from w2v_studio.training.settings import RequestedSettings, Settings, draw_seed

MOST_FOR_ALL = 4_000_000  # tokens; a larger text gets only two companions
_DIMENSIONS = 128  # whatever the text: more are steadier, and one size means one kernel to compile
_RATE = 0.025
_SUBWORD_EPOCHS = 0.6  # of the usual number: subwords learn from many words at once
_TOPIC_SIGHTINGS, _TOPIC_SAMPLES = 30, (1e-4, 1e-3)  # words seen more often than so are thinned, within these shares


class Companion(NamedTuple):
    settings: Settings
    weights: dict[Vectors, float]  # of its matrices in the blend, where the watched run's input matrix has 1
    gives_topics: bool = False


def companions_of(watched: Settings, counts: Counts) -> list[Companion]:
    """Choose the companions of a run. Of its settings they take only the seed and the threads."""
    epochs = max(round(_SUBWORD_EPOCHS * resolve(RequestedSettings(), counts).epochs), 1)
    subwords = _settings(
        watched, counts, 1, subwords=True, window=3, sample=_thinned(1e-3, counts), lr=_RATE, epochs=epochs
    )
    if counts.sum() > MOST_FOR_ALL:
        return [topic_companion(watched, counts), Companion(subwords, {"input": 1.0})]
    return [
        topic_companion(watched, counts),
        Companion(subwords, {"input": 1.4, "output": 0.4}),
        Companion(_settings(watched, counts, 2), {"input": 0.8, "output": 0.8}),
        Companion(_settings(watched, counts, 3, objective="counts", epochs=8), {"input": 1.1}),
    ]


def topic_companion(watched: Settings, counts: Counts) -> Companion:
    """Choose the run of wide windows, whose two matrices together put the words of one topic near each other."""
    sample = float(np.clip(_TOPIC_SIGHTINGS / max(int(counts.sum()), 1), *_TOPIC_SAMPLES))
    settings = _settings(watched, counts, 4, window=10, sample=_thinned(sample, counts), lr=_RATE)
    return Companion(settings, {"mean": 1.2}, gives_topics=True)


def topics_only(watched: Settings, counts: Counts) -> Companion:
    """Choose the same run for a model that is not blended."""
    return topic_companion(watched, counts)._replace(weights={})


def companions_like(model: Embedding, watched: Settings, counts: Counts) -> list[Companion]:
    """Choose those that give a further run all the vectors that this model has."""
    if model.blend is not None:
        return companions_of(watched, counts)
    return [] if model.topic is None else [topics_only(watched, counts)]


def seconds_with_companions(watched: Settings, counts: Counts) -> float:
    companions = companions_of(watched, counts) if watched.blend else []
    return sum(estimated_seconds(each, counts) for each in (watched, *(each.settings for each in companions)))


def _thinned(sample: float, counts: Counts) -> float:
    """Turn subsampling off where the automatic settings do, since the text has no word to spare."""
    return sample if resolve(RequestedSettings(), counts).sample else 0.0


def _settings(watched: Settings, counts: Counts, number: int, **chosen: Any) -> Settings:
    seed = draw_seed(np.random.default_rng([watched.seed, number]))
    requested = RequestedSettings("skipgram", _DIMENSIONS, threads=watched.threads, seed=seed, blend=False, **chosen)
    return resolve(requested, counts)
