"""Writes a stage's frames as Parquet, with the declared columns, types and descriptions."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from pokertables.catalog.schema import Table

_ARROW_TYPES = {
    "BIGINT": pa.int64(),
    "DOUBLE": pa.float64(),
    "VARCHAR": pa.string(),
    "BOOLEAN": pa.bool_(),
}
PARAMETERS_KEY = b"pokertables.parameters"
COLUMNS_KEY = b"pokertables.columns"

_PAGE_ROWS = 122_880
# A column with many distinct values soon gives up its dictionary, which is quicker and smaller.
_OPTIONS = {"dictionary_pagesize_limit": 1 << 15, "max_rows_per_page": _PAGE_ROWS}
# In parts, size and speed come first. Long plain pages let zstd find the runs of keys that repeat.
_PART_OPTIONS = {
    "use_dictionary": False,
    "compression_level": 3,
    "max_rows_per_page": 4 * _PAGE_ROWS,
    "data_page_size": 1 << 22,
    "write_batch_size": _PAGE_ROWS,
}


def write_table(
    table: Table,
    frames: pl.DataFrame | Iterable[pl.DataFrame],
    parameters: dict[str, float],
    path: Path,
) -> None:
    """It holds one frame and one row group at a time."""
    schema = pa.schema(
        [
            pa.field(name, _ARROW_TYPES[sql_type], metadata={"description": description})
            for name, sql_type, description, _ in table.columns
        ],
        metadata={
            "description": table.description,
            "pokertables.method": table.method,
            PARAMETERS_KEY: json.dumps(parameters, sort_keys=True),
            COLUMNS_KEY: json.dumps({c.name: c.description for c in table.columns}),
        },
    )
    options = _PART_OPTIONS if table.storage.parts else _OPTIONS
    rows = table.storage.row_group_rows
    with (
        path.open("wb") as file,
        pq.ParquetWriter(
            file, schema, compression="zstd", write_page_checksum=True, **options
        ) as writer,
    ):
        for group in _row_groups(each_frame(frames), schema, rows):
            writer.write_table(group, row_group_size=rows)


def each_frame(frames: pl.DataFrame | Iterable[pl.DataFrame]) -> Iterable[pl.DataFrame]:
    return [frames] if isinstance(frames, pl.DataFrame) else frames


def _row_groups(frames: Iterable[pl.DataFrame], schema: pa.Schema, rows: int) -> Iterator[pa.Table]:
    """Fixed groups, each in one chunk, make the same bytes however the frames were cut."""
    # `schema.empty_table()` would import pandas, where that is installed.
    held = pa.Table.from_batches([], schema)
    for frame in frames:
        for piece in frame.select(schema.names).iter_slices(rows):
            # A stream hands the text over as it is, so only the cast copies it.
            stream = pa.RecordBatchReader.from_stream(piece).cast(schema)
            held = pa.concat_tables([held, stream.read_all()])
            if len(held) >= rows:
                yield held.slice(0, rows).combine_chunks()
                held = held.slice(rows)
    if len(held):
        yield held.combine_chunks()
