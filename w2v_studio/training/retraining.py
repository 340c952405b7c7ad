"""A whole run on some ids, for the analyses that train on a part or a rearrangement of a text."""

import time

import numpy as np
from numpy.typing import NDArray

from w2v_studio.corpus.origin import Origin
from w2v_studio.embedding.embedding import Embedding
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.errors import SettingsError
from w2v_studio.runtime.progress import Report
from w2v_studio.training.events import Checkpoint, Progress
from w2v_studio.training.settings import Settings


def retrain(ids: NDArray[np.int32], vocabulary: Vocabulary, settings: Settings, report: Report) -> Checkpoint:
    """The ids are the vocabulary's rows; higher ones are rare words."""
    from w2v_studio.training.trainer import Trainer, has_run_away  # Numba is slow to import

    trainer, started = Trainer(ids, vocabulary.counts, settings, vocabulary.has_unknown), time.perf_counter()
    try:
        trainer.start()
        while not trainer.wait(0.05):
            report(round(1000 * trainer.fraction), 1000)
    finally:
        trainer.halt()
    seconds, (epoch, curves) = time.perf_counter() - started, trainer.measure()
    inputs, outputs = (matrix.copy() for matrix in trainer.matrices())
    if has_run_away(curves, settings).any() or not np.isfinite(inputs).all():
        raise SettingsError(f"A further run diverged. Lower the learning rate from {settings.lr:g}.")
    progress = Progress("finished", epoch, settings.epochs, round(epoch * len(ids)), seconds, curves)
    return Checkpoint(Embedding(vocabulary, inputs, outputs, settings.center_is_input), settings, progress, Origin())
