"""Saving a project, without losing what is in the file that it replaces."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.origin import Origin
from w2v_studio.embedding.knowledge import Knowledge
from w2v_studio.runtime.errors import ConflictError, SettingsError, StorageError
from w2v_studio.runtime.files import check_output, stamp_of
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.content import ProjectContent, TextChoice
from w2v_studio.storage.names import check_model_name
from w2v_studio.storage.places import Place, note_place, recall_place
from w2v_studio.storage.project_file import Outline, read_outline, starts_as_a_project, write_project
from w2v_studio.workflows.finding import find_text
from w2v_studio.workflows.opening import open_project
from w2v_studio.workflows.project import Project, ProjectFile
from w2v_studio.workflows.sharing import choose_text, describe_choice
from w2v_studio.workflows.tasks import HERE, Tasks


class Save:
    """One save, in three steps. Only `write` is slow, and it alone may run on another thread than the project's."""

    def __init__(self, project: Project, path: Path, choice: TextChoice | None, is_for_others: bool = False) -> None:
        """Take a snapshot to save. `choice` is what goes in of the text, or None for nothing."""
        check_model_name(path)
        self.path, self.choice = path.expanduser().absolute(), choice
        self._project = project
        self._content, self._version, self._text = project.content(), project.version, project.text
        self._inputs = [*project.text_paths, *(project.vector_file.paths if project.vector_file else [])]

        is_filtered = bool(project.text and project.text.request.options.where)
        lacks_text = choice is None or (is_filtered and not choice.with_filtered)
        # A copy does not become the project's own file. One that lacks text which has no other home never can.
        must_be_copy = (lacks_text and not project.text_has_home) or (is_for_others and project.file is not None)
        self.is_copy = must_be_copy and not project.is_own_file(self.path)

    def write(self, tasks: Tasks = HERE, report: Report = ignore_progress) -> None:
        check_output(self.path, self._inputs)
        text = (self._text or find_text(self._project, tasks, report)) if self.choice else None
        if text and self.choice:
            self.choice = _for_text(self.choice, text)
        write_content(self.path, replace(self._content, saved_text=self.choice), text, report)
        self._stamp = stamp_of(self.path)

    def finish(self) -> None:
        """Tell the project. Edits that were made during the write stay unsaved."""
        self._project.own_stamps.add(self._stamp)
        if not self.is_copy:
            self._project.mark_saved(ProjectFile(self.path, self._stamp, self.choice), self._version)


def usual_choice(project: Project) -> TextChoice | None:
    """Return what a plain save takes of the text: as much as last time, and all the rows if it has no other home."""
    before = project.saved_text
    is_deleted = project.text is not None and not all(path.exists() for path in project.text.paths)
    if project.text_has_home and not is_deleted:
        return before
    if project.text is None:
        assert project.file_with_text
        return before or project.file_with_text.text
    return replace(before, with_filtered=True) if before else choose_text(project.text, with_filtered=True)


def write_content(path: Path, content: ProjectContent, text: Corpus | None, report: Report) -> None:
    """Write a project's file, and note for this user what that leaves out: where the text is, and its key."""
    origin = content.text_record.origin if content.text_record else Origin()
    if origin.source_key:
        for each in content.filters():
            each.offer_key(origin.source_key)
    write_project(path, content, text, report)
    note_place(Place(origin.source_key, origin.paths if origin.has_home else ()))
    for each in content.filters():
        if each.labels:
            note_place(Place(each.key))
    if content.themes:
        note_place(Place(content.themes.texts.key))


def save_unasked(
    project: Project,
    path: Path,
    text: Corpus | TextChoice | bool | None,
    columns: Sequence[str] | None = None,
    gives_up_work: bool = False,
    report: Report = ignore_progress,
) -> list[str]:
    """Save for the command line or a script, where nobody can be asked. Return notes on what went into the file."""
    check_model_name(path)
    if columns is not None and not text:
        raise SettingsError(tr("Columns are saved only with the text."))
    held, corpus = project.text, text if isinstance(text, Corpus) else None
    if corpus:
        _require_text_of(project, corpus)
        project.set_text(corpus)
    elif text:
        project.restore_text(corpus := find_text(project, report=report))
    try:
        origin = project.text_record.origin if project.text_record else Origin()
        notes = take_work_from(path, project) if not gives_up_work and check_replacing(path, origin, project) else []
        choice = text if isinstance(text, TextChoice) and columns is None else None
        if corpus and not choice:
            choice = choose_text(corpus, columns)
        save = Save(project, path, choice)
        save.write(report=report)
        save.finish()
    finally:
        if held is None:
            project.text = None  # a model does not keep its corpus alive
    if corpus and save.choice:
        notes.append(describe_choice(corpus, save.choice))
    return notes


