"""Parquet."""

import io
from collections.abc import Iterator

from compend.errors import import_extra
from compend.readers import limits
from compend.readers.items import Item
from compend.readers.json_file import read_values
from compend.readers.office import damage_reported
from compend.readers.source import Source
from compend.readers.tables.rows import Row, Table, flattened, header_of, table_documents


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
            unpacked = batch.to_pylist()
            texts = (cell for cells in unpacked for cell in cells.values() if isinstance(cell, str))
            limits.UNPACKED_BYTES.check(size := size + max(batch.nbytes, sum(map(len, texts))))
            values += unpacked
    if values and {"documents", "turns", "messages"} & set(values[0]):
        return read_values(source, values, "row")
    rows = [Row(number, flattened(cells)) for number, cells in enumerate(values, 1)]
    return table_documents(Table(source.name, header_of(rows), rows, rows), source.options)
