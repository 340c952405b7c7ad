"""Planning a run, deciding which project it belongs to, and following it to its end."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.origin import TextRecord
from w2v_studio.runtime.errors import SettingsError, StorageError
from w2v_studio.runtime.files import check_output
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.content import ProjectContent
from w2v_studio.storage.names import is_model_path
from w2v_studio.text.rule import TokenRule
from w2v_studio.training import automatic, continuing
from w2v_studio.training.companions import seconds_with_companions
from w2v_studio.training.events import Checkpoint, Progress
from w2v_studio.training.settings import RequestedSettings, Settings
from w2v_studio.training.timeline import Timeline
from w2v_studio.workflows.autosave import Autosave
from w2v_studio.workflows.opening import open_project
from w2v_studio.workflows.project import Project
from w2v_studio.workflows.tasks import HERE, Tasks

if TYPE_CHECKING:
    from w2v_studio.training.run import TrainingRun

WATCHED_SECONDS, _UNWATCHED_SECONDS = 0.4, 2.0  # between checkpoints


class Plan(NamedTuple):
    settings: Settings
    reasons: dict[str, str]  # for each automatic setting
    seconds: float  # a rough estimate


def plan(corpus: Corpus, requested: RequestedSettings, base: Checkpoint | None = None) -> Plan:
    """Say what a run would do. With a `base`, that model goes on learning."""
    counts = corpus.kept_counts
    if base:
        settings = continuing.continued_settings(base, corpus, requested)
        reasons = {name: why for name, why in continuing.REASONS.items() if getattr(requested, name) is None}
    else:
        corpus.require_words(2)
        settings, reasons = automatic.resolve(requested, counts), automatic.reasons(requested, counts)
    return Plan(settings, reasons, seconds_with_companions(settings, counts))


def read_to_continue(base: Checkpoint, corpus: Corpus, tasks: Tasks = HERE, report: Report = ignore_progress) -> Corpus:
    """Read a corpus again if its words were not cut, joined and dropped as those of the model's own text were."""
    options = continuing.options_to_continue(base, corpus.request.options)
    is_cut_on_purpose = corpus.rule not in (
        TokenRule(),
        options.rule,
        replace(options.rule, edition=corpus.rule.edition),
    )  # which the run then refuses
    if options == corpus.request.options or is_cut_on_purpose or not corpus.request.inputs:
        return corpus
    return tasks.read(replace(corpus.request, options=options), corpus.cutoff, report)


def import_trainer() -> type[TrainingRun]:
    """Import the trainer. It loads Numba, which opening a model does not need."""
    from w2v_studio.training.run import TrainingRun

    return TrainingRun


def prepare_run(
    corpus: Corpus,
    requested: RequestedSettings,
    base: Checkpoint | None = None,
    unfinished: Checkpoint | None = None,
    is_watched: bool = False,
) -> TrainingRun:
    """Make a run, or refuse one that cannot work. An `unfinished` checkpoint of this very run is resumed."""
    seconds = WATCHED_SECONDS if is_watched else _UNWATCHED_SECONDS
    return import_trainer()(corpus, requested, seconds, is_watched, base, unfinished)


def prepare_to_finish(corpus: Corpus, unfinished: Checkpoint) -> TrainingRun:
    """Make the watched run that takes a stopped one to its end."""
    if corpus.digest() != unfinished.origin.digest:
        raise SettingsError(
            tr(
                "{name} has changed since that run, or its minimum count has, so the run cannot resume.",
                name=corpus.name,
            )
        )
    return prepare_run(corpus, unfinished.trained, None, unfinished, is_watched=True)


def stays_in_project(project: Project, corpus: Corpus) -> bool:
    """Say whether a run on a corpus belongs to this project. On any other text it starts a project of its own."""
    is_imported = project.model is not None and project.model.settings is None
    is_its_text = project.text is not None and project.text.is_same_reading(corpus)
    return not is_imported and (is_its_text or project.is_about(corpus))


def project_for_run(project: Project, corpus: Corpus, continues: bool) -> Project:
    """Return the project that a run belongs to. A model that goes on with another text takes the user's work along."""
    if stays_in_project(project, corpus):
        return project
    return project.successor() if continues else Project()


