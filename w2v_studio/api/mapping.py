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
from w2v_studio.figures.animation import turning_frames, write_animation
from w2v_studio.figures.colours import LIGHT
from w2v_studio.figures.map_picture import map_picture, map_svg
from w2v_studio.figures.picture import SIDES
from w2v_studio.figures.scene import MARKED_NEIGHBOURS, Scene, analogy_arrows, marked_rows, marks_of, scene_of
from w2v_studio.figures.svg import PICTURE_ENDINGS, PNG_SCALE
from w2v_studio.runtime.errors import SettingsError, StorageError, require_choice
from w2v_studio.runtime.files import PathLike
from w2v_studio.runtime.progress import report_step
from w2v_studio.storage.map_file import write_map_table
from w2v_studio.workflows.maps import ColourBy, ColourSources
from w2v_studio.workflows.outputs import check_destination
from w2v_studio.workflows.project import Project

MapColour = Literal["cluster", "frequency", "similarity", "lists"]
TABLE_ENDINGS = (".csv", ".xlsx")
MAP_SIZE, INLINE_SIZE = (1200, 800), (860, 560)  # pixels


class WordMap(Tabular):
    def __init__(self, space: Space, layout: Layout, project: Project) -> None:
        self._space, self.layout = space, layout
        self._word_lists, self._inputs = project.lists.all, project.input_paths
        self._name = project.model.origin.name if project.model else ""
        self.words = [space.vocabulary.words[row] for row in layout.rows.tolist()]
        self.points = layout.points * np.float32(layout.scale)
        self.preserved = layout.preserved

    def __repr__(self) -> str:
        return f"<WordMap: {self.describe()}>"

    def describe(self) -> str:
        return self.layout.describe()

    def listing(self) -> Listing:
        rows = [[word, *point] for word, point in zip(self.words, self.points.tolist(), strict=True)]
        return Listing(["word", *"xyz"[: self.layout.dimensions]], rows)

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
        """Write a .png, .svg or .pdf picture, a .csv or .xlsx table or, in 3D, a .gif that turns.

        A query is marked, with its neighbours.
        A picture takes `size`, `title`, `x_title`, `y_title`, `caption`, `dpi`, and the words that are its `labels`.
        """
        check_colour(colour, query)
        check_map_file(path, options.get("size"), self.layout.dimensions)
        check_destination(path, self._inputs)
        resolved = resolve_in(self._space.embedding, query) if query else None
        colours = ColourSources(self._space, self._word_lists, resolved).colouring(
            ColourBy(colour), self.layout.rows, LIGHT
        )
        if Path(path).suffix.lower() in TABLE_ENDINGS:
            with progress_bar("Writing", progress) as bar:
                write_map_table(path, self.layout, colours, bar)
            return
        scene = scene_of(self.layout, colours, self._name)
        if resolved:
            rows = marked_rows(self._space.vocabulary, resolved, nearest(self._space, resolved, MARKED_NEIGHBOURS))
            marks = marks_of(self.layout, resolved, rows, self._space.unit(rows))
            scene = replace(scene, marks=marks, arrows=analogy_arrows(self._space.vocabulary, resolved, marks))
        save_scene(scene, path, progress, **options)


class DocumentMap:
    """The map of a text's documents. In a notebook it shows as its picture."""

    def __init__(self, scene: Scene, inputs: Sequence[PathLike]) -> None:
        self._scene, self._inputs = scene, inputs

    def _repr_svg_(self) -> str:
        return map_svg(self._scene, INLINE_SIZE)

    def save(self, path: PathLike, **options: Unpack[PictureOptions]) -> None:
        """Write it as .png, .svg or .pdf or, in 3D, as a .gif that turns. Its `labels` are the names of the themes."""
        check_destination(path, self._inputs)
        save_scene(self._scene, path, True, **options)


def save_scene(scene: Scene, path: PathLike, progress: bool, **options: Unpack[PictureOptions]) -> None:
    if Path(path).suffix.lower() != ".gif":
        save_picture(map_picture(scene, MAP_SIZE), path, PNG_SCALE, **options)
        return
    if stated := options.keys() - {"title", "caption"}:
        raise SettingsError(f"A GIF takes a title and a caption, and no {min(stated)}.")
    title, caption = options.get("title"), options.get("caption")
    scene = replace(scene, title=scene.title if title is None else title)
    scene = replace(scene, caption=scene.caption if caption is None else caption)
    with progress_bar("Turning", progress) as bar:
        frames = turning_frames(scene, None, LIGHT, report_step(bar, 0, 2))
        write_animation(path, frames, False, report_step(bar, 1, 2))


def check_colour(colour: str, query: str | None) -> None:
    require_choice("colour", colour, MapColour)
    if colour == "similarity" and not query:
        raise SettingsError("Colouring by similarity needs a query.")


def check_map_file(path: PathLike, size: tuple[int, int] | None, dimensions: int) -> None:
    if (ending := Path(path).suffix.lower()) not in (*PICTURE_ENDINGS, *TABLE_ENDINGS, ".gif"):
        raise StorageError(f"A map's name ends in .png, .svg, .pdf, .gif, .csv or .xlsx, not {Path(path).name}.")
    if ending == ".gif" and dimensions != 3:
        raise SettingsError("A GIF is of a map that turns. Give the map 3 dimensions.")
    if size and not all(SIDES[0] <= side <= SIDES[1] for side in size):
        raise SettingsError(f"Each side of a map is from {SIDES[0]} to {SIDES[1]:,} pixels.")
