"""A map of a model, with no display."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, Unpack

import numpy as np

from w2v_studio.analysis.listing import Listing
from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.api.frames import Tabular
from w2v_studio.api.pictures import PictureOptions, save_picture
from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.embedding.neighbours import nearest
from w2v_studio.embedding.query import resolve_in
from w2v_studio.embedding.space import Space
from w2v_studio.figures.colours import LIGHT
from w2v_studio.figures.map_picture import map_picture, map_svg
from w2v_studio.figures.picture import SIDES, Picture
from w2v_studio.figures.scene import MARKED_NEIGHBOURS, marked_rows, marks_of, scene_of
from w2v_studio.figures.svg import PICTURE_ENDINGS, PNG_SCALE
from w2v_studio.runtime.errors import SettingsError, StorageError, require_choice
from w2v_studio.runtime.files import PathLike
from w2v_studio.storage.map_file import write_map_table
from w2v_studio.workflows.maps import ColourBy, ColourSources
from w2v_studio.workflows.outputs import check_destination
from w2v_studio.workflows.project import Project

MapColour = Literal["cluster", "frequency", "similarity", "lists"]
MAP_SIZE, INLINE_SIZE = (1200, 800), (860, 560)  # pixels


class WordMap(Tabular):
    def __init__(self, space: Space, layout: Layout, project: Project) -> None:
        self._space, self.layout = space, layout
        self._word_lists, self._inputs = project.lists.all, project.input_paths
        self.words = [space.vocabulary.words[row] for row in layout.rows.tolist()]
        self.points = layout.points * np.float32(layout.scale)
        self.preserved = layout.preserved

    def __repr__(self) -> str:
        return f"<WordMap: {self.describe()}>"

    def describe(self) -> str:
        return self.layout.describe()

    def listing(self) -> Listing:
        return Listing(
            ["word", "x", "y"], [[word, *point] for word, point in zip(self.words, self.points.tolist(), strict=True)]
        )

    def _repr_html_(self) -> None:
        """Leave it to the picture."""

    def _repr_svg_(self) -> str:
        return map_svg(
            scene_of(self.layout, ColourSources(self._space).colouring(ColourBy(), self.layout.rows, LIGHT)),
            INLINE_SIZE,
        )

    def save(
        self,
        path: PathLike,
        *,
        colour: MapColour = "cluster",
        query: str | None = None,
        progress: bool = True,
        **options: Unpack[PictureOptions],
    ) -> None:
        """Write a .png, .svg or .pdf picture, or a .csv or .xlsx table. A query is marked, with its neighbours.

        A picture takes `size`, `title`, `x_title`, `y_title`, `caption`, `dpi`, and the words that are its `labels`.
        """
        check_map_options(path, colour, query, options.get("size"))
        check_destination(path, self._inputs)
        resolved = resolve_in(self._space.embedding, query) if query else None
        colours = ColourSources(self._space, self._word_lists, resolved).colouring(
            ColourBy(colour), self.layout.rows, LIGHT
        )
        if Path(path).suffix.lower() in (".csv", ".xlsx"):
            with progress_bar("Writing", progress) as bar:
                write_map_table(path, self.layout, colours, bar)
            return
        scene = scene_of(self.layout, colours)
        if resolved:
            rows = marked_rows(self._space.vocabulary, resolved, nearest(self._space, resolved, MARKED_NEIGHBOURS))
            scene = replace(scene, marks=marks_of(self.layout, resolved, rows, self._space.unit(rows)))
        save_picture(map_picture(scene, MAP_SIZE), path, PNG_SCALE, **options)


class DocumentMap:
    """The map of a text's documents. In a notebook it shows as its picture."""

    def __init__(self, picture: Picture, inputs: Sequence[PathLike]) -> None:
        self._picture, self._inputs = picture, inputs

    def _repr_svg_(self) -> str:
        return self._picture.changed(INLINE_SIZE).svg()

    def save(self, path: PathLike, **options: Unpack[PictureOptions]) -> None:
        """Write it as .png, .svg or .pdf. Its `labels` are the names of the themes."""
        check_destination(path, self._inputs)
        save_picture(self._picture, path, PNG_SCALE, **options)


def check_map_options(path: PathLike, colour: MapColour, query: str | None, size: tuple[int, int] | None) -> None:
    require_choice("colour", colour, MapColour)
    if Path(path).suffix.lower() not in (*PICTURE_ENDINGS, ".csv", ".xlsx"):
        raise StorageError(f"A map's name ends in .png, .svg, .pdf, .csv or .xlsx, not {Path(path).name}.")
    if colour == "similarity" and not query:
        raise SettingsError("Colouring by similarity needs a query.")
    if size and not all(SIDES[0] <= side <= SIDES[1] for side in size):
        raise SettingsError(f"Each side of a map is from {SIDES[0]} to {SIDES[1]:,} pixels.")
