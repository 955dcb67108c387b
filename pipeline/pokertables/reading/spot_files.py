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
    names = [name or f"column{place}" for place, name in enumerate(sheet.names, 1)]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise PokerTablesError(f"'{path}' has two columns named {quoted(repeated[0])}.")
    frame = pl.DataFrame(sheet.columns, dict.fromkeys(names, pl.String), orient="col")
    # A workbook's numbers have no last zero, so 1.500 was typed, and a point may group thousands.
    has_typed_points = ".xls" in path.name.lower() and any(
        frame[name].str.contains(r"^[1-9]\d{0,2}\.\d\d0$").any() for name in names
    )
    separator = ";" if has_typed_points else sheet.separator
    return SpotFile(frame.select(pl.all().replace("", None)), sheet.too_long, separator)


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
