"""Copying and saving what is on screen: tables, charts, figures, the map and the report."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.embedding.query_syntax import quote
from w2v_studio.embedding.space import Space
from w2v_studio.figures.animation import timeline_frames
from w2v_studio.figures.colouring import Colouring
from w2v_studio.figures.svg import PNG_SCALE
from w2v_studio.gui.controllers.dialogs import Dialogs
from w2v_studio.gui.controllers.jobs import Job
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.views.map.canvas import MapCanvas
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.figure import Figure
from w2v_studio.gui.widgets.plots import LineChart
from w2v_studio.gui.widgets.table_view import Contents
from w2v_studio.runtime.files import atomic_write
from w2v_studio.runtime.progress import report_step
from w2v_studio.runtime.translation import tr, trn
from w2v_studio.storage.map_file import write_map_table
from w2v_studio.storage.tables import as_pasted, write_table
from w2v_studio.workflows.judging import question_sets
from w2v_studio.workflows.maps import mapper_for
from w2v_studio.workflows.reporting import ReportRequest

ExportRows = Callable[..., int]  # a workflow that is given a path, `tasks` and `report`

_PICTURES = {".png": tr("PNG picture"), ".svg": tr("SVG drawing")}
_TABLES = {".csv": tr("CSV table"), ".xlsx": tr("Excel workbook")}
_MOST_COPIED = 50_000  # rows
_TITLE_HEIGHT = 26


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

    def save_figure(self, figure: Figure) -> None:
        if (make_svg := figure.svg_maker()) and (path := self._path(figure.accessibleName(), _PICTURES)):
            self._write_picture(path, make_svg)

    def save_map(self, canvas: MapCanvas, layout: Layout) -> None:
        make_svg, colouring = canvas.svg_maker(), canvas.scene.colouring
        if not make_svg or not (path := self._path(tr("Map"), _PICTURES | _TABLES)):
            return
        if path.suffix.lower() in _TABLES:
            self._studio.files.write(path, lambda job: write_map_table(path, layout, colouring, job.report))
        else:
            self._write_picture(path, make_svg)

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
            studio.tasks.write_animation(path, frames, report_step(job.report, 2, 3))

        studio.files.write(path, write)

    def save_chart(self, chart: LineChart) -> None:
        if not (path := self._path(chart.accessibleName(), _PICTURES)):
            return
        page, buffer = QRect(0, 0, chart.width(), chart.height() + _TITLE_HEIGHT), QBuffer()
        if path.suffix.lower() == ".png":
            image = QImage(page.size() * PNG_SCALE, QImage.Format.Format_RGB32)
            image.setDevicePixelRatio(PNG_SCALE)
            _paint_chart(chart, image, page)
            image.save(buffer, "PNG")  # type: ignore[call-overload]
        else:
            generator = QSvgGenerator()
            generator.setOutputDevice(buffer)
            generator.setSize(page.size())
            generator.setViewBox(page)
            generator.setResolution(chart.logicalDpiX())
            _paint_chart(chart, generator, page)
        content = buffer.data().data()

        def write(_: Job) -> None:
            with atomic_write(path) as file:
                file.write(content)

        self._studio.files.write(path, write)

    def save_report(self) -> None:
        """Save a report on the latest checkpoint, with the query and the pinned words."""
        studio, state = self._studio, self._studio.state
        if state.checkpoint is None or not (
            path := self._path(tr("{trained_on} report", trained_on=state.trained_on), {".html": tr("Web page")})
        ):
            return
        checkpoint, chosen, selection = state.checkpoint, state.quality.chosen_sets(), state.selection
        space = Space(checkpoint.embedding, state.vectors, state.postprocess)
        queries = [selection.answer.query.text] if selection and not selection.answer.fills_gap else []
        queries += [quote(word) for word in state.pins if word in space.vocabulary]
        drawn = studio.files.shown_map()[1] or Projection("pca")
        request = ReportRequest(
            checkpoint, space, state.lists.all, queries, drawn, state.own_text, state.quality.resamples
        )

        def write(job: Job) -> None:
            studio.load_kernels(job)
            request.write(path, [*question_sets(space.vocabulary, ()), *chosen], studio.tasks, job.report)

        studio.files.write(path, write)

    def _write_picture(self, path: Path, make_svg: Callable[[], str]) -> None:
        self._studio.files.write(path, lambda job: self._studio.tasks.write_picture(path, make_svg(), job.report))

    def _path(self, name: str, kinds: dict[str, str]) -> Path | None:
        return self._dialogs.save_path(tr("Save"), re.sub(r"\W+", "-", name[:60].lower()).strip("-"), kinds)


def _paint_chart(chart: LineChart, device: QPaintDevice, page: QRect) -> None:
    with QPainter(device) as painter:
        painter.fillRect(page, QColor(theme.colours.surface))
        painter.setPen(QColor(theme.colours.text))
        painter.drawText(
            QRect(8, 0, page.width(), _TITLE_HEIGHT), Qt.AlignmentFlag.AlignVCenter, chart.accessibleName()
        )
        chart.scene().render(painter, QRectF(page.adjusted(0, _TITLE_HEIGHT, 0, 0)), QRectF(chart.viewport().rect()))
