"""How long work reports its progress."""

from collections.abc import Callable

# Called with the work done and the total. It may raise, which cancels the work.
Report = Callable[[int, int], None]


def ignore_progress(done: int, total: int) -> None:
    """The `Report` of a caller that shows no progress."""
