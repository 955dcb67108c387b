"""Reads the built tables.

Each function takes `tables`, their folder. Without it, the folder is the environment's
`POKERTABLES_DIR`, or else `./tables`. Each raises `PokerTablesError` if the tables cannot be read.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pokertables.built.memory import free_memory
from pokertables.catalog.costs import not_built, size
from pokertables.catalog.schema import Table
from pokertables.catalog.tables import find_table
from pokertables.errors import PokerTablesError, quoted
from pokertables.forks import require_polars
from pokertables.store.folder import Folder, tables_folder
from pokertables.store.manifest import read_manifest
from pokertables.store.tables import files_of, refuse_changed_table

if TYPE_CHECKING:
    import duckdb
    import polars as pl

_BYTES_OF = {"BIGINT": 8, "DOUBLE": 8, "VARCHAR": 16, "BOOLEAN": 1}
_ALWAYS_FITS = 200_000_000
# Reading a table takes this many times the memory that it then holds.
_WHILE_READING = 1.1


def connect(tables: Folder = None) -> duckdb.DuckDBPyConnection:
    """A read-only DuckDB connection to every built table, with the SQL macros.

    It sees the tables as they are now, and its settings are its own.
    """
    import duckdb

    from pokertables.built.database import Database

    database = Database.open(tables)
    set_up, connection = database.set_up, database.ready_for(None)

    class Connection(duckdb.DuckDBPyConnection):
        """DuckDB passes no variable on to a cursor, which would then miss a moved folder."""

        __slots__ = ()

        def cursor(self) -> duckdb.DuckDBPyConnection:
            cursor = super().cursor()
            cursor.execute(set_up).fetchall()
            cursor.__class__ = Connection
            return cursor

        duplicate = cursor

    # The caller's SQL may name the caller's frames, as on any other connection.
    connection.execute("SET python_enable_replacements = true")
    # Only DuckDB can make one. A wrapper would not pass for one with pandas, polars or DuckDB.
    connection.__class__ = Connection
    return connection


def scan(name: str, tables: Folder = None) -> pl.LazyFrame:
    """The table `name` as a lazy polars frame. A file that has changed is refused."""
    import polars as pl

    require_polars()
    folder, name = tables_folder(tables), table_named(name).name
    entry = read_manifest(folder).tables.get(name)
    if entry is None or not any(path.exists() for path in files_of(folder, name, entry)):
        raise PokerTablesError(f"{not_built(name)} The tables' folder is {folder}.")
    refuse_changed_table(folder, name, entry)
    return pl.scan_parquet(files_of(folder, name, entry), glob=False, hive_partitioning=False)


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


def tables_named(names: str | Iterable[str]) -> list[str]:
    listed = names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    return [table_named(name).name for name in listed]
