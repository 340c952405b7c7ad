"""Adding rows to a project's text, and saying what that changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np
from xxhash import xxh3_64_intdigest

from w2v_studio.analysis.themes.theme_set import ThemeSet
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import PLACE_LABELS
from w2v_studio.corpus.matches import Matches
from w2v_studio.corpus.sources.discovery import Input
from w2v_studio.corpus.text_hashes import hash_texts
from w2v_studio.runtime.errors import ChangedTextError, CorpusError
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr, trn
from w2v_studio.workflows.documents import Documents, size_problem
from w2v_studio.workflows.finding import find_text, read_as_before
from w2v_studio.workflows.project import Project
from w2v_studio.workflows.tasks import HERE, Tasks
from w2v_studio.workflows.themes import themes_of

_SHOWN = 8  # new words, and lists


@dataclass(frozen=True)
class TextChange:
    """How a project's text differs from what it was."""

    corpus: Corpus = field(repr=False)  # as it is now
    rows_before: int  # 0 if that is not known
    rows: int
    new_words: list[str]  # that pass the cutoff and have no vector, commonest first
    lists: dict[str, tuple[int | None, int]]  # each list's rows before, if that is known, and now
    notes: list[str]
    themes: tuple[ThemeSet, ThemeSet] | None = field(default=None, repr=False)  # as they were, and with the new rows

    def carry_themes(self, project: Project) -> None:
        """Give the project its themes with the new rows. If they were edited meanwhile, their next use does that."""
        if self.themes and project.lists.themes == self.themes[0]:
            project.lists.settle_themes(self.themes[1])

    def describe(self) -> str:
        if self.rows_before:
            parts = [
                trn(
                    "The text now has {count:,} row, where it had {before:,}.",
                    "The text now has {count:,} rows, where it had {before:,}.",
                    self.rows,
                    before=self.rows_before,
                )
            ]
        else:
            parts = [trn("The text now has {count:,} row.", "The text now has {count:,} rows.", self.rows)]
        parts += self.notes
        counts = [
            f"{name} {now:,}" if before is None else f"{name} {before:,} → {now:,}"
            for name, (before, now) in self.lists.items()
        ]
        if counts:
            parts.append(tr("Rows in your lists: {items}.", items="; ".join(counts[:_SHOWN])))
        if self.new_words:
            parts.append(
                trn(
                    "{count:,} word has no vector until you train again: {items}.",
                    "{count:,} words have no vector until you train again, such as {items}.",
                    len(self.new_words),
                    items=", ".join(self.new_words[:_SHOWN]),
                )
            )
        return " ".join(parts)


def add_rows(
    project: Project, inputs: Sequence[Input], tasks: Tasks = HERE, report: Report = ignore_progress
) -> TextChange:
    """Read more files as the project's text was read. The caller gives the project the result's `corpus`.

    A fuller export, which holds every row that the project has, takes the place of the old files.
    """
    try:
        old = find_text(project, tasks, report)
    except ChangedTextError as changed:
        if not set(inputs) >= set(changed.paths):
            raise
        return take_changed_text(project, [each for each in inputs if isinstance(each, Path)], tasks, report)
    if not old.request.inputs:
        raise CorpusError(tr("This text came from a script, so rows are added to it there."))

    new = tasks.read(replace(old.request, inputs=tuple(inputs)), old.cutoff, report)
    labels = [name for name in old.labels if name in new.labels and name not in PLACE_LABELS]
    old_rows, new_rows = _row_hashes(old, labels, report), _row_hashes(new, labels, report)
    is_reread = not set(inputs).isdisjoint(old.request.inputs)
    if new_rows <= old_rows and not (is_reread and new_rows != old_rows):
        raise CorpusError(tr("{name} holds no row that the project lacks.", name=new.name))

    notes = new.remarks() if any(reading.skipped for reading in new.readings) else []
    columns = [{name for reading in each.readings for name in reading.text_columns} for each in (old, new)]
    if columns[0] and not columns[1] <= columns[0]:
        notes.append(
            tr("The new text is from another column: {items}.", items=", ".join(sorted(columns[1] - columns[0])))
        )
    if old_rows <= new_rows:
        if not is_reread:
            notes.append(tr("{name} holds all the earlier rows too, so it takes their place.", name=new.name))
        return _change(project, old, new, notes, tasks, report)

    if not is_reread and (twice := (old_rows & new_rows).total()):
        notes.append(
            trn(
                "{count:,} of the new rows is just like an earlier one, and counts twice.",
                "{count:,} of the new rows are just like earlier ones, and count twice.",
                twice,
            )
        )
    both = replace(old.request, inputs=tuple(dict.fromkeys([*old.request.inputs, *inputs])))
    return _change(project, old, tasks.read(both, old.cutoff, report), notes, tasks, report)


def take_changed_text(
    project: Project, paths: Sequence[Path], tasks: Tasks = HERE, report: Report = ignore_progress
) -> TextChange:
    """Read the project's files as they are now, when what they were is gone."""
    return _change(project, None, read_as_before(project, tuple(paths), tasks, report), [], tasks, report)


def _change(
    project: Project, old: Corpus | None, new: Corpus, notes: list[str], tasks: Tasks, report: Report
) -> TextChange:
    def rows(corpus: Corpus, entries: Sequence[str]) -> int:
        return Matches.of(corpus, entries, (), report).count.rows

    assert project.model
    assert project.text_record
    lists = {each.name: (rows(old, each.words) if old else None, rows(new, each.words)) for each in project.lists.all}
    known = project.model.embedding.vocabulary
    new_words = [word for word in new.words(0, new.kept_words) if word not in known]
    rows_before = old.rows.rows if old else project.text_record.origin.rows
    change = TextChange(new, rows_before, new.rows.rows, new_words, lists, notes)
    if (kept := project.lists.themes) is None or size_problem(new):
        return change
    themed = themes_of(Documents.of(new, project.model.embedding, project.knowledge, tasks), kept, None, report)
    return replace(change, notes=[*notes, themed.note] if themed.note else notes, themes=(kept, themed.theme_set))


def _row_hashes(corpus: Corpus, labels: Sequence[str], report: Report) -> Counter[int]:
    """Count the records by a hash of their text and these labels, which is the same in any corpus."""
    records, counted = corpus.records, corpus.records.counted()
    hashes = hash_texts(records, counted, report)
    for name in labels:
        hashes += corpus.labels[name].mapped(partial(_hash, prefix=name), records.sources)[counted]
    return Counter(hashes.tolist())


def _hash(text: str, prefix: str) -> np.uint64:
    return np.uint64(xxh3_64_intdigest(f"{prefix}\0{text}".encode(errors="replace")))
