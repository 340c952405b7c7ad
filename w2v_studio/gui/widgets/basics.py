"""Labels, buttons and boxes in the house style. Whatever text they are given stays plain text."""

import html
from collections.abc import Callable, Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QWidget,
)

from w2v_studio.gui.widgets import theme

STRETCH = None  # in a row or a column: the space that is left over
Item = QWidget | QLayout | int | None


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    if wrap:
        widget.setMinimumWidth(1)  # or one long word would widen the window
    return widget


class ElidedLabel(QLabel):
    """One line that ends in an ellipsis where it does not fit, and never widens its panel."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


def button(text: str, clicked: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    widget = QPushButton(text.replace("&", "&&"))
    widget.setProperty("role", role)
    widget.setAutoDefault(False)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setToolTip(tooltip(tip))
    if role == "link":
        widget.setCursor(Qt.CursorShape.PointingHandCursor)
    widget.clicked.connect(lambda: clicked())
    return widget


def tool(icon: str, tip: str, clicked: Callable[[], object], checkable: bool = False) -> QPushButton:
    """Make a button that is only an icon. The tip's first sentence names it."""
    widget = button("", clicked, "tool", tip)
    widget.setIcon(theme.icon(icon))
    widget.setIconSize(QSize(18, 18))
    widget.setAccessibleName(tip.partition(".")[0])
    widget.setCheckable(checkable)
    return widget


def menu_button(
    text: str, entries: Callable[[], Iterable[tuple[str, Callable[[], object]]]], tip: str = ""
) -> QPushButton:
    """Make a button whose menu is filled each time that it opens."""
    widget = button(text, lambda: None, "choice", tip)
    menu = QMenu(widget)

    def fill() -> None:
        menu.clear()
        for title, act in entries():
            menu.addAction(menu_text(title)).triggered.connect(lambda *_, act=act: act())

    menu.aboutToShow.connect(fill)
    widget.setMenu(menu)
    return widget


def menu_text(text: str) -> str:
    """Escape a user's text for a menu, where & marks a shortcut and a tab starts a column."""
    return " ".join(text[:60].split()).replace("&", "&&")


def set_shown(widget: QWidget, is_shown: bool) -> None:
    """Show or hide a widget. One that is still being built has no parent, and would flash up as a window."""
    if widget.parent() or not is_shown:
        widget.setVisible(is_shown)


def tooltip(text: str) -> str:
    """Make a tooltip of plain text.

    Qt wraps only those that are markup, and guesses which are, so this marks it up and escapes the text.
    """
    return text and f"<qt>{html.escape(text)}</qt>"


def row(*items: Item, margins: tuple[int, int] = (0, 0), spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, margins, spacing)


def column(*items: Item, margins: tuple[int, int] = (0, 0), spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, margins, spacing)


def frame(layout: QLayout, role: str = "") -> QFrame:
    widget = QFrame()
    widget.setProperty("role", role)
    widget.setLayout(layout)
    return widget


def scrolling(layout: QLayout, role: str = "") -> QScrollArea:
    area = QScrollArea()
    area.setWidget(frame(layout, role))
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # it scrolls to whatever has the focus within it
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def split(orientation: Qt.Orientation, sizes: dict[QWidget, int]) -> QSplitter:
    """Make a splitter, in which the widget of size 0 takes the rest."""
    splitter = QSplitter(orientation)
    splitter.setObjectName("-".join(type(widget).__name__ for widget in sizes))  # for the remembered layout
    splitter.setHandleWidth(1)
    splitter.setChildrenCollapsible(False)
    for number, (widget, size) in enumerate(sizes.items()):
        splitter.addWidget(widget)
        splitter.setStretchFactor(number, 0 if size else 1)
    splitter.setSizes([size or 400 for size in sizes.values()])
    return splitter


def stretching(box: QBoxLayout, *items: QWidget | QLayout) -> QBoxLayout:
    """Give a box's spare room to these items, and return the box."""
    for item in items:
        box.setStretchFactor(item, 1)
    return box


def _box(
    direction: QBoxLayout.Direction, items: tuple[Item, ...], margins: tuple[int, int], spacing: int
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(*margins, *margins)
    box.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box
