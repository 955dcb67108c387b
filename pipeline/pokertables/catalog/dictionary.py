"""Prints the data dictionary, `tables/README.md`."""

import re

from pokertables.catalog.schema import Column, Table
from pokertables.catalog.tables import TABLES

_INTRODUCTION = """\
# Data dictionary

<!-- Written by `make dictionary` from pipeline/pokertables/catalog. -->

`make tables` writes each table here as `NAME.parquet`, and copies all of them into `poker.duckdb`.
A **combo** is concrete cards, and a **hand** is the combos that differ only by suit names. Weight
by `combos` when you average over hands. Probabilities and equities lie in 0..1. Long tables keep
their zero rows, and no column holds NULL.
"""


def dictionary() -> str:
    overview = [
        f"| [`{table.name}`](#{table.name}) | {table.rows:,} | {table.method} |"
        for table in TABLES.values()
    ]
    lines = [_INTRODUCTION, "| Table | Rows | Method |", "|---|--:|---|", *overview]
    return "\n".join(lines + [line for table in TABLES.values() for line in _section(table)])


def _section(table: Table) -> list[str]:
    key = ", ".join(f"`{name}`" for name in table.key)
    heading = ["", f"## {table.name}", "", f"{table.description} Key: {key}.", ""]
    return [*heading, "| Column | Type | Meaning |", "|---|---|---|", *map(_row, table.columns)]


def _row(column: Column) -> str:
    one_definition_a_line = re.sub(r"\. (`\w+`:)", r".<br>\1", column.description)
    return f"| `{column.name}` | {column.type} | {one_definition_a_line} |"


if __name__ == "__main__":
    print(dictionary())
