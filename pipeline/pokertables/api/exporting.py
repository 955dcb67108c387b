"""Built tables as a data set to share."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pokertables.built.connection import tables_named
from pokertables.errors import PokerTablesError
from pokertables.phrases import counted
from pokertables.reading.settings import workers_for
from pokertables.rows import Rows
from pokertables.runner.export import chosen_tables, write_export
from pokertables.runner.status import outdated_tables
from pokertables.store.folder import Folder, folder_at, tables_folder
from pokertables.store.manifest import read_manifest


class SharedTable(NamedTuple):
    table: str
    rows: int
    bytes: int
    method: str


def export(
    folder: str | os.PathLike[str],
    names: str | Iterable[str] | None = None,
    *,
    tables: Folder = None,
) -> Rows[SharedTable]:
    """Copy those tables, or all that are built, into `folder` with a README, licence and checksums.

    A table that stores only ids takes along the tables that name them. The folder must be new or
    empty, or hold an earlier export, which is replaced.
    """
    built, target = tables_folder(tables), folder_at(folder, "folder")
    named = None if names is None else tables_named(names)
    if named == []:
        raise PokerTablesError("names is empty. Name a table, or leave it out to export all.")
    try:
        chosen = chosen_tables(built, named)
        # Path.resolve raises RuntimeError at a loop of links.
        real = Path(os.path.realpath(target))
        write_export(real, built, chosen, workers_for("Exporting", 1).on_progress)
    except OSError as error:
        # A copy that fails names its source first, though the fault is seldom there.
        where = f": {error.filename}" if error.filename and not error.filename2 else ""
        raise PokerTablesError(f"Cannot export to {target}: {error.strerror}{where}.") from error
    shared = [
        SharedTable(
            each.table.name,
            each.entry.rows,
            sum((target / file).stat().st_size for file in each.files),
            each.entry.method,
        )
        for each in chosen
    ]
    outdated = outdated_tables(read_manifest(built)) & {each.table for each in shared}
    note = (
        f"{counted(len(outdated), 'table')} out of date, and exported as built. `pokertables "
        "tables` lists them."
    )
    return Rows(SharedTable, shared, (note,) if outdated else ())
