"""The settings of the next run."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from w2v_studio.gui import theme
from w2v_studio.gui.studio import Studio
from w2v_studio.gui.widgets.basics import STRETCH, button, column, frame, label, row, tooltip
from w2v_studio.gui.widgets.fields import Choice, Form, NumberField
from w2v_studio.training.automatic import reasons, resolve
from w2v_studio.training.settings import ARCHITECTURE_NAMES, AUTOMATIC, LIMITS, TITLES, Choices

_ARCHITECTURE_TIP = (
    "Skip-gram learns by guessing the words around a word, and does better on rare words. "
    "CBOW learns by guessing a word from those around it, and did better on analogies in our trials."
)
# Setting: its step and its tooltip.
_BASIC = {
    "dim": (16, "How many numbers describe each word. More can hold finer meaning, but need more text."),
    "window": (
        1,
        "How many words on each side count as a word's context, at most. A narrow window groups words that can "
        "replace each other; a wide one groups words of one topic.",
    ),
    "epochs": (1, "How many times training goes through the text. A small text needs more."),
}
_ADVANCED = {
    "negative": (1, "How many random words each true pair is told apart from. More is slower."),
    "sample": (
        1e-4,
        "Words that make up more than about this share of the text, such as “the”, are often skipped, which "
        "leaves more attention for the rest. Smaller skips more; 0 turns it off.",
    ),
    "lr": (
        0.005,
        "The size of the first steps; it falls to nearly zero by the end. Too high, and training diverges.",
    ),
    "threads": (1, "How many processor cores train at once. With 1, a seed repeats exactly."),
    "seed": (1, "Decides the random start and the random choices. Try another to see what is only chance."),
}


def number_field(setting: str) -> NumberField:
    return NumberField(*LIMITS[setting], (_BASIC | _ADVANCED)[setting][0], "Auto" if setting in AUTOMATIC else "")


def setting_tip(setting: str) -> str:
    return (_BASIC | _ADVANCED)[setting][1]


class SettingsPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._state = studio.state
        self.architecture = Choice(ARCHITECTURE_NAMES)
        self.fields: dict[str, NumberField] = {}
        basic, advanced = Form(), Form()
        basic.add("Architecture", self.architecture, _ARCHITECTURE_TIP)
        for form, settings in ((basic, _BASIC), (advanced, _ADVANCED)):
            for name, (_, tip) in settings.items():
                field = self.fields[name] = number_field(name)
                form.add(TITLES[name], field, tip)
                field.valueChanged.connect(self._store)
        self._advanced = frame(advanced)
        self.toggle = button("Advanced", lambda: self._expand(self._advanced.isHidden()), "link")
        self.reset = button("Reset", self._reset, "link", "Let every setting follow from the text again.")
        why = button("Why?", self._state.seek_settings, "link", "Why these settings, and a search for better ones.")
        self.setLayout(
            column(
                label("SETTINGS", "heading"),
                2,
                basic,
                row(self.toggle, STRETCH, self.reset, 4, why),
                self._advanced,
                spacing=5,
            )
        )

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
        self._state.set_settings(Choices(self.architecture.chosen(), **numbers))

    def _reset(self) -> None:
        self._state.set_settings(Choices(self._state.settings.arch))

    def _show(self) -> None:
        choices, corpus = self._state.settings, self._state.corpus
        counts = corpus.kept_counts if corpus and corpus.kept_words else None
        automatic = None if counts is None else resolve(Choices(choices.arch), counts)
        why = {} if counts is None else reasons(choices, counts)
        with QSignalBlocker(self.architecture):
            self.architecture.choose(choices.arch)
        for name, field in self.fields.items():
            field.show_number(getattr(choices, name))
            field.setToolTip(tooltip(f"{setting_tip(name)} {why.get(name, '')}"))
            if name in AUTOMATIC:
                field.automatic = getattr(automatic, name, None)
                field.setSpecialValueText(f"Auto ({automatic.spelled(name)})" if automatic else "Auto")
        self.reset.setVisible(choices != Choices(choices.arch))
