"""Cutting bytes into pieces and numbering the distinct ones. It knows nothing of the token rule."""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic
from numpy.typing import NDArray

from w2v_studio.runtime.jit import inlined, kernel

U64 = np.uint64
Bytes = NDArray[np.uint8]
PADDING = 64  # text and stores end in this many spare bytes, so that the kernel can read ahead
_NEWLINE = 10
_MIX = U64(0x9E3779B97F4A7C15)
_HASHED = U64(0xFF << 56)  # marks a key that is a hash; no UTF-8 text holds the byte 0xFF

CURSOR = np.dtype(
    [(name, np.int64) for name in ("at", "ids", "documents", "line", "first_line", "line_has_text", "distinct")]
)


class Pieces(NamedTuple):
    """A hash table of byte strings. Piece p is `store[ends[p]:ends[p + 1] - 1]`; a line break follows it."""

    slots: NDArray[np.uint64]  # (a power of two, 2): a key, or 0 for a free slot, and its piece
    store: Bytes
    ends: NDArray[np.int64]


class Output(NamedTuple):
    ids: NDArray[np.int32]  # pieces, and -1 after each document
    lines: NDArray[np.int32]  # the line that each document starts on, from 0


@intrinsic
def _eight_bytes(typing: Any, data: Any, start: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = builder.gep(context.make_array(data)(context, builder, args[0]).data, [args[1]])
        return builder.load(builder.bitcast(pointer, ir.IntType(64).as_pointer()), align=1)

    return types.uint64(data, types.intp), lower


@inlined
def _up_to_eight(data: Bytes, start: int, length: int) -> np.uint64:
    """As a little-endian number, which every platform that Numba's wheels serve is."""
    return _eight_bytes(data, start) & (U64(0xFFFFFFFFFFFFFFFF) >> U64(64 - 8 * min(length, 8)))


@inlined
def _key(data: Bytes, start: int, length: int) -> np.uint64:
    """A piece of up to eight bytes is its own key, so most words need no comparison with the store."""
    key = _up_to_eight(data, start, length)
    if length <= 8:
        return key
    for done in range(8, length, 8):
        key *= _MIX
        key ^= (key >> U64(29)) ^ _up_to_eight(data, start + done, length - done)
    return ((key * _MIX) >> U64(8)) | _HASHED


@inlined
def _home(key: np.uint64, slots: NDArray[np.uint64]) -> np.uint64:
    return (((key ^ (key >> U64(32))) * _MIX) >> U64(32)) & U64(len(slots) - 1)


@inlined
def _holds(pieces: Pieces, piece: int, text: Bytes, start: int, length: int) -> bool:
    stored = pieces.ends[piece]
    different = U64(pieces.ends[piece + 1] - 1 - stored != length)
    done = 0
    while done < length and not different:
        rest = length - done
        different = _up_to_eight(pieces.store, stored + done, rest) ^ _up_to_eight(text, start + done, rest)
        done += 8
    return not different


@inlined
def _number(pieces: Pieces, cursor: Any, text: Bytes, start: int, length: int) -> int:
    """The piece's number, a new one if need be; -1 if the table or the store must grow first."""
    key = _key(text, start, length)
    slot = _home(key, pieces.slots)
    while pieces.slots[slot, 0]:
        if pieces.slots[slot, 0] == key:
            piece = int(np.int64(pieces.slots[slot, 1]))
            if length <= 8 or _holds(pieces, piece, text, start, length):
                return piece
        slot = (slot + U64(1)) & U64(len(pieces.slots) - 1)
    piece, end = cursor.distinct, pieces.ends[cursor.distinct]
    if piece + 1 == len(pieces.ends) or end + length + PADDING > len(pieces.store):
        return -1
    for index in range(length):
        pieces.store[U64(end + index)] = text[U64(start + index)]
    pieces.store[end + length], pieces.ends[piece + 1] = _NEWLINE, end + length + 1
    pieces.slots[slot, 0], pieces.slots[slot, 1] = key, piece
    cursor.distinct += 1
    return piece


@inlined
def _end_line(cursor: Any, by_paragraph: bool, output: Output) -> None:
    if not by_paragraph or not cursor.line_has_text:
        if not by_paragraph or cursor.first_line < cursor.line:
            output.ids[cursor.ids], output.lines[cursor.documents] = -1, cursor.first_line
            cursor.ids += 1
            cursor.documents += 1
        cursor.first_line = cursor.line + 1
    cursor.line += 1
    cursor.line_has_text = 0


@kernel
def scan(text: Bytes, inside: Bytes, by_paragraph: bool, pieces: Pieces, cursors: Any, output: Output) -> bool:
    """Number the pieces of `text` from `cursors[0].at` on: runs of the bytes that `inside` marks with 1.

    A document ends with each line or, `by_paragraph`, at each empty line. The text ends in PADDING zeros.
    Returns False if `pieces` must grow, and can then be called again.
    """
    cursor, start, was_inside = cursors[0], 0, U64(0)
    for block in range(cursor.at, len(text) - PADDING + 1, 64):
        # Bit masks of 64 bytes at a time spare a mispredicted branch at each end of each word.
        inner = newlines = U64(0)
        for bit in range(64):
            byte = text[U64(block + bit)]
            inner |= U64(inside[byte]) << U64(bit)
            newlines |= U64(byte == _NEWLINE) << U64(bit)
        before = (inner << U64(1)) | was_inside
        starts, ends = inner & ~before, before & ~inner
        events = ends | newlines
        while events:
            bit = trailing_zeros(events)
            events &= events - U64(1)
            if (ends >> bit) & U64(1):
                if not was_inside:
                    start = block + int(np.int64(trailing_zeros(starts)))
                    starts &= starts - U64(1)
                was_inside = U64(0)
                piece = _number(pieces, cursor, text, start, block + int(np.int64(bit)) - start)
                if piece < 0:
                    cursor.at = start
                    return False
                output.ids[U64(cursor.ids)] = piece
                cursor.ids += 1
                cursor.line_has_text = 1
            if (newlines >> bit) & U64(1):
                _end_line(cursor, by_paragraph, output)
        if starts:
            start, was_inside = block + int(np.int64(trailing_zeros(starts))), U64(1)
    return True


@kernel
def rehash(old: NDArray[np.uint64], new: NDArray[np.uint64]) -> None:
    for entry in range(len(old)):
        if old[entry, 0]:
            slot = _home(old[entry, 0], new)
            while new[slot, 0]:
                slot = (slot + U64(1)) & U64(len(new) - 1)
            new[slot, 0], new[slot, 1] = old[entry, 0], old[entry, 1]


@kernel
def copy_in_order(pieces: Pieces, order: NDArray[np.int64], text: Bytes) -> None:
    """Write the chosen pieces to `text`, one a line."""
    at = 0
    for piece in order:
        for index in range(pieces.ends[piece], pieces.ends[piece + 1]):
            text[U64(at)] = pieces.store[U64(index)]
            at += 1


@kernel
def leading_bytes(pieces: Pieces, keys: NDArray[np.uint64]) -> None:
    for piece in range(len(keys)):
        start = pieces.ends[piece]
        keys[piece] = _up_to_eight(pieces.store, start, pieces.ends[piece + 1] - 1 - start)
