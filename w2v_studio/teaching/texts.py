"""The texts that lessons train on: the sample, a file, a few typed sentences, or sentences that are generated."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import describe_filter
from w2v_studio.corpus.options import Rare, ReadOptions, as_where
from w2v_studio.corpus.request import Request
from w2v_studio.corpus.sample import sample_path
from w2v_studio.corpus.sources.discovery import Pasted
from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.resources import resource_path
from w2v_studio.runtime.translation import tr, trn

MOST_GENERATED = 200_000  # sentences
BUILT_IN_TEXTS = ("sample", "recent", "chinese", "open")
TWIN_MARK = "′"
_TWIN_RANKS = 100  # the words before this are too common to mean much


@dataclass(frozen=True, eq=False)
class LessonText:
    name: str
    corpus: Corpus
    ids: NDArray[np.int32]
    vocabulary: Vocabulary

    @classmethod
    def of(cls, name: str, corpus: Corpus) -> LessonText:
        corpus.require_words(2)
        return cls(name, corpus, corpus.ids, corpus.vocabulary)


def built_in_recipe(name: str) -> dict[str, Any]:
    if name == "chinese":
        return tomllib.loads(resource_path("lessons/texts/chinese.toml").read_text("utf-8"))
    return {"where": {"year": "1970.."}} if name == "recent" else {}


def make_text(
    read: Callable[[Request], Corpus],
    *,
    file: str = "",
    column: str = "",
    where: Mapping[str, str | int] | None = None,
    sentences: Sequence[str] = (),
    slots: Mapping[str, Sequence[str]] | None = None,
    generate: int = 0,
    by_a_model: bool = False,
    min_count: int = 5,
    max_vocab: int | None = None,
    rare: Rare = "drop",
    twins: int = 0,
    shuffled: bool = False,
) -> LessonText:
    """Make a lesson's text: its sentences, so many generated from them, or a file's or the sample's rows."""
    if sentences:
        name = (
            tr("{generate:,} synthetic sentences", generate=generate)
            if generate
            else trn("{count} sentence", "{count} sentences", len(sentences))
        )
        lines = _generated(sentences, slots or {}, generate) if generate else sentences
        request = Request((Pasted("\n".join(lines)),), ReadOptions(boundaries="line", keep_duplicates=True))
    else:
        name = Path(file).name or tr("State of the Union")
        name = f"{name}, {describe_filter(as_where(where))}" if where else name
        name = tr("{name} onwards", name=name.removesuffix("..")) if name.endswith("..") else name
        options = ReadOptions(where=as_where(where), text_columns=(column,) if column else ())
        request = Request((Path(file) if file else sample_path(),), options)
    name = tr("{name}, written by a language model", name=name) if by_a_model else name
    text = LessonText.of(name, read(request).with_cutoff(min_count=min_count, max_vocab=max_vocab, rare=rare))
    text = _with_twins(text, twins) if twins > 0 else text
    return _shuffled(text) if shuffled else text


def _shuffled(text: LessonText) -> LessonText:
    """Deal the same tokens out at random, so that each word keeps its count and loses its company."""
    ids = np.array(text.ids)
    ids[ids >= 0] = np.random.default_rng(0).permutation(ids[ids >= 0])
    return replace(text, name=tr("{name}, shuffled", name=text.name), ids=ids)


def _generated(patterns: Sequence[str], slots: Mapping[str, Sequence[str]], count: int) -> list[str]:
    """Generate sentences, each a random pattern with a random word of that slot in place of each `{slot}`."""
    if not 0 < count <= MOST_GENERATED:
        raise SettingsError(
            tr(
                "A lesson generates up to {most:,} sentences, not {count:,}.",
                most=MOST_GENERATED,
                count=count,
            )
        )
    for slot in re.findall(r"\{(\w+)\}", "".join(patterns)):
        if not slots.get(slot):
            raise SettingsError(tr("The lesson's sentences need words for the slot “{name}”.", name=slot))
    random = Random(0)
    return [
        re.sub(r"\{(\w+)\}", lambda slot: random.choice(slots[slot[1]]), pattern)
        for pattern in random.choices(patterns, k=count)
    ]


def _with_twins(text: LessonText, count: int) -> LessonText:
    """Let so many common words each lend a few occurrences to a new word, whose true meaning is therefore known."""
    vocabulary, random = text.vocabulary, np.random.default_rng(0)
    size, times = len(vocabulary), int(vocabulary.counts[-1])
    lenders = range(_TWIN_RANKS, min(_TWIN_RANKS + count, vocabulary.words_seen(4 * times)))
    ids = np.where(text.ids < size, text.ids, size + len(lenders)).astype(np.int32)
    positions = np.flatnonzero((ids >= lenders.start) & (ids < lenders.stop))
    originals = ids[positions]
    for number, row in enumerate(lenders):
        ids[random.choice(positions[originals == row], times, replace=False)] = size + number
    words = [*vocabulary.words, *(vocabulary.words[row] + TWIN_MARK for row in lenders)]
    counts = np.append(vocabulary.counts, np.full(len(lenders), times))
    return replace(text, ids=ids, vocabulary=replace(vocabulary, words=words, counts=counts, documents=None))
