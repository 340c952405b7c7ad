"""Cutting bytes into pieces and numbering the distinct ones. It knows nothing of the token rule."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.runtime.intrinsics import load_eight_bytes, prefetch
from w2v_studio.runtime.jit import inlined, kernel

U64 = np.uint64
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
PADDING = 64  # text and stores end in this many spare bytes, so that the kernel can read ahead
_NEWLINE = 10
_MIX = U64(0x9E3779B97F4A7C15)
_HASHED = U64(0xFF << 56)  # marks a key that is a hash; no UTF-8 text holds the byte 0xFF

_STRETCH = 2048  # bytes whose pieces are all found, and their slots prefetched, before any is looked up

# The fields of a cursor, which carries the scan from one call to the next.
AT, IDS, DOCUMENTS, LINE, FIRST_LINE, LINE_HAS_TEXT, DISTINCT, CURSOR_FIELDS = range(8)
Cursor = NDArray[np.int64]


class Pieces(NamedTuple):
    """A hash table of byte strings. Piece p is `store[ends[p]:ends[p + 1] - 1]`; a line break follows it."""

    slots: NDArray[np.uint64]  # (a power of two, 2): a key, or 0 for a free slot, and its piece
    store: Bytes
    ends: NDArray[np.int64]


class Output(NamedTuple):
    ids: NDArray[np.int32]  # pieces, and -1 after each document
    lines: NDArray[np.int32]  # the line that each document starts on, from 0
    ends: NDArray[np.int32]  # the byte of this text that each ends before


class Work(NamedTuple):
    edges: NDArray[np.int32]
    keys: NDArray[np.uint64]

    @classmethod
    def allocate(cls) -> Work:
        return cls(np.empty(2 * _STRETCH + 4, np.int32), np.empty(_STRETCH + 2, np.uint64))


@inlined
def _up_to_eight(data: Bytes, start: int, length: int) -> np.uint64:
    """Read up to eight bytes as a little-endian number. Every platform that Numba's wheels serve is little-endian."""
    return load_eight_bytes(data, start) & (U64(0xFFFFFFFFFFFFFFFF) >> U64(64 - 8 * min(length, 8)))


@inlined
def _key(data: Bytes, start: int, length: int) -> np.uint64:
    """Return a piece's key.

    One of up to eight bytes is its own key, so most words need no comparison with the store.
    """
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
def _number(pieces: Pieces, cursor: Cursor, text: Bytes, start: int, length: int, key: np.uint64) -> int:
    """Return the piece's number, a new one if need be, or -1 if the table or the store must grow first."""
    slot = _home(key, pieces.slots)
    while pieces.slots[slot, 0]:
        if pieces.slots[slot, 0] == key:
            piece = int(np.int64(pieces.slots[slot, 1]))
            if length <= 8 or _holds(pieces, piece, text, start, length):
                return piece
        slot = (slot + U64(1)) & U64(len(pieces.slots) - 1)
    piece, end = cursor[DISTINCT], pieces.ends[cursor[DISTINCT]]
    if piece + 1 == len(pieces.ends) or end + length + PADDING > len(pieces.store):
        return -1
    for index in range(length):
        pieces.store[U64(end + index)] = text[U64(start + index)]
    pieces.store[end + length], pieces.ends[piece + 1] = _NEWLINE, end + length + 1
    pieces.slots[slot, 0], pieces.slots[slot, 1] = key, piece
    cursor[DISTINCT] += 1
    return piece


@inlined
def _end_line(cursor: Cursor, end: int, by_paragraph: bool, output: Output) -> None:
    if not by_paragraph or not cursor[LINE_HAS_TEXT]:
        if not by_paragraph or cursor[FIRST_LINE] < cursor[LINE]:
            output.ids[cursor[IDS]], output.lines[cursor[DOCUMENTS]] = -1, cursor[FIRST_LINE]
            output.ends[cursor[DOCUMENTS]] = end
            cursor[IDS] += 1
            cursor[DOCUMENTS] += 1
        cursor[FIRST_LINE] = cursor[LINE] + 1
    cursor[LINE] += 1
    cursor[LINE_HAS_TEXT] = 0


@inlined
def _find_edges(text: Bytes, inside: Bytes, start: int, edges: NDArray[np.int32]) -> int:
    """Write the start and the end of each piece and line break of the next stretch. Returns how many numbers.

    It has no branch on the text, which the CPU would mispredict at each end of each word.
    """
    count, was_inside, at = 0, 0, start
    for at in range(start, min(start + _STRETCH, len(text) - PADDING)):
        byte = text[U64(at)]
        is_inside, is_newline = int(inside[byte]), int(byte == _NEWLINE)
        edges[U64(count)] = at
        count += is_inside ^ was_inside
        edges[U64(count)], edges[U64(count + 1)] = at, at + 1
        count += 2 * is_newline
        was_inside = is_inside
    if was_inside:
        while inside[text[U64(at)]]:
            at += 1
        edges[U64(count)] = at
    return count + was_inside


@kernel
def scan(
    text: Bytes, inside: Bytes, by_paragraph: Flags, pieces: Pieces, cursor: Cursor, output: Output, work: Work
) -> bool:
    """Number the pieces of `text` from `cursor[AT]` on: runs of the bytes that `inside` marks with 1.

    A document ends with each line or, `by_paragraph`, at each empty line. That has a flag for each line, of which the
    last holds for all the rest. The text ends in PADDING zeros.
    Returns False if `pieces` must grow, and can then be called again.
    """
    edges, keys, at = work.edges, work.keys, cursor[AT]
    while at < len(text) - PADDING:
        found = _find_edges(text, inside, at, edges) // 2
        for index in range(found):
            keys[index] = _key(text, edges[2 * index], edges[2 * index + 1] - edges[2 * index])
            prefetch(pieces.slots, 2 * _home(keys[index], pieces.slots))
        for index in range(found):
            start = edges[2 * index]
            if keys[index] == _NEWLINE:
                _end_line(cursor, start + 1, by_paragraph[min(cursor[LINE], len(by_paragraph) - 1)], output)
                continue
            piece = _number(pieces, cursor, text, start, edges[2 * index + 1] - start, keys[index])
            if piece < 0:
                cursor[AT] = start
                return False
            output.ids[U64(cursor[IDS])] = piece
            cursor[IDS] += 1
            cursor[LINE_HAS_TEXT] = 1
        at = max(at + _STRETCH, edges[2 * found - 1] if found else 0)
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
