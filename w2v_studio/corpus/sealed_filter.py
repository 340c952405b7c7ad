"""A filter whose values a saved file does not give away.

A value may be a person's name. So the file holds the values enciphered under a key that is a hash of the text's own
bytes: whoever has the text gets them back, and nobody else does. The cipher is the SHAKE-256 stream of the key and a
random nonce, and the values are padded so that their length says little.
"""

import hashlib
import json
import secrets
from collections.abc import Collection
from typing import Any

from w2v_studio.corpus.options import Where

NONCE_BYTES, _PADDED_TO = 16, 128


def id_of_key(key: str) -> str:
    """Return the public name of a key, from which the key cannot be found."""
    return hashlib.sha256(f"w2v-studio text {key}".encode()).hexdigest()[:32] if key else ""


def cipher(key: str, nonce: bytes, content: bytes) -> bytes:
    """Encipher some bytes, or decipher them."""
    stream = hashlib.shake_256(key.encode() + nonce).digest(len(content))
    return (int.from_bytes(content) ^ int.from_bytes(stream)).to_bytes(len(content))


class SealedFilter:
    def __init__(self, where: Where = (), key: str = "") -> None:
        self.labels = tuple(str(name) for name, _ in where)
        self.where: tuple[tuple[str, tuple[str, ...]], ...] | None = _plain(where)  # None until its key is offered
        self.key, self.key_id = key, id_of_key(key)
        self._sealed = b""

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> SealedFilter:
        if "where" in stored:
            return cls(stored["where"])
        locked = cls()
        locked.labels, locked.where = tuple(map(str, stored["labels"])), None
        locked.key_id, locked._sealed = str(stored["key_id"]), bytes.fromhex(stored["sealed"])
        return locked

    def stored(self, open_labels: Collection[str] = ()) -> dict[str, Any]:
        """Give it as JSON. Its values are sealed, unless they are all of labels that the file holds anyway."""
        if self.where is None:
            return {"labels": self.labels, "key_id": self.key_id, "sealed": self._sealed.hex()}
        if {name.casefold() for name in self.labels} <= {name.casefold() for name in open_labels}:
            return {"where": self.where}
        self.offer_key(secrets.token_hex(16))  # if its text was never at hand, only this machine will open it
        plain, nonce = json.dumps(self.where).encode(), secrets.token_bytes(NONCE_BYTES)
        plain += b" " * (-len(plain) % _PADDED_TO)
        return {"labels": self.labels, "key_id": self.key_id, "sealed": (nonce + self._cipher(nonce, plain)).hex()}

    def offer_key(self, key: str) -> None:
        """Open it, if this is its key. One that is open and has no key takes this one."""
        if self.where is not None and not self.key:
            self.key, self.key_id = key, id_of_key(key)
        elif self.where is None and id_of_key(key) == self.key_id:
            self.key = key
            self.where = _plain(json.loads(self._cipher(self._sealed[:NONCE_BYTES], self._sealed[NONCE_BYTES:])))

    def without_values(self, stand_in: str) -> Where:
        return [(name, [stand_in]) for name in self.labels]

    def _cipher(self, nonce: bytes, content: bytes) -> bytes:
        return cipher(self.key, nonce, content)


def _plain(where: Where) -> tuple[tuple[str, tuple[str, ...]], ...]:
    return tuple((str(name), tuple(map(str, values))) for name, values in where)
