"""A map's points as dots or, where they are many, as density."""

import numpy as np
from numpy.typing import NDArray

from w2v_studio.figures.colours import channels
from w2v_studio.figures.scene import LAYERS, View
from w2v_studio.figures.shapes import DIAMETERS, Dots, Image, Shape

MOST_DOTS = 15_000  # a view of more points is drawn as density
_DOTS_OVER_DENSITY = 1000
_SIZE_RANKS = (100, 300, 1000, 3000)  # among the points in view; each band has its diameter
_FADED, _GREYED = 0.16, 0.4
# In 3D, from the farthest layer to the nearest: a dot's opacity, its sizes less, and a point's part in the density.
_OPACITIES, _SHRINKING, _WEIGHTS = (0.35, 0.6, 0.9, 1.2), (2, 1, 0, -1), (0.15, 0.4, 1.0, 2.5)


def draw_cloud(view: View) -> list[Shape]:
    codes, chosen = view.scene.colouring.for_first(len(view.scene.points)), view.emphasised
    if chosen is None:
        return _draw(view, view.shown, view.pixels, codes, 0.55 if view.scene.marks else 0.8)
    if view.scene.text:  # rows that repeat lie on one spot, where faded colours would add up to full ones
        faded = _draw(view, view.shown, view.pixels, np.zeros_like(codes), _GREYED)
    else:
        faded = _draw(view, view.shown, view.pixels, codes, _FADED)
    return faded + _draw(view, view.shown[chosen], view.pixels.take(chosen, 0), codes, 0.95)


def _draw(
    view: View, shown: NDArray[np.int32], pixels: NDArray[np.float32], codes: NDArray[np.uint8], opacity: float
) -> list[Shape]:
    palette, drawn = view.scene.colouring.palette, list[Shape]()
    if len(shown) > MOST_DOTS:
        drawn.append(_density(view, shown, pixels, codes, opacity))
        shown, pixels = shown[:_DOTS_OVER_DENSITY], pixels[:_DOTS_OVER_DENSITY]
    ranks = np.full(len(shown), len(view.shown) // 3) if view.scene.text else np.arange(len(shown))
    sizes = np.searchsorted(_SIZE_RANKS, ranks, "right") + len(drawn)  # rows are all of one size, less for more
    smallest = len(DIAMETERS) - 1
    if view.depths is None:
        return [*drawn, Dots(pixels, codes[shown], palette, np.minimum(sizes, smallest), opacity)]
    for layer in range(LAYERS):
        own = np.flatnonzero(view.depths[shown] == layer)
        own_sizes = np.clip(sizes[own] + _SHRINKING[layer], 0, smallest)
        drawn.append(Dots(pixels[own], codes[shown[own]], palette, own_sizes, min(opacity * _OPACITIES[layer], 1)))
    return drawn


def _density(
    view: View, shown: NDArray[np.int32], pixels: NDArray[np.float32], codes: NDArray[np.uint8], opacity: float
) -> Image:
    from w2v_studio.figures.kernels.points import heap_up, shade  # Numba is slow to import

    palette = np.array([(*channels(each), 1) for each in view.scene.colouring.palette], np.float32)
    if view.depths is not None:  # each colour comes once for each layer, and the nearer outweigh the others
        codes = codes + view.depths * np.uint8(len(palette))
        palette = np.vstack([palette * np.float32(weight) for weight in _WEIGHTS])
    cell = 2.0 if view.size[0] * view.size[1] < 1.2e6 else 3.0
    rows, columns = (int(length / cell) + 1 for length in view.size[::-1])
    sums, image = np.zeros((rows + 2, columns + 2, 4), np.float32), np.zeros((rows, columns, 4), np.uint8)
    heap_up(pixels, shown, codes, palette, cell, sums)
    shade(sums, max(float(sums[::3, ::3, 3].max()) / 2, 3.0), np.empty(sums[0].size, np.float32), image)
    return Image(image, cell, min(opacity * 1.25, 1))
