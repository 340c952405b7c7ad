"""Labels of documents: a value for each file, a value for each row, or both."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Label:
    """Document d has `row_values[row_codes[d]]` or, where that is empty, `source_values[its source]`."""

    source_values: list[str] = field(repr=False)
    row_values: list[str] = field(repr=False)
    row_codes: NDArray[np.int32] | None = field(repr=False)

    @property
    def values(self) -> list[str]:
        """The distinct values, also those of documents that were filtered out."""
        return sorted({*self.source_values, *self.row_values} - {""})

    def of(self, document: int, source: int) -> str:
        own = "" if self.row_codes is None else self.row_values[self.row_codes[document]]
        return own or self.source_values[source]
