"""What questions query through, and how DuckDB's errors become messages."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import starmap
from pathlib import Path
from typing import Any, TypeVar

import duckdb

from pokertables.built.macros import names_reached, temporary_macros
from pokertables.built.opening import attached, views_needed
from pokertables.catalog.costs import not_built
from pokertables.catalog.sql_files import macro_files, macros_checksum
from pokertables.catalog.tables import TABLES
from pokertables.errors import PokerTablesError
from pokertables.rows import Rows
from pokertables.store.database import FOLDER_VARIABLE, is_unicode, literal
from pokertables.store.folder import DATABASE, Folder, tables_folder
from pokertables.store.manifest import read_manifest
from pokertables.store.tables import refuse_changed_table

Row = dict[str, Any]
Typed = TypeVar("Typed", bound=tuple[Any, ...])
_WRAPPING = re.compile("^(Invalid Input Error: |reading the Arrow source failed: IOError: )+")


class Database:
    """Users' text goes in `parameters`, and the SQL names it as `$name`.

    Until a build rewrites a database that is older, edited or behind the manifest, it is lent
    temporary views and macros, which hide its own.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._manifest = folder, read_manifest(folder)
        self.connection = attached(folder)
        views = views_needed(self.connection, folder, self._manifest)
        # What a cursor must run too, since it shares nothing temporary.
        self.set_up = ";".join([f"SET VARIABLE {FOLDER_VARIABLE} = {literal(folder)}", *views])
        self.connection.execute(self.set_up)
        recorded = self._manifest.files.get(DATABASE)
        is_current = recorded and recorded.macros == macros_checksum() and not views
        self._macros_to_lend = [] if is_current else temporary_macros(self.built_tables())

    @classmethod
    def open(cls, tables: Folder) -> "Database":
        return cls(tables_folder(tables))

    def ready_for(self, sql: str | None) -> duckdb.DuckDBPyConnection:
        """It pays only for the parts and macros that `sql` may use. None stands for any SQL."""
        in_parts = {name: entry for name, entry in self._manifest.tables.items() if entry.parts}
        for name in names_reached(sql, in_parts):
            # A table that has been removed altogether cannot give a wrong answer.
            if any((self._folder / name).glob("*.parquet")):
                refuse_changed_table(self._folder, name, in_parts[name])
        needed = set(names_reached(sql, [name for name, _ in self._macros_to_lend]))
        for name, definition in self._macros_to_lend:
            if name in needed:
                self.connection.execute(definition)
        self._macros_to_lend = [each for each in self._macros_to_lend if each[0] not in needed]
        return self.connection

    def relation(self, sql: str, /, **parameters: object) -> duckdb.DuckDBPyRelation:
        for value in (sql, *parameters.values()):
            if isinstance(value, str):
                require_unicode(value)
        return self.ready_for(sql).sql(sql, params=parameters or None)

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
        return {name for (name,) in self.connection.execute("SHOW TABLES").fetchall()}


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
    if not is_unicode(text):
        raise PokerTablesError(f"{text[:80]!a} is not UTF-8 text. Write cards as in AsTh.")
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
