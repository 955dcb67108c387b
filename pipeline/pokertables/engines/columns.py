"""An engine's figures as named columns, and columns as rows."""

from collections.abc import Iterable, Mapping
from itertools import repeat
from math import isnan
from typing import Any

from pokertables.engines.task import Floats
from pokertables.phrases import method_of
from pokertables.rows import Row, Rows
from pokertables.rules.pot import ERRORS, FIGURES


def figure_columns(figures: Floats, errors: Floats) -> dict[str, list[Any]]:
    """From `[row, figure]`. A figure or an error that is not known is None."""
    names = [*FIGURES[: figures.shape[1]], *ERRORS[: figures.shape[1]]]
    return dict(zip(names, map(known, [*figures.T, *errors.T]), strict=True))


def known(column: Floats) -> list[Any]:
    """With None for NaN."""
    cells: list[float] = column.tolist()
    return [None if isnan(cell) else cell for cell in cells] if isnan(sum(cells)) else cells


def rows_of(
    row_type: type[Row], columns: Mapping[str, Iterable[Any]], notes: tuple[str, ...]
) -> Rows[Row]:
    """`method` follows from `std_error`, and any other field that has no column is None."""
    typed: Any = row_type
    cells = {"method": map(method_of, columns["std_error"]), **columns}
    ordered = (cells.get(name, repeat(None)) for name in typed._fields)
    return Rows(row_type, list(map(typed._make, zip(*ordered, strict=False))), notes)
