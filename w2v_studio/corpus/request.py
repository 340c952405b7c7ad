"""What to read, and how."""

from dataclasses import dataclass, field
from pathlib import Path

from w2v_studio.corpus.discovery import Input
from w2v_studio.corpus.options import ReadOptions


@dataclass(frozen=True)
class Request:
    inputs: tuple[Input, ...]
    options: ReadOptions = field(default_factory=ReadOptions)

    @property
    def paths(self) -> list[Path]:
        return [path for path in self.inputs if isinstance(path, Path)]
