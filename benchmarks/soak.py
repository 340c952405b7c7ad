"""Random actions in the real window, with its memory: `python -m benchmarks.soak`. It needs a screen; Xvfb will do."""

import argparse
import gc
import os
import sys
import tempfile
from pathlib import Path

import psutil
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

import w2v_studio as w2v
from benchmarks.common import print_header, print_machine, print_row
from benchmarks.screen import open_window, settle
from tests.gui.random_actions import RandomUser
from tests.helpers import topic_text


def main(folder: Path, actions: int, seed: int) -> None:
    print_machine()
    print_header("Actions", "Runs", "MB", "Threads", "Widgets", "Errors")
    with open_window() as window:
        studio, state, errors, runs = window.studio, window.studio.state, [], []
        sys.excepthook = lambda kind, error, trace: studio.jobs.report_failure(error)
        studio.jobs.failed.connect(lambda _, details: details and errors.append(details))
        state.phase_changed.connect(lambda: state.phase == "preparing" and runs.append(None))
        window.map.layouts.set_projection(method="pca")
        QApplication.setQuitOnLastWindowClosed(False)
        user = RandomUser(window, folder, w2v.train(topic_text(300).splitlines()), seed, setattr)
        for done in range(1, actions + 1):
            user.act()
            if not done % (actions // 10):
                settle(window, studio.training.stop)
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
                gc.collect()
                own = psutil.Process()
                print_row(
                    done,
                    len(runs),
                    round(own.memory_info().rss / 1e6),
                    own.num_threads(),
                    len(QApplication.allWidgets()),
                    len(errors),
                )
    sys.exit("\n".join(dict.fromkeys(errors)) or 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["W2V_STUDIO_CACHE"] = os.environ["W2V_STUDIO_DATA"] = scratch
        main(Path(scratch), arguments.actions, arguments.seed)
