"""Opens `poker.duckdb`, and finds the tables for which it cannot be trusted."""

import re
from pathlib import Path

import duckdb

from pokertables.catalog.tables import TABLES
from pokertables.errors import PokerTablesError
from pokertables.store.checksums import remembered_sha256
from pokertables.store.database import literal, new_connection, parquet_source
from pokertables.store.folder import DATABASE, MANIFEST
from pokertables.store.manifest import Manifest
from pokertables.store.tables import changed_files, files_of

# The last two are Windows' words.
_IN_USE = re.compile(
    "Could not set lock|file handle conflict|File is already open in|being used by another process"
)


def attached(folder: Path) -> duckdb.DuckDBPyConnection:
    path = folder / DATABASE
    if folder.is_file():
        raise PokerTablesError(f"{folder} is a file. Name the tables' folder: {folder.parent}.")
    if not path.is_file() and not (folder / MANIFEST).exists():
        raise PokerTablesError(
            f"No tables are built in {folder}. Run `make tables` or `pokertables build`, or name "
            "their folder with --tables or POKERTABLES_DIR."
        )
    # Opening the file by its path would join the one instance that the process keeps for it.
    connection = new_connection()
    try:
        if path.is_file():
            # With `memory` gone, the connection's cursors start in the tables' database too.
            attach = f"ATTACH {literal(path)} AS poker (READ_ONLY, TYPE duckdb)"
            connection.execute(f"{attach}; USE poker; DETACH memory")
    except duckdb.Error as error:
        connection.close()
        raise PokerTablesError(f"Cannot open {path}: {_why_not(error)}.") from error
    return connection


def views_needed(database: duckdb.DuckDBPyConnection, folder: Path, built: Manifest) -> list[str]:
    """SQL for a view of each table that the database lacks, or of all if it has been edited."""
    recorded, path = built.files.get(DATABASE), folder / DATABASE
    held = {name for (name,) in database.execute("SHOW TABLES").fetchall()}
    is_edited = (
        recorded is not None
        and path.is_file()
        and not recorded.vouches_for(path, remembered_sha256(path))
    )
    views = []
    for name, entry in built.tables.items():
        if name not in TABLES or (name in held and not is_edited):
            continue
        if not changed_files(folder, name, entry):
            source = parquet_source(files_of(folder, name, entry))
            views.append(f"CREATE TEMP VIEW {name} AS FROM {source}")
        elif name in held:
            raise PokerTablesError(
                f"Both {path} and {TABLES[name].file_name} have changed since the build. Run "
                f"`pokertables build {name}`."
            )
    return views


def _why_not(error: duckdb.Error) -> str:
    if _IN_USE.search(str(error)):
        return "another client has it open for writing. Close that, or open it read-only"
    return f"{str(error).splitlines()[0].rstrip('.')}. `pokertables build` rewrites it"
