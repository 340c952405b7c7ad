"""A project: a model, its text, the user's work on them, and what of that is unsaved."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from w2v_studio.analysis.themes.theme_set import ThemeSet
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.origin import TextRecord
from w2v_studio.corpus.sealed_filter import id_of_key
from w2v_studio.embedding.knowledge import Knowledge
from w2v_studio.embedding.scale import Scale
from w2v_studio.embedding.word_list import WordList
from w2v_studio.quality.comparison import Split
from w2v_studio.quality.questions import Check
from w2v_studio.quality.runs import Run
from w2v_studio.runtime.files import Stamp, is_same_file, stamp_of
from w2v_studio.storage.content import ProjectContent, SavedView, TextChoice
from w2v_studio.training.events import Checkpoint
from w2v_studio.training.own_text import cutoff_of, is_trained_on
from w2v_studio.training.timeline import Timeline
from w2v_studio.workflows.runs import Runs
from w2v_studio.workflows.word_lists import WordLists

Part = Literal["model", "text", "lists", "checks", "runs", "knowledge", "withheld", "file"]


class ProjectFile(NamedTuple):
    """A .w2vs file as it was when it was opened or saved."""

    path: Path
    stamp: Stamp | None
    text: TextChoice | None  # what it holds of the text

    @property
    def has_changed(self) -> bool:
        """Whether another program has written it since. One that is gone has nothing to lose."""
        return stamp_of(self.path) not in (None, self.stamp)


class VectorFile(NamedTuple):
    """Another tool's vectors, of which so many were read."""

    path: Path
    limit: int | None
    metadata: Path | None = None
    names: str | None = None

    @property
    def paths(self) -> list[Path]:
        return [self.path, *filter(None, [self.metadata])]


class Bulk(NamedTuple):
    """The part of a project that is slow to write. Checkpoints are compared by identity."""

    checkpoints: frozenset[Checkpoint]
    model: Checkpoint | None
    splits: tuple[Split, ...]
    text_revision: int
    knowledge: Knowledge


class HandWork(NamedTuple):
    """The part of a project that the user made by hand."""

    word_lists: tuple[WordList, ...]
    checks: tuple[Check, ...]
    kept_runs: tuple[tuple[str, str], ...]  # their ids and titles
    themes: ThemeSet | None
    scales: tuple[Scale, ...]
    withheld: frozenset[str]

    @property
    def is_empty(self) -> bool:
        """Whether the user has made nothing. Themes that are as they were found are back in a moment."""
        has_own_themes = self.themes and self.themes.is_edited
        return not (self.word_lists or self.checks or self.kept_runs or self.scales or self.withheld or has_own_themes)


class Version(NamedTuple):
    """All of a project that counts as work. A change to the view does not."""

    bulk: Bulk
    hand_work: HandWork


def _ignore(_: Part) -> None:
    """Stand in for a listener."""


