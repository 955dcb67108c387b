"""Which macros and tables a query reaches, and the macros as statements to lend."""

import re
from collections.abc import Collection
from functools import cache

from pokertables.catalog.sql_files import macro_files
from pokertables.catalog.tables import TABLES

_DEFINITION = re.compile(r"(?m)^CREATE (?:OR REPLACE )?((?:MACRO|VIEW) (\w+))")
# With these functions, SQL can work out a table's name as it runs.
_READS_ANY_TABLE = re.compile(r'\bquery(_table)?"?\s*\(', re.IGNORECASE)


def names_reached(sql: str | None, among: Collection[str]) -> list[str]:
    """Those that `sql` may use, by way of any macros and views. With None, all of them."""
    if sql is None or not among or _READS_ANY_TABLE.search(sql):
        return list(among)
    found, new = set[str](), _words(sql)
    while new:
        found |= new
        new = {word for name in new for word in _words_by_name().get(name, ())} - found
    return [name for name in among if name in found]


def temporary_macros(tables: Collection[str] = TABLES) -> list[tuple[str, str]]:
    """The name of each macro or view that those tables allow, and SQL that makes it."""
    source = re.sub(r"(?m)^ *--.*", "", "\n".join(file.sql for file in macro_files(tables)))
    return [
        (start[2], _DEFINITION.sub(r"CREATE OR REPLACE TEMP \1", statement))
        for statement in re.split(r"(?m)^(?=CREATE )", source)
        if (start := _DEFINITION.match(statement))
    ]


@cache
def _words_by_name() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for name, statement in temporary_macros():
        found.setdefault(name, set()).update(_words(statement))
    return found


def _words(sql: str) -> set[str]:
    return set(re.findall(r"\w+", sql.lower()))
