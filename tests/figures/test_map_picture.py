from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from w2v_studio.figures import shapes
from w2v_studio.figures.camera import Camera
from w2v_studio.figures.cloud import MOST_DOTS
from w2v_studio.figures.colouring import plain
from w2v_studio.figures.colours import LIGHT
from w2v_studio.figures.map_picture import choose_labels, draw_map, map_svg
from w2v_studio.figures.scene import Mark, Scene, View
from w2v_studio.figures.shapes import TEXT_HEIGHT, estimate_width
from w2v_studio.figures.svg import write_picture

SIZE = (600, 400)
POINTS = np.random.default_rng(0).normal(size=(3 * MOST_DOTS, 2)).astype(np.float32)


def drawn(zoom, **extras):
    scene = Scene(POINTS, lambda at: f"词语{at}" if at % 2 else f"w{at}", plain(LIGHT), **extras)
    view = View(scene, Camera(0, 0, zoom), SIZE)
    return view, draw_map(view, choose_labels(view, estimate_width), estimate_width, LIGHT)


def of_kind(kind, found):
    return [shape for shape in found if isinstance(shape, kind)]


def test_labels_never_overlap_the_first_wins_and_zooming_brings_others():
    far, near = (of_kind(shapes.Text, drawn(zoom)[1]) for zoom in (50, 2000))
    assert "w0" in {text.text for text in far}
    assert len({text.text for text in near} - {text.text for text in far}) > 30
    for one, other in (*combinations(far, 2), *combinations(near, 2)):
        left, right = sorted((one, other), key=lambda text: text.pixel[0])
        is_beside = left.pixel[0] + estimate_width(left.text, False) <= right.pixel[0]
        assert is_beside or abs(one.pixel[1] - other.pixel[1]) >= TEXT_HEIGHT


def test_a_dense_view_is_density_and_a_close_one_is_every_dot():
    [image] = of_kind(shapes.Image, drawn(50)[1])
    assert image.rgba[100, 150, 3] > image.rgba[100, 195, 3] > image.rgba[0, 0, 3] == 0
    view, close = drawn(600)
    inside = (np.abs(POINTS) * 600 < (300, 200)).all(axis=1)
    assert not of_kind(shapes.Image, close)
    assert view.shown.tolist() == np.flatnonzero(inside).tolist()
    assert len(of_kind(shapes.Dots, close)[0].pixels) == inside.sum()
    assert view.point_near(300, 200)[0] == np.linalg.norm(POINTS, axis=1).argmin()


def test_true_neighbours_are_joined_however_far():
    far = int(POINTS[:, 0].argmax())
    view, found = drawn(600, marks=[Mark("a", "asked", 0), Mark("b", "found", far)])
    [line] = [line for line in of_kind(shapes.Line, found) if not line.dashed]
    np.testing.assert_allclose(line.pixels, view.camera.pixels(POINTS[[0, far]], SIZE))


@pytest.mark.parametrize("count", [3, len(POINTS)])
def test_words_stay_text_in_a_picture(count, tmp_path):
    word = '<a href="x">&\x01'
    svg = map_svg(Scene(POINTS[:count], lambda _: word, plain(LIGHT), caption="]]> <b>"), SIZE)
    texts = {element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")}
    assert texts == {word.replace("\x01", "\ufffd"), "]]> <b>"}
    write_picture(tmp_path / "map.png", svg)
    with Image.open(tmp_path / "map.png") as picture:
        assert picture.size == (1200, 800)
        assert np.asarray(picture.convert("L")).min() < 80  # only text is so dark
