"""The rows of the user's own files that some records came from, with all their columns."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from w2v_studio.corpus.build.reader import source_key_of
from w2v_studio.corpus.corpus import Corpus
from w2v_studio.corpus.labels import PLACE_LABELS
from w2v_studio.corpus.request import Request
from w2v_studio.corpus.sources.discovery import corpus_name, discover
from w2v_studio.runtime.errors import CorpusError
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr


class Wanted(NamedTuple):
    source: int
    row: int
    added: list[str]  # its cells in the columns that the export adds
    cells: dict[str, str] | None  # None: a table's row, which the cache holds only in part


@dataclass(frozen=True)
class RowOrder:
    """A request for some of the original rows. It is plain data, so that another process can do the reading."""

    request: Request
    source_key: str
    source_names: dict[int, str]  # of the sources that were read
    added_titles: Sequence[str]  # the last two are for a row's source and its number
    wanted: list[Wanted]

    @classmethod
    def of(cls, corpus: Corpus, titles: Sequence[str], rows: Iterable[tuple[int, list[str]]]) -> RowOrder:
        """Ask for some rows. Each comes as one of its records, and its cells under the added titles."""
        records, wanted = corpus.records, list[Wanted]()
        for record, added in rows:
            source, cells = int(records.sources[record]), None
            if table := corpus.given_table:
                cells = dict(zip(table.titles, table.rows[records.rows[record] - 1], strict=True))
            elif not corpus.readings[source].text_columns:
                labels = {name: value for name, value in corpus.labels_of(record).items() if name not in PLACE_LABELS}
                cells = {"text": records.text(record), **labels}
            wanted.append(Wanted(source, int(records.rows[record]), added, cells))
        names = {source: reading.name for source, reading in enumerate(corpus.readings) if not reading.skipped}
        return cls(corpus.request, corpus.source_key, names, [*titles, tr("source"), tr("row")], wanted)

    def fetch(self, report: Report) -> tuple[list[str], Iterator[list[str]]]:
        """Read the files again, and return the titles of the columns and the rows."""
        found = self._table_rows(report)
        rows = [each.cells or found[each.source, each.row] for each in self.wanted]
        titles = list(dict.fromkeys(title for cells in rows for title in cells))
        return _distinct([*titles, *self.added_titles]), (
            [*(cells.get(title, "") for title in titles), *added, self.source_names[source], str(row)]
            for cells, (source, row, added, _) in zip(rows, self.wanted, strict=True)
        )

    def _table_rows(self, report: Report) -> dict[tuple[int, int], dict[str, str]]:
        from w2v_studio.corpus.sources.opening import OpenedFiles  # the readers are slow to import

        numbers = defaultdict(set)
        for each in self.wanted:
            if each.cells is None:
                numbers[each.source].add(each.row)
        if not numbers:
            return {}
        files, name = discover(self.request.inputs), corpus_name(self.request.inputs)
        changed = CorpusError(
            tr("{name} has changed since it was read, so its rows may have moved. Read it again.", name=name)
        )
        if source_key_of(files, lambda: report(0, 0)) != self.source_key:
            raise changed
        found, opened = {}, OpenedFiles(files, self.request.options)
        # Sources go by name, since clutter that has joined a folder would shift their numbers.
        unmet = defaultdict(list)
        for source, source_name in self.source_names.items():
            unmet[source_name].append(source)
        for reading, _, batches in opened:
            source = unmet[reading.name].pop(0) if unmet[reading.name] else -1
            for batch in batches if source in numbers else ():
                titles = _distinct(reading.columns)
                for row, cells in zip(dict.fromkeys(batch.rows or ()), batch.cells, strict=True):
                    if row in numbers[source]:
                        found[source, row] = dict(zip(titles, cells, strict=True))
                report(opened.done, opened.total)
        if len(found) < sum(map(len, numbers.values())):  # a file was renamed
            raise changed
        return found


def _distinct(titles: Sequence[str]) -> list[str]:
    seen, distinct = Counter[str](), list[str]()
    for title in titles:
        seen[title] += 1
        distinct.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
    return distinct
