"""The checkpoints of a run that are kept, densest early on, within a budget of memory."""

from dataclasses import dataclass, field, replace

import numpy as np
import psutil

from w2v_studio.training.events import Checkpoint

MOST_CHECKPOINTS = 40
BUDGET_BYTES = 10**9
_MEMORY_SHARE = 8  # and no more than this fraction of the machine's memory
_EARLINESS = 3  # moments are even in the cube root of the run's progress
_MOST_MARKS, _FEWEST_MARKS = 24, 4
_MARKED_BYTES = 250 * 10**6  # training waits while a marked checkpoint is copied


def memory_budget() -> int:
    return min(BUDGET_BYTES, psutil.virtual_memory().total // _MEMORY_SHARE)


def marks_for(checkpoint_bytes: int) -> list[float]:
    """Return the fractions of a run at which to stop for a checkpoint. A clock would miss the first ones."""
    steps = min(max(_MARKED_BYTES // checkpoint_bytes, _FEWEST_MARKS), _MOST_MARKS, memory_budget() // checkpoint_bytes)
    return [(step / steps) ** _EARLINESS for step in range(1, steps)]


@dataclass(frozen=True)
class Timeline:
    checkpoints: tuple[Checkpoint, ...] = ()
    budget: int = field(default_factory=memory_budget)

    @property
    def nbytes(self) -> int:
        return sum(each.embedding.nbytes for each in self.checkpoints)

    def adding(self, checkpoint: Checkpoint) -> Timeline:
        """Add a checkpoint, and drop others to stay within the budget.

        The newest always stays, and so does the first if two fit.
        """
        checkpoints = [
            *(each for each in self.checkpoints if each.progress.epoch < checkpoint.progress.epoch),
            checkpoint,
        ]
        while len(checkpoints) > max(min(MOST_CHECKPOINTS, self.budget // checkpoint.embedding.nbytes), 1):
            places = np.array([each.progress.fraction for each in checkpoints]) ** (1 / _EARLINESS)
            del checkpoints[1 + int((places[2:] - places[:-2]).argmin()) if len(checkpoints) > 2 else 0]
        return replace(self, checkpoints=tuple(checkpoints))
