"""The menu bar."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from w2v_studio.gui.commands import Commands
from w2v_studio.gui.map.panel import MapPanel
from w2v_studio.gui.panels.sidebar import Sidebar
from w2v_studio.gui.studio import Studio


def add_menus(
    window: QMainWindow,
    studio: Studio,
    commands: Commands,
    find_word: Callable[[], object],
    shown_map: MapPanel,
    save_report: Callable[[], object],
    sidebar: Sidebar,
) -> None:
    state = studio.state
    conditions: dict[QAction, Callable[[], object]] = {}

    def add(
        menu: QMenu, text: str, act: Callable[[], object], keys: str = "", when: Callable[[], object] | None = None
    ) -> None:
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        window.addAction(action)  # so that its keys work while the menu bar is hidden
        action.triggered.connect(lambda: act())
        if when:
            conditions[action] = when

    def update() -> None:
        for action, condition in conditions.items():
            action.setEnabled(bool(condition()))

    file = window.menuBar().addMenu("&File")
    add(file, "&Open text…", commands.open_files, "Ctrl+O")
    add(file, "Open a &folder…", commands.open_folder, "Ctrl+Shift+O")
    add(file, "Pas&te text or files", commands.paste, "Ctrl+V")
    add(file, "Open a &model…", commands.open_model)
    add(file, "Try the sam&ple", commands.try_sample)
    file.addSeparator()
    add(file, "&Save the model…", commands.save, "Ctrl+S", lambda: state.checkpoint)
    add(file, "&Export vectors…", commands.export, "Ctrl+E", lambda: state.checkpoint)
    add(file, "Save the m&ap…", shown_map.save, "", lambda: state.checkpoint and state.tab == "explore")
    add(
        file,
        "Save the time&line as a GIF…",
        shown_map.save_timeline,
        "",
        lambda: len(state.timeline.moments) > 1 and state.tab == "explore",
    )
    add(file, "Save a &report…", save_report, "", lambda: state.checkpoint)
    file.addSeparator()
    add(file, "&Clear the text cache", studio.files.clear_cache)
    add(file, "&Quit", window.close, "Ctrl+Q")

    model = window.menuBar().addMenu("&Model")
    add(model, "&Train", commands.train, "Ctrl+R", lambda: state.corpus and state.phase == "idle" and not state.draft)
    add(model, "&Continue on the open text", commands.continue_model, "", lambda: state.can_continue)
    add(
        model,
        "&Pause or resume",
        studio.training.pause_or_resume,
        "Ctrl+P",
        lambda: state.phase in ("running", "paused"),
    )
    add(model, "&Stop", studio.training.stop, "Ctrl+.", lambda: state.phase != "idle")
    model.addSeparator()
    add(model, "Find &better settings…", state.seek_settings, "", lambda: state.corpus and not state.draft)

    view = window.menuBar().addMenu("&View")
    add(view, "&Find a word", find_word, "Ctrl+F", lambda: state.checkpoint)
    add(view, "Search the &text", lambda: state.seek_text(""), "Ctrl+Shift+F", lambda: state.corpus)
    view.addSeparator()
    add(view, "&Back", lambda: state.step(-1), "Alt+Left", lambda: state.history.can_step(-1))
    add(view, "F&orward", lambda: state.step(1), "Alt+Right", lambda: state.history.can_step(1))
    view.addSeparator()
    add(view, "Hide or show the &side bar", sidebar.toggle, "F9")
    add(view, "&Learn", lambda: state.set_tab("learn"))
    add(view, "&Present", lambda: state.set_presenting(not state.is_presenting), "F5")

    for signal in (
        *(state.corpus_changed, state.draft_changed, state.phase_changed),
        *(state.space_changed, state.place_changed, state.tab_changed, state.timeline_changed),
    ):
        signal.connect(update)
    update()
