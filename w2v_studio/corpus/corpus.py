"""A text as int32 ids, with its words, boundaries, labels and sources."""

import copy
import json
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64

from w2v_studio.corpus.build.cache import MANIFEST
from w2v_studio.corpus.labels import Label
from w2v_studio.corpus.options import Cutoff
from w2v_studio.corpus.records import BLANK, COUNTED, RecordNumbers, Records, RowCount
from w2v_studio.corpus.request import Request
from w2v_studio.corpus.spellings import Spellings
from w2v_studio.corpus.spill import chunks, map_array
from w2v_studio.corpus.summary import Reading, remarks_on, repairs_in
from w2v_studio.embedding.vocabulary import UNKNOWN, RareWords, Vocabulary
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.translation import tr, trn

_REMARKS_IN_SUMMARY = 4
_MOST_SOUGHT = 40  # words that are searched for one by one; for more, one pass over all the words is quicker


class Document(NamedTuple):
    tokens: list[str]
    source: str
    row: int  # its line, row, paragraph or page in the source, from 1
    labels: dict[str, str]
    text: str


class GivenTable(NamedTuple):
    titles: list[str]
    rows: list[list[str]]


class Corpus:
    """Every token is kept, so the cutoff can move with no second read. The arrays are mapped from the cache."""

    def __init__(self, entry: Path, cutoff: Cutoff, request: Request) -> None:
        manifest = json.loads((entry / MANIFEST).read_bytes())
        self.cutoff = cutoff
        self.request = request
        self.source_key: str = manifest["source_key"]  # a hash of the files' bytes; none if there were no files
        self.source_size: int = manifest["size"]
        self.name: str = manifest["name"]
        self.rule = request.options.rule
        self.document_count: int = manifest["documents"]
        self.duplicates: int = manifest["duplicates"]  # records that training skips as exact repeats
        self.filtered: int = manifest["filtered"]  # documents left out by their labels
        self.filtered_rows: int = manifest["filtered_rows"]  # that those are in
        self.blank_rows: int = manifest["blank_rows"]  # of tables
        self.emptied: int = manifest["emptied"]  # records with text, but with no word that is kept
        self.phrase_ids: list[int] = manifest["phrases"]
        self.readings = [Reading(**reading) for reading in manifest["readings"]]

        # Word ids, with -1 after each document. Id 0 is the commonest word, and `counts` follows the ids.
        self.ids: NDArray[np.int32] = map_array(entry / "ids", np.int32, manifest["ids"])
        self.counts: NDArray[np.int64] = map_array(entry / "counts", np.int64, manifest["words"])
        self.row_counts: NDArray[np.int64] = map_array(entry / "row-counts", np.int64, manifest["words"])
        self.spellings = Spellings(map_array(entry / "words", np.uint8, manifest["word_bytes"]))
        self.records = Records(entry, manifest["records"], manifest["text_bytes"])
        self.labels = {
            name: Label(by_source, by_row, map_array(entry / file, np.int32, len(self.records)) if file else None)
            for name, (by_source, by_row, file) in manifest["labels"].items()
        }
        self.given_table: GivenTable | None = None  # a script's own, which no file holds
        self.derived: dict[str, Any] = {}  # shared with the copies that have other cutoffs

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}: {self.describe()}>"

    def describe(self) -> str:
        return tr(
            "{documents}, {tokens}, {kept_words:,} of {distinct:,} distinct words kept",
            documents=trn("{count:,} document", "{count:,} documents", self.document_count),
            tokens=trn("{count:,} token", "{count:,} tokens", self.token_count),
            kept_words=self.kept_words,
            distinct=len(self.counts),
        )

    def summary(self) -> str:
        """Say in a few sentences how the text was read, and the first things that were mended or left out."""
        ways = list(dict.fromkeys(reading.describe() for reading in self.readings[:1000] if not reading.skipped))
        remarks = self.file_remarks
        shown = [remark[:160].removesuffix(".") for remark in remarks[:_REMARKS_IN_SUMMARY]]
        if len(remarks) > len(shown):
            shown.append(tr("and {count:,} more", count=len(remarks) - len(shown)))
        read = tr("{rows}, read as {choices}.", rows=self.rows.describe(), choices="; ".join(ways[:2])[:300])
        return read + " " + tr("Noted: {items}.", items="; ".join(shown)) if shown else read

    @cached_property
    def file_remarks(self) -> list[str]:
        """What was mended in the files, and what was guessed or skipped."""
        blank = trn("{count:,} row has no text", "{count:,} rows have no text", self.blank_rows)
        return [*repairs_in(self.readings), *remarks_on(self.readings), *([blank] if self.blank_rows else [])]

    def remarks(self) -> list[str]:
        """List everything that was dropped, skipped, replaced or guessed."""
        remarks = []
        if self.duplicates:
            remarks.append(
                trn(
                    "dropped {count:,} exact repeat from training; it still counts as a row",
                    "dropped {count:,} exact repeats from training; they still count as rows",
                    self.duplicates,
                )
            )
        if self.emptied:
            remarks.append(
                trn(
                    "dropped {count:,} document with no word left from training; it still counts as a row",
                    "dropped {count:,} documents with no word left from training; they still count as rows",
                    self.emptied,
                )
            )
        if self.filtered:
            remarks.append(
                trn(
                    "dropped {count:,} document by its labels",
                    "dropped {count:,} documents by their labels",
                    self.filtered,
                )
            )
        doubts = [label.date_doubt(name) for name, label in self.labels.items()]
        return [*remarks, *filter(None, doubts), *self.file_remarks]

    @property
    def rows(self) -> RowCount:
        """How many rows hold text, repeats included, and how many distinct texts they hold."""
        if "rows" not in self.derived:
            self.derived["rows"] = self.records.count(self.records.counted())
        return self.derived["rows"]

    @property
    def source_rows(self) -> RecordNumbers:
        """The first record of each row that passes the reading's filter. A table's rows count even with no text."""
        records = self.records
        in_table = np.array([reading.boundaries == "row" for reading in self.readings])[records.sources]
        return records.by_row(np.flatnonzero(records.states >= np.where(in_table, BLANK, COUNTED)))[0]

    @property
    def counts_in_rows(self) -> NDArray[np.int64]:
        """The count of each id over all the rows, where `counts` is without the repeats."""
        if "counts" not in self.derived:
            counts, extra = np.array(self.counts), self.records.copies - 1
            for document in np.flatnonzero(extra).tolist():
                np.add.at(
                    counts, self.ids[self.boundaries[document] + 1 : self.boundaries[document + 1]], extra[document]
                )
            self.derived["counts"] = counts
        return self.derived["counts"]

    def is_same_reading(self, other: Corpus) -> bool:
        """Say whether the other is this very reading, under any cutoff."""
        return self.records is other.records

    @cached_property
    def phrases(self) -> list[tuple[str, int]]:
        """The phrases that were joined and their counts, commonest first."""
        return [(self.word(number), int(self.counts[number])) for number in self.phrase_ids]

    @property
    def paths(self) -> list[Path]:
        return self.request.paths

    @property
    def token_count(self) -> int:
        return len(self.ids) - self.document_count

    @property
    def kept_words(self) -> int:
        """How many words pass the cutoff: those with the lowest ids."""
        return min(self.words_seen(self.cutoff.min_count), self.cutoff.max_vocab or len(self.counts))

    @property
    def has_unknown(self) -> bool:
        return self.cutoff.rare == "unk" and self.kept_words < len(self.counts)

    @property
    def kept_counts(self) -> NDArray[np.int64]:
        """The vocabulary's counts, which cost less than its words."""
        kept = self.counts[: self.kept_words]
        return np.append(kept, self.token_count - kept.sum()) if self.has_unknown else np.array(kept)

    def words_seen(self, times: int) -> int:
        """Count the words that are seen at least so many times."""
        return len(self.counts) - int(np.searchsorted(self.counts[::-1], min(times, len(self.ids))))

    def with_cutoff(self, **changes: Any) -> Corpus:
        """Return the same text under another `min_count`, `max_vocab` or `rare`."""
        changed = copy.copy(self)
        changed.cutoff = replace(self.cutoff, **changes)
        if changed.cutoff != self.cutoff:
            vars(changed).pop("vocabulary", None)
        return changed

    def word(self, number: int) -> str:
        return self.words(number, number + 1)[0]

    def ids_of(self, words: Iterable[str]) -> list[int]:
        """Return the ids of those words that the text has, kept or rare."""
        return list(self.ids_by_word(words).values())

    def ids_by_word(self, words: Iterable[str]) -> dict[str, int]:
        words = list(words)
        if len(words) > _MOST_SOUGHT:
            wanted = {word.encode(errors="replace"): word for word in words}
            spellings = enumerate(self.spellings.encoded(0, len(self.counts)))
            return {wanted[spelling]: number for number, spelling in spellings if spelling in wanted}
        return {word: number for word in words if (number := self.spellings.find(word)) is not None}

    def words(self, start: int, stop: int) -> list[str]:
        """Return the words with these ids."""
        return [word.decode() for word in self.spellings.encoded(start, stop)]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        kept = self.kept_words
        words, unknown = self.words(0, kept), UNKNOWN
        if self.has_unknown:
            while unknown in words:  # text that was cut by another tool may have one of its own
                unknown = f"<{unknown}>"
            words.append(unknown)
        rare = RareWords.of(partial(self.spellings.encoded, kept, len(self.counts)), self.counts[kept:])
        documents = np.pad(self.row_counts[:kept], (0, int(self.has_unknown)))
        return Vocabulary(words, self.kept_counts, self.rule, self.cutoff.min_count, rare, self.has_unknown, documents)

    def require_words(self, fewest: int) -> None:
        if self.kept_words >= fewest:
            return
        found = tr(
            "{name} has {count:,} tokens and {distinct:,} distinct words",
            name=self.name,
            count=self.token_count,
            distinct=len(self.counts),
        )
        if len(self.counts) < fewest:
            raise SettingsError(
                tr(
                    "{found}. Training needs at least {fewest} different words: add more text.",
                    found=found,
                    fewest=fewest,
                )
            )
        if self.words_seen(self.cutoff.min_count) >= fewest:
            raise SettingsError(
                tr(
                    "{found}, but the vocabulary is capped at {kept_words}. Raise the cap.",
                    found=found,
                    kept_words=self.kept_words,
                )
            )
        raise SettingsError(
            tr(
                "{found}, and {kept_words} of them reach the minimum count of {min_count:,}. Lower it to "
                "{counts:,} or less, or add more text.",
                found=found,
                kept_words=self.kept_words or tr("none"),
                min_count=self.cutoff.min_count,
                counts=self.counts[fewest - 1],
            )
        )

    def document(self, number: int) -> Document:
        number = range(self.document_count)[number]
        tokens = [self.word(token) for token in self.ids[self.boundaries[number] + 1 : self.boundaries[number + 1]]]
        record = self.records.of_documents[number]
        source = self.readings[self.records.sources[record]].name
        return Document(
            tokens, source, int(self.records.rows[record]), self.labels_of(record), self.records.text(record)
        )

    def digest(self) -> str:
        hashed = xxh3_64(self.ids.data)
        hashed.update(ascii((self.has_unknown, self.vocabulary.words)).encode())
        return hashed.hexdigest()

    def labels_of(self, record: int) -> dict[str, str]:
        source = self.records.sources[record]
        return {name: value for name, label in self.labels.items() if (value := label.of(record, source))}

    @property
    def boundaries(self) -> NDArray[np.intp]:
        """Document d lies between the positions `boundaries[d]` and `boundaries[d + 1]` of the ids."""
        if "boundaries" not in self.derived:
            ends = [part.start + np.flatnonzero(self.ids[part] < 0) for part in chunks(len(self.ids))]
            self.derived["boundaries"] = np.concatenate([[-1], *ends])
        return self.derived["boundaries"]
