"""Sends a query's rows to the terminal or to a file, in the format asked for."""

import csv
import json
import math
import os
import re
import sys
import textwrap
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TextIO

import duckdb
from duckdb import DuckDBPyRelation

from pokertables.api.rows import Rows, fields_of
from pokertables.cli.options import Format
from pokertables.cli.render import text
from pokertables.errors import PokerTablesError

_TABLE_ROWS = 200
_KIND_OF_SUFFIX = {
    ".csv": "csv",
    ".json": "json",
    ".md": "markdown",
    ".parquet": "parquet",
    ".xlsx": "xlsx",
}
_CHANCE_COLUMN = re.compile(r"(.*_)?(equity|win|tie|probability|share)|simulated|tabled")


@dataclass(frozen=True)
class Destination:
    format: Format | None
    file: Path | None

    @property
    def kind(self) -> str:
        if self.file is None:
            return self.format or Format.TABLE
        by_suffix = _KIND_OF_SUFFIX.get(self.file.suffix.lower())
        if by_suffix and self.format and by_suffix != self.format:
            raise PokerTablesError(f"--format {self.format} does not fit '{self.file}'. Drop one.")
        if kind := by_suffix or self.format:
            return kind
        raise PokerTablesError(
            f"Cannot tell the format of '{self.file}'. End it in {', '.join(_KIND_OF_SUFFIX)}."
        )

    @property
    def is_printed_table(self) -> bool:
        return self.file is None and self.kind == Format.TABLE

    @property
    def is_for_reading(self) -> bool:
        """Whether prose may go beside the rows."""
        return self.file is None and self.kind in (Format.TABLE, Format.MARKDOWN)

    def send_rows(
        self,
        rows: Rows[Any],
        *,
        omit: Collection[str] = (),
        headings: Mapping[str, str] | None = None,
        most: int | None = _TABLE_ROWS,
    ) -> None:
        """A question's rows and notes, without the columns in `omit`, and with some renamed."""
        names = [field.name for field in fields_of(rows.row_type) if field.name not in omit]
        cells = [[getattr(row, name) for name in names] for row in rows]
        shown = [(headings or {}).get(name, name) for name in names]
        self.send(literal_rows(shown, cells), rows.notes, most=most)

    def send(
        self,
        rows: DuckDBPyRelation,
        notes: Sequence[str] = (),
        *,
        friendly: bool = True,
        most: int | None = _TABLE_ROWS,
    ) -> None:
        """`friendly` tables show chances as percentages. Printed tables stop at `most` rows."""
        kind = self.kind
        if self.file is None:
            _write_text(rows, kind, sys.stdout, friendly, most)
        else:
            _write_file(rows, kind, self.file, friendly)
        if notes and self.is_for_reading:
            print()
        for note in notes:
            if not self.is_for_reading:
                text.say(note)
            elif kind == Format.MARKDOWN:
                print(text.markdown_text(note))
            else:
                print(textwrap.fill(text.printable(note), 80, break_on_hyphens=False))


def literal_rows(names: Sequence[str], rows: Sequence[Sequence[object]]) -> DuckDBPyRelation:
    """Rows that were worked out in Python, ready to send."""
    columns = ", ".join(f'unnest(?) AS "{name}"' for name in names)
    values = [list(column) for column in zip(*rows, strict=True)]
    return duckdb.default_connection().sql(f"SELECT {columns}", params=values)


def _write_file(rows: DuckDBPyRelation, kind: str, file: Path, friendly: bool) -> None:
    """The file is written aside and then moved, so a failure leaves an earlier one as it was."""
    path = Path(os.path.realpath(file.expanduser()))
    if str(file) == "-":
        raise PokerTablesError("Cannot write '-'. Leave out --output to print the rows.")
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        cause = "it is not a file" if path.exists() else "its folder does not exist"
        raise PokerTablesError(f"Cannot write '{file}': {cause}.")
    with TemporaryDirectory(dir=path.parent, prefix=".pokertables.") as aside:
        staged = Path(aside, f"rows.{kind}")
        if kind == "parquet":
            rows.write_parquet(str(staged), compression="zstd")
        elif kind == "xlsx":
            from pokertables.cli.render.sheet import write_sheet

            write_sheet(rows.columns, rows.iter_rows(), staged)
        else:
            with staged.open("w", encoding="utf-8", newline="") as stream:
                _write_text(rows, kind, stream, friendly, most=None)
        staged.replace(path)
    text.say(f"Wrote {file}.")


def _write_text(
    rows: DuckDBPyRelation, kind: str, stream: TextIO, friendly: bool, most: int | None
) -> None:
    names, each_row = rows.columns, rows.iter_rows()
    if kind == Format.CSV:
        # Fetched before the header, so that a query that fails prints nothing.
        first = list(islice(each_row, 1))
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerows([names, *first])
        writer.writerows(each_row)
    elif kind == Format.JSON:
        keys = [f"{name}_{i + 1}" if name in names[:i] else name for i, name in enumerate(names)]
        opening = "["
        for row in each_row:
            record = _for_json(dict(zip(keys, row, strict=True)))
            stream.write(f"{opening}\n  {json.dumps(record, default=str)}")
            opening = ","
        stream.write("[]\n" if opening == "[" else "\n]\n")
    else:
        most = most if kind == Format.TABLE else None
        shown = list(islice(each_row, None if most is None else most + 1))
        right = [any(_is_number(row[i]) for row in shown) for i in range(len(names))]
        cells = [
            [_cell(name, value, friendly) for name, value in zip(names, row, strict=True)]
            for row in shown[:most]
        ]
        lines = text.text_table(names, cells, right, markdown=kind == Format.MARKDOWN)
        if len(shown) > len(cells):
            lines.append(f"... cut at {most} rows. Use --format csv or --output FILE for all rows.")
        print(*lines, sep="\n", file=stream)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _cell(column: str, value: object, friendly: bool) -> str:
    if value is None:
        return "" if friendly else "NULL"
    if isinstance(value, bool):
        return str(value).lower()
    if friendly and isinstance(value, int):
        return f"{value:,}"
    if friendly and isinstance(value, float) and math.isfinite(value):
        if column.endswith("std_error"):
            return text.standard_error(value)
        if column == "z":
            return f"{value:+.2f}"
        return text.percent(value) if _CHANCE_COLUMN.fullmatch(column) else text.number(value)
    return str(value)


def _for_json(value: object) -> object:
    match value:
        case float() if not math.isfinite(value):
            # JSON has no such numbers.
            return str(value)
        case Decimal():
            return int(value) if value == int(value) else float(value)
        case dict():
            return {str(key): _for_json(each) for key, each in value.items()}
        case list() | tuple():
            return [_for_json(each) for each in value]
    return value
