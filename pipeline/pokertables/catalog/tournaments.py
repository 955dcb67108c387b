"""Three-way matchups, and push or fold."""

from pokertables.catalog.schema import Table

TABLES: tuple[Table, ...] = ()
