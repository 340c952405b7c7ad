"""A project's runs and comparisons."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from w2v_studio.embedding.word_list import tidy_name
from w2v_studio.quality.comparison import Split
from w2v_studio.quality.runs import Run
from w2v_studio.runtime.translation import tr
from w2v_studio.training.events import Checkpoint
from w2v_studio.training.timeline import memory_budget


class Runs:
    def __init__(
        self, runs: Sequence[Run], splits: Sequence[Split], compared: Sequence[str], on_change: Callable[[], object]
    ) -> None:
        self.all, self.splits = list(runs), tuple(splits)
        self._compared = tuple(compared)
        self.explored_id = ""  # of the run that the window shows in place of the model
        self._on_change = on_change
        self._last_number = len(runs)

    @property
    def compared(self) -> list[Run]:
        """The two runs that were compared last, or none."""
        pair = [run for each in self._compared if (run := self.with_id(each))]
        return pair if len(pair) == 2 else []

    def with_id(self, run_id: str) -> Run | None:
        return next((run for run in self.all if run.id == run_id), None)

    def split_of(self, runs: Iterable[Run]) -> Split | None:
        """Return the split whose two sides these are."""
        ids = {run.id for run in runs}
        return next((split for split in self.splits if set(split.run_ids) == ids), None)

    def to_save(self, model: Checkpoint | None) -> list[Run]:
        """Return the runs that go into the project's file: the model's, the kept ones, and those on show."""
        on_show = [*self.compared, self.with_id(self.explored_id)]
        return [run for run in self.all if run.is_kept or run.checkpoint is model or run in on_show]

    def add_trained(self, checkpoint: Checkpoint) -> None:
        taken = {run.name for run in self.all}
        self._last_number += 1
        while (name := tr("Run {count}", count=self._last_number)) in taken:
            self._last_number += 1
        self.add(Run(name, checkpoint))

    def add(self, *runs: Run, split: Split | None = None) -> None:
        """Add runs. Past the budget of memory the oldest go, apart from kept or compared ones and the last two."""
        if new := [run for run in runs if not self.with_id(run.id)]:
            self.all, self._compared = [*self.all, *new], ()  # a new run is compared with the one before it
        if split and split not in self.splits:
            self.splits = (*self.splits, split)
        budget, spared = memory_budget(), self.to_save(None)
        for old in self.all[:-2]:
            if old not in spared and sum(run.embedding.nbytes for run in self.all) > budget:
                self.all.remove(old)
        self._on_change()

    def keep(self, run: Run, name: str = "") -> None:
        """Have a run saved with the project, under a new name if one is given."""
        if run in self.all:
            self.all[self.all.index(run)] = replace(run, title=tidy_name(name) or run.title, is_kept=True)
            self._on_change()

    def rename(self, run: Run, name: str) -> None:
        if tidy_name(name) not in ("", tidy_name(run.name)):
            self.keep(run, name)

    def compare(self, first: Run, second: Run) -> None:
        if self._compared != (first.id, second.id):
            self._compared = first.id, second.id
            self._on_change()

    def delete(self, run: Run) -> None:
        self.all.remove(run)
        self.splits = tuple(split for split in self.splits if run.id not in split.run_ids)
        self._on_change()
