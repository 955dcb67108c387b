"""Opens a folder for a build, and takes back tables of ours that its manifest has lost."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from pokertables.catalog.schema import Table
from pokertables.catalog.tables import TABLES
from pokertables.phrases import counted
from pokertables.runner.check import KeyOrder, problems_in
from pokertables.store.folder import DATABASE, EXPLORER, MANIFEST, PART_PATTERN, sha256_of
from pokertables.store.manifest import (
    DamagedManifestError,
    FileEntry,
    Manifest,
    Parameters,
    PartEntry,
    TableEntry,
    checksum_of_parts,
    foreign_manifest,
    read_manifest,
)
from pokertables.store.workspace import Workspace, locked, set_aside


@contextmanager
def open_workspace(folder: Path, threads: int) -> Iterator[Workspace]:
    with locked(folder):
        manifest, damaged = recovered_manifest(folder, threads)
        workspace = Workspace(folder, manifest)
        if damaged:
            set_aside(folder / MANIFEST)
            workspace.save_manifest()
        yield workspace


def recovered_manifest(folder: Path, threads: int) -> tuple[Manifest, bool]:
    """The manifest with the lost tables put back, and whether its file is damaged."""
    try:
        manifest, damaged = read_manifest(folder), False
    except DamagedManifestError:
        manifest, damaged = Manifest(), True
    # Without a sign that a manifest was lost, a file with our footer may be an edited copy.
    if not damaged and ((folder / MANIFEST).exists() or not (folder / DATABASE).exists()):
        return manifest, False
    found = {
        name: entry
        for name, table in TABLES.items()
        if (entry := _entry_if_ours(folder, table, threads))
    }
    if damaged and not found:
        raise foreign_manifest(folder)
    if found:
        logging.getLogger("pokertables").warning(
            f"Found {counted(len(found), 'intact table')} that {MANIFEST} does not list. What "
            "built them is not known, so they count as out of date."
        )
        manifest.tables |= found
        # These cannot be shown to be unchanged, so a build will set them aside.
        for name in (DATABASE, EXPLORER):
            if (folder / name).exists():
                manifest.files.setdefault(name, FileEntry(sha256="", fingerprint=""))
    return manifest, damaged


def _entry_if_ours(folder: Path, table: Table, threads: int) -> TableEntry | None:
    """It is served if it has our footer and passes the table's checks, but is never removed."""
    path = folder / table.file_name
    files = sorted(path.glob(PART_PATTERN)) if table.storage.parts else [path]
    if not files or not all(file.is_file() for file in files):
        return None
    footers = [_stored_parameters(file) for file in files]
    if footers[0] is None or None in footers or problems_in(table, {table.name: files}, threads):
        return None
    entry = TableEntry(
        sha256="", fingerprint="", rows=table.rows, method=table.method, parameters=footers[0]
    )
    if not table.storage.parts:
        return replace(entry, sha256=str(sha256_of(path)))
    parts = {}
    for file in files:
        order = KeyOrder(table)
        order.read(file)
        parts[file.name] = PartEntry.of(file, order.ends)
    return replace(entry, sha256=checksum_of_parts(parts), parts=parts)


def _stored_parameters(path: Path) -> Parameters | None:
    """The effort and seed in a footer of ours. None if another writer has been at the file."""
    import pyarrow.parquet as pq

    from pokertables.runner.parquet import COLUMNS_KEY, PARAMETERS_KEY

    try:
        with path.open("rb") as file:
            footer = pq.read_metadata(file)
        as_written = list(json.loads(footer.metadata[COLUMNS_KEY])) == footer.schema.names
        if as_written and (
            not footer.num_rows or footer.row_group(0).column(0).compression == "ZSTD"
        ):
            return dict(json.loads(footer.metadata[PARAMETERS_KEY]))
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return None
