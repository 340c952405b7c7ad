"""Finding a string or a phrase in the text as it was written, however it was cut into tokens."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import regex
from numpy.typing import NDArray

from w2v_studio.corpus.records import COUNTED, Records
from w2v_studio.corpus.spill import chunks
from w2v_studio.runtime.progress import Report
from w2v_studio.text.patterns import is_within_word
from w2v_studio.text.unspaced import needs_segmenter

Passages = NDArray[np.intp]  # for each: its first byte, its end, its record, and which string it is
NO_PASSAGES: Passages = np.empty((0, 4), np.intp)

_OVERLAP = 4000  # bytes: a match may start in one part of the text and end in the next
_BETWEEN_WORDS = rb"(?:[\s_\-]|\xc2\xa0)"  # the last is a no-break space
_REST_OF_WORD = rb"(?:\w|[\xc3-\xdf][\x80-\xbf]){0,40}"
_HAN_LEAD = 0xE4  # the least first byte of a Han character
_ALIKE = {"'": "'’ʼ", "’": "'’ʼ"}


def find_passages(
    records: Records, strings: Sequence[str], whole_words: bool, report: Report, most: float = np.inf
) -> Passages:
    """Find the strings, in any letter case, in the rows that count. The search stops soon after `most` are found."""
    found, count, resume_at = [NO_PASSAGES], 0, [0] * len(strings)
    chinese = {number: string.encode() for number, string in enumerate(strings) if _is_plain_chinese(string)}
    for part in chunks(len(records.utf8) if strings else 0):
        if count > most:
            break
        block = records.utf8[part.start : part.stop + _OVERLAP].tobytes()
        for number, starts in _starts_of(chinese, block, part.stop - part.start):
            report(part.start, len(records.utf8))
            spans = part.start + np.column_stack([starts, starts + len(chinese[number])])
            found.append(_placed(records, spans, number, whole_words=False))
            count += len(found[-1])
        for number, string in enumerate(strings):
            report(part.start, len(records.utf8))
            if number in chinese or (
                string.isalpha() and string.lower() == string.upper() and string.encode() not in block
            ):
                continue  # a string with no case is far quicker to rule out so than by a pattern
            start = max(resume_at[number] - part.start, 0)
            matches = _pattern(string, whole_words).finditer(block, start, concurrent=True)
            spans = part.start + np.array([match.span() for match in matches], np.intp).reshape(-1, 2)
            spans = spans[spans[:, 0] < part.stop]
            resume_at[number] = int(spans[:, 1].max(initial=0))
            found.append(_placed(records, spans, number, whole_words))
            count += len(found[-1])
    passages = np.concatenate(found)
    return passages[np.argsort(passages[:, 0], kind="stable")]


def _is_plain_chinese(string: str) -> bool:
    """Say whether a string is two or more Han characters, and cannot overlap itself."""
    return len(string) > 1 and all("一" <= each <= "鿿" for each in string) and string[0] not in string[1:]


def _starts_of(strings: dict[int, bytes], block: bytes, stop: int) -> Iterator[tuple[int, NDArray[np.intp]]]:
    """Find where each Chinese string starts in a block, before `stop`. One pass serves a list of any length."""
    if not strings:
        return
    padded = block + bytes(max(map(len, strings.values())) + 8)
    text = np.frombuffer(padded, np.uint8)
    starts = np.flatnonzero(text[:stop] >= _HAN_LEAD)
    # The six bytes at each start are its first two characters.
    heads = np.ndarray(len(padded) - 7, "<u8", padded, strides=1)[starts] & np.uint64(2**48 - 1)
    wanted = np.array([int.from_bytes(string[:6], "little") for string in strings.values()], np.uint64)
    is_wanted = np.isin(heads, wanted)
    order = np.argsort(heads[is_wanted], kind="stable")
    starts, heads = starts[is_wanted][order], heads[is_wanted][order]
    edges = zip(np.searchsorted(heads, wanted), np.searchsorted(heads, wanted, "right"), strict=True)
    for (number, string), (first, last) in zip(strings.items(), edges, strict=True):
        own = starts[first:last]
        for offset in range(6, len(string)):
            own = own[text[own + offset] == string[offset]]
        if len(own):
            yield number, own


def _placed(records: Records, spans: NDArray[np.intp], number: int, whole_words: bool) -> Passages:
    """Keep the spans that lie within one record that counts, and add that record and the string's number."""
    within = np.minimum(np.searchsorted(records.ends, spans[:, 0], "right"), len(records) - 1)
    is_kept = (records.states[within] == COUNTED) & (spans[:, 1] <= records.ends[within])
    if whole_words:
        cuts_word = [_cuts_word(records, start) or _cuts_word(records, stop) for start, stop in spans.tolist()]
        is_kept &= ~np.array(cuts_word, np.bool_)
    return np.column_stack([spans, within, np.full(len(spans), number)])[is_kept]


def _cuts_word(records: Records, at: int) -> bool:
    before = records.between(max(at - 4, 0), at)[-1:]
    return is_within_word(before + records.between(at, at + 4)[:1], len(before))


@lru_cache(1000)
def _pattern(string: str, is_phrase: bool) -> regex.Pattern[bytes]:
    """Make a pattern for UTF-8. Its flag knows only ASCII, so other letters are spelt in each case."""

    def spelled(letter: str) -> bytes:
        if letter == "*" and is_phrase:
            return _REST_OF_WORD
        forms = set(_ALIKE.get(letter, letter))
        if not letter.isascii():
            forms |= {letter.lower(), letter.upper()}
        return b"(?:%b)" % b"|".join(regex.escape(form.encode(errors="replace")) for form in sorted(forms))

    gap = _BETWEEN_WORDS if is_phrase else rb"\s"
    gaps = gap + (b"{0,12}" if is_phrase and needs_segmenter(string) else b"{1,12}")
    return regex.compile(gaps.join(b"".join(map(spelled, word)) for word in string.split()), regex.IGNORECASE)


def holds_phrase(records: Records, record: int, phrase: str) -> bool:
    """Say whether a record has these whole words side by side, in any letter case."""
    start, stop = records.span(record)
    found = _pattern(phrase, True).finditer(records.utf8[start:stop].tobytes())
    return any(not (_cuts_word(records, start + at.start()) or _cuts_word(records, start + at.end())) for at in found)
