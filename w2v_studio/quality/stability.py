"""Which neighbours survive retraining with other seeds, on resampled documents."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.nearest import nearest_others, nearest_rows, shared_neighbours
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.pieces import Pieces
from w2v_studio.embedding.embedding import Embedding, evenly_spaced
from w2v_studio.embedding.neighbours import Ranking, best_words, score
from w2v_studio.embedding.query import Query
from w2v_studio.embedding.space import Space
from w2v_studio.embedding.subwords import look_alike
from w2v_studio.quality.chance import AMONG, DRAWN, MOST_TOKENS, NEAREST, ChanceLevel, measure_chance
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.progress import Report, ignore_progress, report_step, report_steps
from w2v_studio.runtime.translation import tr
from w2v_studio.training.events import Checkpoint
from w2v_studio.training.preflight import check_memory
from w2v_studio.training.retraining import Retrainer
from w2v_studio.training.settings import draw_seed

RUNS, MOST_RUNS = 5, 50
_BY_CHANCE = 0.05  # a neighbour is put down to chance if more of the shuffled words have one that holds as well
MOST_MEMBERS = 200  # of a list
MOST_COLOURED, _CANDIDATES = 30_000, 10_000


class _Counted(NamedTuple):
    found: int  # in so many of the runs
    runs: int
    low: float  # its similarity, over the runs
    high: float


class Agreement(_Counted):
    """How a neighbour held over the runs. It unpacks as those four numbers, and `chance` stands beside them."""

    chance: float | None = None  # the share of shuffled words that have a neighbour which holds as well

    @property
    def may_be_chance(self) -> bool:
        return self.chance is not None and self.chance > _BY_CHANCE

    def __str__(self) -> str:
        found, runs, low, high = self
        counted = tr("in {found} of {runs} runs, {low:z.2f} to {high:z.2f}", found=found, runs=runs, low=low, high=high)
        if not self.may_be_chance:
            return counted
        return tr(
            "{counted}; {chance:.0%} of shuffled words have a neighbour as steady", counted=counted, chance=self.chance
        )


class Band(NamedTuple):
    """The words of some frequency, and the mean share of their nearest neighbours that they keep in a run."""

    name: str
    words: int
    kept: float
    by_chance: float | None  # the same for shuffled words


class Resamples:
    """Models of one vocabulary, each trained on its own draw of the documents."""

    def __init__(self, embeddings: Sequence[Embedding], chance: ChanceLevel | None = None) -> None:
        self.embeddings, self._chance = embeddings, chance
        self._spaces = [Space(each) for each in embeddings]

    def __len__(self) -> int:
        return len(self.embeddings)

    def of_neighbours(self, space: Space, query: Query, words: Sequence[str], ranking: Ranking) -> list[Agreement]:
        vocabulary, found, similarities, cosines = space.vocabulary, [], [], []
        rows, first = vocabulary.rows_of(words), vocabulary.words_seen(ranking.floor)
        for each in self.like(space):
            scores = score(each, query, ranking.measure)
            near = {word for word, _ in best_words(scores[:first], vocabulary, query.rows, AMONG)}
            found.append([word in near for word in words])
            similarities.append(scores[rows])
            cosines.append(scores[rows] if ranking.measure == "cosine" else score(each, query)[rows])
        agreements = _agreements(found, similarities)
        if self._chance:
            count = min(vocabulary.counts[query.rows].tolist(), default=1)
            asked = [*(vocabulary.words[row] for row in query.rows), *(term.text for term in query.guessed)]
            for word, agreement, lowest in zip(words, agreements, np.min(cosines, axis=0).tolist(), strict=True):
                is_alike = any(look_alike(own, word) for own in asked)
                agreement.chance = self._chance.of_neighbour(space, count, agreement.found, lowest, is_alike)
        return agreements

    def of_members(self, space: Space, words: Sequence[str]) -> dict[str, Agreement]:
        """Say whether the mean of the others would suggest each word, and its cosine with that."""
        known = [word for word in words if word in space.vocabulary]
        rows, found, fits = space.vocabulary.rows_of(known), [], []
        if len(rows) < 2:
            return {}
        for each in self.like(space):
            unit = each.unit(rows)
            others = (unit.sum(axis=0) - unit)[:MOST_MEMBERS]
            others /= np.maximum(np.linalg.norm(others, axis=1, keepdims=True), 1e-12)
            fits.append(np.einsum("ij,ij->i", others, unit[:MOST_MEMBERS]))
            outside = np.delete(each.unit(slice(None)), rows, axis=0)
            found.append(fits[-1] >= (nearest_rows(others, outside, AMONG)[1][:, -1] if len(outside) else -1))
        agreements = dict(zip(known, _agreements(found, fits), strict=False))
        if self._chance:
            for row, (word, agreement) in zip(rows.tolist(), agreements.items(), strict=False):
                is_alike = any(look_alike(word, other) for other in agreements if other != word)
                count = int(space.vocabulary.counts[row])
                agreement.chance = self._chance.of_neighbour(space, count, agreement.found, agreement.low, is_alike)
        return agreements

    def of_words(self, space: Space, rows: NDArray[np.intp], report: Report = ignore_progress) -> NDArray[np.float64]:
        """Give the mean share of each word's ten nearest common words that are among its AMONG nearest in a run."""
        tables = []
        for step, each in enumerate([space, *self.like(space)]):
            report(step, len(self) + 1)
            unit = each.unit(slice(max(int(rows.max()) + 1, _CANDIDATES)))
            tables.append(nearest_others(unit, rows, AMONG if step else NEAREST, first=_CANDIDATES))
        return np.mean([shared_neighbours(tables[0], table) for table in tables[1:]], axis=0) / tables[0].shape[1]

    def by_count(self, space: Space) -> list[Band]:
        """Give the mean of `of_words` for each band of frequency."""
        vocabulary, found, start = space.vocabulary, [], 0
        for least, name in (
            (1000, tr("1,000 or more")),
            (100, tr("100 to 999")),
            (20, tr("20 to 99")),
            (1, tr("under 20")),
        ):
            if (stop := vocabulary.words_seen(least)) > start:
                kept = float(self.of_words(space, evenly_spaced(start, stop, 200)).mean())
                usual_count = int(vocabulary.counts[(start + stop) // 2])
                by_chance = self._chance.kept(space, usual_count) if self._chance else None
                found.append(Band(name, stop - start, kept, by_chance))
            start = stop
        return found

    def like(self, space: Space) -> list[Space]:
        """Return each run in the view that a space has."""
        spaces = self._spaces  # another thread may replace them
        if spaces[0].view != space.view:
            spaces = self._spaces = [Space(each, *space.view) for each in self.embeddings]
        return spaces


def resample(checkpoint: Checkpoint, corpus: Corpus, runs: int = RUNS, report: Report = ignore_progress) -> Resamples:
    if not 2 <= runs <= MOST_RUNS:
        raise SettingsError(
            tr("Stability takes from 2 to {most_runs} runs, not {runs}.", most_runs=MOST_RUNS, runs=runs)
        )
    vocabulary, settings = checkpoint.embedding.vocabulary, checkpoint.trained
    check_memory(len(vocabulary), settings.dim, (3 if checkpoint.embedding.blend is None else 6) * runs + 2)
    retrainer, random, embeddings = Retrainer(checkpoint, corpus), np.random.default_rng(settings.seed), []
    pieces = Pieces(corpus)
    steps = runs + math.ceil((runs + 1) * min(MOST_TOKENS / len(corpus.ids), 1))
    for run in range(runs):
        ids = pieces.take(random.permutation(len(pieces)) < DRAWN * len(pieces))
        embeddings.append(retrainer.train(ids, draw_seed(random), report_step(report, run, steps)).embedding)
        del ids  # before the next draw is made
    return Resamples(embeddings, measure_chance(retrainer, runs, random, report_steps(report, runs, steps, steps)))


def _agreements(found: Sequence[object], similarities: Sequence[NDArray[np.float32]]) -> list[Agreement]:
    columns = np.array(found).sum(axis=0), np.min(similarities, axis=0), np.max(similarities, axis=0)
    return [Agreement(int(n), len(found), float(low), float(high)) for n, low, high in zip(*columns, strict=True)]
