"""A named list of words. It holds spellings, not rows, so it outlives the model that it was made with."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.translation import tr

MAX_LIST_WORDS = 100_000
_LONGEST_NAME = 60


def tidy_name(name: str) -> str:
    return " ".join(name.split())[:_LONGEST_NAME]


@dataclass(frozen=True)
class WordList:
    name: str
    words: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()  # never suggested again

    def __post_init__(self) -> None:
        for field in ("words", "rejected"):
            given = getattr(self, field)
            words = tuple(dict.fromkeys(given))
            if isinstance(given, str) or not all(isinstance(word, str) for word in (self.name, *words)):
                raise QueryError("A word list is a name and a list of strings.")
            if len(words) > MAX_LIST_WORDS:
                raise QueryError(
                    tr(
                        "A word list holds at most {words:,} words, and this has {count:,}.",
                        words=MAX_LIST_WORDS,
                        count=len(words),
                    )
                )
            object.__setattr__(self, field, words)

    def accepting(self, words: Iterable[str]) -> WordList:
        new = dict.fromkeys(words)
        return replace(self, words=(*self.words, *new), rejected=tuple(w for w in self.rejected if w not in new))

    def without(self, word: str) -> WordList:
        return replace(self, words=tuple(each for each in self.words if each != word))

    def rejecting(self, word: str) -> WordList:
        return replace(self.without(word), rejected=(*self.rejected, word))
