"""Turns and rivers, and each combo on them."""

from pokertables.catalog.schema import Table

TABLES: tuple[Table, ...] = ()
