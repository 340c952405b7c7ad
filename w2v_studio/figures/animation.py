"""A timeline as an animated GIF."""

import io
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.figures.colouring import Colouring
from w2v_studio.figures.map_picture import map_svg
from w2v_studio.figures.scene import Mark, Scene
from w2v_studio.runtime.errors import StorageError
from w2v_studio.runtime.files import PathLike, atomic_write
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr

ANIMATED_WORDS = 1500  # the commonest
_SIZE, _ZOOM = (853, 480), 1.5  # 1280 by 720, in type that a room can read
_FRAME_MS, _LAST_MS = 140, 2500


def timeline_frames(
    layouts: Sequence[Layout], captions: Sequence[str], colouring: Colouring, marked: Sequence[str], report: Report
) -> list[str]:
    """Draw each layout as SVG, and a frame halfway to the next. The `marked` words are shown however rare they are."""
    first, size = layouts[0], min(len(layout.points) for layout in layouts)
    words, places = first.vocabulary.words, first.index_of(first.vocabulary.rows_of(dict.fromkeys(marked)))
    places = places[(places >= 0) & (places < size)]
    points = np.union1d(np.arange(min(ANIMATED_WORDS, size)), places)
    marks = [Mark(words[first.rows[at]], "asked", int(np.searchsorted(points, at))) for at in places]
    colours = replace(colouring, codes=colouring.for_first(size)[points])
    scenes = [
        Scene(layout.points[points], lambda at: words[first.rows[points[at]]], colours, marks=marks, caption=caption)
        for layout, caption in zip(layouts, captions, strict=True)
    ]
    shown = [scenes[0]]
    for before, after in pairwise(scenes):
        shown += [replace(after, points=(before.points + after.points) / 2), after]
    frames: list[str] = []
    for scene in shown:
        report(len(frames), len(shown))
        frames.append(map_svg(scene, _SIZE))
    return frames


def write_animation(path: PathLike, frames: Sequence[str], report: Report = ignore_progress) -> None:
    import resvg_py
    from PIL import Image

    if Path(path).suffix.lower() != ".gif":
        raise StorageError(tr("An animation's name ends in .gif, not {name}.", name=Path(path).name))
    images: list[Image.Image] = []
    for frame in frames:
        report(len(images), len(frames))
        picture = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg_string=frame, zoom=_ZOOM)))
        images.append(picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE))
    durations = [_FRAME_MS] * (len(images) - 1) + [_LAST_MS]
    with atomic_write(path) as file:
        images[0].save(file, "gif", save_all=True, append_images=images[1:], duration=durations, loop=0)
