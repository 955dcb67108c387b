"""Writes rows as an xlsx sheet, in which text stays text."""

import io
import math
import traceback
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from pathlib import Path

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from pokertables.cli.render.formats import plain_text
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
    # The zip is made in memory: a half-written one complains again when it is discarded.
    content = io.BytesIO()
    book = xlsxwriter.Workbook(content, {"constant_memory": True, "tmpdir": path.parent})
    _fill(book, cells)
    try:
        book.close()
    except FileCreateError as error:
        # The unfinished zip is dropped now, while it can still close quietly.
        traceback.clear_frames(error.args[0].__traceback__)
        raise error.args[0] from None
    path.write_bytes(content.getbuffer())


def _fill(book: xlsxwriter.Workbook, cells: Sequence[Sequence[object]]) -> None:
    sheet, as_text = book.add_worksheet(), book.add_format({"num_format": "@"})
    sheet.freeze_panes(1, 0)
    sheet.set_column(0, len(cells[0]) - 1, 14)
    for y, row in enumerate(cells):
        for x, value in enumerate(row):
            if isinstance(value, bool):
                sheet.write_boolean(y, x, value)
            elif _fits_as_number(value):
                sheet.write_number(y, x, value)
            elif len(written := plain_text(value)) > _MAX_CHARACTERS:
                raise PokerTablesError(
                    f"A cell holds {_MAX_CHARACTERS:,} characters, and '{cells[0][x]}' has more. "
                    "Write a .csv or .parquet file."
                )
            elif value is not None:
                sheet.write_string(y, x, written, as_text)


def _fits_as_number(value: object) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int | Decimal) and -_MAX_WHOLE_NUMBER < value < _MAX_WHOLE_NUMBER
