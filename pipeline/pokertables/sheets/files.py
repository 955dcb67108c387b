"""A user's file, or standard input, as text. A workbook comes as CSV."""

import json
import os
import re
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from pokertables.errors import PokerTablesError, quoted

_MAX_BYTES = 80_000_000
# How a zip, and so an xlsx file, begins; and an xls file.
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ONE_WORKSHEET = re.compile(r"(.+\.(?:xls[xm]?|ods))#(.+)", re.I)

Test = Callable[[str], object]
# Told of each user's file before it is read, so that a command never writes over its input.
input_listener: ContextVar[Callable[[Path], None]] = ContextVar(
    "input_listener", default=lambda _: None
)


def text_of_file(path: str | os.PathLike[str], is_wanted: Test = bool) -> str:
    """Of several worksheets: the one named, as in `book.xlsx#May`, or the one that `is_wanted`."""
    try:
        named = _ONE_WORKSHEET.fullmatch(os.fspath(path))
        found = Path(named[1] if named else path).expanduser()
        input_listener.get()(found)
        with found.open("rb") as file:
            return text_of_stream(file, f"'{path}'", named[2].lower() if named else "", is_wanted)
    except OSError as error:
        raise PokerTablesError(f"Cannot read '{path}': {error.strerror}.") from None
    except (TypeError, ValueError, RuntimeError):
        raise PokerTablesError(f"{quoted(path, repr)} is not the path of a file.") from None


def text_of_stream(
    stream: BinaryIO, source: str, worksheet: str = "", is_wanted: Test = bool
) -> str:
    content = stream.read(_MAX_BYTES + 1)
    if len(content) > _MAX_BYTES:
        raise PokerTablesError(f"{source} is too long. The limit is {_MAX_BYTES:,} bytes.")
    if content.startswith(_WORKBOOK_MARKS):
        from pokertables.sheets.workbooks import text_of_workbook

        return text_of_workbook(content, source, worksheet, is_wanted)
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise PokerTablesError(
            f"{source} is not UTF-8 or UTF-16 text, nor a workbook. Save it as UTF-8, or as xlsx."
        ) from None
