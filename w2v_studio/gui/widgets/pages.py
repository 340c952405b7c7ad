"""Small tabs within a panel, and keeping up to date only what is in sight."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, SignalInstance
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import Item, column, row, stretching


class Pages(QWidget):
    def __init__(
        self, pages: Mapping[str, QWidget], *beside_tabs: Item, spacing: int = 6, beside_pages: QWidget | None = None
    ) -> None:
        super().__init__()
        self.tabs, self._stack = QTabBar(), QStackedWidget()
        self.tabs.setProperty("role", "small")
        self.tabs.setAccessibleName(", ".join(pages))
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        self.tabs.setUsesScrollButtons(False)
        for title, page in pages.items():
            self.tabs.addTab(title)
            self._stack.addWidget(page)
        self.tabs.currentChanged.connect(self._stack.setCurrentIndex)
        heading = stretching(row(self.tabs, *beside_tabs), self.tabs)  # with no room, a new tab would scroll it
        body = stretching(row(self._stack, *filter(None, [beside_pages]), spacing=14), self._stack)
        self.setLayout(stretching(column(heading, body, spacing=spacing), body))

    def show_page(self, page: QWidget) -> None:
        self.tabs.setCurrentIndex(self._stack.indexOf(page))

    def offer_page(self, page: QWidget, offered: bool) -> None:
        index = self._stack.indexOf(page)
        if offered != self.tabs.isTabVisible(index):
            if self.tabs.currentIndex() == index:
                self.tabs.setCurrentIndex(0)
            self.tabs.setTabVisible(index, offered)


class WhileShown(QObject):
    """Calls `refresh` on each signal or, if the widget is out of sight then, once it is shown."""

    def __init__(self, widget: QWidget, refresh: Callable[[], object], *signals: SignalInstance) -> None:
        super().__init__(widget)
        self._widget, self._refresh, self._is_stale = widget, refresh, True
        widget.installEventFilter(self)
        for signal in (*signals, theme.announcer.changed):
            signal.connect(self.request)

    def request(self) -> None:
        self._is_stale = not self._widget.isVisible()
        if not self._is_stale:
            self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and self._is_stale:
            self.request()
        return False
