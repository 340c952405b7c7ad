"""Making a scale from typed words, scoring a text on it, and handing the scores over."""

from collections.abc import Iterable, Sequence
from math import isnan

from w2v_studio.analysis.scales.association import Association, measure_association
from w2v_studio.analysis.scales.axis import Axis
from w2v_studio.analysis.scales.row_scores import RowScores
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import Where
from w2v_studio.embedding.entries import is_wildcard, parse_entries, vocabulary_words
from w2v_studio.embedding.knowledge import MOST_WORDS, Knowledge
from w2v_studio.embedding.scale import Scale
from w2v_studio.embedding.space import Space
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.embedding.word_list import tidy_name
from w2v_studio.quality.stability import Resamples
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.files import PathLike
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr
from w2v_studio.workflows.documents import general_look_up
from w2v_studio.workflows.outputs import export_with_columns
from w2v_studio.workflows.tasks import HERE, Tasks
from w2v_studio.workflows.themes import rows_passing

Words = str | Sequence[str]


def typed_words(typed: Words, vocabulary: Vocabulary, tasks: Tasks = HERE) -> tuple[str, ...]:
    """Spell some typed words as the vocabulary does. A wildcard stands for the words that it matches."""
    words = []
    for entry in parse_entries(typed, vocabulary, tasks.cut):
        words += list(vocabulary_words([entry], vocabulary)) if is_wildcard(entry) else [entry]
    return tuple(dict.fromkeys(words))


def typed_scale(low: Words, high: Words, vocabulary: Vocabulary, name: str = "", tasks: Tasks = HERE) -> Scale:
    """Make a scale. With no name it is named after its first words."""
    ends = typed_words(low, vocabulary, tasks), typed_words(high, vocabulary, tasks)
    return Scale(tidy_name(name or usual_name(*ends)), *ends)


def usual_name(low: Sequence[str], high: Sequence[str]) -> str:
    return " – ".join([*low[:1], *high[:1]])


def scale_named(scales: Sequence[Scale], name: str) -> Scale:
    if found := next((each for each in scales if each.name.casefold() == " ".join(name.split()).casefold()), None):
        return found
    names = "; ".join(each.name for each in scales) or tr("none")
    raise QueryError(tr("There is no scale “{name}”. The scales are: {items}.", name=name, items=names))


def knowledge_for_scales(knowledge: Knowledge, vocabulary: Vocabulary) -> str:
    """Name the general knowledge that scales use, or nothing. A large text does as well alone."""
    return knowledge.source(vocabulary) if knowledge.is_used(vocabulary) and len(vocabulary) <= MOST_WORDS else ""


def axis_of(scale: Scale, space: Space, knowledge: Knowledge, corpus: Corpus | None, tasks: Tasks = HERE) -> Axis:
    """Lay a scale among a model's words and, with general knowledge, among the rarer ones of its text."""
    if not knowledge_for_scales(knowledge, space.vocabulary):
        return Axis(scale, space)
    further = corpus.words(0, min(len(corpus.counts), MOST_WORDS)) if corpus else []
    return Axis(scale, space, general_look_up(knowledge, space.vocabulary, tasks), further)


def association_of(
    scale: Scale, first: Words, second: Words, space: Space, resamples: Resamples | None, tasks: Tasks = HERE
) -> Association:
    """Test whether two typed sets of words differ on a scale. Further runs, if there are any, give its range."""
    sets = (typed_words(typed, space.vocabulary, tasks) for typed in (first, second))
    return measure_association(space, scale, next(sets), next(sets), resamples.like(space) if resamples else ())


def score_cell(score: float) -> str:
    return "" if isnan(score) else f"{round(score, 2) + 0:g}"


def export_scores(
    scores: RowScores,
    path: PathLike,
    where: Where = (),
    inputs: Iterable[PathLike] = (),
    tasks: Tasks = HERE,
    report: Report = ignore_progress,
) -> int:
    """Write the rows that pass a filter with all their columns and their scores, and return their number."""
    firsts = rows_passing(scores.corpus, where)
    rows = zip(firsts.tolist(), ([score_cell(score)] for score in scores.by_row(where)[firsts].tolist()), strict=True)
    return export_with_columns(scores.corpus, [scores.axis.scale.name], rows, path, inputs, tasks, report)
