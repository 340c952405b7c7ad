"""Anything that can be compared: a run, a saved model, or another tool's vectors."""

import secrets
from dataclasses import dataclass, field

from w2v_studio.corpus.labels import describe_filter
from w2v_studio.corpus.sealed_filter import SealedFilter
from w2v_studio.embedding.embedding import Embedding
from w2v_studio.runtime.translation import tr
from w2v_studio.training.events import Checkpoint
from w2v_studio.training.settings import RARE, TITLES


@dataclass(frozen=True, eq=False)
class Run:
    title: str  # none for a side of a split, which is named after its filter
    checkpoint: Checkpoint
    is_kept: bool = False  # the user named it or asked for it, so it is saved with its project
    side: SealedFilter = field(default_factory=SealedFilter)
    id: str = field(default_factory=lambda: secrets.token_hex(6))  # it stays when the run is renamed or saved

    @classmethod
    def of(cls, checkpoint: Checkpoint, name: str = "") -> Run:
        return cls(name or checkpoint.origin.name, checkpoint)

    @property
    def name(self) -> str:
        return self.title or describe_filter(self.side.where or self.side.without_values("…"))

    @property
    def embedding(self) -> Embedding:
        return self.checkpoint.embedding

    def facts(self) -> dict[str, str]:
        """Say how it was made. A report shows these, so they hold no value of a filter."""
        vocabulary, checkpoint = self.embedding.vocabulary, self.checkpoint
        facts = {tr("Words"): f"{len(vocabulary):,}", tr("Dimensions"): str(self.embedding.input.shape[1])}
        if checkpoint.settings is None:
            return facts
        origin, progress = checkpoint.origin, checkpoint.progress
        text = {
            tr("Text"): origin.name,
            tr("Earlier text"): origin.continues,
            tr("Documents"): f"{origin.documents:,}" if origin.documents else "",
        }
        text |= {tr("Tokens"): f"{vocabulary.tokens:,}", tr("Minimum count"): f"{vocabulary.min_count:,}"}
        settings = {TITLES[name]: checkpoint.settings.spelled(name) for name in checkpoint.settings.stated}
        if checkpoint.settings.blend and checkpoint.embedding.blend is None:  # it ended before its companions did
            settings[TITLES["blend"]] = tr("No")
        ended = (
            ""
            if progress.status == "finished"
            else tr(
                "{status} at epoch {epoch:.3g}",
                status=tr("diverged") if progress.status == "diverged" else tr("stopped"),
                epoch=progress.epoch,
            )
        )
        return {title: value for title, value in (text | facts | settings | {tr("Ended"): ended}).items() if value}


def differences(first: Run, second: Run) -> list[tuple[str, str, str]]:
    """List the facts in which two runs differ, each with its title and both values."""
    one, other = (
        run.facts() | {tr("Filter"): describe_filter(run.checkpoint.origin.filter.where or ())}
        for run in (first, second)
    )
    for facts, run in ((one, first), (other, second)):  # a rarer setting is among the facts only where it is changed
        if settings := run.checkpoint.settings:
            named = (name for name in RARE if settings.uses(name) and getattr(settings, name) is not None)
            facts |= {TITLES[name]: settings.spelled(name) for name in named if TITLES[name] in one | other}
    rows = ((title, one.get(title, ""), other.get(title, "")) for title in one | other)
    return [row for row in rows if row[1] != row[2]]
