"""The menu bar."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from w2v_studio.gui.shell import help
from w2v_studio.gui.startup import language
from w2v_studio.gui.state.remembered import forget_files, recent_files
from w2v_studio.gui.state.tabs import TABS
from w2v_studio.gui.widgets import theme
from w2v_studio.gui.widgets.basics import menu_text
from w2v_studio.runtime.translation import LANGUAGES, tr
from w2v_studio.storage.downloads import DOWNLOADS, can_download

if TYPE_CHECKING:
    from w2v_studio.gui.shell.window import MainWindow

Act = Callable[[], object]
Key = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: MainWindow) -> None:
        self._window, self._studio, self._commands = window, window.studio, window.commands
        self._conditions: dict[QAction, Act] = {}
        for title, fill in (
            (tr("&File"), self._file),
            (tr("&Edit"), self._edit),
            (tr("&Model"), self._model),
            (tr("&View"), self._view),
            (tr("&Help"), self._help),
        ):
            fill(window.menuBar().addMenu(title))
        state = self._studio.state
        for signal in (
            *(state.corpus_changed, state.draft_changed, state.phase_changed, state.timeline_changed),
            *(state.space_changed, state.place_changed, state.tab_changed, state.project_changed),
        ):
            signal.connect(self._update)
        self._update()

    def _file(self, menu: QMenu) -> None:
        add, commands, state, window = partial(self._add, menu), self._commands, self._studio.state, self._window
        add(tr("&Open…"), commands.open_files, Key.Open)
        add(tr("Open a &folder…"), commands.open_folder, "Ctrl+Shift+O")
        add(tr("Open a pro&ject or vectors…"), commands.open_model, "Ctrl+Alt+O")
        self.recent = menu.addMenu(tr("Open rece&nt"))
        self.recent.aboutToShow.connect(self._list_recent)
        add(tr("Try the sam&ple"), commands.try_sample)
        downloads = menu.addMenu(tr("&Download") if can_download() else tr("Download (needs gensim)"))
        downloads.setEnabled(can_download())
        for name, title in DOWNLOADS.items():
            self._add(downloads, f"{title}…", partial(commands.download, name))
        menu.addSeparator()
        add(
            tr("Add ro&ws to the project…"),
            commands.add_rows,
            "",
            lambda: state.project.model and state.project.text_record,
        )
        add(tr("&Save"), commands.saving.save, Key.Save, lambda: state.checkpoint)
        add(tr("Sa&ve as…"), commands.saving.save_as, "", lambda: state.checkpoint)
        add(
            tr("Save w&ith its text…"),
            commands.saving.save_with_text,
            "Ctrl+Shift+S",
            lambda: state.checkpoint and state.project.text,
        )
        add(tr("&Export vectors…"), commands.export, "Ctrl+E", lambda: state.checkpoint)
        add(tr("Save the m&ap…"), window.map.save, "", lambda: state.checkpoint and state.tab == "explore")
        add(
            tr("Save the time&line as a GIF…"),
            window.map.save_timeline,
            "",
            lambda: len(state.timeline.checkpoints) > 1 and state.tab == "explore",
        )
        handover = menu.addMenu(tr("&Hand over"))
        for title, act in window.outputs.handover_entries():
            self._add(handover, title, act, "", lambda: state.checkpoint and not state.checkpoint.embedding.is_of_items)
        menu.addSeparator()
        add(tr("&Clear the text cache"), self._studio.text.clear_cache)
        add(tr("&Quit"), window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _edit(self, menu: QMenu) -> None:
        add, state = partial(self._add, menu), self._studio.state
        add(
            tr("&Undo the change to a theme or a list"),
            lambda: state.lists.undo(),
            Key.Undo,
            lambda: state.lists.can_undo,
        )
        add(tr("&Redo it"), lambda: state.lists.redo(), Key.Redo, lambda: state.lists.can_redo)
        menu.addSeparator()
        add(tr("Pas&te text or files"), self._commands.paste, Key.Paste)
        add(
            tr("Copy as &Python"),
            partial(self._commands.copy_run, as_python=True),
            "",
            lambda: state.checkpoint and state.checkpoint.settings,
        )
        add(
            tr("Copy as &command"),
            partial(self._commands.copy_run, as_python=False),
            "",
            lambda: state.checkpoint and state.checkpoint.settings,
        )
        menu.addSeparator()
        add(tr("&Find a word"), self._window.find_word, Key.Find, lambda: state.checkpoint)
        add(tr("&Search the text"), lambda: state.seek_text(""), "Ctrl+Shift+F", lambda: state.corpus)

    def _model(self, menu: QMenu) -> None:
        add, state, training = partial(self._add, menu), self._studio.state, self._studio.training
        add(
            tr("&Train"),
            self._commands.train,
            "Ctrl+R",
            lambda: state.corpus and state.phase == "idle" and not state.draft,
        )
        add(tr("&Pause or resume"), training.pause_or_resume, "Ctrl+P", lambda: state.phase in ("running", "paused"))
        add(tr("&Stop"), training.stop, "Ctrl+.", lambda: state.phase != "idle")
        menu.addSeparator()
        add(tr("&Finish the stopped run"), training.resume, "", lambda: state.can_resume)
        add(tr("&Continue on the open text"), self._commands.continue_model, "", lambda: state.can_continue)
        add(tr("Find &better settings…"), state.seek_settings, "", lambda: state.corpus and not state.draft)

    def _view(self, menu: QMenu) -> None:
        add, state = partial(self._add, menu), self._studio.state
        for number, (tab, entry) in enumerate(TABS.items(), 1):
            add(
                entry.title,
                partial(state.set_tab, tab),
                f"Ctrl+{number}",
                (lambda: state.corpus or state.checkpoint) if entry.needs_project else None,
            )
        menu.addSeparator()
        add(tr("&Back"), lambda: state.step(-1), "Alt+Left", lambda: state.history.can_step(-1))
        add(tr("F&orward"), lambda: state.step(1), "Alt+Right", lambda: state.history.can_step(1))
        menu.addSeparator()
        add(tr("Hide or show the &side bar"), self._window.sidebar.toggle, "F9")
        add(tr("&Present"), lambda: state.set_presenting(not state.is_presenting), "F5")
        menu.addSeparator()
        looks = {"system": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
        _one_of(menu.addMenu(tr("&Appearance")), looks, theme.appearance(), theme.choose)
        _one_of(
            menu.addMenu(tr("&Language")),
            {"": tr("As the system"), **LANGUAGES},
            language.chosen(),
            self._commands.choose_language,
        )

    def _help(self, menu: QMenu) -> None:
        self._add(menu, tr("&Keys"), partial(help.show_keys, self._window), "F1")
        self._add(menu, tr("Show the &log of errors"), help.show_log)
        self._add(menu, tr("&About W2V Studio"), partial(help.show_about, self._window)).setMenuRole(
            QAction.MenuRole.AboutRole
        )

    def _add(self, menu: QMenu, text: str, act: Act, keys: Key | str = "", when: Act | None = None) -> QAction:
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: act())
        self._window.addAction(action)  # so that its keys work while the menu bar is hidden
        if when:
            self._conditions[action] = when
        return action

    def _update(self) -> None:
        for action, condition in self._conditions.items():
            action.setEnabled(bool(condition()))

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in recent_files():
            self.recent.addAction(menu_text(path.name)).triggered.connect(
                lambda *_, path=path: self._commands.open([path])
            )
        self.recent.addSeparator()
        self.recent.addAction(tr("Forget them")).triggered.connect(forget_files)


def _one_of(menu: QMenu, texts: Mapping[str, str], chosen: str, choose: Callable[[Any], object]) -> None:
    group = QActionGroup(menu)
    for value, text in texts.items():
        action = group.addAction(menu.addAction(text))
        action.setCheckable(True)
        action.setChecked(value == chosen)
        action.triggered.connect(lambda *_, value=value: choose(value))
