"""A user's Parquet file, by pyarrow, which tests page checksums. polars may crash on damage."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq

from pokertables.errors import PokerTablesError, quoted


@contextmanager
def parquet_table(file: BinaryIO, source: str, *others: type[Exception]) -> Iterator[pa.Table]:
    """`others` are the errors of what the caller makes of the table."""
    try:
        table = pq.ParquetFile(file, page_checksum_verification=True).read()
        table.validate(full=True)
        yield table
    except (OSError, ValueError, pa.ArrowException, *others) as error:
        raise PokerTablesError(
            f"Cannot read {source}: it is damaged, or not Parquet of plain values: {quoted(error)}."
        ) from None


def text_of_parquet(content: bytes, source: str) -> str:
    """As CSV."""
    with parquet_table(io.BytesIO(content), source) as table:
        pyarrow.csv.write_csv(table, text := io.BytesIO())
    return text.getvalue().decode()
