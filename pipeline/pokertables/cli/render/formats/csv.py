"""CSV, which is the same whether it is saved or piped."""

import csv
import re
from decimal import Decimal
from itertools import chain, islice
from types import NoneType, SimpleNamespace
from typing import TextIO

from pokertables.cli.render import text
from pokertables.cli.render.formats.grid import Grid
from pokertables.cli.render.formats.json import plain_text
from pokertables.phrases import counted
from pokertables.sheets.amounts import is_amount

# Text that a spreadsheet would run. A signed amount is harmless, and stays as it is.
_FORMULA = re.compile(r"(?![-+][\d.,]*(e[-+]?\d+)?\Z)\s*[-+=@]", re.IGNORECASE)
_HARMLESS = {int, float, Decimal, bool, NoneType}


def write(grid: Grid, stream: TextIO) -> None:
    shown = text.printable if stream.isatty() else str
    guarded = 0

    def cell(value: object) -> object:
        nonlocal guarded
        if type(value) in _HARMLESS:
            return value
        written = plain_text(value)
        if _FORMULA.match(written) and not is_amount(written):
            guarded, written = guarded + 1, f"'{written}"
        return shown(written)

    rows = iter(grid.rows)
    # Fetched before the header is written, so that a query that fails prints nothing.
    first = list(islice(rows, 1))
    # Only the characters of its line end make the writer quote a cell, so it keeps its \r.
    writer = csv.writer(SimpleNamespace(write=lambda line: stream.write(f"{line[:-2]}\n")))
    writer.writerows(
        row if _HARMLESS.issuperset(map(type, row)) else map(cell, row)
        for row in chain([grid.names], first, rows)
    )
    if guarded:
        text.say(
            f"Put ' before {counted(guarded, 'cell')} that a spreadsheet would run as a formula."
        )
