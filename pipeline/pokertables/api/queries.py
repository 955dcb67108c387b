"""Named queries: the SQL files in `queries/`.

A file's first comment line is its question, and other unindented comments are printed under its
rows. It reads a parameter with `coalesce(getvariable('name'), 'default')`, so it also runs as it
stands in a DuckDB shell. People copy these files, so they use no private macro.
"""

import re
from difflib import get_close_matches
from typing import NamedTuple

import duckdb

from pokertables.api.database import Database, require_unicode
from pokertables.catalog.sql_files import QUERIES
from pokertables.errors import PokerTablesError


class NamedQuery(NamedTuple):
    name: str
    sql: str

    @property
    def question(self) -> str:
        return self.sql.splitlines()[0].removeprefix("-- ")

    @property
    def remarks(self) -> list[str]:
        return re.findall(r"(?m)^-- (.*)", self.sql)[1:]

    @property
    def defaults(self) -> dict[str, str]:
        return dict(re.findall(r"coalesce\(getvariable\('(\w+)'\), '([^']*)'\)", self.sql))

    def values(self, settings: list[str]) -> dict[str, str]:
        """`settings` are of the form name=value."""
        values: dict[str, str] = {}
        for setting in settings:
            name, is_assignment, value = setting.partition("=")
            if not is_assignment or name not in self.defaults:
                takes = " ".join(f"{key}={default}" for key, default in self.defaults.items())
                raise PokerTablesError(
                    f"'{setting}' is not a parameter of {self.name}, which takes {takes or 'none'}."
                )
            if name in values:
                raise PokerTablesError(f"'{setting}' gives {name} a second value. Give it one.")
            values[name] = require_unicode(value)
        return values

    def run(self, database: Database, values: dict[str, str]) -> duckdb.DuckDBPyRelation:
        for name in self.defaults.keys() & values.keys():
            database.connection.execute(f"SET VARIABLE {name} = ?", [values[name]])
        return database.relation(self.sql)


def named_queries() -> dict[str, NamedQuery]:
    paths = sorted(QUERIES.glob("*.sql"))
    return {path.stem: NamedQuery(path.stem, path.read_text(encoding="utf-8")) for path in paths}


def find_query(name: str) -> NamedQuery:
    queries, spelled = named_queries(), name.lower().removesuffix(".sql").replace("-", "_")
    if spelled in queries:
        return queries[spelled]
    close = get_close_matches(spelled, queries, n=1)
    hint = f" Did you mean {close[0]}?" if close else ""
    raise PokerTablesError(f"There is no query '{name}'.{hint} `pokertables query` lists them.")