class Project:
    """The window's state wraps one, and so does the API's `Model`. It has no model until its first run or file."""

    def __init__(self, content: ProjectContent | None = None) -> None:
        self.on_change: Callable[[Part], object] = _ignore
        self.timeline = Timeline((*content.earlier, content.checkpoint) if content else ())
        lists, themes, scales = (content.word_lists, content.themes, content.scales) if content else ((), None, ())
        self.lists = WordLists(lists, partial(self._announce, "lists"), themes, scales)
        self.checks = content.checks if content else ()
        runs = (content.runs, content.splits, content.compared) if content else ((), (), ())
        self.runs = Runs(*runs, partial(self._announce, "runs"))
        self.view: SavedView | None = content.view if content else None
        self.runs.explored_id = self.view.explored_run if self.view else ""
        self.whole_timeline = content.whole_timeline if content else False
        self.knowledge = content.knowledge if content else Knowledge()
        self.withheld = content.withheld if content else frozenset[str]()  # the keys of quotations not to hand over
        self.notes = content.notes if content else ()

        self.text: Corpus | None = None  # None while it is not at hand
        self.text_record = (content.text_record or _record_of(content.checkpoint)) if content else None
        self._text_revision = 0

        self.file: ProjectFile | None = None
        self.file_with_text: ProjectFile | None = None  # where a saved copy of the text can be had
        self.own_stamps: set[Stamp | None] = set()  # of every file that it was read from or written to
        self.vector_file: VectorFile | None = None
        self.saved: Version | None = None  # as it is in `file` or `vector_file`

    @property
    def model(self) -> Checkpoint | None:
        return self.timeline.checkpoints[-1] if self.timeline.checkpoints else None

    @property
    def name(self) -> str:
        if self.file:
            return self.file.path.name
        if self.model and (self.model.settings is None or self.text_record is None):
            return self.model.origin.name
        return self.text_record.origin.name if self.text_record else ""

    @property
    def version(self) -> Version:
        runs = self.runs.to_save(self.model)
        checkpoints = frozenset(run.checkpoint for run in runs if run.checkpoint is not self.model)
        bulk = Bulk(checkpoints, self.model, self.runs.splits, self._text_revision, self.knowledge)
        kept = tuple((run.id, run.title) for run in runs if run.is_kept)
        return Version(
            bulk, HandWork(self.lists.all, self.checks, kept, self.lists.themes, self.lists.scales, self.withheld)
        )

    @property
    def finished_work(self) -> tuple[HandWork, tuple[str, ...]]:
        """The hand work and the runs that have ended. If these change, an earlier leave to close no longer holds."""
        return self.version.hand_work, tuple(run.id for run in self.runs.all)

    @property
    def has_hand_work(self) -> bool:
        return not self.version.hand_work.is_empty

    @property
    def has_unsaved_work(self) -> bool:
        """Whether closing would lose anything. A model of the sample is back in seconds, and so does not count."""
        if self.model is None or self.version == self.saved:
            return False
        return bool(self.file) or self.has_hand_work or _is_work(self.model)

    @property
    def unkept_runs(self) -> list[Run]:
        """The earlier runs that saving leaves out, since they have no name."""
        saved = self.runs.to_save(self.model)
        return [run for run in self.runs.all if run not in saved and _is_work(run.checkpoint)]

    @property
    def saved_text(self) -> TextChoice | None:
        """What its file holds of the text."""
        return self.file.text if self.file else None

    @property
    def text_has_home(self) -> bool:
        """Whether the text can be had from somewhere other than the project's own file."""
        if self.text:
            return self.text.request.has_home
        return self.file_with_text is None

    @property
    def text_paths(self) -> list[Path]:
        known = self.text_record.origin.paths if self.text_record else ()
        return [*(self.text.paths if self.text else ()), *known]

    @property
    def input_paths(self) -> list[Path]:
        """All that it was read from, which no output may replace."""
        own = [each.path for each in (self.file, self.file_with_text) if each]
        return [*self.text_paths, *own, *(self.vector_file.paths if self.vector_file else ())]

    def content(self) -> ProjectContent:
        """Take a snapshot, which any thread can write."""
        assert self.model
        return ProjectContent(
            self.model,
            self.lists.all,
            self.checks,
            self.timeline.checkpoints[:-1],
            self.view,
            tuple(self.runs.to_save(self.model)),
            self.runs.splits,
            tuple(run.id for run in self.runs.compared),
            self.text_record,
            whole_timeline=self.whole_timeline,
            knowledge=self.knowledge,
            themes=self.lists.themes,
            scales=self.lists.scales,
            withheld=self.withheld,
        )

    def is_own_file(self, path: Path) -> bool:
        return self.file is not None and is_same_file(self.file.path, path)

    def is_about(self, corpus: Corpus) -> bool:
        """Say whether a corpus is this project's text: read in another way, with more rows, or from another place."""
        if self.model is None or self.text_record is None:
            return True
        origin = self.text_record.origin
        known_paths = origin.paths if origin.has_home else ()
        inputs = self.text.request.inputs if self.text else known_paths
        if inputs and set(inputs) <= set(corpus.request.inputs):
            return True
        is_same_source = bool(origin.source_id) and origin.source_id == id_of_key(corpus.source_key)
        return is_same_source or is_trained_on(self.model, corpus)

    def set_text(self, corpus: Corpus) -> None:
        """Make a corpus the project's text. If it differs from what the text was, that is unsaved work."""
        before = self.text
        if not (before and before.is_same_reading(corpus) and before.cutoff == corpus.cutoff):
            record, old = TextRecord.of(corpus), self.text_record
            if not (old and old == record and old.options == record.options):
                self._text_revision += 1
            self.text_record = record
        self.text = corpus
        self._announce("text")

    def restore_text(self, corpus: Corpus) -> None:
        """Take back the text that the project was saved with. Nothing has changed by that."""
        self.text = corpus
        if corpus.request.has_home:  # a copy from its own file does not replace what it knows of the original
            self.text_record = TextRecord.of(corpus)
            self.offer_key(corpus.source_key)
        self._announce("text")

    def offer_key(self, key: str) -> None:
        """Open the filters that are sealed under a text's key."""
        for each in self.content().filters():
            each.offer_key(key)

    def follow(self, timeline: Timeline) -> None:
        """Take the latest state of a run as the model. A run that has ended joins the others."""
        self.timeline, self.runs.explored_id = timeline, ""
        self.view = self.view and replace(self.view, layout=None, explored_run="")
        self._announce("model")
        model = timeline.checkpoints[-1]
        is_listed = any(run.checkpoint is model for run in self.runs.all)
        if model.progress.status in ("finished", "stopped") and not is_listed:
            self.runs.add_trained(model)

    def replace_checkpoint(self, old: Checkpoint, new: Checkpoint) -> None:
        """Put a model that has gained something in its own place, among the runs and on the timeline."""
        checkpoints = tuple(new if each is old else each for each in self.timeline.checkpoints)
        self.timeline = replace(self.timeline, checkpoints=checkpoints)
        self.runs.all = [replace(run, checkpoint=new) if run.checkpoint is old else run for run in self.runs.all]
        self._announce("model")
        self._announce("runs")

    def set_checks(self, checks: Iterable[Check]) -> None:
        self.checks = tuple(dict.fromkeys(checks))
        self._announce("checks")

    def set_withheld(self, keys: Iterable[str]) -> None:
        self.withheld = frozenset(keys)
        self._announce("withheld")

    def set_knowledge(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._announce("knowledge")

    def mark_saved(self, file: ProjectFile, version: Version) -> None:
        self.file, self.saved = file, version
        self.own_stamps.add(file.stamp)
        if file.text:
            self.file_with_text = file
        elif self.file_with_text and is_same_file(self.file_with_text.path, file.path):
            self.file_with_text = None
        self._announce("file")

    def successor(self) -> Project:
        """Start the project of a model that goes on from this one with another text. It inherits the user's work."""
        successor = Project(replace(self.content(), runs=tuple(self.runs.all), earlier=(), view=None))
        successor.timeline, successor.text_record = Timeline(), None
        return successor

    def _announce(self, part: Part) -> None:
        self.on_change(part)


def _record_of(model: Checkpoint) -> TextRecord | None:
    """Describe a model's own text, for a project that has no record of a later reading."""
    return TextRecord(model.origin, model.embedding.vocabulary.rule, cutoff_of(model)) if model.settings else None


def _is_work(checkpoint: Checkpoint) -> bool:
    return checkpoint.settings is not None and not checkpoint.origin.is_sample
