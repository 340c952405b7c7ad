"""Driving the real window. It needs a screen; Xvfb will do."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QLineEdit

from w2v_studio.gui.controllers.handover_dialogs import HandOverDialog
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.shell.window import MainWindow
from w2v_studio.gui.startup.application import collect_garbage_on_gui_thread, prepare_application


@contextmanager
def open_window() -> Iterator[MainWindow]:
    QCoreApplication.setOrganizationName("w2v-studio-benchmark")
    prepare_application()
    window = MainWindow(Studio())
    window.show()
    collector = collect_garbage_on_gui_thread()
    longest_stall(lambda: None, window.windowHandle().isExposed)
    try:
        yield window
    finally:
        collector.timer.stop()
        window.studio.close()


def longest_stall(action: Callable[[], object], until: Callable[[], object], tick_ms: int = 10) -> float:
    """Run the event loop from the action until the condition holds. Returns its longest pause, in ms."""
    loop, ticks = QEventLoop(), [time.perf_counter()]
    timer = QTimer(interval=tick_ms, timerType=Qt.TimerType.PreciseTimer)

    def tick() -> None:
        ticks.append(time.perf_counter())
        if until():
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    action()
    loop.exec()
    timer.stop()
    return 1000 * max(later - earlier for earlier, later in pairwise(ticks))


def settle(window: MainWindow, action: Callable[[], object] = lambda: None) -> float:
    """The longest stall until all that the action began is over."""
    return longest_stall(action, lambda: not window.studio.jobs.is_busy() and not window.map.canvas.glide.is_under_way)


def save_without_asking(window: MainWindow, path: Path) -> None:
    """Accept each dialog of handing over as it comes, and save under one name with the first ending on offer."""
    window.commands.dialogs.save_path = lambda _title, _name, kinds: path.with_suffix(next(iter(kinds)))
    HandOverDialog.exec = lambda _: True


def enter(box: QLineEdit, text: str) -> None:
    """Type some text into a box, and press Enter."""
    box.setText(text)
    box.returnPressed.emit()
    box.editingFinished.emit()
