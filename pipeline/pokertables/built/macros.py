"""Which macros a query reaches, and today's macros for a database that has older ones."""

import re
from functools import cache
from typing import TYPE_CHECKING

from pokertables.catalog.sql_files import macro_files

if TYPE_CHECKING:
    import duckdb

_DEFINITION = re.compile(r"(?m)^CREATE (?:OR REPLACE )?((?:MACRO|VIEW) (\w+))")


def words_reached(sql: str) -> set[str]:
    """Its words, with those of the macros and views that they name, however indirectly."""
    found, new = set[str](), _words(sql)
    while new:
        found |= new
        new = {word for name in new for word in _words_by_name().get(name, ())} - found
    return found


class LentMacros:
    """Until a build rewrites an older database, temporary macros stand in front of its own."""

    def __init__(self, connection: "duckdb.DuckDBPyConnection") -> None:
        self._connection = connection
        held = [name for (name,) in connection.execute("SHOW TABLES").fetchall()]
        self._waiting = [each for file in macro_files(held) for each in _definitions(file.sql)]

    def lend(self, sql: str | None = None) -> None:
        """Those that `sql` needs, or else all, which takes seconds."""
        needed = {name for name, _ in self._waiting} if sql is None else words_reached(sql)
        for name, definition in self._waiting:
            if name in needed:
                self._connection.execute(_DEFINITION.sub(r"CREATE OR REPLACE TEMP \1", definition))
        self._waiting = [each for each in self._waiting if each[0] not in needed]


def _definitions(sql: str) -> list[tuple[str, str]]:
    """The name and the statement of each."""
    statements = re.split(r"(?m)^(?=CREATE )", re.sub(r"(?m)^ *--.*", "", sql))
    return [(start[2], each) for each in statements if (start := _DEFINITION.match(each))]


@cache
def _words_by_name() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for file in macro_files():
        for name, definition in _definitions(file.sql):
            found.setdefault(name, set()).update(_words(definition))
    return found


def _words(sql: str) -> set[str]:
    return set(re.findall(r"\w+", sql.lower()))
