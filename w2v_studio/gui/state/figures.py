"""The title, size and labels that the user chose for each figure, as a saved view holds them."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from w2v_studio.corpus.sealed_filter import SealedFilter

if TYPE_CHECKING:
    from w2v_studio.figures.picture import Adjustment


def adjustment_in(figures: SealedFilter, name: str) -> Adjustment | None:
    """Return the choices for one figure. There are none while they are sealed, or if the file's are damaged."""
    from w2v_studio.figures.picture import Adjustment  # slow to import

    with suppress(KeyError, TypeError, ValueError):
        (width, height), type_size, lettering = _by_name(figures)[name]
        return Adjustment((int(width), int(height)), float(type_size), dict(lettering))
    return None


def with_adjustment(figures: SealedFilter, name: str, adjustment: Adjustment) -> SealedFilter:
    return SealedFilter([("", [json.dumps(_by_name(figures) | {name: adjustment})])])


def _by_name(figures: SealedFilter) -> dict[str, Any]:
    return json.loads(figures.where[0][1][0]) if figures.where else {}
