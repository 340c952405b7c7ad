"""All that a .w2vs file holds."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.analysis.themes.theme_set import ThemeSet
from w2v_studio.corpus.origin import TextRecord
from w2v_studio.corpus.sealed_filter import SealedFilter
from w2v_studio.embedding.embedding import Vectors
from w2v_studio.embedding.knowledge import Knowledge
from w2v_studio.embedding.neighbours import Ranking
from w2v_studio.embedding.scale import Scale
from w2v_studio.embedding.space import Postprocess
from w2v_studio.embedding.word_list import WordList
from w2v_studio.quality.comparison import Split
from w2v_studio.quality.questions import Check
from w2v_studio.quality.runs import Run
from w2v_studio.training.events import Checkpoint
from w2v_studio.training.settings import RequestedSettings


@dataclass(frozen=True)
class SavedView:
    """How the window showed a project."""

    vectors: Vectors
    postprocess: Postprocess
    pins: tuple[str, ...] = ()
    projection: Projection = field(default_factory=Projection)
    layout: Layout | None = None  # of every word of the model
    query: str = ""
    ranking: Ranking = field(default_factory=Ranking)
    tab: str = "explore"
    explored_run: str = ""  # the id of the run that was shown in place of the model
    open_list: int = 0
    list_filter: SealedFilter = field(default_factory=SealedFilter)
    colour: str = "cluster"
    colour_label: SealedFilter = field(default_factory=SealedFilter)  # with one value, or none for its mean
    next_settings: RequestedSettings | None = None
    open_subject: str = ""  # a theme's number, or "list"
    choices: dict[str, str] = field(default_factory=dict)  # in the Groups tab, and for the report; no label's value
    figures: SealedFilter = field(default_factory=SealedFilter)  # sealed, since their writing may name a label's values


@dataclass(frozen=True)
class TextChoice:
    """How much of its text goes into a project's file."""

    columns: tuple[str, ...] | None  # besides the text itself; None is all that it has
    with_filtered: bool = False  # also the rows that its filter leaves out


@dataclass(frozen=True)
class ProjectContent:
    checkpoint: Checkpoint  # the model
    word_lists: tuple[WordList, ...] = ()
    checks: tuple[Check, ...] = ()
    earlier: tuple[Checkpoint, ...] = ()  # the rest of its timeline
    view: SavedView | None = None
    runs: tuple[Run, ...] = ()  # the model may be one of them
    splits: tuple[Split, ...] = ()
    compared: tuple[str, ...] = ()  # the ids of the two runs that were compared last
    text_record: TextRecord | None = None
    saved_text: TextChoice | None = None  # None: the file does not hold the text
    whole_timeline: bool = False  # and not only as much as keeps the file small
    knowledge: Knowledge = field(default_factory=Knowledge)
    themes: ThemeSet | None = None
    scales: tuple[Scale, ...] = ()
    withheld: frozenset[str] = frozenset()  # hashes of the quotations that the user does not hand over
    notes: tuple[str, ...] = ()  # on a file of vectors that it came from; they are not saved

    def filters(self) -> Iterator[SealedFilter]:
        """Yield every filter that it holds."""
        yield self.checkpoint.origin.filter
        for run in self.runs:
            yield from (run.side, run.checkpoint.origin.filter)
        if self.text_record:
            yield self.text_record.origin.filter
        if self.view:
            yield from (self.view.list_filter, self.view.colour_label, self.view.figures)
