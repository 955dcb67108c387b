"""How DuckDB is opened, and how SQL names our files."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path

import duckdb

from pokertables.errors import PokerTablesError
from pokertables.user_cache import cache_subfolder

# The SQL variable that holds the tables' folder, for tables that the database has no copy of.
FOLDER_VARIABLE = "pokertables_dir"


def new_connection(threads: int | None = None) -> duckdb.DuckDBPyConnection:
    """An empty DuckDB of its own, which shares no settings or open files with any other."""
    # DuckDB's own choice is `./.tmp`, with files that anyone can read. A temporary folder of ours
    # would outlive a pool's worker, which is killed. This one exists only while a query spills.
    spill = str(cache_subfolder("spill") / os.urandom(8).hex())
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            # Else SQL could name our Python variables as tables.
            "python_enable_replacements": False,
            # Python hears Ctrl-C only between tasks, and a whole one can take hours.
            "scheduler_process_partial": True,
            "temp_directory": spill if is_unicode(spill) else "",
            **({"threads": threads} if threads else {}),
        }
    )
    connection.execute("SET enable_progress_bar = false")
    return connection


def literal(text: str | Path) -> str:
    """For statements that take no bound parameters."""
    if not is_unicode(str(text)):
        raise PokerTablesError(f"DuckDB cannot open {text}: that name is not UTF-8. Rename it.")
    return "'" + str(text).replace("'", "''") + "'"


def is_unicode(text: str) -> bool:
    """Python holds the bytes of a name or an argument that are not UTF-8 as lone surrogates."""
    return not re.search("[\ud800-\udfff]", text)


def parquet_source(paths: Iterable[Path]) -> str:
    """SQL that reads just these files, whatever their folder is called."""
    files = ", ".join(literal(glob.escape(str(path))) for path in paths)
    # Else a filter trusts the row groups' statistics, which leave NaN out, and no check sees one.
    return f"read_parquet([{files}], hive_partitioning = false, can_have_nan = true)"
