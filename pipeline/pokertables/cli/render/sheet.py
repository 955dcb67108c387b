"""Writes rows as an xlsx sheet, in which text stays text."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from pathlib import Path

import xlsxwriter

from pokertables.errors import PokerTablesError

MAX_ROWS = 1_048_576
_MAX_COLUMNS = 16_384
_MAX_CHARACTERS = 32_767
# A spreadsheet keeps 15 digits, so longer whole numbers, such as card masks, are written as text.
_MAX_WHOLE_NUMBER = 10**15


def write_sheet(names: Sequence[str], rows: Iterable[Sequence[object]], path: Path) -> None:
    # Gathered first, so that too many rows are refused before the slow part.
    cells = []
    for row in chain([names], rows):
        cells.append(row)
        if len(cells) > MAX_ROWS or len(row) > _MAX_COLUMNS:
            raise PokerTablesError(
                f"A sheet holds {MAX_ROWS - 1:,} rows and {_MAX_COLUMNS:,} columns, and this has "
                "more. Write a .csv or .parquet file."
            )
    with xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": path.parent}) as book:
        sheet, as_text = book.add_worksheet(), book.add_format({"num_format": "@"})
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(names) - 1, 14)
        for y, row in enumerate(cells):
            for x, value in enumerate(row):
                if isinstance(value, bool):
                    sheet.write_boolean(y, x, value)
                elif _fits_as_number(value):
                    sheet.write_number(y, x, value)
                elif len(str(value)) > _MAX_CHARACTERS:
                    raise PokerTablesError(
                        f"A cell holds {_MAX_CHARACTERS:,} characters, and '{names[x]}' has more. "
                        "Write a .csv or .parquet file."
                    )
                elif value is not None:
                    sheet.write_string(y, x, str(value), as_text)


def _fits_as_number(value: object) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int | Decimal) and -_MAX_WHOLE_NUMBER < value < _MAX_WHOLE_NUMBER
