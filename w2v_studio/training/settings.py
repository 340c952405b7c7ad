"""The choices that define a training run, with their defaults and limits."""

import math
import os
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any, Literal

from w2v_studio.errors import SettingsError, require_choice

Architecture = Literal["skipgram", "cbow"]

ARCHITECTURE_NAMES: dict[Architecture, str] = {"skipgram": "Skip-gram", "cbow": "CBOW"}
DEFAULT_RATES: dict[Architecture, float] = {"skipgram": 0.025, "cbow": 0.05}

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
AUTOMATIC = ("epochs", "lr", "threads")


@dataclass(frozen=True)
class Settings:
    """`None` leaves a choice to `resolved`."""

    arch: Architecture = "skipgram"
    dim: int = 100
    window: int = 5
    negative: int = 5
    sample: float = 1e-3
    epochs: int | None = None
    lr: float | None = None
    threads: int | None = None
    seed: int = 1

    def __post_init__(self) -> None:
        require_choice("arch", self.arch, Architecture)
        for name in LIMITS:
            value = getattr(self, name)
            if value is not None or name not in AUTOMATIC:
                object.__setattr__(self, name, _checked(name, value))

    def resolved(self, tokens: int) -> "Settings":
        """These settings with every open choice made, for a corpus of so many tokens."""
        return replace(
            self,
            epochs=self.epochs or automatic_epochs(tokens),
            lr=self.lr or DEFAULT_RATES[self.arch],
            threads=self.threads or automatic_threads(),
        )

    @property
    def center_is_input(self) -> bool:
        return self.arch == "skipgram"

    @property
    def untrained_loss(self) -> float:
        """The loss of a prediction while the output vectors are still zero."""
        return (1 + self.negative) * math.log(2)


def automatic_epochs(tokens: int) -> int:
    """Enough passes to see about 30 million tokens: five passes leave a small text's vectors all alike."""
    return min(max(round(30e6 / max(tokens, 1)), 5), 50)


def automatic_threads() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, 32)


def _checked(name: str, value: Any) -> float:
    """The value as a plain int or float, which NumPy's numbers are not."""
    low, high = LIMITS[name]
    whole = isinstance(low, int)
    if isinstance(value, Integral if whole else Real) and low <= float(value) <= high:
        return type(low)(value)
    kind = "a whole number" if whole else "a number"
    effect = ", which would train nothing" if value == 0 else ""
    raise SettingsError(f"{name} is {value!r}{effect}. Choose {kind} from {low:,} to {high:,}.")
