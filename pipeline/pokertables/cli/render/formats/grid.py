"""What a format is given to write."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple

from pokertables.rows import Style

if TYPE_CHECKING:
    import duckdb
    import polars as pl


class Grid(NamedTuple):
    names: Sequence[str]
    # There may be more than memory holds, so read them once, in turn.
    rows: Iterable[Sequence[object]]
    # The same rows, for a format that keeps each column's type.
    typed: "Callable[[], pl.DataFrame | duckdb.DuckDBPyRelation]"
    # By column name. With None, a table shows each value as it is, as an SQL shell would.
    styles: Mapping[str, Style] | None = None
    # What was asked, and the notes on the answer: a label and a text for each line.
    about: Sequence[tuple[str, str]] = ()


def is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def distinct_names(names: Sequence[str]) -> list[str]:
    """A repeated name gains its column's number, until no other column has it."""
    distinct: list[str] = []
    for number, name in enumerate(names, 1):
        if name in distinct:
            while name in names or name in distinct:
                name = f"{name}_{number}"
        distinct.append(name)
    return distinct
