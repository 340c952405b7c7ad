"""The technical part of the report: the model's settings, scores, map and neighbours."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from w2v_studio.analysis.maps.layout import Layout
from w2v_studio.analysis.maps.projection import Projection
from w2v_studio.analysis.maps.word_names import word_clusters
from w2v_studio.embedding.embedding import VECTOR_NAMES, evenly_spaced
from w2v_studio.embedding.neighbours import RARE_BELOW, Ranking, nearest
from w2v_studio.embedding.query import Query, resolve_in
from w2v_studio.embedding.space import POSTPROCESS_NAMES, Space
from w2v_studio.figures.charts import Chart, chart_picture
from w2v_studio.figures.colouring import by_cluster
from w2v_studio.figures.colours import LIGHT
from w2v_studio.figures.map_picture import map_svg
from w2v_studio.figures.scene import scene_of
from w2v_studio.quality.chance import AMONG
from w2v_studio.quality.questions import QuestionSet
from w2v_studio.quality.runs import Run
from w2v_studio.quality.scores import score_matrices, tabled_for
from w2v_studio.quality.stability import Resamples
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr
from w2v_studio.training.events import Checkpoint
from w2v_studio.workflows.maps import mapper_for
from w2v_studio.workflows.reproducing import training_command
from w2v_studio.workflows.tasks import Tasks

_NEIGHBOURS = 10
_EXAMPLES = 3
_CHART, _MAP = (440, 220), (900, 600)


@dataclass(frozen=True, eq=False)
class Appendix:
    checkpoint: Checkpoint
    space: Space
    queries: Sequence[str]  # with none, a few common words stand in
    map: Layout | Projection  # one that is drawn already, or how to draw it
    question_sets: Callable[[], Sequence[QuestionSet]]
    resamples: Resamples | None = None

    def values(self, tasks: Tasks, report: Report) -> dict[str, Any]:
        """Work out all that the template shows of it."""
        checkpoint, space, layout = self.checkpoint, self.space, self.map
        queries = {
            query.text: query for query in (resolve_in(space.embedding, text, tasks.cut) for text in self.queries)
        }
        if isinstance(layout, Projection):
            layout = mapper_for(space, np.arange(len(space.vocabulary)), layout, tasks, report).whole()
        curves = checkpoint.progress.curves
        loss = chart_picture(Chart({"": (curves.epoch, curves.loss)}, tr("Epoch")), tr("Loss by epoch"), _CHART)
        view = tr(
            "{choice} vectors, {postprocess}",
            choice=VECTOR_NAMES[space.choice],
            postprocess=POSTPROCESS_NAMES[space.postprocess].lower(),
        )
        return {
            "facts": Run.of(checkpoint).facts(),
            "view": view,
            "matrices": tabled_for(space.embedding).values(),
            "scores": score_matrices(space, self.question_sets(), report),
            "loss": loss.svg() if curves.loss[1:].any() else "",
            "map": map_svg(scene_of(layout, by_cluster(word_clusters(space, layout.rows), LIGHT)), _MAP),
            "queries": [_answered(query, self) for query in queries.values() or _examples(space)],
            "among": AMONG if self.resamples else 0,
            "command": training_command(checkpoint, is_for_others=True) if checkpoint.settings else "",
            "is_filtered": bool(checkpoint.origin.filter.labels),
        }


def _examples(space: Space) -> list[Query]:
    size = len(space.vocabulary)
    rows = evenly_spaced(min(100, size // 4), min(300, size), _EXAMPLES).tolist()
    return [Query([row], [1.0], space.vocabulary.words[row]) for row in rows]


def _answered(query: Query, appendix: Appendix) -> tuple[str, list[dict[str, Any]]]:
    space, found = appendix.space, nearest(appendix.space, query, _NEIGHBOURS)
    words = [word for word, _ in found]
    agreements = appendix.resamples.of_neighbours(space, query, words, Ranking()) if appendix.resamples else []
    counts = space.vocabulary.counts[space.vocabulary.rows_of(words)].tolist()
    return query.text, [
        {"word": word, "cosine": cosine, "count": counts[at], "is_rare": 0 < counts[at] < RARE_BELOW}
        | {"agreement": agreements[at] if agreements else None}
        for at, (word, cosine) in enumerate(found)
    ]
