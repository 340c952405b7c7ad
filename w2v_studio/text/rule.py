"""The token rule. It is written once, here, and cuts corpora and queries alike."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from w2v_studio.text import patterns

_SAME_LETTERS = (("’", "'"), ("ʼ", "'"), ("‐", "-"), ("i\u0307", "i"))  # the last is a lower-cased İ


@dataclass(frozen=True)
class TokenRule:
    keep_case: bool = False

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "TokenRule":
        return cls(**stored)

    @property
    def breaks(self) -> str:
        """Characters besides white space at which text can be cut without changing its tokens."""
        return patterns.BREAKS

    def tokens(self, text: str) -> list[str]:
        return self.segment(text).split()

    def segment(self, text: str) -> str:
        """The text's tokens with spaces between them, and its line breaks where they were."""
        text = patterns.INVISIBLE.sub("", patterns.decode_entities(text))
        text = patterns.WEB_ADDRESS.sub(" ", text)
        return self.normalise(" ".join(patterns.TOKEN.findall(text)))

    def normalise(self, text: str) -> str:
        text = unicodedata.normalize("NFKC", text)
        if not self.keep_case:
            text = text.lower()
        for variant, plain in _SAME_LETTERS:
            text = text.replace(variant, plain)
        return text
