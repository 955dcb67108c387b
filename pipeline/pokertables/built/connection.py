"""Reads the built tables.

Each function takes `tables`, their folder. Without it, the folder is the environment's
`POKERTABLES_DIR`, or else `./tables`. Each raises `PokerTablesError` if the tables cannot be read.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from pokertables.built.macros import LentMacros
from pokertables.built.memory import free_memory
from pokertables.built.parts import refuse_changed_parts
from pokertables.catalog.costs import not_built, size
from pokertables.catalog.schema import Table
from pokertables.catalog.sql_files import macros_checksum
from pokertables.catalog.tables import find_table
from pokertables.errors import PokerTablesError, quoted
from pokertables.forks import require_polars
from pokertables.store.folder import DATABASE, Folder, tables_folder
from pokertables.store.manifest import read_manifest
from pokertables.store.tables import Condition, condition_of, files_of

if TYPE_CHECKING:
    import duckdb
    import polars as pl

# The last two are Windows' words.
_IN_USE = re.compile(
    "Could not set lock|file handle conflict|File is already open in|being used by another process"
)
_BYTES_OF = {"BIGINT": 8, "DOUBLE": 8, "VARCHAR": 16, "BOOLEAN": 1}
_ALWAYS_FITS = 200_000_000
# Reading a table takes this many times the memory that it then holds.
_WHILE_READING = 1.1


def connect(tables: Folder = None) -> duckdb.DuckDBPyConnection:
    """A read-only DuckDB connection to every built table, with the SQL macros.

    It sees the tables as they are now, and its settings are its own.
    """
    folder = tables_folder(tables)
    refuse_changed_parts(folder)
    connection, lent = open_database(folder)
    if lent:
        lent.lend()
    # The caller's SQL may name the caller's frames, as on any other connection.
    connection.execute("SET python_enable_replacements = true")
    return _with_ready_cursors(connection, folder)


def open_database(folder: Path) -> tuple[duckdb.DuckDBPyConnection, LentMacros | None]:
    """The caller tests the parts, and lends an older database the macros, that its SQL needs."""
    import duckdb

    from pokertables.store.database import literal, new_connection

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
            f"ATTACH {literal(path)} AS poker (READ_ONLY, TYPE duckdb); USE poker; DETACH memory"
        )
        _name_folder(connection, folder)
        is_older = recorded is None or recorded.macros != macros_checksum()
        return connection, LentMacros(connection) if is_older else None
    except duckdb.Error as error:
        connection.close()
        raise PokerTablesError(f"Cannot open {path}: {_why_not(error)}.") from error


def scan(name: str, tables: Folder = None) -> pl.LazyFrame:
    """The table `name` as a lazy polars frame. A file that has changed is refused."""
    import polars as pl

    require_polars()
    folder, table = tables_folder(tables), table_named(name)
    return pl.scan_parquet(_intact_files(folder, table), glob=False, hive_partitioning=False)


def load(name: str, tables: Folder = None) -> pl.DataFrame:
    """The table `name` as a polars frame. One that memory cannot hold is refused."""
    lazy, table = scan(name, tables), table_named(name)
    needed = table.rows * sum(_BYTES_OF[column.type] for column in table.columns)
    if needed > _ALWAYS_FITS and needed * _WHILE_READING > (free := free_memory()):
        raise PokerTablesError(
            f"Loading {table.name} takes about {size(needed * _WHILE_READING)} of memory, and "
            f'{size(free)} is free. Use scan("{table.name}"), and filter it before collect().'
        )
    return lazy.collect()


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
    refuse_changed_parts(folder, name)
    try:
        condition = condition_of(folder, name, entry) if entry else Condition.MISSING
    except OSError as error:
        raise PokerTablesError(f"Cannot read {error.filename}: {error.strerror}.") from error
    if entry is None or condition is Condition.MISSING:
        raise PokerTablesError(f"{not_built(name)} The tables' folder is {folder}.")
    if condition is Condition.DAMAGED:
        raise PokerTablesError(f"{name} is damaged in {folder}. Run `pokertables build {name}`.")
    return files_of(folder, name, entry)


def _name_folder(connection: duckdb.DuckDBPyConnection, folder: Path) -> None:
    from pokertables.store.database import FOLDER_VARIABLE, literal

    connection.execute(f"SET VARIABLE {FOLDER_VARIABLE} = {literal(folder)}")


def _with_ready_cursors(
    connection: duckdb.DuckDBPyConnection, folder: Path
) -> duckdb.DuckDBPyConnection:
    """DuckDB does not pass a variable on to cursors, which would then miss a moved folder."""
    import duckdb

    class Connection(duckdb.DuckDBPyConnection):
        __slots__ = ()

        def cursor(self) -> duckdb.DuckDBPyConnection:
            cursor = super().cursor()
            _name_folder(cursor, folder)
            cursor.__class__ = Connection
            return cursor

        duplicate = cursor

    # Only DuckDB can make one. A wrapper would not pass for one with pandas, polars or DuckDB.
    connection.__class__ = Connection
    return connection


def _why_not(error: duckdb.Error) -> str:
    if _IN_USE.search(str(error)):
        return "another client has it open for writing. Close that, or open it read-only"
    return f"{str(error).splitlines()[0].rstrip('.')}. `pokertables build` rewrites it"
