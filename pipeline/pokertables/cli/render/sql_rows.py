"""The result of a user's own SQL, which may be far larger than memory."""

import re
from collections.abc import Iterator
from pathlib import Path

import duckdb

from pokertables.built.database import Database
from pokertables.cli.render.formats.grid import distinct_names
from pokertables.store.database import new_connection

# Python has no months or nanoseconds, and its own way to write bytes.
_LOST_IN_PYTHON = "BLOB|INTERVAL|TIME(?:STAMP)?(?:_NS| WITH TIME ZONE)"
# DuckDB would write these as doubles.
_LOST_IN_PARQUET = "U?HUGEINT"
_BATCH = 2_048
# A scan outruns any writer. What waits between them grows with the threads and the read-ahead.
_STREAMING = "SET read_ahead_depth = 0; SET threads = least(current_setting('threads'), 16)"


class SqlRows:
    def __init__(self, database: Database, sql: str, lists_files: bool = False) -> None:
        """Runs each statement but a last query, which waits until its rows are wanted."""
        self._connection, self._lists_files = database.connection, lists_files
        if lists_files:
            self._connection.execute("CALL enable_logging('FileSystem', storage = 'memory')")
        self._relation = database.relation(_without_ending(sql))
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

    def files_opened(self) -> list[Path]:
        """So far, however the SQL named them. Empty without `lists_files`."""
        if not self._lists_files:
            return []
        log = self._connection.sql("SELECT DISTINCT path FROM duckdb_logs_parsed('FileSystem')")
        return [Path(path) for (path,) in log.fetchall()]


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
