"""Writes `poker.duckdb`: copies or views of the tables, their comments, and the macros."""

import shutil
from pathlib import Path

import duckdb

from pokertables.catalog.schema import Table
from pokertables.catalog.sql_files import macro_files
from pokertables.catalog.tables import TABLES
from pokertables.store.database import FOLDER_VARIABLE, literal, new_connection, parquet_source
from pokertables.store.folder import DATABASE, PART_PATTERN
from pokertables.store.manifest import Manifest
from pokertables.store.scratch import private_folder
from pokertables.store.tables import files_of


def write_database(
    path: Path, folder: Path, manifest: Manifest, held: list[str], new: list[str], threads: int
) -> None:
    """Add the `new` tables to a database that has the `held` ones, or make one if none is held."""
    if "?" in str(path):
        # DuckDB takes such a path for a URL, and cannot make its log beside it.
        with private_folder() as elsewhere:
            if held:
                shutil.move(path, elsewhere)
            write_database(elsewhere / path.name, folder, manifest, held, new, threads)
            shutil.move(elsewhere / path.name, path)
        return
    installed = macro_files(held) if held else []
    with new_connection(threads) as database:
        # DuckDB 1.x cannot open the default format of 2.0. A staged file needs no log.
        database.execute(
            f"""ATTACH {literal(path)} AS poker
                (STORAGE_VERSION 'v1.4.0', RECOVERY_MODE no_wal_writes); USE poker"""
        )
        # Our figures have all their digits, so these would take a tenth of the time for nothing.
        database.execute("SET disabled_compression_methods = 'alp,alprd'")
        database.begin()
        for name in new:
            _add_table(
                database, TABLES[name], folder, files_of(folder, name, manifest.tables[name])
            )
        for file in macro_files([*held, *new]):
            if file not in installed:
                database.execute(file.sql)
        database.commit()
        # Closing would hide a failure, such as a full disk, to write the file.
        database.execute("CHECKPOINT")


def _add_table(
    database: duckdb.DuckDBPyConnection, table: Table, folder: Path, files: list[Path]
) -> None:
    kind = "TABLE" if table.storage.copied else "VIEW"
    source = parquet_source(files) if table.storage.copied else _wherever_it_is(table, folder)
    database.execute(f"CREATE {kind} {table.name} AS FROM {source}")
    database.execute(f"COMMENT ON {kind} {table.name} IS {literal(table.description)}")
    # A table from an earlier release may lack some of today's columns.
    present = {row[0] for row in database.execute(f"DESCRIBE {table.name}").fetchall()}
    database.execute(
        ";".join(
            f'COMMENT ON COLUMN {table.name}."{column}" IS {literal(description)}'
            for column, _, description, _ in table.columns
            if column in present
        )
    )


def _wherever_it_is(table: Table, folder: Path) -> str:
    """SQL that reads the table's files: in the folder that the variable names, else beside the
    database that the client opened, else in this folder.

    The path is absolute: a relative one would read whatever the client's own folder holds.
    """
    # A file name can come from no subquery. But by default this setting is the database's path,
    # with `.tmp` added.
    spill = "current_setting('temp_directory')"
    named = f"parse_filename({spill}) = '{DATABASE}.tmp'"
    beside = f"CASE WHEN {named} THEN nullif(parse_dirpath({spill}), '') END"
    home = f"coalesce(getvariable({literal(FOLDER_VARIABLE)}), {beside}, {literal(folder)})"
    unglobbed = rf"regexp_replace({home}, '[*?[]', '[\0]', 'g')"
    files = f"/{table.name}/{PART_PATTERN}" if table.storage.parts else f"/{table.file_name}"
    return f"read_parquet({unglobbed} || {literal(files)}, hive_partitioning = false)"
