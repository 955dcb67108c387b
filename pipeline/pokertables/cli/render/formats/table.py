"""An aligned table for a person to read, plain or in Markdown."""

import math
from itertools import islice
from typing import TextIO

from pokertables.cli.render import text
from pokertables.cli.render.formats.grid import Grid, is_number
from pokertables.cli.render.formats.json import plain_text
from pokertables.rows import Style

# Columns are aligned within so many rows, so that any number of them fits in memory.
_BLOCK = 50_000


def write(grid: Grid, stream: TextIO, markdown: bool = False) -> None:
    styles = [
        None if grid.styles is None else grid.styles.get(name, Style.PLAIN) for name in grid.names
    ]
    rows, heading_lines = iter(grid.rows), 0
    while (block := list(islice(rows, _BLOCK))) or not heading_lines:
        right = [any(is_number(row[at]) for row in block) for at in range(len(grid.names))]
        cells = [list(map(_cell, row, styles)) for row in block]
        lines = text.text_table(grid.names, cells, right, markdown)
        print("\n".join(lines[heading_lines:]), file=stream)
        heading_lines = len(lines) - len(cells)


def write_markdown(grid: Grid, stream: TextIO) -> None:
    write(grid, stream, markdown=True)


def _cell(value: object, style: Style | None) -> str:
    if value is None:
        return "" if style else "NULL"
    if isinstance(value, bool):
        return str(value).lower()
    if style is None or not isinstance(value, int | float) or not math.isfinite(value):
        return plain_text(value)
    match style:
        case Style.PERCENT:
            return text.percent(value)
        case Style.STD_ERROR:
            return text.standard_error(value)
        case Style.MONEY:
            return text.money(value)
        case Style.SIGNED:
            return f"{value:+,.2f}"
    return f"{value:,}" if isinstance(value, int) else text.number(value)
