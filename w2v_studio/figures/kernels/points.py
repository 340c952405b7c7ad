"""What each frame does with every point, which may be a million."""

import math

import numpy as np
from numpy.typing import NDArray

from w2v_studio.runtime.jit import kernel

U64, F32 = np.uint64, np.float32
Floats = NDArray[np.float32]
Ints = NDArray[np.int32]


@kernel
def cull(points: Floats, view: Floats, shown: Ints, pixels: Floats) -> int:
    """List the points in the picture, and their pixels. `view` is two scales, two shifts, a width and a height."""
    count = 0
    scale_x, scale_y, shift_x, shift_y, width, height = view[0], view[1], view[2], view[3], view[4], view[5]
    for point in range(len(points)):  # with no branch, since at the picture's edge it would be a coin toss
        x, y = points[point, 0] * scale_x + shift_x, points[point, 1] * scale_y + shift_y
        shown[U64(count)], pixels[U64(count), 0], pixels[U64(count), 1] = point, x, y
        count += (x >= 0) & (x < width) & (y >= 0) & (y < height)
    return count


@kernel
def first_in_cells(pixels: Floats, shift: Floats, cell: float, firsts: Ints) -> None:
    """Write into each cell of a grid the first of the pixels that fall in it."""
    inverse = F32(1 / cell)
    for at in range(len(pixels) - 1, -1, -1):
        firsts[U64((pixels[at, 1] + shift[1]) * inverse), U64((pixels[at, 0] + shift[0]) * inverse)] = at


@kernel
def closest(pixels: Floats, x: float, y: float) -> int:
    best, best_distance = -1, F32(np.inf)
    for at in range(len(pixels)):
        across, down = pixels[at, 0] - F32(x), pixels[at, 1] - F32(y)
        if across * across + down * down < best_distance:
            best, best_distance = at, across * across + down * down
    return best


@kernel
def heap_up(pixels: Floats, shown: Ints, codes: NDArray[np.uint8], palette: Floats, cell: float, sums: Floats) -> None:
    """Add each point's red, green, blue and 1 to its cell. `sums` has a border of one cell."""
    inverse = F32(1 / cell)
    for at in range(len(pixels)):
        row, column = np.int32(pixels[at, 1] * inverse) + 1, np.int32(pixels[at, 0] * inverse) + 1
        code = codes[U64(shown[at])]
        for channel in range(4):
            sums[U64(row), U64(column), channel] += palette[code, channel]


@kernel
def shade(sums: Floats, fullest: float, line: Floats, image: NDArray[np.uint8]) -> None:
    """Blur the sums a little. A cell gets its points' mean colour, and an opacity by the logarithm of their number."""
    steepness = F32(0.62 / math.log1p(fullest))
    flat, across = sums.reshape(len(sums), -1), line.reshape(-1, 4)
    for row in range(len(image)):
        above, level, below = flat[row], flat[row + 1], flat[row + 2]
        for at in range(len(line)):
            line[at] = above[at] + F32(2) * level[at] + below[at]
        for column in range(image.shape[1]):
            count = across[column, 3] + F32(2) * across[column + 1, 3] + across[column + 2, 3]
            if count > 0:
                for channel in range(3):
                    total = across[column, channel] + F32(2) * across[column + 1, channel] + across[column + 2, channel]
                    image[row, column, channel] = np.uint8(total / count)
                opacity = min(count, F32(4)) * F32(0.09) + steepness * math.log(F32(1) + count * F32(1 / 16))
                image[row, column, 3] = np.uint8(min(opacity, F32(1)) * F32(255))
