"""What the commands query through, and how DuckDB's errors become messages."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import starmap
from pathlib import Path
from typing import Any, TypeVar

import duckdb

from pokertables.built.connection import open_database
from pokertables.built.parts import refuse_changed_parts
from pokertables.catalog.costs import not_built
from pokertables.catalog.sql_files import macro_files
from pokertables.catalog.tables import TABLES
from pokertables.errors import PokerTablesError
from pokertables.rows import Rows
from pokertables.store.folder import Folder, tables_folder

Row = dict[str, Any]
Typed = TypeVar("Typed", bound=tuple[Any, ...])
_WRAPPING = re.compile("^(Invalid Input Error: |reading the Arrow source failed: IOError: )+")


class Database:
    """Users' text goes in `parameters`, and the SQL names it as `$name`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.connection, self._lent = open_database(folder)

    @classmethod
    def open(cls, tables: Folder) -> "Database":
        return cls(tables_folder(tables))

    def relation(self, sql: str, /, **parameters: object) -> duckdb.DuckDBPyRelation:
        for value in parameters.values():
            if isinstance(value, str):
                require_unicode(value)
        refuse_changed_parts(self._folder, sql)
        if self._lent:
            self._lent.lend(sql)
        return self.connection.sql(require_unicode(sql), params=parameters or None)

    def rows(self, sql: str, /, **parameters: object) -> list[Row]:
        with explained():
            relation = self.relation(sql, **parameters)
            return [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]

    def typed_rows(self, row_type: type[Typed], sql: str, /, **parameters: object) -> Rows[Typed]:
        """The SQL gives the fields in order."""
        with explained():
            found = self.relation(sql, **parameters).fetchall()
        return Rows(row_type, list(starmap(row_type, found)))

    def row(self, sql: str, /, **parameters: object) -> Row:
        return self.rows(sql, **parameters)[0]

    def built_tables(self) -> set[str]:
        return {row["table_name"] for row in self.rows("SELECT table_name FROM duckdb_tables()")}


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        raise PokerTablesError(explain(error)) from error
    except RuntimeError as error:
        # DuckDB's word for Ctrl-C, which a caller's `except Exception` must not swallow.
        if str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        raise


def require_unicode(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise PokerTablesError(
            f"{text[:80]!a} is not UTF-8 text. Write cards as in AsTh."
        ) from None
    return text


def explain(error: duckdb.Error) -> str:
    """One line that says what is wrong and what to do."""
    lines = str(error).split("\n\n")[0].splitlines()
    shown = 3 if lines[1:2] and lines[1].rstrip().endswith(":") else 2
    message = " ".join(line.strip() for line in lines[:shown])
    if isinstance(error, duckdb.InvalidInputException):
        if "read-only mode" in message:
            return "The tables are read-only. Use CREATE TEMP TABLE, or COPY rows to a file."
        return _WRAPPING.sub("", message)
    missing = re.search(r'with name "?(\w+)"? does not exist', message)
    if missing and (needs := _tables_behind(missing[1].lower())):
        if missing[1].lower() in TABLES:
            return not_built(*needs)
        return (
            f"{missing[1]} is not in the database yet. Run `pokertables build {' '.join(needs)}`."
        )
    if isinstance(error, duckdb.CatalogException | duckdb.BinderException | duckdb.ParserException):
        return f"{message} (`pokertables tables [NAME]` lists tables and columns.)"
    return message


def _tables_behind(name: str) -> list[str]:
    if name in TABLES:
        return [name]
    return next((file.needs for file in macro_files() if name in file.macros), [])