def _require_text_of(project: Project, corpus: Corpus) -> None:
    """Refuse a text that is to be saved with a project that is not about it."""
    if not project.is_about(corpus):
        raise SettingsError(
            tr("The model was not trained on {name}, so that text cannot be saved with it.", name=corpus.name)
        )


def check_replacing(path: Path, origin: Origin, project: Project | None = None) -> bool:
    """Refuse to replace a file whose work would be lost. Return whether it has work for a model of this text to take.

    This is for the command line and scripts, where nobody can be asked.
    """
    if not starts_as_a_project(path) or (project and stamp_of(path) in project.own_stamps):
        return False
    advice = tr("Choose another name or, to give that up, add --replace (in Python, replace=True).")
    try:
        there = read_outline(path)
    except StorageError as error:
        raise ConflictError(f"{error} {advice}") from error

    own_lists, own_checks = (project.lists.all, project.checks) if project else ((), ())
    own_scales = project.lists.scales if project else ()
    has_other_themes = there.themes is not None and there.themes != (project.lists.themes if project else None)
    has_edited_themes = has_other_themes and there.themes is not None and there.themes.is_edited
    if project and project.is_own_file(path):
        if (
            there.has_kept_runs
            or has_edited_themes
            or not set(there.scales) <= set(own_scales)
            or not (set(there.word_lists) <= set(own_lists) and set(there.checks) <= set(own_checks))
        ):
            raise ConflictError(tr("Another program has changed {name}. {advice}", name=path.name, advice=advice))
        return False
    has_work = (
        there.has_kept_runs
        or there.has_chosen_knowledge
        or not there.withheld <= (project.withheld if project else frozenset())
        or has_edited_themes
        or not {each.name for each in there.word_lists} <= {each.name for each in own_lists}
        or not {each.name for each in there.scales} <= {each.name for each in own_scales}
        or not set(there.checks) <= set(own_checks)
    )
    is_related = _is_same_text(there.origin, origin)
    if _would_lose_text(there, is_related) or (has_work and not is_related):
        raise ConflictError(
            tr(
                "{name} holds your work on another text, {text}. {advice}",
                name=path.name,
                text=there.origin.name,
                advice=advice,
            )
        )
    if has_edited_themes and project and project.lists.themes and project.lists.themes.is_edited:
        raise ConflictError(tr("{name} holds other themes of yours. {advice}", name=path.name, advice=advice))
    return has_work or (has_other_themes and is_related)


def take_work_from(path: Path, project: Project) -> list[str]:
    """Give a project the hand work and kept runs of an earlier model of its text. Return notes that say so."""
    earlier = open_project(path, timeline=False)
    names = {each.name for each in project.lists.all}
    project.lists.replace_all([*project.lists.all, *(each for each in earlier.lists.all if each.name not in names)])
    if (themes := earlier.lists.themes) and (themes.is_edited or project.lists.themes is None):
        project.lists.edit_themes(themes)
    names = {each.name for each in project.lists.scales}
    project.lists.set_scales(
        [*project.lists.scales, *(each for each in earlier.lists.scales if each.name not in names)]
    )
    project.set_withheld(project.withheld | earlier.withheld)
    project.set_checks([*earlier.checks, *project.checks])
    project.runs.add(*(run for run in earlier.runs.all if run.is_kept))
    if project.knowledge == Knowledge():
        project.set_knowledge(earlier.knowledge)
    for split in earlier.runs.splits:
        project.runs.add(split=split)
    notes = [tr("Kept the themes, word lists, scales, checks and named runs that {name} held.", name=path.name)]
    before, now = earlier.text_record, project.text_record
    if before and now and (before.options, before.cutoff) != (now.options, now.cutoff):
        notes.append(tr("Its text was read with other options. To keep those, give the project in place of its text."))
    return notes


def _for_text(choice: TextChoice, text: Corpus) -> TextChoice:
    """Fit a choice to the text as it is now, which may have lost columns or gained a filter."""
    wanted = text.labels if choice.columns is None else choice.columns
    return choose_text(text, [name for name in wanted if name in text.labels], choice.with_filtered)


def _is_same_text(there: Origin, here: Origin) -> bool:
    """Say whether two texts are one: by their bytes, or as the same files that have changed since."""
    if there.source_id and there.source_id == here.source_id:
        return True
    if not there.files:  # a script's documents, of which only the sizes are known
        return not here.files and (there.documents, there.rows) in ((here.documents, here.rows), (here.documents, 0))
    noted = recall_place(there.source_id).paths
    if noted:
        return set(noted) <= set(here.paths)
    return there.has_home and set(there.files) <= set(here.files)


def _would_lose_text(there: Outline, is_related: bool) -> bool:
    """Say whether a file's text may be the only copy. A script still has the documents that it handed over."""
    return there.has_text and bool(there.origin.files) and not (is_related and there.origin.has_home)
