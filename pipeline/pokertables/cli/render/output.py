"""Sends rows to the terminal or to a file, in the format asked for."""

import io
import shutil
import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pokertables.built.database import Database
from pokertables.cli.render import text
from pokertables.cli.render.formats import BY_SUFFIX, TO_FILE, TO_STREAM, Format
from pokertables.cli.render.formats.grid import Grid
from pokertables.cli.render.progress import stop_the_bar
from pokertables.cli.render.question import about
from pokertables.cli.render.saving import checked_path, saving, stream_at
from pokertables.cli.render.sql_rows import SqlRows
from pokertables.errors import PokerTablesError
from pokertables.rows import Rows, Style, fields_of
from pokertables.store.database import is_unicode
from pokertables.store.scratch import private_folder

if TYPE_CHECKING:
    import polars as pl

_TABLE_ROWS = 200


@dataclass(frozen=True)
class Destination:
    """It is checked when made, so make it before any long work."""

    format: str | None
    file: Path | None

    def __post_init__(self) -> None:
        if self.file is None:
            return
        checked_path(self.file)
        by_suffix = BY_SUFFIX.get(self.file.suffix.lower())
        if by_suffix and self.format and by_suffix != self.format:
            raise PokerTablesError(f"--format {self.format} does not fit '{self.file}'. Drop one.")
        if not by_suffix and not self.format and stream_at(self.file) is None:
            raise PokerTablesError(
                f"Cannot tell the format of '{self.file}'. End it in {', '.join(BY_SUFFIX)}, or "
                "give --format."
            )

    @property
    def kind(self) -> str:
        by_suffix = self.file and BY_SUFFIX.get(self.file.suffix.lower())
        return by_suffix or self.format or Format.TABLE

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
        """A question's rows and notes, without the columns in `omit`, and with some renamed.

        A printed table stops at `most` rows.
        """
        if self.kind in TO_FILE:
            rows = replace(rows, items=[tuple(map(_encodable, row)) for row in rows])
        fields = fields_of(rows.row_type)
        kept = [field.name not in omit for field in fields]
        shown = {
            (headings or {}).get(field.name, field.name): field for field in compress(fields, kept)
        }
        cells = rows if all(kept) else (tuple(compress(row, kept)) for row in rows)
        styles = {heading: field.style for heading, field in shown.items()}

        def frame() -> "pl.DataFrame":
            return rows.to_frame().select(**{name: field.name for name, field in shown.items()})

        self._send(Grid(list(shown), cells, frame, styles, about(rows.notes)), most)
        self.send_notes(rows.notes)

    def send_frame(
        self,
        frame: "pl.DataFrame",
        notes: Sequence[str] = (),
        styles: Mapping[str, Style] | None = None,
    ) -> None:
        """`styles` are by column name. The other columns are plain."""
        self._send(
            Grid(frame.columns, frame.iter_rows(), lambda: frame, styles or {}, about(notes))
        )
        self.send_notes(notes)

    def send_sql(self, database: Database, sql: str) -> None:
        """The result of a user's own SQL, with no figure rounded."""
        replaces_a_file = self.file is not None and checked_path(self.file).is_file()
        result = SqlRows(database, sql, lists_files=replaces_a_file)
        if not result.names:
            return
        rows = result.rows(_TABLE_ROWS + 1 if self.is_printed_table else None)
        grid = Grid(result.names, rows, result.typed, about=about(()))
        if self.file is not None:
            # Some files are opened as the query is planned, and others only as it runs.
            result.declare_inputs()
            with saving(self.file) as target:
                self._write(grid, target)
                result.declare_inputs()
        elif result.names == ["explain_key", "explain_value"] and self.is_for_reading:
            as_code = "    " if self.kind == Format.MARKDOWN else ""
            for line in (line for _, plan in rows for line in str(plan).splitlines()):
                show(as_code + text.printable(line))
        else:
            self._send(grid)

    def send_notes(self, notes: Sequence[str]) -> None:
        """Under rows that a person reads. Beside data, they go to standard error."""
        if notes and self.is_for_reading:
            show()
        for note in notes:
            if not self.is_for_reading:
                text.say(note)
            elif self.kind == Format.MARKDOWN:
                show(text.markdown_text(note))
            else:
                show(*text.wrapped(note), sep="\n")

    def _send(self, grid: Grid, most: int | None = _TABLE_ROWS) -> None:
        if self.file is not None:
            with saving(self.file) as target:
                self._write(grid, target)
            return
        rows = iter(grid.rows)
        # Finding these is work, which the bar goes on showing.
        first = list(islice(rows, most if self.is_printed_table else 1))
        stop_the_bar()
        if self.is_printed_table:
            TO_STREAM[Format.TABLE](grid._replace(rows=first), sys.stdout)
            if next(rows, None) is not None:
                show(f"... cut at {most} rows. Use --format csv or --output FILE for all rows.")
        else:
            if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
                # What is piped has the bytes of a saved file, whatever the locale.
                sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors, newline="")
            TO_STREAM[Format(self.kind)](grid._replace(rows=chain(first, rows)), sys.stdout)

    def _write(self, grid: Grid, target: Path | int) -> None:
        if self.kind not in TO_FILE:
            with _appending(target) as stream:
                TO_STREAM[Format(self.kind)](grid, stream)
        elif self.kind == "parquet" and _duckdb_can_write(target):
            # It may be too large for the temporary folder.
            TO_FILE[self.kind](grid, Path(str(target)))
        else:
            with private_folder() as folder, _appending(target) as stream:
                TO_FILE[self.kind](grid, folder / "rows")
                with (folder / "rows").open("rb") as written:
                    shutil.copyfileobj(written, stream.buffer)


def show(*lines: str, sep: str = " ", end: str = "\n") -> None:
    """As `print`, once the progress bar is out of the way."""
    stop_the_bar()
    sys.stdout.write(sep.join(lines) + end)


def write_text(file: Path, content: str) -> None:
    with saving(file) as target, _appending(target) as stream:
        stream.write(content)


def _appending(target: Path | int) -> io.TextIOWrapper:
    """A file's name in a note may be in no encoding. A descriptor stays open."""
    is_ours = isinstance(target, Path)
    return open(
        target, "a", encoding="utf-8", errors="backslashreplace", newline="", closefd=is_ours
    )


def _encodable(cell: object) -> object:
    """A range is named for its file, whose name may be in no encoding."""
    return cell.encode(errors="backslashreplace").decode() if isinstance(cell, str) else cell


def _duckdb_can_write(target: Path | int) -> bool:
    return isinstance(target, Path) and target.is_file() and is_unicode(str(target))
