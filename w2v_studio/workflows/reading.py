"""Reading a corpus from whatever a script gives: paths, a DataFrame, strings or lists of tokens."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from w2v_studio.corpus.build import cache
from w2v_studio.corpus.build.reader import read_part
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import Cutoff, ReadOptions
from w2v_studio.corpus.request import Request
from w2v_studio.corpus.sources.parts import UnreadableError
from w2v_studio.runtime.errors import CorpusError
from w2v_studio.runtime.files import PathLike
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.workflows.options import corpus_options
from w2v_studio.workflows.tasks import HERE

Text = PathLike | Iterable[PathLike] | Iterable[str] | Iterable[Sequence[str]]


def as_paths(given: PathLike | Iterable[PathLike]) -> tuple[Path, ...]:
    each = [given] if isinstance(given, str | os.PathLike) else given
    return tuple(Path(os.path.abspath(Path(path).expanduser())) for path in each)


def read_text(source: Any, options: ReadOptions, cutoff: Cutoff, report: Report) -> Corpus:
    """Read a `Text`. Token lists are taken as they are: neither cut again nor lower-cased."""
    if isinstance(source, str | os.PathLike):
        return HERE.read(Request(as_paths(source), options), cutoff, report)

    from w2v_studio.corpus.sources import in_memory  # a model opens without the readers

    if hasattr(source, "columns") and hasattr(source, "iloc"):
        table = in_memory.table_of(source)
        try:
            corpus = read_part(in_memory.part_of_table(table, options), options, cutoff, report)
        except UnreadableError as error:
            raise CorpusError(f"Cannot read the DataFrame: {error}.") from error
        corpus.given_table = table
        return corpus
    if isinstance(source, Mapping | bytes) or hasattr(source, "columns") or not isinstance(source, Iterable):
        raise CorpusError(
            f"Cannot read a {type(source).__name__}. Give paths, a pandas DataFrame, or strings or token lists."
        )

    items, seen = iter(source), []
    for item in items:  # as far as the first item that shows what kind they are
        seen.append(item)
        if not in_memory.is_missing(item) and not _is_path(item):
            break
    if seen and all(map(_is_path, seen)):
        return HERE.read(Request(as_paths(seen), options), cutoff, report)
    is_tokenised = bool(seen) and isinstance(seen[-1], Iterable) and not isinstance(seen[-1], str | bytes)
    if is_tokenised:
        options = replace(options, rule=replace(options.rule, tokenizer="whitespace", keep_case=True))
    return read_part(in_memory.part_of(chain(seen, items), is_tokenised, options), options, cutoff, report)


def read_strings(texts: Iterable[str]) -> Corpus:
    """Read strings as documents, even if they look like the names of files."""
    from w2v_studio.corpus.sources import in_memory

    return read_part(in_memory.part_of(texts, False, ReadOptions()), ReadOptions(), Cutoff(), ignore_progress)


def read_again(corpus: Corpus, stated: Mapping[str, Any], report: Report) -> Corpus:
    """Read a corpus's files with some options changed."""
    if not stated:
        return corpus
    options, cutoff = corpus_options(stated, corpus.request.options, corpus.cutoff)
    return HERE.read(replace(corpus.request, options=options), cutoff, report)


def clear_cache() -> int:
    """Remove every cached corpus, and return the bytes freed. One that is open stays usable."""
    return cache.trim(0)


def _is_path(item: object) -> bool:
    """Say whether an item is a path. A string is if it exists, or is plainly a file's name, which may be mistyped."""
    from w2v_studio.corpus.sources.formats.registry import KIND_OF_SUFFIX  # a model opens without the readers

    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    return os.path.exists(item) or (" " not in item and Path(item).suffix.lower() in KIND_OF_SUFFIX)
