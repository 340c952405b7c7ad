"""A button that starts further runs, and so waits for text and for idle cores."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton

from w2v_studio.gui.studio import Studio
from w2v_studio.gui.widgets.basics import button, tooltip
from w2v_studio.translation import tr

_NO_TEXT = tr("It needs the text: open that first.")


def run_button(
    studio: Studio, text: str, clicked: Callable[[], object], role: str = "primary", tip: str = ""
) -> QPushButton:
    widget, state = button(text, clicked, role), studio.state

    def update() -> None:
        widget.setEnabled(studio.quality.can_train)
        widget.setToolTip(tooltip(tip if state.corpus else _NO_TEXT))

    for signal in (studio.jobs.changed, state.phase_changed, state.corpus_changed):
        signal.connect(update)
    update()
    return widget
