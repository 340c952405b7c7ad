"""From the command to its first answer: `python -m benchmarks.startup`. It needs a screen; Xvfb will do."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import w2v_studio as w2v
from benchmarks.common import print_header, print_machine, print_row, spread
from benchmarks.gensim_peer.client import PYTHON

# Runs the program, and prints a line once its window is painted or, for the demo, its first map.
WATCHED = """
import os, sys
from w2v_studio.cli.main import main
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

def look():
    for window in QApplication.topLevelWidgets():
        if hasattr(window, "studio") and window.windowHandle().isExposed():
            if sys.argv[1] == "open" or len(window.map.canvas.scene.points):
                window.repaint()
                print(flush=True)
                window.studio.close()
                os._exit(0)

application = QApplication([])
timer = QTimer(interval=10, timeout=look)
timer.start()
main()
"""


def first_line(*arguments: object, python: object = sys.executable, **environment: str) -> float:
    started = time.perf_counter()
    command = [str(python), *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as process:
        assert process.stdout.readline()
        seconds = time.perf_counter() - started
        process.communicate()
    return seconds


def main(folder: Path) -> None:
    print_machine()
    compileall.compile_dir(w2v.__path__[0], quiet=1)  # as an installer does
    w2v.train(w2v.sample_path()).save(model := folder / "m.w2vs")
    print_header("Until", "Seconds")
    importing = [first_line("-c", "import gensim; print()", python=PYTHON) for _ in range(6)]
    print_row("`import gensim` returns", spread(importing[1:], 2))
    for title, arguments in {
        "`--help` answers": ("-m", "w2v_studio", "--help"),
        "`neighbours` answers": ("-m", "w2v_studio", "neighbours", model, "war"),
        "The window is up": ("-c", WATCHED, "open"),
        "`demo` shows its first map": ("-c", WATCHED, "demo"),
    }.items():
        print_row(title, spread([first_line(*arguments) for _ in range(6)][1:], 2))
    empty = [str(folder / f"cache {number}") for number in range(3)]
    first = [first_line("-c", WATCHED, "demo", NUMBA_CACHE_DIR=each, W2V_STUDIO_CACHE=each) for each in empty]
    print_row("The same, on the very first launch", spread(first))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["W2V_STUDIO_CACHE"] = os.environ["W2V_STUDIO_DATA"] = os.environ["XDG_CONFIG_HOME"] = scratch
        main(Path(scratch))
