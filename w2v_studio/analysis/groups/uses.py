"""The occurrences of a word, sorted into the groups of a label, each with a vector from its context."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from w2v_studio.analysis.documents.counts import some_rows
from w2v_studio.analysis.documents.hits import RankedRows
from w2v_studio.analysis.groups.cells import Cells
from w2v_studio.analysis.text.context_vectors import REACH, ContextVectors, ids_around
from w2v_studio.corpus.spill import chunks
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.embedding.space import unit_rows
from w2v_studio.runtime.errors import QueryError
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr

MOST_COMPARED = 100  # groups
_MOST_OCCURRENCES = 60_000  # of more, each group's are sampled
_TELLING_WORDS = 4


class Uses:
    """The occurrences of a word in each group that has any, and their vectors."""

    def __init__(self, contexts: ContextVectors, cells: Cells, positions: NDArray[np.intp]) -> None:
        self.contexts, self.cells, corpus = contexts, cells, cells.corpus
        records = corpus.records
        # A text that repeats counts once, in the group of its first row. The last entry is for the document -1.
        distinct = cells.records[np.unique(records.digests[cells.records], return_index=True)[1]]
        self._records_of_documents = np.full(corpus.document_count + 1, -1)
        self._records_of_documents[records.documents[distinct]] = distinct
        own_records = self._records_of_documents[np.searchsorted(corpus.boundaries, positions) - 1]
        codes = np.where(own_records < 0, -1, cells.codes[own_records])
        if cells.groups.has_blank and len(cells.groups) > 2:  # rows with no value are no group, unless of a tick box
            codes[codes == len(cells.groups) - 1] = -1
        present = np.unique(codes[codes >= 0]).tolist()
        if len(present) > MOST_COMPARED:
            raise QueryError(
                tr(
                    "“{name}” has {count:,} values, and the limit here is {most:,}. Choose a coarser label.",
                    name=cells.groups.label,
                    count=len(present),
                    most=MOST_COMPARED,
                )
            )

        self.codes: list[int] = []  # of the groups among the cells
        self.counts: list[int] = []
        self.by_document: list[Matrix] = []
        self._found: list[tuple[NDArray[np.intp], NDArray[np.intp], Matrix]] = []
        for code in present:
            every = np.flatnonzero(codes == code)
            own = every[some_rows(len(every), _MOST_OCCURRENCES // len(present))]
            vectors = contexts.at(positions[own])
            own, vectors = own[vectors.any(axis=1)], vectors[vectors.any(axis=1)]
            if len(own):
                documents = (records.sources if cells.has_files_as_units else records.row_numbers)[own_records[own]]
                self.codes.append(code)
                self.counts.append(len(every))
                self.by_document.append(_means_by(documents, vectors))
                self._found.append((positions[own], own_records[own], vectors))
        self.groups = cells.groups.take(self.codes)
        self.means = np.array([documents.mean(axis=0) for documents in self.by_document])
        self.row_counts = np.array([len(np.unique(found)) for _, found, _ in self._found])

    def rows(self, group: int, direction: NDArray[np.float32]) -> RankedRows:
        """List a group's rows by how near their best use of the word lies to a direction."""
        positions, records, vectors = self._found[group]
        cosines = vectors @ unit_rows(direction[None])[0]
        order = np.argsort(-cosines, kind="stable")
        best = order[np.sort(np.unique(records[order], return_index=True)[1])]
        corpus = self.cells.corpus
        marked = dict(zip(corpus.records.documents[records[best]].tolist(), positions[best, None], strict=True))
        return RankedRows(corpus, records[best], cosines[best], marked.__getitem__, self.cells.where)

    def telling_words(self, words: Sequence[str]) -> list[str]:
        """Choose a few of these words whose likeness differs most between the groups, and in unlike ways."""
        words, space = list(dict.fromkeys(words)), self.contexts.space
        weights = np.sqrt([len(documents) for documents in self.by_document])
        patterns = space.unit(space.vocabulary.rows_of(words)) @ self.means.T
        patterns = (patterns - np.average(patterns, axis=1, weights=weights**2)[:, None]) * weights
        # A common word makes a better landmark than a rare one.
        familiarity = np.log(2 + space.vocabulary.counts[space.vocabulary.rows_of(words)]) ** 2
        sizes, chosen = np.linalg.norm(patterns, axis=1) * familiarity, list[int]()
        while len(chosen) < min(_TELLING_WORDS, len(words)):
            overlap = (unit_rows(patterns) @ unit_rows(patterns[chosen]).T).max(axis=1, initial=0)
            worth = sizes * (1.2 - overlap)
            worth[chosen] = -1
            chosen.append(int(worth.argmax()))
        return [words[at] for at in chosen]

    def times_beside(self, group: int, ids: NDArray[np.intp]) -> NDArray[np.intp]:
        """Count how often each of these words stands near the word, in one group."""
        around = ids_around(self.cells.corpus, self._found[group][0], REACH)
        return np.bincount(around[around >= 0], minlength=int(ids.max(initial=0)) + 1)[ids]

    def is_used_in_group(self, shortlists: NDArray[np.intp], report: Report) -> NDArray[np.bool_]:
        """Say, for a row of ids for each group, which of those words the group itself has used."""
        corpus = self.cells.corpus
        wanted, places = np.unique(shortlists, return_inverse=True)
        place_of_id = np.full(len(corpus.counts) + 1, -1, np.int32)
        place_of_id[wanted] = np.arange(len(wanted))
        records = self._records_of_documents[:-1]
        group_of_code = np.full(len(self.cells.groups) + 1, len(self.codes))  # the last row takes all other text
        group_of_code[self.codes] = np.arange(len(self.codes))
        of_documents = group_of_code[np.where(records < 0, -1, self.cells.codes[records])].astype(np.int16)
        of_tokens = np.repeat(of_documents, np.diff(corpus.boundaries))
        is_used = np.zeros((len(self.codes) + 1, len(wanted) + 1), np.bool_)
        for part in chunks(len(corpus.ids)):
            report(part.start, len(corpus.ids))
            is_used[of_tokens[part], place_of_id.take(corpus.ids[part])] = True
        return np.take_along_axis(is_used[:-1], places.reshape(shortlists.shape), axis=1)


def _means_by(documents: NDArray[np.int32], vectors: Matrix) -> Matrix:
    order = np.argsort(documents, kind="stable")
    _, starts, counts = np.unique(documents[order], return_index=True, return_counts=True)
    return (np.add.reduceat(vectors[order], starts) / counts[:, None]).astype(np.float32)
