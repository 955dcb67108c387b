"""Rows as text: an aligned table, Markdown, CSV or JSON."""

import csv
import json
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import chain, islice
from types import SimpleNamespace
from typing import NamedTuple, TextIO

from pokertables.cli.render import text
from pokertables.rows import Style

# Text that a spreadsheet would run. A signed number is harmless, and stays as it is.
_FORMULA = re.compile(r"(?![-+][\d.,]*(e[-+]?\d+)?\Z)\s*[-+=@]", re.IGNORECASE)
_json_string = json.JSONEncoder().encode
_readable_json_string = json.JSONEncoder(ensure_ascii=False).encode


class Grid(NamedTuple):
    names: Sequence[str]
    rows: Iterable[Sequence[object]]
    # By column name. With None, a table shows each value as it is, as an SQL shell would.
    styles: Mapping[str, Style] | None


def write_table(grid: Grid, stream: TextIO, markdown: bool, most: int | None) -> None:
    shown = list(islice(grid.rows, None if most is None else most + 1))
    right = [any(_is_number(row[at]) for row in shown) for at in range(len(grid.names))]
    styles = [
        None if grid.styles is None else grid.styles.get(name, Style.PLAIN) for name in grid.names
    ]
    cells = [list(map(_cell, row, styles)) for row in shown[:most]]
    lines = text.text_table(grid.names, cells, right, markdown)
    if len(shown) > len(cells):
        lines.append(f"... cut at {most} rows. Use --format csv or --output FILE for all rows.")
    print("\n".join(lines), file=stream)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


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
        case Style.SIGNED:
            return f"{value:+,.2f}"
    return f"{value:,}" if isinstance(value, int) else text.number(value)


def plain_text(value: object) -> str:
    """Lists and structs are JSON, which any program can read back."""
    if isinstance(value, list | tuple | dict):
        return _json(value, _readable_json_string)
    return str(value)


def write_csv(grid: Grid, stream: TextIO, guard: Callable[[str], str] = str) -> None:
    """Each text cell passes through `guard`."""

    def cell(value: object) -> object:
        if value is None or isinstance(value, (int, float, Decimal)):
            return value
        return guard(value if isinstance(value, str) else plain_text(value))

    rows = iter(grid.rows)
    # Fetched before the header is written, so that a query that fails prints nothing.
    first = list(islice(rows, 1))
    # Only the characters of its line end make the writer quote a cell, so it keeps its \r.
    writer = csv.writer(SimpleNamespace(write=lambda line: stream.write(f"{line[:-2]}\n")))
    writer.writerows(map(cell, row) for row in chain([grid.names], first, rows))


def never_a_formula(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def write_json(grid: Grid, stream: TextIO) -> None:
    keys = [f"{_json_string(name)}: " for name in distinct_names(grid.names)]
    opening = "["
    for row in grid.rows:
        members = [key + _json(value) for key, value in zip(keys, row, strict=True)]
        stream.write(f"{opening}\n  {{{', '.join(members)}}}")
        opening = ","
    stream.write("[]\n" if opening == "[" else "\n]\n")


def distinct_names(names: Sequence[str]) -> list[str]:
    """A repeated name gains its column's number, until no other column has it."""
    distinct: list[str] = []
    for number, name in enumerate(names, 1):
        if name in distinct:
            while name in names or name in distinct:
                name = f"{name}_{number}"
        distinct.append(name)
    return distinct


def _json(value: object, string: Callable[[str], str] = _json_string) -> str:
    """Unlike `json.dumps`, it keeps every digit of a decimal, and quotes NaN and infinity."""
    match value:
        case str():
            return string(value)
        case float() if math.isfinite(value):
            return str(value)
        case bool() | None:
            return json.dumps(value)
        case int():
            return str(value)
        case Decimal():
            return str(int(value)) if value == int(value) else f"{value:f}".rstrip("0")
        case list() | tuple():
            return f"[{', '.join(_json(each, string) for each in value)}]"
        case dict():
            members = (f"{string(str(key))}: {_json(each, string)}" for key, each in value.items())
            return f"{{{', '.join(members)}}}"
    return string(str(value))
