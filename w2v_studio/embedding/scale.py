"""A scale, named by the words at its two ends. Like a word list it holds spellings, and so outlives any model."""

from dataclasses import dataclass

from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import tr

MOST_END_WORDS = 100


@dataclass(frozen=True)
class Scale:
    """The first word of each end make a pair, and so do the second, and so on."""

    name: str
    low: tuple[str, ...] = ()
    high: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for end in ("low", "high"):
            words = tuple(dict.fromkeys(getattr(self, end)))
            if not all(isinstance(word, str) for word in (self.name, *words)):
                raise QueryError("A scale is a name and two lists of strings.")
            if len(words) > MOST_END_WORDS:
                raise QueryError(tr("Each end of a scale has at most {most} words.", most=MOST_END_WORDS))
            object.__setattr__(self, end, words)
