"""Refusals and failures, shown across the top without blocking anything."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from w2v_studio.gui.state import State
from w2v_studio.gui.widgets.basics import button, label, row


class Banner(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.setProperty("role", "banner")
        self.text = label(role="problem", wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = row(self.text, button("Dismiss", lambda: state.set_message("")), margins=(14, 8))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        state.message_changed.connect(self._show)
        self.hide()

    def _show(self) -> None:
        self.text.setText(self._state.message[:1500])
        self.setVisible(bool(self._state.message))
