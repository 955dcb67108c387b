"""Reads a file of spots. Every cell of a sheet stays text, so that `22` is a hand."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import polars as pl

from pokertables.errors import PokerTablesError, quoted
from pokertables.reading.spot_columns import chosen_columns
from pokertables.sheets.files import input_listener
from pokertables.sheets.sheet import heading_key, read_sheet


class SpotFile(NamedTuple):
    frame: pl.DataFrame
    # By row: the text of those that have more cells than the header.
    too_long: Mapping[int, str] = {}
    separator: str = ","
    # The cells that a workbook stores as numbers.
    stored: frozenset[str] = frozenset()


def read_spots(path: Path, columns: Mapping[str, str] | None = None) -> SpotFile:
    if path.suffix.lower() in (".parquet", ".pq"):
        return SpotFile(_read_parquet(path))
    first = heading_key(chosen_columns(columns).get("player1", "player1"))
    sheet = read_sheet(path, lambda cells: first in map(heading_key, cells))
    if sheet is None:
        raise PokerTablesError(
            f"'{path}' has no header with player1 and player2. For other headings, name them, as "
            "in --column player1=Hero."
        )
    cells: dict[str, list[str]] = {}
    for place, (name, column) in enumerate(zip(sheet.names, sheet.columns, strict=True), 1):
        name = name or f"column{place}"
        while name in cells:
            name += f" (column {place})"
        cells[name] = column
    frame = pl.DataFrame(cells, dict.fromkeys(cells, pl.String))
    frame = frame.select(pl.all().replace("", None))
    return SpotFile(frame, sheet.too_long, sheet.separator, sheet.stored)


def _read_parquet(path: Path) -> pl.DataFrame:
    """By pyarrow, which tests page checksums. On a damaged file, polars may panic or crash."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    input_listener.get()(path)
    try:
        with Path(os.path.expanduser(path)).open("rb") as file:  # noqa: PTH111 (~name may be a file)
            table = pq.ParquetFile(file, page_checksum_verification=True).read()
        table.validate(full=True)
        return pl.DataFrame(table)
    except (OSError, ValueError, pa.ArrowException, pl.exceptions.PolarsError) as error:
        cause = (
            getattr(error, "strerror", None) or f"it is damaged, or not Parquet: {quoted(error)}"
        )
        raise PokerTablesError(f"Cannot read '{path}': {cause}.") from None
