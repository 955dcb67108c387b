"""Keeps a question from reading a part that is not as the build left it."""

import os
import re

from pokertables.built.macros import words_reached
from pokertables.catalog.tables import TABLES
from pokertables.errors import PokerTablesError
from pokertables.store.folder import Folder, tables_folder
from pokertables.store.manifest import read_manifest
from pokertables.store.tables import refuse_changed_part, stray_parts

# With these functions, SQL can work out a table's name as it runs.
_READS_ANY_TABLE = re.compile(r'\bquery(_table)?"?\s*\(', re.IGNORECASE)


def refuse_changed_parts(tables: Folder, sql: str | None = None) -> None:
    """Raises PokerTablesError, naming the part, for any table that `sql` may read, or any at all.

    A table's name will do as `sql`. A question pays nothing for tables that it does not read.
    """
    folder = tables_folder(tables)
    in_parts = (name for name, table in TABLES.items() if table.storage.parts)
    names = {name for name in in_parts if os.path.lexists(folder / name)}
    if names and sql is not None and not _READS_ANY_TABLE.search(sql):
        names &= words_reached(sql)
    if not names:
        return
    for name, entry in read_manifest(folder).tables.items():
        # A table that has been removed altogether cannot give a wrong answer.
        if name in names and any((folder / name).glob("*.parquet")):
            for file, part in entry.parts.items():
                refuse_changed_part(folder / name / file, part)
            for path in stray_parts(folder, name, entry):
                raise PokerTablesError(f"{path} would be read as a part of {name}. Move it away.")
