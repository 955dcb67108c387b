"""Checks a table's files against its declaration and its invariants."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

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


class Report(NamedTuple):
    problems: list[str]
    # Each claim that could not be tested, and why.
    not_checked: list[str]


def problems_in(table: Table, files: Files, threads: int) -> list[str]:
    """`files` holds the table's own, and those of the good tables that it may be compared with."""
    return check(table, files, threads).problems


def check(table: Table, files: Files, threads: int, costly: bool = False) -> Report:
    """A file from an earlier release may lack columns, and claims about those are not tested."""
    report, invariants = Report([], []), []
    for each in table.invariants:
        if absent := [name for name in each.compared_with if name not in files]:
            report.not_checked.append(f"that {each.claim} (it needs {', '.join(absent)})")
        elif costly or not each.costly:
            invariants.append(each)
    names = {table.name}.union(*(invariant.compared_with for invariant in invariants))
    with new_connection(threads) as database:
        try:
            columns = {name: _view(database, name, files[name]) for name in names}
            if not columns[table.name].items() <= {(c.name, c.type) for c in table.columns}:
                return Report(["its columns or their types are not the declared ones"], [])
            for claim in _declared(table, columns[table.name]) + invariants:
                try:
                    if database.execute(f"SELECT 1 FROM ({claim.violations}) LIMIT 1").fetchall():
                        report.problems.append(f"it is not true that {claim.claim}")
                except duckdb.BinderException as error:
                    if lacking := _lacking(claim, columns):
                        report.not_checked.append(f"that {claim.claim} (it needs {lacking})")
                    else:
                        cause = str(error).splitlines()[0]
                        report.problems.append(f"it cannot be tested that {claim.claim} ({cause})")
        except duckdb.Error as error:
            report.problems.append(f"it cannot be read ({str(error).splitlines()[0]})")
    return report


def _lacking(claim: Invariant, columns: Mapping[str, Collection[str]]) -> str:
    """The declared columns that the claim names, and the files do not have."""
    named = set(re.findall(r"\w+", claim.violations))
    return ", ".join(
        f"{name}.{column.name}"
        for name in sorted(named & columns.keys())
        for column in TABLES[name].columns
        if column.name in named and column.name not in columns[name]
    )


def refuse(table: Table, problems: list[str]) -> None:
    if problems:
        raise PokerTablesError(
            f"{table.name} was not published, as it fails its checks: {'; '.join(problems)}. "
            "Run `pokertables verify` to check the tables it is compared with."
        )


def _view(database: duckdb.DuckDBPyConnection, name: str, files: Sequence[Path]) -> dict[str, str]:
    """Returns the types of its columns, by name."""
    database.execute(f"CREATE VIEW {name} AS FROM {parquet_source(files)}")
    return {row[0]: row[1] for row in database.execute(f"DESCRIBE {name}").fetchall()}


def _declared(table: Table, columns: Collection[str]) -> list[Invariant]:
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
        claim, repeats = "is a key", f"GROUP BY {key} HAVING count(*) > 1"
        if all(column.type == "BIGINT" for column in table.columns if column.name in table.key):
            # Rows are in order of such a key, which is far quicker to check than grouping them.
            claim, repeats = "is a key that ascends", f"QUALIFY ({key}) <= lag(({key})) OVER ()"
        claims.append(Invariant(f"({key}) {claim}", f"SELECT 1 FROM {name} {repeats}"))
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
