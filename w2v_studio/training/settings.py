"""The settings of a training run, each declared once with its default, its limits and its help."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, Literal

from w2v_studio.runtime.declarations import changed_values, declarations, declare
from w2v_studio.runtime.errors import SettingsError, require_choice
from w2v_studio.runtime.translation import Translated, listed, tr

if TYPE_CHECKING:
    import numpy as np

Architecture = Literal["skipgram", "cbow"]
Objective = Literal["negative", "hierarchical", "softmax", "counts"]
Optimizer = Literal["sgd", "adam"]

SOFTMAX_WORDS = 5000  # the most that a full softmax takes
_USUAL, _VARIATION = "Training", "Variations"
_AUTO, _AS_WINDOW = listed("Auto"), listed("As the window")
_NOT_OF_LEARNING = ("threads", "seed", "blend")


def applies(name: str, arch: Architecture, objective: Objective) -> bool:
    """Say whether a setting has any effect under an architecture and an objective."""
    predicts = objective != "counts"
    return {
        **dict.fromkeys(("arch", "sample", "lr", "optimizer", "subwords"), predicts),
        **dict.fromkeys(("cbow_sum", "exact_gradient"), predicts and arch == "cbow"),
        "negative": objective == "negative",
        "exponent": objective in ("negative", "counts"),
        "tied": objective in ("negative", "softmax"),
        "ppmi": not predicts,
    }.get(name, True)


@dataclass(frozen=True)
class RequestedSettings:
    """The settings that the user asked for. None leaves one to follow from the text, or a side from the window."""

    arch: Architecture = declare(
        "cbow",
        listed("Architecture"),
        listed(
            "Skip-gram learns by guessing the words around a word, and does better on rare words. CBOW learns by "
            "guessing a word from those around it, and did better on analogies in our trials."
        ),
        choices={"cbow": "CBOW", "skipgram": "Skip-gram"},
        group=_USUAL,
    )
    dim: int | None = declare(
        None,
        listed("Dimensions"),
        listed("How many numbers describe each word. More can hold finer meaning, but need more text."),
        limits=(1, 4096),
        step=16,
        unset=_AUTO,
        group=_USUAL,
    )
    window: int | None = declare(
        None,
        listed("Window"),
        listed(
            "How many words on each side count as a word's context, at most. A narrow window groups words that can "
            "replace each other; a wide one groups words of one topic."
        ),
        limits=(1, 1000),
        unset=_AUTO,
        group=_USUAL,
    )
    negative: int = declare(
        5,
        listed("Negatives"),
        listed("How many random words each true pair is told apart from. More is slower."),
        limits=(1, 1000),
        group=_USUAL,
    )
    sample: float | None = declare(
        None,
        listed("Subsampling"),
        listed(
            "Words that make up more than about this share of the text, such as “the”, are often skipped, which "
            "leaves more attention for the rest. Smaller skips more; 0 turns it off."
        ),
        limits=(0.0, 1.0),
        step=1e-4,
        unset=_AUTO,
        group=_USUAL,
    )
    epochs: int | None = declare(
        None,
        listed("Epochs"),
        listed("How many times training goes through the text. A small text needs more."),
        limits=(1, 100_000),
        unset=_AUTO,
        group=_USUAL,
    )
    lr: float | None = declare(
        None,
        listed("Learning rate"),
        listed("The size of the first steps; it falls to nearly zero by the end. Too high, and training diverges."),
        limits=(1e-6, 100.0),
        step=0.005,
        unset=_AUTO,
        group=_USUAL,
    )
    threads: int | None = declare(
        None,
        listed("Threads"),
        listed("How many processor cores train at once. With 1, a seed repeats exactly."),
        limits=(1, 256),
        unset=_AUTO,
        group=_USUAL,
    )
    seed: int = declare(
        1,
        listed("Seed"),
        listed("Decides the random start and the random choices. Try another to see what is only chance."),
        limits=(0, 2**31 - 1),
        group=_USUAL,
    )
    objective: Objective = declare(
        "negative",
        listed("Objective"),
        listed(
            "Negative sampling tells the true word from a few random ones. Hierarchical softmax finds it by a "
            "dozen choices down a tree. Full softmax scores every word, so it is slow, and needs a small vocabulary. "
            "Counts and SVD predicts nothing: it is the baseline from before word2vec."
        ),
        choices={
            "negative": listed("Negative sampling"),
            "hierarchical": listed("Hierarchical softmax"),
            "softmax": listed("Full softmax"),
            "counts": listed("Counts and SVD"),
        },
        group=_USUAL,
    )
    optimizer: Optimizer = declare(
        "sgd",
        listed("Optimizer"),
        listed("SGD steps along the gradient. Adam scales each number's step by its history, and takes longer."),
        choices={"sgd": "SGD", "adam": "Adam"},
        group=_VARIATION,
    )
    exponent: float = declare(
        0.75,
        listed("Noise exponent"),
        listed("Noise words are drawn by their count to this power: 0 draws all alike, and 1 as the text does."),
        limits=(-4.0, 4.0),
        step=0.25,
        group=_VARIATION,
    )
    left: int | None = declare(
        None,
        listed("Words to the left"),
        listed("The window's width before the center word. With 0, only what follows counts."),
        limits=(0, 1000),
        unset=_AS_WINDOW,
        group=_VARIATION,
    )
    right: int | None = declare(
        None,
        listed("Words to the right"),
        listed("The window's width after the center word. With 0, only what came before counts."),
        limits=(0, 1000),
        unset=_AS_WINDOW,
        group=_VARIATION,
    )
    fixed_window: bool = declare(
        False,
        listed("Fixed window"),
        listed("Always take the whole window. Otherwise it shrinks at random, so that near words count more."),
        group=_VARIATION,
    )
    tied: bool = declare(
        False,
        listed("One shared matrix"),
        listed("Give each word one vector for both roles. It does worse, since a word then has to predict itself."),
        group=_VARIATION,
    )
    cbow_sum: bool = declare(
        False,
        listed("Sum of the context"),
        listed("Predict from the sum of the context's vectors, in place of their mean."),
        group=_VARIATION,
    )
    exact_gradient: bool = declare(
        False,
        listed("Exact gradient"),
        listed("Divide the error among the words of the context. word2vec.c gives each the whole of it."),
        group=_VARIATION,
    )
    ppmi: bool = declare(
        True,
        "PPMI",
        listed("Weigh each count by how far it is above chance. Raw counts mostly measure frequency."),
        group=_VARIATION,
    )
    subwords: bool = declare(
        False,
        listed("Subwords"),
        listed(
            "Learn the pieces of words too, as fastText does. A typo or an unseen word then gets neighbours, guessed "
            "from its spelling."
        ),
        group=_VARIATION,
    )
    blend: bool | None = declare(
        None,
        listed("Blend"),
        listed(
            "After this run, train a few unlike ones and blend them all, which gives better and steadier neighbours. "
            "Auto blends unless you change how the model learns, or the text is large."
        ),
        choices={None: _AUTO, True: listed("Yes"), False: listed("No")},
        unset=_AUTO,
        group=_USUAL,
    )

    def __post_init__(self) -> None:
        for name in NAMES.keys() - {"blend"}:
            require_choice(name, getattr(self, name), SETTINGS[name].typed_as)
        if self.blend is not None or isinstance(self, Settings):
            object.__setattr__(self, "blend", _checked_switch("blend", self.blend or False))
        may_be_open = ("left", "right", *(() if isinstance(self, Settings) else AUTOMATIC))
        for name in (*LIMITS, *SWITCHES):
            if (value := getattr(self, name)) is not None or name not in may_be_open:
                object.__setattr__(self, name, _checked(name, value))
        if self.left == self.right == 0:
            raise SettingsError(tr("left and right are both 0, which would train nothing."))
        if self.subwords and (self.tied or self.optimizer == "adam"):
            raise SettingsError(tr("Subwords go neither with Adam nor with one shared matrix. Leave one of them out."))
        for name in self.rare:
            if not self.uses(name):
                raise SettingsError(
                    tr("{name} does not apply to {method}. Leave it out.", name=name, method=self.method)
                )

    def uses(self, name: str) -> bool:
        return applies(name, self.arch, self.objective)

    @property
    def rare(self) -> list[str]:
        """The rarer settings that are not at their defaults."""
        return [name for name in RARE if getattr(self, name) != getattr(RequestedSettings, name)]

    @property
    def changes_learning(self) -> bool:
        """Whether any setting of how the model learns is not at its default."""
        return is_of_learning(changed_values(self))

    @property
    def stated(self) -> dict[str, Any]:
        """All that it takes to ask for these again."""
        names = [*(name for name in TITLES if name not in RARE and self.uses(name)), *self.rare]
        return {name: value for name in names if (value := getattr(self, name)) is not None}

    @property
    def center_is_input(self) -> bool:
        return self.arch == "skipgram" or self.objective == "counts"

    @property
    def method(self) -> str:
        arch, objective = self.spelled("arch"), self.spelled("objective")
        if self.subwords and self.uses("subwords"):
            arch = tr("{arch} with subwords", arch=arch)
        return {"negative": arch, "counts": objective}.get(self.objective, f"{arch}, {objective.lower()}")

    def with_automatic(self, **changes: Any) -> RequestedSettings:
        """Return these settings with every automatic one open again."""
        values: dict[str, Any] = asdict(self) | dict.fromkeys(AUTOMATIC) | changes
        return RequestedSettings(**values)

    def spelled(self, name: str) -> str:
        value = getattr(self, name)
        if name in NAMES:
            return NAMES[name][value]
        if name in SWITCHES:
            return tr("Yes") if value else tr("No")
        return f"{value:.10g}"


SETTINGS = declarations(RequestedSettings)
TITLES = Translated({name: each.listed_title for name, each in SETTINGS.items()})
NAMES = {name: each.choice_names for name, each in SETTINGS.items() if each.choices}
LIMITS = {name: each.limits for name, each in SETTINGS.items() if each.limits}
SWITCHES = [name for name, each in SETTINGS.items() if each.is_switch]
AUTOMATIC = [name for name, each in SETTINGS.items() if each.unset == _AUTO]
RARE = [name for name, each in SETTINGS.items() if each.group == _VARIATION]  # named only where they are changed


def draw_seed(random: np.random.Generator) -> int:
    return int(random.integers(int(LIMITS["seed"][1])))


def is_of_learning(names: Iterable[str]) -> bool:
    """Say whether any of these settings decides how a model learns. Whoever gives one is asking for that very run."""
    return any(name not in _NOT_OF_LEARNING for name in names)


class Settings(RequestedSettings):
    """The settings of a run, of which none is left open."""

    dim: int
    window: int
    sample: float
    epochs: int
    lr: float
    threads: int
    blend: bool

    @property
    def widths(self) -> tuple[int, int]:
        """The most words of context to the left and to the right of the center word."""
        return self.window if self.left is None else self.left, self.window if self.right is None else self.right

    def describe(self) -> str:
        parts = [self.method, tr("{dim} dimensions, window {window}", dim=self.dim, window=self.window)]
        if self.uses("lr"):
            parts.append(
                tr(
                    "subsampling {sample:g}, {epochs} epochs at {lr:g}",
                    sample=self.sample,
                    epochs=self.epochs,
                    lr=self.lr,
                )
            )
        parts += [f"{TITLES[name]}: {self.spelled(name)}" for name in self.rare if name != "subwords"]
        return ", ".join([*parts, tr("then a blend")] if self.blend else parts)


def _checked_switch(name: str, value: Any) -> bool:
    if value not in (False, True):
        raise SettingsError(f"{name} is {value!r}. Choose true or false.")
    return bool(value)


def _checked(name: str, value: Any) -> float:
    """Return the value as a plain bool, int or float, which NumPy's numbers are not."""
    if name in SWITCHES:
        return _checked_switch(name, value)
    low, high = LIMITS[name]
    whole = isinstance(low, int)
    if isinstance(value, Integral if whole else Real) and low <= float(value) <= high:
        return type(low)(value)
    kind = tr("a whole number") if whole else tr("a number")
    effect = tr(", which would train nothing") if value == 0 else ""
    raise SettingsError(
        tr(
            "{name} is {value!r}{effect}. Choose {kind} from {low:,} to {high:,}.",
            name=name,
            value=value,
            effect=effect,
            kind=kind,
            low=low,
            high=high,
        )
    )
