"""The work that holds the GIL, and so runs in other processes beside a window. Each call to one is typed here.

The functions at the end are what those processes run. They import their libraries late, so that only the process that
does the work pays for them.
"""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from w2v_studio.analysis.maps.layout import Points
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.corpus.build.reader import open_corpus, read_files
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import Cutoff
from w2v_studio.corpus.original_rows import RowOrder
from w2v_studio.corpus.request import Request
from w2v_studio.embedding.embedding import Matrix, Rows
from w2v_studio.runtime.files import PathLike
from w2v_studio.runtime.folders import own_folder
from w2v_studio.runtime.process import Task, ThisProcess, WorkerProcess
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.text.rule import TokenRule
from w2v_studio.text.unspaced import needs_segmenter
from w2v_studio.training.settings import Settings

if TYPE_CHECKING:
    from w2v_studio.corpus.sources.preview import Preview
    from w2v_studio.embedding.contextual import Occurrence
    from w2v_studio.storage.result_sheets import ResultSheet
    from w2v_studio.storage.vectors.metadata import Columns

_LAYOUT_GRACE_SECONDS = 2.5  # less than it takes to import umap-learn again


class Tasks:
    def __init__(self, in_background: bool = False) -> None:
        """Run tasks in two processes of their own if `in_background`, and otherwise in the caller's."""
        self.in_background = in_background
        self.helper = WorkerProcess() if in_background else ThisProcess()  # reads, writes and compiles
        self.layouts = WorkerProcess(_LAYOUT_GRACE_SECONDS) if in_background else ThisProcess()  # holds umap-learn

    def read(self, request: Request, cutoff: Cutoff, report: Report = ignore_progress) -> Corpus:
        task = partial(read_files, request.inputs, request.options)
        corpus = open_corpus(request, cutoff, partial(self.helper.call, task, report))
        if self.in_background:
            _ = corpus.rows, corpus.remarks()  # worked out now, since the window shows them at once
        return corpus

    def preview(self, request: Request, report: Report) -> Preview:
        return self.helper.call(partial(_preview, request), report)

    def read_metadata(self, path: Path, count: int, is_part: bool, report: Report) -> Columns:
        from w2v_studio.storage.vectors.metadata import read_metadata

        return self.helper.call(partial(read_metadata, path, count, is_part), report)

    def cut(self, rule: TokenRule, text: str) -> list[str]:
        """Cut a query into tokens. Only a text that needs a segmenter, which is slow to load, goes to the helper."""
        return self.helper.call(partial(_cut, rule, text)) if needs_segmenter(text) else rule.tokens(text)

    def english_vectors(self, words: Sequence[str]) -> tuple[Matrix, Rows]:
        return self.helper.call(partial(_english_vectors, words))

    def fit(self, unit: Matrix, start: Points, projection: Projection, following: bool, report: Report) -> Points:
        from w2v_studio.analysis.maps.mapper import fit_nonlinear

        return self.layouts.call(partial(fit_nonlinear, unit, start, projection, following), report)

    def warm_up_umap(self, report: Report) -> None:
        self.layouts.call(_warm_up_umap, report)

    def compile_trainer(self, settings: Settings, report: Report) -> None:
        """Put a kernel in the disk cache ahead of its use. With no helper, its first use compiles it."""
        if self.in_background:
            self.helper.call(partial(_compile_trainer, settings), report)

    def compile_decimals(self, report: Report) -> None:
        if self.in_background:
            self.helper.call(_compile_decimals, report)

    def compile_views(self, report: Report) -> None:
        if self.in_background:
            self.layouts.call(_compile_views, report)

    def write_rows(self, path: PathLike, order: RowOrder, report: Report) -> int:
        from w2v_studio.storage.tables import write_original_rows

        return self.helper.call(partial(write_original_rows, path, order), report)

    def write_results(
        self, path: PathLike, sheets: Sequence[ResultSheet], rows: RowOrder | None, rows_name: str, report: Report
    ) -> None:
        from w2v_studio.storage.result_sheets import write_results

        self.helper.call(partial(write_results, path, sheets, rows, rows_name), report)

    def write_picture(self, path: PathLike, svg: str, scale: float, report: Report) -> None:
        self.helper.call(partial(_write_picture, path, svg, scale), report)

    def render_picture(self, svg: str, scale: float, report: Report) -> bytes:
        return self.helper.call(partial(_render_picture, svg, scale), report)

    def write_animation(self, path: PathLike, frames: Sequence[str], pauses: bool, report: Report) -> None:
        from w2v_studio.figures.animation import write_animation

        self.helper.call(partial(write_animation, path, frames, pauses), report)

    def typeset(self, formulas: Sequence[str], colour: str) -> list[str]:
        return self.helper.call(partial(_typeset, formulas, colour))

    def occurrence_vectors(self, folder: Path, occurrences: Sequence[Occurrence], report: Report) -> Matrix:
        from w2v_studio.embedding.contextual import occurrence_vectors

        return self.helper.call(partial(occurrence_vectors, folder, occurrences), report)

    def download(self, name: str, report: Report) -> Path:
        from w2v_studio.storage.downloads import download

        return self._apart(partial(download, name), report)

    def fetch_contextual_model(self, report: Report) -> None:
        from w2v_studio.storage.contextual_model import fetch_model

        self._apart(partial(fetch_model, own_folder("contextual")), report)

    def _apart[Result](self, task: Task[Result], report: Report) -> Result:
        """Download in a process of its own, so that reading and compiling need not wait for it."""
        with closing(WorkerProcess() if self.in_background else ThisProcess()) as process:
            return process.call(task, report)

    def close(self) -> None:
        self.helper.close()
        self.layouts.close()


HERE = Tasks()


def _preview(request: Request, _: Report) -> Preview:
    from w2v_studio.corpus.sources.preview import preview

    return preview(request.inputs, request.options)


def _cut(rule: TokenRule, text: str, _: Report) -> list[str]:
    return rule.tokens(text)


def _english_vectors(words: Sequence[str], _: Report) -> tuple[Matrix, Rows]:
    from w2v_studio.embedding.general_english import english_vectors

    return english_vectors(words)


def _typeset(formulas: Sequence[str], colour: str, _: Report) -> list[str]:
    from w2v_studio.figures.formulas import typeset

    return typeset(formulas, colour)


def _warm_up_umap(_: Report) -> None:
    from w2v_studio.analysis.maps.umap_layout import warm_up

    warm_up()


def _compile_trainer(settings: Settings, _: Report) -> None:
    from w2v_studio.training.trainer import compile_kernel

    compile_kernel(settings)


def _compile_decimals(_: Report) -> None:
    from w2v_studio.storage.vectors.kernels.decimals import compile_kernels

    compile_kernels()


def _compile_views(_: Report) -> None:
    from w2v_studio.figures.loading import load_kernels

    load_kernels()


def _write_picture(path: PathLike, svg: str, scale: float, _: Report) -> None:
    from w2v_studio.figures.svg import write_picture

    write_picture(path, svg, scale)


def _render_picture(svg: str, scale: float, _: Report) -> bytes:
    from w2v_studio.figures.svg import as_png

    return as_png(svg, scale)
