"""The menu that every table, chart and figure has."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QMenu, QWidget

from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.state.window_state import State
from w2v_studio.gui.views.map.canvas import MapCanvas
from w2v_studio.gui.widgets.basics import menu_text
from w2v_studio.gui.widgets.figure import Figure
from w2v_studio.gui.widgets.plots import LineChart
from w2v_studio.gui.widgets.table_view import Table
from w2v_studio.runtime.translation import tr

Entries = dict[str, Callable[[], object]]


def add_context_menus(window: QWidget, state: State, outputs: Outputs) -> None:
    def show(widget: QWidget, at: QPoint) -> None:
        menu = QMenu(widget)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, act in _entries(widget, at, state, outputs).items():
            menu.addAction(text).triggered.connect(lambda *_, act=act: act())
        menu.popup((widget.viewport() if isinstance(widget, Table) else widget).mapToGlobal(at))

    for widget in window.findChildren(QWidget):
        if isinstance(widget, Table | LineChart | Figure):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            if widget.focusPolicy() == Qt.FocusPolicy.NoFocus:  # so that the keyboard reaches its menu
                widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            widget.customContextMenuRequested.connect(partial(show, widget))
        if isinstance(widget, Table):
            widget.copy_wanted.connect(lambda table=widget: outputs.copy_table(table.contents()))


def _entries(widget: QWidget, at: QPoint, state: State, outputs: Outputs) -> Entries:
    if isinstance(widget, Table):
        return _for_word(widget.word_at(widget.indexAt(at)), state) | {
            tr("&Copy the table"): partial(outputs.copy_table, widget.contents()),
            tr("&Save as CSV or Excel…"): partial(
                outputs.save_table, widget.accessibleName() or "table", widget.contents()
            ),
        }
    assert isinstance(widget, Figure | LineChart)
    found = widget.word_at(QPointF(at) / widget.zoom) if isinstance(widget, MapCanvas) else None
    return _for_word(found[0] if found else "", state) | {
        tr("&Save as PNG, SVG or PDF…"): partial(outputs.save_figure, widget),
        tr("Choose &title, size and labels, and save…"): partial(outputs.save_figure, widget, is_adjusted=True),
    }


def _for_word(word: str, state: State) -> Entries:
    if not word or state.space is None:
        return {}
    name, current = menu_text(word), state.lists.current
    to_list = (
        tr("Add “{name}” to the list {list}", name=name, list=menu_text(current.name))
        if current
        else tr("Start a list with “{name}”", name=name)
    )
    return {
        tr("Unpin “{name}”", name=name) if word in state.pins else tr("Pin “{name}”", name=name): partial(
            state.toggle_pins, [word]
        ),
        to_list: lambda: state.lists.add([word]),
    }
