"""A built table's files, and whether they are still as the manifest says."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from pokertables.errors import PokerTablesError
from pokertables.store.checksums import remembered_sha256
from pokertables.store.folder import PART_PATTERN, sha256_of
from pokertables.store.manifest import PartEntry, TableEntry


def files_of(folder: Path, name: str, entry: TableEntry) -> list[Path]:
    """In key order."""
    return [folder / file for file in entry.checksums(name)]


def changed_files(folder: Path, name: str, entry: TableEntry, afresh: bool = False) -> list[Path]:
    """Missing ones too. Parts run to gigabytes, so they are read again only if wanted `afresh`."""
    checksum = partial(remembered_sha256, afresh=afresh) if entry.parts else sha256_of
    paths = {folder / file: sha256 for file, sha256 in entry.checksums(name).items()}
    return [path for path in paths if not path.is_file() or checksum(path) != paths[path]]


def stray_parts(folder: Path, name: str, entry: TableEntry) -> list[Path]:
    """Files that no build wrote, which the database's view would read as parts."""
    found = (folder / name).glob(PART_PATTERN) if entry.parts else ()
    return sorted(path for path in found if path.name not in entry.parts)


def refuse_changed_table(folder: Path, name: str, entry: TableEntry) -> None:
    with _reading():
        for path in changed_files(folder, name, entry):
            raise _damaged(name, path)
    for path in stray_parts(folder, name, entry):
        raise PokerTablesError(f"{path} would be read as a part of {name}. Move it away.")


def refuse_changed_part(path: Path, part: PartEntry) -> None:
    """For a reader of just this part."""
    with _reading():
        if not path.is_file() or remembered_sha256(path) != part.sha256:
            raise _damaged(path.parent.name, path)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PokerTablesError(f"Cannot read {error.filename}: {error.strerror}.") from error


def _damaged(table: str, path: Path) -> PokerTablesError:
    fault = "has changed since the build" if path.exists() else "is missing"
    return PokerTablesError(
        f"{table} is damaged: {path} {fault}. Run `pokertables build {table}` to mend it."
    )
