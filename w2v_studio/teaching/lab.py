"""Where a lesson's texts are read and its models trained. They are its own: nothing of the user's is touched."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import Cutoff
from w2v_studio.corpus.request import Request
from w2v_studio.embedding.query import Cut
from w2v_studio.embedding.space import Space
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.files import stamp_of
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.teaching.lessons import Lesson, Table, check_keys, filled
from w2v_studio.teaching.texts import BUILT_IN_TEXTS, LessonText, built_in_recipe, make_text
from w2v_studio.training.automatic import resolve
from w2v_studio.training.events import Checkpoint
from w2v_studio.training.preflight import check_text
from w2v_studio.training.retraining import run_through
from w2v_studio.training.settings import SETTINGS, RequestedSettings
from w2v_studio.training.text import TrainingText
from w2v_studio.workflows.opening import open_run
from w2v_studio.workflows.tasks import HERE, Tasks

_MOST_KEPT = 60  # texts and models, so that a page or a slider's place that was seen is back at once


class Trial(NamedTuple):
    title: str
    trained_on: LessonText | None  # a model that the lesson brings has none
    checkpoint: Checkpoint
    space: Space

    @property
    def text(self) -> LessonText:
        if self.trained_on is None:
            raise SettingsError(tr("This needs a run that the lesson trains on a text, and not a saved model."))
        return self.trained_on

    @property
    def source(self) -> str:
        return self.trained_on.name if self.trained_on else self.checkpoint.origin.name


def trained_on(trials: Sequence[Trial]) -> str:
    """Name the text of some runs, if they all have the same."""
    sources = {trial.source for trial in trials}
    return tr("Trained on {name}.", name=min(sources)) if len(sources) == 1 else ""


def read_here(request: Request) -> Corpus:
    return HERE.read(request, Cutoff())


@dataclass(frozen=True, eq=False)
class Lab:
    lesson: Lesson
    values: Table  # of the page's controls
    kept: dict[Any, Any] = field(default_factory=dict)
    open_text: Corpus | None = None
    read: Callable[[Request], Corpus] = read_here
    tasks: Tasks = HERE
    report: Report = ignore_progress
    seed: int = 1  # of each run that states none

    @property
    def cut(self) -> Cut:
        return self.tasks.cut

    def text(self, name: str) -> LessonText:
        if name == "open" and self.open_text:
            return LessonText.of(self.open_text.name, self.open_text)
        is_built_in = name in BUILT_IN_TEXTS and name not in self.lesson.texts
        recipe = built_in_recipe(name) if is_built_in else self._entry("text", self.lesson.texts, name)
        check_keys(recipe, make_text, tr("The text “{name}”", name=name))
        path = self.lesson.own_file(recipe["file"]) if "file" in recipe else None
        key = repr(recipe), path, path and stamp_of(path)
        if path:
            recipe["file"] = str(path)
        return self.once(key, lambda: make_text(self.read, **recipe))

    def trial(self, name: str, **changes: Any) -> Trial:
        recipe = self._entry("run", self.lesson.runs, name)
        others = ("title", "postprocess", *(("model",) if "model" in recipe else ("text", *SETTINGS)))
        check_keys(recipe, self._saved, tr("The run “{name}”", name=name), others)
        title, postprocess = tr(str(recipe.pop("title", name))), recipe.pop("postprocess", None)
        if "model" in recipe:
            saved = self._saved(self.lesson.own_file(recipe["model"]))
            return Trial(title, None, saved, Space(saved.embedding, postprocess=postprocess))
        text = self.text(str(recipe.pop("text", "sample")))
        recipe.setdefault("seed", self.seed)
        requested = RequestedSettings(**recipe | changes)
        settings = resolve(replace(requested, blend=False), text.vocabulary.counts)

        def train() -> Checkpoint:
            check_text(TrainingText.of(text.ids, text.vocabulary), text.corpus, settings)
            self.tasks.compile_trainer(settings, self.report)
            return run_through(text.ids, text.vocabulary, settings, self.report)

        checkpoint = self.once((text.vocabulary, settings), train)
        return Trial(title, text, checkpoint, Space(checkpoint.embedding, "input", postprocess))

    def _saved(self, path: Path) -> Checkpoint:
        return self.once((path, stamp_of(path)), lambda: open_run(path, self.tasks, self.report).checkpoint)

    def trials(self, names: list[str]) -> list[Trial]:
        if not isinstance(names, list) or not 1 <= len(names) <= 5:
            raise SettingsError(tr("runs must be a list of one to five names."))
        return [self.trial(name) for name in names]

    def _entry(self, kind: str, entries: Table, name: str) -> dict[str, Any]:
        if name not in entries:
            raise SettingsError(tr("The lesson has no {kind} named {name}.", kind=kind, name=name))
        return filled(entries[name], self.values)

    def once[Made](self, key: object, make: Callable[[], Made]) -> Made:
        """Make something, unless it was made lately."""
        self.kept[key] = value = self.kept.pop(key) if key in self.kept else make()
        if len(self.kept) > _MOST_KEPT:
            del self.kept[next(iter(self.kept))]
        return value
