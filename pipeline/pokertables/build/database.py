"""Writes `poker.duckdb`: copies of the tables, their comments, and the macros."""

import glob
from pathlib import Path

import duckdb

from pokertables.catalog.tables import TABLES
from pokertables.store.sql_files import macro_files


def quoted(text: str) -> str:
    """A string literal, for statements that take no bound parameters."""
    return "'" + text.replace("'", "''") + "'"


def parquet_source(path: Path) -> str:
    """SQL that reads this one file, whatever its folder is called."""
    return f"read_parquet({quoted(glob.escape(str(path)))}, hive_partitioning = false)"


def build_connection(threads: int, path: Path | None = None) -> duckdb.DuckDBPyConnection:
    config: dict[str, str | bool | int | float | list[str]] = {
        "threads": threads,
        "autoinstall_known_extensions": False,
        # DuckDB 1.x cannot open the default format of 2.0.
        "storage_compatibility_version": "v1.4.0",
    }
    connection = duckdb.connect(path or ":memory:", config=config)
    connection.execute("SET enable_progress_bar = false")
    return connection


def write_database(folder: Path, tables: list[str], path: Path, threads: int) -> None:
    """Tables are copied: a view would break, or read other files, once the folder moves."""
    with build_connection(threads, path) as database:
        database.begin()
        for name in tables:
            table = TABLES[name]
            database.execute(
                f"CREATE TABLE {name} AS FROM {parquet_source(folder / table.file_name)}"
            )
            database.execute(f"COMMENT ON TABLE {name} IS {quoted(table.description)}")
            for column, _, description in table.columns:
                database.execute(f'COMMENT ON COLUMN {name}."{column}" IS {quoted(description)}')
        for file in macro_files(tables):
            database.execute(file.sql)
        database.execute("COMMENT ON MACRO ncr IS 'Combinations of r from n. From pokertables.'")
        database.commit()
        # Closing would hide a failure, such as a full disk, to move the log into the file.
        database.execute("CHECKPOINT")
