"""What the benchmarks share."""

import os
import platform
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from benchmarks.gensim_peer.client import peer

# The settings of every training comparison. The rates are word2vec.c's.
COMPARED: dict[str, Any] = {"dim": 100, "window": 5, "negative": 5, "sample": 1e-3, "epochs": 5, "threads": 2}
RATES = {"skipgram": 0.025, "cbow": 0.05}
MIN_COUNT = 5


def timed[Result](work: Callable[[], Result]) -> tuple[float, Result]:
    """Time some work, without the time that reaching gensim's process takes."""
    started, overhead = time.perf_counter(), peer.overhead
    result = work()
    return time.perf_counter() - started - (peer.overhead - overhead), result


def run_measured(*arguments: object) -> tuple[float, float]:
    """A command's seconds, and its peak of anonymous memory in MB, which leaves out mapped files."""
    started, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "w2v_studio", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            found = re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = max(peak, int(found[1]) if found else 0)
            time.sleep(0.01)
    assert process.returncode == 0
    return time.perf_counter() - started, peak * 1024 / 1e6


def spread(values: Sequence[float], digits: int = 1) -> str:
    """The median, with the least and the greatest."""
    return f"{statistics.median(values):.{digits}f} ({min(values):.{digits}f}–{max(values):.{digits}f})"


def print_machine() -> None:
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numba", "numpy"))
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, {libraries}\n")


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))
