"""Time and memory up to a gigabyte of text, on Linux: `python -m benchmarks.scale`.

The text is generated. Its words follow Zipf's law with no last rank, so its vocabulary never stops growing.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import w2v_studio as w2v
from benchmarks.common import print_header, print_machine, print_row, timed
from w2v_studio.corpus.options import ReadOptions
from w2v_studio.corpus.preview import preview

MEGABYTES = (125, 250, 500, 1000)
_LETTERS = np.frombuffer(b"etaoinshrdlucmfwypvbgkqjxz", np.uint8)


def generated_block(random: np.random.Generator, words: int = 1_000_000) -> bytes:
    """Zipf and Mandelbrot's law, fitted so that 8 million tokens hold about 200,000 words, as English does."""
    ranks = np.minimum(30 * (random.random(words) ** (-1 / 0.55) - 1), 2e15).astype(np.int64)
    digits = ranks[:, None] // 26 ** np.arange(11)
    letters = np.where((digits > 0) | (np.arange(11) == 0), _LETTERS[digits % 26], 0)
    endings = _LETTERS[ranks[:, None] * (3, 7, 11) % 26]
    gaps = np.where(random.random(words) < 1 / 20, ord("\n"), ord(" "))
    table = np.column_stack([letters, endings, gaps]).astype(np.uint8)
    return table[table > 0].tobytes()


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


def main() -> None:
    print_machine()
    print_header("MB", "M tokens", "Distinct words", "Kept", "Preview, s", "Read, s", "Read and train, s", "Peak MB")
    random = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["W2V_STUDIO_CACHE"] = scratch
        path, output = Path(scratch, "text.txt"), Path(scratch, "model.w2vs")
        path.write_bytes(generated_block(random))
        run_measured("train", path, "-o", output)  # compile
        for megabytes in MEGABYTES:
            with path.open("ab") as file:
                while file.tell() < megabytes * 1e6:
                    file.write(generated_block(random))
            looking, _ = timed(lambda: preview([path], ReadOptions()))
            reading, corpus = timed(lambda: w2v.read_corpus(path, progress=False))
            w2v.clear_cache()
            both, peak = run_measured("train", path, "-o", output)
            counts = (f"{corpus.token_count / 1e6:.0f}", f"{len(corpus.counts):,}", f"{corpus.kept_words:,}")
            print_row(megabytes, *counts, f"{looking:.2f}", f"{reading:.1f}", f"{both:.0f}", f"{peak:.0f}")


if __name__ == "__main__":
    main()
