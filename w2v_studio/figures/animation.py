"""A timeline, or a map that turns, as an animated GIF."""

import io
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.analysis.maps.word_names import informative_test
from w2v_studio.figures.camera import Camera
from w2v_studio.figures.colouring import Colouring
from w2v_studio.figures.colours import Colours
from w2v_studio.figures.map_picture import choose_labels, map_picture, map_svg
from w2v_studio.figures.scene import Mark, Scene, View
from w2v_studio.figures.shapes import estimate_width
from w2v_studio.figures.svg import as_png, check_fonts
from w2v_studio.runtime.errors import SettingsError, StorageError
from w2v_studio.runtime.files import PathLike, atomic_write
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr

ANIMATED_WORDS = 1500  # the commonest
_SIZE, _ZOOM = (853.4, 480), 1.5  # 1280 by 720, in type that a room can read
_FRAME_MS, _LAST_MS = 140, 2500
_TURNING_FRAMES, _TURNING_LABELS = 48, 40


def timeline_frames(
    layouts: Sequence[Layout], captions: Sequence[str], colouring: Colouring, marked: Sequence[str], report: Report
) -> list[str]:
    """Draw each layout as SVG, and a frame halfway to the next. The `marked` words are shown however rare they are."""
    first, size = layouts[0], min(len(layout.points) for layout in layouts)
    words, places = first.source.words, first.index_of(first.source.rows_of(dict.fromkeys(marked)))
    places = places[(places >= 0) & (places < size)]
    points = np.union1d(np.arange(min(ANIMATED_WORDS, size)), places)
    marks = [Mark(words[first.rows[at]], "asked", int(np.searchsorted(points, at))) for at in places]
    colours = replace(colouring, codes=colouring.for_first(size)[points])
    scene = Scene(first.points, lambda at: words[first.rows[points[at]]], colours, marks=marks)
    scene = replace(scene, is_informative=informative_test(first.source))
    scenes = [
        replace(scene, points=layout.points[points], caption=caption)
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


def turning_frames(scene: Scene, camera: Camera | None, colours: Colours, report: Report) -> list[str]:
    """Draw a map in 3D all the way round, from a camera's angles. Its labels stay with the same points."""
    if not scene.is_deep:
        raise SettingsError(tr("Only a map in 3D can turn. Give it 3 dimensions."))
    if scene.word and scene.chosen_labels is None:
        view = View(scene, scene.fitting_camera(_SIZE, camera, is_close=True), _SIZE)
        words = [label.word for label in choose_labels(view, estimate_width)[: len(scene.marks) + _TURNING_LABELS]]
        scene = scene if scene.text else replace(scene, is_informative=set(words).__contains__)
    frames: list[str] = []
    for _ in range(_TURNING_FRAMES):
        report(len(frames), _TURNING_FRAMES)
        turned = (camera or Camera(0, 0, 1)).turned(2 * math.pi * len(frames) / _TURNING_FRAMES, 0)
        frames.append(map_picture(scene, _SIZE, turned_as=turned, colours=colours).svg())
    return frames


def write_animation(path: PathLike, frames: Sequence[str], pauses: bool, report: Report = ignore_progress) -> None:
    """Write frames as a GIF that repeats, and that may pause on its last."""
    from PIL import Image

    if Path(path).suffix.lower() != ".gif":
        raise StorageError(tr("An animation's name ends in .gif, not {name}.", name=Path(path).name))
    check_fonts(frames[-1])
    images: list[Image.Image] = []
    for frame in frames:
        report(len(images), len(frames))
        picture = Image.open(io.BytesIO(as_png(frame, _ZOOM)))
        images.append(picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE))
    durations = [_FRAME_MS] * (len(images) - 1) + [_LAST_MS if pauses else _FRAME_MS]
    with atomic_write(path) as file:
        images[0].save(file, "gif", save_all=True, append_images=images[1:], duration=durations, loop=0)
