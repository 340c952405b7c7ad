"""Writing what is handed over, never in place of what it was made from or among the files of the text."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.matches import Matches
from w2v_studio.corpus.original_rows import RowOrder
from w2v_studio.corpus.sources.discovery import clutter
from w2v_studio.embedding.space import Space
from w2v_studio.runtime.errors import ConflictError, StorageError
from w2v_studio.runtime.files import PathLike, check_output, is_same_file
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.vectors.formats import ExportFormat
from w2v_studio.storage.vectors.writing import export_paths, export_space
from w2v_studio.workflows.tasks import HERE, Tasks


def check_destination(path: PathLike, inputs: Iterable[PathLike]) -> None:
    """Refuse, before any long work, an output that would replace an input or be read as text the next time."""
    inputs, target = list(inputs), Path(path).resolve()
    for depth, folder in enumerate(target.parents, 1):
        is_text_folder = any(is_same_file(folder, source) for source in inputs)
        if is_text_folder and not any(map(clutter, target.parts[-depth:])):
            raise StorageError(
                tr(
                    "{path} is inside {folder}, which is also an input: it would replace some of your text, or be read "
                    "as text the next time. Save it outside that folder.",
                    path=path,
                    folder=folder.name,
                )
            )
    check_output(path, inputs)


def export_rows(
    matches: Matches,
    path: PathLike,
    inputs: Iterable[PathLike] = (),
    tasks: Tasks = HERE,
    report: Report = ignore_progress,
) -> int:
    """Write the matching rows with all their columns, as CSV or as an Excel workbook, and return their number."""
    rows = ((record, [" ".join(words)]) for record, words in matches.words_by_row())
    return export_with_columns(matches.corpus, [tr("matched words")], rows, path, inputs, tasks, report)


def export_with_columns(
    corpus: Corpus,
    titles: Sequence[str],
    rows: Iterable[tuple[int, list[str]]],
    path: PathLike,
    inputs: Iterable[PathLike],
    tasks: Tasks,
    report: Report,
) -> int:
    """Write the rows of some records, each with further cells under these titles, and return their number."""
    check_destination(path, [*corpus.paths, *inputs])
    return tasks.write_rows(path, RowOrder.of(corpus, titles, rows), report)


def companions(path: PathLike, format: ExportFormat | None) -> list[Path]:
    """Return the existing files, other than the named one, that an export of vectors would replace."""
    return [each for each in export_paths(path, format)[1:] if each.exists()]


def export_vectors(
    space: Space,
    path: PathLike,
    format: ExportFormat | None,
    inputs: Sequence[PathLike],
    replace: bool = False,
    tasks: Tasks = HERE,
    report: Report = ignore_progress,
) -> list[str]:
    """Write a space for another tool, and return notes on any words that its format could not hold."""
    for each in export_paths(path, format):
        check_destination(each, inputs)
    for each in companions(path, format):
        if not (replace or (Path(path).exists() and _is_own_metadata(each))):
            raise ConflictError(
                tr(
                    "The export would replace {name}, which no earlier export of this name wrote. Choose another name "
                    "or, to give that up, add --replace (in Python, replace=True).",
                    name=each.name,
                )
            )
    tasks.compile_decimals(report)
    return export_space(space, path, format, report)


def _is_own_metadata(path: Path) -> bool:
    """Say whether a Projector's metadata has only the columns that an export writes, and none of the user's."""
    with path.open("rb") as file:
        first_line = file.readline(1000).rstrip()
    return first_line == b"word\tcount" or b"\t" not in first_line
