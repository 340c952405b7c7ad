"""A chart by label, with its table and its rows."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack

from w2v_studio.analysis.documents.hits import Hit, RankedRows
from w2v_studio.analysis.groups.breakdown import MakeChart
from w2v_studio.analysis.listing import Listing
from w2v_studio.api.frames import ResultList, Tabular
from w2v_studio.api.pictures import PictureOptions, save_picture
from w2v_studio.figures.by_label.chart import breakdown_picture
from w2v_studio.figures.picture import PRINT_SCALE
from w2v_studio.figures.svg import PICTURE_ENDINGS
from w2v_studio.runtime.errors import QueryError, StorageError
from w2v_studio.runtime.files import PathLike
from w2v_studio.workflows.documents import export_hits
from w2v_studio.workflows.handover.workbook import write_breakdown
from w2v_studio.workflows.outputs import check_destination

TABLE_ENDINGS = (".csv", ".xlsx")


class ByLabel(Tabular):
    """Numbers by the groups of a label. In a notebook it shows as its chart.

    `values`, `lows`, `highs` and `totals` have a row for each of `series`, and a column for each of `groups`.
    """

    def __init__(self, make: MakeChart, inputs: Sequence[PathLike]) -> None:
        self.make, self._inputs = make, inputs
        self.breakdown = breakdown = make()
        self.title, self.groups, self.series = breakdown.title, breakdown.groups.names, breakdown.series.names
        self.values, self.lows, self.highs, self.totals = breakdown.estimates

    def __repr__(self) -> str:
        cells = [(series, group) for group in range(len(self.groups)) for series in range(len(self.series))]
        return "\n".join([self.title, *(self.breakdown.describe(*cell) for cell in cells if self.totals[cell])])

    def _repr_html_(self) -> None:
        """Leave it to the picture."""

    def _repr_svg_(self) -> str:
        return breakdown_picture(self.breakdown).svg()

    def listing(self) -> Listing:
        return self.breakdown.listing()

    def rows(self, group: Any, series: Any = None, n: int = 20, *, output: PathLike | None = None) -> ResultList[Hit]:
        """Return the first `n` rows behind one bar or point. `output` is a .csv or .xlsx file for all of them."""
        if series is None and len(self.series) > 1:
            raise QueryError(f"Name the series too: {'; '.join(self.series[:20])}.")
        place = 0 if series is None else place_among(series, self.series)
        return first_rows(self.breakdown.rows_at(place, place_among(group, self.groups)), n, output, self._inputs)

    def save(self, path: PathLike, **options: Unpack[PictureOptions]) -> None:
        """Write its chart as .png, .svg or .pdf, or its table as .csv or, with a chart of Excel's own, as .xlsx.

        A picture takes `size`, `title`, `x_title`, `y_title`, `caption`, `dpi`, and the groups and series to show
        as `labels`.
        """
        check_chart_path(path, self._inputs)
        if Path(path).suffix.lower() in TABLE_ENDINGS:
            write_breakdown(self.breakdown, path)
        else:
            save_picture(breakdown_picture(self.breakdown), path, PRINT_SCALE, **options)


def check_chart_path(path: PathLike, inputs: Sequence[PathLike]) -> None:
    if Path(path).suffix.lower() not in (*PICTURE_ENDINGS, *TABLE_ENDINGS):
        raise StorageError(f"A chart's name ends in .png, .svg, .pdf, .csv or .xlsx, not {Path(path).name}.")
    check_destination(path, inputs)


def first_rows(rows: RankedRows, n: int, output: PathLike | None, inputs: Sequence[PathLike]) -> ResultList[Hit]:
    """Return the first `n` of some rows, and write all of them if there is an `output`."""
    if output:
        export_hits(rows, output, inputs)
    return ResultList(rows.lines(0, n))


def place_among(typed: Any, names: Sequence[str]) -> int:
    """Find a name in any letter case, or the only one that starts so."""
    wanted, folded = str(typed).strip().casefold(), [name.casefold() for name in names]
    starting = [at for at, name in enumerate(folded) if name.startswith(wanted)]
    if wanted in folded:
        return folded.index(wanted)
    if len(starting) == 1 and not wanted[-1:].isdigit():  # 1 does not stand for 10
        return starting[0]
    raise QueryError(f"There is no “{typed}” here. Choose one of: {'; '.join(names[:40])}.")
