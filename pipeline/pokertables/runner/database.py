"""Writes `poker.duckdb`: copies of the tables, their comments, and the macros."""

import glob
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from pokertables.catalog.sql_files import macro_files
from pokertables.catalog.tables import TABLES


def quoted(text: str) -> str:
    """A string literal, for statements that take no bound parameters."""
    return "'" + text.replace("'", "''") + "'"


def parquet_source(path: Path) -> str:
    """SQL that reads this one file, whatever its folder is called."""
    return f"read_parquet({quoted(glob.escape(str(path)))}, hive_partitioning = false)"


def build_connection(threads: int) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(config={"threads": threads, "autoinstall_known_extensions": False})
    connection.execute("SET enable_progress_bar = false")
    return connection


def write_database(folder: Path, tables: list[str], path: Path, threads: int) -> None:
    """Tables are copied: a view would break, or read other files, once the folder moves."""
    if "?" in str(path):
        # DuckDB takes such a path for a URL, and cannot make its log beside it.
        with TemporaryDirectory() as elsewhere:
            _write_database(folder, tables, Path(elsewhere, path.name), threads)
            shutil.move(Path(elsewhere, path.name), path)
    else:
        _write_database(folder, tables, path, threads)


def _write_database(folder: Path, tables: list[str], path: Path, threads: int) -> None:
    with build_connection(threads) as database:
        # DuckDB 1.x cannot open the default format of 2.0. A staged file needs no log.
        database.execute(
            f"""ATTACH {quoted(str(path))} AS poker
                (STORAGE_VERSION 'v1.4.0', RECOVERY_MODE no_wal_writes); USE poker"""
        )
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
        # The project's name marks the file as ours, should the manifest be lost.
        database.execute("COMMENT ON MACRO ncr IS 'Combinations of r from n. From pokertables.'")
        database.commit()
        # Closing would hide a failure, such as a full disk, to write the file.
        database.execute("CHECKPOINT")
