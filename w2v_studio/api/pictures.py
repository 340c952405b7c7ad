"""Saving a picture from a script."""

from collections.abc import Iterable, Mapping
from typing import TypedDict, Unpack

from w2v_studio.figures.picture import Picture
from w2v_studio.figures.svg import PIXELS_AN_INCH, picture_format, write_picture
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.files import PathLike

_DPI = (72, 1200)
_MOST_PIXELS = 150_000_000


class PictureOptions(TypedDict, total=False):
    """What every chart and map takes when it is saved. Whatever is left out, or is None, has its usual value."""

    size: tuple[int, int] | None  # in pixels, of which 96 make an inch
    type_size: float | None  # in points
    title: str | None
    x_title: str | None
    y_title: str | None
    caption: str | None
    labels: Iterable[str] | Mapping[str, str] | None  # the only ones to show; a mapping renames them too
    dpi: float | None  # of a PNG


def save_picture(picture: Picture, path: PathLike, usual_scale: float, **options: Unpack[PictureOptions]) -> None:
    if unknown := options.keys() - PictureOptions.__annotations__.keys():
        raise SettingsError(
            f"A picture has no {min(unknown)!r}. It takes: {', '.join(PictureOptions.__annotations__)}."
        )
    dpi = options.get("dpi") or usual_scale * PIXELS_AN_INCH
    picture = picture.changed(
        options.get("size"),
        options.get("type_size"),
        title=options.get("title"),
        x_title=options.get("x_title"),
        y_title=options.get("y_title"),
        caption=options.get("caption"),
        labels=_as_mapping(options.get("labels")),
    )
    scale, (width, height) = dpi / PIXELS_AN_INCH, picture.size
    if picture_format(path) == ".png" and not (_DPI[0] <= dpi <= _DPI[1] and width * height * scale**2 <= _MOST_PIXELS):
        raise SettingsError(f"A PNG has {_DPI[0]} to {_DPI[1]:,} dpi, and at most {_MOST_PIXELS:,} pixels.")
    write_picture(path, picture.svg(), scale)


def _as_mapping(labels: Iterable[str] | Mapping[str, str] | None) -> Mapping[str, str] | None:
    if labels is None:
        return None
    if isinstance(labels, Mapping):
        return {str(name): str(spelling) for name, spelling in labels.items()}
    return {str(name): str(name) for name in ([labels] if isinstance(labels, str) else labels)}
