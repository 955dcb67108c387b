"""A user's file, or standard input, as text. A workbook or Parquet file comes as CSV."""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pokertables.errors import PokerTablesError, quoted

# What a workbook's formula reads as, if it has no value.
UNCALCULATED = "#UNCALCULATED"
_MAX_BYTES = 80_000_000
# How a zip, and so an xlsx file, begins; and an xls file.
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
FILE_NAME = re.compile(r"(?i).+\.(txt|[ct]sv|md|parquet|rng|range|json|sql|(xls[xm]?|ods)(#.+)?)")
_ONE_WORKSHEET = re.compile(r"(.+\.xls[xm]?)#(.+)", re.I)
_NO_VALUE = re.compile(rf"{UNCALCULATED} in cell (\w+)")
# At the start of a row, it could pass for a title or a comment.
_FAILED_FORMULA = re.compile(r"^,*(#\S+ in cell \w+)", re.M)

Test = Callable[[str], object]
# Told of each user's file before it is read, so that a command never writes over its input.
input_listener: ContextVar[Callable[[Path], None]] = ContextVar(
    "input_listener", default=lambda _: None
)


class Text(NamedTuple):
    text: str
    # The cells that a workbook stores as numbers: 1.125 among them is never thousands.
    stored: frozenset[str] = frozenset()


def text_of_file(path: str | os.PathLike[str], is_wanted: Test = bool) -> str:
    """Of several worksheets: the one named, as in `book.xlsx#May`, or the one that `is_wanted`."""
    return _with_every_value(read_file(path, is_wanted).text)


def text_of_stream(stream: BinaryIO, source: str) -> str:
    return _with_every_value(_read(stream, source, "", bool).text)


def read_file(path: str | os.PathLike[str], is_wanted: Test) -> Text:
    """As `text_of_file`, for a caller that can do without some cells."""
    named = _ONE_WORKSHEET.fullmatch(str(path))
    with opened(named[1] if named else path) as file:
        return _read(file, f"'{path}'", named[2].lower() if named else "", is_wanted)


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    try:
        # Unlike pathlib's, it leaves a file named ~name alone.
        input_listener.get()(found := Path(os.path.expanduser(path)))  # noqa: PTH111
        with found.open("rb") as file:
            yield file
    except OSError as error:
        raise PokerTablesError(f"Cannot read '{path}': {error.strerror}.") from None
    except (TypeError, ValueError):
        raise PokerTablesError(f"{quoted(path, repr)} is not the path of a file.") from None


def refuse_uncalculated(text: str) -> None:
    if found := _NO_VALUE.search(text):
        raise PokerTablesError(
            f"Cell {found[1]} is a formula that was never calculated. Write its value, or have a "
            "spreadsheet recalculate the workbook, and save it."
        )


def _with_every_value(text: str) -> str:
    refuse_uncalculated(text)
    if " in cell " in text and (failed := _FAILED_FORMULA.search(text)):
        raise PokerTablesError(f"A formula failed: {quoted(failed[1])}. Mend it, or delete it.")
    return text


def _read(stream: BinaryIO, source: str, worksheet: str, is_wanted: Test) -> Text:
    content = stream.read(_MAX_BYTES + 1)
    if len(content) > _MAX_BYTES:
        raise PokerTablesError(f"{source} is too long. The limit is {_MAX_BYTES:,} bytes.")
    if content.startswith(_WORKBOOK_MARKS):
        from pokertables.sheets.workbooks import text_of_workbook

        return text_of_workbook(content, source, worksheet, is_wanted)
    if content.startswith(b"PAR1"):
        from pokertables.sheets.parquet import text_of_parquet

        return Text(text_of_parquet(content, source))
    try:
        return Text(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError:
        raise PokerTablesError(
            f"{source} is not UTF-8 or UTF-16 text, nor a workbook. Save it as UTF-8, or as xlsx."
        ) from None
