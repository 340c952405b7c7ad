"""Matrices that have no words of their own: NumPy's files, and a column of a Parquet file."""

from pathlib import Path
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from w2v_studio.corpus.sources.parts import UnreadableError
from w2v_studio.embedding.embedding import Matrix
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr
from w2v_studio.storage.vectors.recognising import MOST_DIMENSIONS, MOST_WORDS, SPARSE, check_memory

_BLOCK = 1 << 24  # bytes
_ROWS_AT_ONCE = 20_000


def checked_shape(shape: tuple[int, ...], kind: np.dtype[Any]) -> tuple[int, int]:
    """Return the rows and dimensions of an array that can be a matrix of vectors, and refuse any other."""
    if kind.kind not in "fiub":
        raise UnreadableError(tr("it holds {kind}, and not numbers. Save it with astype('float32')", kind=kind))
    if len(shape) == 3 and shape[1] == 1:  # as where each vector came in a batch of its own
        shape = shape[0], shape[2]
    if len(shape) != 2 or not (0 < shape[0] <= MOST_WORDS and 0 < shape[1] <= MOST_DIMENSIONS):
        raise UnreadableError(
            tr(
                "its shape is {shape}. It needs a row for each of up to {rows:,} items, of up to {dim:,} numbers",
                shape=shape,
                rows=MOST_WORDS,
                dim=MOST_DIMENSIONS,
            )
        )
    return shape[0], shape[1]


def npy_shape(stream: IO[bytes]) -> tuple[tuple[int, int], bool, np.dtype[Any]]:
    """Read a .npy file's header: its shape, whether it is stored by column, and its type."""
    try:
        read_header = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
        shape, by_column, kind = read_header(stream)
    except (ValueError, SyntaxError, TypeError, TokenError) as error:  # the header is parsed as Python
        raise UnreadableError(tr("damaged or cut short ({error})", error=error)) from error
    return checked_shape(shape, kind), by_column, kind


def read_npy(stream: IO[bytes], limit: int | None, report: Report) -> Matrix:
    """Read a .npy file in blocks, so that it can be cancelled and takes no memory twice."""
    (rows, dim), by_column, kind = npy_shape(stream)
    wanted = rows if by_column else min(rows, limit or rows)
    check_memory(4 * wanted * dim)
    flat, step = np.empty(wanted * dim, np.float32), _BLOCK // kind.itemsize
    block = np.empty(min(step, len(flat)), kind)
    for start in range(0, len(flat), step):
        report(start, len(flat))
        part = block[: len(flat) - start]
        if stream.readinto(part.view(np.uint8).data) < part.nbytes:  # type: ignore[attr-defined]
            raise UnreadableError(tr("it is cut short, in the middle of a row"))
        with np.errstate(over="ignore"):
            flat[start : start + step] = part
    return np.ascontiguousarray(flat.reshape(dim, rows).T[:limit]) if by_column else flat.reshape(wanted, dim)


def as_matrix(array: NDArray[Any]) -> Matrix:
    """Copy an array as a matrix of vectors."""
    shape = checked_shape(array.shape, array.dtype)
    with np.errstate(over="ignore"):
        return np.array(array, np.float32, order="C").reshape(shape)


def read_npz(stream: IO[bytes], limit: int | None, notes: list[str]) -> tuple[Matrix, dict[str, list[str]]]:
    """Read the widest matrix, and each array that has one value for each of its rows."""
    with np.load(stream, allow_pickle=False) as saved:
        if "indptr" in saved or {"row", "col", "data"} <= set(saved):
            raise UnreadableError(SPARSE)
        try:
            arrays = {name: saved[name] for name in saved}
        except ValueError as error:
            raise UnreadableError(
                tr("an array is damaged, or pickled ({error}). Save its words as numpy.array(words, str)", error=error)
            ) from error
    matrices = [name for name, each in arrays.items() if each.ndim == 2 and each.dtype.kind in "fiu" and each.size]
    if not matrices:
        raise UnreadableError(tr("it holds no matrix"))
    matrix = arrays[chosen := max(matrices, key=lambda name: (arrays[name].dtype.kind == "f", arrays[name].size))]
    _note_choice(chosen, matrices, notes)
    lists = {name: each for name, each in arrays.items() if each.ndim == 1 and each.dtype.kind in "USfiub"}
    columns = {name: each for name, each in lists.items() if len(each) == len(matrix)}
    if not columns and any(each.dtype.kind in "US" for each in lists.values()):
        raise UnreadableError(tr("it does not hold one array of words and one matrix with a row for each"))
    return as_matrix(matrix[:limit]), {
        name: list(map(_spelled, each[:limit].tolist())) for name, each in columns.items()
    }


def vector_columns(path: Path) -> list[str]:
    """List the columns of a Parquet file whose cells are lists of fractions."""
    import pyarrow  # slow to import
    from pyarrow import parquet

    try:
        schema = parquet.read_schema(path)
    except pyarrow.ArrowException, OSError:
        return []
    lists = [field for field in schema if hasattr(field.type, "value_field")]
    return [field.name for field in lists if pyarrow.types.is_floating(field.type.value_type)]


def read_parquet_vectors(path: Path, limit: int | None, notes: list[str], report: Report) -> tuple[Matrix, Any]:
    """Read the first column of vectors, and the other columns as an Arrow table. A missing vector is of zeros."""
    import pyarrow
    from pyarrow import compute, parquet

    try:
        file, names = parquet.ParquetFile(path), vector_columns(path)
        if not names or not file.metadata.num_rows:
            raise UnreadableError(tr("it has no column whose cells are lists of numbers"))
        _note_choice(names[0], names, notes)
        count, done, matrix = min(file.metadata.num_rows, limit or MOST_WORDS + 1), 0, None
        for batch in file.iter_batches(_ROWS_AT_ONCE, columns=names[:1]):
            report(done, count)
            cells = batch.column(0)[: count - done]
            lengths = compute.list_value_length(cells).fill_null(0).to_numpy()
            if matrix is None and lengths.any():
                shape = checked_shape((count, int(lengths[lengths > 0][0])), np.dtype(np.float32))
                check_memory(4 * shape[0] * shape[1])
                matrix = np.zeros(shape, np.float32)
            if matrix is not None:
                _copy_vectors(cells, lengths, matrix, done)
            if (done := done + len(cells)) == count:
                break
        if matrix is None:
            raise UnreadableError(tr("it holds no vectors"))
        return matrix, file.read([name for name in file.schema_arrow.names if name not in names])[:count]
    except pyarrow.ArrowException as error:
        raise UnreadableError(tr("damaged or cut short ({error})", error=error)) from error


def _copy_vectors(cells: Any, lengths: NDArray[np.int32], matrix: Matrix, first: int) -> None:
    dim = matrix.shape[1]
    if len(odd := np.flatnonzero((lengths != dim) & (lengths > 0))):
        raise UnreadableError(
            tr("row {row:,} does not hold {dim:,} numbers, as the others do", row=first + odd[0] + 1, dim=dim)
        )
    with np.errstate(over="ignore"):
        matrix[first + np.flatnonzero(lengths)] = cells.flatten().to_numpy(zero_copy_only=False).reshape(-1, dim)


def _note_choice(chosen: str, names: list[str], notes: list[str]) -> None:
    if others := ", ".join(name for name in names if name != chosen):
        notes.append(tr("Its vectors “{name}” were read, and not: {items}.", name=chosen, items=others))


def _spelled(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)
