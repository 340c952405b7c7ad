"""What a model or a project remembers of its text: enough to know it and to read it alike, and none of the text."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.options import Cutoff, ReadOptions, Where
from w2v_studio.corpus.sealed_filter import SealedFilter, id_of_key
from w2v_studio.corpus.sources.discovery import Input, input_names, is_sample
from w2v_studio.text.rule import TokenRule

# These stand among the names of files.
SAMPLE, NO_FILE = "<sample>", "<no file>"


@dataclass(frozen=True)
class Origin:
    name: str = ""
    files: tuple[str, ...] = ()  # without their folders, unless those tell them apart
    documents: int = 0  # 0: not known
    options: dict[str, Any] = field(default_factory=dict)  # of `ReadOptions`, but for the rule, filter and defaults
    continues: str = ""  # the name of the text of the model that this one went on from
    digest: str = ""  # of its tokens and its cutoff, so that a run resumes only on the very same
    counts_digest: str = ""  # of its counts of the model's words, where the model went on from another text
    source_id: str = ""  # the public name of the hash of its files' bytes
    size: int = 0  # of those files
    rows: int = 0
    filter: SealedFilter = field(default_factory=SealedFilter, compare=False)
    # These two are never written to a project's file.
    source_key: str = field(default="", compare=False, repr=False)
    paths: tuple[Path, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        for name in ("name", "continues", "digest", "counts_digest", "source_id"):
            object.__setattr__(self, name, str(getattr(self, name)))
        for name in ("documents", "size", "rows"):
            object.__setattr__(self, name, int(getattr(self, name)))
        object.__setattr__(self, "files", tuple(map(str, self.files)))
        self.read_options(TokenRule())

    @classmethod
    def of(cls, corpus: Corpus) -> Origin:
        request = corpus.request
        files = tuple(map(_file_name, request.inputs, input_names(request.inputs), strict=True))
        usual = asdict(ReadOptions(request.options.rule, where=request.options.where))
        options = {name: value for name, value in asdict(request.options).items() if value != usual[name]}
        return cls(
            corpus.name,
            files,
            corpus.document_count,
            options,
            source_id=id_of_key(corpus.source_key),
            size=corpus.source_size,
            rows=corpus.rows.rows,
            filter=SealedFilter(request.options.where, corpus.source_key),
            source_key=corpus.source_key,
            paths=tuple(request.paths),
        )

    @property
    def is_sample(self) -> bool:
        return self.files == (SAMPLE,)

    @property
    def has_home(self) -> bool:
        """Whether all of the text lies in the user's own files or script."""
        return NO_FILE not in self.files

    def part(self, where: Where, documents: int) -> Origin:
        """Return the origin of those documents that pass a further filter."""
        narrowed = dict(self.filter.where or ()) | dict(where)
        return replace(self, documents=documents, rows=0, filter=SealedFilter([*narrowed.items()], self.source_key))

    def read_options(self, rule: TokenRule) -> ReadOptions:
        """Return how the text was read. While its filter is sealed, they have none."""
        options = dict(self.options)  # JSON has made lists of their tuples
        for name in ("text_columns", "known_phrases"):
            options[name] = tuple(map(str, options.get(name, ())))
        return ReadOptions(rule, where=self.filter.where or (), **options)


@dataclass(frozen=True)
class TextRecord:
    """A project's text as it is read now, which may be with other options or more rows than its model saw."""

    origin: Origin
    rule: TokenRule
    cutoff: Cutoff

    @classmethod
    def of(cls, corpus: Corpus) -> TextRecord:
        return cls(Origin.of(corpus), corpus.rule, corpus.cutoff)

    @property
    def options(self) -> ReadOptions:
        return self.origin.read_options(self.rule)


def _file_name(given: Input, name: str) -> str:
    if is_sample(given):
        return SAMPLE
    return name if isinstance(given, Path) else NO_FILE
