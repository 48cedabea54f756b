"""Parquet."""

import io
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from compend.errors import import_extra
from compend.readers import limits
from compend.readers.items import Item
from compend.readers.json_file import read_values
from compend.readers.source import Source, damage_reported
from compend.readers.tables.rows import Row, Table, flattened, header_of, table_documents

_RECORD_FIELDS = ("documents", "turns", "messages")
# What pyarrow raises for a value that Python's own types cannot hold.
_UNHELD = (ValueError, OverflowError, LookupError, NotImplementedError)


def read_parquet(source: Source) -> Iterator[Item]:
    parquet = import_extra("pyarrow.parquet", extra="parquet", purpose="Reading Parquet")
    values: list[dict[str, object]] = []
    with damage_reported("Parquet file"):
        file = parquet.ParquetFile(io.BytesIO(source.data))
        metadata = file.metadata
        limits.ROWS.check(metadata.num_rows)
        limits.CELLS.check(metadata.num_rows * metadata.num_columns)
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        limits.UNPACKED_BYTES.check(sum(group.total_byte_size for group in groups))
        # A value that repeats is stored once, so the true size shows only as rows are unpacked.
        size = 0
        for batch in file.iter_batches(batch_size=16, use_threads=False):
            unpacked = _rows(batch)
            texts = (cell for cells in unpacked for cell in cells.values() if isinstance(cell, str))
            limits.UNPACKED_BYTES.check(size := size + max(batch.nbytes, sum(map(len, texts))))
            values += unpacked
    # A column of "turns" may only count them.
    if any(isinstance(cells.get(name), list) for cells in values for name in _RECORD_FIELDS):
        return read_values(source, values, "row")
    rows = [Row(number, flattened(cells)) for number, cells in enumerate(values, 1)]
    return table_documents(Table(source.name, header_of(rows), rows, rows), source.options)


def _rows(batch: Any) -> list[dict[str, object]]:
    try:
        return batch.to_pylist()
    except _UNHELD:
        return [_value(row) for row in batch.to_struct_array()]


def _value(scalar: Any) -> Any:
    """What Python cannot hold comes as it is stored, to be refused only if its column is used."""
    import pyarrow

    with suppress(*_UNHELD):
        return scalar.as_py()
    if isinstance(scalar, pyarrow.TimestampScalar) and scalar.type.unit == "ns":
        return _value(pyarrow.scalar(scalar.value // 1000, pyarrow.timestamp("us", scalar.type.tz)))
    if isinstance(scalar, pyarrow.StructScalar):
        return {field.name: _value(scalar[at]) for at, field in enumerate(scalar.type)}
    if isinstance(scalar, pyarrow.ListScalar):
        return list(map(_value, scalar.values))
    if isinstance(scalar, pyarrow.DictionaryScalar | pyarrow.ExtensionScalar):
        return _value(scalar.value)
    if isinstance(scalar, pyarrow.BinaryScalar):
        return scalar.as_buffer().to_pybytes()
    return f"{getattr(scalar, 'value', '')}:{scalar.type}"
