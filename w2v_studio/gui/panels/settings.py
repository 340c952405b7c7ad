"""The settings of the next run."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from w2v_studio.gui import theme
from w2v_studio.gui.studio import Studio
from w2v_studio.gui.widgets.basics import button, column, frame, label
from w2v_studio.gui.widgets.fields import Choice, Form, NumberField
from w2v_studio.training.settings import ARCHITECTURE_NAMES, AUTOMATIC, LIMITS, Settings

_ARCHITECTURE_TIP = (
    "Skip-gram learns by guessing the words around a word, and does better on rare words. "
    "CBOW learns by guessing a word from those around it, and is faster."
)
# Setting: its title, its step, and its tooltip.
_BASIC = {
    "dim": ("Dimensions", 10, "How many numbers describe each word. More can hold finer meaning, but need more text."),
    "window": (
        "Window",
        1,
        "How many words on each side count as a word's context, at most. A narrow window groups words that can "
        "replace each other; a wide one groups words of one topic.",
    ),
    "epochs": ("Epochs", 1, "How many times training goes through the text. A small text needs more. 0 is automatic."),
}
_ADVANCED = {
    "negative": ("Negatives", 1, "How many random words each true pair is told apart from. More is slower."),
    "sample": (
        "Subsampling",
        1e-4,
        "Words that make up more than about this share of the text, such as “the”, are often skipped, which "
        "leaves more attention for the rest. Smaller skips more; 0 turns it off.",
    ),
    "lr": (
        "Learning rate",
        0.005,
        "The size of the first steps; it falls to nearly zero by the end. Too high, and training diverges. "
        "0 is automatic.",
    ),
    "threads": ("Threads", 1, "How many processor cores train at once. With 1, a seed repeats exactly. 0 is all."),
    "seed": ("Seed", 1, "Decides the random start and the random choices. Try another to see what is only chance."),
}


def number_field(setting: str) -> NumberField:
    return NumberField(*LIMITS[setting], (_BASIC | _ADVANCED)[setting][1], "Auto" if setting in AUTOMATIC else "")


def setting_tip(setting: str) -> str:
    return (_BASIC | _ADVANCED)[setting][2]


class SettingsPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state = studio.state
        self.architecture = Choice(ARCHITECTURE_NAMES)
        self.fields: dict[str, NumberField] = {}
        basic, advanced = Form(), Form()
        basic.add("Architecture", self.architecture, _ARCHITECTURE_TIP)
        for form, settings in ((basic, _BASIC), (advanced, _ADVANCED)):
            for name, (title, _, tip) in settings.items():
                field = self.fields[name] = number_field(name)
                form.add(title, field, tip)
                field.valueChanged.connect(self._store)
        self._advanced = frame(advanced)
        self.toggle = button("Advanced", lambda: self._expand(self._advanced.isHidden()), "link")
        self.setLayout(column(label("SETTINGS", "heading"), 2, basic, self.toggle, self._advanced, spacing=5))

        self.architecture.currentIndexChanged.connect(self._store)
        self._state.settings_changed.connect(self._show)
        self._state.corpus_changed.connect(self._show)
        self._expand(False)
        self._show()

    def _expand(self, expanded: bool) -> None:
        self._advanced.setVisible(expanded)
        self.toggle.setIcon(theme.icon("chevron-down" if expanded else "chevron-right", theme.colours.accent))

    def _store(self) -> None:
        numbers = {name: field.number() for name, field in self.fields.items()}
        self._state.set_settings(Settings(self.architecture.chosen(), **numbers))

    def _show(self) -> None:
        settings, corpus = self._state.settings, self._state.corpus
        automatic = Settings(settings.arch).resolved(corpus.token_count if corpus else 1)
        with QSignalBlocker(self.architecture):
            self.architecture.choose(settings.arch)
        for name, field in self.fields.items():
            with QSignalBlocker(field):
                field.setValue(getattr(settings, name) or 0)
            if name in AUTOMATIC:
                field.setSpecialValueText(f"Auto ({getattr(automatic, name):g})" if corpus else "Auto")
