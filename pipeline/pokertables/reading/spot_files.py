"""Reads a file of spots. Every cell of a CSV file stays text, so that `22` is a hand."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

import polars as pl

from pokertables.errors import PokerTablesError, quoted
from pokertables.sheets.files import text_of_stream

# The header is the line that names the first player. What follows that name is the separator.
_HEADER = re.compile(r'(?im)^(?:.*?([,;\t|]))?[ "]*player[ _]?1[ "]*([,;\t|]|\r?$).*')


class Sheet(NamedTuple):
    frame: pl.DataFrame
    # By row: why it could not be split into its columns.
    problems: dict[int, str]
    # Unless commas separate the columns, 1.500 may be fifteen hundred.
    may_group_with_points: bool = False


def read_spots(path: Path) -> Sheet:
    try:
        with path.expanduser().open("rb") as file:
            if path.suffix.lower() in (".parquet", ".pq"):
                return Sheet(pl.read_parquet(file), {})
            return _split(text_of_stream(file, f"'{path}'"), path)
    except OSError as error:
        raise PokerTablesError(f"Cannot read '{path}': {error.strerror or error}.") from None
    except (pl.exceptions.PolarsError, csv.Error) as error:
        raise PokerTablesError(f"Cannot read '{path}': {str(error).splitlines()[0]}.") from None


def _split(text: str, path: Path) -> Sheet:
    text = io.StringIO(text, newline=None).read()
    if not (header := _HEADER.search(text)):
        raise PokerTablesError(
            f"'{path}' has no header with player1 and player2, separated by commas, semicolons "
            "or tabs."
        )
    separator = header[2] or header[1] or ","
    reader = csv.reader(
        io.StringIO(text[header.start() :]), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        names, *rows = (row for row in reader if any(map(str.strip, row)))
    except csv.Error as error:
        line = text.count("\n", 0, header.start()) + reader.line_num
        raise csv.Error(f"{error}, by line {line}. Check its quotation marks") from None

    while not names[-1].strip():
        names.pop()
    names = [name.strip() or f"column{place}" for place, name in enumerate(names, 1)]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise PokerTablesError(f"'{path}' has two columns named {quoted(repeated[0])}.")
    problems = {
        row: f"The row has more cells than the header: {quoted(separator.join(cells))}. Put "
        "quotation marks round a range that holds the separator."
        for row, cells in enumerate(rows)
        if any(map(str.strip, cells[len(names) :]))
    }
    columns = {
        name: [cells[place] or None if place < len(cells) else None for cells in rows]
        for place, name in enumerate(names)
    }
    frame = pl.DataFrame(columns, dict.fromkeys(names, pl.String))
    return Sheet(frame, problems, may_group_with_points=separator != ",")
