"""Checks one Parquet file against its declaration and the invariants."""

from collections.abc import Mapping
from pathlib import Path

import duckdb

from pokertables.catalog.schema import Invariant, Table
from pokertables.runner.database import build_connection, parquet_source


def problems_in(table: Table, paths: Mapping[str, Path], threads: int) -> list[str]:
    """`paths` holds the table's file, and the good tables that it may be compared with."""
    invariants = [each for each in table.invariants if set(each.compared_with) <= set(paths)]
    with build_connection(threads) as database:
        try:
            for name in {table.name}.union(*(invariant.compared_with for invariant in invariants)):
                database.execute(f"CREATE VIEW {name} AS FROM {parquet_source(paths[name])}")
            found = [row[:2] for row in database.execute(f"DESCRIBE {table.name}").fetchall()]
            if found != [(column.name, column.type) for column in table.columns]:
                return ["its columns or their types are not the declared ones"]
            return [
                f"it is not true that {invariant.claim}"
                for invariant in _declared(table) + invariants
                if database.execute(f"SELECT 1 FROM ({invariant.violations}) LIMIT 1").fetchall()
            ]
        except duckdb.Error as error:
            return [f"it cannot be read ({str(error).splitlines()[0]})"]


def _declared(table: Table) -> list[Invariant]:
    name = table.name
    out_of_range = [
        f'"{column.name}" IS NULL' for column in table.columns if column.name not in table.nullable
    ]
    for column, sql_type, _ in table.columns:
        if sql_type == "BIGINT" or column == "odds_against":
            out_of_range.append(f'"{column}" < 0')
        elif sql_type == "DOUBLE":
            out_of_range.append(f'"{column}" NOT BETWEEN 0 AND 1')
    return [
        Invariant(
            f"it has {table.rows:,} rows",
            f"SELECT 1 FROM {name} HAVING count(*) != {table.rows}",
        ),
        Invariant(
            f"({', '.join(table.key)}) is a key",
            f"SELECT 1 FROM {name} GROUP BY {', '.join(table.key)} HAVING count(*) > 1",
        ),
        Invariant(
            "no value is NULL or negative, and no probability is above 1",
            f"FROM {name} WHERE {' OR '.join(out_of_range)}",
        ),
    ]
