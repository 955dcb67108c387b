"""Where the tables are, and what the files are called."""

import hashlib
import os
from pathlib import Path

DATABASE = "poker.duckdb"
EXPLORER = "explorer.html"
MANIFEST = "manifest.json"


# What a function takes as `tables`.
Folder = str | os.PathLike[str] | None


def tables_folder(given: Folder = None) -> Path:
    # Absolute, so that DuckDB never takes a name such as `md:x` for a remote database.
    return Path(given or os.environ.get("POKERTABLES_DIR") or "tables").expanduser().absolute()


def sha256_of(path: Path) -> str | None:
    """None if there is no such file."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (FileNotFoundError, IsADirectoryError):
        return None
