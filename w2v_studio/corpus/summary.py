"""What happened to each file: how it was read, or why it was not."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from w2v_studio.errors import CorpusError


@dataclass
class Reading:
    """One file's account. Its reader fills it in as it goes."""

    name: str
    kind: str = ""
    encoding: str = ""
    boundaries: str = ""  # what one document is: a line, a paragraph, a row
    columns: Sequence[str] = ()
    text_columns: Sequence[str] = ()
    has_header: bool = False
    sheets: Sequence[str] = ()
    sheet: str = ""
    notes: list[str] = field(default_factory=list)  # what was replaced, guessed or left out
    skipped: str = ""  # why none of it was used
    documents: int = 0

    def describe(self) -> str:
        """The choices that were made for it."""
        choices = [self.kind, self.encoding, self.sheet and f"sheet “{self.sheet}”"]
        choices += [f"column “{name}”" for name in self.text_columns]
        return ", ".join(filter(None, [*choices, self.boundaries and f"each {self.boundaries} a document"]))

    @property
    def unit(self) -> str:
        """What its documents are numbered by."""
        return "line" if self.kind == "text" else self.boundaries

    @property
    def remarks(self) -> list[str]:
        return [f"skipped: {self.skipped}"] if self.skipped else self.notes


def refuse_if_nothing_read(name: str, readings: list[Reading]) -> None:
    if not all(reading.skipped for reading in readings):
        return
    if len(readings) == 1:
        raise CorpusError(f"Cannot read {readings[0].name}: {readings[0].skipped}.")
    reasons = [f"{reading.name}: {reading.skipped}" for reading in readings[:5]]
    more = [f"and {len(readings) - 5:,} more"] if len(readings) > 5 else []
    raise CorpusError(f"Found no text in {name} ({'; '.join(reasons + more) or 'it is empty'}).")
