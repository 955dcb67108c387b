"""Reads a file of spots. Every cell of a sheet stays text, so that `22` is a hand."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec
import polars as pl

from pokertables.errors import PokerTablesError, quoted
from pokertables.reading.spot_columns import chosen_columns
from pokertables.sheets.files import opened, text_of_file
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
    if path.suffix.lower() == ".json":
        return SpotFile(_read_json(path))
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
    from pokertables.sheets.parquet import parquet_table

    with opened(path) as file, parquet_table(file, f"'{path}'", pl.exceptions.PolarsError) as table:
        return pl.DataFrame(table)


def _read_json(path: Path) -> pl.DataFrame:
    text = text_of_file(path)
    try:
        records = msgspec.json.decode(text, type=list[dict[str, str | int | float | bool | None]])
        return pl.DataFrame(records, infer_schema_length=None)
    except (msgspec.DecodeError, pl.exceptions.PolarsError, OverflowError) as error:
        raise PokerTablesError(
            f"'{path}' is not a list of rows in JSON, each an object of plain values: "
            f"{quoted(error)}. Save it as CSV."
        ) from None
