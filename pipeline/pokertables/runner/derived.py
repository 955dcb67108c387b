"""The files that are made from the tables: the database and the explorer."""

from pathlib import Path

from pokertables.catalog.sql_files import macro_files
from pokertables.explorer import page
from pokertables.runner.fingerprint import code_fingerprint, fingerprint
from pokertables.runner.status import State, file_state
from pokertables.runner.workspace import Workspace
from pokertables.store.folder import DATABASE, EXPLORER, sha256_of
from pokertables.store.manifest import FileEntry, Manifest


def derived_fingerprint(name: str, manifest: Manifest, tables: list[str]) -> str:
    """`tables` are the ones that are up to date. No other goes into a derived file."""
    if name == DATABASE:
        code, sources = ["pokertables.runner.database"], [file.sql for file in macro_files(tables)]
    else:
        code, sources = ["pokertables.explorer.data", page.__name__], [page.template()]
        tables = [table for table in tables if table in page.NEEDS]
    checksums = {table: manifest.tables[table].sha256 for table in tables}
    return fingerprint(code_fingerprint(*code), sources, checksums)


def derived_state(name: str, folder: Path, manifest: Manifest, tables: list[str]) -> State:
    entry, wanted = manifest.files.get(name), derived_fingerprint(name, manifest, tables)
    return file_state(folder / name, entry, outdated=bool(entry and entry.fingerprint != wanted))


def write_derived(name: str, workspace: Workspace, tables: list[str], threads: int) -> None:
    folder, staged = workspace.folder, workspace.staged(name)
    if name == DATABASE:
        from pokertables.runner.database import write_database

        write_database(folder, tables, staged, threads)
    else:
        from pokertables.explorer.data import explorer_data

        staged.write_text(page.render(explorer_data(folder)), encoding="utf-8", newline="\n")
    workspace.manifest.files[name] = FileEntry(
        str(sha256_of(staged)), derived_fingerprint(name, workspace.manifest, tables)
    )
    workspace.publish(name)


def withdraw_explorer(workspace: Workspace) -> None:
    """Remove a page whose tables are no longer all up to date."""
    if EXPLORER in workspace.manifest.files:
        (workspace.folder / EXPLORER).unlink(missing_ok=True)
        del workspace.manifest.files[EXPLORER]
        workspace.save_manifest()
