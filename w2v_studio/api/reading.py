"""Reading a corpus."""

from typing import Any

from w2v_studio.api.progress_bar import progress_bar
from w2v_studio.api.signatures import takes
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import CORPUS_OPTIONS
from w2v_studio.workflows.options import corpus_options
from w2v_studio.workflows.reading import Text, read_text


@takes(CORPUS_OPTIONS)
def read_corpus(source: Text, *, progress: bool = True, **options: Any) -> Corpus:
    """Read files and folders, a DataFrame, or an iterable of strings or of token lists. See docs/inputs.md.

    A DataFrame is read as a table is, with its other columns as labels.
    Token lists are taken as they are: neither cut again nor lower-cased.
    """
    with progress_bar("Reading", progress) as bar:
        return read_text(source, *corpus_options(options), bar)
