"""How DuckDB is opened, and how SQL names our files."""

import glob
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import duckdb

from pokertables.store.scratch import scratch_folder

# The SQL variable that holds the tables' folder, for tables that the database has no copy of.
FOLDER_VARIABLE = "pokertables_dir"


def new_connection(threads: int | None = None) -> duckdb.DuckDBPyConnection:
    """An empty DuckDB of its own, which shares no settings or open files with any other."""
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            # Else SQL could name our Python variables as tables.
            "python_enable_replacements": False,
            # Python hears Ctrl-C only between tasks, and a whole one can take hours.
            "scheduler_process_partial": True,
            "temp_directory": _spill_folder(),
            **({"threads": threads} if threads else {}),
        }
    )
    connection.execute("SET enable_progress_bar = false")
    return connection


@cache
def _spill_folder() -> str:
    """DuckDB's own choice is `./.tmp`, with files that anyone can read."""
    try:
        return str(scratch_folder())
    except OSError:
        return ""  # With nowhere to write, a query has only memory.


def literal(text: str | Path) -> str:
    """For statements that take no bound parameters."""
    return "'" + str(text).replace("'", "''") + "'"


def parquet_source(paths: Iterable[Path]) -> str:
    """SQL that reads just these files, whatever their folder is called."""
    files = ", ".join(literal(glob.escape(str(path))) for path in paths)
    # Else a filter trusts the row groups' statistics, which leave NaN out, and no check sees one.
    return f"read_parquet([{files}], hive_partitioning = false, can_have_nan = true)"
