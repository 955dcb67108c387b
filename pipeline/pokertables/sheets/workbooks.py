"""A worksheet as CSV, a line for each row. Every cell becomes text, so that 22 is a hand.

A number is its value to nine decimals, however it is shown: 50% is 0.5, and $1,500 is 1500.
"""

import csv
import io
from collections.abc import Callable

import fastexcel

from pokertables.errors import PokerTablesError, quoted


def text_of_workbook(
    content: bytes, source: str, worksheet: str, is_wanted: Callable[[str], object]
) -> str:
    try:
        book = fastexcel.read_excel(content)
        sheets = [
            book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            for name in book.sheet_names
            if worksheet in ("", name.lower())
        ]
        texts = {s.name: _as_csv(s) for s in sheets if worksheet or s.visible == "visible"}
    except fastexcel.FastExcelError:
        raise PokerTablesError(
            f"{source} cannot be read as a workbook. Save it as xlsx with no password, or as CSV."
        ) from None
    filled = [name for name, text in texts.items() if text.strip('", \n')]
    wanted = [name for name in filled if len(filled) > 1 and is_wanted(texts[name])] or filled
    if len(wanted) > 1 or not texts:
        names = wanted or book.sheet_names
        raise PokerTablesError(
            f"{source} has the worksheets {quoted(', '.join(names))}. Choose one by adding its "
            f"name to the file's, as in {quoted(f'book.xlsx#{names[0]}')}."
        )
    return texts[wanted[0]] if wanted else ""


def _as_csv(sheet: fastexcel.ExcelSheet) -> str:
    cells, failed = sheet.to_arrow_with_errors()
    columns = [column.to_pylist() for column in cells.columns]
    # Left empty, a failed formula would pass for no board, or for no weight.
    for error in failed.errors if failed else ():
        row, column = error.offset_position
        columns[column][row] = "#ERROR"
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(zip(*columns, strict=True))
    return text.getvalue()