def follow(
    run: TrainingRun, on_progress: Callable[[Progress], object], on_checkpoint: Callable[[Checkpoint], object]
) -> None:
    """Train, and pass on each event."""
    with closing(run.events()) as events:
        for event in events:
            if isinstance(event, Checkpoint):
                on_checkpoint(event)
            else:
                on_progress(event)


class UnwatchedRun:
    """A run from a script or the command line. Its project always has its last checkpoint, however it ends."""

    def __init__(
        self, corpus: Corpus, stated: dict[str, Any], base: Project | None = None, autosave: Path | None = None
    ) -> None:
        model = base.model if base else None
        requested = continuing.requested_settings(model, stated)
        self.project = base.successor() if base else Project()
        self.project.runs.all = [run for run in self.project.runs.all if run.is_kept]
        self.project.text_record = TextRecord.of(corpus)  # not the corpus itself, which a model must not keep alive
        self.run = prepare_run(corpus, requested, model)
        self.saver: Autosave | None = None
        if autosave:
            if not is_model_path(autosave):
                raise StorageError(f"An autosave's name must end in .w2vs, not {autosave.name}.")
            check_output(autosave, [*corpus.paths, *(base.input_paths if base else ())])
            path, unfinished = _autosave_for(self.run, autosave)
            self.run, self.saver = prepare_run(corpus, requested, model, unfinished), Autosave(path)

    def train(self, on_progress: Callable[[Progress], object]) -> None:
        latest: list[Checkpoint] = []

        def take(checkpoint: Checkpoint) -> None:
            latest[:] = [checkpoint]
            if self.saver:
                self.saver.offer(self._content(checkpoint))

        try:
            follow(self.run, on_progress, take)
        finally:
            if latest:
                self.project.follow(Timeline((latest[0],)))
            if self.saver:
                self._close_autosave(self.saver)

    def remove_autosave(self) -> None:
        """Remove this run's own autosave, once its model is safe elsewhere."""
        if self.saver and self.saver.has_begun:
            self.saver.path.unlink(missing_ok=True)

    def _content(self, checkpoint: Checkpoint) -> ProjectContent:
        project = self.project
        return ProjectContent(
            checkpoint,
            project.lists.all,
            project.checks,
            text_record=project.text_record,
            knowledge=project.knowledge,
            themes=project.lists.themes,
            scales=project.lists.scales,
            withheld=project.withheld,
        )

    def _close_autosave(self, saver: Autosave) -> None:
        """Keep a run that was cut short. One that has a file already is made whole there, in case its save fails."""
        model = self.project.model
        if model and model.progress.epoch:
            is_cut_short = model.progress.status != "finished"
            if is_cut_short or saver.has_begun or self.run.resumed_at:
                saver.offer(self._content(model), at_once=True)
        saver.close()


def _autosave_for(run: TrainingRun, wanted: Path) -> tuple[Path, Checkpoint | None]:
    """Find this run's unfinished self under the wanted name or a numbered one, or else the first name that is free."""
    free = None
    for path in _numbered(wanted):
        there = None
        with suppress(StorageError):
            there = open_project(path, timeline=False) if path.exists() else None
        model = there.model if there else None
        if model and model.settings and continuing.is_resumable(model, run.corpus.digest(), run.settings):
            return path, model
        # Only the wanted name is this run's to reuse, once the run in it has ended.
        is_reusable = path == wanted and not (there and _holds_work(there))
        if free is None and (is_reusable or not path.exists()):
            free = path
    assert free
    return free, None


def _holds_work(project: Project) -> bool:
    assert project.model
    return continuing.is_unfinished(project.model) or project.has_hand_work or project.file_with_text is not None


def _numbered(wanted: Path) -> Iterator[Path]:
    """Yield `run.w2vs`, `run-2.w2vs` and so on, to one past the last that exists."""
    pattern = re.compile(rf"{re.escape(wanted.stem)}-(\d{{1,4}}){re.escape(wanted.suffix)}")
    numbers = [int(found[1]) for path in wanted.parent.iterdir() if (found := pattern.fullmatch(path.name))]
    yield wanted
    yield from (wanted.with_stem(f"{wanted.stem}-{number}") for number in range(2, max(numbers, default=1) + 2))
