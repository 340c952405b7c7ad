"""Knowing a row again by a hash of its text, wherever it stands and however it is cut into words.

A short answer could be guessed from its hash. So a file that does not hold the text holds the hashes enciphered, as it
does a filter's values, under a key that only the whole text gives.
"""

import hashlib
import secrets
from base64 import b64decode, b64encode

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from w2v_studio.corpus.records import RecordNumbers, Records
from w2v_studio.corpus.sealed_filter import NONCE_BYTES, cipher, id_of_key
from w2v_studio.runtime.progress import Report

Hashes = NDArray[np.uint64]
_BLOCK = 10_000  # records


def hash_texts(records: Records, numbers: RecordNumbers, report: Report) -> Hashes:
    """Hash the text of each of these records, whatever its spacing."""
    text, ends = records.utf8.data, np.append(records.ends, 0)  # the last is where the first record starts
    hashes = np.empty(len(numbers), np.uint64)
    for first in range(0, len(numbers), _BLOCK):
        report(first, len(numbers))
        block = numbers[first : first + _BLOCK]
        spans = zip(ends[block - 1].tolist(), ends[block].tolist(), strict=True)
        hashes[first : first + _BLOCK] = [xxh3_64_intdigest(b" ".join(bytes(text[a:b]).split())) for a, b in spans]
    return hashes


def key_of(hashes: Hashes) -> str:
    """Return the key that a whole text gives, in whatever order its rows stand."""
    return hashlib.sha256(np.sort(hashes).astype("<u8").tobytes()).hexdigest()


class SealedHashes:
    """Hashes of texts. Those that come sealed from a file are None until their key is offered."""

    def __init__(self, hashes: Hashes | None, key: str, key_id: str = "", sealed: bytes = b"") -> None:
        self.hashes, self.key = hashes, key
        self.key_id, self._sealed = key_id or id_of_key(key), sealed

    def __len__(self) -> int:
        return (len(self._sealed) - NONCE_BYTES) // 8 if self.hashes is None else len(self.hashes)

    @classmethod
    def from_stored(cls, stored: dict[str, str]) -> SealedHashes:
        sealed = b64decode(stored["sealed"], validate=True)
        if len(sealed) < NONCE_BYTES or (len(sealed) - NONCE_BYTES) % 8:
            raise ValueError("its themes' rows are cut short")
        locked = cls(None, "", str(stored["key_id"]), sealed)
        locked.offer_key(str(stored.get("key", "")))
        return locked

    def stored(self, with_key: bool) -> dict[str, str]:
        """Give them as JSON. The key goes along only where the text does."""
        if not self._sealed and self.hashes is not None:
            nonce = secrets.token_bytes(NONCE_BYTES)
            self._sealed = nonce + cipher(self.key, nonce, self.hashes.astype("<u8").tobytes())
        return {"key_id": self.key_id, "sealed": b64encode(self._sealed).decode(), "key": self.key if with_key else ""}

    def offer_key(self, key: str) -> None:
        """Open them, if this is their key."""
        if self.hashes is None and key and id_of_key(key) == self.key_id:
            self.key = key
            self.hashes = np.frombuffer(cipher(key, self._sealed[:NONCE_BYTES], self._sealed[NONCE_BYTES:]), "<u8")
