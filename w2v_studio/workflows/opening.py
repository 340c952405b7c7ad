"""Opening a project's file, or another tool's vectors."""

from dataclasses import replace
from pathlib import Path

from w2v_studio.quality.runs import Run
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.files import PathLike, remove_abandoned_drafts, stamp_of
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.content import ProjectContent
from w2v_studio.storage.names import is_model_path
from w2v_studio.storage.places import recall_place
from w2v_studio.storage.project_file import read_project, starts_as_a_project
from w2v_studio.storage.vectors.imported import Pairing
from w2v_studio.workflows.project import Project, ProjectFile, VectorFile
from w2v_studio.workflows.tasks import HERE, Tasks


def open_project(
    path: PathLike,
    limit: int | None = None,
    timeline: bool = True,
    tasks: Tasks = HERE,
    report: Report = ignore_progress,
    metadata: PathLike | None = None,
    names: str | None = None,
) -> Project:
    """Open a project without its text, which `find_text` looks for.

    Of a file of vectors, `limit` takes the first rows, `metadata` is the table, and `names` its column of names.
    """
    path = Path(path).expanduser().absolute()
    if is_model_path(path) or starts_as_a_project(path):
        if metadata:
            raise SettingsError(
                tr("{name} is a project, which has its table inside. Give no metadata.", name=path.name)
            )
        stamp = stamp_of(path)
        content = read_project(path, report, timeline)
        remove_abandoned_drafts(path.parent)
        project = Project(_with_what_is_noted(_with_own_run(content, path.name)))
        project.mark_saved(ProjectFile(path, stamp, content.saved_text), project.version)
        return project

    from w2v_studio.storage.vectors.reading import read_vectors  # a project opens without these readers

    if path.suffix.lower() not in (".npy", ".npz", ".parquet"):
        tasks.compile_decimals(report)
    pairing = Pairing(Path(metadata).expanduser().absolute() if metadata else None, names, tasks.read_metadata)
    checkpoint, notes, table = read_vectors(path, limit, report, pairing)
    project = Project(_with_own_run(ProjectContent(checkpoint, notes=tuple(notes)), path.name))
    project.vector_file, project.saved = VectorFile(path, limit, table, names), project.version
    return project


def open_run(path: PathLike, tasks: Tasks = HERE, report: Report = ignore_progress) -> Run:
    """Open a file's model as a run, to compare with those of another project."""
    model = open_project(path, None, False, tasks, report).model
    assert model
    return Run(Path(path).name, model, is_kept=True)


def _with_own_run(content: ProjectContent, name: str) -> ProjectContent:
    """List the model among the runs. Its id is the same at each opening, so that a name for it can be recovered."""
    if any(run.checkpoint is content.checkpoint for run in content.runs):
        return content
    run_id = f"model {content.checkpoint.origin.digest} {content.checkpoint.progress.seconds}"
    return replace(content, runs=(*content.runs, Run(name, content.checkpoint, id=run_id)))


def _with_what_is_noted(content: ProjectContent) -> ProjectContent:
    """Add the keys and the paths that this user's data folder has for the project's text."""
    for each in content.filters():
        if each.where is None and (key := recall_place(each.key_id).key):
            each.offer_key(key)
    if content.themes:
        content.themes.texts.offer_key(recall_place(content.themes.texts.key_id).key)
    if record := content.text_record:
        place = recall_place(record.origin.source_id)
        origin = replace(record.origin, source_key=place.key, paths=place.paths)
        return replace(content, text_record=replace(record, origin=origin))
    return content
