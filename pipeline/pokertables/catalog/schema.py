"""What a table declares."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from pokertables.rules.game import Game

if TYPE_CHECKING:
    import polars as pl

    from pokertables.stages.job import Job

# Flat 64-bit types are the ones that pandas, R, Spark and DuckDB all read alike.
SqlType = Literal["BIGINT", "DOUBLE", "VARCHAR", "BOOLEAN"]


class Column(NamedTuple):
    name: str
    type: SqlType
    description: str
    # Of a number: the least that it can be and the most. Each build checks them.
    bounds: tuple[float, float] | None = None


class Invariant(NamedTuple):
    claim: str
    # SQL for the rows that break the claim.
    violations: str
    # The other tables that the SQL may read. Each comes earlier in the build.
    compared_with: tuple[str, ...] = ()
    # Too slow for each build, so only `verify` tests it.
    costly: bool = False


class Storage(NamedTuple):
    # An extra table is built only when it is named, or by `make tables-all`.
    extra: bool = False
    # With parts, the table is a folder of files, each built and kept on its own. Its key is made
    # of integers, and ascends through them.
    parts: int = 0
    # Whether `poker.duckdb` holds a copy. If not, it has a view of the files.
    copied: bool = True
    # Relative to each other, if the parts are not alike. Estimates use them.
    part_sizes: tuple[float, ...] = ()
    # A lookup by key reads a whole row group. Larger ones compress and scan better.
    row_group_rows: int = 122_880

    def share_of(self, part: int) -> float:
        return self.part_sizes[part] / sum(self.part_sizes) if self.part_sizes else 1 / self.parts


class Cost(NamedTuple):
    """Roughly, on one current core, at the default effort. Plans and estimates use it."""

    cpu_seconds: float
    megabytes: float


# Rows in key order: one frame, or several in turn.
Frames: TypeAlias = "pl.DataFrame | Iterable[pl.DataFrame]"
# A stage imports its code when called, so that reading the catalog loads no kernels. What it
# imports is the table's fingerprinted code.
Stage = Callable[["Job"], Frames]


@dataclass(frozen=True)
class Table:
    """Its `repr` holds all that the file's contents follow from, except code and inputs."""

    name: str
    description: str
    rows: int
    key: tuple[str, ...]
    columns: tuple[Column, ...]
    stage: Stage = field(repr=False)
    cost: Cost = field(repr=False)
    game: Game | None = None
    inputs: tuple[str, ...] = ()
    # A table with simulated rows takes the parameters `effort` and `seed`.
    simulated: bool = False
    # The columns that may hold NULL.
    nullable: tuple[str, ...] = field(default=(), repr=False)
    invariants: tuple[Invariant, ...] = field(default=(), repr=False)
    storage: Storage = field(default=Storage(), repr=False)
    # A table whose count serves this one too, when both are due. Estimates then count it once.
    counted_with: str = field(default="", repr=False)

    @property
    def method(self) -> str:
        return "simulated" if self.simulated else "exact"

    @property
    def file_name(self) -> str:
        """Of its file, or of the folder that holds its parts."""
        return self.name if self.storage.parts else f"{self.name}.parquet"


def integer(name: str, description: str, low: float = 0, high: float = inf) -> Column:
    return Column(name, "BIGINT", description, (low, high))


def real(name: str, description: str, low: float = 0, high: float = 1) -> Column:
    return Column(name, "DOUBLE", description, (low, high))


def text(name: str, description: str) -> Column:
    return Column(name, "VARCHAR", description)


def flag(name: str, description: str) -> Column:
    return Column(name, "BOOLEAN", description)
