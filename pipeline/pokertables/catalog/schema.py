"""What a table declares."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pokertables.games import Game

# Flat 64-bit types are the ones that pandas, R, Spark and DuckDB all read alike.
SqlType = Literal["BIGINT", "DOUBLE", "VARCHAR", "BOOLEAN"]


class Column(NamedTuple):
    name: str
    type: SqlType
    description: str


@dataclass(frozen=True)
class Table:
    name: str
    description: str
    rows: int
    key: tuple[str, ...]
    columns: tuple[Column, ...]
    # `module.function` under `pokertables.stages`. It is given `game`, if there is one.
    stage: str
    game: Game | None = None
    inputs: tuple[str, ...] = ()
    # A table with simulated rows takes the parameters `effort` and `seed`.
    simulated: bool = False
    # Roughly the CPU-seconds it takes. Only the estimate of time left uses it.
    cost: float = field(default=0.3, repr=False)

    @property
    def method(self) -> str:
        return "simulated" if self.simulated else "exact"

    @property
    def file_name(self) -> str:
        return f"{self.name}.parquet"


def integer(name: str, description: str) -> Column:
    return Column(name, "BIGINT", description)


def real(name: str, description: str) -> Column:
    return Column(name, "DOUBLE", description)


def text(name: str, description: str) -> Column:
    return Column(name, "VARCHAR", description)


def flag(name: str, description: str) -> Column:
    return Column(name, "BOOLEAN", description)
