"""Writes a stage's frame as Parquet, with its declared columns, types and descriptions."""

import json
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
_ROW_GROUP_ROWS = 122_880
_PARAMETERS_KEY = b"pokertables.parameters"


def write_table(
    table: Table, frame: pl.DataFrame, parameters: dict[str, float], path: Path
) -> None:
    schema = pa.schema(
        [
            pa.field(name, _ARROW_TYPES[sql_type], metadata={"description": description})
            for name, sql_type, description in table.columns
        ],
        metadata={
            "description": table.description,
            "pokertables.method": table.method,
            _PARAMETERS_KEY: json.dumps(parameters, sort_keys=True),
            "pokertables.columns": json.dumps({c.name: c.description for c in table.columns}),
        },
    )
    # One chunk and a fixed row group size make the bytes the same on every run.
    rows = frame.select(schema.names).to_arrow().cast(schema).combine_chunks()
    with path.open("wb") as file:
        pq.write_table(rows, file, row_group_size=_ROW_GROUP_ROWS, compression="zstd")


def stored_parameters(path: Path) -> dict[str, float]:
    """The effort and seed that a file was built with, as far as they can still be read."""
    try:
        with path.open("rb") as file:
            return dict(json.loads(pq.read_metadata(file).metadata[_PARAMETERS_KEY]))
    except (OSError, ValueError, KeyError, TypeError):
        return {}
