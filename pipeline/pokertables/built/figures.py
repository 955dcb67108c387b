"""Figures from the built tables, as arrays that are kept until the database changes."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pokertables.store.folder import DATABASE, MANIFEST, Folder, tables_folder


def stored_figures(sql: str, needs: Sequence[str], tables: Folder) -> NDArray[np.float64] | None:
    """`[row, column]`, read-only. None unless the tables that it `needs` are built."""
    folder = tables_folder(tables)
    return _read(sql, tuple(needs), folder, stamp) if (stamp := build_stamp(folder)) else None


def build_stamp(folder: Path) -> tuple[int, ...]:
    """It changes whenever what the folder serves may have. Empty if nothing is built."""
    stamp = []
    for name in (MANIFEST, DATABASE):
        with suppress(OSError):
            stamp.append((folder / name).stat().st_mtime_ns)
    return tuple(stamp)


@lru_cache(32)
def _read(
    sql: str, needs: tuple[str, ...], folder: Path, _stamp: tuple[int, ...]
) -> NDArray[np.float64] | None:
    from pokertables.built.database import Database
    from pokertables.catalog.tables import TABLES

    if not TABLES.keys() >= set(needs):
        return None
    database = Database.open(folder)
    if not database.built_tables() >= set(needs):
        return None
    relation = database.relation(sql)
    # Columns of one name would be fetched as one.
    numbered = ", ".join(f"#{n} AS c{n}" for n in range(1, len(relation.columns) + 1))
    figures = np.array(list(relation.project(numbered).fetchnumpy().values())).T
    figures.flags.writeable = False
    return figures
