"""Prints the data dictionary, `tables/README.md`."""

import re

from pokertables.catalog.schema import Column, Table
from pokertables.catalog.tables import TABLES

_INTRODUCTION = """\
# Data dictionary

<!-- Written by `make dictionary` from pipeline/pokertables/catalog. -->

`make tables` writes each default table here as `NAME.parquet`, and copies it into `poker.duckdb`.
An **extra** table is built by `pokertables build NAME`, or with the others by `make tables-all`.
A table in **parts** is a folder, `NAME/*.parquet`, which the database reads where it lies. See
[Building](../docs/building.md).
"""
TERMS = """\
A **combo** is concrete cards, and a **hand** is the combos that differ only by suit names. Weight
by `combos` when you average over hands. Probabilities and equities lie in 0..1. Long tables keep
their zero rows, and a column holds NULL only where its type says so.
"""


def dictionary() -> str:
    overview = [
        f"| [`{table.name}`](#{table.name}) | {table.rows:,} | {table.method} | {_built(table)} |"
        for table in TABLES.values()
    ]
    lines = [
        _INTRODUCTION,
        TERMS,
        "| Table | Rows | Method | Built |",
        "|---|--:|---|---|",
        *overview,
    ]
    return "\n".join(lines + [line for table in TABLES.values() for line in section(table)])


def _built(table: Table) -> str:
    kind = "extra" if table.storage.extra else "default"
    return f"{kind}, in parts" if table.storage.parts else kind


def section(table: Table) -> list[str]:
    key = ", ".join(f"`{name}`" for name in table.key)
    heading = ["", f"## {table.name}", "", f"{table.description} Key: {key}.", ""]
    rows = [_row(column, column.name in table.nullable) for column in table.columns]
    return [*heading, "| Column | Type | Meaning |", "|---|---|---|", *rows]


def _row(column: Column, nullable: bool) -> str:
    one_definition_a_line = re.sub(r"\. (`\w+`:)", r".<br>\1", column.description)
    sql_type = f"{column.type} or NULL" if nullable else column.type
    return f"| `{column.name}` | {sql_type} | {one_definition_a_line} |"


if __name__ == "__main__":
    print(dictionary())
