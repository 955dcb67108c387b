"""A built table's files, and whether they are still as the manifest says."""

from enum import StrEnum
from pathlib import Path

from pokertables.errors import PokerTablesError
from pokertables.store.checksums import remembered_sha256
from pokertables.store.folder import PART_PATTERN, sha256_of
from pokertables.store.manifest import PartEntry, TableEntry


class Condition(StrEnum):
    INTACT = "intact"
    DAMAGED = "damaged"
    MISSING = "missing"


def files_of(folder: Path, name: str, entry: TableEntry) -> list[Path]:
    """In key order."""
    return [folder / file for file in entry.checksums(name)]


def condition_of(folder: Path, name: str, entry: TableEntry, afresh: bool = False) -> Condition:
    """Parts can run to gigabytes, so their checksums are remembered, unless wanted `afresh`."""
    files = files_of(folder, name, entry)
    if not all(path.is_file() for path in files):
        return Condition.MISSING
    if entry.parts:
        intact = not changed_parts(folder, name, entry, afresh)
    else:
        intact = sha256_of(files[0]) == entry.sha256
    return Condition.INTACT if intact else Condition.DAMAGED


def changed_parts(folder: Path, name: str, entry: TableEntry, afresh: bool = False) -> list[Path]:
    """Missing ones too."""
    paths = {folder / name / file: part for file, part in entry.parts.items()}
    return [path for path, part in paths.items() if not _is_unchanged(path, part, afresh)]


def stray_parts(folder: Path, name: str, entry: TableEntry) -> list[Path]:
    """Files that no build wrote, which the database's view would read as parts."""
    found = (folder / name).glob(PART_PATTERN) if entry.parts else ()
    return sorted(path for path in found if path.name not in entry.parts)


def refuse_changed_parts(folder: Path, name: str, entry: TableEntry) -> None:
    """A table that has been removed altogether cannot give a wrong answer, so it passes."""
    if any((folder / name).glob("*.parquet")):
        for file, part in entry.parts.items():
            refuse_changed_part(folder / name / file, part)
        for path in stray_parts(folder, name, entry):
            raise PokerTablesError(f"{path} would be read as a part of {name}. Move it away.")


def refuse_changed_part(path: Path, part: PartEntry) -> None:
    """Every reader of a part calls this first."""
    try:
        if _is_unchanged(path, part):
            return
    except OSError as error:
        raise PokerTablesError(f"Cannot read {path}: {error.strerror}.") from error
    fault = "has changed since the build" if path.exists() else "is missing"
    raise PokerTablesError(
        f"{path.parent.name} is damaged: {path} {fault}. Run `pokertables build "
        f"{path.parent.name}` to mend it."
    )


def _is_unchanged(path: Path, part: PartEntry, afresh: bool = False) -> bool:
    return (
        path.is_file()
        and path.stat().st_size == part.bytes
        and remembered_sha256(path, afresh) == part.sha256
    )
