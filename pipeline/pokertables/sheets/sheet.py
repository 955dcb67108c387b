"""Text in rows and columns: finds the header and the separator, and splits the cells."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import dropwhile, islice
from operator import itemgetter
from typing import NamedTuple

from pokertables.errors import PokerTablesError, quoted
from pokertables.sheets.files import read_file

SEPARATORS = ",;\t|"
# The header is looked for this far down.
_TOP_ROWS, _TOP_CHARACTERS = 200, 50_000
# Under the header of a table in Markdown, or as we print one.
_RULE = re.compile("[-:]*---[-:]*")
_UNIT = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# A list of Omaha combos is far longer than the default, and files have a limit of their own.
csv.field_size_limit(2**31 - 1)

# How well a row's cells fit as the header: False or 0 if not at all.
HeaderTest = Callable[[list[str]], int]


class Sheet(NamedTuple):
    """Names and cells are text, stripped, and perhaps empty. Rows with no text are left out."""

    names: list[str]
    # `[column][row]`
    columns: list[list[str]]
    # The line on which each row begins, from 1.
    lines: list[int]
    # By row: the text of those that have more cells than the header.
    too_long: dict[int, str]
    # What stood above the header.
    title: str
    separator: str
    # As in `Text`.
    stored: frozenset[str] = frozenset()


def heading_key(name: str) -> str:
    """`Dead money ($)` is `deadmoney`, and both `Player #3` and `Player (3)` are `player3`."""
    bare = _UNIT.sub(lambda unit: unit[0] if unit[0][1:-1].isdigit() else "", name)
    return "".join(filter(str.isalnum, bare.casefold()))


def read_sheet(path: str | os.PathLike[str], is_header: HeaderTest) -> Sheet | None:
    """As `find_sheet`, from a text file, or from the worksheet that has such a header."""
    text, stored = read_file(path, lambda text: _find_header(text, is_header, SEPARATORS))
    sheet = find_sheet(text, is_header)
    return sheet and sheet._replace(stored=stored)


def find_sheet(text: str, is_header: HeaderTest, separators: str = SEPARATORS) -> Sheet | None:
    """The sheet under the row near the top that fits best as a header. None if none fits."""
    if not (header := _find_header(text, is_header, separators)):
        return None
    line, separator, title = header
    by_line = dict(split_rows(text, separator, line))
    (_, *lines), (names, *rows) = by_line, by_line.values()
    if rows and _RULE.fullmatch("".join(rows[0])):
        del rows[0], lines[0]
    while not names[-1]:
        names.pop()
    width = len(names)
    padded = [cells if len(cells) >= width else cells + [""] * width for cells in rows]
    columns = [(name, list(map(itemgetter(at), padded))) for at, name in enumerate(names)]
    # Empty columns on the left are a margin.
    columns = list(dropwhile(lambda column: not (column[0] or any(column[1])), columns))
    too_long = {
        row: separator.join(cells)
        for row, cells in enumerate(rows)
        if len(cells) > width and any(cells[width:])
    }
    names, cells = [name for name, _ in columns], [column for _, column in columns]
    return Sheet(names, cells, lines, too_long, title, separator)


def split_rows(
    text: str, separator: str, first_line: int = 1, strict: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """Each row that has any text: its line and its cells.

    If `strict`, a quotation mark that is left open is refused, since it would swallow rows.
    """
    lines = [*io.StringIO(text, newline=None), "\n"][first_line - 1 :]
    # A table in Markdown escapes its marks.
    escape = "\\" if separator == "|" and "\n| --" in text[:_TOP_CHARACTERS] else None
    split = partial(csv.reader, delimiter=separator, skipinitialspace=True, escapechar=escape)
    reader, start = split(lines), 0
    try:
        for row in reader:
            end = reader.line_num
            if strict and end > start + 1:
                next(split(lines[start:end], strict=True))
            if any(cells := list(map(str.strip, row))):
                yield first_line + start, cells
            start = end
    except csv.Error as error:
        raise PokerTablesError(
            f"Line {first_line + start} cannot be split into cells: {quoted(error)}. Check its "
            "quotation marks."
        ) from None


def _find_header(text: str, is_header: HeaderTest, separators: str) -> tuple[int, str, str] | None:
    """Its line, its separator and the title. A tie goes to the fullest row, then the first."""
    top, found = text[:_TOP_CHARACTERS], []
    for separator in [mark for mark in separators if mark in top] or separators[0]:
        above: list[str] = []
        for line, cells in islice(split_rows(top, separator, strict=False), _TOP_ROWS):
            if fit := is_header(cells):
                merit = fit, len(cells) - cells.count(""), -line, len(cells)
                found.append((merit, (line, separator, " ".join(above))))
            if not cells[0].lower().startswith("sep="):
                above += filter(None, cells)
    return max(found, key=lambda header: header[0])[1] if found else None
