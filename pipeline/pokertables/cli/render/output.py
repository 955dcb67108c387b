"""Sends rows to the terminal or to a file, in the format asked for."""

import io
import os
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import duckdb

from pokertables.cli.options import Format
from pokertables.cli.render import formats, sql_rows, text
from pokertables.cli.render.formats import Grid
from pokertables.errors import PokerTablesError
from pokertables.rows import Rows, Style, fields_of

if TYPE_CHECKING:
    import polars as pl

_TABLE_ROWS = 200
_KIND_OF_SUFFIX = {
    ".csv": "csv",
    ".json": "json",
    ".md": "markdown",
    ".parquet": "parquet",
    ".xlsx": "xlsx",
}


@dataclass(frozen=True)
class Destination:
    """It is checked when made, so make it before any long work."""

    format: Format | None
    file: Path | None

    def __post_init__(self) -> None:
        if self.file is None:
            return
        _checked_path(self.file)
        by_suffix = _KIND_OF_SUFFIX.get(self.file.suffix.lower())
        if by_suffix and self.format and by_suffix != self.format:
            raise PokerTablesError(f"--format {self.format} does not fit '{self.file}'. Drop one.")
        if not by_suffix and not self.format:
            raise PokerTablesError(
                f"Cannot tell the format of '{self.file}'. End it in {', '.join(_KIND_OF_SUFFIX)}."
            )

    @property
    def kind(self) -> str:
        by_suffix = self.file and _KIND_OF_SUFFIX.get(self.file.suffix.lower())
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
        fields = fields_of(rows.row_type)
        kept = [field.name not in omit for field in fields]
        shown = {
            (headings or {}).get(field.name, field.name): field for field in compress(fields, kept)
        }
        cells = rows if all(kept) else (tuple(compress(row, kept)) for row in rows)
        styles = {heading: field.style for heading, field in shown.items()}

        def write_parquet(path: Path) -> None:
            renamed = {heading: field.name for heading, field in shown.items()}
            _write_frame(rows.to_frame().select(**renamed), path)

        self._send(Grid(list(shown), cells, styles), write_parquet, most)
        self.send_notes(rows.notes)

    def send_frame(
        self,
        frame: "pl.DataFrame",
        notes: Sequence[str] = (),
        styles: Mapping[str, Style] | None = None,
    ) -> None:
        """`styles` are by column name. The other columns are plain."""
        grid = Grid(frame.columns, frame.iter_rows(), styles or {})
        self._send(grid, lambda path: _write_frame(frame, path), _TABLE_ROWS)
        self.send_notes(notes)

    def send_sql(self, relation: duckdb.DuckDBPyRelation) -> None:
        """The result of a user's own SQL, with no figure rounded."""
        if relation.columns == ["explain_key", "explain_value"] and self.is_for_reading:
            as_code = "    " if self.kind == Format.MARKDOWN else ""
            for _, plan in relation.fetchall():
                print(*(as_code + text.printable(line) for line in plan.splitlines()), sep="\n")
            return
        rows = () if self.kind == "parquet" else sql_rows.python_rows(relation)
        grid = Grid(relation.columns, rows, None)
        self._send(grid, lambda path: sql_rows.write_parquet(relation, path), _TABLE_ROWS)

    def send_notes(self, notes: Sequence[str]) -> None:
        """Under rows that a person reads. Beside data, they go to standard error."""
        if notes and self.is_for_reading:
            print()
        for note in notes:
            if not self.is_for_reading:
                text.say(note)
            elif self.kind == Format.MARKDOWN:
                print(text.markdown_text(note))
            else:
                print(*text.wrapped(note), sep="\n")

    def _send(self, grid: Grid, write_parquet: Callable[[Path], None], most: int | None) -> None:
        text.show_status("")
        if self.file is not None:
            self._write_file(self.file, grid, write_parquet)
        elif self.kind == Format.CSV:
            formats.write_csv(grid, sys.stdout, text.printable if sys.stdout.isatty() else str)
        elif self.kind == Format.JSON:
            formats.write_json(grid, sys.stdout)
        else:
            markdown = self.kind == Format.MARKDOWN
            formats.write_table(grid, sys.stdout, markdown, None if markdown else most)

    def _write_file(self, file: Path, grid: Grid, write_parquet: Callable[[Path], None]) -> None:
        with _replacing(file) as staged:
            if self.kind == "parquet":
                write_parquet(staged)
            elif self.kind == "xlsx":
                from pokertables.cli.render.sheet import write_sheet

                write_sheet(grid.names, grid.rows, staged)
            else:
                self._write_text_file(grid, staged)

    def _write_text_file(self, grid: Grid, path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as stream:
            if self.kind == Format.CSV:
                formats.write_csv(grid, stream, formats.never_a_formula)
            elif self.kind == Format.JSON:
                formats.write_json(grid, stream)
            else:
                formats.write_table(grid, stream, self.kind == Format.MARKDOWN, most=None)


def write_text(file: Path, content: str) -> None:
    with _replacing(file) as staged:
        staged.write_text(content, encoding="utf-8")


@contextmanager
def _replacing(file: Path) -> Iterator[Path]:
    """A file to write aside and then move, so that a failure leaves an earlier one as it was."""
    path = _checked_path(file)
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".pokertables.") as aside:
            yield Path(aside, "staged")
            Path(aside, "staged").replace(path)
    except OSError as error:
        raise PokerTablesError(f"Cannot write '{file}': {error.strerror or error}.") from error
    text.say(f"Wrote {file}.")


def _checked_path(file: Path) -> Path:
    if str(file) == "-":
        raise PokerTablesError("Cannot write '-'. Leave out --output to print the rows.")
    path = Path(os.path.realpath(os.path.expanduser(file)))  # noqa: PTH111 (~name may be a file)
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        cause = "it is not a file" if path.exists() else "its folder does not exist"
        raise PokerTablesError(f"Cannot write '{file}': {cause}.")
    return path


def _write_frame(frame: "pl.DataFrame", path: Path) -> None:
    """Through memory, so that a full disk is an OSError, as for the other formats."""
    content = io.BytesIO()
    frame.write_parquet(content, compression="zstd")
    path.write_bytes(content.getbuffer())
