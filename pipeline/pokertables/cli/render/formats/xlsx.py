"""A workbook to hand over: the rows on one sheet, and what was asked on another.

Numbers keep all their digits, however they are shown, and text stays text.
"""

import io
import math
import traceback
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from pokertables.cli.render import text
from pokertables.cli.render.formats.grid import Grid, is_number
from pokertables.cli.render.formats.json import plain_text
from pokertables.errors import PokerTablesError, quoted
from pokertables.rows import Style

_MAX_ROWS = 1_048_575
_MAX_COLUMNS = 16_384
# In UTF-16 units, of which an emoji takes two.
_MAX_CELL = 32_767
# A spreadsheet keeps 15 digits, so longer whole numbers, such as card masks, are written as text.
_MAX_WHOLE_NUMBER = 10**15
# In characters. Longer text wraps.
_WIDEST, _MARGIN = 80, 5
# Indented, to clear the filter's button and the next column's text.
_RIGHT = {"align": "right", "indent": 2}
# SQL declares no styles, so these columns are taken for shares if they hold nothing but shares.
_SHARES = {"equity", "win", "tie", "probability", "share", "top_share", "frequency", "std_error"}

# Gives a number's format, and about how many characters it then takes.
_Look = Callable[[Any], tuple[str, int]]
# Gives the workbook's cell format that has these properties.
_Formats = Callable[..., object]


class _AllDigits(float):
    """XlsxWriter formats a number with 16 digits, and a double may need 17."""

    def __format__(self, _: str) -> str:
        return float.__repr__(self).removesuffix(".0").upper()


def write(grid: Grid, path: Path) -> None:
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    # Gathered first, so that too many rows are refused before the slow part.
    rows = list(islice(grid.rows, _MAX_ROWS + 1))
    if len(rows) > _MAX_ROWS or len(grid.names) > _MAX_COLUMNS:
        raise PokerTablesError(
            f"A sheet holds {_MAX_ROWS:,} rows and {_MAX_COLUMNS:,} columns, and this has more. "
            "Write a .csv or .parquet file."
        )
    # The zip is made in memory: a half-written one complains again when it is discarded.
    content = io.BytesIO()
    book = xlsxwriter.Workbook(content, {"constant_memory": True, "tmpdir": path.parent})
    formats = cache(lambda **properties: book.add_format({"valign": "top", **properties}))
    _fill_answer(book.add_worksheet("Answer"), formats, grid, rows)
    _fill_question(book.add_worksheet("Question"), formats, grid.about)
    try:
        book.close()
    except FileCreateError as error:
        # The unfinished zip is dropped now, while it can still close quietly.
        traceback.clear_frames(error.args[0].__traceback__)
        raise error.args[0] from None
    path.write_bytes(content.getbuffer())


def _fill_answer(sheet: Any, formats: _Formats, grid: Grid, rows: list[Sequence[object]]) -> None:
    looks, widths = [], []
    for x, name in enumerate(grid.names):
        numbers: list[Any] = [row[x] for row in rows if _fits_as_number(row[x])]
        looks.append(_look(grid, name, numbers))
        widths.append(text.width(name) + _MARGIN)
        side = _RIGHT if numbers else {}
        sheet.write_string(0, x, _whole(name, name), formats(bold=True, bottom=1, **side))
    for y, row in enumerate(rows, 1):
        for x, value in enumerate(row):
            if value is None:
                continue
            if isinstance(value, bool):
                width = len("FALSE")
                sheet.write_boolean(y, x, value)
            elif _fits_as_number(value):
                shown_as, width = looks[x](value)
                number = _AllDigits(value) if isinstance(value, float) else value
                sheet.write_number(y, x, number, formats(num_format=shown_as, **_RIGHT))
            else:
                written = _whole(plain_text(value), grid.names[x])
                # Capitals, which cards are written in, are wider than digits.
                width = math.ceil(1.2 * text.width(written))
                sheet.write_string(y, x, written, _as_text(formats, wraps=width > _WIDEST))
            widths[x] = max(widths[x], width + _MARGIN)
    for x, width in enumerate(widths):
        sheet.set_column(x, x, min(width, _WIDEST + _MARGIN))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(widths) - 1)
    sheet.repeat_rows(0)
    sheet.fit_to_pages(1, 0)


def _fill_question(sheet: Any, formats: _Formats, about: Sequence[tuple[str, str]]) -> None:
    # An Omaha range can outgrow a cell, and then goes on in those below.
    most = _MAX_CELL // 2
    lines = [
        ("" if start else label, said[start : start + most])
        for label, said in about
        for start in range(0, len(said), most)
    ]
    for y, (label, said) in enumerate(lines):
        sheet.write_string(y, 0, label, formats(bold=True))
        # A file's name may be in no encoding.
        said = said.encode(errors="backslashreplace").decode()
        sheet.write_string(y, 1, said, _as_text(formats, wraps=True))
    sheet.set_column(0, 0, max((len(label) for label, _ in lines), default=0) + _MARGIN)
    sheet.set_column(1, 1, _WIDEST)
    sheet.fit_to_pages(1, 0)


def _as_text(formats: _Formats, wraps: bool) -> object:
    return formats(num_format="@", text_wrap=wraps)


def _whole(cell: str, column: str) -> str:
    if len(cell.encode("utf-16-le")) > 2 * _MAX_CELL:
        raise PokerTablesError(
            f"A cell holds {_MAX_CELL:,} characters, and {quoted(column)} has more. "
            "Write a .csv or .parquet file."
        )
    return cell


def _fits_as_number(value: Any) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return is_number(value) and -_MAX_WHOLE_NUMBER < value < _MAX_WHOLE_NUMBER


def _look(grid: Grid, name: str, numbers: Sequence[float]) -> _Look:
    if grid.styles is not None:
        style = grid.styles.get(name, Style.PLAIN)
    else:
        are_shares = name in _SHARES and all(0 <= number <= 1 for number in numbers)
        style = Style.PERCENT if are_shares else Style.PLAIN
    match style:
        case Style.PERCENT:
            return _as_percentage
        case Style.STD_ERROR:
            return _as_error
        case Style.SIGNED:
            return lambda number: ("+#,##0.00;-#,##0.00;0.00", len(f"{number:+,.2f}"))
    are_whole = all(number == int(number) for number in numbers)
    decimals = 0 if are_whole else 2 if max(map(abs, numbers)) >= 10 else 4
    digits = ("0" if name.endswith("_id") else "#,##0") + _places(decimals)

    def look(number: float) -> tuple[str, int]:
        if number and not 10**-decimals <= abs(number) < _MAX_WHOLE_NUMBER:
            return "0.00E+00", len(f"{number:.2E}")
        return digits, len(f"{number:,.{decimals}f}")

    return look


def _as_percentage(share: float) -> tuple[str, int]:
    """With the decimals that a printed table gives it."""
    if 0 < abs(share) < 1e-8:
        return "0.00E+00", len(f"{share:.2E}")
    decimals = text.percent_decimals(float(share))
    return f"0{_places(decimals)}%", len(f"{share:.{decimals}%}") + 1


def _as_error(error: float) -> tuple[str, int]:
    shown_as, width = _as_percentage(error)
    return f'"±"{shown_as};;"exact"', width + 1


def _places(decimals: int) -> str:
    return "." + "0" * decimals if decimals else ""
