"""What the benchmarks share."""

import os
import platform
import statistics
import time
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import Any, TypeVar

Result = TypeVar("Result")

# The settings of every training comparison. The rates are word2vec.c's.
COMPARED: dict[str, Any] = {"dim": 100, "window": 5, "negative": 5, "sample": 1e-3, "epochs": 5, "threads": 2}
RATES = {"skipgram": 0.025, "cbow": 0.05}
MIN_COUNT = 5


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def spread(values: Sequence[float], digits: int = 1) -> str:
    """The median, with the least and the greatest."""
    return f"{statistics.median(values):.{digits}f} ({min(values):.{digits}f}–{max(values):.{digits}f})"


def print_machine() -> None:
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numba", "numpy", "gensim"))
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, {libraries}\n")


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))
