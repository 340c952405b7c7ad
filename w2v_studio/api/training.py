"""Training a model."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

from w2v_studio.api.model import Model
from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.api.signatures import takes
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import Cutoff, ReadOptions
from w2v_studio.runtime.errors import StudioError
from w2v_studio.runtime.files import PathLike
from w2v_studio.training.continuing import options_to_continue, requested_settings
from w2v_studio.training.events import Progress
from w2v_studio.training.settings import SETTINGS
from w2v_studio.workflows.reading import Text, read_text
from w2v_studio.workflows.training import UnwatchedRun, read_to_continue


class TrainingDiverged(StudioError):
    """The loss ran away. `model` is the last good checkpoint."""

    def __init__(self, message: str, model: Model) -> None:
        super().__init__(message)
        self.model = model


class TrainingInterrupted(KeyboardInterrupt):
    """The user pressed Ctrl-C. `model` is the last checkpoint."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model


@takes(SETTINGS)
def train(
    corpus: Corpus | Text,
    *,
    min_count: int | None = None,
    continue_from: Model | None = None,
    autosave: PathLike | None = None,
    progress: bool = True,
    on_progress: Callable[[Progress], object] | None = None,
    **settings: Any,
) -> Model:
    """Train word2vec. The settings are described in docs/training.md; `min_count` overrides the corpus's.

    `continue_from` goes on learning from this text. It is not changed: the result is a new model.
    `autosave` is a .w2vs file that holds the run while it is unfinished. The same call resumes from it.
    """
    base = continue_from.checkpoint if continue_from else None
    requested_settings(base, settings)  # refused now, not after a long read
    with progress_bar("Reading", progress and not isinstance(corpus, Corpus)) as bar:
        if not isinstance(corpus, Corpus):
            options = options_to_continue(base, ReadOptions()) if base else ReadOptions()
            corpus = read_text(corpus, options, Cutoff(), bar)
        elif base:
            corpus = read_to_continue(base, corpus, report=bar)
    if min_count is not None:
        corpus = corpus.with_cutoff(min_count=min_count)
    kept_in = Path(autosave).expanduser().absolute() if autosave else None
    run = UnwatchedRun(corpus, settings, continue_from.project if continue_from else None, kept_in)
    return finish(run, progress, on_progress)


def finish(run: UnwatchedRun, progress: bool = True, on_progress: Callable[[Progress], object] | None = None) -> Model:
    """Take a run to its end under a progress bar."""

    def show(event: Progress) -> None:
        done, total = (event.epoch, event.epochs) if event.blended is None else (event.blended, 1)
        bar(done, total, event.describe())
        if on_progress:
            on_progress(event)

    try:
        with progress_bar("Training", progress) as bar:
            bar(0, 0, "preparing the trainer")
            run.train(show)
    except KeyboardInterrupt:
        if run.project.model is None:
            raise
        raise TrainingInterrupted(Model(run.project)) from None
    finally:
        if run.saver and run.saver.problem:
            warnings.warn(f"The run could not be saved as it went. {run.saver.problem}", stacklevel=4)

    model = Model(run.project)
    if run.run.divergence:
        raise TrainingDiverged(run.run.divergence, model)
    if run.run.resumed_at:
        model.notes.append(f"Resumed from epoch {run.run.resumed_at:.1f}.")
    return model
