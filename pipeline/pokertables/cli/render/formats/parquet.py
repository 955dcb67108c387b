"""Parquet, with each column's own type."""

import io
import os
import re
from pathlib import Path

import duckdb

from pokertables.cli.render.formats.grid import Grid
from pokertables.errors import PokerTablesError


def write(grid: Grid, path: Path) -> None:
    try:
        rows = grid.typed()
        if isinstance(rows, duckdb.DuckDBPyRelation):
            rows.write_parquet(str(path), compression="zstd", use_tmp_file=False)
        else:
            # Through memory, so that a full disk is an OSError, as for the other formats.
            content = io.BytesIO()
            rows.write_parquet(content, compression="zstd")
            path.write_bytes(content.getbuffer())
    except duckdb.Error as error:
        if "Conversion Error" in str(error) and "DECIMAL(38,0)" in str(error):
            raise PokerTablesError(
                "Parquet holds whole numbers of up to 38 digits, and this has a longer one. "
                "Write it as text, with ::VARCHAR."
            ) from error
        if code := re.search(r'"errno":"(\d+)"', str(error)):
            raise OSError(int(code[1]), os.strerror(int(code[1]))) from error
        raise
