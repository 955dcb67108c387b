"""Where the tables are, and what the files are called."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from pokertables.errors import PokerTablesError, quoted

DATABASE = "poker.duckdb"
EXPLORER = "explorer.html"
MANIFEST = "manifest.json"
PART_PATTERN = "part-*.parquet"

# What a function takes as `tables`.
Folder = str | os.PathLike[str] | None


def tables_folder(given: Folder = None) -> Path:
    if given is None or (isinstance(given, str) and not given):
        given = os.environ.get("POKERTABLES_DIR") or "tables"
    return folder_at(given, "tables")


def folder_at(given: str | os.PathLike[str], argument: str) -> Path:
    with suppress(TypeError, ValueError, RuntimeError):
        # Absolute, so that DuckDB never takes a name such as `md:x` for a remote database.
        folder = Path(given).expanduser().absolute()
        if given and "\0" not in str(folder):
            return folder
    raise PokerTablesError(f"{argument} must be the path of a folder, not {quoted(given, repr)}.")


def part_names(parts: int) -> list[str]:
    """All have as many digits, so that they sort as their numbers do."""
    digits = max(3, len(str(parts - 1)))
    return [PART_PATTERN.replace("*", f"{part:0{digits}}") for part in range(parts)]


def sha256_of(path: Path) -> str | None:
    """None if there is no such file."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
        return None


def log_of(path: Path) -> Path:
    """Where a DuckDB client keeps the changes that it has not yet written to a database."""
    return path.with_name(f"{path.name}.wal")
