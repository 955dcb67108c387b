"""A user's file, or standard input, as text."""

import json
import os
from pathlib import Path
from typing import BinaryIO

from pokertables.errors import PokerTablesError, quoted

_MAX_BYTES = 80_000_000


def text_of_file(path: str | os.PathLike[str]) -> str:
    try:
        with Path(path).expanduser().open("rb") as file:
            return text_of_stream(file, f"'{path}'")
    except OSError as error:
        raise PokerTablesError(f"Cannot read '{path}': {error.strerror}.") from None
    except (TypeError, ValueError, RuntimeError):
        raise PokerTablesError(f"{quoted(path, repr)} is not the path of a file.") from None


def text_of_stream(stream: BinaryIO, source: str) -> str:
    content = stream.read(_MAX_BYTES + 1)
    if len(content) > _MAX_BYTES:
        raise PokerTablesError(f"{source} is too long. The limit is {_MAX_BYTES:,} bytes.")
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise PokerTablesError(
            f"{source} is not UTF-8 or UTF-16 text. Save it as UTF-8; from a spreadsheet, as CSV."
        ) from None
