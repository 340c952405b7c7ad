import os
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QWidget

from tests.gui.walk import SIZE, faults_of
from w2v_studio.gui.widgets.basics import label, row
from w2v_studio.gui.widgets.table_view import Table


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_nothing_is_clipped_or_overlaps_on_any_page_at_1280_by_720(language, tmp_path):
    command = [sys.executable, "-m", "tests.gui.walk", language, tmp_path]
    walked = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | {"PYTHONUTF8": "1"})
    assert walked.returncode == 0, walked.stderr
    assert "Traceback" not in walked.stderr
    *faults, places = walked.stdout.splitlines()
    assert faults == []
    assert int(places.split()[0]) > 110


def test_the_walk_notices_each_kind_of_fault(application, qtbot):
    window, table, texts = QWidget(), Table("Word", "A long header"), [label("Some words"), label("Others")]
    qtbot.addWidget(window)
    window.setLayout(row(table, *texts))
    window.resize(*SIZE)
    window.show()
    table.show_list([("a", 123_456.789)])
    assert not list(faults_of(window))
    table.setColumnWidth(1, 30)
    texts[0].setGeometry(texts[1].x(), texts[1].y(), 10, 20)
    found = " ".join(faults_of(window))
    assert all(part in found for part in ("header “A long", "“123456.789”", "text “Some words”", "overlaps"))
