"""A project's unsaved work, kept in a private folder until it is saved or given up, and offered back after a crash.

Each project has a note and, if it has models or text that no file holds, a .w2vs file of the same name. The note holds
the hand work. It is small and has a thread of its own, so that it is never held up by a large model.
"""

import json
import os
import secrets
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from w2v_studio.embedding.scale import Scale
from w2v_studio.embedding.word_list import WordList
from w2v_studio.quality.questions import Check
from w2v_studio.runtime.errors import StorageError
from w2v_studio.runtime.files import Stamp, atomic_write, remove_abandoned_drafts
from w2v_studio.runtime.folders import own_folder
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.storage.project_file import read_choice
from w2v_studio.storage.themes import read_themes, themes_record
from w2v_studio.workflows.autosave import Autosave
from w2v_studio.workflows.opening import open_project
from w2v_studio.workflows.project import Bulk, HandWork, Project, ProjectFile, Version
from w2v_studio.workflows.sharing import choose_text
from w2v_studio.workflows.tasks import HERE, Tasks

_MOST_WITH_TIMELINE = 16 * 10**6  # bytes of a model; writing a larger one's timeline would slow the window


class Abandoned(NamedTuple):
    """The work of a program that ended without saving it or giving it up."""

    path: Path  # of its models, if it has such a file
    name: str
    note: dict[str, Any]

    @property
    def project_path(self) -> Path | None:
        """The file that the project was opened from or saved to."""
        source = self.note.get("file") or self.note.get("vectors")
        return Path(source["path"]) if source else None


class Recovery:
    """Keeps one project. Its methods return at once, apart from `close`."""

    def __init__(self, project: Project, adopted: Abandoned | None = None) -> None:
        self._project = project
        self.path = adopted.path if adopted else own_folder("recovery") / f"{secrets.token_hex(8)}.w2vs"
        self._models, self._notes = Autosave(self.path), ThreadPoolExecutor(1, "recovery")
        self._bulk: Bulk | None = project.version.bulk if adopted and self.path.exists() else None  # in `path`
        self._noted: tuple[HandWork, dict[str, Any]] | None = None
        self._has_files = adopted is not None
        self._was_training = False
        self._note_problem = ""

    @property
    def problem(self) -> str:
        return self._note_problem or self._models.problem

    def keep(self, at_once: bool = False) -> None:
        """Bring the files up to date. A run under way is written only now and then, unless `at_once`."""
        project, model = self._project, self._project.model
        is_training = model is not None and model.progress.status == "running"
        if is_training and not self._was_training:
            self._models.postpone()
        self._was_training = is_training
        if not (project.has_unsaved_work or is_training):
            self.discard()
            return

        with suppress(OSError):  # the writes then say what is wrong
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        version, self._has_files = project.version, True
        is_in_file = project.saved is not None and project.saved.bulk == version.bulk
        if is_in_file and self._bulk:
            self._bulk = None
            self._models.remove()
        elif not is_in_file and version.bulk != self._bulk:
            is_urgent = at_once or not is_training or self._lacks_models_for(version)
            if self._offer_models(is_urgent, is_training):
                self._bulk = version.bulk

        noted = version.hand_work, _note_of(project)
        if noted != self._noted:
            self._noted = noted
            self._notes.submit(self._write_note, *noted)

    def discard(self) -> None:
        if self._has_files:
            self._has_files, self._bulk, self._noted = False, None, None
            self._models.remove()
            self._notes.submit(_unlink, self.path.with_suffix(".json"))

    def close(self, wait: bool = True) -> None:
        self._notes.shutdown(wait)
        self._models.close(wait)

    def _lacks_models_for(self, version: Version) -> bool:
        """Say whether some hand work could not be recovered, for want of a model or of a run that it names."""
        saved = self._project.saved
        on_disk = self._bulk or (saved.bulk if saved else None)
        if on_disk is None:
            return not version.hand_work.is_empty
        return not version.bulk.checkpoints <= {*on_disk.checkpoints, on_disk.model}

    def _offer_models(self, at_once: bool, is_training: bool) -> bool:
        project, content = self._project, self._project.content()
        is_saved_model = project.saved is not None and project.saved.bulk.model is project.model
        if is_training or (content.checkpoint.embedding.nbytes > _MOST_WITH_TIMELINE and not is_saved_model):
            content = replace(content, earlier=())
        text = None if project.text_has_home else project.text
        if text:  # this file is for nobody else's eyes, so it holds every column
            content = replace(content, saved_text=choose_text(text, text.labels, with_filtered=True))
        return self._models.offer(content, at_once, text)

    def _write_note(self, work: HandWork, facts: dict[str, Any]) -> None:
        note = facts | {
            "lists": [asdict(each) for each in work.word_lists],
            "checks": [asdict(each) for each in work.checks],
            "scales": [asdict(each) for each in work.scales],
            "withheld": sorted(work.withheld),
            "runs": dict(work.kept_runs),
            "themes": work.themes and themes_record(work.themes, with_key=True),
        }
        try:
            with atomic_write(self.path.with_suffix(".json")) as file:
                file.write(json.dumps(note, ensure_ascii=False).encode(errors="surrogatepass"))
            self._note_problem = ""
        except StorageError as error:
            self._note_problem = str(error)


