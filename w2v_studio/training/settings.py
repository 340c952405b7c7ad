"""The choices that define a training run, with their defaults and limits."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal

from w2v_studio.errors import SettingsError, require_choice

Architecture = Literal["skipgram", "cbow"]

ARCHITECTURE_NAMES: dict[Architecture, str] = {"cbow": "CBOW", "skipgram": "Skip-gram"}

LIMITS: dict[str, tuple[float, float]] = {
    "dim": (1, 4096),
    "window": (1, 1000),
    "negative": (1, 1000),
    "sample": (0.0, 1.0),
    "epochs": (1, 100_000),
    "lr": (1e-6, 100.0),
    "threads": (1, 256),
    "seed": (0, 2**31 - 1),
}
AUTOMATIC = ("dim", "window", "sample", "epochs", "lr", "threads")
TITLES = {
    "arch": "Architecture",
    "dim": "Dimensions",
    "window": "Window",
    "negative": "Negatives",
    "sample": "Subsampling",
    "epochs": "Epochs",
    "lr": "Learning rate",
    "threads": "Threads",
    "seed": "Seed",
}


@dataclass(frozen=True)
class Choices:
    """What the user asked for. `None` leaves a setting to follow from the corpus."""

    arch: Architecture = "cbow"
    dim: int | None = None
    window: int | None = None
    negative: int = 5
    sample: float | None = None
    epochs: int | None = None
    lr: float | None = None
    threads: int | None = None
    seed: int = 1

    def __post_init__(self) -> None:
        require_choice("arch", self.arch, Architecture)
        for name in LIMITS:
            value = getattr(self, name)
            if value is not None or name not in AUTOMATIC or isinstance(self, Settings):
                object.__setattr__(self, name, _checked(name, value))

    @property
    def center_is_input(self) -> bool:
        return self.arch == "skipgram"

    def spelled(self, name: str) -> str:
        return ARCHITECTURE_NAMES[self.arch] if name == "arch" else f"{getattr(self, name):.10g}"


class Settings(Choices):
    """Those of a run: none is left open."""

    dim: int
    window: int
    sample: float
    epochs: int
    lr: float
    threads: int

    def describe(self) -> str:
        numbers = f"{self.dim} dimensions, window {self.window}, subsampling {self.sample:g}"
        return f"{self.spelled('arch')}, {numbers}, {self.epochs} epochs at {self.lr:g}"

    @property
    def untrained_loss(self) -> float:
        """The loss of a prediction while the output vectors are still zero."""
        return (1 + self.negative) * math.log(2)


def _checked(name: str, value: Any) -> float:
    """The value as a plain int or float, which NumPy's numbers are not."""
    low, high = LIMITS[name]
    whole = isinstance(low, int)
    if isinstance(value, Integral if whole else Real) and low <= float(value) <= high:
        return type(low)(value)
    kind = "a whole number" if whole else "a number"
    effect = ", which would train nothing" if value == 0 else ""
    raise SettingsError(f"{name} is {value!r}{effect}. Choose {kind} from {low:,} to {high:,}.")
