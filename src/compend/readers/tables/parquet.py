"""Parquet."""

import io
from collections.abc import Iterator

from compend.document import Document
from compend.errors import import_extra
from compend.readers import limits
from compend.readers.items import BadRecord
from compend.readers.office import damage_reported
from compend.readers.source import Source
from compend.readers.tables.rows import Row, Table, flattened, header_of, table_documents


def read_parquet(source: Source) -> Iterator[Document | BadRecord]:
    parquet = import_extra("pyarrow.parquet", extra="parquet", purpose="Reading Parquet")
    rows: list[Row] = []
    with damage_reported("Parquet file"):
        file = parquet.ParquetFile(io.BytesIO(source.data))
        metadata = file.metadata
        limits.ROWS.check(metadata.num_rows)
        limits.CELLS.check(metadata.num_rows * metadata.num_columns)
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        limits.UNPACKED_BYTES.check(sum(group.total_byte_size for group in groups))
        # A value that repeats is stored once, so the true size shows only as rows are unpacked.
        size = 0
        for batch in file.iter_batches(batch_size=64, use_threads=False):
            size += batch.nbytes
            limits.UNPACKED_BYTES.check(size)
            for cells in batch.to_pylist():
                rows.append(Row(len(rows) + 1, flattened(cells)))
    return table_documents(Table(source.name, header_of(rows), rows, rows), source.options)
