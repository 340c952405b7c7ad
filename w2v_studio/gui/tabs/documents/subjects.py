"""What the Documents tab can be showing."""

from dataclasses import dataclass

from w2v_studio.corpus.records import RecordNumbers
from w2v_studio.workflows.documents import Seek


@dataclass(frozen=True)
class AllThemes:
    """The summary of them all."""


@dataclass(frozen=True)
class OneTheme:
    number: int


@dataclass(frozen=True)
class OpenList:
    word: str = ""  # only this entry or suggestion is read in the text


@dataclass(frozen=True, eq=False)
class Search:
    title: str
    seek: Seek
    typed: str = ""  # the sentence, if it is one
    examples: RecordNumbers | None = None  # or the row


@dataclass(frozen=True, eq=False)
class Picked:
    """Rows that were picked on the map, or that followed a judged one."""

    title: str
    records: RecordNumbers


Subject = AllThemes | OneTheme | OpenList | Search | Picked
