"""A built table's files, and whether they are still as the manifest says."""

from enum import StrEnum
from pathlib import Path

from pokertables.store.folder import sha256_of
from pokertables.store.manifest import TableEntry


class Condition(StrEnum):
    INTACT = "intact"
    DAMAGED = "damaged"
    MISSING = "missing"


def files_of(folder: Path, name: str, entry: TableEntry) -> list[Path]:
    """In key order."""
    return [folder / file for file in entry.checksums(name)]


def condition_of(folder: Path, name: str, entry: TableEntry, hash_parts: bool = False) -> Condition:
    """Parts can run to gigabytes, so unless told to hash them it trusts their sizes."""
    files = files_of(folder, name, entry)
    if not all(path.is_file() for path in files):
        return Condition.MISSING
    if entry.parts and not hash_parts:
        intact = all(path.stat().st_size == entry.parts[path.name].bytes for path in files)
    else:
        intact = all(sha256_of(folder / f) == sha256 for f, sha256 in entry.checksums(name).items())
    return Condition.INTACT if intact else Condition.DAMAGED
