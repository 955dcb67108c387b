"""Omaha hands against hands and ranges."""

from pokertables.catalog.schema import Table

TABLES: tuple[Table, ...] = ()
