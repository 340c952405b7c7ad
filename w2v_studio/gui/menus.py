"""The menu bar."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from w2v_studio.gui.commands import Commands
from w2v_studio.gui.studio import Studio


def add_menus(
    window: QMainWindow,
    studio: Studio,
    commands: Commands,
    find_word: Callable[[], object],
    save_map: Callable[[], object],
    save_report: Callable[[], object],
    sidebar: QWidget,
) -> None:
    state = studio.state
    conditions: dict[QAction, Callable[[], object]] = {}

    def add(
        menu: QMenu, text: str, act: Callable[[], object], keys: str = "", when: Callable[[], object] | None = None
    ) -> None:
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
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
    add(file, "Save the m&ap…", save_map, "", lambda: state.checkpoint and state.tab == "explore")
    add(file, "Save a &report…", save_report, "", lambda: state.checkpoint)
    file.addSeparator()
    add(file, "&Clear the text cache", studio.files.clear_cache)
    add(file, "&Quit", window.close, "Ctrl+Q")

    model = window.menuBar().addMenu("&Model")
    add(model, "&Train", commands.train, "Ctrl+R", lambda: state.corpus and state.phase == "idle" and not state.draft)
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
    add(view, "Hide or show the &side bar", lambda: sidebar.setVisible(sidebar.isHidden()), "F9")

    for signal in (
        *(state.corpus_changed, state.draft_changed, state.phase_changed),
        *(state.space_changed, state.place_changed, state.tab_changed),
    ):
        signal.connect(update)
    update()
