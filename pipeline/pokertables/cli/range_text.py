"""Takes a range or SQL from an argument, a file or standard input."""

import re
import sys
from pathlib import Path

from pokertables.errors import PokerTablesError
from pokertables.reading.game import Saved
from pokertables.reading.ranges import range_file
from pokertables.sheets.files import FILE_NAME, text_of_stream

RANGE_HELP = "A hand or range; @FILE reads a file, and - standard input."
# In AK@50, the @ is a weight.
_FILE_AMONG_TERMS = re.compile(r"(?:^|,)\s*(@[^,]*[^,\s])")


def read_text(argument: str) -> str:
    """The argument itself, unless it is `-`, `@FILE`, or a name such as `open.txt`."""
    if argument == "-":
        return text_of_stream(sys.stdin.buffer, "Standard input") + "\n"
    if argument.startswith("@") or FILE_NAME.fullmatch(argument):
        return range_file(argument.removeprefix("@"))
    return argument


def range_argument(argument: str) -> str | Saved:
    """As `read_text`. Files may also stand among terms, as in `AA,@open.txt`."""
    files = _FILE_AMONG_TERMS.findall(argument)
    if not files or (argument.startswith("@") and _is_a_file(argument[1:])):
        text = read_text(argument)
        return argument if text is argument else Saved(argument, (text,))
    terms = _FILE_AMONG_TERMS.sub("", argument).strip(", ")
    return Saved(argument, (*map(read_text, files), *filter(None, [terms])))


def range_arguments(arguments: list[str]) -> list[str | Saved]:
    read = {argument: range_argument(argument) for argument in dict.fromkeys(arguments)}
    return [read[argument] for argument in arguments]


def refuse_two_from_standard_input(*arguments: str | None) -> None:
    if arguments.count("-") > 1:
        raise PokerTablesError("Only one range can be '-'. Put the other in a file, as @FILE.")


def _is_a_file(name: str) -> bool:
    return "," in name and len(name) < 250 and Path(name).is_file()
