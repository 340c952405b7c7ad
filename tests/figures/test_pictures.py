"""Charts and maps as files, fit for a paper."""

from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import w2v_studio as w2v
from w2v_studio.figures.by_label.chart import LabelChart, breakdown_picture
from w2v_studio.figures.colours import DARK, LIGHT
from w2v_studio.figures.picture import Picture
from w2v_studio.figures.shapes import Box, Text, estimate_width

HOSTILE = "</text><script>&"


def texts_of(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def chart_of(groups, series, count=400, seed=0):
    random = np.random.default_rng(seed)
    texts = [f"the parcel came {random.choice(['late', 'early'])} on day {n}" for n in range(count)]
    frame = pd.DataFrame({"text": texts, "group": random.choice(groups, count), "kind": random.choice(series, count)})
    return w2v.shares_by(w2v.read_corpus(frame, text_column="text", as_is=True), "late", "group", series="kind")


def test_each_format_has_the_chosen_size_and_writing(tmp_path):
    chart = chart_of(["north", "south", HOSTILE], ["old", "new", "odd"])
    chosen = {"title": "Late parcels", "x_title": "Share", "y_title": "Shop", "size": (576, 384)}
    for ending in ("svg", "pdf", "png"):
        chart.save(tmp_path / f"c.{ending}", labels={"old": "Regulars", "new": "new"}, **chosen)
    texts, page = texts_of((tmp_path / "c.svg").read_bytes()), pypdfium2.PdfDocument(tmp_path / "c.pdf")[0]
    for text in ("Late parcels", "Share", "Shop", "Regulars", "new", "north", HOSTILE):
        assert text in texts
        assert text in page.get_textpage().get_text_range()
    assert not {"old", "odd"} & set(texts)
    assert page.get_size() == (6 * 72, 4 * 72)
    with Image.open(tmp_path / "c.png") as image:
        assert (image.size, round(image.info["dpi"][0])) == ((1800, 1200), 300)


def test_bars_are_as_long_as_their_values_and_a_click_finds_them():
    chart = LabelChart.of(chart_of(["a", "b", "c"], ["x", "y"]).breakdown)
    drawing = chart.draw((640, 400), LIGHT, estimate_width)
    bars = [shape.rectangle for shape in drawing.shapes if isinstance(shape, Box) and shape.opacity == 0.8]
    values = chart.shown.estimates.values
    assert len(bars) == values.size
    lengths = [width / values[drawing.cell_at(left + 1, top + height / 2)] for left, top, width, height in bars]
    assert lengths == pytest.approx([lengths[0]] * values.size)
    assert drawing.cell_at(639, 399) is None


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.sampled_from(
        [
            [1, 2, 3, 7],
            ["a"],
            ["2024-01-05", "2024-03-09", "2025-01-01", ""],
            list("abcdefg"),
            ["很长的名字" * 8, "x"],
            [f"n{n}" for n in range(70)],
        ]
    ),
    st.integers(1, 12),
    st.integers(3, 300),
    st.tuples(st.integers(200, 1500), st.integers(200, 1500)),
)
def test_any_table_can_be_drawn_at_any_size(groups, series, count, size):
    picture = breakdown_picture(chart_of(groups, [f"s{n}" for n in range(series)], count).breakdown)
    for svg in (picture.svg(), picture.changed(size).svg()):
        assert texts_of(svg)
        assert "nan" not in svg.replace("dominant", "")
        assert '="-' not in " ".join(part for part in svg.split() if part.startswith(("width", "height")))


def test_small_groups_and_groups_left_out_are_said():
    few, many = chart_of(["a"] * 30 + ["b"], ["x"]), chart_of([f"n{n}" for n in range(70)], ["x"])
    assert [text.endswith("*") for text in texts_of(few._repr_svg_()) if " of " in text and "(" in text] == [
        False,
        True,
    ]
    assert "Only the largest of the 70" in " ".join(texts_of(many._repr_svg_()))
    assert len(many.to_frame()) == 70


def test_a_map_labels_the_chosen_words_and_cuts_no_name_of_its_legend(model, tmp_path):
    model = w2v.Model(model.checkpoint)
    name = "The words for fruit that people wrote about most"
    model.word_lists[name] = ["fruit1"]
    model.map("pca").save(tmp_path / "m.svg", colour="lists", labels=["fruit2", "metal3"], title="Two words")
    texts = texts_of((tmp_path / "m.svg").read_bytes())
    assert {text for text in texts if text in model.words} == {"fruit2", "metal3"}
    assert {name, "Two words"} <= set(texts)


def test_a_dark_figure_is_saved_on_white():
    svg = Picture.of_figure(lambda *_: [Text((0, 0), "ink", DARK.text)], "", (300, 200)).svg()
    assert (DARK.text in svg, DARK.surface in svg, LIGHT.text in svg) == (False, False, True)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("c.jpg", {}, "ends in"),
        ("c.png", {"size": (50, 50)}, "Each side"),
        ("c.png", {"dpi": 5000}, "dpi"),
        ("c.svg", {"labels": ["west"]}, "no label “west”"),
        ("c.svg", {"heading": "x"}, "It takes: size, type_size, title"),
    ],
)
def test_bad_choices_are_refused(tmp_path, name, options, message):
    with pytest.raises(w2v.StudioError, match=message):
        chart_of(["a", "b"], ["x"]).save(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_chinese_is_drawn_or_else_refused(tmp_path, monkeypatch):
    chart = chart_of(["wifi, 房间", "south"], ["old"])
    chart.save(tmp_path / "drawn.png")
    # No font has these unassigned characters, so they stand for Chinese on a computer that lacks its fonts.
    monkeypatch.setattr("w2v_studio.figures.svg._TRIED_CHARACTERS", "\U0003fff0\U0003fff1")
    for name in ("boxes.png", "boxes.pdf"):
        with pytest.raises(w2v.StudioError, match="no Chinese font"):
            chart.save(tmp_path / name)
    chart.save(tmp_path / "text.svg")
    chart_of(["north", "south"], ["old"]).save(tmp_path / "english.png")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["drawn.png", "english.png", "text.svg"]
