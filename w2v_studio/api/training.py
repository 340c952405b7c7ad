"""Training a model."""

from collections.abc import Callable
from contextlib import closing
from typing import Any

from w2v_studio.api.model import Model
from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.api.reading import Text, read_corpus, rule_options
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.errors import StudioError
from w2v_studio.training.continuing import choices_for
from w2v_studio.training.events import Checkpoint, Progress


class TrainingDiverged(StudioError):
    """The loss ran away. `model` is the last good checkpoint."""

    def __init__(self, message: str, model: Model) -> None:
        super().__init__(message)
        self.model = model


class TrainingInterrupted(KeyboardInterrupt):
    """Ctrl-C. `model` is the last checkpoint."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model


def train(
    corpus: Corpus | Text,
    *,
    min_count: int | None = None,
    continue_from: Model | None = None,
    progress: bool = True,
    on_progress: Callable[[Progress], object] | None = None,
    **settings: Any,
) -> Model:
    """Train word2vec. The settings are described in docs/training.md; `min_count` overrides the corpus's.

    `continue_from` goes on learning from this text. It is not changed: the result is a new model.
    """
    from w2v_studio.training.run import TrainingRun  # loads Numba, which opening a model does not need

    base = continue_from.checkpoint if continue_from else None
    choices = choices_for(base, settings)
    if not isinstance(corpus, Corpus):
        corpus = read_corpus(
            corpus, progress=progress, **(rule_options(base.embedding.vocabulary.rule) if base else {})
        )
    run = TrainingRun(corpus if min_count is None else corpus.with_cutoff(min_count=min_count), choices, base=base)
    model = None
    with progress_bar("Training", progress) as bar, closing(run.events()) as events:
        bar(0, 0, "preparing the trainer")
        try:
            for event in events:
                if isinstance(event, Checkpoint):
                    model = Model(event, *(continue_from.saved[1:] if continue_from else ()))
                    continue
                bar(event.epoch, event.epochs, event.describe())
                if on_progress:
                    on_progress(event)
        except KeyboardInterrupt:
            if model is None:
                raise
            raise TrainingInterrupted(model) from None
    assert model is not None
    if run.divergence:
        raise TrainingDiverged(run.divergence, model)
    return model
