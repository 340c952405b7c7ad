"""Runs `w2v-studio demo` in Chinese, and ends it once it has a map, neighbours, scores and lessons."""

import os

from PySide6.QtCore import QCoreApplication, QSettings, QTimer
from PySide6.QtWidgets import QApplication

import w2v_studio
from w2v_studio.cli.main import main


def look() -> None:
    from w2v_studio.teaching.lessons import lesson_paths

    [window] = [each for each in QApplication.topLevelWidgets() if hasattr(each, "studio")]
    state = window.studio.state
    if state.message:
        print(state.message, state.details)
        QApplication.exit(1)
    elif state.selection and len(window.map.canvas.scene.points) and window.curves.scores.chart.listDataItems()[1:]:
        is_translated = window.tabs.tabText(0) != "Explore"
        is_whole = len(lesson_paths()) == 10 and is_translated and not window.windowIcon().isNull()
        print("The demo runs" if is_whole else "Resources are missing", "from", w2v_studio.__path__[0])
        QApplication.exit(not is_whole)


assert not os.access(w2v_studio.__path__[0], os.W_OK)
application = QApplication([])
QSettings("w2v-studio", "W2V Studio").setValue("language", "zh_CN")
timer = QTimer(QCoreApplication.instance(), interval=200, timeout=look)
timer.start()
main(["demo"])
