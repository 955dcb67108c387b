"""Reads the built tables.

Each function takes `tables`, their folder. Without it, the folder is the environment's
`POKERTABLES_DIR`, or else `./tables`. Each raises `PokerTablesError` if the tables cannot be read.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from pokertables.catalog.costs import not_built
from pokertables.catalog.schema import Table
from pokertables.catalog.sql_files import macro_files, macros_checksum
from pokertables.catalog.tables import find_table
from pokertables.errors import PokerTablesError, quoted
from pokertables.store.folder import DATABASE, Folder, tables_folder
from pokertables.store.manifest import read_manifest
from pokertables.store.tables import Condition, condition_of, files_of

if TYPE_CHECKING:
    import duckdb
    import polars as pl


def connect(tables: Folder = None) -> duckdb.DuckDBPyConnection:
    """A read-only DuckDB connection to every built table, with the SQL macros.

    It sees the tables as they are now, and its settings are its own.
    """
    import duckdb

    from pokertables.store.database import FOLDER_VARIABLE, literal, new_connection

    folder = tables_folder(tables)
    recorded, path = read_manifest(folder).files.get(DATABASE), folder / DATABASE
    if folder.is_file():
        raise PokerTablesError(f"{folder} is a file. Name the tables' folder: {folder.parent}.")
    if not path.is_file():
        raise PokerTablesError(
            f"No tables are built in {folder}. Run `make tables` or `pokertables build`, or name "
            "their folder with --tables or POKERTABLES_DIR."
        )
    # Opening the file by its path would join the one instance that the process keeps for it.
    connection = new_connection()
    try:
        # With `memory` gone, the connection's cursors start in the tables' database too.
        connection.execute(
            f"""ATTACH {literal(path)} AS poker (READ_ONLY, TYPE duckdb); USE poker; DETACH memory;
                SET VARIABLE {FOLDER_VARIABLE} = {literal(folder)}"""
        )
        if recorded is None or recorded.macros != macros_checksum():
            _lend_todays_macros(connection)
    except duckdb.Error as error:
        connection.close()
        raise PokerTablesError(f"Cannot open {path}: {_why_not(error)}.") from error
    return connection


def scan(name: str, tables: Folder = None) -> pl.LazyFrame:
    """The table `name` as a lazy polars frame.

    Its checksum is tested first or, for a table in parts, their sizes.
    """
    import polars as pl

    folder, table = tables_folder(tables), table_named(name)
    return pl.scan_parquet(_intact_files(folder, table), glob=False, hive_partitioning=False)


def load(name: str, tables: Folder = None) -> pl.DataFrame:
    """The table `name` as a polars frame."""
    return scan(name, tables).collect()


def is_built(name: str, tables: Folder = None) -> bool:
    """Whether the folder has the table's files. It does not read them."""
    folder, name = tables_folder(tables), table_named(name).name
    entry = read_manifest(folder).tables.get(name)
    return entry is not None and all(path.is_file() for path in files_of(folder, name, entry))


def table_named(name: object) -> Table:
    if not isinstance(name, str):
        raise PokerTablesError(
            f"A table's name is text, such as 'flops', not {quoted(name, repr)}."
        )
    return find_table(name)


def _intact_files(folder: Path, table: Table) -> list[Path]:
    name, entry = table.name, read_manifest(folder).tables.get(table.name)
    try:
        condition = condition_of(folder, name, entry) if entry else Condition.MISSING
    except OSError as error:
        raise PokerTablesError(f"Cannot read {error.filename}: {error.strerror}.") from error
    if entry is None or condition is Condition.MISSING:
        raise PokerTablesError(f"{not_built(name)} The tables' folder is {folder}.")
    if condition is Condition.DAMAGED:
        raise PokerTablesError(f"{name} is damaged in {folder}. Run `pokertables build {name}`.")
    return files_of(folder, name, entry)


def _lend_todays_macros(connection: duckdb.DuckDBPyConnection) -> None:
    """Until a build rewrites an older database, temporary macros stand in front of its own."""
    held = [name for (name,) in connection.execute("SHOW TABLES").fetchall()]
    for file in macro_files(held):
        connection.execute(re.sub(r"(?m)^(CREATE( OR REPLACE)?) MACRO", r"\1 TEMP MACRO", file.sql))


def _why_not(error: duckdb.Error) -> str:
    if "Could not set lock" in str(error) or "file handle conflict" in str(error):
        return "another client has it open for writing. Close that, or open it read-only"
    return f"{str(error).splitlines()[0].rstrip('.')}. `pokertables build` rewrites it"
