"""The result of a user's own SQL, which may be far larger than memory."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import duckdb

from pokertables.built.database import Database
from pokertables.cli.render.formats.grid import distinct_names
from pokertables.errors import PokerTablesError
from pokertables.sheets.files import input_listener
from pokertables.store.database import new_connection

# Python has no months or nanoseconds, and its own way to write bytes.
_LOST_IN_PYTHON = "BLOB|INTERVAL|TIME(?:STAMP)?(?:_NS| WITH TIME ZONE)"
# DuckDB would write these as doubles.
_LOST_IN_PARQUET = "U?HUGEINT"
_BATCH = 2_048
# A scan outruns any writer. What waits between them grows with the threads and the read-ahead.
_STREAMING = "SET read_ahead_depth = 0; SET threads = least(current_setting('threads'), 16)"


class SqlRows:
    def __init__(self, database: Database, sql: str, lists_files: bool) -> None:
        """Runs each statement but a last query, which waits until its rows are wanted."""
        self._connection, self._lists_files = database.connection, lists_files
        if lists_files:
            self._connection.execute("CALL enable_logging('FileSystem', storage = 'memory')")
        sql = _without_ending(sql)
        self._relation = database.relation(_run_once(database, sql) if _names_a_pipe(sql) else sql)
        # A statement such as COPY gives no rows.
        self.names = [] if self._relation is None else self._relation.columns

    def rows(self, most: int | None = None) -> Iterator[tuple[object, ...]]:
        relation = self._relation if most is None else self._relation.limit(most)
        relation = _cast(relation, _LOST_IN_PYTHON, "VARCHAR")
        if most is None:
            self._connection.execute(_STREAMING)
        # A relation's own iterator would first gather every row.
        self._connection.execute(relation.sql_query())
        while batch := self._connection.fetchmany(_BATCH):
            yield from batch

    def typed(self) -> duckdb.DuckDBPyRelation:
        """Read by a second DuckDB. With several threads, its writers queue rows without limit."""
        self._connection.execute(f"{_STREAMING}; SET arrow_lossless_conversion = true")
        stream = _cast(self._relation, _LOST_IN_PARQUET, "DECIMAL(38, 0)").to_arrow_reader(16_384)
        return new_connection(threads=1).from_arrow(stream)

    def declare_inputs(self) -> None:
        """The files that it has opened so far, however the SQL named them."""
        # As bytes, since a name need not be UTF-8.
        opened = "SELECT DISTINCT encode(path) FROM duckdb_logs_parsed('FileSystem')"
        for (path,) in self._connection.sql(opened).fetchall() if self._lists_files else ():
            input_listener.get()(Path(os.fsdecode(path)))


def _names_a_pipe(sql: str) -> bool:
    for name in re.findall(r"""['"]([^'"]+)(?=['"])""", sql):
        with suppress(OSError, ValueError, RuntimeError):
            mode = Path(name).expanduser().stat().st_mode
            if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):
                return True
    return False


def _run_once(database: Database, sql: str) -> str:
    """A query is bound before it runs, which would take a pipe's start. A table is made at once."""
    *earlier, last = statements = database.connection.extract_statements(sql)
    if any(each.type.name == "MULTI" and _names_a_pipe(each.query) for each in statements):
        raise PokerTablesError(
            "PIVOT reads its rows twice, and a pipe gives them once. Start with "
            "CREATE TEMP TABLE mine AS FROM read_csv('/dev/stdin'); and pivot that."
        )
    if last.type.name != "SELECT":
        return sql
    kept = f"CREATE TEMP TABLE _piped AS FROM ({last.query}\n); FROM _piped"
    return "\n;".join([*(each.query for each in earlier), kept])


def _without_ending(sql: str) -> str:
    """A query that has a comment after its semicolon cannot stand inside another."""
    encoded = sql.encode()
    for start, kind in reversed(duckdb.tokenize(sql)):
        if encoded.startswith(b";", start):
            encoded = encoded[:start]
        elif kind != duckdb.token_type.comment:
            break
    return encoded.decode()


def _cast(relation: duckdb.DuckDBPyRelation, lost: str, kept_as: str) -> duckdb.DuckDBPyRelation:
    types = list(map(str, relation.types))
    # A type may stand inside another, beside quoted text and the names of fields.
    pattern = re.compile(rf"""("[^"]*"|'[^']*')|\b(?:{lost})(?=[,)\[]|$)""")
    wanted = [pattern.sub(lambda match: match[1] or kept_as, spelled) for spelled in types]
    if wanted == types:
        return relation
    names = [name.replace('"', '""') for name in distinct_names(relation.columns)]
    columns = enumerate(zip(wanted, names, strict=True), 1)
    return relation.project(", ".join(f'#{n}::{kind} AS "{name}"' for n, (kind, name) in columns))
