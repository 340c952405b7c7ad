"""What a training run yields."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from w2v_studio.corpus.origin import Origin
from w2v_studio.embedding.embedding import Embedding, Matrix, OutputRows
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.translation import tr
from w2v_studio.training.settings import Settings

Status = Literal["running", "paused", "finished", "stopped", "diverged"]
_RUNAWAY_FACTOR = 2.0


@dataclass(frozen=True, eq=False)
class Curves:
    """One point for each interval of training so far."""

    epoch: NDArray[np.float64]  # where the interval ends
    loss: NDArray[np.float64]  # its mean loss per prediction
    rate: NDArray[np.float64]  # the learning rate at its end
    untrained: float  # the loss of a prediction while the output vectors are still zero
    predictions: int = 0  # so far

    def until(self, epoch: float) -> Curves:
        count = np.searchsorted(self.epoch, epoch, "right")
        return Curves(self.epoch[:count], self.loss[:count], self.rate[:count], self.untrained)

    @property
    def has_run_away(self) -> NDArray[np.bool_]:
        """Whether the loss has run away, for each interval."""
        return ~(self.loss <= _RUNAWAY_FACTOR * self.untrained)


@dataclass(frozen=True, eq=False)
class Progress:
    status: Status
    epoch: float
    epochs: int
    words: int  # tokens of the corpus passed over, before subsampling
    seconds: float  # spent training, pauses aside
    curves: Curves
    blended: float | None = None  # the fraction of the companions' work that is done, once they have begun
    blend_seconds: float = 0.0

    @property
    def fraction(self) -> float:
        return self.epoch / self.epochs if self.epochs else 1.0

    @property
    def words_per_second(self) -> float:
        return self.words / self.seconds if self.seconds else 0.0

    @property
    def seconds_left(self) -> float | None:
        return self.seconds * (1 / self.fraction - 1) if self.epoch else None

    @property
    def loss(self) -> float | None:
        return float(self.curves.loss[-1]) if len(self.curves.loss) else None

    def describe(self) -> str:
        if self.blended is not None and self.status != "finished":
            return f"blending, {self.blended:.0%}"
        loss = "" if self.loss is None else f", loss {self.loss:.3f}"
        return f"epoch {self.epoch:.1f} of {self.epochs}{loss}, {self.words_per_second / 1e6:.1f}M words/s"


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """The model at one moment: a copy that the trainer never writes again."""

    embedding: Embedding
    settings: Settings | None  # None: another tool's vectors
    progress: Progress
    origin: Origin

    @classmethod
    def untrained(cls, embedding: Embedding, origin: Origin) -> Checkpoint:
        nothing = np.empty(0)
        return cls(embedding, None, Progress("finished", 0, 0, 0, 0, Curves(nothing, nothing, nothing, 0)), origin)

    @property
    def trained(self) -> Settings:
        """Its settings, for what cannot do without them."""
        if self.settings is None:
            raise SettingsError(
                tr("{name} was imported, and this needs a model that was trained here.", name=self.origin.name)
            )
        return self.settings


def embedding_of(vocabulary: Vocabulary, inputs: Matrix, outputs: Matrix, settings: Settings) -> Embedding:
    output_rows: OutputRows = "nodes" if settings.objective == "hierarchical" else "words"
    return Embedding(vocabulary, inputs, inputs if settings.tied else outputs, settings.center_is_input, output_rows)