def _note_of(project: Project) -> dict[str, Any]:
    file, vectors = project.file, project.vector_file
    return {
        "owner": _identity(os.getpid()),
        "name": project.name,
        "text": list(map(str, dict.fromkeys(project.text_paths))),
        "file": file and {"path": str(file.path), "stamp": file.stamp, "text": file.text and asdict(file.text)},
        "vectors": vectors
        and vectors._asdict() | {"path": str(vectors.path), "metadata": vectors.metadata and str(vectors.metadata)},
    }


def abandoned() -> Iterator[Abandoned]:
    remove_abandoned_drafts(own_folder("recovery"))
    for path in sorted(own_folder("recovery").glob("*.json")):
        with suppress(OSError, ValueError, LookupError, TypeError):
            note = json.loads(path.read_bytes())
            work = Abandoned(path.with_suffix(".w2vs"), str(note["name"]), note)
            if _identity(note["owner"][0]) == note["owner"]:
                continue
            if work.path.exists() or (work.project_path and "lists" in note):
                yield work
            else:
                remove(work)


def recover(work: Abandoned, tasks: Tasks = HERE, report: Report = ignore_progress) -> Project:
    """Open abandoned work as the project that it was, with the same file and the same things unsaved."""
    note = work.note
    if work.path.exists():
        project = open_project(work.path, None, True, tasks, report)
        project.file = project.saved = None
        if file := note.get("file"):
            stamp = Stamp(*file["stamp"]) if file["stamp"] else None
            project.file = ProjectFile(Path(file["path"]), stamp, read_choice(file["text"]))
            if project.file.text and not project.file_with_text:
                project.file_with_text = project.file
    else:
        assert work.project_path
        limit, metadata, names = map((note["vectors"] or {}).get, ("limit", "metadata", "names"))
        project = open_project(work.project_path, limit, True, tasks, report, metadata, names)

    if (record := project.text_record) and not record.origin.paths:
        project.text_record = replace(record, origin=replace(record.origin, paths=tuple(map(Path, note["text"]))))
    if "lists" in note:  # the notes of version 0.1 hold no hand work
        project.lists.replace_all([WordList(**each) for each in note["lists"]])
        if note.get("themes"):
            project.lists.edit_themes(read_themes(note["themes"]))
        project.lists.set_scales(Scale(**each) for each in note.get("scales", ()))
        project.set_withheld(note.get("withheld", ()))
        project.set_checks(Check(**each) for each in note["checks"])
        for run in list(project.runs.all):
            if run.id in note["runs"]:
                project.runs.keep(run, note["runs"][run.id])
    return project


def remove(work: Abandoned) -> None:
    _unlink(work.path)
    _unlink(work.path.with_suffix(".json"))


def _unlink(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _identity(pid: int) -> list[float] | None:
    """Identify a running process. Its number alone may be another program's by now."""
    try:
        process = psutil.Process(pid)
        return None if process.status() == psutil.STATUS_ZOMBIE else [pid, process.create_time()]
    except psutil.Error:
        return None
