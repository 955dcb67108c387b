"""JSON: an object for each row, with every text and digit as it is."""

import json
import math
from collections.abc import Callable
from decimal import Decimal
from typing import TextIO

from pokertables.cli.render.formats.grid import Grid, distinct_names

_json_string = json.JSONEncoder().encode
_readable_json_string = json.JSONEncoder(ensure_ascii=False).encode


def write(grid: Grid, stream: TextIO) -> None:
    keys = [f"{_json_string(name)}: " for name in distinct_names(grid.names)]
    opening = "["
    for row in grid.rows:
        members = [key + _json(value) for key, value in zip(keys, row, strict=True)]
        stream.write(f"{opening}\n  {{{', '.join(members)}}}")
        opening = ","
    stream.write("[]\n" if opening == "[" else "\n]\n")


def plain_text(value: object) -> str:
    """Lists and structs are JSON, which any program can read back."""
    if isinstance(value, list | tuple | dict):
        return _json(value, _readable_json_string)
    return str(value)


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
