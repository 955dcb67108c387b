"""Says why DuckDB could not read a user's CSV file, which its own errors leave unclear."""

import re

from pokertables.errors import PokerTablesError, quoted
from pokertables.sheets.files import text_of_file

_CSV_FILE = re.compile(r"(?i)read_csv\w*\(\s*'([^']+)'|'([^']+\.[ct]sv)'")
_MISSING_COLUMN = re.compile(r'(?i)column (?:named )?"([^"]+)"')
# A title is not longer than this.
_LINES_SEARCHED = 30


def csv_problem(error: str, sql: str) -> str | None:
    """None if the error is not about a CSV file."""
    if "This file is not utf-8 encoded" in error:
        return (
            "The CSV file is not UTF-8. Save it as CSV UTF-8, or give read_csv its encoding: "
            "encoding = 'utf-16' for a spreadsheet's Unicode text, else encoding = 'latin-1'."
        )
    if "Error when sniffing file" in error:
        return (
            "The CSV file's lines differ in their ends, quotes or number of columns. Mend it, or "
            "give read_csv strict_mode = false."
        )
    file, column = _CSV_FILE.search(sql), _MISSING_COLUMN.search(error)
    if file and column and error.startswith("Binder Error"):
        return _missing_column(file[1] or file[2], column[1])
    return None


def _missing_column(path: str, column: str) -> str | None:
    try:
        lines = text_of_file(path).split("\n", _LINES_SEARCHED)[:_LINES_SEARCHED]
    except PokerTablesError:
        return None
    cell = re.compile(rf'(?i)(^|[,;|\t])\s*"?{re.escape(column)}"?\s*($|[,;|\t])')
    above = next((number for number, line in enumerate(lines) if cell.search(line)), None)
    if above is None:
        start = f"starts with {quoted(lines[0])}" if "".join(lines).strip() else "is empty"
        return f"No column {quoted(column)} is in the query's tables or '{path}', which {start}."
    if above:
        return (
            f"'{path}' has {quoted(lines[0])} above its header, which is line {above + 1}. "
            f"Give read_csv skip = {above}."
        )
    return (
        f"'{path}' has {quoted(column)} in its header, but the query does not see it. If some "
        "lines have fewer columns, give read_csv header = true, null_padding = true."
    )
