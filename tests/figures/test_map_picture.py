from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation

from w2v_studio.figures import shapes
from w2v_studio.figures.camera import Camera
from w2v_studio.figures.cloud import MOST_DOTS
from w2v_studio.figures.colouring import by_groups, by_values, plain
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


def labelled(words, points, colouring=None):
    scene = Scene(points, words.__getitem__, colouring or plain(LIGHT), is_informative=lambda word: word[0] == "w")
    return {label.word for label in choose_labels(View(scene, scene.fitting_camera(SIZE), SIZE), estimate_width)}


def test_labels_go_to_informative_words_to_all_of_a_few_and_to_those_of_a_list():
    words = [f"w{at}" if at % 3 else str(at) for at in range(2000)]
    assert {word[0] for word in labelled(words, POINTS[:2000])} == {"w"}
    huddled = np.float32([[0, 0], [0.001, 0], [0, 0.001], [0.001, 0.001], [1, 1], [1, 0], [0, 1]])
    assert labelled(words, huddled) == set(words[:7])
    codes = (np.arange(2000) >= 1990).astype(np.uint8)
    listed = replace(by_groups(codes, ["mine"], "", LIGHT), leads_labels=True)
    assert labelled(words, POINTS[:2000], listed) >= set(words[1990:])


def test_the_camera_turns_points_as_scipy_does_and_the_nearer_look_larger():
    points, camera = np.random.default_rng(0).normal(size=(500, 3)).astype(np.float32), Camera(0, 0, 60, 0.7, -0.4)
    flat, nearness = camera.projected(points)
    turned = Rotation.from_euler("yx", (0.7, -0.4)).apply(points)
    np.testing.assert_allclose(nearness, turned[:, 2], atol=1e-5)
    np.testing.assert_allclose(flat, turned[:, :2] * 9 / (9 - turned[:, 2:]), atol=1e-4)
    view = View(Scene(points, None, plain(LIGHT)), camera, SIZE)
    far, *_, near = layers = of_kind(shapes.Dots, draw_map(view, [], estimate_width, LIGHT))
    assert sum(len(layer.pixels) for layer in layers) == len(view.shown)
    assert far.opacity < near.opacity
    assert far.sizes.mean() > near.sizes.mean()  # a later size is a smaller one
    assert view.point_near(*camera.pixels(points[7], SIZE))[0] == 7


def test_a_close_fit_fills_the_pane_and_a_whole_one_shows_every_stray():
    points = np.vstack([POINTS[:5000], np.float32([[40, 40]])])
    scene = Scene(points, str, plain(LIGHT))
    close, whole = (View(scene, scene.fitting_camera(SIZE, is_close=each), SIZE) for each in (True, False))
    assert len(whole.shown) == 5001 > len(close.shown) > 4950
    assert np.ptp(close.pixels[:, 1]) > 0.85 * SIZE[1]


def test_any_number_of_values_get_colours_and_the_legend_names_the_commonest():
    values = np.append(np.arange(500), [499] * 9 + [-1])
    colouring = by_values(values, [f"v{at}" for at in range(500)], False, "kind", LIGHT)
    assert (colouring.names[0], colouring.sizes[0], colouring.title) == ("v499", 10, "kind: 14 of 500 values")
    assert (colouring.codes[:-1] > 0).all()
    assert colouring.codes[-1] == 0
    assert np.bincount(colouring.codes)[1:15].tolist() == colouring.sizes  # so a click in the legend picks only those
