"""What pictures are made of, in pixels from the top left. The window paints these, and `svg` writes them."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Size = tuple[float, float]
Pixel = tuple[float, float]
Rectangle = tuple[float, float, float, float]  # left, top, width, height
Measure = Callable[[str, bool], float]  # the width of a text, plain or bold

TEXT_HEIGHT = 17
TEXT_PADDING = 3
FONT_PIXELS = {False: 12, True: 13}  # plain and bold
DIAMETERS = (7.0, 6.0, 5.0, 4.0, 3.0)
# A line may break after a space or an underscore, and after any Chinese character that no punctuation follows.
_UNBROKEN = re.compile(r"[^\s_\u2e80-\uffff]{1,30}[_\s]*|\S[，。、；：）”]?\s*")


class Box(NamedTuple):
    rectangle: Rectangle
    colour: str
    opacity: float = 1.0
    radius: float = 0.0


class Line(NamedTuple):
    pixels: Sequence[Pixel]
    colour: str
    width: float = 1.0
    opacity: float = 1.0
    dashed: bool = False


class Marker(NamedTuple):
    pixel: Pixel
    colour: str
    outline: str
    radius: float = 4.8


class Text(NamedTuple):
    pixel: Pixel  # the top left of its box
    text: str
    colour: str
    bold: bool = False
    ground: float = 0.0  # the opacity of the surface's colour behind it
    upright: bool = False  # it reads upwards, turned about its pixel
    align: float = 0.0  # where along it the pixel lies: 0 at its start, 0.5 in its middle, and 1 at its end


class Dots(NamedTuple):
    pixels: NDArray[np.float32]  # the first lies on top
    codes: NDArray[np.uint8]  # into the palette
    palette: tuple[str, ...]
    sizes: NDArray[np.intp]  # into DIAMETERS
    opacity: float


class Image(NamedTuple):
    rgba: NDArray[np.uint8]
    cell: float  # the size of each of its pixels
    opacity: float


Shape = Box | Line | Marker | Text | Dots | Image
Draw = Callable[[Size, Measure], list[Shape]]


def arrow(start: Sequence[float], end: Sequence[float], colour: str, gap: float = 6) -> list[Shape]:
    """Draw an arrow that stops `gap` short of its end."""
    tail, head = complex(*start), complex(*end)
    along = (head - tail) / (abs(head - tail) or 1)
    tip = head - gap * along
    along *= min(abs(head - tail) / 16, 1)  # a short arrow has a small head
    strokes = [(tail, tip), (tip - along * (8 + 4j), tip, tip - along * (8 - 4j))]
    return [Line([(point.real, point.imag) for point in stroke], colour, 1.6) for stroke in strokes]


def estimate_width(text: str, bold: bool) -> float:
    """Estimate a text's width where no font is at hand.

    It errs on the wide side, so that labels do not meet in a viewer's own font.
    """
    return sum(map(_ems, text)) * FONT_PIXELS[bold] * (1.14 if bold else 1) + 2 * TEXT_PADDING


def elided(text: str, width: float, measure: Measure, bold: bool = False) -> str:
    text = text[:400]
    while len(text) > 1 and (too_wide := measure(text, bold)) > width:
        text = text[: min(len(text) - 2, int(len(text) * width / too_wide))] + "…"
    return text


def wrapped(text: str, width: float, measure: Measure, most_lines: int, bold: bool = False) -> list[str]:
    """Break a text into lines. If it needs more than so many, the last ends in an ellipsis."""
    lines, width = [""], width + 0.01  # a width that was taken from this very text must not fail by rounding
    for piece in _UNBROKEN.findall(text):
        if lines[-1] and measure((lines[-1] + piece).rstrip(), bold) > width:
            if len(lines) == most_lines:
                lines[-1] = lines[-1][:-2] + "…"
                break
            lines.append("")
        lines[-1] += piece
    return [elided(line.rstrip(), width, measure, bold) for line in lines if line]


def _ems(letter: str) -> float:
    if not letter.isascii():
        if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
            return 0.0
        return 1.02 if unicodedata.east_asian_width(letter) in "WF" or letter > "\u02ff" else 0.7
    if letter in " ,.:;'ijlI":
        return 0.33
    return 0.43 if letter in "frt-()" else 1.0 if letter in "mwMW@%" else 0.79 if letter.isupper() else 0.64
