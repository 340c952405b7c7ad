"""Starting the window."""

from collections.abc import Sequence
from pathlib import Path

from w2v_studio.gui.system_check import check_system


def launch(paths: Sequence[Path], train: bool = False) -> int:
    check_system()
    from w2v_studio.gui.application import run_application  # importing Qt is what could fail

    return run_application(paths, train)
