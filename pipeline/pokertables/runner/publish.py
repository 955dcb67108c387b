"""Publishes the files that are made from the tables: the database and the explorer."""

import shutil
from collections.abc import Collection
from pathlib import Path

from pokertables.catalog.sql_files import macros_checksum
from pokertables.catalog.tables import TABLES
from pokertables.explorer import page
from pokertables.runner.fingerprint import code_fingerprint, fingerprint, module_fingerprint
from pokertables.runner.status import State
from pokertables.store.folder import DATABASE, EXPLORER, sha256_of
from pokertables.store.manifest import FileEntry, Manifest
from pokertables.store.workspace import Workspace

_ON_THE_PAGE = (*page.NEEDS, *page.OPTIONAL)


def refresh(name: str, workspace: Workspace, intact: list[str], threads: int) -> bool:
    """Write the database or the explorer from the intact tables, if need be. Says if it did."""
    folder, manifest, staged = workspace.folder, workspace.manifest, workspace.staged(name)
    tables = intact if name == DATABASE else [each for each in intact if each in _ON_THE_PAGE]
    state = derived_state(name, folder, manifest)
    # An up-to-date database is only added to. Its copy outlives damage to a table's own file.
    held = manifest.files[name].tables if state is State.CURRENT else []
    if state is State.CURRENT and set(tables) <= set(held):
        return False
    if name == DATABASE:
        from pokertables.runner.database import write_database

        if held:
            shutil.copyfile(folder / name, staged)
        write_database(
            staged, folder, manifest, held, [t for t in tables if t not in held], threads
        )
        tables = [each for each in TABLES if each in held or each in tables]
    elif set(page.NEEDS) <= set(tables):
        from pokertables.explorer.data import explorer_data

        staged.write_text(
            page.render(explorer_data(folder, tables)), encoding="utf-8", newline="\n"
        )
    else:
        # An older page is still right about the tables that it was made from.
        return False
    entry = FileEntry(
        sha256=str(sha256_of(staged)),
        fingerprint=_derived_fingerprint(name, folder, manifest, tables),
        tables=tables,
        macros=macros_checksum() if name == DATABASE else None,
    )
    workspace.publish(name, manifest.files, name, entry)
    return True


def publishing_costs(served: Collection[str], new: Collection[str]) -> dict[str, float]:
    """Roughly, in CPU-seconds."""
    copied = [TABLES[name] for name in new if TABLES[name].storage.copied]
    has_new_page = set(page.NEEDS) <= set(served) and set(new) & set(_ON_THE_PAGE)
    return {
        DATABASE: 0.5 + sum(table.rows * len(table.columns) for table in copied) / 12e6,
        EXPLORER: 2 if has_new_page else 0.01,
    }


def derived_state(name: str, folder: Path, manifest: Manifest) -> State:
    """Up to date if it has today's code, and today's build of each table that it holds."""
    entry = manifest.files.get(name)
    if entry is None:
        return State.NOT_BUILT
    sha256 = sha256_of(folder / name)
    if sha256 != entry.sha256:
        return State.DAMAGED if sha256 else State.MISSING
    wanted = _derived_fingerprint(name, folder, manifest, entry.tables)
    return State.CURRENT if entry.fingerprint == wanted else State.STALE


def _derived_fingerprint(name: str, folder: Path, manifest: Manifest, tables: list[str]) -> str:
    known = [TABLES[each] for each in tables if each in TABLES and each in manifest.tables]
    checksums = {table.name: manifest.tables[table.name].sha256 for table in known}
    if name != DATABASE:
        code = code_fingerprint("pokertables.explorer.data", page.__name__)
        return fingerprint(code, page.template(), checksums)
    # A view of files names the folder that they were in.
    views = {table.name: str(folder) for table in known if not table.storage.copied}
    code = module_fingerprint("pokertables.runner.database")
    return fingerprint(code, macros_checksum(), checksums, views)
