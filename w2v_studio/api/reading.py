"""Reading a corpus."""

import os
from collections.abc import Iterable

from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import Boundaries, Cutoff, ReadOptions
from w2v_studio.corpus.reader import read_files
from w2v_studio.runtime.files import PathLike
from w2v_studio.text.rule import TokenRule


def read_corpus(
    source: PathLike | Iterable[PathLike],
    *,
    min_count: int = 5,
    encoding: str | None = None,
    boundaries: Boundaries = "auto",
    keep_case: bool = False,
    keep_duplicates: bool = False,
    progress: bool = True,
) -> Corpus:
    """Read a file or a folder, or several. The options are described in docs/inputs.md."""
    options, cutoff = (ReadOptions(TokenRule(keep_case), encoding, boundaries, keep_duplicates), Cutoff(min_count))
    paths = [source] if isinstance(source, str | os.PathLike) else list(source)
    with progress_bar("Reading", progress) as bar:
        return Corpus(read_files(paths, options, bar), cutoff)
