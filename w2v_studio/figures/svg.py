"""Shapes as an SVG, PNG or PDF file, with no display."""

import base64
import html
import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from w2v_studio.figures import shapes
from w2v_studio.figures.shapes import (
    DIAMETERS,
    FONT_PIXELS,
    TEXT_HEIGHT,
    TEXT_PADDING,
    Measure,
    Pixel,
    Shape,
    Size,
    estimate_width,
)
from w2v_studio.runtime.errors import StorageError
from w2v_studio.runtime.files import PathLike, atomic_write
from w2v_studio.runtime.translation import tr

PNG_SCALE = 2  # pixels of a file to one of the picture's
PIXELS_AN_INCH = 96
PICTURE_ENDINGS = (".png", ".svg", ".pdf")
_POINTS_AN_INCH = 72
_ANCHORS = {0: "", 0.5: ' text-anchor="middle"', 1: ' text-anchor="end"'}
_FONTS = "'DejaVu Sans', 'Segoe UI', 'Helvetica Neue', Arial, 'Liberation Sans', 'Noto Sans', sans-serif"
_CHINESE_FONTS = "'Microsoft YaHei', 'PingFang SC', 'Noto Sans CJK SC', 'Source Han Sans SC', sans-serif"
_TRIED_CHARACTERS = "中文"
_CHINESE = re.compile(r"[\u4e00-\u9fff]")
_NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Body(NamedTuple):
    """Shapes with a corner of their own, which lie under all the others."""

    drawn: Iterable[Shape]
    corner: Pixel


def as_svg(
    drawn: Iterable[Shape], size: Size, surface: str, measure: Measure, body: Body | None = None, zoom: float = 1
) -> str:
    width, height = size
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width * zoom:g}" '
        f'height="{height * zoom:g}" viewBox="0 0 {width:g} {height:g}" font-family="{_FONTS}">'
    )
    lines = [head, _element(shapes.Box((0, 0, width, height), surface), surface, measure)]
    if body:
        inner = (_element(shape, surface, measure) for shape in body.drawn)
        lines += [f'<g transform="translate({body.corner[0]:g} {body.corner[1]:g})">', *inner, "</g>"]
    return "\n".join([*lines, *(_element(shape, surface, measure) for shape in drawn), "</svg>\n"])


def picture_format(path: PathLike) -> str:
    if (suffix := Path(path).suffix.lower()) not in PICTURE_ENDINGS:
        raise StorageError(f"A picture's name ends in .png, .svg or .pdf, not {Path(path).name}.")
    return suffix


def write_picture(path: PathLike, svg: str, scale: float = PNG_SCALE) -> None:
    """Write a picture in the format of its ending. A PNG has `scale` pixels to each of the picture's."""
    ending, content = picture_format(path), svg.encode()
    if ending != ".svg":
        check_fonts(svg)
    if ending == ".png":
        content = as_png(svg, scale)
    elif ending == ".pdf":
        content = _as_pdf(svg)
    with atomic_write(path) as file:
        file.write(content)


def as_png(svg: str, scale: float) -> bytes:
    """Render a picture, and note its resolution, so that a word processor places it at its true size.

    The converter carries a Latin font of its own, so words are drawn even on a computer that has none.
    """
    import vl_convert

    in_points = _POINTS_AN_INCH / PIXELS_AN_INCH * (1 + 1e-6)  # it rounds sizes down, and 1279.9999 would lose a pixel
    return vl_convert.svg_to_png(svg, scale=in_points, ppi=scale * PIXELS_AN_INCH)


def check_fonts(svg: str) -> None:
    """Refuse to draw Chinese on a computer where every character would come out as the same empty box."""
    if not _CHINESE.search(svg):
        return
    samples = [shapes.Text((0, 0), character, "#000000") for character in _TRIED_CHARACTERS]
    first, second = (as_png(as_svg([each], (24, 24), "#ffffff", estimate_width), 1) for each in samples)
    if first == second:
        raise StorageError(
            tr("This computer has no Chinese font. Install one, such as Noto Sans CJK, or save the picture as SVG.")
        )


def _as_pdf(svg: str) -> bytes:
    """Convert a picture to PDF, with its fonts inside. The converter takes a pixel for a point, which is larger."""
    import vl_convert

    def in_points(found: re.Match[str]) -> str:
        return f'{found[1]}="{float(found[2]) * _POINTS_AN_INCH / PIXELS_AN_INCH:g}"'

    return vl_convert.svg_to_pdf(re.sub(r'(width|height)="([\d.]+)"', in_points, svg, count=2))


def _element(shape: Shape, surface: str, measure: Measure) -> str:
    match shape:
        case shapes.Box((x, y, width, height), colour, opacity, radius):
            place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="{radius:g}"'
            return f'<rect {place} fill="{colour}" opacity="{opacity:g}"/>'
        case shapes.Line(pixels, colour, width, opacity, dashed):
            points, dashes = " ".join(f"{x:.1f},{y:.1f}" for x, y in pixels), ' stroke-dasharray="4 3"' * dashed
            stroke = f'stroke="{colour}" stroke-width="{width:g}" opacity="{opacity:g}"{dashes}'
            return f'<polyline points="{points}" fill="none" {stroke}/>'
        case shapes.Marker((x, y), colour, outline, radius):
            paint = f'fill="{colour}" stroke="{outline}" stroke-width="1.5"'
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:g}" {paint}/>'
        case shapes.Text():
            return _text(shape, surface, measure)
        case shapes.Dots(pixels, codes, palette, sizes, opacity):
            circles = (
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{DIAMETERS[size] / 2:g}" fill="{palette[code]}"/>'
                for (x, y), code, size in zip(*(each[::-1].tolist() for each in (pixels, codes, sizes)), strict=True)
            )
            return "\n".join([f'<g fill-opacity="{opacity:g}">', *circles, "</g>"])
    return _image(shape)


def _text(shape: shapes.Text, surface: str, measure: Measure) -> str:
    (x, y), text, colour, bold, ground, upright, align = shape
    width = measure(text, bold)
    box = shapes.Box((x + 1 - align * width, y + 2, width - 2, TEXT_HEIGHT - 3), surface, ground, 4)
    style = f'font-size="{FONT_PIXELS[bold]}" fill="{colour}"' + ' font-weight="bold"' * bold + _ANCHORS[align]
    if _CHINESE.search(text):  # left to itself, a converter takes each character from any font that has it
        style += f' font-family="{_CHINESE_FONTS}"'
    escaped = html.escape(_NOT_XML.sub("\ufffd", text))
    element = (
        f'<text x="{x + TEXT_PADDING * (1 - 2 * align):.1f}" y="{y + TEXT_HEIGHT - 4:.1f}" {style}>{escaped}</text>'
    )
    element = _element(box, surface, measure) + element if ground else element
    return f'<g transform="rotate(-90 {x:.1f} {y:.1f})">{element}</g>' if upright else element


def _image(shape: shapes.Image) -> str:
    """Smooth scaling is bilinear, which looks alike and renders in half the time of the default."""
    from PIL import Image

    Image.fromarray(shape.rgba).save(content := io.BytesIO(), "png")
    height, width = (length * shape.cell for length in shape.rgba.shape[:2])
    address = f"data:image/png;base64,{base64.b64encode(content.getvalue()).decode()}"
    return (
        f'<image style="image-rendering:smooth" width="{width:g}" height="{height:g}" opacity="{shape.opacity:g}" '
        f'xlink:href="{address}"/>'
    )
