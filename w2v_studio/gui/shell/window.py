"""The main window. It only arranges the panels."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabBar, QWidget

from w2v_studio.gui.controllers.commands import Commands
from w2v_studio.gui.controllers.diagnosis import Diagnosis
from w2v_studio.gui.controllers.outputs import Outputs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.shell.banner import Banner
from w2v_studio.gui.shell.context_menus import add_context_menus
from w2v_studio.gui.shell.menus import Menus
from w2v_studio.gui.shell.sidebar import Sidebar
from w2v_studio.gui.shell.space_selector import SpaceSelector
from w2v_studio.gui.shell.status import StatusBar
from w2v_studio.gui.shell.welcome import WelcomePanel
from w2v_studio.gui.state.remembered import remember_layout, restore_layout
from w2v_studio.gui.state.tabs import TABS, has_use, tab_entry
from w2v_studio.gui.views.map.panel import MapPanel
from w2v_studio.gui.views.timeline.curves import CurvesPanel
from w2v_studio.gui.views.warning import NoiseWarning
from w2v_studio.gui.views.words.query import QueryPanel
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import STRETCH, column, frame, row, split, stretching
from w2v_studio.runtime.translation import tr

if TYPE_CHECKING:
    from w2v_studio.gui.shell.preview import PreviewPanel
    from w2v_studio.gui.tabs.documents.panel import DocumentsPanel
    from w2v_studio.gui.tabs.groups.panel import GroupsPanel
    from w2v_studio.gui.tabs.items.panel import ItemsPanel
    from w2v_studio.gui.tabs.items.quality import ItemQualityPanel
    from w2v_studio.gui.tabs.learn.panel import LearnPanel
    from w2v_studio.gui.tabs.learn.presenter import Presenter
    from w2v_studio.gui.tabs.matrices.panel import CenterContextPanel
    from w2v_studio.gui.tabs.quality.panel import QualityPanel
    from w2v_studio.gui.tabs.text.panel import TextPanel


class MainWindow(QMainWindow):
    """What a newcomer sees is built at once, and every other panel is imported and built when first needed."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.studio = studio
        self.commands = Commands(studio, self)
        self.outputs = Outputs(studio, self.commands.dialogs)
        self.may_close = False  # the user has saved their work, or given it up
        self._built: list[QWidget] = []
        self._table: object = None  # of the items that the tabs are arranged for
        self.banner = Banner(studio.state)
        self.welcome = WelcomePanel(studio, self.commands)
        self.sidebar = Sidebar(studio, self.commands)
        self.selector = SpaceSelector(studio.state)
        self.map = MapPanel(studio, self.outputs)
        self.diagnosis = Diagnosis(studio)
        self.warning = NoiseWarning(studio.state, self.diagnosis)
        self.map_page = frame(column(self.map))  # it keeps the place while the presenter has the map
        self.curves = CurvesPanel(studio)
        self.query = QueryPanel(studio)
        self.status = StatusBar(studio)
        self.tabs = QTabBar()

        self._pages, self._tab_pages, self._views = QStackedWidget(), QStackedWidget(), QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._workspace = self._arrange_workspace()
        self._pages.addWidget(self._workspace)
        layout = column(self.banner, self._pages, self.status, spacing=0)
        layout.setStretchFactor(self._pages, 1)
        self.setCentralWidget(frame(layout))
        self.menus = Menus(self)
        add_context_menus(self, studio.state, self.outputs)
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().boundedTo(QSize(1440, 880)))
        theme.apply_stylesheet(self)
        self._restyling = QTimer(self, singleShot=True, interval=20)
        self._restyling.timeout.connect(self._change_theme)
        theme.announcer.changed.connect(self._restyling.start)
        restore_layout(self)
        self.diagnosis.changed.connect(self._show_findings)
        studio.state.draft_changed.connect(self._show_page)
        studio.state.corpus_changed.connect(self._show_page)
        studio.state.project_changed.connect(self._show_page)
        studio.state.tab_changed.connect(self._show_page)
        studio.state.presenting_changed.connect(self._present)
        self._show_page()

    def _change_theme(self) -> None:
        """Restyle the window.

        That takes time for each widget, so the other tabs' panels are set aside first, one at each turn.
        """
        if panel := next((each for each in self._built if each.parent() and each.isHidden()), None):
            panel.setParent(None)
            self._restyling.start()
        else:
            theme.apply_stylesheet(self)

    @cached_property
    def center_context(self) -> CenterContextPanel:
        from w2v_studio.gui.tabs.matrices.panel import CenterContextPanel

        return self._kept(CenterContextPanel(self.studio))

    @cached_property
    def documents(self) -> DocumentsPanel:
        from w2v_studio.gui.tabs.documents.panel import DocumentsPanel

        return self._kept(DocumentsPanel(self.studio, self.commands.dialogs, self.outputs))

    @cached_property
    def quality(self) -> QualityPanel:
        from w2v_studio.gui.tabs.quality.panel import QualityPanel

        return self._kept(QualityPanel(self.studio, self.commands, self.outputs, self.diagnosis))

    @cached_property
    def items(self) -> ItemsPanel:
        from w2v_studio.gui.tabs.items.panel import ItemsPanel

        return self._kept(ItemsPanel(self.studio, self.commands, self.outputs))

    @cached_property
    def item_quality(self) -> ItemQualityPanel:
        from w2v_studio.gui.tabs.items.quality import ItemQualityPanel

        def show_item(row: int) -> None:
            self.studio.state.set_tab("documents")
            self.items.show_item(row)

        return self._kept(ItemQualityPanel(self.studio, self.commands.dialogs, self.outputs, show_item))

    @cached_property
    def groups(self) -> GroupsPanel:
        from w2v_studio.gui.tabs.groups.panel import GroupsPanel

        return self._kept(GroupsPanel(self.studio, self.commands.dialogs, self.outputs))

    @cached_property
    def learn(self) -> LearnPanel:
        from w2v_studio.gui.tabs.learn.panel import LearnPanel

        return self._kept(LearnPanel(self.studio, self.commands.dialogs))

    @cached_property
    def text(self) -> TextPanel:
        from w2v_studio.gui.tabs.text.panel import TextPanel

        return self._kept(TextPanel(self.studio))

    @cached_property
    def preview(self) -> PreviewPanel:
        from w2v_studio.gui.shell.preview import PreviewPanel

        return self._kept(PreviewPanel(self.studio, self.commands))

    @cached_property
    def presenter(self) -> Presenter:
        from w2v_studio.gui.tabs.learn.presenter import Presenter

        borrowed = self.map, lambda: self.items.map, self.curves.timeline, self.learn
        return self._kept(Presenter(self.studio, self.commands, self.diagnosis, *borrowed))

    def _kept[Panel: QWidget](self, panel: Panel) -> Panel:
        add_context_menus(panel, self.studio.state, self.outputs)
        self._built.append(panel)
        return panel

    def _arrange_workspace(self) -> QWidget:
        state, views, pages = self.studio.state, self._views, self._tab_pages
        views.addWidget(self.map_page)
        middle = split(Qt.Orientation.Vertical, {views: 0, self.curves: 150})
        middle.setCollapsible(1, True)
        pages.addWidget(with_query := split(Qt.Orientation.Horizontal, {middle: 0, self.query: 340}))

        def show_tab() -> None:
            embedding = state.tabs_model
            if not has_use(state.tab, embedding):
                state.set_tab("documents")
                return
            with QSignalBlocker(self.tabs):
                for at, tab in enumerate(TABS):
                    self.tabs.setTabVisible(at, has_use(tab, embedding))
                self.tabs.setTabText(list(TABS).index("documents"), tab_entry("documents", embedding).title)
                self.tabs.setCurrentIndex(list(TABS).index(state.tab))
            entry = tab_entry(state.tab, embedding)
            panel = getattr(self, entry.panel)
            if entry.has_query:
                _bring_forward(views, panel)
            _bring_forward(pages, with_query if entry.has_query else panel)
            self.selector.setVisible(entry.shows_vectors)
            self.sidebar.set_needed(entry.needs_project and entry is TABS[state.tab])

        def follow_table() -> None:
            table = state.tabs_model.table if state.tabs_model else None
            if table is not self._table:
                self._table = table
                show_tab()

        for entry in TABS.values():
            self.tabs.addTab(entry.title)
        self.tabs.setDrawBase(False)
        self.tabs.setAccessibleName(tr("Workspaces"))
        self.tabs.currentChanged.connect(lambda index: state.set_tab(list(TABS)[index]))
        state.tab_changed.connect(show_tab)
        state.space_changed.connect(follow_table)
        state.corpus_changed.connect(follow_table)
        top = frame(row(self.tabs, STRETCH, self.selector, 12, spacing=0), "tabs")
        explorer = stretching(column(top, self.warning, pages, spacing=0), pages)
        return split(Qt.Orientation.Horizontal, {self.sidebar: 280, frame(explorer): 0})

    def _show_findings(self) -> None:
        count, at = len(self.diagnosis.findings or ()), list(TABS).index("quality")
        title = TABS["quality"].title
        self.tabs.setTabText(at, f"{title} ({count})" if count else title)
        self.tabs.setTabIcon(at, theme.icon("alert-circle", "asked") if count else QIcon())

    def _show_page(self) -> None:
        state = self.studio.state
        name, mark = state.project.name, " •" if state.project.has_unsaved_work else ""
        self.setWindowTitle(f"{name}{mark} – W2V Studio" if name else "W2V Studio")
        page: QWidget = self.welcome
        if state.is_presenting:
            page = self.presenter
        elif state.draft:
            page = self.preview
        elif state.corpus or state.checkpoint or not TABS[state.tab].needs_project:
            page = self._workspace
        _bring_forward(self._pages, page)

    def _present(self) -> None:
        is_presenting = self.studio.state.is_presenting
        self.menuBar().setVisible(not is_presenting)
        self.status.setVisible(not is_presenting)
        full, states = Qt.WindowState.WindowFullScreen, self.windowState()
        self.setWindowState(states | full if is_presenting else states & ~full)
        self._show_page()
        self.presenter.set_active(is_presenting)

    def find_word(self) -> None:
        state = self.studio.state
        if state.tab == "documents" or not has_use("explore", state.tabs_model):
            state.set_tab("documents")
            search = getattr(self, tab_entry("documents", state.tabs_model).panel).search
            search.setFocus()
            search.selectAll()
            return
        if not TABS[self.studio.state.tab].has_query:
            self.studio.state.set_tab("explore")
        self.query.box.setFocus()
        self.query.box.selectAll()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would take it from where it came
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        self.commands.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.studio.files.is_writing:  # closing now would cancel it
            self.studio.jobs.changed.connect(self.close, Qt.ConnectionType.SingleShotConnection)
            event.ignore()
            return
        if not self.may_close:
            self.commands.saving.after_saving(self._close_for_good)
        event.setAccepted(self.may_close)

    def _close_for_good(self) -> None:
        self.may_close = True
        self.studio.state.set_presenting(False)
        remember_layout(self)
        self.close()  # Qt ignores this inside `closeEvent`; it counts when a save has just ended


def _bring_forward(stack: QStackedWidget, page: QWidget) -> None:
    if stack.indexOf(page) < 0:
        stack.addWidget(page)
    stack.setCurrentWidget(page)
