"""The public Python functions.

Each takes `tables`, the folder of built tables. Without it, the folder is the environment's
`POKERTABLES_DIR`, or else `./tables`. Each raises `PokerTablesError` if the tables cannot be read.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from pokertables.catalog.tables import find_table
from pokertables.errors import PokerTablesError
from pokertables.store.folder import DATABASE, sha256_of, tables_folder
from pokertables.store.manifest import read_manifest

if TYPE_CHECKING:
    import duckdb
    import polars as pl


def connect(tables: str | os.PathLike[str] | None = None) -> duckdb.DuckDBPyConnection:
    """A read-only DuckDB connection to every built table, with the SQL macros."""
    import duckdb

    folder = tables_folder(tables)
    if folder.is_file():
        raise PokerTablesError(f"{folder} is a file. Name the tables' folder: {folder.parent}.")
    read_manifest(folder)
    path = folder / DATABASE
    if not path.is_file():
        raise PokerTablesError(
            f"No tables are built in {folder}. Run `make tables` or `pokertables build`, or name "
            "their folder with --tables or POKERTABLES_DIR."
        )
    try:
        connection = duckdb.connect(path, read_only=True)
    except duckdb.Error as error:
        if "Could not set lock" in str(error) or "different configuration" in str(error):
            cause = "another client has it open for writing. Close that, or open it read-only"
        else:
            cause = f"{str(error).splitlines()[0].rstrip('.')}. `pokertables build` rewrites it"
        raise PokerTablesError(f"Cannot open {path}: {cause}.") from error
    connection.execute("SET autoinstall_known_extensions = false; SET enable_progress_bar = false")
    return connection


def scan(name: str, tables: str | os.PathLike[str] | None = None) -> pl.LazyFrame:
    """The table `name` as a lazy polars frame. Its checksum is tested first."""
    import polars as pl

    folder, table = tables_folder(tables), find_table(name)
    entry, path = read_manifest(folder).tables.get(table.name), folder / table.file_name
    if entry is None or sha256_of(path) != entry.sha256:
        state = "damaged" if entry and path.exists() else "not built"
        raise PokerTablesError(
            f"{table.name} is {state} in {folder}. Run `pokertables build {table.name}`."
        )
    return pl.scan_parquet(path, glob=False, hive_partitioning=False)


def load(name: str, tables: str | os.PathLike[str] | None = None) -> pl.DataFrame:
    """The table `name` as a polars frame."""
    return scan(name, tables).collect()
