"""Results go to standard output; everything else to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def tell(message: str) -> None:
    print(_CONTROL.sub("?", message), file=sys.stderr)  # a file's name must not drive the terminal


def print_table(columns: Sequence[str], rows: Iterable[Sequence[Any]], as_json: bool) -> None:
    if as_json:
        print(json.dumps([dict(zip(columns, row, strict=True)) for row in rows], ensure_ascii=False, indent=1))
    else:
        lines = ("\t".join(f"{cell:.4f}" if isinstance(cell, float) else str(cell) for cell in row) for row in rows)
        sys.stdout.write("".join(f"{_CONTROL.sub('?', line)}\n" for line in lines))
    sys.stdout.flush()
