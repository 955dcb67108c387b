"""Takes a range from an argument, a file or standard input."""

import re
import sys

from pokertables.ranges.range import Range
from pokertables.reading.ranges import parse_range
from pokertables.rules.game import Game
from pokertables.sheets.files import text_of_file, text_of_stream
from pokertables.store.folder import Folder

RANGE_HELP = "A hand or range; @FILE reads a file, and - standard input."


def read_text(argument: str) -> str:
    """The argument itself, unless it is `-`, `@FILE`, or a name such as `open.txt`."""
    if argument == "-":
        return text_of_stream(sys.stdin.buffer, "Standard input")
    if argument.startswith("@") or re.fullmatch(r".+\.(txt|[ct]sv|rng|range|sql)", argument, re.I):
        return text_of_file(argument.removeprefix("@"))
    return argument


def range_argument(argument: str, game: Game, notation: str | None, tables: Folder) -> Range:
    """A range as a command is given it: text, a file or standard input."""
    return parse_range(read_text(argument), game, "", notation, tables)
