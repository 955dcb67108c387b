"""Casts the columns of a user's SQL that Python or Parquet would not keep as they are."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import duckdb

from pokertables.cli.render.formats import distinct_names
from pokertables.errors import PokerTablesError

# Python has no months or nanoseconds, and its own way to write bytes.
_LOST_IN_PYTHON = "BLOB|INTERVAL|TIME(?:STAMP)?(?:_NS| WITH TIME ZONE)"
# DuckDB would write these as doubles.
_LOST_IN_PARQUET = "U?HUGEINT"


def python_rows(relation: duckdb.DuckDBPyRelation) -> Iterator[tuple[object, ...]]:
    return _cast(relation, _LOST_IN_PYTHON, "VARCHAR").iter_rows()


def write_parquet(relation: duckdb.DuckDBPyRelation, path: Path) -> None:
    try:
        exact = _cast(relation, _LOST_IN_PARQUET, "DECIMAL(38, 0)")
        exact.write_parquet(str(path), compression="zstd")
    except duckdb.ConversionException as error:
        if "DECIMAL(38,0)" not in str(error):
            raise
        raise PokerTablesError(
            "Parquet holds whole numbers of up to 38 digits, and this has a longer one. "
            "Write it as text, with ::VARCHAR."
        ) from error
    except duckdb.IOException as error:
        if code := re.search(r'"errno":"(\d+)"', str(error)):
            raise OSError(int(code[1]), os.strerror(int(code[1]))) from error
        raise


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
