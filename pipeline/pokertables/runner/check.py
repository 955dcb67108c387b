"""Checks a table's files against its declaration and its invariants."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from pokertables.catalog.schema import Invariant, Table
from pokertables.catalog.tables import TABLES
from pokertables.errors import PokerTablesError
from pokertables.store.database import new_connection, parquet_source

if TYPE_CHECKING:
    import polars as pl

# The files of each table, by its name.
Files = Mapping[str, Sequence[Path]]
_LARGEST = 2**63 - 1


def problems_in(table: Table, files: Files, threads: int, costly: bool = False) -> list[str]:
    """`files` holds the table's own, and those of the good tables that it may be compared with.

    A file from an earlier release may lack columns. It is held to the claims about those it has.
    """
    invariants = [
        each
        for each in table.invariants
        if not absent_for(each, files) and (costly or not each.costly)
    ]
    names = {table.name}.union(*(invariant.compared_with for invariant in invariants))
    with new_connection(threads) as database:
        try:
            columns = {name: _view(database, name, files[name]) for name in names}
            if not columns[table.name] <= {(column.name, column.type) for column in table.columns}:
                return ["its columns or their types are not the declared ones"]
            lacking = any(len(columns[name]) < len(TABLES[name].columns) for name in names)
            broken = []
            for claim in _declared(table, {name for name, _ in columns[table.name]}) + invariants:
                with suppress(duckdb.BinderException) if lacking else nullcontext():
                    if database.execute(f"SELECT 1 FROM ({claim.violations}) LIMIT 1").fetchall():
                        broken.append(f"it is not true that {claim.claim}")
            return broken
        except duckdb.Error as error:
            return [f"it cannot be read ({str(error).splitlines()[0]})"]


def refuse(table: Table, problems: list[str]) -> None:
    if problems:
        raise PokerTablesError(
            f"{table.name} was not published, as it fails its checks: {'; '.join(problems)}. "
            "Run `pokertables verify` to check the tables it is compared with."
        )


def _view(
    database: duckdb.DuckDBPyConnection, name: str, files: Sequence[Path]
) -> set[tuple[str, str]]:
    """Returns the names and types of its columns."""
    database.execute(f"CREATE VIEW {name} AS FROM {parquet_source(files)}")
    return {row[:2] for row in database.execute(f"DESCRIBE {name}").fetchall()}


def absent_for(invariant: Invariant, files: Files) -> list[str]:
    return [name for name in invariant.compared_with if name not in files]


def _declared(table: Table, columns: set[str]) -> list[Invariant]:
    name, out_of_range = table.name, []
    for column, _, _, bounds in (each for each in table.columns if each.name in columns):
        if column not in table.nullable:
            out_of_range.append(f'"{column}" IS NULL')
        if bounds:
            # DuckDB puts NaN above every number, so a finite bound refuses it, and infinity.
            low, high = max(bounds[0], -_LARGEST), min(bounds[1], _LARGEST)
            out_of_range.append(f'"{column}" NOT BETWEEN {low!r} AND {high!r}')
    claims = [
        Invariant(
            f"it has {table.rows:,} rows",
            f"SELECT 1 FROM {name} HAVING count(*) != {table.rows}",
        ),
        Invariant(
            "no value is NULL, NaN or outside its column's bounds",
            f"SELECT 1 FROM {name} WHERE {' OR '.join(out_of_range)}",
        ),
    ]
    # Parts are too many rows to group. `KeyOrder` checks their key.
    if not table.storage.parts:
        key = ", ".join(table.key)
        repeats = f"SELECT 1 FROM {name} GROUP BY {key} HAVING count(*) > 1"
        claims.append(Invariant(f"({key}) is a key", repeats))
    return claims


class KeyOrder:
    """Follows the key through a stream of frames. One that always ascends has no repeats."""

    def __init__(self, table: Table) -> None:
        self._key = table.key
        self.ascends = True
        # The first key and the last so far.
        self.ends: list[list[int]] = []

    @property
    def problems(self) -> list[str]:
        return [] if self.ascends else [f"it is not true that ({', '.join(self._key)}) ascends"]

    def following(self, frames: Iterable["pl.DataFrame"]) -> Iterator["pl.DataFrame"]:
        for frame in frames:
            if len(frame):
                self._see(frame)
            yield frame

    def read(self, path: Path) -> None:
        import polars as pl

        self._see(pl.read_parquet(path, columns=list(self._key), glob=False))

    def extend(self, ends: list[list[int]]) -> None:
        """Go on to a run of rows that ascends, given its first key and its last."""
        if self.ends and ends:
            self.ascends &= self.ends[1] < ends[0]
        self.ends = [(self.ends or ends)[0], ends[1]] if ends else self.ends

    def _see(self, frame: "pl.DataFrame") -> None:
        *outer, last = columns = [frame[name].to_numpy() for name in self._key]
        rises = last[1:] > last[:-1]
        for column in reversed(outer):
            rises = (column[1:] > column[:-1]) | (column[1:] == column[:-1]) & rises
        self.ascends &= bool(rises.all())
        if len(frame):
            self.extend([[int(column[row]) for column in columns] for row in (0, -1)])
