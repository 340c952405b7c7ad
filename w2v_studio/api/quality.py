"""Whether a model is any good. See docs/quality.md."""

from collections.abc import Iterable
from typing import Any

from w2v_studio.analysis.text import collocations as counting
from w2v_studio.api.frames import ResultList
from w2v_studio.api.model import Model, load
from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.api.signatures import takes
from w2v_studio.api.text_search import Words
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.embedding.embedding import Vectors
from w2v_studio.embedding.entries import parse_entries
from w2v_studio.embedding.neighbours import Ranking, nearest
from w2v_studio.embedding.query import resolve_in
from w2v_studio.embedding.space import Postprocess, Space
from w2v_studio.quality import diagnosis
from w2v_studio.quality.questions import parse_check
from w2v_studio.quality.scores import Score
from w2v_studio.quality.stability import RUNS, Agreement, Resamples
from w2v_studio.quality.tuning import Search
from w2v_studio.runtime.files import PathLike
from w2v_studio.training.continuing import requested_settings
from w2v_studio.training.settings import SETTINGS
from w2v_studio.workflows import judging, training


class Stability:
    """Further runs of a model, which say how many of them agree with it."""

    def __init__(self, space: Space, resamples: Resamples) -> None:
        self._space, self.resamples = space, resamples

    def neighbours(self, query: str, n: int = 10) -> dict[str, Agreement]:
        resolved = resolve_in(self._space.embedding, query)
        words = [word for word, _ in nearest(self._space, resolved, n)]
        return dict(zip(words, self.resamples.of_neighbours(self._space, resolved, words, Ranking()), strict=True))

    def members(self, words: Words) -> dict[str, Agreement]:
        return self.resamples.of_members(self._space, parse_entries(words, self._space.vocabulary))


@takes(SETTINGS)
def plan(corpus: Corpus, *, continue_from: Model | None = None, **settings: Any) -> training.Plan:
    """Say what `train` would do with these settings."""
    base = continue_from.checkpoint if continue_from else None
    corpus = training.read_to_continue(base, corpus) if base else corpus
    return training.plan(corpus, requested_settings(base, settings), base)


@takes(SETTINGS)
def find_settings(
    corpus: Corpus, seconds: float = 60, *, checks: Iterable[str] = (), progress: bool = True, **settings: Any
) -> Search:
    """Try variations of the settings for about so long. `trials[0].settings` are the best."""
    parsed = [parse_check(check, corpus.vocabulary) for check in checks]
    with progress_bar("Trying settings", progress) as bar:
        return judging.find_settings(corpus, requested_settings(None, settings), seconds, parsed, report=bar)


def evaluate(
    model: Model | PathLike,
    *files: PathLike,
    standard: bool = False,
    vectors: Vectors = "default",
    postprocess: Postprocess | None = None,
    progress: bool = True,
) -> list[Score]:
    """Score a model, or the file of one: on these files or else the built-in sets, and on its own checks."""
    model = as_model(model)
    space = model.space(vectors, postprocess)
    with progress_bar("Scoring", progress) as bar:
        return judging.evaluate(space, judging.question_sets(space.vocabulary, model.checks, files, standard), bar)


def diagnose(model: Model, corpus: Corpus | None = None, **view: Any) -> list[diagnosis.Finding]:
    """List what is wrong with a model, the gravest first. Repeated text can be found only with its corpus."""
    space = model.space(**view)  # first, since topic vectors may give the model a new checkpoint
    return diagnosis.diagnose(model.checkpoint, space, corpus)


def stability(model: Model, corpus: Corpus, runs: int = RUNS, *, progress: bool = True, **view: Any) -> Stability:
    """Train so many more times on draws of the model's own text."""
    space = model.space(**view)
    with progress_bar("Retraining", progress) as bar:
        return Stability(space, judging.resample(model.checkpoint, corpus, runs, report=bar))


def control(model: Model, corpus: Corpus, *, progress: bool = True) -> Model:
    """Train with the same settings on the same words, shuffled. Whatever the result shows is chance."""
    with progress_bar("Training on shuffled words", progress) as bar:
        return Model(judging.run_control(model.checkpoint, corpus, report=bar))


def collocations(corpus: Corpus, words: Words, n: int = 10) -> ResultList[counting.Collocation]:
    """List the words that stand near any of these more often than chance."""
    return ResultList(counting.collocations(corpus, parse_entries(words, corpus.vocabulary), n))


def as_model(model: Model | PathLike) -> Model:
    return model if isinstance(model, Model) else load(model, timeline=False)
