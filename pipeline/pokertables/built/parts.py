"""Keeps a question from reading a part that is not as the build left it."""

import re
from functools import cache

from pokertables.catalog.sql_files import QUERIES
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
    names = {name for name, table in TABLES.items() if table.storage.parts}
    if sql is not None and not _READS_ANY_TABLE.search(sql):
        names &= _with_macros(_words(sql))
    if not names:
        return
    folder = tables_folder(tables)
    for name, entry in read_manifest(folder).tables.items():
        # A table that has been removed altogether cannot give a wrong answer.
        if name in names and any((folder / name).glob("*.parquet")):
            for file, part in entry.parts.items():
                refuse_changed_part(folder / name / file, part)
            for path in stray_parts(folder, name, entry):
                raise PokerTablesError(f"{path} would be read as a part of {name}. Move it away.")


def _with_macros(words: set[str]) -> set[str]:
    """These words, with those of the macros that they name, however indirectly."""
    more = words.union(*(_macro_words().get(word, ()) for word in words))
    return words if more == words else _with_macros(more)


@cache
def _macro_words() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for path in QUERIES.glob("macros/*.sql"):
        sql = re.sub(r"(?m)^ *--.*", "", path.read_text(encoding="utf-8"))
        for definition in re.split(r"(?m)^CREATE (?:OR REPLACE )?MACRO ", sql)[1:]:
            found.setdefault(definition.partition("(")[0], set()).update(_words(definition))
    return found


def _words(sql: str) -> set[str]:
    return set(re.findall(r"\w+", sql.lower()))
