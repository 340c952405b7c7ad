"""A colour for each point of a map, and the legend that explains it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.groups.label_shares import word_means
from w2v_studio.analysis.maps.clusters import Clusters
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.embedding.embedding import Rows
from w2v_studio.embedding.entries import vocabulary_words
from w2v_studio.embedding.neighbours import score
from w2v_studio.embedding.query import Query
from w2v_studio.embedding.space import Space
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.embedding.word_list import WordList
from w2v_studio.figures.colours import Colours, ramp
from w2v_studio.quality.stability import MOST_COLOURED, Resamples
from w2v_studio.runtime.translation import tr

RAMP_STEPS = 25
_MOST_NAMED = 14  # values that a legend has room for


@dataclass(frozen=True, eq=False)
class Colouring:
    """Code 0 is a word that has no value. Each further code is a group of `names`, or a step along `ticks`."""

    codes: NDArray[np.uint8] = field(repr=False)
    palette: tuple[str, ...]
    title: str = ""
    names: Sequence[str] = ()
    sizes: Sequence[int] = ()  # of the groups
    ticks: Sequence[str] = ()  # evenly along the scale
    legend_width: float = 0  # in place of the usual one, which cuts long names short
    clusters: Clusters | None = None  # that the groups are; a map names them
    leads_labels: bool = False  # the few points that have a colour are labelled before the others

    def for_first(self, count: int) -> NDArray[np.uint8]:
        return self.codes[:count] if count <= len(self.codes) else np.pad(self.codes, (0, count - len(self.codes)))


def plain(colours: Colours, title: str = "") -> Colouring:
    return Colouring(np.zeros(0, np.uint8), (colours.blank,), title)


def by_groups(codes: NDArray[np.uint8], names: Sequence[str], title: str, colours: Colours) -> Colouring:
    sizes = np.bincount(codes, minlength=len(names) + 1)[1:].tolist()
    return Colouring(codes, (colours.blank, *colours.categories[: len(names)]), title, names, sizes)


def by_cluster(clusters: Clusters, colours: Colours) -> Colouring:
    if not clusters.names:
        return Colouring(np.zeros(0, np.uint8), (colours.categories[0],), tr("No clusters stand out"))
    return replace(
        by_groups(clusters.members + np.uint8(1), clusters.names, tr("Clusters"), colours), clusters=clusters
    )


def many_colours(colours: Colours) -> tuple[str, ...]:
    """Return the categories' colours, and then a deeper and a paler shade of each."""
    deeper, paler = (
        [ramp((each, end), 6)[2] for each in colours.categories] for end in (colours.text, colours.surface)
    )
    return *colours.categories, *deeper, *paler


def by_values(
    values: NDArray[np.integer], names: Sequence[str], is_ordered: bool, title: str, colours: Colours
) -> Colouring:
    """Colour points by their places among any number of `names`. A point with no value has -1.

    The legend names the commonest. The other values share the colours that are left.
    """
    sizes = np.bincount(values + 1, minlength=len(names) + 1)[1:]
    if is_ordered and 1 < len(names) <= _MOST_NAMED:
        palette = (colours.blank, *ramp(colours.rising, len(names)))
        return Colouring((values + 1).astype(np.uint8), palette, title, names, sizes.tolist())
    palette, order = many_colours(colours), np.argsort(-sizes, kind="stable")
    ranks = np.arange(len(names))
    codes = np.zeros(len(names) + 1, np.uint8)
    codes[order] = 1 + np.where(ranks < _MOST_NAMED, ranks, _MOST_NAMED + ranks % (len(palette) - _MOST_NAMED))
    if len(names) > _MOST_NAMED:
        title = tr("{name}: {count} of {total:,} values", name=title, count=_MOST_NAMED, total=len(names))
    named = order[:_MOST_NAMED]
    return Colouring(
        codes[values], (colours.blank, *palette), title, [names[at] for at in named], sizes[named].tolist()
    )


