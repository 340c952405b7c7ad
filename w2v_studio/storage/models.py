"""One model in a .w2vs file: its record in the manifest, and its arrays. The other runs are stored like the model."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, fields, replace
from typing import TYPE_CHECKING, Any, get_args

import numpy as np
from numpy.typing import NDArray

from w2v_studio.corpus.origin import Origin
from w2v_studio.corpus.sealed_filter import SealedFilter
from w2v_studio.embedding.embedding import Embedding
from w2v_studio.embedding.subwords import Subwords, checked_lengths
from w2v_studio.embedding.vocabulary import RareWords, Vocabulary
from w2v_studio.storage.archive import ArchiveReader, ArchiveWriter, expect
from w2v_studio.text.rule import TokenRule
from w2v_studio.training.events import Checkpoint, Curves, Progress, Status, embedding_of
from w2v_studio.training.settings import Settings

if TYPE_CHECKING:
    from w2v_studio.embedding.item_table import ItemTable

Record = dict[str, Any]
_EXTRAS = ("blend", "topic", "subwords")  # the parts of an embedding that a model may lack


def origin_record(origin: Origin, open_labels: Collection[str]) -> Record:
    """Give an origin as JSON, without its paths and its key, and with its filter sealed."""
    public = {each.name: getattr(origin, each.name) for each in fields(origin) if each.compare}
    return public | {"filter": origin.filter.stored(open_labels)}


def read_origin(record: Record) -> Origin:
    public = {each.name: record[each.name] for each in fields(Origin) if each.compare and each.name in record}
    return Origin(**public, filter=SealedFilter.from_stored(record["filter"]))


def model_record(checkpoint: Checkpoint, open_labels: Collection[str]) -> Record:
    vocabulary, subwords, progress = checkpoint.embedding.vocabulary, checkpoint.embedding.subwords, checkpoint.progress
    table = checkpoint.embedding.table
    return {
        "corpus": origin_record(checkpoint.origin, open_labels),
        "vocabulary": {
            "rule": asdict(vocabulary.rule),
            "min_count": vocabulary.min_count,
            "has_unknown": vocabulary.has_unknown,
            "rare_tokens": vocabulary.rare.tokens,
            "rare_highest": vocabulary.rare.highest,
        },
        "extras": [name for name in _EXTRAS if getattr(checkpoint.embedding, name) is not None],
        "table": table and {"columns": table.titles, "names": table.names},
        "fasttext_lengths": subwords and subwords.fasttext_lengths,
        "settings": checkpoint.settings and asdict(checkpoint.settings),
        "progress": {
            "status": "stopped" if progress.status in ("running", "paused") else progress.status,
            **progress_record(progress),
            "untrained": progress.curves.untrained,
            "predictions": progress.curves.predictions,
        },
    }


def progress_record(progress: Progress) -> Record:
    return {"epoch": progress.epoch, "words": progress.words, "seconds": progress.seconds}


def matrix_names(settings: Settings | None) -> tuple[str, ...]:
    return ("input",) if settings is None or settings.tied else ("input", "output")


def write_model(writer: ArchiveWriter, checkpoint: Checkpoint, folder: str = "") -> None:
    vocabulary, curves = checkpoint.embedding.vocabulary, checkpoint.progress.curves
    writer.json(f"{folder}words", vocabulary.words, ensure_ascii=False)
    writer.array(f"{folder}counts", vocabulary.counts, "<i8")
    writer.array(f"{folder}curves", np.array([curves.epoch, curves.loss, curves.rate]), "<f8")
    if vocabulary.documents is not None:
        writer.array(f"{folder}documents", vocabulary.documents, "<i8")
    for name in matrix_names(checkpoint.settings):
        writer.array(f"{folder}{name}", getattr(checkpoint.embedding, name), "<f4")
    _write_extras(writer, checkpoint.embedding, folder)


def _write_extras(writer: ArchiveWriter, embedding: Embedding, folder: str) -> None:
    for name, matrix in (("blend", embedding.blend), ("topic", embedding.topic)):
        if matrix is not None:
            writer.array(folder + name, matrix, "<f4")
    if table := embedding.table:
        for number, title in enumerate(table.titles):
            writer.json(f"{folder}table/{number}", table.texts(title)[:], ensure_ascii=False)
    if subwords := embedding.subwords:
        writer.array(f"{folder}subwords", subwords.vectors, "<f4")
        writer.array(f"{folder}subword-hashes", subwords.hashes, "<u4")
        writer.array(f"{folder}subword-rows", subwords.rows, "<i4")


def _read_extras(reader: ArchiveReader, record: Record, folder: str, embedding: Embedding) -> Embedding:
    """Add to an embedding the parts that its record names."""
    (words, dim), names = embedding.input.shape, record.get("extras", ())
    blend, topic = (
        reader.array(folder + name, "<f4", words, None) if name in names else None for name in ("blend", "topic")
    )
    subwords = None
    if "subwords" in names:
        vectors, rows = (
            reader.array(f"{folder}subwords", "<f4", None, dim),
            reader.array(f"{folder}subword-rows", "<i4", None),
        )
        lengths = record["fasttext_lengths"] and checked_lengths(*record["fasttext_lengths"])
        hashes = reader.array(f"{folder}subword-hashes", "<u4", 0 if lengths else len(rows))
        is_whole = len(vectors) >= words and rows.min(initial=0) >= 0 and rows.max(initial=0) < len(vectors)
        expect(is_whole, "its subwords are not whole")
        subwords = Subwords(vectors, hashes, rows, lengths)
    table = _read_table(reader, record["table"], folder, words) if record.get("table") else None
    return replace(embedding, subwords=subwords, blend=blend, topic=topic, table=table)


def _read_table(reader: ArchiveReader, record: Record, folder: str, length: int) -> ItemTable:
    from w2v_studio.embedding.item_table import ItemTable  # Arrow is slow to import

    columns = {str(title): reader.json(f"{folder}table/{number}") for number, title in enumerate(record["columns"])}
    is_whole = all(isinstance(cells, list) and len(cells) == length for cells in columns.values())
    expect(is_whole and all(set(map(type, cells)) == {str} for cells in columns.values()), "its table is not whole")
    return ItemTable.of_lists(columns, str(record["names"]))


def read_model(reader: ArchiveReader, record: Record, folder: str = "") -> Checkpoint:
    settings = None if record["settings"] is None else Settings(**record["settings"])
    counts, origin = reader.array(f"{folder}counts", "<i8", None), read_origin(record["corpus"])
    with ThreadPoolExecutor(2) as pool:  # their checksums and copies let go of the GIL
        shape = len(counts), settings.dim if settings else None
        reading = [pool.submit(reader.array, folder + name, "<f4", *shape) for name in matrix_names(settings)]
        vocabulary = _read_vocabulary(reader, counts, record["vocabulary"], folder)
        inputs, outputs = reading[0].result(), reading[-1].result()
    if settings is None:
        expect(inputs.size, "it has no vectors")
        embedding = Embedding(vocabulary, inputs, inputs, True, "none")
        return Checkpoint.untrained(_read_extras(reader, record, folder, embedding), origin)
    stored, (epoch, loss, rate) = record["progress"], reader.array(f"{folder}curves", "<f8", 3, None)
    expect(stored["status"] in get_args(Status), "its run is not whole")
    curves = Curves(epoch, loss, rate, float(stored["untrained"]), int(stored["predictions"]))
    progress = read_progress(stored["status"], stored, settings, curves)
    embedding = _read_extras(reader, record, folder, embedding_of(vocabulary, inputs, outputs, settings))
    return Checkpoint(embedding, settings, progress, origin)


def read_progress(status: Status, record: Record, settings: Settings, curves: Curves) -> Progress:
    expect(0 <= record["epoch"] <= settings.epochs, "its run is not whole")
    return Progress(
        status, float(record["epoch"]), settings.epochs, int(record["words"]), float(record["seconds"]), curves
    )


def _read_vocabulary(reader: ArchiveReader, counts: NDArray[np.int64], record: Record, folder: str) -> Vocabulary:
    words = reader.json(f"{folder}words")
    is_list = isinstance(words, list) and len(words) == len(counts) and set(map(type, words)) == {str}
    expect(is_list, "it has no list of words")
    if "rare_tokens" in record:
        rare = RareWords.unlisted(int(record["rare_tokens"]), int(record["rare_highest"]))
    else:  # version 1 lists them by hash
        hashes = reader.array("rare_hashes", "<u8", None)
        rare = RareWords(lambda: hashes, reader.array("rare_counts", "<i8", len(hashes)))
    rows = reader.array(f"{folder}documents", "<i8", len(words)) if reader.has(f"{folder}documents.npy") else None
    rule = TokenRule(**record["rule"])
    return Vocabulary(words, counts, rule, int(record["min_count"]), rare, bool(record["has_unknown"]), rows)
