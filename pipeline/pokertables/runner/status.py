"""Whether the files in a folder are whole and up to date."""

from enum import StrEnum
from pathlib import Path

from pokertables.catalog.schema import Table
from pokertables.catalog.tables import TABLES
from pokertables.runner.fingerprint import code_fingerprint, fingerprint, imported_by
from pokertables.store.folder import sha256_of
from pokertables.store.manifest import FileEntry, Manifest


class State(StrEnum):
    CURRENT = "up to date"
    STALE = "out of date"
    DAMAGED = "damaged"
    MISSING = "missing"
    NOT_BUILT = "not built"


def table_fingerprint(table: Table, parameters: dict[str, float], manifest: Manifest) -> str:
    """Everything that the table's bytes follow from."""
    code = code_fingerprint(*imported_by(table.stage), "pokertables.runner.parquet")
    inputs = [manifest.tables.get(name) for name in table.inputs]
    return fingerprint(
        code, repr(table), parameters, [(e.sha256, e.fingerprint) if e else None for e in inputs]
    )


def file_state(path: Path, entry: FileEntry | None, outdated: bool) -> State:
    if entry is None:
        return State.NOT_BUILT
    sha256 = sha256_of(path)
    if sha256 != entry.sha256:
        return State.DAMAGED if sha256 else State.MISSING
    return State.STALE if outdated else State.CURRENT


def outdated_tables(manifest: Manifest) -> set[str]:
    """Tables whose code or inputs have changed. A damaged input file leaves its users good."""
    outdated: set[str] = set()
    for name, table in TABLES.items():
        entry = manifest.tables.get(name)
        if entry and (
            entry.fingerprint != table_fingerprint(table, entry.parameters, manifest)
            or outdated.intersection(table.inputs)
        ):
            outdated.add(name)
    return outdated


def table_states(folder: Path, manifest: Manifest) -> dict[str, State]:
    outdated = outdated_tables(manifest)
    return {
        name: file_state(folder / table.file_name, manifest.tables.get(name), name in outdated)
        for name, table in TABLES.items()
    }


def current_tables(states: dict[str, State]) -> list[str]:
    return [name for name, state in states.items() if state is State.CURRENT]
