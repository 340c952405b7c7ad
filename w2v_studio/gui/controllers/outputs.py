"""Copying and saving what is on screen: tables, charts, figures and the map."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.embedding.space import Space
from w2v_studio.figures.animation import timeline_frames, turning_frames
from w2v_studio.figures.colouring import Colouring
from w2v_studio.figures.picture import PRINT_SCALE, Picture
from w2v_studio.gui.controllers.dialogs import Dialogs, file_name_for
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.picture_dialog import PictureDialog
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.views.map.canvas import MapCanvas
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.figure import Figure
from w2v_studio.gui.widgets.plots import LineChart
from w2v_studio.gui.widgets.table_view import Contents
from w2v_studio.runtime.progress import Report, report_step
from w2v_studio.runtime.translation import tr, trn
from w2v_studio.storage.tables import as_pasted, write_table
from w2v_studio.workflows.maps import mapper_for

if TYPE_CHECKING:
    from w2v_studio.analysis.groups.breakdown import Breakdown
    from w2v_studio.gui.controllers.handover import HandOver

ExportRows = Callable[..., int]  # a workflow that is given a path, `tasks` and `report`
WriteTable = Callable[[Path, Report], object]

_PICTURES = {".png": tr("PNG picture"), ".svg": tr("SVG drawing"), ".pdf": tr("PDF drawing")}
_TABLES = {".xlsx": tr("Excel workbook"), ".csv": tr("CSV table")}
_TURNING = {".gif": tr("Turning picture")}
_MOST_COPIED = 50_000  # rows


class Outputs:
    def __init__(self, studio: Studio, dialogs: Dialogs) -> None:
        self._studio, self._dialogs = studio, dialogs

    def copy_table(self, contents: Contents) -> None:
        titles, length, row = contents
        count = min(length, _MOST_COPIED)

        def work(job: Job) -> str:
            return as_pasted(titles, map(row, range(count)), job.report, count)

        def copy(text: str) -> None:
            QApplication.clipboard().setText(text)
            self._studio.state.noticed.emit(
                tr("Copied the first {count:,} rows", count=count)
                if count < length
                else trn("Copied {count:,} row", "Copied {count:,} rows", count)
            )

        self._studio.jobs.submit("copy", Job(work, copy, title=tr("Copying")), replace=True)

    def save_table(self, name: str, contents: Contents) -> None:
        titles, length, row = contents
        if path := self._path(name, _TABLES):
            self._studio.files.write(
                path, lambda job: write_table(path, titles, map(row, range(length)), job.report, length)
            )

    def save_rows(self, name: str, export: ExportRows) -> None:
        if path := self._path(tr("{name} rows", name=name), _TABLES):
            self._studio.files.write(path, lambda job: export(path, tasks=self._studio.tasks, report=job.report))

    def save_breakdown(self, breakdown: Breakdown) -> None:
        from w2v_studio.workflows.handover.workbook import write_breakdown  # slow to import

        if path := self._path(breakdown.title, _TABLES):
            self._studio.files.write(path, lambda job: write_breakdown(breakdown, path, self._studio.tasks, job.report))

    def save_figure(self, figure: Figure | LineChart, is_adjusted: bool = False) -> None:
        """Save a figure as a picture. If it `is_adjusted`, the user first chooses its writing and its size.

        Those choices then hold for every save of the same figure.
        """
        picture, state = figure.picture(), self._studio.state
        if picture is None:
            return
        name = picture.lettering.title or figure.accessibleName()
        if is_adjusted:
            dialog = PictureDialog(self._dialogs.window, self._studio, picture, state.adjustment_of(name))
            is_accepted = dialog.exec()
            dialog.deleteLater()
            if not is_accepted:
                return
            state.set_adjustment(name, dialog.picture().adjustment_from(picture))
        picture = picture.adjusted(state.adjustment_of(name))
        if path := self._path(picture.lettering.title or name, _PICTURES):
            self._write_picture(path, picture)

    def save_map(self, canvas: MapCanvas, write_table: WriteTable | None = None) -> None:
        """Save a map as a picture, as a table if that can be written or, in 3D, as a GIF that turns."""
        picture, scene, camera, studio = canvas.picture(), canvas.scene, canvas.glide.camera, self._studio
        kinds = _PICTURES | (_TURNING if scene.is_deep else {}) | (_TABLES if write_table else {})
        if not picture or not (path := self._path(tr("Map"), kinds)):
            return
        colours = theme.colours

        def write_turning(job: Job) -> None:
            frames = turning_frames(scene, camera, colours, report_step(job.report, 0, 2))
            studio.tasks.write_animation(path, frames, False, report_step(job.report, 1, 2))

        if write_table and path.suffix.lower() in _TABLES:
            studio.files.write(path, lambda job: write_table(path, job.report))
        elif path.suffix.lower() in _TURNING:
            studio.files.write(path, write_turning)
        else:
            self._write_picture(path, picture.adjusted(studio.state.adjustment_of(picture.lettering.title)))

    def save_written(self, name: str, write_table: WriteTable) -> None:
        if path := self._path(name, _TABLES):
            self._studio.files.write(path, lambda job: write_table(path, job.report))

    def save_timeline(
        self, shown: Layout, known: list[Layout | None], colouring: Colouring, projection: Projection
    ) -> None:
        """Save the timeline as a GIF. `known` holds the layouts of those checkpoints that have one."""
        studio, state = self._studio, self._studio.state
        checkpoints, view = state.timeline.checkpoints, (state.vectors, state.postprocess)
        marked = [*(state.selection.words if state.selection else ()), *state.pins]

        path = self._path(tr("Timeline"), {".gif": tr("Animated picture")})
        if path is None:
            return

        def write(job: Job) -> None:
            layouts, last = list[Layout](), shown
            for checkpoint, layout in list(zip(checkpoints, known, strict=True))[::-1]:
                job.report(len(layouts), 3 * len(checkpoints))
                space = Space.or_default(checkpoint.embedding, *view)
                mapper = mapper_for(space, shown.rows, projection, studio.tasks, lambda *_: job.report(0, 0))
                layouts.insert(0, last := layout or mapper.first(last, following=True))
            captions = [tr("Epoch {epoch:.3g}", epoch=checkpoint.progress.epoch) for checkpoint in checkpoints]
            frames = timeline_frames(layouts, captions, colouring, marked, report_step(job.report, 1, 3))
            studio.tasks.write_animation(path, frames, True, report_step(job.report, 2, 3))

        studio.files.write(path, write)

    @cached_property
    def handover(self) -> HandOver:
        """What saves the workbook, the report and the page. It is slow to import, and so waits for its first use."""
        from w2v_studio.gui.controllers.handover import HandOver

        return HandOver(self._studio, self._dialogs)

    def handover_entries(self) -> list[tuple[str, Callable[[], object]]]:
        return [
            (tr("An Excel workbook of everything…"), lambda: self.handover.save_workbook()),
            (tr("A report…"), lambda: self.handover.save_report()),
            (tr("An interactive page…"), lambda: self.handover.save_page()),
        ]

    def _write_picture(self, path: Path, picture: Picture) -> None:
        tasks = self._studio.tasks
        self._studio.files.write(path, lambda job: tasks.write_picture(path, picture.svg(), PRINT_SCALE, job.report))

    def _path(self, name: str, kinds: dict[str, str]) -> Path | None:
        return self._dialogs.save_path(tr("Save"), file_name_for(name), kinds)
