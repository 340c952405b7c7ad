"""A figure as a page of its own, fit for a paper: of any size, with a title above it and a caption below."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from w2v_studio.figures.colours import DARK, LIGHT
from w2v_studio.figures.shapes import (
    TEXT_HEIGHT,
    Box,
    Dots,
    Draw,
    Image,
    Marker,
    Shape,
    Size,
    Text,
    estimate_width,
    wrapped,
)
from w2v_studio.figures.svg import PIXELS_AN_INCH, Body, as_svg
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.translation import tr

SIDES = (200, 6000)  # pixels
PRINT_SCALE = 300 / PIXELS_AN_INCH
PIXELS_A_CENTIMETRE = PIXELS_AN_INCH / 2.54
TYPE_SIZES = (5.0, 24.0)  # points
_USUAL_TYPE, _SMALL_TYPE, _SMALL_BELOW = 9, 6.5, 420  # the last is in pixels, and takes in a journal's one column
_MARGIN, _TITLE_LINES, _CAPTION_LINES = 8, 3, 8
# The colours of the dark theme's ink and ground, and what each is on white. Those that stand for values stay.
_ON_PAPER = {
    getattr(DARK, name): getattr(LIGHT, name)
    for name in ("window", "surface", "border", "text", "muted", "accent", "tint", "asked", "blank")
}


@dataclass(frozen=True)
class Lettering:
    """All the writing on a picture that the user can choose."""

    title: str = ""
    x_title: str = ""
    y_title: str = ""
    caption: str = ""
    labels: Mapping[str, str] | None = None  # those to show, each with its spelling; None is all that fit


class Adjustment(NamedTuple):
    size: Size
    type_size: float
    lettering: Mapping[str, Any]  # those fields that the user changed


@dataclass(frozen=True, eq=False)
class Picture:
    draw: Callable[[Size, Lettering], list[Shape]]  # all but the title and the caption; any thread may call it
    lettering: Lettering
    size: Size
    offered: Sequence[str] = ()  # the labels that can be chosen
    has_word: Callable[[str], bool] | None = None  # of a map of words, whose labels are too many to offer
    has_axes: bool = True
    type_size: float = 0  # in points; 0 is the usual one for its width

    @classmethod
    def of_figure(cls, draw: Draw, title: str, size: Size) -> Picture:
        """Make a picture of a figure that has no choice of its own writing."""
        return cls(lambda inner, _: draw(inner, estimate_width), Lettering(title), size, has_axes=False)

    def has_label(self, label: str) -> bool:
        return self.has_word(label) if self.has_word else label in self.offered

    def changed(
        self, size: Size | None = None, type_size: float | None = None, **lettering: str | Mapping[str, str] | None
    ) -> Picture:
        """Return it in another size, or with other writing. Whatever is None stays as it is."""
        if size and not all(SIDES[0] <= side <= SIDES[1] for side in size):
            raise SettingsError(tr("Each side is from {least} to {most:,} pixels.", least=SIDES[0], most=SIDES[1]))
        if type_size and not TYPE_SIZES[0] <= type_size <= TYPE_SIZES[1]:
            raise SettingsError(
                tr("The type is from {least:g} to {most:g} points.", least=TYPE_SIZES[0], most=TYPE_SIZES[1])
            )
        labels = lettering.get("labels")
        if labels and (unknown := [label for label in labels if not self.has_label(label)]):
            raise SettingsError(tr("This picture has no label “{name}”.", name=unknown[0]))
        stated = {name: value for name, value in lettering.items() if value is not None}
        chosen = replace(self.lettering, **stated)  # type: ignore[arg-type]
        return replace(self, size=size or self.size, type_size=type_size or self.type_size, lettering=chosen)

    def adjusted(self, adjustment: Adjustment | None) -> Picture:
        """Apply the choices that were made for an earlier picture of the same thing."""
        if adjustment is None:
            return self
        chosen = dict(adjustment.lettering)
        if labels := chosen.get("labels"):
            chosen["labels"] = {name: spelling for name, spelling in labels.items() if self.has_label(name)} or None
        return self.changed(adjustment.size, adjustment.type_size, **chosen)

    def adjustment_from(self, usual: Picture) -> Adjustment:
        """Note how it differs from the usual one. Writing that was left alone will go on following the data."""
        chosen = {
            name: value for name, value in vars(self.lettering).items() if value != getattr(usual.lettering, name)
        }
        return Adjustment(self.size, self.type_size, chosen)

    def svg(self) -> str:
        zoom = (self.type_size or (_SMALL_TYPE if self.size[0] < _SMALL_BELOW else _USUAL_TYPE)) / _USUAL_TYPE
        width, height = self.size[0] / zoom, self.size[1] / zoom
        room = width - 2 * _MARGIN
        title = wrapped(self.lettering.title, room, estimate_width, _TITLE_LINES, bold=True)
        caption = wrapped(self.lettering.caption, room, estimate_width, min(_CAPTION_LINES, max(int(height // 55), 1)))
        top = _MARGIN + len(title) * TEXT_HEIGHT + (6 if title else 0)
        bottom = height - _MARGIN - len(caption) * TEXT_HEIGHT - (4 if caption else 0)
        body = Body(map(_on_paper, self.draw((room, bottom - top), self.lettering)), (_MARGIN, top))
        # The margins cover whatever the body drew past its edges.
        margins = (
            (0, 0, width, top),
            (0, bottom, width, height),
            (0, 0, _MARGIN, height),
            (room + _MARGIN, 0, _MARGIN, height),
        )
        drawn: list[Shape] = [Box(margin, LIGHT.surface) for margin in margins]
        drawn += [Text((_MARGIN, _MARGIN + at * TEXT_HEIGHT), line, LIGHT.text, True) for at, line in enumerate(title)]
        drawn += [Text((_MARGIN, bottom + 4 + at * TEXT_HEIGHT), line, LIGHT.muted) for at, line in enumerate(caption)]
        return as_svg(drawn, (width, height), LIGHT.surface, estimate_width, body, zoom)


def _on_paper(shape: Shape) -> Shape:
    if isinstance(shape, Image):
        return shape
    if isinstance(shape, Dots):
        return shape._replace(palette=tuple(_ON_PAPER.get(colour, colour) for colour in shape.palette))
    if isinstance(shape, Marker):
        shape = shape._replace(outline=_ON_PAPER.get(shape.outline, shape.outline))
    return shape._replace(colour=_ON_PAPER.get(shape.colour, shape.colour))
