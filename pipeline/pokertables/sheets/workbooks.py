"""A worksheet as its owner sees it, written as CSV: each cell in its place, a line for each row.

A cell's value is the stored one, as text, so that 22 is a hand. Its format says only whether it is
a percentage, a date or a time. A failed formula is its error and its place: `#N/A in cell C2`.
"""

import csv
import io
import re
import zlib
from collections.abc import Callable, Iterable
from datetime import time, timedelta
from decimal import Decimal
from itertools import chain, product
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

import python_calamine as calamine

from pokertables.errors import PokerTablesError, quoted
from pokertables.sheets.cell_formats import CellFormats, Place, address
from pokertables.sheets.files import UNCALCULATED, Text

_MAX_UNZIPPED_BYTES = 1_000_000_000
_DAMAGE = (
    *(calamine.CalamineError, BadZipFile, zlib.error, ParseError),
    *(LookupError, ValueError, OverflowError, EOFError, RuntimeError, OSError),
)
# How the sheet ends on which we say what was asked.
_OUR_QUESTION = re.compile(r"^made with,pokertables \S+\n\Z", re.M)


def text_of_workbook(
    content: bytes, source: str, worksheet: str, is_wanted: Callable[[str], object]
) -> Text:
    """Of the worksheet that is named. Otherwise of the one that shows, and `is_wanted`."""
    try:
        parts = ZipFile(io.BytesIO(content))
        if sum(part.file_size for part in parts.infolist()) > _MAX_UNZIPPED_BYTES:
            raise PokerTablesError(f"{source} is too large a workbook. Save its rows as CSV.")
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        if not sheets:
            raise LookupError
        shown = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
        named = [s.name for s in sheets if s.name.lower() == worksheet] if worksheet else shown
        texts = {name: _read(book, name, CellFormats(parts, name), source) for name in named}
    except _DAMAGE:
        raise PokerTablesError(
            f"{source} cannot be read as a workbook: it is xls, ods, locked or damaged. Save it as "
            "xlsx with no password, or as CSV."
        ) from None
    filled = [name for name, (text, _) in texts.items() if text.strip('", \n')]
    if len(filled) > 1:
        filled = [name for name in filled if not _OUR_QUESTION.search(texts[name].text)] or filled
    wanted = [name for name in filled if len(filled) > 1 and is_wanted(texts[name].text)] or filled
    if len(wanted) > 1 or (worksheet and not texts):
        names = wanted or [sheet.name for sheet in sheets]
        raise PokerTablesError(
            f"{source} has the worksheets {quoted(', '.join(names))}. Choose one by adding its "
            f"name to the file's, as in {quoted(f'book.xlsx#{names[0]}')}."
        )
    return texts[wanted[0]] if wanted else Text("")


def _read(book: calamine.CalamineWorkbook, name: str, formats: CellFormats, source: str) -> Text:
    if far := formats.stray_corner():
        raise PokerTablesError(
            f"{source}: the worksheet {quoted(name)} reaches cell {address(*far)} but is nearly "
            "empty. Delete its stray cells."
        )
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for (y, x), power in formats.percentages():
        if y < len(rows) and x < len(rows[y]) and type(rows[y][x]) in (int, float):
            rows[y][x] = f"{Decimal(repr(rows[y][x])).scaleb(power).normalize():f}%"
    for y, x in formats.never_calculated():
        # calamine ends at the last cell that has a value.
        rows += [[] for _ in range(len(rows), y + 1)]
        rows[y] += [""] * (x + 1 - len(rows[y]))
        rows[y][x] = f"{UNCALCULATED} in cell {address(y, x)}"
    _spread_merged_cells(rows, sheet.merged_cell_ranges)

    texts = {cell for cell in chain(*rows) if type(cell) is str}
    stored: set[str] = set()
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            if type(cell) is float:
                row[x] = repr(cell).removesuffix(".0")
                stored.add(row[x])
            elif type(cell) is not str:
                row[x] = _as_text(cell, y, x)
    lines = io.StringIO()
    csv.writer(lines).writerows(rows)
    return Text(lines.getvalue().replace("\r\n", "\n"), frozenset(stored - texts))


def _spread_merged_cells(rows: list[list[Any]], merged: list[tuple[Place, Place]]) -> None:
    """Each cell under a merged one has its value, unless the merging is only for the looks.

    That is so of a title, and of rows and columns that hold nothing of their own. In a grid of
    weights, which has no text beside it, every row and column counts.
    """
    if not merged:
        return
    own = [[x for x, cell in enumerate(row) if cell != ""] for row in rows]
    own_columns = {*chain(*own)}
    for (top, left), (bottom, right) in merged:
        if top >= len(rows) or left not in own[top]:
            continue
        value = rows[top][left]
        down: Iterable[int] = range(top, min(bottom + 1, len(rows)))
        across: Iterable[int] = range(left, min(right + 1, len(rows[top])))
        if any(isinstance(cell, str) and cell[-1:] not in "%" for cell in rows[top]):
            down = [y for y in down if own[y]]
            across = [x for x in across if x in own_columns] if own[top] != [left] else [left]
        for y, x in product(down, across):
            rows[y][x] = value


def _as_text(cell: object, y: int, x: int) -> str:
    match cell:
        case bool():
            return str(cell).lower()
        case time():
            return cell.isoformat("auto" if cell.second or cell.microsecond else "minutes")
        case timedelta():
            minutes, seconds = divmod(abs(round(cell.total_seconds())), 60)
            return f"{'-' * (cell.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case calamine.CellError():
            return f"{cell.value} in cell {address(y, x)}"
    return str(cell)