def by_lists(vocabulary: Vocabulary, rows: Rows, lists: Sequence[WordList], colours: Colours) -> Colouring:
    """Colour words by their lists. A word of several lists has the colour of the first."""
    shown, codes = lists[: len(colours.categories)], np.zeros(len(vocabulary), np.uint8)
    for code, each in reversed(list(enumerate(shown, 1))):
        codes[vocabulary.rows_of(vocabulary_words(each.words, vocabulary))] = code
    title = tr("Word lists") if len(shown) == len(lists) else tr("The first {count} word lists", count=len(shown))
    names, title = [each.name for each in shown], title if lists else tr("No word lists yet")
    return replace(by_groups(codes[rows], names, title, colours), leads_labels=True)


def by_frequency(vocabulary: Vocabulary, rows: Rows, colours: Colours) -> Colouring:
    if not vocabulary.counts[0]:
        return plain(colours, tr("Their counts are not known"))
    logs = np.log(np.maximum(vocabulary.counts[rows], 1))
    stops = np.linspace(logs.min(), np.percentile(logs, 99.5), 3)
    ticks = [f"{count:,.0f}" for count in np.exp(stops)]
    return by_scale(logs, stops, [*ticks[:2], f"{ticks[2]}+"], tr("Times seen"), colours.rising, colours)


def by_similarity(space: Space, rows: Rows, query: Query, colours: Colours) -> Colouring:
    cosines = score(space, query)[rows]
    others = cosines[~np.isin(rows, query.rows)]
    stops = np.linspace(np.median(cosines), others.max() if len(others) else 1, 3)
    ticks = [f"≤ {stops[0]:.2f}", f"{stops[1]:.2f}", f"{stops[2]:.2f}"]
    return by_scale(
        cosines, stops, ticks, tr("Cosine with {text}", text=query.text), (colours.blank, *colours.rising[1:]), colours
    )


def by_stability(resamples: Resamples, space: Space, rows: Rows, colours: Colours) -> Colouring:
    kept, ticks = resamples.of_words(space, rows[:MOST_COLOURED]), ["0%", "50%", "100%"]
    return by_scale(kept, np.array([0, 0.5, 1]), ticks, tr("Neighbours kept over runs"), colours.rising, colours)


def by_label(
    corpus: Corpus, vocabulary: Vocabulary, rows: Rows, name: str, value: str | None, colours: Colours
) -> Colouring:
    """Colour words by the share of their rows that have a value or, with none, by the label's mean in them."""
    means, usual = word_means(corpus, name, value)
    means = np.append(means[: corpus.kept_words], np.nan)
    if vocabulary is not corpus.vocabulary:
        rows = np.array([corpus.vocabulary.rows.get(vocabulary.words[row], -1) for row in rows.tolist()])
    values = means[rows]
    low, high = np.percentile(np.append(values[~np.isnan(values)], usual), [2, 98])
    stops = np.array([min(low, usual), usual, max(high, usual)])
    if value is None:
        return by_scale(
            values, stops, [f"{stop:.4g}" for stop in stops], tr("Mean {name}", name=name), colours.diverging, colours
        )
    ticks = [f"{stop:.0%}" for stop in stops]
    return by_scale(
        values, stops, ticks, tr("Share with {name} {value}", name=name, value=value), colours.diverging, colours
    )


def by_scale(
    values: NDArray[np.floating],
    stops: NDArray[np.floating],
    ticks: Sequence[str],
    title: str,
    scale: tuple[str, ...],
    colours: Colours,
) -> Colouring:
    apart = stops + np.linspace(-1e-9, 1e-9, len(stops))  # equal stops would send every value to the last colour
    steps = np.interp(values, apart, np.linspace(1, RAMP_STEPS, len(stops)))
    codes = np.nan_to_num(steps).round().astype(np.uint8)
    return Colouring(codes, (colours.blank, *ramp(scale, RAMP_STEPS)), title, ticks=ticks)
